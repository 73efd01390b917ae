//! What the board alone says about a wrong move, in a beginner's words.

use super::Rebuke;
use crate::chess::{Move, PieceKind, Position};
use crate::engine::exchange::exchange;

pub(super) fn about(position: &Position, mv: Move, is_mate_wanted: bool) -> Option<Rebuke> {
    let after = position.after(mv);
    let with = |why: String, reply: Option<Move>| Some(Rebuke { why, line: [mv].into_iter().chain(reply).collect() });
    let named = |reply: Move| after.board().describe(reply.from().bit());
    let best_for_them = |reply: &Move| (exchange(&after, *reply), reply.kind() == PieceKind::King);
    if !after.has_legal_move() {
        let why = format!("That is stalemate, a draw: {} is not in check, but has no move.", after.turn());
        return if after.is_check() { None } else { with(why, None) };
    }
    if is_mate_wanted && !after.is_check() {
        return with("That is not check, so it cannot be mate: you must attack the king.".into(), None);
    }
    if is_mate_wanted {
        let reply = after.legal_moves().max_by_key(best_for_them)?;
        let escape = match after.captured(reply) {
            Some(victim) => format!("{} takes your {victim}", named(reply)),
            None if reply.kind() == PieceKind::King => format!("the king steps to {}", reply.to()),
            None => format!("{} blocks on {}", named(reply), reply.to()),
        };
        return with(format!("That is check, but not mate: {escape}."), Some(reply));
    }
    let captures = after.legal_moves().filter(|reply| reply.to() == mv.to() && after.captured(*reply).is_some());
    let reply = captures.max_by_key(best_for_them).filter(|_| exchange(position, mv) < 0)?;
    with(format!("There {} takes your {}.", named(reply), after.captured(reply)?), Some(reply))
}
