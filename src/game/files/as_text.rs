//! The library's way to read and write a game.

use std::fmt;
use std::str::FromStr;

use super::{Format, Problem, Reader};
use crate::game::{Content, Game};
use crate::notation::Refusal;

/// Why some text is not a game.
///
/// ```
/// use tabiya::{Game, Refusal};
/// let error = "e2e4 e7e5\nlunch".parse::<Game>().unwrap_err();
/// assert_eq!(error.line(), 2);
/// assert!(matches!(error.refusal(), Some(Refusal::MalformedScript(script)) if script.line() == 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}: {}", self.line(), .0.message)]
pub struct ParseGameError(Problem);

impl ParseGameError {
    /// The line at fault, counted from 1.
    ///
    /// ```
    /// assert_eq!("1. e4 e5\n2. Ke3 *".parse::<tabiya::Game>().unwrap_err().line(), 2);
    /// ```
    pub fn line(&self) -> usize {
        self.0.line.max(1)
    }

    /// The move, square, position or word that was refused, if the fault is one of those.
    ///
    /// ```
    /// let error = "1. e4 e5 2. Ke3 *".parse::<tabiya::Game>().unwrap_err();
    /// assert!(matches!(error.refusal(), Some(tabiya::Refusal::IllegalMove(_))));
    /// ```
    pub fn refusal(&self) -> Option<&Refusal> {
        self.0.refusal.as_deref()
    }
}

/// Reads the first game of PGN, Tabiya's JSON, a move script, a FEN or position text.
///
/// ```
/// let game: tabiya::Game = "1. e4 {The king's pawn.} e5 (1... c5) *".parse()?;
/// assert_eq!(game.moves().count(), 2);
/// assert!(game.to_string().contains("1. e4 {The king's pawn.} 1... e5 (1... c5) *"));
/// # Ok::<(), tabiya::ParseGameError>(())
/// ```
impl FromStr for Game {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Game, ParseGameError> {
        let none = |why| Problem::malformed(1, why);
        let first = Reader::new(text.as_bytes())
            .map_err(Problem::from)
            .and_then(|mut reader| reader.next().unwrap_or(Err(none("There is no game"))));
        let read = first.map_err(ParseGameError)?.read();
        match (read.problem, read.setup) {
            (None, None) => Ok(read.game),
            (problem, _) => Err(ParseGameError(problem.unwrap_or(none("This is a free board, not a game")))),
        }
    }
}

/// Writes PGN.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Format::Pgn.write(&Content::Game(self.clone())))
    }
}
