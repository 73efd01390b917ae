//! The four ways in which input is refused.

use crate::chess::{Fault, IllegalMove, Reason, UnknownSquare};

/// Why a move, a square, a position or a script was not taken. Whatever was refused has changed nothing.
///
/// ```
/// use tabiya::{Position, Refusal};
/// let start = Position::default();
/// assert!(matches!(start.parse_move("e5"), Err(Refusal::IllegalMove(_))));
/// assert!(matches!(start.parse_move("e2e9"), Err(Refusal::UnknownSquare(_))));
/// assert!(matches!(start.parse_move("lunch"), Err(Refusal::MalformedScript(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The move breaks a rule.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// The square is not on the board.
    #[error(transparent)]
    UnknownSquare(#[from] UnknownSquare),
    /// The text is not a valid position.
    #[error(transparent)]
    MalformedPosition(#[from] MalformedPosition),
    /// The text is not a move.
    #[error(transparent)]
    MalformedScript(#[from] MalformedScript),
}

impl Refusal {
    pub(crate) fn reason(&self) -> Option<Reason> {
        match self {
            Refusal::IllegalMove(illegal) => Some(illegal.reason()),
            Refusal::UnknownSquare(_) => Some(Reason::UnknownSquare),
            Refusal::MalformedPosition(_) | Refusal::MalformedScript(_) => None,
        }
    }
}

macro_rules! refusal_with_line {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        #[error("{message}")]
        pub struct $name {
            line: usize,
            message: String,
        }

        impl $name {
            pub(crate) fn new(message: impl Into<String>) -> Self {
                Self { line: 1, message: message.into() }
            }

            pub(crate) fn on_line(self, line: usize) -> Self {
                Self { line, ..self }
            }

            /// The line at fault, counted from 1.
            pub fn line(&self) -> usize {
                self.line
            }
        }
    };
}

refusal_with_line!(
    /// A refusal: the text is not a position, or not one that the rules allow.
    ///
    /// ```
    /// let refusal = "8/8/8/8/8/8/8/4K3 w - - 0 1".parse::<tabiya::Position>().unwrap_err();
    /// assert_eq!((refusal.line(), refusal.to_string()), (1, "Black has no king".into()));
    /// ```
    MalformedPosition
);

refusal_with_line!(
    /// A refusal: something stands where a move should be.
    ///
    /// ```
    /// use tabiya::{Position, Refusal};
    /// let Err(Refusal::MalformedScript(refusal)) = Position::default().parse_move("lunch") else { panic!() };
    /// assert_eq!(refusal.line(), 1);
    /// ```
    MalformedScript
);

impl MalformedPosition {
    pub(crate) fn from_faults(faults: &[Fault]) -> Self {
        MalformedPosition::new(faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(". "))
    }
}
