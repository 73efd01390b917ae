//! The review of a game, and what else was possible.

mod answers;
mod graph;
#[cfg(test)]
mod late_replies;
mod mistakes;
mod report;
mod review;
#[cfg(test)]
mod tests;
mod what_else;

use std::sync::Arc;

#[cfg(test)]
pub(crate) use late_replies::any_reply;

use super::Key::Char;
use super::commands::{commands, need};
use super::engine::may_help;
use super::panel::Panel;
use super::rich::Tone;
use super::{Focus, JobId, Model, Reply};
use crate::chess::Move;
use crate::coach::review::{Alternative, Judgement, Review};
use crate::engine::EngineSpec;
use crate::game::{Game, Mark, NodeId};

#[derive(Default)]
pub(crate) struct Coach {
    review: Option<review::Progress>,
    question: Option<what_else::Question>,
    is_report_hidden: bool,
}

#[derive(Debug)]
pub(crate) enum CoachMsg {
    Progress { job: JobId, percent: u8 },
    Reviewed { job: JobId, outcome: Result<Review, String> },
    Compared { job: JobId, outcome: Result<Vec<Alternative>, String> },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CoachEffect {
    Review {
        job: JobId,
        engine: EngineSpec,
        game: Arc<Game>,
    },
    /// Finds the best `count` moves after `node`, and weighs `played` with them.
    Compare {
        job: JobId,
        engine: EngineSpec,
        game: Arc<Game>,
        node: NodeId,
        played: Option<Move>,
        count: usize,
    },
    Stop(JobId),
}

commands! { COMMANDS;
    Coach {
        REVIEW "review" "Review the game, or stop the review" Game [Char('W')] need_help => review::start_or_stop;
        NEXT_MISTAKE "next-mistake" "Next mistake" Game [Char('}')] need_review => mistakes::next;
        PREVIOUS_MISTAKE "previous-mistake" "Previous mistake" Game [Char('{')] need_review => mistakes::previous;
        WHAT_ELSE "what-else" "What else was possible?" Game [Char('w')] need_help => what_else::ask_or_close;
        REVIEW_PANEL "review-panel" "Show or hide the review" Game [] need_review => report::toggle;
    }
}

fn need_help(model: &Model) -> Reply {
    need::game(model)?;
    if may_help(model) { Ok(()) } else { Err("The coach keeps quiet until this is over".into()) }
}

fn need_review(model: &Model) -> Reply {
    need_help(model)?;
    if crate::coach::review::is_reviewed(model.game()?) {
        return Ok(());
    }
    Err(format!("This game has not been reviewed. {} reviews it", model.keymap.label(&REVIEW)).into())
}

pub(super) fn update(model: &mut Model, msg: CoachMsg) -> Reply {
    match msg {
        CoachMsg::Progress { job, percent } => review::advance(model, job, percent),
        CoachMsg::Reviewed { job, outcome } => review::arrived(model, job, outcome),
        CoachMsg::Compared { job, outcome } => what_else::arrived(model, job, outcome),
    }
}

/// What Esc does while the coach is at work. None if it is not.
pub(super) fn cancel(model: &mut Model) -> Option<Reply> {
    if model.coach.question.as_ref().is_some_and(|question| question.answers.is_empty()) {
        return Some(what_else::ask_or_close(model));
    }
    let is_idle = model.board.selected.or(model.board.arrow_from).is_none() && model.focus == Focus::Board;
    (is_idle && model.coach.review.is_some()).then(|| review::start_or_stop(model))
}

pub(super) fn is_busy(model: &Model) -> bool {
    let is_reviewing = model.coach.review.is_some() && model.overlays.is_empty();
    is_reviewing || model.coach.question.as_ref().is_some_and(|question| question.answers.is_empty())
}

/// What the hint bar offers in a game against the computer, and once a game is over.
pub(super) fn hints(model: &Model) -> Vec<super::hints::Hint> {
    let is_computer = |side| matches!(model.document.sheet().seats[side], super::document::Seat::Computer(_));
    match model.document.game().filter(|_| may_help(model)) {
        Some(game) if crate::coach::review::is_reviewed(game) => {
            vec![(&NEXT_MISTAKE, "mistake"), (&WHAT_ELSE, "what else"), (&super::training::RETRY, "retry")]
        }
        Some(game) if game.tags.result() != crate::game::GameResult::Unfinished => {
            Vec::from_iter(game.next(NodeId::ROOT).map(|_| (&REVIEW, "review")))
        }
        Some(_) if crate::chess::Color::ALL.into_iter().any(is_computer) => vec![(&super::commands::HINT, "hint")],
        _ => Vec::new(),
    }
}

pub(super) fn settle(model: &mut Model) {
    review::settle(model);
    what_else::settle(model);
}

/// One at a time, as a small terminal has room for no more.
pub(super) fn panels(model: &Model) -> Vec<Panel> {
    let panel = || what_else::panel(model).or_else(|| review::panel(model)).or_else(|| report::panel(model));
    may_help(model).then(panel).into_iter().flatten().collect()
}

/// Arrows and marked squares for the board.
pub(super) fn marks(model: &Model) -> Vec<Mark> {
    if may_help(model) { what_else::marks(model).unwrap_or_else(|| mistakes::marks(model)) } else { Vec::new() }
}

fn tone(judgement: Judgement) -> Tone {
    if judgement == Judgement::Inaccuracy { Tone::Warning } else { Tone::Bad }
}

/// Whether `node` is still part of the tree. It may come from a larger version of the game.
fn is_attached(game: &Game, node: NodeId) -> bool {
    game.subtree(NodeId::ROOT).any(|other| other == node)
}
