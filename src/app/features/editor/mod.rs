//! The position editor. It works on the tab's draft, so the game is untouched until play starts.

mod changes;
mod controls;
mod mouse;
mod pattern;
mod rows;
mod starting;

use crate::app::core::command::{EDITOR_LEAVE, EDITOR_PLAY, FREE, HELP, PASTE, REDO, SET_UP, UNDO};
use crate::app::core::{BoardOwner, Command, CommandId, Core, Feature, HintBar, Rank, Reply, Scope, commands, need};
use crate::app::widgets::Key::{self, Backspace, Char, Ctrl, Delete, Enter, Esc};
use crate::app::widgets::{Action, Gesture, Panel, Row, Tone, action};
use crate::chess::CastlingSide::{King, Queen};
use crate::chess::Color::{Black, White};
use crate::chess::{Piece, Square};
use crate::library::PiecePattern;
use crate::text::counted;

const ROWS: CommandId = CommandId::new("rows");
const PLAY_FREE: CommandId = CommandId::new("editor-free");
const CARRY: CommandId = CommandId::new("editor-carry");
const REMOVE: CommandId = CommandId::new("editor-remove");
const CLEAR: CommandId = CommandId::new("editor-clear");
const INITIAL: CommandId = CommandId::new("editor-initial");
const EDITOR_ROWS: CommandId = CommandId::new("editor-rows");
const TURN: CommandId = CommandId::new("editor-turn");
const WHITE_SHORT: CommandId = CommandId::new("editor-white-short");
const WHITE_LONG: CommandId = CommandId::new("editor-white-long");
const BLACK_SHORT: CommandId = CommandId::new("editor-black-short");
const BLACK_LONG: CommandId = CommandId::new("editor-black-long");
const EN_PASSANT: CommandId = CommandId::new("editor-en-passant");

const PATTERN: CommandId = CommandId::new("find-pattern");
const FIND: CommandId = CommandId::new("editor-find");

#[derive(Default)]
pub(crate) struct Editor {
    tool: Tool,
    pattern: pattern::PatternDraft,
}

/// What a click on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Hand,
    Place(Piece),
    Erase,
}

