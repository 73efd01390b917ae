//! What is written beside a move: comments, the commands inside them, and symbols.

use std::fmt;
use std::ops::Range;

/// A numeric annotation glyph. Unknown numbers are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nag(pub u8);

impl Nag {
    pub const MISTAKE: Nag = Nag(2);
    pub const BLUNDER: Nag = Nag(4);
    pub const INACCURACY: Nag = Nag(6);

    /// Each with its symbol and its meaning.
    pub const KNOWN: [(Nag, &str, &str); 22] = [
        (Nag(1), "!", "good move"),
        (Nag(2), "?", "mistake"),
        (Nag(3), "!!", "brilliant move"),
        (Nag(4), "??", "blunder"),
        (Nag(5), "!?", "interesting move"),
        (Nag(6), "?!", "dubious move"),
        (Nag(7), "□", "only move"),
        (Nag(10), "=", "equal position"),
        (Nag(13), "∞", "unclear position"),
        (Nag(14), "+=", "White is slightly better"),
        (Nag(15), "=+", "Black is slightly better"),
        (Nag(16), "+/-", "White is better"),
        (Nag(17), "-/+", "Black is better"),
        (Nag(18), "+-", "White is winning"),
        (Nag(19), "-+", "Black is winning"),
        (Nag(22), "⊙", "zugzwang"),
        (Nag(36), "↑", "initiative"),
        (Nag(40), "→", "attack"),
        (Nag(44), "=/∞", "compensation"),
        (Nag(132), "⇆", "counterplay"),
        (Nag(138), "⊕", "time trouble"),
        (Nag(146), "N", "novelty"),
    ];

    /// Whether it judges the move itself. Such a symbol is written against the move, and a move has one at most.
    pub fn judges_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// Whether a move cannot have both: it has one judgement, and its position one assessment.
    pub fn excludes(self, other: Nag) -> bool {
        self == other || [1..=6, 10..=21].iter().any(|family| family.contains(&self.0) && family.contains(&other.0))
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Nag::KNOWN.iter().find(|known| known.0 == *self) {
            Some((_, symbol, _)) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}

/// Comments keep their `[%name value]` commands in place, so that unknown ones survive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// Stands before the move, as at the start of a variation.
    pub lead_in: String,
    /// Follows the move; on the root, it stands before the first move.
    pub comment: String,
    pub nags: Vec<Nag>,
}

impl Notes {
    /// The comment without its commands.
    pub fn prose(&self) -> String {
        Notes::prose_of(&self.comment)
    }

    pub fn prose_of(comment: &str) -> String {
        if !comment.contains('[') {
            return comment.trim().into();
        }
        without(comment, commands(comment).map(|command| command.bytes))
    }

    /// Replaces the prose and keeps the commands.
    pub fn set_prose(&mut self, prose: &str) {
        let kept = commands(&self.comment).map(|command| &self.comment[command.bytes]);
        self.comment = kept.chain([prose.trim()]).collect::<Vec<_>>().join(" ").trim().into();
    }

    /// The values of every `[%name value]`.
    pub fn commands<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        commands(&self.comment).filter(move |command| command.name == name).map(|command| command.value)
    }

    /// Replaces or, given none, removes the commands called `name`.
    pub fn set_command(&mut self, name: &str, value: Option<&str>) {
        let old = commands(&self.comment).filter(|command| command.name == name).map(|command| command.bytes);
        let rest = without(&self.comment, old);
        self.comment = match value {
            Some(value) => format!("[%{name} {value}] {rest}").trim_end().into(),
            None => rest,
        };
    }

    /// Returns what a person wrote or drew. Clock times, evaluations and the like belong to one game only.
    pub fn without_machine_commands(&self) -> Notes {
        let is_mark = |command: &Command<'_>| matches!(command.name, "csl" | "cal");
        let others = commands(&self.comment).filter(|command| !is_mark(command)).map(|command| command.bytes);
        Notes { comment: without(&self.comment, others), ..self.clone() }
    }

    /// Adds what `other` says and these notes do not.
    pub fn absorb(&mut self, other: &Notes) {
        for (own, new) in [(&mut self.lead_in, &other.lead_in), (&mut self.comment, &other.comment)] {
            if !own.contains(new.as_str()) {
                *own = format!("{own} {new}").trim().into();
            }
        }
        let new: Vec<Nag> =
            other.nags.iter().copied().filter(|nag| !self.nags.iter().any(|own| own.excludes(*nag))).collect();
        self.nags.extend(new);
    }

    pub fn judgement(&self) -> Option<Nag> {
        self.nags.iter().copied().find(|nag| nag.judges_move())
    }
}

struct Command<'a> {
    bytes: Range<usize>,
    name: &'a str,
    value: &'a str,
}

fn commands(comment: &str) -> impl Iterator<Item = Command<'_>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let start = offset
            + memchr::memchr_iter(b'[', &comment.as_bytes()[offset..])
                .find(|&at| comment[offset + at..].starts_with("[%"))?;
        offset = start + comment[start..].find(']')? + 1;
        let body = &comment[start + 2..offset - 1];
        let (name, value) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
        Some(Command { bytes: start..offset, name, value: value.trim() })
    })
}

fn without(text: &str, holes: impl Iterator<Item = Range<usize>>) -> String {
    let (mut pieces, mut offset) = (Vec::new(), 0);
    for hole in holes.chain(std::iter::once(text.len()..text.len())) {
        pieces.extend(Some(text[offset..hole.start].trim()).filter(|piece| !piece.is_empty()));
        offset = hole.end;
    }
    pieces.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_and_commands_are_edited_apart() {
        let mut notes = Notes { comment: "[%clk\n0:03:00] Loose. [%odd a;b] Very.".into(), ..Notes::default() };
        assert_eq!(notes.prose(), "Loose. Very.");
        assert_eq!(notes.commands("clk").next(), Some("0:03:00"));
        notes.set_prose("Tight.");
        notes.set_command("clk", None);
        notes.set_command("csl", Some("Gd4"));
        assert_eq!(notes.comment, "[%csl Gd4] [%odd a;b] Tight.");
    }
}
