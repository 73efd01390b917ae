//! Why castling is refused.

use super::{IllegalMove, Reason};
use crate::chess::castling::CastlingPath;
use crate::chess::{Bitboard, CastlingSide, Position};

pub(super) fn explain(position: &Position, side: CastlingSide) -> IllegalMove {
    let (board, us) = (position.board(), position.turn());
    let king = position.king(us);
    let refuse = |reason, culprits, why: String| {
        let message = format!("You cannot castle {}: {why}", side.name());
        IllegalMove::new(reason, culprits, message).between(Some(king), side.king_target(us))
    };
    let Some(rook) = position.castling_rook(us, side) else {
        return refuse(Reason::CastlingRights, Bitboard::EMPTY, "the king or that rook has moved or is gone".into());
    };
    let path = CastlingPath::new(us, king, rook);
    let blockers = path.vacant & board.occupied();
    if blockers.any() {
        let verb = if blockers.has_several() { "are" } else { "is" };
        return refuse(Reason::CastlingBlocked, blockers, format!("{} {verb} in the way", board.describe(blockers)));
    }
    if position.is_check() {
        let why = format!("your king is in check from {}", board.describe(position.checkers()));
        return refuse(Reason::CastlingOutOfCheck, position.checkers(), why);
    }
    let occupied = board.occupied() ^ king.bit() ^ rook.bit();
    let attackers = |square| board.attackers_through(square, occupied) & board.side(!us);
    let attacked = path.walked.into_iter().filter(|&square| attackers(square).any());
    let square = attacked.min_by_key(|square| square.distance(king)).unwrap_or(king);
    let why = format!("{square} is attacked by {}", board.describe(attackers(square)));
    refuse(Reason::CastlingThroughCheck, attackers(square), why)
}
