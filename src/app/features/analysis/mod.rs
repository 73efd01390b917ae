//! What the engine thinks: its lines, a hint and the threat. One search runs at a time, and `settle` decides which.

mod advice;
mod choosing;
mod lines;
mod options;

use std::time::Duration;

pub(crate) use choosing::FindStockfish;
pub(crate) use options::ListOptions;

use self::advice::Advice;
use crate::app::core::command::{CANCEL, CHOOSE_ENGINE, HINT, LINES};
use crate::app::core::{
    Command, CommandId, Core, Decorations, Feature, Hand, Pending, Place, Refused, Reply, Search, SearchNews, commands,
    need, play,
};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Action, Panel, action};
use crate::chess::{Move, Position};
use crate::engine::{EngineSpec, Limit, SearchRequest, SearchResult};

const ADD_LINE: CommandId = CommandId::new("add-line");
const ENDLESS: CommandId = CommandId::new("analyse-until-stopped");
/// Lines that nobody is watching should not heat the machine for ever.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(120);
const ADVICE_TIME: Duration = Duration::from_millis(400);
const TRIAL_TIME: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Analysis {
    shows_lines: bool,
    /// The user has asked for lines with no limit of time. That lasts until they are turned off.
    is_endless: bool,
    advice: Option<Advice>,
    /// The search for installed engines, or for an engine's options.
    looking: Option<Pending>,
    /// An engine has just been chosen, and has yet to show that it works.
    is_on_trial: bool,
    running: Option<Running>,
    engine_name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Hint(Place),
    Threat(Place),
    /// So many, for so long.
    Lines(Place, usize, Limit),
    Trial,
}

struct Running {
    purpose: Purpose,
    engine: EngineSpec,
    job: Pending,
    result: Option<SearchResult>,
}

impl Feature for Analysis {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Analysis {
                LINES "Engine lines" Assists Game [Char('l')] need::game => Analysis::toggle_lines;
                ADD_LINE "Add an engine line to the game" Assists Game [Char('=')] need::play => Analysis::add_line;
                ENDLESS "Engine lines, until stopped" Assists Game [] need::game => Analysis::analyse_until_stopped;
                "threat" "The opponent's threat" Assists Game [Char('x')] need::play => Analysis::threat;
                HINT "Hint: the piece, then the move" Assists Game [Char('i')] need::play => Analysis::hint;
                CHOOSE_ENGINE "Choose the engine" Assists Game [] need::nothing => Analysis::choose_engine;
                "engine-options" "An outside engine's own options" Assists Game []
                    options::need_outside_engine => Analysis::ask_for_options;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.advice.take_if(|advice| Some(advice.place) != core.tab.place());
        let Some(purpose) = self.wanted(core) else {
            self.running = None;
            return Ok(());
        };
        let engine = core.engine();
        self.running.take_if(|running| running.purpose != purpose || running.engine != engine);
        if self.running.is_none() {
            let search = Search { engine: engine.clone(), request: request(core, purpose)? };
            let job = core.start_watched(search, Analysis::take_news, Analysis::take_result);
            self.running = Some(Running { purpose, engine, job, result: None });
        }
        Ok(())
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(self.shows_lines.then(|| self.lines_panel(core)))
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.marks.extend(self.advice.as_ref().and_then(Advice::mark).or_else(|| self.best_line_mark()));
        decorations.white_share = self.white_share(core);
        if let Some(warning) = &core.engine_warning {
            let notice = format!("{warning}. {} dismisses this", core.label(CANCEL));
            decorations.standing_notice.get_or_insert(notice);
        }
    }

    fn cancel(&self, core: &Core) -> Option<Action> {
        if core.engine_warning.is_some() && self.advice.is_none() {
            return Some(action(|core: &mut Core| {
                core.engine_warning = None;
                core.say("Dismissed")
            }));
        }
        let dismiss = |analysis: &mut Analysis, core: &mut Core| {
            (analysis.advice, core.tab.view.hand) = (None, Hand::default());
            core.say("Cancelled")
        };
        self.advice.is_some().then(|| action(dismiss))
    }

    /// Live lines count as an answer once they are deep enough to be worth reading out.
    fn is_busy(&self, _: &Core) -> bool {
        const WORTH_READING: Duration = Duration::from_millis(300);
        let is_due = |running: &Running| match (running.purpose, &running.result) {
            (Purpose::Lines(..), Some(result)) if result.elapsed > WORTH_READING => false,
            _ => running.job.is_running(),
        };
        self.looking.as_ref().is_some_and(Pending::is_running) || self.running.as_ref().is_some_and(is_due)
    }
}

impl Analysis {
    /// The computer's own move comes before any analysis.
    fn wanted(&self, core: &Core) -> Option<Purpose> {
        if !core.may_assist() {
            return None;
        }
        if self.is_on_trial {
            return Some(Purpose::Trial);
        }
        let purpose = match self.advice.as_ref().and_then(Advice::purpose) {
            Some(purpose) => purpose,
            None if self.shows_lines => {
                let limit = if self.is_endless { Limit::INFINITE } else { Limit::time(LONGEST_ANALYSIS) };
                Purpose::Lines(core.tab.place()?, core.settings.engine.lines, limit)
            }
            None => return None,
        };
        (need::play(core).is_ok() && !play::is_computers_turn(core)).then_some(purpose)
    }

    fn take_news(&mut self, _: &mut Core, news: SearchNews) -> Reply {
        match (news, &mut self.running) {
            (SearchNews::Name(name), _) => self.engine_name = name,
            (SearchNews::Deeper(result), Some(running)) => running.result = Some(result),
            (SearchNews::Deeper(_), None) => {}
        }
        Ok(())
    }

    fn take_result(&mut self, core: &mut Core, outcome: Result<SearchResult, String>) -> Reply {
        let result = outcome.map_err(|error| {
            (self.running, self.advice, self.shows_lines, self.is_on_trial) = (None, None, false, false);
            format!("{}. {} picks another", error.trim_end_matches('.'), core.label(CHOOSE_ENGINE))
        })?;
        let Some(running) = &mut self.running else { return Ok(()) };
        running.result = Some(result.clone());
        match running.purpose {
            Purpose::Hint(_) | Purpose::Threat(_) => self.advice_arrived(core, &result),
            Purpose::Trial => {
                self.is_on_trial = false;
                core.say(format!("The engine is {}", self.engine_name))
            }
            Purpose::Lines(..) if result.elapsed >= LONGEST_ANALYSIS && !self.is_endless => {
                core.say(format!("The engine rests after two minutes. {} goes on", core.label(ENDLESS)))
            }
            Purpose::Lines(..) => Ok(()),
        }
    }
}

fn request(core: &Core, purpose: Purpose) -> Result<SearchRequest, Refused> {
    let at = |place: Place, time| core.game().map(|game| SearchRequest::at(game, place.node, Limit::time(time)));
    Ok(match purpose {
        Purpose::Trial => SearchRequest::new(Position::default(), Limit::time(TRIAL_TIME)),
        Purpose::Hint(place) => at(place, ADVICE_TIME)?,
        Purpose::Threat(place) => {
            let mut request = at(place, ADVICE_TIME)?;
            request.moves.push(Move::NULL);
            request
        }
        Purpose::Lines(place, lines, limit) => SearchRequest { lines, limit, ..at(place, Duration::ZERO)? },
    })
}
