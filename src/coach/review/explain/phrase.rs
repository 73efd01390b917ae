//! Words together with the claims that they make. A move or a piece gets into a sentence only with its claim.

use super::claim::{Claim, Fact};
use super::play::{LineMove, moves_of};
use crate::chess::{PieceKind, Position, Square};
use crate::text::join_words;

/// A learner cannot follow more in one sentence.
pub(super) const MOST_MOVES: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Phrase {
    pub words: String,
    pub claims: Vec<Claim>,
}

/// Like `format!`, but each argument becomes a `Phrase`, and its claims are kept.
macro_rules! phrase {
    ($words:literal) => {
        $crate::coach::review::explain::phrase::Phrase { words: format!($words), claims: Vec::new() }
    };
    ($words:literal $(, $part:expr)+ $(,)?) => {{
        use $crate::coach::review::explain::phrase::Phrase;
        let mut claims = Vec::new();
        let words = format!($words $(, Phrase::from($part).leaving_claims_in(&mut claims))+);
        Phrase { words, claims }
    }};
}
pub(super) use phrase;

impl Phrase {
    pub fn leaving_claims_in(self, claims: &mut Vec<Claim>) -> String {
        claims.extend(self.claims);
        self.words
    }

    pub fn given(mut self, claim: Claim) -> Phrase {
        self.claims.push(claim);
        self
    }

    pub fn stating(self, at: &Position, square: Square, fact: Fact) -> Phrase {
        self.given(Claim::About { at: *at, square, fact })
    }

    /// Whether it may be said as one sentence.
    pub fn is_sound(&self) -> bool {
        let moves = |claim: &Claim| if let Claim::Plays { line, .. } = claim { line.len() } else { 0 };
        self.claims.iter().map(moves).sum::<usize>() <= MOST_MOVES && self.claims.iter().all(Claim::holds)
    }

    /// "a, b and c".
    pub fn list(parts: impl IntoIterator<Item = Phrase>) -> Phrase {
        let mut claims = Vec::new();
        let words = join_words(parts.into_iter().map(|part| part.leaving_claims_in(&mut claims)), "and");
        Phrase { words, claims }
    }
}

/// "the king", or "the bishop on b4".
pub(super) fn piece(at: &Position, square: Square) -> Phrase {
    let kind = at.board().kind_at(square);
    let words = if kind == Some(PieceKind::King) { "the king".into() } else { at.board().describe(square.bit()) };
    // Nothing stands on an empty square, so that claim fails.
    phrase!("{words}").stating(at, square, Fact::Holds(kind.or(Some(PieceKind::Pawn))))
}

/// "f7".
pub(super) fn square(at: &Position, square: Square) -> Phrase {
    phrase!("{square}").stating(at, square, Fact::Holds(at.board().kind_at(square)))
}

/// "once", "twice", "three times".
pub(super) fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        3..=5 => format!("{} times", ["three", "four", "five"][count as usize - 3]),
        _ => format!("{count} times"),
    }
}

impl From<&[LineMove]> for Phrase {
    fn from(steps: &[LineMove]) -> Phrase {
        let words = steps.iter().map(|step| step.before.san(step.mv)).collect::<Vec<_>>().join(" ");
        let claim = steps.first().map(|first| Claim::Plays { from: first.before, line: moves_of(steps) });
        Phrase { words, claims: Vec::from_iter(claim) }
    }
}

impl From<&LineMove> for Phrase {
    fn from(step: &LineMove) -> Phrase {
        Phrase::from(std::slice::from_ref(step))
    }
}

/// Fixed words, which claim nothing.
impl From<&str> for Phrase {
    fn from(words: &str) -> Phrase {
        Phrase { words: words.into(), claims: Vec::new() }
    }
}
