//! The game on the board: making moves, stepping through them, writing about them, and starting again.

mod annotate;
mod board;
mod entry;
mod game_over;
mod go_to;
mod history;
mod new_game;
mod new_game_form;
mod replace;
mod results;
mod steps;
mod strength;
mod strip;
mod tags;
mod variations;

pub(crate) use board::on_mouse;
pub(crate) use entry::submit as submit_line;

use crate::app::core::command::{
    BACK, CANCEL, CHESS960, COMMENT, COMPUTER, DELETE_VARIATION, DRAW, END, FORWARD, HELP, HINT, LINES, MOVES_BACK,
    MOVES_FORWARD, NEW_GAME, NEXT_LINE, NEXT_PANE, NULL_MOVE, OPEN, PANEL_CHOOSE, PAUSE, PLAY, PLAY_ON, PROMOTE, QUIT,
    REDO, RESIGN, RESTART, SAVE, SELECT, START, SYMBOL, UNDO,
};
use crate::app::core::screen::panes;
use crate::app::core::{
    BoardOwner, Command, CommandId, Core, Decorations, Feature, Hint, Rank, Reply, commands, ending, need,
};
use crate::app::widgets::Key::{
    self, Backspace, Char, Ctrl, Delete, Down, End, Enter, Esc, Home, Left, Right, ShiftDown, ShiftLeft, ShiftRight,
    ShiftUp, Tab, Up,
};
use crate::app::widgets::Panel;

const TAGS: CommandId = CommandId::new("tags");
const LEAD_IN: CommandId = CommandId::new("comment-before");
const ARROW: CommandId = CommandId::new("arrow");
const CUT: CommandId = CommandId::new("cut");
const PLAY_AGAIN: CommandId = CommandId::new("play-again");
const STRIP_REVIEW: CommandId = CommandId::new("strip-review");

/// All that it works on is in the tab.
#[derive(Default)]
pub(crate) struct GamePlay;

