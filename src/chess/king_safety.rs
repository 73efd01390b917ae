//! Checks, pins and attacked squares: what narrows a piece's own moves to legal ones.

use super::{Bitboard, Board, Color, PieceKind, Square, attacks};

/// The pressure on the king of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KingSafety {
    pub checkers: Bitboard,
    /// The mover's pieces that alone stand between their king and an enemy slider.
    pub pinned: Bitboard,
}

impl KingSafety {
    #[inline(always)]
    pub fn of(board: &Board, us: Color, king: Square) -> KingSafety {
        let (theirs, occupied) = (board.side(!us), board.occupied());
        let mut checkers = theirs
            & (attacks::knight(king) & board.kind(PieceKind::Knight)
                | attacks::pawn(us, king) & board.kind(PieceKind::Pawn));
        let mut pinned = Bitboard::EMPTY;
        let aimed =
            attacks::diagonals(king) & board.diagonal_sliders() | attacks::straights(king) & board.straight_sliders();
        for slider in aimed & theirs {
            let shield = attacks::between(king, slider) & occupied;
            checkers |= if shield.is_empty() { slider.bit() } else { Bitboard::EMPTY };
            pinned |= if shield.has_several() { Bitboard::EMPTY } else { shield };
        }
        KingSafety { checkers, pinned: pinned & !theirs }
    }

    /// Where a piece other than the king must land to leave no check unanswered.
    #[inline(always)]
    pub fn check_mask(&self, king: Square) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::ALL,
            Some(_) if self.checkers.has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(king, checker) | self.checkers,
        }
    }

    /// Where the piece on `from` may go without uncovering its king.
    #[inline(always)]
    pub fn pin_mask(&self, king: Square, from: Square) -> Bitboard {
        if self.pinned.has(from) { attacks::line(king, from) } else { Bitboard::ALL }
    }
}

/// Those of `squares` that the enemy does not attack when `occupied` are the squares that block.
#[inline(always)]
pub(super) fn unattacked(board: &Board, us: Color, squares: Bitboard, occupied: Bitboard) -> Bitboard {
    let theirs = board.side(!us);
    let mut safe = squares & !attacks::pawns(!us, theirs & board.kind(PieceKind::Pawn));
    let (knights, king) = (theirs & board.kind(PieceKind::Knight), theirs & board.kind(PieceKind::King));
    let (diagonal, straight) = (theirs & board.diagonal_sliders(), theirs & board.straight_sliders());
    for square in safe {
        let attackers = attacks::knight(square) & knights
            | attacks::king(square) & king
            | attacks::bishop(square, occupied) & diagonal
            | attacks::rook(square, occupied) & straight;
        safe ^= if attackers.any() { square.bit() } else { Bitboard::EMPTY };
    }
    safe
}

/// The pawns that can legally capture on `target` en passant. Two pawns leave the rank at once, which pin masks
/// cannot express, so each capture is tried.
#[inline]
pub(super) fn en_passant_capturers(board: &Board, us: Color, king: Square, target: Square) -> Bitboard {
    let victim = target.shifted(-us.forward()).bit();
    let is_safe = |from: &Square| {
        let occupied = board.occupied() ^ from.bit() ^ victim | target.bit();
        (board.attackers_through(king, occupied) & board.side(!us) & !victim).is_empty()
    };
    (attacks::pawn(!us, target) & board.pieces(us, PieceKind::Pawn)).into_iter().filter(is_safe).collect()
}
