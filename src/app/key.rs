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
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The form for the hint bar.
    pub fn short(self) -> String {
        match self {
            Key::Ctrl(letter) => format!("^{}", letter.to_ascii_uppercase()),
            Key::Enter => "⏎".into(),
            _ => self.to_string(),
        }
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
