//! The rows of the command table. The coach, the library and network play add theirs beside their code.

use super::{commands, need};
use crate::app::Key::{Backspace, Char, Ctrl, Delete, Down, End, Enter, Esc, F, Home, Left, Right, Tab, Up};
use crate::app::screens::editor::{self, rows};
use crate::app::screens::game::{
    annotate, board, clocks, ending, navigation, new_game, new_game_form, paste, play, tags, variations,
};
use crate::app::{engine, files, help, menu, panel, preferences};
use crate::chess::CastlingSide::{King, Queen};
use crate::chess::Color::{Black, White};

commands! { CORE;
    Panes {
        CURSOR_UP "cursor-up" "Cursor up" Cursor [Up] need::nothing => |model| board::move_cursor(model, 0, 1);
        CURSOR_DOWN "cursor-down" "Cursor down" Cursor [Down] need::nothing => |model| board::move_cursor(model, 0, -1);
        CURSOR_LEFT "cursor-left" "Cursor left" Cursor [Left] need::nothing => |model| board::move_cursor(model, -1, 0);
        CURSOR_RIGHT "cursor-right" "Cursor right" Cursor [Right] need::nothing => |model| board::move_cursor(model, 1, 0);
        SELECT "select" "Pick up or put down a piece" Board [Enter, Char(' ')] need::nothing => board::select;
        CANCEL "cancel" "Cancel; never quits or discards" Game [Esc] need::nothing => board::cancel;
        NEXT_PANE "next-pane" "Next pane" Game [Tab] need::nothing => panel::next_pane;
        MOVES_BACK "moves-back" "In Moves: a move back" Moves [Left] need::game => navigation::back;
        MOVES_FORWARD "moves-forward" "In Moves: a move forward" Moves [Right] need::game => navigation::forward;
        MOVES_UP "moves-up" "In Moves: the line above" Moves [Up] need::game => navigation::line_above;
        MOVES_DOWN "moves-down" "In Moves: the line below" Moves [Down] need::game => navigation::line_below;
        PANEL_UP "panel-up" "In a panel: the row above" Panel [Up] need::nothing => |model| panel::step(model, -1);
        PANEL_DOWN "panel-down" "In a panel: the row below" Panel [Down] need::nothing => |model| panel::step(model, 1);
        PANEL_CHOOSE "panel-choose" "In a panel: choose the row" Panel [Enter, Char(' ')] need::nothing => panel::choose;
    }
    Game {
        PLAY "play" "Play" Game [] need::nothing => play::resume;
        UNDO "undo" "Undo" Anywhere [Char('u'), Ctrl('z')] need::nothing => play::undo;
        REDO "redo" "Redo" Anywhere [Char('U'), Ctrl('y')] need::nothing => play::redo;
        NEW_GAME "new" "New game: players, computer, clock" Game [Ctrl('n')] need::nothing => new_game_form::ask;
        COMPUTER "computer" "Play the computer" Game [Char('V')] need::nothing => new_game_form::ask_against_computer;
        NEW_CHESS960 "chess960" "New Chess960 game" Game [] need::nothing => new_game::chess960;
        PLAY_ON "play-on" "Play on from here: computer, clock" Game [] need::play => new_game_form::ask_from_here;
        RESTART "restart" "Restart" Game [] need::nothing => new_game::restart;
        RESIGN "resign" "Resign" Game [] ending::need_unfinished => ending::resign;
        DRAW "draw" "Agree or claim a draw" Game [] ending::need_unfinished => ending::draw;
        PAUSE "pause" "Pause or resume the clock and the computer" Game [Char('p')] clocks::need_pausable => clocks::toggle_pause;
        TAGS "tags" "Players and tags" Game [Char('t')] need::game => tags::ask;
    }
    Files {
        SAVE "save" "Save" Game [Ctrl('s')] need::nothing => files::save;
        SAVE_AS "save-as" "Save as" Game [] need::nothing => files::save_as;
        OPEN "open" "Open" Game [Ctrl('o')] need::nothing => files::open;
        RECOVER "recover" "Recover unsaved work that is waiting" Game [] need::nothing => files::recover;
        COPY "copy" "Copy FEN or PGN" Anywhere [Char('y')] need::nothing => paste::copy;
        ENTER_TEXT "paste" "Type or paste a FEN, PGN, diagram or moves" Anywhere [] need::nothing => paste::ask;
    }
    Steps {
        BACK "back" "A move back" Game [Char(',')] need::game => navigation::back;
        FORWARD "forward" "A move forward" Game [Char('.')] need::game => navigation::forward;
        START "start" "Start of the game" Game [Home] need::game => navigation::start;
        END "end" "End of the line" Game [End] need::game => navigation::end;
        NEXT_LINE "next-line" "The next alternative to this move" Game [Char('/')] need::a_move => navigation::next_alternative;
        MAIN_LINE "main-line" "Back to the main line" Game [Backspace] need::game => navigation::main_line;
    }
    Notes {
        COMMENT "comment" "Comment" Game [Char(';')] need::game => annotate::comment;
        LEAD_IN "comment-before" "Comment before the move" Game [] need::a_move => annotate::lead_in;
        SYMBOL "symbol" "Annotation symbol" Game [Char('!')] need::a_move => annotate::symbol;
        MARK "mark" "Mark the square; again for another colour" Game [Char('*')] need::game => annotate::mark;
        ARROW "arrow" "Start or finish an arrow at the cursor" Game [Char('>')] need::game => annotate::arrow;
        CLEAR_MARKS "clear-marks" "Clear marks and arrows" Game [] need::game => annotate::clear_marks;
        PROMOTE "promote" "Promote the variation" Game [Char('+')] need::a_move => variations::promote;
        DEMOTE "demote" "Demote the line" Game [Char('-')] need::a_move => variations::demote;
        MAKE_MAIN "make-main" "Make this the main line" Game [] need::a_move => variations::make_main;
        DELETE_VARIATION "delete-variation" "Delete the variation" Game [Delete] need::a_move => variations::delete;
        CUT "cut" "Cut the rest of the line" Game [Ctrl('k')] need::game => variations::cut_rest;
    }
    Position {
        SET_UP "set-up" "Set up a position" Game [Char('s')] need::nothing => editor::open;
        ROWS "rows" "Enter a position row by row" Anywhere [] need::nothing => rows::start;
        FREE "free" "Free moves: rules off, or on again" Game [] need::nothing => new_game::toggle_rules;
        EDITOR_PLAY "editor-play" "Editor: play from this position" Editor [Enter] need::nothing => editor::play;
        EDITOR_FREE "editor-free" "Editor: free moves from this position" Editor [Char('f')] need::nothing => editor::play_free;
        EDITOR_CARRY "editor-carry" "Editor: pick up or put down a piece" Editor [Char(' ')] need::nothing => editor::carry;
        EDITOR_REMOVE "editor-remove" "Editor: remove the piece" Editor [Char('x'), Delete, Backspace] need::nothing => editor::remove;
        EDITOR_CLEAR "editor-clear" "Editor: clear the board" Editor [Char('c')] need::nothing => editor::clear;
        EDITOR_INITIAL "editor-initial" "Editor: the usual start" Editor [Char('i')] need::nothing => editor::initial;
        EDITOR_ROWS "editor-rows" "Editor: enter row by row" Editor [Char('w')] need::nothing => rows::start;
        EDITOR_TURN "editor-turn" "Editor: change the side to move" Editor [Char('t')] need::nothing => editor::switch_turn;
        EDITOR_WHITE_SHORT "editor-white-short" "Editor: White may castle kingside" Editor [Char('1')] need::nothing => |model| editor::toggle_castling(model, White, King);
        EDITOR_WHITE_LONG "editor-white-long" "Editor: White may castle queenside" Editor [Char('2')] need::nothing => |model| editor::toggle_castling(model, White, Queen);
        EDITOR_BLACK_SHORT "editor-black-short" "Editor: Black may castle kingside" Editor [Char('3')] need::nothing => |model| editor::toggle_castling(model, Black, King);
        EDITOR_BLACK_LONG "editor-black-long" "Editor: Black may castle queenside" Editor [Char('4')] need::nothing => |model| editor::toggle_castling(model, Black, Queen);
        EDITOR_EN_PASSANT "editor-en-passant" "Editor: the en-passant square" Editor [Char('e')] need::nothing => editor::cycle_en_passant;
        EDITOR_LEAVE "editor-leave" "Editor: back to the game, keeping the draft" Editor [Esc] need::nothing => editor::leave;
    }
    Engine {
        LINES "lines" "Engine lines" Game [Char('l')] need::game => engine::toggle_lines;
        ADD_LINE "add-line" "Add an engine line as a variation" Game [Char('=')] need::play => engine::add_line;
        THREAT "threat" "The opponent's threat" Game [Char('x')] need::play => engine::threat;
        HINT "hint" "Hint: the piece, then the move" Game [Char('i')] need::play => engine::hint;
        MOVE_NOW "move-now" "Make the computer move now" Game [] need::play => engine::move_now;
        CHOOSE_ENGINE "engine" "Choose the engine" Game [] need::nothing => engine::choose;
    }
    Program {
        MENU "menu" "Menu" Anywhere [Char('m')] need::nothing => menu::menu;
        PALETTE "palette" "Command palette" Anywhere [Char(':')] need::nothing => menu::palette;
        HELP "help" "Help" Anywhere [Char('?'), F(1)] need::nothing => help::show;
        FLIP "flip" "View from the other side" Anywhere [Char('v')] need::nothing => board::flip;
        SETTINGS "settings" "Settings" Anywhere [] need::nothing => preferences::ask;
        SUSPEND "suspend" "Suspend to the shell" Anywhere [] need::nothing => menu::suspend;
        QUIT "quit" "Exit" Anywhere [Ctrl('q'), Ctrl('c')] need::nothing => files::quit;
    }
}
