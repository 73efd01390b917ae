//! Endings that the network misjudges: leads that cannot win, and mates that need a plan.

use super::lone_pawn;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, File, Position, Square};

/// Where the values of endings that are known to be won begin.
const KNOWN_WIN: i32 = 600;

/// A side's pieces, counted in pawns.
#[inline(always)]
fn force(board: &Board, side: Color) -> i32 {
    let count = |kind| board.pieces(side, kind).len() as i32;
    3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen)
}

/// The value, for the side to move, of an ending whose outcome is known.
#[inline(always)]
pub fn solved(position: &Position) -> Option<i32> {
    let (is_won, pawn) = (lone_pawn::wins(position)?, position.board().kind(Pawn).first()?);
    let owner = position.piece_at(pawn)?.color;
    // A won pawn gains by advancing, and stays below the queen that it becomes.
    let value = if is_won { KNOWN_WIN + 30 * (pawn.rank().index() ^ owner.pick(0, 7)) as i32 } else { 0 };
    Some(if owner == position.turn() { value } else { -value })
}

/// The network's `value` for the side to move, put right.
#[inline(always)]
pub fn adjusted(position: &Position, value: i32) -> i32 {
    let board = position.board();
    if board.occupied().len() > 8 && Color::ALL.into_iter().all(|side| board.side(side).has_several()) {
        return value;
    }
    let (leader, sign) = if value >= 0 { (position.turn(), 1) } else { (!position.turn(), -1) };
    let (ours, theirs) = (force(board, leader), force(board, !leader));
    let has_pawns = board.pieces(leader, Pawn).any();
    let has_only_knights = ours == 3 * board.pieces(leader, Knight).len() as i32;
    match () {
        () if !has_pawns && (ours <= 3 || !position.can_mate(leader)) => 0,
        () if !has_pawns && ours == 6 && has_only_knights => value / 32,
        () if !has_pawns && ours - theirs <= 3 => value / 4,
        // A piece can be given up for the last pawn.
        () if ours == 0 && theirs >= 3 && !board.pieces(leader, Pawn).has_several() => value / 4,
        () if has_pawns && ours <= 3 && is_rook_pawn_fortress(position, leader) => value / 32,
        () if !board.side(!leader).has_several() && ours >= 5 && (ours > 6 || !has_only_knights) => {
            let pawns = board.pieces(leader, Pawn).len() as i32;
            // The network knows how to push pawns. Without any, its small likings would only blur the plan.
            let opinion = if has_pawns { value.abs().max(KNOWN_WIN) } else { KNOWN_WIN };
            sign * (opinion / 4 + KNOWN_WIN + 50 * (ours + pawns) + cornering(position, leader))
        }
        () => value,
    }
}

/// Pawns on one edge file, the defending king in their corner, and no piece that can drive it out.
#[inline(always)]
fn is_rook_pawn_fortress(position: &Position, leader: Color) -> bool {
    let board = position.board();
    let pawns = board.pieces(leader, Pawn);
    let pieces = board.side(leader) & !pawns & !board.kind(King);
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, leader.rank(7));
        let wrong_colour = if corner.is_light() { !Bitboard::LIGHT } else { Bitboard::LIGHT };
        (pawns & !file.squares()).is_empty()
            && (pieces & !(board.kind(Bishop) & wrong_colour)).is_empty()
            && position.king(!leader).distance(corner) <= 1
    })
}

/// From 0 in a corner to 6.
#[inline(always)]
fn centrality(square: Square) -> i32 {
    let from_edge = |index: usize| index.min(7 - index) as i32;
    from_edge(square.file().index()) + from_edge(square.rank().index())
}

/// A bonus for driving a bare king to where it can be mated. To the network all such positions are just won.
#[inline(always)]
fn cornering(position: &Position, leader: Color) -> i32 {
    let board = position.board();
    let (hunter, prey) = (position.king(leader), position.king(!leader));
    let (file, rank) = (prey.file().index() as i32, prey.rank().index() as i32);
    let bishops = board.pieces(leader, Bishop);
    let cornered = if force(board, leader) == 6 && bishops.len() == 1 {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let progress = if (bishops & Bitboard::LIGHT).any() { file - rank } else { file + rank - 7 }.abs();
        let knight = board.pieces(leader, Knight).first().map_or(0, centrality);
        120 * progress + 10 * (centrality(hunter) + knight) - 20 * centrality(prey)
    } else {
        30 * (6 - centrality(prey))
    };
    let apart = (file - hunter.file().index() as i32).abs() + (rank - hunter.rank().index() as i32).abs();
    cornered + 15 * (14 - apart)
}