impl Feature for GamePlay {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Panes {
                "cursor-up" "Cursor up" Controls Cursor [Up] need::nothing => board::cursor_by(0, 1);
                "cursor-down" "Cursor down" Controls Cursor [Down] need::nothing => board::cursor_by(0, -1);
                "cursor-left" "Cursor left" Controls Cursor [Left] need::nothing => board::cursor_by(-1, 0);
                "cursor-right" "Cursor right" Controls Cursor [Right] need::nothing => board::cursor_by(1, 0);
                SELECT "Pick up or put down a piece" Controls Board [Enter, Char(' ')] need::nothing => board::select;
                CANCEL "Cancel; never quits or discards" Controls Game [Esc] need::nothing => board::cancel;
                NEXT_PANE "Next pane" Controls Game [Tab] need::nothing => panes::next_pane;
                MOVES_BACK "In Moves: a move back" Reads Moves [Left] need::game => steps::back;
                MOVES_FORWARD "In Moves: a move forward" Reads Moves [Right] need::game => steps::forward;
                "moves-up" "In Moves: the line above" Reads Moves [Up] need::game => steps::line_above;
                "moves-down" "In Moves: the line below" Reads Moves [Down] need::game => steps::line_below;
                "moves-leave" "In Moves: back to the board" Controls Moves [Enter, Char(' ')]
                    need::nothing => board::take_focus;
                "panel-up" "In a panel: the row above" Controls Panel [Up] need::nothing => panes::row_above;
                "panel-down" "In a panel: the row below" Controls Panel [Down] need::nothing => panes::row_below;
                PANEL_CHOOSE "In a panel: choose the row" Controls Panel [Enter, Char(' ')]
                    need::nothing => panes::choose_row;
            }
            Play {
                PLAY "Play" Reads Game [] need::nothing => board::resume;
                UNDO "Undo" Edits Anywhere [Char('u'), Ctrl('z')] need::nothing => history::undo;
                REDO "Redo" Edits Anywhere [Char('U'), Ctrl('y')] need::nothing => history::redo;
                NEW_GAME "New game: players, computer, clock" Replaces Game [Ctrl('n')]
                    need::nothing => new_game_form::ask;
                COMPUTER "Play the computer" Replaces Game [Char('V')]
                    need::nothing => new_game_form::ask_against_computer;
                CHESS960 "New Chess960 game" Replaces Game [] need::nothing => new_game::chess960;
                PLAY_ON "Play on from here: computer, clock" Replaces Game [] need::play => new_game_form::ask_from_here;
                RESTART "Restart" Replaces Game [] need::nothing => new_game::restart;
                PLAY_AGAIN "Rematch, with the colours changed" Replaces Game [Ctrl('r')]
                    new_game::need_played_here => new_game::play_again;
                RESIGN "Resign" Edits Game [] ending::need_unfinished => results::resign;
                DRAW "Agree or claim a draw" Edits Game [] ending::need_unfinished => results::draw;
                PAUSE "Pause or resume the clock and the computer" Edits Game [Char('p')]
                    results::need_pausable => results::toggle_pause;

            }
            Steps {
                BACK "A move back" Reads Game [Char(','), ShiftLeft] need::game => steps::back;
                FORWARD "A move forward" Reads Game [Char('.'), ShiftRight] need::game => steps::forward;
                START "Start of the game" Reads Game [Home] need::game => steps::start;
                END "End of the line" Reads Game [End] need::game => steps::end;
                "go-to" "Go to a move by its number" Reads Game [Ctrl('g')] need::game => go_to::ask;
                "line-above" "The line above" Reads Game [ShiftUp] need::game => steps::line_above;
                "line-below" "The line below" Reads Game [ShiftDown] need::game => steps::line_below;
                NEXT_LINE "The next alternative to this move" Reads Game [Char('/')]
                    need::a_move => steps::next_alternative;
                "main-line" "Back to the main line" Reads Game [Backspace] need::game => steps::main_line;
            }
            Notes {
                COMMENT "Comment" Edits Game [Char(';')] need::game => annotate::comment;
                LEAD_IN "Comment before the move" Edits Game [] need::a_move => annotate::lead_in;
                SYMBOL "Annotation symbol" Edits Game [Char('!')] need::a_move => annotate::symbol;
                "mark" "Mark the square; again for another colour" Edits Game [Char('*')] need::game => annotate::mark;
                ARROW "Start or finish an arrow at the cursor" Edits Game [Char('>')] need::game => annotate::arrow;
                "clear-marks" "Clear marks and arrows" Edits Game [] need::game => annotate::clear_marks;
                PROMOTE "Promote the variation" Edits Game [Char('+')] need::a_move => variations::promote;
                "demote" "Demote the line" Edits Game [Char('-')] need::a_move => variations::demote;
                "make-main" "Make this the main line" Edits Game [] need::a_move => variations::make_main;
                DELETE_VARIATION "Delete the variation" Edits Game [Delete] need::a_move => variations::delete;
                CUT "Cut the rest of the line" Edits Game [Ctrl('k')] need::game => variations::cut_rest;
                "replace-move" "Replace this move, and keep the rest" Edits Game [] need::a_move => replace::ask;
                NULL_MOVE "Null move: pass the turn" Edits Game [] need::play => variations::null_move;
                TAGS "Players and tags" Edits Game [Char('t')] need::game => tags::ask;
                "strip-comments" "Remove all comments" Edits Game [] need::game => strip::comments;
                "strip-variations" "Remove all variations" Edits Game [] need::game => strip::variations;
                STRIP_REVIEW "Remove the review" Edits Game [] need::game => strip::review;
                "strip-all" "Remove all but the moves and tags" Edits Game [] need::game => strip::everything;
            }
        }
    }

    fn shows_without_help(&self) -> bool {
        true
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(game_over::panel(core))
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        entry::decorate(core, decorations);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        let has_moves_ahead = core.tab.document.game().is_some_and(|game| game.next(core.here()).is_some());
        let basic =
            if has_moves_ahead { [(BACK, "back"), (FORWARD, "next")] } else { [(SELECT, "select"), (UNDO, "undo")] };
        let spare =
            [(SAVE, "save"), (OPEN, "open"), (NEW_GAME, "new"), (LINES, "engine"), (HINT, "hint"), (QUIT, "quit")];
        [Rank::Basic.of(&basic), Rank::Spare.of(&spare)].concat()
    }
}

impl BoardOwner for GamePlay {}

/// A key goes to the entry line if it belongs there, and otherwise runs the command that it is `bound` to.
pub(crate) fn on_key(core: &mut Core, key: Key, bound: Option<CommandId>) -> Reply {
    if let Some(reply) = entry::on_key(core, key, bound.is_some()) {
        return reply;
    }
    match bound {
        Some(command) => core.run(command),
        None => core.say(format!("{key} does nothing here. Press {} for help", core.label(HELP))),
    }
}
