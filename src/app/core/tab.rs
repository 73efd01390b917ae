//! A tab: a document, the activity that owns its board, and how it is being looked at.

use std::path::Path;

use super::document::{Document, Revision, Seat, Sheet};
use super::premove::Premove;
use super::{Activity, Draft, Followed, Scope};
use crate::app::widgets::{PanelId, TextField};
use crate::chess::{Bitboard, Color, File, Position, Setup, Square, Variant};
use crate::game::{EditKind, Game, GameResult, NodeId};

/// Names a tab for as long as it is open. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TabId(Revision);

pub(crate) struct Tab {
    pub id: TabId,
    pub document: Document,
    pub activity: Activity,
    pub view: View,
    /// It names the tab in place of its players or its file, until another sheet is laid.
    pub caption: Option<String>,
    /// In a remote game, whoever keeps the time has not started the clocks yet.
    pub is_clock_held: bool,
    /// The draft as Esc left it, for Esc never discards.
    pub(super) shelved_draft: Option<Box<Draft>>,
}

/// How a tab is being looked at. None of it is an edit.
pub(crate) struct View {
    pub focus: Focus,
    pub bottom_side: Color,
    pub followed: Followed,
    pub cursor: Square,
    pub hand: Hand,
    pub premove: Option<Premove>,
    pub entry: EntryLine,
    pub scroll: Option<Scroll>,
    /// What was on the board when the last update ended.
    last_shown: (Revision, NodeId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Focus {
    #[default]
    Board,
    Moves,
    /// A panel, and which of its rows that can be chosen.
    Panel {
        id: PanelId,
        choice: usize,
    },
}

/// What the user is in the middle of on the board. It is let go when the position changes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hand {
    pub selected: Option<Square>,
    /// Where an arrow that is being drawn starts.
    pub arrow_from: Option<Square>,
    /// The pieces to blame for the last refusal.
    pub culprits: Bitboard,
    /// Where the button went down, while that may still become a drag.
    pub pressed: Option<Square>,
    /// Where the pointer is, once it has moved with the button down.
    pub dragged_to: Option<ratatui::layout::Position>,
}

impl Hand {
    pub fn held(self) -> Option<Square> {
        self.selected.or(self.arrow_from)
    }
}

/// The line on which moves are typed.
#[derive(Default)]
pub(crate) struct EntryLine {
    pub field: TextField,
    /// Enter was the last key, and the text was refused.
    pub is_refused: bool,
    /// While Tab is cycling: the text as it was typed, and which completion is shown.
    pub cycle: Option<(String, usize)>,
    /// A refused line of several moves that Esc has cleared. A repair starts from it.
    pub given_up: String,
}

impl EntryLine {
    pub fn text(&self) -> &str {
        self.field.text()
    }

    pub fn clear(&mut self) {
        *self = EntryLine::default();
    }
}

/// Holds the current move on a row of the user's choosing, until another move becomes current.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroll {
    pub node: NodeId,
    pub row: isize,
}

impl View {
    /// Returns whether Esc has nothing to put down and no pane to leave.
    pub fn is_idle(&self) -> bool {
        self.hand.held().is_none() && self.focus == Focus::Board
    }

    /// Puts `side` at the bottom, with the cursor on its king's pawn.
    pub fn face(&mut self, side: Color) {
        (self.bottom_side, self.cursor) = (side, Square::new(File::E, side.rank(1)));
    }
}

impl Tab {
    pub fn new(document: Document) -> Tab {
        let view = View {
            focus: Focus::Board,
            bottom_side: Color::White,
            followed: Followed::Unsaid,
            cursor: Square::new(File::E, Color::White.rank(1)),
            hand: Hand::default(),
            premove: None,
            entry: EntryLine::default(),
            scroll: None,
            last_shown: (document.revision(), document.current()),
        };
        let id = TabId(Revision::fresh());
        Tab {
            id,
            document,
            activity: Activity::Studying,
            view,
            caption: None,
            is_clock_held: false,
            shelved_draft: None,
        }
    }

