//! The exercise that is on the board.

use std::time::Duration;

use crate::app::core::document::{Document, Sheet};
use crate::app::core::{Core, Hand, Pending};
use crate::app::widgets::Tone;
use crate::chess::Move;
use crate::coach::training::{Attempt, Exercise};
use crate::game::Content;

/// What is said about the learner's last move or request.
pub(super) struct Feedback {
    pub tone: Tone,
    pub words: String,
    /// A wrong move and its punishment.
    pub line: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Help {
    None,
    Nudge,
    Piece,
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Clean,
    Missed,
}

pub(super) struct Task {
    pub attempt: Attempt,
    pub feedback: Option<Feedback>,
    pub help: Help,
    pub reply_at: Option<Duration>,
    /// The search for the next move of a position that is played out. One that has failed is not started again unasked.
    pub search: Option<Pending>,
    /// How many moves of `line` the board shows.
    pub shown: usize,
    /// It is settled by the first slip or hint, or else by the solution. Where each move is a question, it is that move's.
    pub outcome: Option<Outcome>,
    pub has_slipped: bool,
    /// It has been asked before in this run, and counts for nothing.
    pub is_repeat: bool,
    pub asked_at: Duration,
    /// Of the repertoire's move that is being asked.
    pub card: Option<String>,
}

impl Task {
    pub fn new(exercise: Exercise) -> Task {
        let (feedback, reply_at, search, shown, outcome, has_slipped, is_repeat, asked_at, card) = Default::default();
        let (attempt, help) = (Attempt::new(exercise), Help::None);
        Task { attempt, feedback, help, reply_at, search, shown, outcome, has_slipped, is_repeat, asked_at, card }
    }

    pub fn is_about_to_reply(&self) -> bool {
        self.reply_at.is_some() || self.search.as_ref().is_some_and(Pending::is_running)
    }

    /// Returns the moves that the learner can step through: why a try fails, or how the solution goes on.
    pub fn line(&self) -> Vec<Move> {
        match &self.feedback {
            _ if self.attempt.stage().is_over() => self.attempt.sequel(),
            feedback => feedback.iter().flat_map(|feedback| feedback.line.clone()).collect(),
        }
    }

    /// Brings the board into line with the task.
    pub fn show(&self, core: &mut Core) {
        let game = self.attempt.played(&self.line().into_iter().take(self.shown).collect::<Vec<_>>());
        core.tab.document = Document::new(Sheet::clean(Content::Game(game)));
        core.tab.document.go_to_end();
        core.tab.view.hand = Hand::default();
    }
}
