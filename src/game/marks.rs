//! Marked squares and arrows, kept in a comment as `[%csl Gd4]` and `[%cal Gd1h5]`.

use std::fmt;

use super::Notes;
use crate::chess::{Move, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Ink {
    const ALL: [Ink; 4] = [Ink::Green, Ink::Red, Ink::Yellow, Ink::Blue];

    pub fn name(self) -> &'static str {
        ["green", "red", "yellow", "blue"][self as usize]
    }

    fn letter(self) -> char {
        ['G', 'R', 'Y', 'B'][self as usize]
    }
}

/// An arrow, or a marked square if it goes nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub ink: Ink,
    pub from: Square,
    pub to: Square,
}

impl Mark {
    fn parse(text: &str) -> Option<Mark> {
        let text = text.trim();
        let ink = Ink::ALL.into_iter().find(|ink| text.starts_with(ink.letter()))?;
        let from = text.get(1..3)?.parse().ok()?;
        Some(Mark { ink, from, to: if text.len() == 3 { from } else { text.get(3..)?.parse().ok()? } })
    }

    pub fn along(ink: Ink, mv: Move) -> Mark {
        Mark { ink, from: mv.from(), to: mv.destination() }
    }

    pub fn is_arrow(&self) -> bool {
        self.from != self.to
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ink.name(), self.from)?;
        if self.is_arrow() { write!(f, "-{}", self.to) } else { Ok(()) }
    }
}

impl Notes {
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.commands("csl").chain(self.commands("cal")).flat_map(|list| list.split(',')).filter_map(Mark::parse)
    }

    /// Gives the mark its next ink, or after the last one removes it. Entries that are not understood are kept.
    pub fn cycle_mark(&mut self, from: Square, to: Square) -> Option<Ink> {
        let is_this = |mark: &Mark| (mark.from, mark.to) == (from, to);
        let ink = Ink::ALL.get(self.marks().find(is_this).map_or(0, |mark| mark.ink as usize + 1)).copied();
        let (name, squares) = if from == to { ("csl", from.to_string()) } else { ("cal", format!("{from}{to}")) };
        let entries = self.commands(name).flat_map(|list| list.split(',')).map(str::trim);
        let others = entries.filter(|entry| !entry.is_empty() && !Mark::parse(entry).as_ref().is_some_and(is_this));
        let list: Vec<String> =
            others.map(String::from).chain(ink.map(|ink| format!("{}{squares}", ink.letter()))).collect();
        self.set_command(name, (!list.is_empty()).then(|| list.join(",")).as_deref());
        ink
    }

    pub fn clear_marks(&mut self) {
        self.set_command("csl", None);
        self.set_command("cal", None);
    }
}
