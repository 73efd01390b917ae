//! Where a piece can go on an empty board.

use super::{Bitboard, Color, Piece, PieceKind, Square, attacks};

/// Whether `piece` can go from `from` to `to` in one move on an empty board.
///
/// Names and squares take any letter case, `8a` is `a8`, and Castle and Horse are the rook and the knight. A pawn is
/// White's: it only steps forward, and never stands on the first rank. Input that names no piece or square is `false`.
///
/// ```
/// use tabiya::is_move_valid;
/// assert!(is_move_valid("Horse", "1b", "C3"));
/// assert!(!is_move_valid("rook", "a8", "h1"));
/// assert!(!is_move_valid("hammer", "a7", "a1"));
/// ```
pub fn is_move_valid(piece: &str, from: &str, to: &str) -> bool {
    match (PieceKind::from_name(piece), from.parse(), to.parse()) {
        (Some(kind), Ok(from), Ok(to)) => reach(kind.of(Color::White), from).has(to),
        _ => false,
    }
}

pub(super) fn reach(piece: Piece, from: Square) -> Bitboard {
    let Piece { color, kind } = piece;
    if kind != PieceKind::Pawn {
        return attacks::of(piece, from, Bitboard::EMPTY);
    }
    let step = (from.bit() & !Bitboard::BACK_RANKS).shifted(color.forward());
    step | (step & color.rank(2).squares()).shifted(color.forward())
}
