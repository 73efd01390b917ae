//! The default keys by name, and the steps that many tests take with them.

use super::App;
use crate::app::{Key, Msg};
use crate::chess::Square;

pub(crate) const UNDO: &str = "u";
pub(crate) const REDO: &str = "U";
pub(crate) const NEW_GAME: &str = "^N";
pub(crate) const PLAY_COMPUTER: &str = "V";
pub(crate) const PAUSE: &str = "p";
pub(crate) const TAGS: &str = "t";
pub(crate) const SAVE: &str = "^S";
pub(crate) const OPEN: &str = "^O";
pub(crate) const COPY: &str = "y";
pub(crate) const MENU: &str = "m";
pub(crate) const HELP: &str = "?";
pub(crate) const FLIP: &str = "v";
pub(crate) const QUIT: &str = "^Q";
pub(crate) const RESTART: &str = "m r";

pub(crate) const BACK: &str = ",";
pub(crate) const FORWARD: &str = ".";
pub(crate) const START: &str = "⇱";
pub(crate) const END: &str = "⇲";
pub(crate) const NEXT_LINE: &str = "/";
pub(crate) const MAIN_LINE: &str = "⌫";
pub(crate) const COMMENT: &str = ";";
pub(crate) const CUT: &str = "^K";

pub(crate) const SET_UP: &str = "s";
pub(crate) const CLEAR_BOARD: &str = "c";

pub(crate) const ENGINE_LINES: &str = "l";
pub(crate) const HINT: &str = "i";
pub(crate) const LESSONS: &str = "I";
pub(crate) const REPAIR: &str = "M";
pub(crate) const REVIEW: &str = "W";
pub(crate) const NEXT_MISTAKE: &str = "}";
pub(crate) const PREVIOUS_MISTAKE: &str = "{";
pub(crate) const WHAT_ELSE: &str = "w";

pub(crate) const LIST_GAMES: &str = "L";
pub(crate) const NEXT_GAME: &str = "]";
pub(crate) const PREVIOUS_GAME: &str = "[";
pub(crate) const SEARCH: &str = "^F";
pub(crate) const EXPLORER: &str = "X";

pub(crate) const NEW_TAB: &str = "^T";
pub(crate) const NEXT_TAB: &str = ")";
pub(crate) const PREVIOUS_TAB: &str = "(";
pub(crate) const CLOSE_TAB: &str = "^W";

/// It empties the line or the field that is being typed in.
pub(crate) const ERASE_LINE: &str = "^U";

// These answer questions.
pub(crate) const YES: &str = "y";
pub(crate) const NO: &str = "n";
pub(crate) const SAVE_FIRST: &str = "s";
pub(crate) const DISCARD: &str = "d";
pub(crate) const REPLACE: &str = "r";

impl App {
    pub fn repeat(&mut self, keys: &str, times: usize) -> &mut App {
        self.keys(&keys.repeat(times))
    }

    /// Types `text` as it stands, spaces included.
    pub fn types(&mut self, text: &str) -> &mut App {
        text.chars().fold(self, |app, symbol| app.send(Msg::Key(Key::Char(symbol))))
    }

    /// Types `text` and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut App {
        self.types(text).keys("⏎")
    }

    /// Runs a command by its name, through the palette.
    pub fn run(&mut self, command: &str) -> &mut App {
        self.keys(":").enter(command)
    }

    /// Saves a game that has no file yet.
    pub fn save_under(&mut self, name: &str) -> &mut App {
        self.keys(SAVE).enter(name)
    }

    pub fn open(&mut self, name: &str) -> &mut App {
        self.keys(OPEN).enter(name)
    }

    pub fn comment(&mut self, text: &str) -> &mut App {
        self.keys(COMMENT).enter(text)
    }

    /// Presses Tab until the open form's focus is on the field with this label.
    #[track_caller]
    pub fn field(&mut self, label: &str) -> &mut App {
        for _ in 0..30 {
            let form = self.model.core.dialogs.top().expect("an open form");
            if form.question(self.model.core.size).last().is_some_and(|line| line.starts_with(&format!("{label}?"))) {
                return self;
            }
            self.keys("⇥");
        }
        panic!("Tab does not reach the field {label}\n{}", self.screen());
    }

    /// Types `text` over what the field holds.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) -> &mut App {
        self.field(label).keys(ERASE_LINE).types(text)
    }

    /// Presses Right in the field until it shows the option that starts with these words.
    #[track_caller]
    pub fn choose(&mut self, label: &str, option: &str) -> &mut App {
        let chosen = format!("◂ {option}");
        self.field(label);
        for _ in 0..30 {
            if self.screen().contains(&chosen) {
                break;
            }
            self.keys("→");
        }
        self.shows(&chosen)
    }

    /// Takes the board's cursor to `square` with the arrow keys.
    #[track_caller]
    pub fn cursor_to(&mut self, square: &str) -> &mut App {
        let (view, goal) = (&self.model.core.tab.view, square.parse::<Square>().unwrap());
        let sign = view.bottom_side.pick(1, -1);
        let right = sign * (goal.file().index() as isize - view.cursor.file().index() as isize);
        let up = sign * (goal.rank().index() as isize - view.cursor.rank().index() as isize);
        self.repeat(if right > 0 { "→" } else { "←" }, right.unsigned_abs());
        self.repeat(if up > 0 { "↑" } else { "↓" }, up.unsigned_abs());
        assert_eq!(self.model.core.tab.view.cursor, goal);
        self
    }

    /// Picks up or puts down a piece with the cursor.
    #[track_caller]
    pub fn select(&mut self, square: &str) -> &mut App {
        self.cursor_to(square).keys("⏎")
    }
}