    /// Returns the game whose position is on the board; none on a free board, or under a draft.
    pub fn shown_game(&self) -> Option<&Game> {
        if self.activity.draft().is_some() { None } else { self.document.game() }
    }

    /// Returns the arrangement that the board shows.
    pub fn shown_setup(&self) -> Setup {
        self.activity.draft().map_or_else(|| self.document.setup(), Draft::setup)
    }

    /// Returns the scopes whose keys work now.
    pub fn key_scopes(&self) -> &'static [Scope] {
        match self.view.focus {
            _ if self.activity.draft().is_some() => Scope::IN_EDITOR,
            Focus::Board => Scope::ON_BOARD,
            Focus::Moves => Scope::IN_MOVES,
            Focus::Panel { .. } => Scope::IN_PANEL,
        }
    }

    /// Lays a new sheet over the old one, as an undoable edit. Against the computer, the user's side is at the bottom.
    pub fn lay(&mut self, kind: EditKind, label: &str, sheet: Sheet) {
        let is_users = |&color: &Color| sheet.seats[color] == Seat::Person && sheet.seats[!color] != Seat::Person;
        if let Some(user) = Color::ALL.into_iter().find(is_users) {
            self.view.face(user);
        }
        self.document.lay(kind, label, sheet);
        (self.view.focus, self.view.followed, self.caption) = (Focus::Board, Followed::Unsaid, None);
        self.view.entry.clear();
    }

    /// A finished game is for reading, so the arrows step through it.
    pub fn focus_moves_if_finished(&mut self) {
        let is_finished =
            |game: &Game| game.tags.result() != GameResult::Unfinished && game.next(NodeId::ROOT).is_some();
        if self.document.game().is_some_and(is_finished) {
            self.view.focus = Focus::Moves;
        }
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.sheet().is_modified()
            || self.unsaved_draft().is_some()
            || self.document.covered_work().next().is_some()
    }

    /// Returns whether it holds nothing that anybody would come back to.
    pub fn is_blank(&self) -> bool {
        let is_empty = |game: &Game| game.next(NodeId::ROOT).is_none() && game.start_position() == Position::default();
        !self.has_unsaved_work() && self.document.sheet().origin.is_none() && self.document.game().is_some_and(is_empty)
    }

    /// Returns a few words that tell it from the other tabs.
    pub fn name(&self) -> String {
        let surname = |color| {
            let name = self.document.game()?.tags.player(color)?;
            name.split(',').next()
        };
        match (&self.caption, Color::ALL.map(surname), &self.document.sheet().origin) {
            (Some(caption), ..) => caption.clone(),
            (_, _, Some(origin)) if origin.count == Some(1) => file_name(&origin.path),
            (_, [None, None], Some(origin)) => format!("{} #{}", file_name(&origin.path), origin.locator.number),
            (_, [None, None], None) if self.document.game().is_none() => "Free board".into(),
            (_, [None, None], None) => "New game".into(),
            (_, [white, black], _) => format!("{} - {}", white.unwrap_or("White"), black.unwrap_or("Black")),
        }
    }

    /// Lets go of the piece in hand when the position changes, and turns the board if the settings ask for that.
    pub(super) fn follow_position(&mut self, auto_flip: bool) {
        let shown = (self.document.revision(), self.document.current());
        if std::mem::replace(&mut self.view.last_shown, shown) == shown || self.activity.draft().is_some() {
            return;
        }
        self.view.hand = Hand::default();
        if auto_flip
            && matches!(self.activity, Activity::Studying)
            && let Some(position) = self.document.position()
        {
            self.view.bottom_side = position.turn();
        }
    }
}

/// Returns a game with no moves, today's date and, if it is over before it starts, its result.
pub(crate) fn dated(start: Position, variant: Variant, today: &str) -> Game {
    let mut game = Game::of_variant(start, variant);
    game.tags.set("Date", today);
    let forced = game.forced_result(NodeId::ROOT);
    if forced != GameResult::Unfinished {
        game.tags.set("Result", forced.marker());
    }
    game
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
