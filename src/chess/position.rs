//! A valid position.

use super::king_safety::{KingSafety, en_passant_capturers};
use super::{Bitboard, Board, CastlingSide, Color, Move, Piece, PieceKind, Setup, Square, zobrist};

/// A valid position: one king a side, and the waiting side not in check. It holds no history, and is copied to
/// make a move. The default is the usual start; it parses from FEN and displays as X-FEN.
///
/// ```
/// use tabiya::{Color, Position};
/// let start = Position::default();
/// let next = start.play(start.parse_move("e4")?)?;
/// assert_eq!(next.turn(), Color::Black);
/// assert_eq!(next.to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), tabiya::Refusal>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) board: Board,
    pub(super) safety: KingSafety,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    pub(super) turn: Color,
    /// Set only while the capture is legal, as the law of repetition requires.
    pub(super) en_passant: Option<Square>,
    /// The square that a pawn has just stepped over. It serves to explain refusals, and opening books.
    pub(super) passed: Option<Square>,
    pub(super) halfmove_clock: u16,
    pub(super) move_number: u16,
}

impl Position {
    /// `setup` must have no faults.
    pub(super) fn from_valid(setup: &Setup) -> Position {
        let mut position = Position {
            board: setup.board,
            safety: KingSafety::default(),
            castling: setup.castling,
            turn: setup.turn,
            en_passant: None,
            passed: setup.en_passant,
            halfmove_clock: setup.halfmove_clock,
            move_number: setup.move_number.max(1),
        };
        let (us, king) = (setup.turn, position.king(setup.turn));
        position.safety = KingSafety::of(&setup.board, us, king);
        position.en_passant = setup.en_passant.filter(|&to| en_passant_capturers(&setup.board, us, king, to).any());
        position
    }

    pub(crate) fn to_setup(self) -> Setup {
        let Position { board, turn, castling, en_passant, halfmove_clock, move_number, .. } = self;
        Setup { board, turn, castling, en_passant, halfmove_clock, move_number }
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    ///
    /// ```
    /// assert_eq!(tabiya::Position::default().turn(), tabiya::Color::White);
    /// ```
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on `square`.
    ///
    /// ```
    /// let start = tabiya::Position::default();
    /// assert_eq!(start.piece_at("d8".parse()?).map(|piece| piece.to_string()), Some("black queen".into()));
    /// assert_eq!(start.piece_at("d4".parse()?), None);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Whether `square` holds a piece of the side to move.
    pub(crate) fn may_move_from(&self, square: Square) -> bool {
        self.board.side(self.turn).has(square)
    }

    /// Where a side's king stands.
    ///
    /// ```
    /// assert_eq!(tabiya::Position::default().king(tabiya::Color::Black).to_string(), "e8");
    /// ```
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::at(self.board.pieces(color, PieceKind::King).0.trailing_zeros() as u8)
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// assert!("k7/8/8/8/8/8/8/R3K3 b - - 0 1".parse::<tabiya::Position>()?.is_check());
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.safety.checkers.any()
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.safety.checkers
    }

    /// The square that a pawn has just stepped over, if an enemy pawn stands beside it. The capture may be illegal.
    pub(crate) fn passed_square(&self) -> Option<Square> {
        self.passed
    }

    pub(crate) fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        (self.castling & color.rank(0).squares() & side.wing(self.king(color))).first()
    }

    /// Half-moves since the last capture or pawn move.
    #[inline(always)]
    pub(crate) fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number that the next move has on a scoresheet.
    #[inline(always)]
    pub(crate) fn move_number(&self) -> u16 {
        self.move_number
    }

    /// The kind of piece that the legal move `mv` takes.
    #[inline(always)]
    pub(crate) fn captured(&self, mv: Move) -> Option<PieceKind> {
        if self.board.side(!self.turn).has(mv.to()) && !mv.is_null() {
            self.board.kind_at(mv.to())
        } else {
            mv.is_en_passant().then_some(PieceKind::Pawn)
        }
    }

    /// Equal for positions that the law of repetition counts as the same.
    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        self.placement_hash() ^ zobrist::castling(self.castling) ^ self.en_passant.map_or(0, zobrist::en_passant)
    }

    /// Of the placement and the side to move alone.
    #[inline(always)]
    pub(crate) fn placement_hash(&self) -> u64 {
        self.board.hash() ^ zobrist::turn(self.turn)
    }

    /// Whether the two count as the same position in a repetition.
    pub(crate) fn repeats(&self, other: &Position) -> bool {
        (self.board, self.turn, self.castling, self.en_passant)
            == (other.board, other.turn, other.castling, other.en_passant)
    }
}

impl Default for Position {
    fn default() -> Position {
        static START: std::sync::LazyLock<Position> =
            std::sync::LazyLock::new(|| Position::from_valid(&Setup::chess960(Setup::STANDARD_NUMBER)));
        *START
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.to_setup() == other.to_setup()
    }
}

impl Eq for Position {}
