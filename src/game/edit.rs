//! Changes to a game, as commands that each yield their own inverse.

use std::mem;

use serde::{Deserialize, Serialize};

use super::{Content, Game, NodeId, Notes, Tags};
use crate::chess::{IllegalMove, Move};

/// What sort of change an entry of a document's history is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EditKind {
    Move,
    Note,
    /// A resignation, a draw or a flag fall.
    Ending,
    /// A new sheet over one that the user has not given up.
    Cover,
    /// A new sheet in place of one that the user gave up.
    Replace,
    Other,
}

/// A place in a document: one of its sheets, counted from 0, and a node of that sheet's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub sheet: usize,
    pub node: NodeId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Attach {
        node: NodeId,
        place: usize,
    },
    Detach(NodeId),
    Notes(NodeId, Notes),
    Tags(Tags),
    /// Swaps in a changed copy. Node ids stay valid, because a copy's arena only grows.
    Whole(Box<Content>),
}

impl Step {
    /// Returns whether it can be applied to `content`. Only a step that was read from a file needs asking.
    pub fn fits(&self, content: &Content) -> bool {
        match (self, content) {
            (Step::Whole(_), _) | (_, Content::Free(_)) | (Step::Tags(_), _) => true,
            (Step::Attach { node, .. }, Content::Game(game)) => game.has_node(*node) && game.place_of(*node).is_none(),
            (Step::Detach(node) | Step::Notes(node, _), Content::Game(game)) => game.has_node(*node),
        }
    }

    /// Makes the change, and returns the step that takes it back.
    pub fn apply(self, content: &mut Content) -> Step {
        match (self, content) {
            (Step::Whole(other), content) => Step::Whole(Box::new(mem::replace(content, *other))),
            (step, Content::Game(game)) => step.apply_to_game(game),
            (step, Content::Free(_)) => step,
        }
    }

    fn apply_to_game(self, game: &mut Game) -> Step {
        match self {
            Step::Attach { node, place } => {
                game.attach(node, place);
                Step::Detach(node)
            }
            Step::Detach(node) => Step::Attach { node, place: game.detach(node).unwrap_or(usize::MAX) },
            Step::Notes(node, notes) => Step::Notes(node, mem::replace(game.notes_mut(node), notes)),
            Step::Tags(tags) => Step::Tags(mem::replace(&mut game.tags, tags)),
            Step::Whole(_) => self,
        }
    }
}

/// The only way to change a game that has a history: every change leaves its inverse behind.
pub(crate) struct Transaction<'a> {
    game: &'a mut Game,
    inverses: Vec<Step>,
}

impl<'a> Transaction<'a> {
    pub fn new(game: &'a mut Game) -> Self {
        Transaction { game, inverses: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        self.game
    }

    pub fn apply(&mut self, step: Step) {
        self.inverses.push(step.apply_to_game(self.game));
    }

    /// Adds `mv` as the last child of `parent`.
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        let node = self.game.add_move(parent, mv)?;
        self.inverses.push(Step::Detach(node));
        Ok(node)
    }

    /// Returns the child of `parent` that has `mv`, which is added if there is none. Returns none if it is illegal.
    pub fn follow_or_add(&mut self, parent: NodeId, mv: Move) -> Option<NodeId> {
        self.game.child_with(parent, mv).or_else(|| self.add_move(parent, mv).ok())
    }

    /// Gives `node` another place among its siblings; place 0 is the main line.
    pub fn reorder(&mut self, node: NodeId, place: usize) {
        self.apply(Step::Detach(node));
        self.apply(Step::Attach { node, place });
    }

    pub fn change_notes(&mut self, node: NodeId, change: impl FnOnce(&mut Notes)) {
        let mut notes = self.game.notes(node).clone();
        change(&mut notes);
        if notes != *self.game.notes(node) {
            self.apply(Step::Notes(node, notes));
        }
    }

    pub fn change_tags(&mut self, change: impl FnOnce(&mut Tags)) {
        let mut tags = self.game.tags.clone();
        change(&mut tags);
        if tags != self.game.tags {
            self.apply(Step::Tags(tags));
        }
    }

    /// The inverses, in the order that their changes were made.
    pub fn finish(self) -> Vec<Step> {
        self.inverses
    }
}
