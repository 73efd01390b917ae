//! A pawn's capture written by its two files, as in older books and files: `ed`, `exd`, `ed:`, `ba=Q`.

use super::language::Language;
use super::move_word::{promotion_at, window};
use crate::chess::{File, Move, PieceKind, Position, Reason};
use crate::text::join_words;

pub(super) struct FileCapture {
    from: File,
    to: File,
    promotion: Option<PieceKind>,
}

impl FileCapture {
    /// The capture that `word` starts with, and its length, which leaves out any check sign or symbol.
    pub fn read(word: &str, language: &Language) -> Option<(FileCapture, usize)> {
        let bytes = window(word.as_bytes());
        let file = |at: usize| bytes[at].is_ascii_lowercase().then(|| File::from_char(bytes[at].into()))?;
        let second = 1 + usize::from(matches!(bytes[1], b'x' | b':'));
        let (from, to) = (file(0)?, file(second)?);
        let (promotion, end) = promotion_at(&bytes, second + 1, language).unzip();
        let end = end.unwrap_or(second + 1);
        let is_whole = bytes[0].abs_diff(bytes[second]) == 1 && !bytes[end].is_ascii_alphanumeric();
        is_whole.then_some((FileCapture { from, to, promotion }, end + usize::from(bytes[end] == b':')))
    }

    /// The one legal move that fits, or why there is none.
    pub fn resolve(&self, position: &Position) -> Result<Move, (Reason, String)> {
        let fits = |mv: &Move| {
            (mv.kind(), mv.from().file(), mv.to().file()) == (PieceKind::Pawn, self.from, self.to)
                && (self.promotion.is_none() || mv.promotion() == self.promotion)
        };
        match position.legal_moves().filter(fits).collect::<Vec<_>>()[..] {
            [] => Err((
                Reason::Unreachable,
                format!("No pawn on the {}-file can take on the {}-file", self.from, self.to),
            )),
            [only] => Ok(only),
            ref moves => {
                let choices = join_words(moves.iter().map(|&mv| position.san(mv)), "or");
                Err((Reason::Ambiguous, format!("It could be {choices}")))
            }
        }
    }
}
