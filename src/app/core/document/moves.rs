//! Where a new move goes in the tree, so that no line is ever destroyed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use super::{Document, Edit, Seat};
use crate::chess::Move;
use crate::game::{Content, EditKind, Game, GameResult, NodeId, Notes, Step, Transaction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// It continues the line.
    Appended,
    /// The tree had it already.
    Followed,
    Variation,
    /// It took over the line, and the old moves are now a variation.
    Displaced,
}

impl Document {
    /// Plays the legal move `mv` from the current node. `clock` is the mover's time after it.
    pub fn play(&mut self, mv: Move, clock: Option<Duration>) -> Placement {
        let (Some(game), here) = (self.game(), self.current()) else { return Placement::Followed };
        let repeats_undone = self.undone.last().is_some_and(|edit| {
            edit.kind == EditKind::Move
                && edit.before == self.at
                && game.parent(edit.after.node) == Some(here)
                && game.mv(edit.after.node) == mv
        });
        if repeats_undone && !self.is_taking_back() {
            self.redo_one();
            // Undo swaps the notes out whatever they hold, so the new time needs no step of its own.
            let node = self.current();
            if let Some(left) = clock
                && let Content::Game(game) = Arc::make_mut(&mut self.sheet_mut().content)
            {
                game.notes_mut(node).set_clock(left);
            }
            return Placement::Appended;
        }
        if let Some(known) = game.child_with(here, mv) {
            self.go_to(known);
            return Placement::Followed;
        }

        let is_finished = game.tags.result() != GameResult::Unfinished;
        let (is_leaf, is_after_the_end) = (game.next(here).is_none(), is_finished && here == game.end());
        let leads = is_leaf || self.replaces_line();
        let (label, mut rescued) = (game.position(here).numbered_san(mv), self.undone_line());
        // A move elsewhere in the game does not replace them.
        if !matches!(rescued.first(), Some(&Step::Attach { node, .. }) if game.parent(node) == Some(here)) {
            rescued.clear();
        }
        let has_rescued = !rescued.is_empty();
        let placement = match () {
            () if is_after_the_end || !leads => Placement::Variation,
            () if is_leaf && !has_rescued => Placement::Appended,
            () => Placement::Displaced,
        };
        self.edit(EditKind::Move, label, |edit| {
            rescued.into_iter().for_each(|step| edit.apply(step));
            let parent = if is_after_the_end { beside_the_end(edit, here) } else { here };
            let Some(node) = edit.follow_or_add(parent, mv) else { return here };
            if leads && edit.game().starts_variation(node) {
                edit.reorder(node, 0);
            }
            edit.change_notes(node, |notes| clock.into_iter().for_each(|left| notes.set_clock(left)));
            node
        });
        if has_rescued {
            self.orphans.clear();
        }
        placement
    }

    /// Whether a new move here takes the place of the one that was played. It does in an unfinished game, after a
    /// takeback or against the computer, which answers only on the main line.
    pub fn replaces_line(&self) -> bool {
        let Some(game) = self.game().filter(|game| game.tags.result() == GameResult::Unfinished) else { return false };
        let (seats, turn) = (self.sheet().seats, game.position(self.current()).turn());
        let faces_computer = seats[turn] == Seat::Person && matches!(seats[!turn], Seat::Computer(_));
        self.is_taking_back() || faces_computer && game.is_main_line(self.current())
    }

    /// Merges the tree of `other`, which starts from the position on the board, as one edit, and shows its end.
    /// Its result is taken if it ends the main line of an unfinished game.
    pub fn graft(&mut self, other: &Game) {
        let here = self.current();
        self.edit(EditKind::Other, "the paste", |edit| {
            let is_finished = edit.game().tags.result() != GameResult::Unfinished;
            let mut twins =
                HashMap::from([(NodeId::ROOT, if is_finished { beside_the_end(edit, here) } else { here })]);
            for node in other.subtree(NodeId::ROOT).skip(1) {
                let Some(&parent) = other.parent(node).and_then(|parent| twins.get(&parent)) else { continue };
                let Some(twin) = edit.follow_or_add(parent, other.mv(node)) else { continue };
                edit.change_notes(twin, |notes| notes.absorb(other.notes(node)));
                twins.insert(node, twin);
            }
            edit.change_notes(twins[&NodeId::ROOT], |notes| notes.absorb(other.notes(NodeId::ROOT)));
            let (end, result) = (twins.get(&other.end()).copied().unwrap_or(here), other.tags.result());
            let is_open = !is_finished && edit.game().forced_result(end) == GameResult::Unfinished;
            if is_open && end == edit.game().end() && result != GameResult::Unfinished {
                edit.change_tags(|tags| tags.set("Result", result.marker()));
            }
            end
        });
    }

