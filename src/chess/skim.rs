//! Playing a run of ordinary moves with almost no branch, for a reader that needs only where the pieces stand.
//!
//! `Position::make` works out the checks, the pins, the rights and the counters after every move. Here each move is
//! only tried against its own king, and all the rest is worked out once, at the end.

use std::hint::select_unpredictable;

use super::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

/// An ordinary move as it is written, with all that can be known of it before there is a board.
#[derive(Clone, Copy)]
pub(crate) struct PreparedMove {
    /// Where the piece could come from on an empty board, for White and for Black.
    origins: [Bitboard; 2],
    kind: PieceKind,
    to: Square,
    /// A pawn that steps may not capture, and any other pawn must. Pieces may do either.
    must_capture: Option<bool>,
}

impl PreparedMove {
    /// No piece can make it.
    pub const NONE: PreparedMove =
        PreparedMove { origins: [Bitboard::EMPTY; 2], kind: PieceKind::Pawn, to: Square::at(0), must_capture: None };

    /// A piece of `kind` goes from among `origins` to `to`.
    pub fn new(kind: PieceKind, origins: Bitboard, to: Square) -> PreparedMove {
        if kind != PieceKind::Pawn {
            return PreparedMove {
                origins: [attacks::on_empty_board(kind, to) & origins; 2],
                kind,
                to,
                must_capture: None,
            };
        }
        let captures = (origins & to.file().squares()).is_empty();
        let origins = Color::ALL.map(|us| {
            let behind = to.bit().shifted(-us.forward());
            let stepping = behind | (behind & us.rank(2).squares()).shifted(-us.forward());
            (if captures { attacks::pawn(!us, to) } else { stepping }) & origins & !us.rank(6).squares()
        });
        PreparedMove { origins, kind, to, must_capture: Some(captures) }
    }
}

/// Until `finish`, only the position's board and turn are true.
pub(crate) struct Skim<'a> {
    position: &'a mut Position,
    last: Move,
    plies: usize,
    /// How many had been played at the last capture or pawn move.
    plies_at_reset: usize,
    /// The squares that pieces have left or taken.
    touched: Bitboard,
    kings_before: Bitboard,
}

/// Those of `pieces` that have nothing between them and `to`. There are seldom more than two.
#[inline(always)]
fn unblocked(pieces: Bitboard, to: Square, occupied: Bitboard) -> Bitboard {
    let (mut rest, mut found) = (pieces.0, 0);
    let mut try_next = |rest: &mut u64| {
        let is_free = (attacks::between(to, Square::at(rest.trailing_zeros() as u8)) & occupied).is_empty();
        found |= select_unpredictable(is_free, *rest & rest.wrapping_neg(), 0);
        *rest &= rest.wrapping_sub(1);
    };
    try_next(&mut rest);
    try_next(&mut rest);
    while rest != 0 {
        try_next(&mut rest);
    }
    Bitboard(found)
}

impl<'a> Skim<'a> {
    #[inline(always)]
    pub fn new(position: &'a mut Position) -> Skim<'a> {
        let kings_before = position.board.kind(PieceKind::King);
        Skim { position, last: Move::NULL, plies: 0, plies_at_reset: 0, touched: Bitboard::EMPTY, kings_before }
    }

    #[inline(always)]
    pub fn unfinished(&self) -> &Position {
        self.position
    }

    /// Plays the move that `Position::find_ordinary` would find, for `us`, whose turn it is. It also declines a move
    /// that two pieces could make but for a pin.
    #[inline(always)]
    pub fn play(
        &mut self,
        us: Color,
        &PreparedMove { origins, kind, to, must_capture }: &PreparedMove,
    ) -> Option<Move> {
        let board = &self.position.board;
        let (occupied, target, captures) = (board.occupied(), to.bit(), board.side(!us).has(to));
        let origin = unblocked(origins[us.index()] & board.pieces(us, kind), to, occupied);
        if origin.has_several() || board.side(us).has(to) || must_capture == Some(!captures) {
            return None;
        }
        let from = origin.first()?;

        let (king, theirs) =
            (select_unpredictable(kind == PieceKind::King, to, self.position.king(us)), board.side(!us) & !target);
        let near = attacks::pawn(us, king) & board.kind(PieceKind::Pawn)
            | attacks::knight(king) & board.kind(PieceKind::Knight)
            | attacks::king(king) & board.kind(PieceKind::King);
        let aimed =
            attacks::diagonals(king) & board.diagonal_sliders() | attacks::straights(king) & board.straight_sliders();
        if (near & theirs | unblocked(aimed & theirs, king, occupied ^ origin | target)).any() {
            return None;
        }

        self.position.board.carry(kind.of(us), from, to);
        self.position.turn = !us;
        (self.plies, self.touched) = (self.plies + 1, self.touched | origin | target);
        self.plies_at_reset =
            select_unpredictable(captures | (kind == PieceKind::Pawn), self.plies, self.plies_at_reset);
        self.last = Move::ordinary(kind, from, to);
        Some(self.last)
    }

    /// Returns how many moves were played.
    #[inline(always)]
    pub fn finish(self) -> usize {
        let Skim { position, last, plies, plies_at_reset, touched, kings_before } = self;
        if plies == 0 {
            return 0;
        }
        let us = !position.turn;
        let add = |count: u16, more: usize| (usize::from(count) + more).min(u16::MAX.into()) as u16;
        position.move_number = add(position.move_number, (plies + us.pick(0, 1)) / 2);
        let before = if plies_at_reset == 0 { position.halfmove_clock } else { 0 };
        position.halfmove_clock = add(before, plies - plies_at_reset);
        position.castling &= !touched;
        // A side that has a right has its king on its home rank. The enemy king may stand there too.
        for color in Color::ALL {
            let home = color.rank(0).squares();
            let has_stayed = (kings_before & home & !touched & position.board.side(color)).any();
            position.castling &= if has_stayed { Bitboard::ALL } else { !home };
        }
        position.note_threats(us);
        position.note_double_step(us, last);
        plies
    }
}