impl Feature for Editor {
    fn commands(&self) -> Vec<Command> {
        use changes::toggle_castling as castling;
        commands! {
            Position {
                SET_UP "Set up a position" Replaces Game [Char('s')] need::nothing => starting::open;
                ROWS "Enter a position row by row" Replaces Anywhere [] need::nothing => rows::start;
                FREE "Free moves: rules off, or on again" Replaces Game [] need::nothing => starting::toggle_rules;
                EDITOR_PLAY "Editor: play from this position" Edits Editor [Enter] need::nothing => starting::play;
                PLAY_FREE "Editor: free moves from this position" Edits Editor [Char('f')]
                    need::nothing => starting::play_free;
                CARRY "Editor: pick up or put down a piece" Edits Editor [Char(' ')] need::nothing => changes::carry;
                REMOVE "Editor: remove the piece" Edits Editor [Char('x'), Delete, Backspace]
                    need::nothing => changes::remove;
                CLEAR "Editor: clear the board" Edits Editor [Char('c')] need::nothing => changes::clear;
                INITIAL "Editor: the usual start" Edits Editor [Char('i')] need::nothing => changes::initial;
                EDITOR_ROWS "Editor: enter row by row" Edits Editor [Char('w')] need::nothing => rows::start;
                TURN "Editor: change the side to move" Edits Editor [Char('t')] need::nothing => changes::switch_turn;
                WHITE_SHORT "Editor: White may castle kingside" Edits Editor [Char('1')]
                    need::nothing => castling(White, King);
                WHITE_LONG "Editor: White may castle queenside" Edits Editor [Char('2')]
                    need::nothing => castling(White, Queen);
                BLACK_SHORT "Editor: Black may castle kingside" Edits Editor [Char('3')]
                    need::nothing => castling(Black, King);
                BLACK_LONG "Editor: Black may castle queenside" Edits Editor [Char('4')]
                    need::nothing => castling(Black, Queen);
                EN_PASSANT "Editor: the en-passant square" Edits Editor [Char('e')]
                    need::nothing => changes::cycle_en_passant;
                EDITOR_LEAVE "Editor: back to the game, keeping the draft" Controls Editor [Esc]
                    need::nothing => starting::leave;
                FIND "Editor: find the games with these pieces" Edits Editor [Ctrl('f')]
                    need::nothing => Editor::find_pattern;
            }
            Library {
                PATTERN "Find games by a pattern set up on the board" Assists Game []
                    need::nothing => Editor::start_pattern;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        if core.tab.activity.draft().is_none() {
            self.tool = Tool::Hand;
        }
        self.pattern.settle(core);
        Ok(())
    }

    fn shows_without_help(&self) -> bool {
        true
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        let panel = if self.pattern.is_open(core) { controls::pattern_panel } else { controls::panel };
        Vec::from_iter(core.tab.activity.draft().map(|draft| panel(core, draft.setup(), self.tool)))
    }
}

impl BoardOwner for Editor {
    fn instead_of(&self, core: &Core, command: CommandId) -> Option<Action> {
        match command {
            EDITOR_PLAY if self.pattern.is_open(core) => Some(action(Editor::find_pattern)),
            EDITOR_LEAVE if self.pattern.is_open(core) => Some(action(Editor::leave_pattern)),
            UNDO => Some(action(changes::undo)),
            REDO => Some(action(changes::redo)),
            _ => None,
        }
    }

    fn admits(&self, command: &Command) -> bool {
        command.scope == Scope::Editor || [ROWS, PASTE].contains(&command.id)
    }

    /// A piece's letter places it. A key of the game runs its command, which then says why it cannot.
    fn on_key(&self, core: &Core, key: Key, bound: Option<CommandId>) -> Option<Action> {
        let piece = if let Char(letter) = key { Piece::from_letter(letter) } else { None };
        Some(match (bound, piece, core.keymap.command(key, Scope::ON_BOARD)) {
            (None, Some(piece), _) => action(move |core: &mut Core| changes::place(core, Some(piece))),
            (Some(command), ..) | (None, None, Some(command)) => action(command),
            (None, None, None) => action(move |core: &mut Core| {
                core.say(format!("{key} does nothing here. Press {} for help", core.label(HELP)))
            }),
        })
    }

    fn on_mouse(&self, gesture: Gesture, square: Option<Square>) -> Option<Action> {
        let tool = self.tool;
        Some(action(move |core: &mut Core| mouse::on_board(core, tool, gesture, square)))
    }

    fn on_line(&self, line: &str) -> Option<Action> {
        let line = line.to_owned();
        Some(action(move |core: &mut Core| changes::place_typed(core, &line)))
    }

    fn on_word(&self, word: &str) -> Option<Action> {
        match word {
            "play" => Some(action(EDITOR_PLAY)),
            "free" => Some(action(PLAY_FREE)),
            "find" | "search" => Some(action(FIND)),
            "cancel" => Some(action(EDITOR_LEAVE)),
            _ => None,
        }
    }

    fn hint_bar(&self, core: &Core) -> Option<HintBar> {
        let verb = if self.pattern.is_open(core) { "find" } else { "play" };
        let hints = [(REMOVE, "remove"), (EDITOR_PLAY, verb), (UNDO, "undo"), (EDITOR_LEAVE, "back"), (CARRY, "move")];
        Some(HintBar { lead: Some(("KQRBNP kqrbnp", "place")), hints: Rank::Basic.of(&hints) })
    }

    fn status(&self, core: &Core) -> Option<Vec<Row>> {
        let setup = core.tab.shown_setup();
        if self.pattern.is_open(core) {
            let pieces = counted(setup.board.occupied().len() as usize, "piece");
            let heading = Row::of(Tone::Plain, format!("A pattern of {pieces}"));
            return Some(vec![heading, Row::of(Tone::Good, "Enter finds its games")]);
        }
        let verdict = match setup.faults().len() {
            0 => Row::of(Tone::Good, "Valid: Enter plays from here"),
            faults => Row::of(Tone::Bad, counted(faults, "fault")),
        };
        Some(vec![Row::of(Tone::Plain, format!("Setting up, {} to move", setup.turn)), verdict])
    }

    fn spoken(&self, core: &Core) -> Option<Vec<String>> {
        let setup = core.tab.shown_setup();
        if self.pattern.is_open(core) {
            let pieces = Some(PiecePattern::text_of(&setup.board)).filter(|pieces| !pieces.is_empty());
            let how = "Type a piece and its square such as Pd4, then find; or cancel.";
            return Some(vec![format!("The pattern has {}. {how}", pieces.as_deref().unwrap_or("no piece yet"))]);
        }
        let how = "Type play, free, rows, cancel, or a piece and its square such as Ke1.";
        let head = format!("Setting up, {} to move. {how}", setup.turn);
        Some([head].into_iter().chain(setup.faults().iter().map(|fault| format!("{fault}."))).collect())
    }
}