    /// Adds the moves and notes that follow `top` in `other` after `node`, which has the same position. The main line
    /// and the board stay as they are, and `credit` is written where the main line of `other` ends, if that is new.
    /// Returns how many moves were added.
    pub fn merge(&mut self, node: NodeId, other: &Game, top: NodeId, credit: &str) -> usize {
        let (here, last, mut added) = (self.current(), other.line_end(top), 0);
        self.edit(EditKind::Other, "the merge", |edit| {
            let mut twins = HashMap::from([(top, node)]);
            for theirs in other.subtree(top).skip(1) {
                let Some(&parent) = other.parent(theirs).and_then(|parent| twins.get(&parent)) else { continue };
                let (parent, mv) = (beside_the_end(edit, parent), other.mv(theirs));
                let is_new = edit.game().child_with(parent, mv).is_none();
                let Some(twin) = edit.follow_or_add(parent, mv) else { continue };
                edit.change_notes(twin, |notes| {
                    notes.absorb(&other.notes(theirs).without_machine_commands());
                    if is_new && theirs == last {
                        notes.set_prose(&format!("{} {credit}", notes.prose()));
                    }
                });
                added += usize::from(is_new);
                twins.insert(theirs, twin);
            }
            edit.change_notes(node, |notes| notes.absorb(&other.notes(top).without_machine_commands()));
            here
        });
        added
    }

    /// Adds the legal moves of `line` after `from`, as one edit that leaves the main line and the board as they are.
    /// Its last move gets `notes` if it has none. False if that changes nothing.
    pub fn add_variation(&mut self, from: NodeId, line: &[Move], notes: &Notes) -> bool {
        let here = self.current();
        self.edit(EditKind::Other, "the added line", |edit| {
            let end = line.iter().try_fold(from, |node, &mv| {
                let parent = beside_the_end(edit, node);
                edit.follow_or_add(parent, mv)
            });
            annotate_if_bare(edit, end, notes);
            here
        })
    }

    /// Like `add_variation` after the current move, but at the end of the main line the moves continue it.
    pub fn extend(&mut self, line: &[Move], notes: &Notes) {
        let here = self.current();
        self.edit(EditKind::Other, "the added line", |edit| {
            let end = line.iter().try_fold(here, |node, &mv| edit.follow_or_add(node, mv));
            annotate_if_bare(edit, end, notes);
            here
        });
    }

    /// The steps that bring back the undone moves with their notes, if there are two or more: one was a slip.
    pub(super) fn undone_line(&self) -> Vec<Step> {
        if self.undone.is_empty() {
            return self.orphans.clone();
        }
        // Beyond another sheet or a whole new copy, the nodes belong to another arena.
        let shares_arena =
            |edit: &&Edit| edit.after.sheet == self.at.sheet && !matches!(edit.steps[..], [Step::Whole(_)]);
        let edits = self
            .undone
            .iter()
            .rev()
            .take_while(shares_arena)
            .filter(|edit| matches!(edit.kind, EditKind::Move | EditKind::Note));
        let (mut nodes, mut steps) = (HashSet::new(), Vec::new());
        for step in edits.flat_map(|edit| edit.steps.iter().rev()) {
            match *step {
                Step::Attach { node, .. } if nodes.insert(node) => steps.push(Step::Attach { node, place: usize::MAX }),
                Step::Notes(node, _) if nodes.contains(&node) => steps.push(step.clone()),
                _ => {}
            }
        }
        if nodes.len() < 2 { Vec::new() } else { steps }
    }
}

fn annotate_if_bare(edit: &mut Transaction<'_>, node: Option<NodeId>, notes: &Notes) {
    if let Some(node) = node.filter(|&node| *edit.game().notes(node) == Notes::default()) {
        edit.change_notes(node, |bare| bare.clone_from(notes));
    }
}

/// Where a variation after `node` can hang. PGN has no way to write one after the last move of the main line, but
/// to repeat that move as a variation.
fn beside_the_end(edit: &mut Transaction<'_>, node: NodeId) -> NodeId {
    let game = edit.game();
    let is_the_end = game.next(node).is_none() && game.is_main_line(node);
    let (Some(parent), true) = (game.parent(node), is_the_end) else { return node };
    let last = game.mv(node);
    let twin = game.children(parent).skip(1).find(|&child| game.mv(child) == last);
    twin.or_else(|| edit.add_move(parent, last).ok()).unwrap_or(node)
}
