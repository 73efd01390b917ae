//! What can be seen on one board: who attacks, guards and pins what.

use super::pawns::advance;
use super::play::LineMove;
use crate::chess::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, attacks};
use crate::engine::exchange::{exchange, piece_value};

/// The king outranks everything, and an empty square is worth nothing.
pub(super) fn worth(position: &Position, square: Square) -> i32 {
    match position.board().kind_at(square) {
        Some(PieceKind::King) => 10_000,
        kind => kind.map_or(0, piece_value),
    }
}

/// By how many centipawns of material `side` leads.
pub(crate) fn lead(position: &Position, side: Color) -> i32 {
    let value = |(_, piece): (Square, Piece)| piece_value(piece.kind) * if piece.color == side { 1 } else { -1 };
    position.board().iter().map(value).sum()
}

/// Those of `side` that are neither pawns nor the king.
pub(super) fn officers(position: &Position, side: Color) -> Bitboard {
    let board = position.board();
    board.side(side) & !board.kind(PieceKind::Pawn) & !board.kind(PieceKind::King)
}

pub(super) fn is_pawn_ending(position: &Position) -> bool {
    Color::ALL.into_iter().all(|side| officers(position, side).is_empty())
}

/// The knights and bishops of `side` that stand where a game starts them.
pub(super) fn undeveloped(position: &Position, side: Color) -> Bitboard {
    let is_home = |&square: &Square| {
        let starter = [(1, PieceKind::Knight), (2, PieceKind::Bishop)];
        let from_edge = square.file().index().min(7 - square.file().index());
        position.board().kind_at(square).is_some_and(|kind| starter.contains(&(from_edge, kind)))
    };
    (position.board().side(side) & side.rank(0).squares()).into_iter().filter(is_home).collect()
}

pub(super) fn is_central(square: Square) -> bool {
    (3..=4).contains(&square.file().index()) && (3..=4).contains(&square.rank().index())
}

pub(super) fn is_king_in_centre(position: &Position, side: Color) -> bool {
    let king = position.king(side);
    (3..=4).contains(&king.file().index()) && advance(side, king) <= 1
}

pub(super) fn attacks_from(position: &Position, from: Square) -> Bitboard {
    position.piece_at(from).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, from, position.board().occupied()))
}

/// How many squares the piece on `from` can go to without being taken by a pawn.
pub(super) fn mobility(position: &Position, from: Square) -> u32 {
    let (Some(Piece { color, .. }), board) = (position.piece_at(from), position.board()) else { return 0 };
    let barred = board.side(color) | attacks::pawns(!color, board.pieces(!color, PieceKind::Pawn));
    (attacks_from(position, from) & !barred).len()
}

/// The pieces that guard the one on `square`, pinned or not, counting those that stand behind an attacker.
pub(super) fn defenders(position: &Position, square: Square) -> Bitboard {
    let (Some(piece), board) = (position.piece_at(square), position.board()) else { return Bitboard::EMPTY };
    let occupied = board.occupied() & !board.attackers(square, !piece.color);
    board.attackers_through(square, occupied) & board.side(piece.color)
}

/// How many pieces of `side` bear on `square`, counting those that stand behind one another.
pub(super) fn bearing_on(position: &Position, square: Square, side: Color) -> u32 {
    let (board, mut found) = (position.board(), Bitboard::EMPTY);
    loop {
        let all = board.attackers_through(square, board.occupied() & !(found & !board.kind(PieceKind::King)));
        if all == found {
            return (found & board.side(side)).len();
        }
        found = all;
    }
}

/// The piece that the slider on `from` would hit if the one on `front` were gone.
pub(super) fn behind(position: &Position, from: Square, front: Square) -> Option<Square> {
    let (piece, occupied) = (position.piece_at(from)?, position.board().occupied());
    let uncovered = attacks::of(piece, from, occupied ^ front.bit()) & !attacks::of(piece, from, occupied);
    (uncovered & position.board().side(!piece.color)).first()
}

/// The slider that pins the piece on `square`, and what it is pinned to: the king, or a piece that would be lost.
pub(super) fn pin_on(position: &Position, square: Square) -> Option<(Square, Square)> {
    let pinners = position.board().attackers(square, !position.piece_at(square)?.color);
    let pins = pinners.into_iter().filter_map(|pinner| Some((pinner, behind(position, pinner, square)?)));
    pins.filter(|&(pinner, rear)| worth(position, rear) > worth(position, square).max(worth(position, pinner)))
        .max_by_key(|&(_, rear)| worth(position, rear))
}

/// Whether the piece on `square` could be taken at a profit if it were its enemy's turn.
pub(super) fn is_in_danger(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_at(square).filter(|piece| piece.kind != PieceKind::King) else { return false };
    let attackers = position.board().attackers(square, !piece.color);
    if attackers.is_empty() {
        return false;
    }
    let hunting = if piece.color == position.turn() { position.after_null() } else { Some(*position) };
    match hunting.filter(|hunting| !hunting.is_check()) {
        Some(hunting) => {
            let takes = |mv: &Move| mv.to() == square && !mv.is_castling();
            hunting.legal_moves().filter(takes).any(|mv| exchange(&hunting, mv) > 0)
        }
        // While a king is in check, the captures cannot be played out.
        None => {
            defenders(position, square).is_empty()
                || attackers.into_iter().any(|attacker| worth(position, attacker) < worth(position, square))
        }
    }
}

/// Whether the piece on `square`, whose side is to move, is lost where it stands and wherever it goes.
pub(super) fn is_trapped(position: &Position, square: Square) -> bool {
    let mut flights = position.legal_moves().filter(|mv| mv.from() == square);
    !position.is_check() && is_in_danger(position, square) && flights.all(|mv| exchange(position, mv) < 0)
}

/// The mate in one that the side to move must guard against.
pub(super) fn mate_threat(position: &Position) -> Option<LineMove> {
    let passed = position.after_null()?;
    passed.legal_moves().map(|mv| LineMove::new(passed, mv)).find(|step| step.after.is_checkmate())
}

/// Whether the king is mated along its first rank, and only its own men keep it from stepping forward.
pub(super) fn is_back_rank_mate(position: &Position) -> bool {
    let (side, board) = (position.turn(), position.board());
    let (king, rank) = (position.king(side), side.rank(0).squares());
    let ahead = attacks::king(king) & !rank;
    let is_along_rank = (position.checkers() & rank & board.straight_sliders()).any();
    let is_only_blocked = |square| board.side(side).has(square) && board.attackers(square, !side).is_empty();
    position.is_checkmate() && rank.has(king) && is_along_rank && ahead.into_iter().all(is_only_blocked)
}

/// Whether the kings face each other with one square between them.
pub(super) fn are_kings_opposed(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|side| position.king(side));
    white.distance(black) == 2 && (white.file() == black.file() || white.rank() == black.rank())
}
