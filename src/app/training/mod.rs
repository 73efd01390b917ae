//! Lessons, drills and retries, and the offer to repair a broken game.
//!
//! An exercise has the board in a document of its own, which holds only the moves played so far. The user's document
//! waits in the `Session`, untouched.

mod answering;
mod choosing;
mod controls;
#[cfg(test)]
mod late_replies;
mod repair;
mod retry;
mod session;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

pub(super) use answering::intercept_move;
pub(crate) use choosing::begin_batch;
pub(super) use controls::{hints, intercept, permits};
#[cfg(test)]
pub(crate) use late_replies::any_reply;
pub(super) use repair::offer_repair;
pub(super) use session::leave;
pub(super) use view::{invitation, marks};

use super::Key::Char;
use super::commands::commands;
use super::document::Document;
use super::panel::Panel;
use super::rich::Tone;
use super::{JobId, Model, Refused, Reply};
use crate::chess::Move;
use crate::coach::mend::{Repair, Sheet};
use crate::coach::review::Verdict;
use crate::coach::training::{Batch, Day, Filter, PlayerMistakes, Progress, Record};
use crate::engine::EngineSpec;
use crate::game::{Game, NodeId};

#[derive(Default)]
pub(crate) struct Training {
    session: Option<session::Session>,
    /// The one answer that is awaited; an older one is dropped.
    awaited: Option<Awaited>,
    offer: Option<repair::Offer>,
}

struct Awaited {
    job: JobId,
    purpose: Purpose,
    /// It waits here while a dialog is open or a file is in hand: those were begun for the game on the board, which
    /// an exercise would replace.
    answer: Option<Result<Answer, String>>,
}

/// What an answer is for.
#[derive(Clone, Debug)]
enum Purpose {
    LessonList,
    PracticeMenu,
    DueDrills,
    File(PathBuf, Filter),
    Recurring,
    /// The move at this node of the user's game, in this state.
    Retry(super::document::Revision, NodeId),
    Try(Move),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Progress,
    Batch { path: PathBuf, filter: Filter, today: Day },
    Recurring(PathBuf),
    Judge { engine: EngineSpec, game: Box<Game>, node: NodeId, mv: Move },
}

#[derive(Debug)]
pub(crate) enum Answer {
    Progress(Progress),
    Batch(Batch),
    Recurring(Vec<PlayerMistakes>),
    Verdict(Box<Verdict>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TrainingEffect {
    /// Stops any earlier question.
    Ask(JobId, Question),
    Stop,
    Record(Record),
    Mend(JobId, Box<Sheet>),
}

#[derive(Debug)]
pub(crate) enum TrainingMsg {
    Answered(JobId, Result<Answer, String>),
    Mended(JobId, Result<Vec<Repair>, String>),
    /// About the progress file.
    Warning(String),
}

commands! { COMMANDS;
    Coach {
        LESSONS "lessons" "Lessons: learn to play" Game [Char('I')] choosing::need_board => choosing::lessons;
        PRACTISE "practise" "Practise: drills, puzzles, your mistakes" Game [Char('P')] choosing::need_board => choosing::practise;
        RETRY "retry" "Retry a mistake, with the answer hidden" Game [Char('Y')] retry::need_a_game => retry::retry;
        DUE "drill-due" "Drill what is due today" Game [] choosing::need_board => choosing::due;
        DRILL_GAME "drill-game" "Drill the mistakes of this game" Game [] retry::need_mistakes => retry::whole_game;
        DRILL_FILE "train" "Drill a file: games, exercises, puzzles" Game [] choosing::need_board => choosing::file;
        RECURRING "recurring" "A player's recurring mistakes" Game [] choosing::need_board => choosing::recurring;
        NEXT "next" "Go on, or skip, to the next exercise" Game [Char('S')] session::need_one => session::next;
        MEND "mend" "Repair a scoresheet with an illegal move" Game [Char('M')] repair::need_sheet => repair::choose;
    }
}

fn ask(model: &mut Model, purpose: Purpose, question: Question) {
    let job = model.new_job();
    model.training.awaited = Some(Awaited { job, purpose, answer: None });
    model.emit(TrainingEffect::Ask(job, question));
}

/// False if nothing was awaited.
fn stop_waiting(model: &mut Model) -> bool {
    model.training.awaited.take().inspect(|_| model.emit(TrainingEffect::Stop)).is_some()
}

pub(super) fn update(model: &mut Model, msg: TrainingMsg) -> Reply {
    match msg {
        TrainingMsg::Answered(job, answer) => {
            if let Some(awaited) = model.training.awaited.as_mut().filter(|awaited| awaited.job == job) {
                awaited.answer = Some(answer);
            }
            Ok(())
        }
        TrainingMsg::Mended(job, repairs) => repair::arrived(model, job, repairs),
        TrainingMsg::Warning(words) => model.say_in(Tone::Warning, words),
    }
}

fn act_on(model: &mut Model, purpose: Purpose, answer: Result<Answer, String>) -> Reply {
    match (purpose, answer) {
        (Purpose::Try(_), Ok(Answer::Verdict(verdict))) => answering::judged(model, &verdict),
        (Purpose::Try(mv), Err(why)) => answering::unjudged(model, mv, &why),
        (Purpose::Retry(revision, node), Ok(Answer::Verdict(verdict))) => {
            retry::judged(model, revision, node, &verdict)
        }
        (Purpose::LessonList, Ok(Answer::Progress(progress))) => choosing::list_lessons(model, &progress),
        (Purpose::PracticeMenu, Ok(Answer::Progress(progress))) => choosing::list_practice(model, &progress),
        (Purpose::DueDrills, Ok(Answer::Progress(progress))) => choosing::begin_due(model, &progress),
        (Purpose::File(path, filter), Ok(Answer::Batch(batch))) => choosing::begin_batch(model, path, filter, batch),
        (Purpose::Recurring, Ok(Answer::Recurring(players))) => choosing::list_players(model, players),
        (Purpose::File(..) | Purpose::Recurring, Err(why)) => choosing::explain_refusal(model, &why),
        (_, answer) => answer.map(drop).map_err(Into::into),
    }
}

pub(super) fn settle(model: &mut Model) {
    let is_free = model.overlays.is_empty() && !model.files.is_busy();
    if let Some(Awaited { purpose, answer: Some(answer), .. }) =
        model.training.awaited.take_if(|awaited| is_free && awaited.answer.is_some())
        && let Err(Refused(why)) = act_on(model, purpose, answer)
    {
        _ = model.say_in(Tone::Bad, why);
    }
    answering::settle(model);
}

pub(super) fn panels(model: &Model) -> Vec<Panel> {
    view::panel(model).or_else(|| repair::panel(model)).into_iter().collect()
}

pub(super) fn deadline(model: &Model) -> Option<std::time::Duration> {
    model.training.session.as_ref()?.task.reply_at
}

/// Whether an answer or the other side's move is about to come.
pub(super) fn is_busy(model: &Model) -> bool {
    model.training.awaited.as_ref().is_some_and(|awaited| awaited.answer.is_none())
        || deadline(model).is_some()
        || repair::is_looking(model)
}

/// Whether the Moves pane, the game's own marks and the engine would give the answer away.
pub(super) fn hides_moves(model: &Model) -> bool {
    model.training.session.is_some()
}

/// The user's own document, while an exercise has the board. It is what recovery keeps, and what quitting asks about.
pub(super) fn set_aside(model: &Model) -> Option<&Document> {
    model.training.session.as_ref().map(|session| &session.aside.document)
}
