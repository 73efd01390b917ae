//! A move, packed into sixteen bits.

use std::fmt;

use arrayvec::ArrayVec;

use super::{CastlingSide, PieceKind, Square};

/// Sixteen men a side cannot have more than 271 moves, however they are set up.
pub(crate) type MoveList = ArrayVec<Move, 288>;

/// A move that some [`Position`](crate::Position) found legal. Castling goes from the king's square to the rook's.
///
/// ```
/// let knight = tabiya::Position::default().parse_move("Nf3")?;
/// assert_eq!((knight.from().to_string(), knight.to().to_string()), ("g1".into(), "f3".into()));
/// # Ok::<(), tabiya::Refusal>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

// The top four bits: 0 to 5 are the kind of a piece that makes an ordinary move, and 9 to 12 are 8 plus the kind
// that a pawn promotes to.
const CASTLE: u16 = 6;
const EN_PASSANT: u16 = 7;
const PROMOTION: u16 = 8;

impl Move {
    /// A pass. It is never legal, but searches and annotated games use it.
    pub(crate) const NULL: Move = Move(0);

    #[inline(always)]
    const fn pack(from: Square, to: Square, flag: u16) -> Move {
        Move(from.index() as u16 | (to.index() as u16) << 6 | flag << 12)
    }

    #[inline(always)]
    pub(super) const fn ordinary(kind: PieceKind, from: Square, to: Square) -> Move {
        Move::pack(from, to, kind as u16)
    }

    #[inline(always)]
    pub(super) const fn castle(king: Square, rook: Square) -> Move {
        Move::pack(king, rook, CASTLE)
    }

    #[inline(always)]
    pub(super) const fn en_passant(from: Square, to: Square) -> Move {
        Move::pack(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(super) const fn promoting(from: Square, to: Square, kind: PieceKind) -> Move {
        Move::pack(from, to, PROMOTION + kind as u16)
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0
    }

    /// Any bits make a move; `Position::is_legal` says whether it can be played.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Move {
        Move(bits)
    }

    /// The square that the piece leaves.
    ///
    /// ```
    /// assert_eq!(tabiya::Position::default().parse_move("Nf3")?.from(), "g1".parse()?);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::at(self.0 as u8)
    }

    /// The square that the piece goes to; in castling, the rook's square.
    ///
    /// ```
    /// let position: tabiya::Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.parse_move("O-O")?.to(), "h1".parse()?);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::at((self.0 >> 6) as u8)
    }

    /// Where the moving piece ends up, castling included.
    pub(crate) fn destination(self) -> Square {
        match self.castling_side() {
            Some(side) => Square::new(side.king_target(super::Color::White).file(), self.from().rank()),
            None => self.to(),
        }
    }

    /// The kind of piece that moves.
    ///
    /// ```
    /// assert_eq!(tabiya::Position::default().parse_move("g1f3")?.kind(), tabiya::PieceKind::Knight);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        const BY_FLAG: [PieceKind; 16] =
            [Pawn, Knight, Bishop, Rook, Queen, King, King, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn];
        BY_FLAG[(self.0 >> 12) as usize]
    }

    /// What a pawn becomes, if this move promotes it.
    ///
    /// ```
    /// let position: tabiya::Position = "8/P6k/8/8/8/8/8/K7 w - - 0 1".parse()?;
    /// assert_eq!(position.parse_move("a8=R")?.promotion(), Some(tabiya::PieceKind::Rook));
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        match self.0 >> 12 {
            9 => Some(PieceKind::Knight),
            10 => Some(PieceKind::Bishop),
            11 => Some(PieceKind::Rook),
            12 => Some(PieceKind::Queen),
            _ => None,
        }
    }

    /// Whether the move castles.
    ///
    /// ```
    /// let position: tabiya::Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// assert!(position.parse_move("e1g1")?.is_castling());
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.0 >> 12 == CASTLE
    }

    #[inline(always)]
    pub(crate) fn castling_side(self) -> Option<CastlingSide> {
        self.is_castling().then(|| CastlingSide::of(self.from(), self.to()))
    }

    #[inline(always)]
    pub(crate) const fn is_en_passant(self) -> bool {
        self.0 >> 12 == EN_PASSANT
    }

    #[inline(always)]
    pub(crate) const fn is_null(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "={}", kind.letter()))
    }
}
