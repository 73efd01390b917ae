//! A game's tags and its result.

use std::fmt;

use crate::chess::Color;
use crate::notation::pgn::leading_result;

/// Names and values, in the order they came.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(Vec<(String, String)>);

impl Tags {
    /// The seven tags that PGN puts first, each with the value that means "unknown".
    pub const ROSTER: [(&str, &str); 7] = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "?"),
        ("Black", "?"),
        ("Result", "*"),
    ];

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0 == name).map(|tag| tag.1)
    }

    /// The value, unless it is empty or only stands for "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| value.contains(|symbol| !matches!(symbol, '?' | '.' | '-' | ' ')))
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|tag| tag.0 == name) {
            Some(tag) => tag.1 = value.into(),
            None => self.push(name.into(), value.into()),
        }
    }

    /// Adds a tag even if the name is taken, so that a file's repeated tags survive.
    pub fn push(&mut self, name: String, value: String) {
        self.0.push((name, value));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|tag| tag.0 != name);
    }

    /// Removes the tag that says more about the present value of `name`, and would contradict another.
    pub fn remove_details_of(&mut self, name: &str) {
        match name {
            "Result" | "Termination" => self.remove("TerminationDetails"),
            "TimeControl" => self.remove("TimeControlDetails"),
            _ => {}
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn player(&self, color: Color) -> Option<&str> {
        self.known(color.pick("White", "Black"))
    }

    pub fn result(&self) -> GameResult {
        self.get("Result").and_then(GameResult::parse).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum GameResult {
    #[default]
    Unfinished,
    Win(Color),
    Draw,
}

impl GameResult {
    pub const ALL: [GameResult; 4] = [Self::Unfinished, Self::Win(Color::White), Self::Win(Color::Black), Self::Draw];

    pub fn marker(self) -> &'static str {
        match self {
            GameResult::Unfinished => "*",
            GameResult::Win(color) => color.pick("1-0", "0-1"),
            GameResult::Draw => "1/2-1/2",
        }
    }

    /// Takes the four markers, also with a colon, typographic dashes and halves, and with a remark such as `1-0 (ff)`.
    pub fn parse(text: &str) -> Option<GameResult> {
        let marker = leading_result(text)?.0;
        GameResult::ALL.into_iter().find(|result| result.marker() == marker)
    }

    /// The result that typed moves end with, if they end with one.
    pub fn after_moves(text: &str) -> Option<GameResult> {
        text.split_whitespace().next_back().and_then(GameResult::parse)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.marker())
    }
}
