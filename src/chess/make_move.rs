//! Making a move.

use super::king_safety::{KingSafety, en_passant_capturers};
use super::{Bitboard, Color, IllegalMove, Move, PieceKind, Position, attacks};

impl Position {
    /// The position after `mv`, or why it cannot be played here.
    ///
    /// ```
    /// use tabiya::{Position, Reason};
    /// let start = Position::default();
    /// let e4 = start.parse_move("e4")?;
    /// assert_eq!(start.play(e4)?.play(e4).unwrap_err().reason(), Reason::NoPiece);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(mv) { Ok(self.after(mv)) } else { Err(self.refuse_move(mv)) }
    }

    /// The position after a move that this position generated, or that `is_legal` accepted.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Position {
        self.after_by(self.turn, mv)
    }

    /// The position after a pass. There is none in check: the king could be taken.
    #[inline]
    pub(crate) fn after_null(&self) -> Option<Position> {
        (!self.is_check()).then(|| {
            let mut next = *self;
            next.halfmove_clock = next.halfmove_clock.saturating_add(1);
            next.end_turn(self.turn);
            next
        })
    }

    /// `us` is the side to move; a caller that passes a constant gets code for that side alone.
    #[inline(always)]
    pub(super) fn after_by(&self, us: Color, mv: Move) -> Position {
        let mut next = *self;
        next.make_by(us, mv);
        next
    }

    /// Like `after`, in place: copying a position that has just been written stalls the processor.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        match self.turn {
            Color::White => self.make_by(Color::White, mv),
            Color::Black => self.make_by(Color::Black, mv),
        }
    }

    #[inline(always)]
    fn make_by(&mut self, us: Color, mv: Move) {
        debug_assert!(self.is_legal(mv), "{mv:?} is not legal");
        let (from, to, kind) = (mv.from(), mv.to(), mv.kind());
        let mut is_reversible = kind != PieceKind::Pawn;
        if let Some(side) = mv.castling_side() {
            self.board.toggle(PieceKind::King.of(us), from);
            self.board.toggle(PieceKind::Rook.of(us), to);
            self.board.toggle(PieceKind::King.of(us), side.king_target(us));
            self.board.toggle(PieceKind::Rook.of(us), side.rook_target(us));
        } else {
            if let Some(victim) = self.board.kind_at(to) {
                self.board.toggle(victim.of(!us), to);
                is_reversible = false;
            } else if mv.is_en_passant() {
                self.board.toggle(PieceKind::Pawn.of(!us), to.shifted(-us.forward()));
            }
            self.board.toggle(kind.of(us), from);
            self.board.toggle(mv.promotion().unwrap_or(kind).of(us), to);
        }
        let home = if kind == PieceKind::King { us.rank(0).squares() } else { Bitboard::EMPTY };
        self.castling &= !(from.bit() | to.bit() | home);
        self.halfmove_clock = if is_reversible { self.halfmove_clock.saturating_add(1) } else { 0 };
        self.end_turn(us);
        self.note_double_step(us, mv);
    }

    /// `us` has just made `mv`.
    #[inline(always)]
    pub(super) fn note_double_step(&mut self, us: Color, mv: Move) {
        let (from, to, kind) = (mv.from(), mv.to(), mv.kind());
        let passed = from.shifted(us.forward());
        let neighbours = attacks::pawn(us, passed) & self.board.pieces(!us, PieceKind::Pawn);
        if (kind == PieceKind::Pawn) & (from.index() ^ to.index() == 16) & neighbours.any() {
            self.passed = Some(passed);
            self.en_passant = en_passant_capturers(&self.board, !us, self.king(!us), passed).any().then_some(passed);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, us: Color) {
        self.turn = !us;
        self.move_number = self.move_number.saturating_add(us.pick(0, 1));
        self.note_threats(us);
    }

    /// `us` has just moved.
    #[inline(always)]
    pub(super) fn note_threats(&mut self, us: Color) {
        (self.en_passant, self.passed) = (None, None);
        self.safety = KingSafety::of(&self.board, !us, self.king(!us));
    }
}
