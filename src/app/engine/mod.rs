//! The engine in the workbench. One search runs at a time, and `settle` decides which: a reply to any other is stale.

mod advice;
mod choosing;
mod lines;
mod opponent;

use std::time::Duration;

pub(crate) use advice::{dismiss, hint, threat};
pub(super) use choosing::choose;
pub(crate) use choosing::spec;
pub(crate) use lines::{add_line, panels, toggle_lines, white_share};
pub(crate) use opponent::{accepts_draw, deadline, move_now};

use super::{JobId, Model, Reply, commands, net, training};
use crate::chess::{Move, Position};
use crate::engine::{EngineChoice, EngineSpec, Level, Limit, Score, SearchRequest, SearchResult};
use crate::game::{Mark, NodeId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EngineEffect {
    /// Takes the place of any search that is running.
    Search { job: JobId, engine: EngineSpec, request: Box<SearchRequest> },
    /// The running search ends early, and still answers.
    Stop,
    /// Asks for `EngineMsg::Installed`.
    LookForStockfish,
}

#[derive(Debug)]
pub(crate) enum EngineMsg {
    Started { job: JobId, name: String },
    Progress { job: JobId, result: SearchResult },
    Done { job: JobId, outcome: Result<SearchResult, String> },
    Installed(Option<EngineChoice>),
}

/// A place in the game. Notes and other lines can change without making a search of it stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    node: NodeId,
    position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Move(Level),
    Hint,
    Threat,
    Lines(usize),
    /// Only to see that a newly chosen engine works.
    Trial,
}

#[derive(Clone, Debug, PartialEq)]
struct Task {
    purpose: Purpose,
    place: Place,
    engine: EngineSpec,
}

struct Search {
    task: Task,
    job: JobId,
    started: Duration,
    result: Option<SearchResult>,
    is_done: bool,
}

#[derive(Default)]
pub(crate) struct Engines {
    /// Stops the computer and the clocks.
    pub is_paused: bool,
    /// From `--engine`; it outranks the settings until the user chooses another.
    pub chosen_by_flag: Option<EngineChoice>,
    shows_lines: bool,
    is_choosing: bool,
    is_on_trial: bool,
    advice: Option<advice::Advice>,
    search: Option<Search>,
    name: String,
    /// What the computer made of its position at its last move.
    opinion: Option<(NodeId, Score)>,
}

fn place(model: &Model) -> Option<Place> {
    Some(Place { node: model.document.current(), position: *model.document.position()? })
}

/// Whether the user may see what the engine thinks.
pub(super) fn may_help(model: &Model) -> bool {
    model.editor.is_none() && !training::hides_moves(model) && !net::forbids_help(model)
}

fn wanted(model: &Model) -> Option<Task> {
    let engine = spec(model);
    if model.engines.is_on_trial {
        return Some(Task {
            purpose: Purpose::Trial,
            place: Place { node: NodeId::ROOT, position: Position::default() },
            engine,
        });
    }
    if let Some((level, place)) = opponent::due(model) {
        return Some(Task { purpose: Purpose::Move(level), place, engine });
    }
    let lines = model.engines.shows_lines.then_some(Purpose::Lines(model.settings.engine.lines));
    let purpose =
        advice::pending(model).or(lines).filter(|_| may_help(model) && commands::need::play(model).is_ok())?;
    Some(Task { purpose, place: place(model)?, engine })
}

pub(super) fn settle(model: &mut Model) {
    advice::forget_if_moved(model);
    opponent::play_if_ready(model);
    let wanted = wanted(model);
    if wanted.as_ref() == model.engines.search.as_ref().map(|search| &search.task) {
        return;
    }
    let was_running = model.engines.search.take().is_some_and(|search| !search.is_done);
    match wanted.and_then(|task| Some((request(model, &task)?, task))) {
        Some((request, task)) => {
            let job = model.new_job();
            model.emit(EngineEffect::Search { job, engine: task.engine.clone(), request: Box::new(request) });
            model.engines.search = Some(Search { task, job, started: model.now, result: None, is_done: false });
        }
        None if was_running => model.emit(EngineEffect::Stop),
        None => {}
    }
}

