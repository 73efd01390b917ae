//! Undo and redo: a linear history of edits, each stored with its inverse.

use std::mem;
use std::sync::Arc;

use super::{Document, Revision, Sheet};
use crate::game::{Content, EditKind, GameResult, NodeId, Spot, Step, Transaction};

pub(super) struct Edit {
    pub kind: EditKind,
    /// It completes "Undid ...".
    pub label: String,
    /// Applied last to first, they flip the edit from done to undone or back.
    pub steps: Arc<Vec<Step>>,
    /// The sheet's revision on the other side of the flip.
    pub revision: Revision,
    pub before: Spot,
    pub after: Spot,
}

impl Edit {
    fn flip(&mut self, sheet: &mut Sheet) {
        if self.steps.is_empty() {
            return;
        }
        let (content, steps) = (Arc::make_mut(&mut sheet.content), Arc::unwrap_or_clone(mem::take(&mut self.steps)));
        self.steps = Arc::new(steps.into_iter().rev().map(|step| step.apply(content)).collect());
        mem::swap(&mut self.revision, &mut sheet.revision);
    }
}

impl Document {
    /// Makes one undoable edit of the game; `change` returns the node to show next. Returns whether it changed.
    pub fn edit(
        &mut self,
        kind: EditKind,
        label: impl Into<String>,
        change: impl FnOnce(&mut Transaction<'_>) -> NodeId,
    ) -> bool {
        let Content::Game(game) = Arc::make_mut(&mut self.sheet_mut().content) else { return false };
        let forced_before = game.forced_result(game.end());
        let mut transaction = Transaction::new(game);
        let node = change(&mut transaction);
        keep_result_true(&mut transaction, forced_before);
        let steps = transaction.finish();
        let has_changed = !steps.is_empty();
        if has_changed {
            self.record(kind, label.into(), steps, node);
        } else {
            self.go_to(node);
        }
        has_changed
    }

    /// Swaps in a changed copy of the content, as one edit.
    pub fn rewrite(&mut self, label: impl Into<String>, content: Content) {
        self.rewrite_at(label, content, self.at.node);
    }

    /// Like `rewrite`, and then shows `node`.
    pub fn rewrite_at(&mut self, label: impl Into<String>, content: Content, node: NodeId) {
        let inverse = Step::Whole(Box::new(content)).apply(Arc::make_mut(&mut self.sheet_mut().content));
        self.record(EditKind::Other, label.into(), vec![inverse], node);
    }

    /// Lays `sheet` over the present one, as one edit of the kind `Cover` or `Replace`.
    pub fn lay(&mut self, kind: EditKind, label: impl Into<String>, sheet: Sheet) {
        let after = Spot { sheet: self.sheets.len(), node: NodeId::ROOT };
        let edit =
            Edit { kind, label: label.into(), steps: Arc::default(), revision: sheet.revision, before: self.at, after };
        self.sheets.push(sheet);
        self.push(edit);
    }

    fn record(&mut self, kind: EditKind, label: String, steps: Vec<Step>, node: NodeId) {
        let revision = mem::replace(&mut self.sheet_mut().revision, Revision::fresh());
        self.push(Edit {
            kind,
            label,
            steps: Arc::new(steps),
            revision,
            before: self.at,
            after: Spot { node, ..self.at },
        });
    }

    fn push(&mut self, edit: Edit) {
        self.orphans = if edit.after.sheet == self.at.sheet { self.undone_line() } else { Vec::new() };
        self.at = edit.after;
        self.done.push(edit);
        self.undone.clear();
        self.taken_back.clear();
    }

    /// Undoes the last edit or, with none left, steps back a move. Against an opponent it goes on to the user's
    /// turn. Returns what was undone, in the order it had been done.
    pub fn undo(&mut self) -> Vec<String> {
        let is_move = |document: &Document| document.done.last().is_none_or(|edit| edit.kind == EditKind::Move);
        let was_move = is_move(self);
        let mut labels = Vec::from_iter(self.undo_one());
        if was_move && self.is_opponents_turn() && is_move(self) {
            labels.extend(self.undo_one());
        }
        labels.reverse();
        labels
    }

    /// Returns whether the only move that undo could take back is the computer's, made before the user's first.
    pub fn awaits_first_move(&self) -> bool {
        let Some(game) = self.game() else { return false };
        let is_laying = |edit: &Edit| matches!(edit.kind, EditKind::Cover | EditKind::Replace);
        let mut edits = self.done.iter().rev().take_while(|edit| !is_laying(edit));
        let node = match edits.next() {
            Some(last) if last.kind == EditKind::Move && edits.all(|edit| edit.kind != EditKind::Move) => {
                last.after.node
            }
            None if self.done.is_empty() => self.at.node,
            _ => return false,
        };
        // With no record of how the game began, only its very first move can be told from the user's own.
        let is_first = self.done.iter().any(is_laying) || game.parent(node) == Some(NodeId::ROOT);
        let (seats, turn) = (self.sheet().seats, game.position(node).turn());
        is_first && seats[turn].level().is_none() && seats[!turn].level().is_some()
    }

    /// Returns the sheet that the one on the board was laid over.
    pub fn sheet_beneath(&self) -> Option<&Sheet> {
        let laying = self.done.iter().rfind(|edit| edit.before.sheet != edit.after.sheet)?;
        self.sheets.get(laying.before.sheet)
    }

    /// Undoes every edit of the sheet on the board, and its laying. Returns the label of that.
    pub fn uncover(&mut self) -> Option<String> {
        let (sheet, mut label) = (self.at.sheet, None);
        while self.at.sheet == sheet && !self.done.is_empty() {
            label = self.undo_one();
        }
        label
    }

    fn undo_one(&mut self) -> Option<String> {
        let Some(mut edit) = self.done.pop() else {
            let (game, node) = (self.game()?, self.at.node);
            let (parent, label) = (game.parent(node)?, game.numbered_san(node));
            self.taken_back.push(node);
            self.at.node = parent;
            return Some(label);
        };
        edit.flip(&mut self.sheets[edit.after.sheet]);
        self.orphans.clear();
        self.at = edit.before;
        let label = edit.label.clone();
        self.undone.push(edit);
        Some(label)
    }

    /// Does again what `undo` last took back, and returns the labels of that.
    pub fn redo(&mut self) -> Vec<String> {
        let mut labels = Vec::from_iter(self.redo_one());
        let is_move = !self.taken_back.is_empty() || self.undone.last().is_some_and(|edit| edit.kind == EditKind::Move);
        if self.is_opponents_turn() && is_move {
            labels.extend(self.redo_one());
        }
        labels
    }

    pub(super) fn redo_one(&mut self) -> Option<String> {
        if let Some(node) = self.taken_back.pop() {
            self.at.node = node;
            return Some(self.game()?.numbered_san(node));
        }
        let mut edit = self.undone.pop()?;
        edit.flip(&mut self.sheets[edit.after.sheet]);
        self.at = edit.after;
        let label = edit.label.clone();
        self.done.push(edit);
        Some(label)
    }

    /// Returns whether the game was ended here, rather than opened as a finished one.
    pub fn was_ended_here(&self) -> bool {
        self.done.iter().any(|edit| edit.kind == EditKind::Ending && edit.after.sheet == self.at.sheet)
    }

    /// Returns whether `undo` has been stepping back, having no edit left.
    pub fn is_taking_back(&self) -> bool {
        !self.taken_back.is_empty()
    }
}

/// A result that the rules imposed comes and goes with the end of the main line.
fn keep_result_true(transaction: &mut Transaction<'_>, before: GameResult) {
    let game = transaction.game();
    let after = game.forced_result(game.end());
    if after != before && (after != GameResult::Unfinished || game.tags.result() == before) {
        transaction.change_tags(|tags| {
            tags.set("Result", after.marker());
            tags.remove_ending_cause();
        });
    }
}
