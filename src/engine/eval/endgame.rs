//! Endings that a sum of features misjudges: leads that cannot win, and mates that need a plan.

use super::lone_pawn;
use super::survey::{ahead, distance, from_edge, officers, rank_for, size};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, File, Position, Square};

/// The winnability of an ordinary position.
pub const WINNABLE: i32 = 128;

/// A side's pieces, counted in pawns.
#[inline(always)]
fn force(board: &Board, side: Color) -> i32 {
    let count = |kind| size(board.pieces(side, kind));
    3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen)
}

/// Whether the rules here, more than the weights, decide the evaluation.
pub fn is_ruled(position: &Position) -> bool {
    solved(position).is_some() || Color::ALL.into_iter().any(|side| mop_up(position, side) > 0)
}

/// The value, for the side to move, of an ending whose outcome is known.
#[inline(always)]
pub fn solved(position: &Position) -> Option<i32> {
    let (is_won, pawn) = (lone_pawn::wins(position)?, position.board().kind(Pawn).first()?);
    let owner = position.piece_at(pawn)?.color;
    // A won pawn gains by advancing, and stays below the queen that it becomes.
    let value = if is_won { 450 + 30 * rank_for(owner, pawn) as i32 } else { 0 };
    Some(if owner == position.turn() { value } else { -value })
}

/// How much of its lead `leader` can hope to use, out of `WINNABLE`.
#[inline(always)]
pub fn winnability(position: &Position, leader: Color) -> i32 {
    let board = position.board();
    let (pawns, pieces, bishops) = (board.pieces(leader, Pawn), officers(board, leader), board.kind(Bishop));
    let (ours, theirs) = (force(board, leader), force(board, !leader));
    if pawns.is_empty() {
        let has_two_knights = ours == 6 && pieces == board.pieces(leader, Knight);
        return match () {
            () if ours <= 3 || !position.can_mate(leader) => 0,
            () if has_two_knights => 4,
            () if ours - theirs <= 3 => 20,
            () => WINNABLE,
        };
    }
    if ours <= 3 && is_rook_pawn_fortress(position, leader) {
        return 4;
    }
    let are_bishops_opposed =
        bishops.len() == 2 && (bishops & Bitboard::LIGHT).len() == 1 && (bishops & board.side(leader)).len() == 1;
    let extra_pawns = (size(pawns) - size(board.pieces(!leader, Pawn))).max(0);
    match () {
        () if are_bishops_opposed && ours == 3 && theirs == 3 => 40 + 12 * extra_pawns,
        () if ours - theirs > 3 || theirs == 0 => WINNABLE,
        () if are_bishops_opposed => 76 + 8 * size(pawns),
        () => 80 + 12 * size(pawns),
    }
    .min(WINNABLE)
}

/// Pawns on one edge file, the defending king in their corner, and no piece that can drive it out.
#[inline(always)]
fn is_rook_pawn_fortress(position: &Position, leader: Color) -> bool {
    let board = position.board();
    let (pawns, king) = (board.pieces(leader, Pawn), position.king(!leader));
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, leader.rank(7));
        let wrong_colour = if corner.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
        (pawns & !file.squares()).is_empty()
            && (officers(board, leader) & !(board.kind(Bishop) & wrong_colour)).is_empty()
            && (distance(king, corner) <= 1 || pawns.len() == 1 && ahead(leader, pawns).has(king))
    })
}

/// A bonus for driving a king without pawns to where it can be mated. Masters resign long before, so their games
/// cannot teach this.
#[inline(always)]
pub fn mop_up(position: &Position, leader: Color) -> i32 {
    let board = position.board();
    if board.pieces(!leader, Pawn).any() || force(board, leader) - force(board, !leader) < 4 {
        return 0;
    }
    let (hunter, prey) = (position.king(leader), position.king(!leader));
    let (file, rank) = (prey.file().index() as i32, prey.rank().index() as i32);
    let bishops = board.pieces(leader, Bishop);
    let cornered = if force(board, leader) == 6 && bishops.len() == 1 {
        // Bishop and knight mate only in a corner of the bishop's colour.
        50 * if (bishops & Bitboard::LIGHT).any() { file - rank } else { file + rank - 7 }.abs()
    } else {
        30 * (6 - from_edge(prey.file()) as i32 - rank.min(7 - rank))
    };
    let apart = (file - hunter.file().index() as i32).abs() + (rank - hunter.rank().index() as i32).abs();
    cornered + 15 * (14 - apart)
}
