//! Legal move generation: one generator, whose output is listed, counted or visited.

use std::hint::select_unpredictable;

use super::king_safety::{en_passant_capturers, unattacked};
use super::piece_moves::{Bishop, King, Knight, Pawn, PieceMoves, Queen, Rook, Turn, can_castle};
use super::{Bitboard, Color, Move, MoveList, PieceKind, Position, Square, attacks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    All,
    /// Captures and promotions.
    Forcing,
    Quiet,
}

/// Takes moves in sets, so that counting them need not visit each one.
pub(super) trait MoveSink {
    fn one(&mut self, mv: Move);

    #[inline(always)]
    fn piece(&mut self, kind: PieceKind, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::ordinary(kind, from, to));
        }
    }

    /// Each target is reached by the pawn `step` behind it.
    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.one(Move::ordinary(PieceKind::Pawn, to.shifted(-step), to));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for kind in PieceKind::PROMOTIONS {
                self.one(Move::promoting(to.shifted(-step), to, kind));
            }
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

struct Counter(u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: PieceKind, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += 4 * targets.len();
    }
}

impl Position {
    /// Every legal move, in no promised order.
    ///
    /// ```
    /// assert_eq!(tabiya::Position::default().legal_moves().count(), 20);
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.move_list().into_iter()
    }

    pub(crate) fn move_list(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.push_moves(&mut moves);
        moves
    }

    #[inline(always)]
    pub(crate) fn push_moves(&self, moves: &mut MoveList) {
        self.generate(Scope::All, moves);
    }

    /// Appends the legal captures and promotions.
    #[inline(always)]
    pub(crate) fn push_forcing_moves(&self, moves: &mut MoveList) {
        self.generate(Scope::Forcing, moves);
    }

    /// Appends the legal moves that neither capture nor promote.
    #[inline(always)]
    pub(crate) fn push_quiet_moves(&self, moves: &mut MoveList) {
        self.generate(Scope::Quiet, moves);
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        self.count_moves(self.turn) > 0
    }

    /// `us` is the side to move; a caller that passes a constant gets code for that side alone.
    #[inline(always)]
    pub(super) fn count_moves(&self, us: Color) -> u32 {
        let mut counter = Counter(0);
        self.generate_for(us, Scope::All, &mut counter);
        counter.0
    }

    #[inline(always)]
    fn generate(&self, scope: Scope, sink: &mut impl MoveSink) {
        match self.turn {
            Color::White => self.generate_for(Color::White, scope, sink),
            Color::Black => self.generate_for(Color::Black, scope, sink),
        }
    }

    #[inline(always)]
    pub(super) fn generate_for(&self, us: Color, scope: Scope, sink: &mut impl MoveSink) {
        let (king, occupied) = (self.king(us), self.board.occupied());
        let open = match scope {
            Scope::All => !self.board.side(us),
            Scope::Forcing => self.board.side(!us),
            Scope::Quiet => !occupied,
        };
        let turn = Turn { position: self, us, king, occupied, scope, open, check_mask: self.safety.check_mask(king) };
        Pawn::generate(&turn, sink);
        Knight::generate(&turn, sink);
        Bishop::generate(&turn, sink);
        Rook::generate(&turn, sink);
        Queen::generate(&turn, sink);
        King::generate(&turn, sink);
    }

    /// The mover's pieces of `kind` among `origins` that can legally go to `to`, castling aside.
    /// Looking back from the target is much cheaper than generating every move.
    #[inline(always)]
    pub(crate) fn legal_origins(&self, kind: PieceKind, origins: Bitboard, to: Square) -> Bitboard {
        self.legal_origins_for(self.turn, kind, origins, to)
    }

    /// `us` is the side to move.
    #[inline(always)]
    pub(super) fn legal_origins_for(&self, us: Color, kind: PieceKind, origins: Bitboard, to: Square) -> Bitboard {
        let occupied = self.board.occupied();
        let (king, pieces) = (self.king(us), self.board.pieces(us, kind) & origins);
        let is_pawn = kind == PieceKind::Pawn;
        if self.board.side(us).has(to) {
            return Bitboard::EMPTY;
        } else if kind == PieceKind::King {
            let is_safe = unattacked(&self.board, us, to.bit(), occupied ^ king.bit()).any();
            return if is_safe { attacks::king(to) & pieces } else { Bitboard::EMPTY };
        } else if is_pawn & (self.en_passant == Some(to)) {
            return en_passant_capturers(&self.board, us, king, to) & pieces;
        }
        // The kinds differ by a table and not by a branch, which a processor could not foresee.
        let behind = to.bit().shifted(-us.forward());
        let stepping = behind | (behind & us.rank(2).squares()).shifted(-us.forward());
        let pawn = select_unpredictable(occupied.has(to), attacks::pawn(!us, to), stepping);
        let mut found = Bitboard::EMPTY;
        for from in select_unpredictable(is_pawn, pawn, attacks::on_empty_board(kind, to)) & pieces {
            let is_free = (attacks::between(from, to) & occupied).is_empty() & self.safety.pin_mask(king, from).has(to);
            found |= select_unpredictable(is_free, from.bit(), Bitboard::EMPTY);
        }
        if self.safety.check_mask(king).has(to) { found } else { Bitboard::EMPTY }
    }

    /// The move that a piece found by `legal_origins` makes; none if `promotion` is missing or out of place.
    #[inline(always)]
    pub(super) fn move_of(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<Move> {
        let is_pawn = kind == PieceKind::Pawn;
        match (is_pawn && Bitboard::BACK_RANKS.has(to), promotion) {
            (false, None) if is_pawn && self.en_passant == Some(to) => Some(Move::en_passant(from, to)),
            (false, None) => Some(Move::ordinary(kind, from, to)),
            (true, Some(new)) if PieceKind::PROMOTIONS.contains(&new) => Some(Move::promoting(from, to, new)),
            _ => None,
        }
    }

    /// Whether `mv`, wherever it came from, can be played here.
    ///
    /// ```
    /// let start = tabiya::Position::default();
    /// let e4 = start.parse_move("e4")?;
    /// assert!(start.is_legal(e4) && !start.play(e4)?.is_legal(e4));
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        if mv.is_castling() {
            return from == self.king(us)
                && (self.castling & us.rank(0).squares()).has(to)
                && can_castle(self, us, from, to);
        }
        self.legal_origins(mv.kind(), from.bit(), to).any()
            && self.move_of(mv.kind(), from, to, mv.promotion()) == Some(mv)
    }
}
