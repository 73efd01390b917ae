//! Static exchange evaluation: what a move wins once both sides have made every worthwhile capture on its square.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Board, Color, Move, MoveList, PieceKind, Position, Square, attacks};

/// The textbook value in centipawns. The king is never taken, and counts nothing.
#[inline(always)]
pub(crate) const fn piece_value(kind: PieceKind) -> i32 {
    [100, 300, 300, 500, 900, 0][kind.index()]
}

/// What the move takes and what it promotes to, before any reply.
#[inline(always)]
pub(super) fn immediate_gain(position: &Position, mv: Move) -> i32 {
    let promotion = mv.promotion().map_or(0, |kind| piece_value(kind) - piece_value(PieceKind::Pawn));
    position.captured(mv).map_or(0, piece_value) + promotion
}

/// Centipawns that the legal move `mv` wins, or loses if negative. A pinned piece does not recapture.
pub(crate) fn exchange(position: &Position, mv: Move) -> i32 {
    if mv.is_castling() {
        return 0;
    }
    let (board, to, mut side) = (position.board(), mv.to(), position.turn());
    let mut occupied = board.occupied() ^ mv.from().bit() | to.bit();
    if mv.is_en_passant() {
        occupied ^= to.shifted(-side.forward()).bit();
    }
    // What each capture of the series takes.
    let mut takings = ArrayVec::<i32, 32>::new();
    let mut target = mv.promotion().unwrap_or(mv.kind());
    let mut attackers = board.attackers_through(to, occupied) & occupied;
    while target != PieceKind::King {
        side = !side;
        let free = |&from: &Square| !is_pinned(board, side, position.king(side), from, to, occupied);
        let ours = attackers & board.side(side);
        if ours.is_empty() {
            break;
        }
        let cheapest = |kind| Some((kind, (ours & board.kind(kind)).into_iter().find(free)?));
        let Some((kind, from)) = PieceKind::ALL.into_iter().find_map(cheapest) else { break };
        occupied ^= from.bit();
        attackers |= attacks::bishop(to, occupied) & board.diagonal_sliders();
        attackers |= attacks::rook(to, occupied) & board.straight_sliders();
        attackers &= occupied;
        let is_king_barred = kind == PieceKind::King && (attackers & board.side(!side)).any();
        if is_king_barred || takings.try_push(piece_value(target)).is_err() {
            break;
        }
        target = kind;
    }
    immediate_gain(position, mv) - takings.iter().rev().fold(0, |reply, taken| (taken - reply).max(0))
}

/// What the side to move wins by its best capture or promotion, if anything.
pub(crate) fn best_capture(position: &Position) -> i32 {
    let mut captures = MoveList::new();
    position.push_forcing_moves(&mut captures);
    let better = |best, &capture| {
        if immediate_gain(position, capture) > best { exchange(position, capture).max(best) } else { best }
    };
    captures.iter().fold(0, better)
}

#[inline(always)]
fn is_pinned(board: &Board, side: Color, king: Square, from: Square, to: Square, occupied: Bitboard) -> bool {
    let line = attacks::line(king, from);
    let suspects = line & board.side(!side) & occupied;
    if from == king || suspects.is_empty() || line.has(to) {
        return false;
    }
    (board.attackers_through(king, occupied ^ from.bit()) & suspects).any()
}

/// Whether `exchange` is at least `threshold`. Most moves are settled without playing the captures out.
#[inline(always)]
pub(super) fn gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let best = immediate_gain(position, mv);
    let worst = best - piece_value(mv.promotion().unwrap_or(mv.kind()));
    best >= threshold && (worst >= threshold || exchange(position, mv) >= threshold)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_are_played_out() {
        for (fen, san, gain) in [
            ("4k3/8/2p5/3p4/8/8/3R4/4K3 w - -", "Rxd5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            ("4k3/8/2p5/3p4/B7/8/3R4/4K3 w - -", "Rxd5", 100),
            ("4k3/3p4/8/8/8/8/3R4/4K3 w - -", "Rxd7", -400),
            ("4k3/3p4/8/8/8/8/3R4/3RK3 w - -", "Rxd7", 100),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b8=Q", -100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "Nd5", -300),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_move(san).unwrap();
            assert_eq!(exchange(&position, mv), gain, "{san} in {fen}");
            assert!(gains_at_least(&position, mv, gain) && !gains_at_least(&position, mv, gain + 1));
        }
    }
}
