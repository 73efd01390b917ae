//! What the root and the screen ask of every feature.

use std::any::Any;
use std::time::Duration;

use super::{Activity, BoardOwner, Command, CommandId, Core, Reply};
use crate::app::widgets::{Action, Panel, Row};
use crate::chess::Move;
use crate::game::{Game, Mark, NodeId};

/// A feature's state implements this. Every method has a default, so it writes only those that it needs.
pub(crate) trait Feature: Any {
    fn commands(&self) -> Vec<Command> {
        Vec::new()
    }

    /// Is called after every message, to bring what the feature is doing into line with the tabs.
    fn settle(&mut self, _core: &mut Core) -> Reply {
        Ok(())
    }

    /// Returns whether it may show things where help is forbidden: in an exercise, the editor or a remote game.
    /// Unless it says so, its panels, decorations and hints are not asked for there.
    fn shows_without_help(&self) -> bool {
        false
    }

    fn panels<'a>(&'a self, _core: &'a Core) -> Vec<Panel<'a>> {
        Vec::new()
    }

    fn decorate(&self, _core: &Core, _decorations: &mut Decorations) {}

    /// Returns what it adds to the hint bar of a game that is studied, or played against the computer.
    fn hints(&self, _core: &Core) -> Vec<Hint> {
        Vec::new()
    }

    /// Returns what Esc does, if the feature has something to cancel.
    fn cancel(&self, _core: &Core) -> Option<Action> {
        None
    }

    /// Returns whether an answer that the user asked for is still to come. The line-by-line dialogue waits for it.
    fn is_busy(&self, _core: &Core) -> bool {
        false
    }

    /// Returns when it next needs to settle, if time alone changes something.
    fn deadline(&self, _core: &Core) -> Option<Duration> {
        None
    }
}

/// All the features, as the root lends them to the core.
pub(crate) trait Features {
    fn all(&self) -> Vec<&dyn Feature>;

    fn all_mut(&mut self) -> Vec<&mut dyn Feature>;

    fn board_owner(&self, activity: &Activity) -> &dyn BoardOwner;

    /// Returns those that may put something on the screen now.
    fn shown(&self, core: &Core) -> Vec<&dyn Feature> {
        let mut shown = self.all();
        if !core.may_assist() {
            shown.retain(|feature| feature.shows_without_help());
        }
        shown
    }
}

/// What features add to the board and the standing panes.
#[derive(Default)]
pub(crate) struct Decorations {
    /// Arrows and marked squares. A later one covers an earlier.
    pub marks: Vec<Mark>,
    /// The moves that the entry line can still become.
    pub typed_moves: Vec<Move>,
    /// What stands beside the entry line.
    pub completions: Row,
    /// White's part of the evaluation bar, from 0 to 1.
    pub white_share: Option<f64>,
    pub opening: Option<String>,
    /// Returns a move's comment without the words that a panel tells, so that Moves does not tell them again.
    pub untold_prose: Option<fn(&Game, NodeId) -> String>,
    /// Returns whether the variation that starts at a node stays out of Moves until the board is in it. Such a variation
    /// must have no branches.
    pub is_folded: Option<fn(&Game, NodeId) -> bool>,
    /// A line that stays under the message, whatever else is said.
    pub standing_notice: Option<String>,
}

impl Decorations {
    pub fn of(core: &Core, features: &dyn Features) -> Decorations {
        let mut decorations = Decorations::default();
        for feature in features.shown(core) {
            feature.decorate(core, &mut decorations);
        }
        decorations
    }

    /// Returns what is left to say of a move's comment, without its commands.
    pub fn prose(&self, game: &Game, node: NodeId) -> String {
        self.untold_prose.map_or_else(|| game.notes(node).prose(), |untold| untold(game, node))
    }
}

/// A command in the hint bar, with the word for it.
#[derive(Clone, Copy)]
pub(crate) struct Hint {
    pub command: CommandId,
    pub word: &'static str,
    pub rank: Rank,
}

/// Hints stand in this order, and those that do not fit are dropped from the end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// Someone is waiting for it.
    Urgent,
    Basic,
    /// A feature suggests it just now.
    Suggested,
    Spare,
}

impl Rank {
    pub fn of(self, hints: &[(CommandId, &'static str)]) -> Vec<Hint> {
        hints.iter().map(|&(command, word)| Hint { command, word, rank: self }).collect()
    }
}

pub(crate) struct HintBar {
    /// Keys that belong to no command, and what they do.
    pub lead: Option<(&'static str, &'static str)>,
    pub hints: Vec<Hint>,
}

impl HintBar {
    pub const TYPE_A_MOVE: Option<(&str, &str)> = Some(("a-h KQRBN", "type a move"));
}