fn request(model: &mut Model, task: &Task) -> Option<SearchRequest> {
    /// Lines that nobody is watching should not heat the machine for ever.
    const LONGEST_ANALYSIS: Duration = Duration::from_secs(120);
    const ADVICE_TIME: Duration = Duration::from_millis(400);
    if task.purpose == Purpose::Trial {
        return Some(SearchRequest::new(task.place.position, Limit::time(Duration::from_millis(50))));
    }
    let mut request = SearchRequest::at(model.document.game()?, task.place.node, Limit::time(ADVICE_TIME));
    match task.purpose {
        Purpose::Move(level) => {
            (request.limit, request.level, request.seed) =
                (opponent::limit(model, &task.place), level, Some(model.dice.u64(..)))
        }
        Purpose::Threat => request.moves.push(Move::NULL),
        Purpose::Lines(lines) => (request.limit, request.lines) = (Limit::time(LONGEST_ANALYSIS), lines),
        Purpose::Hint | Purpose::Trial => {}
    }
    Some(request)
}

pub(super) fn update(model: &mut Model, msg: EngineMsg) -> Reply {
    let job = match msg {
        EngineMsg::Installed(stockfish) => return choosing::offer_engines(model, stockfish),
        EngineMsg::Started { job, .. } | EngineMsg::Progress { job, .. } | EngineMsg::Done { job, .. } => job,
    };
    let Some(search) = model.engines.search.as_mut().filter(|search| search.job == job) else { return Ok(()) };
    let purpose = search.task.purpose;
    match msg {
        EngineMsg::Started { name, .. } => model.engines.name = name,
        EngineMsg::Progress { result, .. } => search.result = Some(result),
        EngineMsg::Done { outcome: Ok(result), .. } => {
            (search.result, search.is_done) = (Some(result.clone()), true);
            match purpose {
                Purpose::Hint | Purpose::Threat => return advice::arrived(model, &result),
                Purpose::Trial => {
                    model.engines.is_on_trial = false;
                    return model.say(format!("The engine is {}", model.engines.name));
                }
                Purpose::Move(_) | Purpose::Lines(_) => {}
            }
        }
        EngineMsg::Done { outcome: Err(error), .. } => {
            let engines = &mut model.engines;
            (engines.search, engines.advice, engines.shows_lines, engines.is_on_trial) = (None, None, false, false);
            engines.is_paused |= matches!(purpose, Purpose::Move(_));
            let [pause, choose] =
                [&commands::PAUSE, &commands::CHOOSE_ENGINE].map(|command| model.keymap.label(command));
            let retry = if matches!(purpose, Purpose::Move(_)) {
                format!("The game is paused: {pause} tries again, ")
            } else {
                String::new()
            };
            return Err(format!("{}. {retry}{choose} picks another", error.trim_end_matches('.')).into());
        }
        EngineMsg::Installed(_) => {}
    }
    Ok(())
}

/// The arrows that the engine has for the board.
pub(crate) fn marks(model: &Model) -> Vec<Mark> {
    advice::mark(model).or_else(|| lines::mark(model)).into_iter().filter(|_| may_help(model)).collect()
}

pub(crate) fn is_thinking(model: &Model) -> bool {
    model.engines.search.as_ref().is_some_and(|search| matches!(search.task.purpose, Purpose::Move(_)))
}

/// Live lines count as an answer once they are deep enough to be worth reading out.
pub(super) fn is_busy(model: &Model) -> bool {
    let has_answered = |search: &Search| match search.task.purpose {
        Purpose::Move(_) => false,
        Purpose::Lines(_) => {
            search.is_done || search.result.as_ref().is_some_and(|result| result.elapsed > Duration::from_millis(300))
        }
        _ => search.is_done,
    };
    model.engines.is_choosing || model.engines.search.as_ref().is_some_and(|search| !has_answered(search))
}
