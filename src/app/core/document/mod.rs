//! A tab's document: what is on the board, where it came from, who plays it, and every edit made to it.

mod history;
mod lineage;
mod moves;
mod snapshot;

use std::cell::Cell;
use std::sync::Arc;

use history::Edit;
use lineage::KnownLineage;
pub(crate) use moves::Placement;

use crate::chess::{ByColor, Color, Position, Setup};
use crate::engine::Level;
use crate::game::{Clock, Content, EditKind, Game, NodeId, Spot, Step};
use crate::storage::Origin;

/// Names one state of one sheet's content. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

impl Revision {
    pub(super) fn fresh() -> Revision {
        static LAST: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        Revision(LAST.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
    }
}

/// Who moves a side at this keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Seat {
    #[default]
    Person,
    Computer(Level),
}

impl Seat {
    /// How the computer's name in a game begins. Its strength follows.
    pub const COMPUTERS_NAME: &str = "Computer, ";

    pub fn level(self) -> Option<Level> {
        if let Seat::Computer(level) = self { Some(level) } else { None }
    }
}

/// One game or free board. A new game, a restart or a paste lays a new sheet over the old one, which undo uncovers
/// with its file and its players.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// It is shared with the workers that save it.
    content: Arc<Content>,
    revision: Revision,
    /// The revision that is on disk, if one is.
    saved: Option<Revision>,
    /// The file, and the place in it, that Save writes to.
    pub origin: Option<Origin>,
    /// It was opened, pasted or played remotely, so its players are not the people at the keyboard.
    pub is_imported: bool,
    pub seats: ByColor<Seat>,
    pub clock: Option<Clock>,
    /// The clock and the computer are stopped.
    pub is_paused: bool,
}

impl Sheet {
    /// Returns a sheet with nothing in it that would be missed.
    pub fn clean(content: Content) -> Sheet {
        let revision = Revision::fresh();
        Sheet {
            content: Arc::new(content),
            revision,
            saved: Some(revision),
            origin: None,
            is_imported: false,
            seats: ByColor::default(),
            clock: None,
            is_paused: false,
        }
    }

    pub fn unsaved(content: Content) -> Sheet {
        Sheet { saved: None, ..Sheet::clean(content) }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Notes that nothing in it would be missed, as it is kept elsewhere.
    pub fn disown(&mut self) {
        self.saved = Some(self.revision);
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.revision)
    }
}

/// Names one sheet of one document, whatever edits are made to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SheetId {
    document: Revision,
    index: usize,
}

/// Which sheet a save was asked for, and in what state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SaveTicket {
    pub sheet: SheetId,
    revision: Revision,
}

pub(crate) struct Document {
    /// The first sheet's first revision, which tells this document from any other.
    identity: Revision,
    sheets: Vec<Sheet>,
    /// The sheet, and the move in it, that are on the board.
    at: Spot,
    done: Vec<Edit>,
    undone: Vec<Edit>,
    /// Undone moves that another edit has put beyond redo. A new move in their place still keeps them.
    orphans: Vec<Step>,
    /// The nodes that `undo` stepped back from when it had no edit left.
    taken_back: Vec<NodeId>,
    known_lineage: Cell<Option<KnownLineage>>,
}

impl Document {
    pub fn new(sheet: Sheet) -> Document {
        let at = Spot { sheet: 0, node: NodeId::ROOT };
        Document {
            identity: sheet.revision,
            sheets: vec![sheet],
            at,
            done: Vec::new(),
            undone: Vec::new(),
            orphans: Vec::new(),
            taken_back: Vec::new(),
            known_lineage: Cell::new(None),
        }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheets[self.at.sheet]
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        &mut self.sheets[self.at.sheet]
    }

    pub fn content(&self) -> &Content {
        &self.sheet().content
    }

    pub fn revision(&self) -> Revision {
        self.sheet().revision
    }

    pub fn current(&self) -> NodeId {
        self.at.node
    }

    /// Returns the game, or none on a free board.
    pub fn game(&self) -> Option<&Game> {
        match self.content() {
            Content::Game(game) => Some(game),
            Content::Free(_) => None,
        }
    }

    /// Returns the position after the current move, or none on a free board.
    pub fn position(&self) -> Option<&Position> {
        Some(self.game()?.position(self.at.node))
    }

    /// Returns the comment on the current move, or on the free board, without its commands.
    pub fn prose(&self) -> String {
        match self.content() {
            Content::Game(game) => game.notes(self.at.node).prose(),
            Content::Free(board) => board.notes.prose(),
        }
    }

    /// Returns what is on the board, with the rules on or off.
    pub fn setup(&self) -> Setup {
        match self.content() {
            Content::Game(game) => game.position(self.at.node).to_setup(),
            Content::Free(board) => board.setup,
        }
    }

    /// Puts `node` on the board. That is not an edit, so undo passes over it.
    pub fn go_to(&mut self, node: NodeId) {
        self.at.node = node;
        self.taken_back.clear();
    }

    pub fn go_to_end(&mut self) {
        self.go_to(self.game().map_or(NodeId::ROOT, Game::end));
    }

    /// Returns whether the side to move is not the user's, in a game where the other side is.
    pub fn is_opponents_turn(&self) -> bool {
        let is_users = |color: Color| self.sheet().seats[color] == Seat::Person;
        self.position().is_some_and(|position| !is_users(position.turn()) && is_users(!position.turn()))
    }

    /// Runs the time of `side` on the sheet in view. The clocks of covered sheets stand still.
    pub fn run_clock(&mut self, side: Option<Color>, now: std::time::Duration) {
        for (index, sheet) in self.sheets.iter_mut().enumerate() {
            if let Some(clock) = &mut sheet.clock {
                clock.run(if index == self.at.sheet { side } else { None }, now);
            }
        }
    }

    pub fn sheet_id(&self) -> SheetId {
        SheetId { document: self.identity, index: self.at.sheet }
    }

    pub fn save_ticket(&self) -> SaveTicket {
        SaveTicket { sheet: self.sheet_id(), revision: self.revision() }
    }

    /// Notes that the ticket's revision is on disk. The sheet may have been edited, or covered by another,
    /// while it was being written.
    pub(super) fn mark_saved(&mut self, ticket: SaveTicket, origin: &Origin) {
        if ticket.sheet.document == self.identity
            && let Some(sheet) = self.sheets.get_mut(ticket.sheet.index)
        {
            (sheet.saved, sheet.origin) = (Some(ticket.revision), Some(origin.clone()));
        }
    }

    /// Returns the unsaved sheets that lie under the one on the board, oldest first.
    pub fn covered_work(&self) -> impl Iterator<Item = &Sheet> {
        let covered = self.done.iter().filter(|edit| edit.kind == EditKind::Cover);
        covered.map(|edit| &self.sheets[edit.before.sheet]).filter(|sheet| sheet.is_modified())
    }
}
