//! What pawns are like: passed, doubled, isolated, or the shelter of a king.

use crate::chess::{Bitboard, Color, PieceKind, Position, Square};

/// The rank of `square` as `side` counts them, from 0.
pub(super) fn advance(side: Color, square: Square) -> usize {
    side.pick(square.rank().index(), 7 - square.rank().index())
}

fn files_apart(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index())
}

pub(super) fn pawns_of(position: &Position, side: Color) -> Bitboard {
    position.board().pieces(side, PieceKind::Pawn)
}

fn owner(position: &Position, pawn: Square) -> Option<Color> {
    position.piece_at(pawn).filter(|piece| piece.kind == PieceKind::Pawn).map(|piece| piece.color)
}

pub(super) fn is_passed(position: &Position, pawn: Square) -> bool {
    owner(position, pawn).is_some_and(|side| {
        let is_in_the_way = |other| files_apart(other, pawn) <= 1 && advance(side, other) > advance(side, pawn);
        !pawns_of(position, !side).into_iter().any(is_in_the_way)
    })
}

pub(super) fn is_doubled(position: &Position, pawn: Square) -> bool {
    owner(position, pawn).is_some_and(|side| (pawns_of(position, side) & pawn.file().squares()).has_several())
}

pub(super) fn is_isolated(position: &Position, pawn: Square) -> bool {
    owner(position, pawn).is_some_and(|side| pawns_of(position, side).into_iter().all(|it| files_apart(it, pawn) != 1))
}

/// Whether no pawn of `side` can ever attack `square`.
pub(super) fn is_hole(position: &Position, side: Color, square: Square) -> bool {
    let may_attack = |pawn| files_apart(pawn, square) == 1 && advance(side, pawn) < advance(side, square);
    !pawns_of(position, side).into_iter().any(may_attack)
}

/// The pawns just in front of the king of `side`, while that keeps to its first two ranks.
pub(super) fn shelter(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let is_cover = |&pawn: &Square| files_apart(pawn, king) <= 1 && advance(side, pawn) <= 2;
    pawns_of(position, side).into_iter().filter(|pawn| advance(side, king) <= 1 && is_cover(pawn)).collect()
}

/// Whether the passed pawn on `pawn` has a free road, and is too far ahead for the enemy king to catch.
pub(super) fn outruns_king(position: &Position, pawn: Square) -> bool {
    let Some(side) = owner(position, pawn).filter(|_| is_passed(position, pawn)) else { return false };
    let is_ahead = |square| advance(side, square) > advance(side, pawn);
    let is_free = !(position.board().occupied() & pawn.file().squares()).into_iter().any(is_ahead);
    let steps = (7 - advance(side, pawn)).min(5);
    let chase = usize::from(position.king(!side).distance(Square::new(pawn.file(), side.rank(7))));
    is_free && chase > steps + usize::from(position.turn() != side)
}
