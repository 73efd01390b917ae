//! Why a move is refused, in a beginner's words. None of this is on the hot path.

mod castling;
mod explain;

use serde::Serialize;

use super::{Bitboard, Square, State};

/// The rule that a refused move breaks.
///
/// ```
/// use tabiya::{Position, Reason, Refusal};
/// let Err(Refusal::IllegalMove(refused)) = Position::default().parse_move("Qh5") else { panic!() };
/// assert_eq!(refused.reason(), Reason::Blocked);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// No such piece is there to move.
    NoPiece,
    /// The piece is the other side's.
    WrongTurn,
    /// The target holds one of the mover's pieces.
    OwnPiece,
    /// The piece does not move that way.
    Unreachable,
    /// Another piece is in the way.
    Blocked,
    /// A piece other than the king would expose the king.
    Pinned,
    /// A check is left unanswered.
    KingInCheck,
    /// The king, not in check, steps onto an attacked square.
    IntoCheck,
    /// The king or that rook has moved.
    CastlingRights,
    /// A piece stands in the way of the king or the rook.
    CastlingBlocked,
    /// The king would cross or land on an attacked square.
    CastlingThroughCheck,
    /// The king is in check.
    CastlingOutOfCheck,
    /// En passant is allowed only straight after the double step.
    EnPassantExpired,
    /// A pawn reaches the last rank and no new piece is named.
    PromotionNeeded,
    /// More than one piece can make the move.
    Ambiguous,
    /// The move names a square that is not on the board.
    UnknownSquare,
    /// The game has ended.
    GameOver,
}

/// A refusal: the move breaks a rule. It displays as a sentence that names the squares.
///
/// ```
/// use tabiya::{Position, Refusal};
/// let pinned: Position = "k3r3/8/8/8/8/8/4N3/4K3 w - - 0 1".parse()?;
/// let Err(Refusal::IllegalMove(refused)) = pinned.parse_move("Nc3") else { panic!() };
/// assert_eq!(refused.to_string(), "The knight on e2 is pinned to your king by the rook on e8");
/// assert_eq!(refused.culprits().collect::<Vec<_>>(), ["e8".parse()?]);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct IllegalMove {
    reason: Reason,
    from: Option<Square>,
    to: Option<Square>,
    culprits: Bitboard,
    message: String,
}

impl IllegalMove {
    fn new(reason: Reason, culprits: Bitboard, message: String) -> IllegalMove {
        IllegalMove { reason, from: None, to: None, culprits, message }
    }

    fn between(self, from: Option<Square>, to: Square) -> IllegalMove {
        IllegalMove { from, to: Some(to), ..self }
    }

    pub(crate) fn empty_square(from: Square, to: Square) -> IllegalMove {
        IllegalMove::new(Reason::NoPiece, Bitboard::EMPTY, format!("There is no piece on {from}"))
            .between(Some(from), to)
    }

    pub(crate) fn game_over(state: State) -> IllegalMove {
        IllegalMove::new(Reason::GameOver, Bitboard::EMPTY, format!("The game has ended by {}", state.words()))
    }

    /// The rule that the move breaks.
    ///
    /// ```
    /// use tabiya::{Position, Refusal};
    /// let Err(Refusal::IllegalMove(refused)) = Position::default().parse_move("e7e5") else { panic!() };
    /// assert_eq!(refused.reason(), tabiya::Reason::WrongTurn);
    /// ```
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The square of the piece that was to move, where one can be told.
    ///
    /// ```
    /// use tabiya::{Position, Refusal};
    /// let Err(Refusal::IllegalMove(refused)) = Position::default().parse_move("Qh5") else { panic!() };
    /// assert_eq!(refused.from(), Some("d1".parse()?));
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn from(&self) -> Option<Square> {
        self.from
    }

    /// Where it was to go.
    ///
    /// ```
    /// use tabiya::{Position, Refusal};
    /// let Err(Refusal::IllegalMove(refused)) = Position::default().parse_move("Qh5") else { panic!() };
    /// assert_eq!(refused.to(), Some("h5".parse()?));
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn to(&self) -> Option<Square> {
        self.to
    }

    /// The squares of the pieces that block, pin or give check; of the rivals, if the move is ambiguous.
    ///
    /// ```
    /// use tabiya::{Position, Refusal};
    /// let Err(Refusal::IllegalMove(refused)) = Position::default().parse_move("Qh5") else { panic!() };
    /// assert_eq!(refused.culprits().collect::<Vec<_>>(), ["e2".parse()?]);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn culprits(&self) -> impl Iterator<Item = Square> + use<> {
        self.culprits.into_iter()
    }
}
