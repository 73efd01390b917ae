//! Check, mate and the draws.

use serde::Serialize;

use super::{Bitboard, Color, PieceKind, Position};

/// How a game stands. Where several apply, the one listed first holds.
///
/// ```
/// use tabiya::{Game, State};
/// let mut game = Game::default();
/// for text in ["f3", "e5", "g4", "Qh4"] {
///     game.push(game.end_position().parse_move(text)?)?;
/// }
/// assert_eq!(game.state(), State::Checkmate);
/// assert!(game.state().is_over());
/// # Ok::<(), tabiya::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum State {
    /// The side to move has lost.
    Checkmate,
    /// Drawn: the side to move has no move and is not in check.
    Stalemate,
    /// Drawn: neither side can mate.
    InsufficientMaterial,
    /// Drawn: the position has stood five times.
    FivefoldRepetition,
    /// Drawn: 75 moves each without a capture or a pawn move.
    SeventyFiveMoves,
    /// A draw may be claimed: the position has stood three times.
    ThreefoldRepetition,
    /// A draw may be claimed: 50 moves each without a capture or a pawn move.
    FiftyMoves,
    /// The side to move is in check.
    Check,
    /// None of the others.
    Ongoing,
}

impl State {
    /// Whether the game has ended without anyone's say.
    ///
    /// ```
    /// assert!(tabiya::State::Stalemate.is_over() && !tabiya::State::ThreefoldRepetition.is_over());
    /// ```
    pub fn is_over(self) -> bool {
        !self.is_claimable() && !matches!(self, State::Check | State::Ongoing)
    }

    pub(crate) fn is_claimable(self) -> bool {
        matches!(self, State::ThreefoldRepetition | State::FiftyMoves)
    }

    /// In lower case, to go inside a sentence.
    pub(crate) fn words(self) -> &'static str {
        match self {
            State::Checkmate => "checkmate",
            State::Stalemate => "stalemate",
            State::InsufficientMaterial => "insufficient material",
            State::FivefoldRepetition => "fivefold repetition",
            State::SeventyFiveMoves => "the 75-move rule",
            State::ThreefoldRepetition => "threefold repetition",
            State::FiftyMoves => "the 50-move rule",
            State::Check => "check",
            State::Ongoing => "in play",
        }
    }
}

impl Position {
    /// `occurrences` counts how often this position has stood, this time included.
    pub(crate) fn state(&self, occurrences: usize) -> State {
        match () {
            () if self.is_checkmate() => State::Checkmate,
            () if !self.has_legal_move() => State::Stalemate,
            () if self.is_insufficient_material() => State::InsufficientMaterial,
            () if occurrences >= 5 => State::FivefoldRepetition,
            () if self.halfmove_clock >= 150 => State::SeventyFiveMoves,
            () if occurrences >= 3 => State::ThreefoldRepetition,
            () if self.halfmove_clock >= 100 => State::FiftyMoves,
            () if self.is_check() => State::Check,
            () => State::Ongoing,
        }
    }

    #[inline]
    pub(crate) fn is_insufficient_material(&self) -> bool {
        !self.can_mate(Color::White) && !self.can_mate(Color::Black)
    }

    /// Whether `color` has the material to mate by some series of moves. Locked pawn walls are not detected.
    #[inline]
    pub(crate) fn can_mate(&self, color: Color) -> bool {
        let board = &self.board;
        let [pawns, knights, bishops, rooks, queens, kings] = PieceKind::ALL.map(|kind| board.kind(kind));
        let ours = board.side(color) & !kings;
        if (ours & (pawns | rooks | queens)).any() {
            true
        } else if (ours & knights).any() {
            // A lone knight mates only a king that its own men hem in, and a queen there could always take the knight.
            ours.has_several() || (board.side(!color) & !kings & !queens).any()
        } else {
            let both_colors = (bishops & Bitboard::LIGHT).any() && (bishops & !Bitboard::LIGHT).any();
            ours.any() && (both_colors || (pawns | knights).any())
        }
    }
}
