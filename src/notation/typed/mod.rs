//! Moves as people type them: any case, any usual form, several in a row.

mod completion;
mod in_words;
mod parse;
mod words;

pub(crate) use completion::completions;
pub(crate) use in_words::from_words;
pub(crate) use parse::TypedMove;
pub(crate) use words::MoveWords;

use super::Refusal;
use crate::chess::{Move, Position};

impl Position {
    /// The legal move that `text` names, in any typed form: `Nf3`, `nf3`, `g1f3`, `G1-F3`, `1g3f`, `ed5`, `0-0`, `e8q`.
    /// Where case decides, as between `bxc3` and `Bxc3`, the exact case wins.
    ///
    /// ```
    /// let start = tabiya::Position::default();
    /// assert_eq!(start.parse_move("G1 F3")?, start.parse_move("nf3")?);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        Ok(TypedMove::parse(text)?.resolve(self)?)
    }
}
