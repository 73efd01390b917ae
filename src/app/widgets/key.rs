//! Keys and mouse events, as the model sees them.

use std::fmt;

use ratatui::layout::Position as Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Char(char),
    /// With a lower-case letter.
    Ctrl(char),
    F(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    ShiftUp,
    ShiftDown,
    ShiftLeft,
    ShiftRight,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// Returns the plain arrow for one with Shift. A dialog does not tell them apart.
    pub fn unshifted(self) -> Key {
        match self {
            Key::ShiftUp => Key::Up,
            Key::ShiftDown => Key::Down,
            Key::ShiftLeft => Key::Left,
            Key::ShiftRight => Key::Right,
            other => other,
        }
    }

    /// The form for the hint bar.
    pub fn short(self) -> String {
        match self {
            Key::Ctrl(letter) => format!("^{}", letter.to_ascii_uppercase()),
            Key::Enter => "⏎".into(),
            _ => self.to_string(),
        }
    }
}

impl std::str::FromStr for Key {
    type Err = String;

    /// Takes what `Display` writes, in any case.
    fn from_str(text: &str) -> Result<Key, String> {
        use Key::{
            BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
        };
        let named = [
            Char(' '),
            Enter,
            Esc,
            Tab,
            BackTab,
            Backspace,
            Delete,
            Up,
            Down,
            Left,
            Right,
            Key::ShiftUp,
            Key::ShiftDown,
            Key::ShiftLeft,
            Key::ShiftRight,
            Home,
            End,
            PageUp,
            PageDown,
        ];
        // Terminals send these three as Backspace, Tab and Enter.
        let control = ('a'..='z').filter(|letter| !matches!(letter, 'h' | 'i' | 'm')).map(Key::Ctrl);
        let single =
            text.chars().next().filter(|symbol| symbol.len_utf8() == text.len() && !symbol.is_control()).map(Char);
        let mut others = named.into_iter().chain(control).chain((1..=12).map(Key::F));
        single.or_else(|| others.find(|key| key.to_string().eq_ignore_ascii_case(&text.replace('+', "-")))).ok_or_else(
            || format!("\"{}\" is not a key: write one like z, Ctrl-B, F5 or PageUp", crate::text::excerpt(text)),
        )
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Key::Char(' ') => "Space".into(),
            Key::Char(symbol) => symbol.to_string(),
            Key::Ctrl(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Key::F(number) => format!("F{number}"),
            Key::BackTab => "Shift-Tab".into(),
            shifted if shifted.unshifted() != *shifted => format!("Shift-{}", shifted.unshifted()),
            named => format!("{named:?}"),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Press,
    Drag,
    Release,
    RightPress,
    RightRelease,
    /// By this many rows; down is positive.
    Scroll(isize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mouse {
    pub gesture: Gesture,
    pub cell: Cell,
}
