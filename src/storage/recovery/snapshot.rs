//! Unsaved work, as the recovery file holds it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::chess::ByColor;
use crate::game::{Clock, Content, EditKind, NodeId, Spot, Step};
use crate::storage::Origin;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    /// The tabs that hold unsaved work, from left to right.
    pub tabs: Vec<TabSnapshot>,
    /// Which of them was in front.
    pub front: usize,
    pub typing: Option<Typing>,
}

/// Text in a dialog of the tab in front.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Typing {
    /// The name of the command that opens the dialog.
    pub command: String,
    /// The move that was on the board when it opened.
    pub node: NodeId,
    /// The label and the text of each field.
    pub fields: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TabSnapshot {
    pub document: DocumentSnapshot,
    pub is_flipped: bool,
    /// The position editor's arrangement, as FEN.
    pub draft: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DocumentSnapshot {
    pub sheets: Vec<SheetSnapshot>,
    pub at: Spot,
    /// In each list, the last is the next to be undone or redone.
    pub done: Vec<EditSnapshot>,
    pub undone: Vec<EditSnapshot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SheetSnapshot {
    pub content: Arc<Content>,
    pub is_saved: bool,
    pub origin: Option<Origin>,
    pub is_imported: bool,
    /// The level of each side that the computer plays.
    pub levels: ByColor<Option<u16>>,
    pub clock: Option<Clock>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EditSnapshot {
    pub kind: EditKind,
    pub label: String,
    /// Applied last to first, they flip the edit from done to undone or back.
    pub steps: Arc<Vec<Step>>,
    /// After the flip, the sheet is as it was last saved.
    pub leads_to_saved: bool,
    pub before: Spot,
    pub after: Spot,
}

impl SheetSnapshot {
    pub fn unsaved(content: Content) -> SheetSnapshot {
        let (origin, levels, clock) = Default::default();
        SheetSnapshot { content: Arc::new(content), is_saved: false, origin, is_imported: false, levels, clock }
    }
}

fn end_of(content: &Content) -> NodeId {
    if let Content::Game(game) = content { game.end() } else { NodeId::ROOT }
}

impl DocumentSnapshot {
    /// Returns a document in which each sheet covers the one before, and that is all its history. `top` is shown at
    /// the end of its game.
    pub fn piled(mut sheets: Vec<SheetSnapshot>, top: SheetSnapshot) -> DocumentSnapshot {
        sheets.push(top);
        let end = |sheet: usize| Spot { sheet, node: end_of(&sheets[sheet].content) };
        let cover = |sheet| EditSnapshot {
            kind: EditKind::Cover,
            label: "the later game".into(),
            steps: Arc::default(),
            leads_to_saved: false,
            before: end(sheet - 1),
            after: Spot { sheet, node: NodeId::ROOT },
        };
        let (at, done) = (end(sheets.len() - 1), (1..sheets.len()).map(cover).collect());
        DocumentSnapshot { sheets, at, done, undone: Vec::new() }
    }

    /// Tries every undo and every redo on copies, and returns whether each spot and step fits the game that it meets.
    pub(super) fn has_sound_history(&self) -> bool {
        let fits = |contents: &[Arc<Content>], spot: Spot| match contents.get(spot.sheet).map(|content| &**content) {
            Some(Content::Game(game)) => game.has_node(spot.node),
            Some(Content::Free(_)) => spot.node == NodeId::ROOT,
            None => false,
        };
        let replays = |edits: &[EditSnapshot], is_undoing: bool| {
            let mut contents: Vec<Arc<Content>> = self.sheets.iter().map(|sheet| sheet.content.clone()).collect();
            fits(&contents, self.at)
                && edits.iter().rev().all(|edit| {
                    let (from, to) = if is_undoing { (edit.after, edit.before) } else { (edit.before, edit.after) };
                    fits(&contents, from) && flip(edit, &mut contents) && fits(&contents, to)
                })
        };
        replays(&self.done, true) && replays(&self.undone, false)
    }
}

/// Returns false if a step does not fit.
fn flip(edit: &EditSnapshot, contents: &mut [Arc<Content>]) -> bool {
    let Some(content) = contents.get_mut(edit.after.sheet) else { return false };
    for step in edit.steps.iter().rev() {
        if !step.fits(content) {
            return false;
        }
        step.clone().apply(Arc::make_mut(content));
    }
    true
}
