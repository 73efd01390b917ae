//! Good moves that deserve a word: a sound sacrifice, the only move, and the punishment of an error.

use super::advice::{achievement, winnings};
use super::board::lead;
use super::inquiry::Inquiry;
use super::phrase::{Phrase, phrase, piece};
use super::play::LineMove;
use crate::chess::{Move, Position};
use crate::coach::review::figures::loss;
use crate::engine::Score;
use crate::engine::exchange::{best_capture, exchange};
use crate::engine::human::{Recent, surprises};
use crate::game::{Game, NodeId};

/// The points of win% that every other move has to lose.
const ONLY_MOVE_GAP: f64 = 15.0;
/// The negative logarithm of the chance that a club player finds a move, from which it is no matter of course.
const LEAST_SURPRISE: f32 = 0.9;

fn is_offer(position: &Position, mv: Move) -> bool {
    exchange(position, mv) <= -200 && best_capture(&position.after(mv)) >= 200
}

fn is_hard_to_find(game: &Game, node: NodeId) -> bool {
    let earlier: Vec<NodeId> = game.ancestry(node).skip(1).take(2).filter(|&node| node != NodeId::ROOT).collect();
    let recent = earlier.iter().rev().fold(Recent::NONE, |recent, &node| recent.then(game.mv(node)));
    surprises(game.position_before(node), recent)
        .any(|(mv, surprise)| mv == game.mv(node) && surprise >= LEAST_SURPRISE)
}

/// Whether the move at `node`, which a quick look found best, may be a sacrifice or the only move. `second` gives the
/// score of the next best.
pub(in crate::coach::review) fn may_deserve_praise(
    game: &Game,
    node: NodeId,
    score: Score,
    second: impl FnOnce() -> Option<Score>,
) -> bool {
    let (position, mv) = (game.position_before(node), game.mv(node));
    let is_only = || is_hard_to_find(game, node) && second().is_some_and(|other| loss(score, other) >= ONLY_MOVE_GAP);
    !mv.is_null() && score.centipawns() > -150 && (is_offer(position, mv) || is_only())
}

/// `inquiry` has the move played as its best. `follows_error` says that the move before was a mistake or a blunder.
pub(super) fn praise(inquiry: &Inquiry, follows_error: bool) -> Option<Phrase> {
    let (played, score) = (inquiry.played(), inquiry.case.after);
    if played.mv.is_null() || score.centipawns() <= -150 {
        return None;
    }
    let second = || inquiry.prober.best_of(&played.before, |mv| mv != played.mv).map(|line| line.score);
    let with_point = |opening: Phrase, point: Option<Phrase>| {
        let whole = point.map(|point| phrase!("{}: it {}.", opening.clone(), point)).filter(Phrase::is_sound);
        Some(whole.unwrap_or_else(|| phrase!("{}.", opening)))
    };
    // Where anything wins, giving a piece away takes no courage.
    let is_needed = |other: Score| score.centipawns() >= other.centipawns() && other.centipawns() < 700;
    if is_sacrifice(inquiry) && second().is_some_and(is_needed) {
        return with_point(
            phrase!("{} is a sound sacrifice of {}", played, piece(&played.after, played.to())),
            winnings(inquiry),
        );
    }
    if follows_error && let Some(point) = winnings(inquiry).filter(|_| !played.after.is_checkmate()) {
        return with_point(phrase!("{} punishes the mistake", played), Some(point));
    }
    let own = inquiry.prober.score(&played.after).for_previous_mover();
    let is_far_behind = |other| loss(score, other).min(loss(own, other)) >= ONLY_MOVE_GAP;
    if is_hard_to_find(inquiry.case.game, inquiry.case.node) && second().is_some_and(is_far_behind) {
        return with_point(phrase!("{} is the only good move", played), achievement(inquiry));
    }
    None
}

/// The piece can be taken, and if the line takes it, the mover stays behind for two moves or mates.
fn is_sacrifice(inquiry: &Inquiry) -> bool {
    let (played, side) = (inquiry.played(), inquiry.mover());
    let is_down =
        |step: &LineMove| lead(&step.after, side) <= lead(&played.before, side) - 200 || step.after.is_checkmate();
    let is_taken = inquiry.replies().first().is_some_and(|reply| reply.captures_on(played.to()));
    is_offer(&played.before, played.mv) && is_taken && inquiry.replies().iter().take(3).all(is_down)
}
