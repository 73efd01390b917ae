//! Finding the motifs of a winning line. A pattern counts only if the line goes on to profit from it.

use std::cmp::Reverse;

use super::play::{LineMove, attacks_from, behind, capture_of, defenders, is_in_danger, named, worth};
use crate::chess::{Bitboard, PieceKind, Position, Square, attacks};
use crate::coach::review::Motif;
use crate::engine::exchange::{exchange, piece_value};
use crate::text::join_words;

/// What one move of a line does: "fork", "the king and the rook on a8".
pub(super) struct Tactic {
    pub motif: Motif,
    /// The move's index in the line.
    pub ply: usize,
    /// It takes a plain -s in the third person.
    pub verb: &'static str,
    pub object: String,
    /// The centipawns that it puts at stake.
    pub stake: i32,
}

struct SpottedTactic {
    verb: &'static str,
    object: String,
    stake: i32,
}

/// Each is given a line from the move in question up to the point where the gain is made.
type Detector = fn(&[LineMove]) -> Option<SpottedTactic>;

const DETECTORS: [(Motif, Detector); 8] = [
    (Motif::Fork, fork),
    (Motif::Skewer, skewer),
    (Motif::DiscoveredAttack, discovery),
    (Motif::Pin, pinned_target),
    (Motif::Pin, pinned_defender),
    (Motif::TrappedPiece, trap),
    (Motif::Promotion, promotion),
    (Motif::HangingPiece, hanging_piece),
];

/// The tactics of the side that starts `steps`, the weightiest first. `last` is the move before the line.
pub(super) fn find(steps: &[LineMove], last: Option<&LineMove>) -> Vec<Tactic> {
    let mut found = Vec::new();
    for ply in (0..steps.len()).step_by(2) {
        for (motif, detect) in DETECTORS {
            if motif == Motif::HangingPiece && (ply > 0 || last.is_some_and(|last| is_trade(last, &steps[0]))) {
                continue;
            }
            let tactic = |SpottedTactic { verb, object, stake }| Tactic { motif, ply, verb, object, stake };
            found.extend(detect(&steps[ply..]).map(tactic));
        }
    }
    found.sort_by_key(|tactic| Reverse(tactic.stake - 20 * tactic.ply as i32));
    found
}

/// Whether `reply` only takes back what `capture` took.
pub(super) fn is_trade(capture: &LineMove, reply: &LineMove) -> bool {
    let value = |step: &LineMove| step.captured().map_or(0, piece_value);
    reply.captures_on(capture.to()) && value(capture) >= value(reply)
}

fn hanging_piece(steps: &[LineMove]) -> Option<SpottedTactic> {
    let step = &steps[0];
    let kind = step.captured().filter(|&kind| kind != PieceKind::Pawn)?;
    let is_kept =
        !steps.iter().skip(1).take(1).any(|reply| reply.captured().map_or(0, piece_value) >= piece_value(kind));
    (is_kept && defenders(&step.before, step.to(), step.from()).is_empty()).then(|| SpottedTactic {
        verb: "take",
        object: format!("the undefended {kind} on {}", step.to()),
        stake: piece_value(kind) + 1,
    })
}

fn fork(steps: &[LineMove]) -> Option<SpottedTactic> {
    let (step, position) = (&steps[0], &steps[0].after);
    let (forker, value) = (step.to(), worth(position, step.to()));
    let is_prize = |&target: &Square| {
        let is_loose = defenders(position, target, forker).is_empty() && !attacks_from(position, target).has(forker);
        worth(position, target) > value || (is_loose && worth(position, target) > 100)
    };
    let mut prizes: Vec<Square> = step.targets().into_iter().filter(is_prize).collect();
    prizes.sort_by_key(|&target| Reverse(worth(position, target)));
    let later = &steps[1..];
    // A victim may also sell itself for the forking piece.
    let is_sold = |target| later.first().is_some_and(|reply| reply.from() == target && reply.captures_on(forker));
    let is_won = |target| match capture_of(later, target) {
        Some(1) if is_sold(target) => worth(position, target) > value,
        Some(at @ ..=3) => later[at].from() == forker,
        _ => false,
    };
    let won = prizes.iter().copied().find(|&target| is_won(target))?;
    (prizes.len() >= 2 && (is_sold(won) || !later[0].captures_on(forker))).then(|| SpottedTactic {
        verb: "fork",
        object: join_words(prizes.iter().take(3).map(|&target| named(position, target)), "and"),
        stake: worth(position, won),
    })
}

fn skewer(steps: &[LineMove]) -> Option<SpottedTactic> {
    let [step, flight, capture, ..] = steps else { return None };
    let (position, front) = (&step.after, flight.from());
    if !step.targets().has(front) {
        return None;
    }
    let rear = behind(position, step.to(), front)?;
    let is_cashed = capture.from() == step.to() && capture.captures_on(rear) && !capture.after.is_checkmate();
    (is_cashed && (101..worth(position, front)).contains(&worth(position, rear))).then(|| SpottedTactic {
        verb: "skewer",
        object: format!("{} and {} behind it", named(position, front), named(position, rear)),
        stake: worth(position, rear),
    })
}

fn discovery(steps: &[LineMove]) -> Option<SpottedTactic> {
    let (step, position) = (&steps[0], &steps[0].after);
    let (board, king) = (position.board(), position.king(!step.side()));
    let uncovered = |slider: Square| {
        let target = behind(&step.before, slider, step.from())?;
        (target != step.to() && attacks_from(position, slider).has(target)).then_some((slider, target))
    };
    let others = board.side(step.side()) & !step.to().bit();
    let next_capture = steps.get(2).filter(|next| next.captured().is_some());
    let taken = |step: &LineMove| step.captured().map_or(0, piece_value);
    others.into_iter().filter(|_| !step.mv.is_castling()).filter_map(uncovered).find_map(|(slider, target)| {
        let by = named(position, slider);
        if target == king {
            let stake = taken(step).max(next_capture.map_or(0, taken)) + 1;
            return Some(SpottedTactic { verb: "uncover", object: format!("a check from {by}"), stake });
        }
        let is_cashed = next_capture.is_some_and(|next| next.from() == slider && next.captures_on(target));
        // The threat may also buy the time for the piece that moved to take something else.
        let is_decoy = worth(position, target) > worth(position, slider)
            && steps.get(1).is_some_and(|flight| flight.from() == target && flight.captured().is_none())
            && next_capture.is_some_and(|next| next.from() == step.to());
        (is_cashed || is_decoy).then(|| SpottedTactic {
            verb: "uncover",
            object: format!("an attack by {by} on {}", named(position, target)),
            stake: next_capture.map_or(0, taken),
        })
    })
}

/// The slider that pins the piece on `square`, and what it is pinned to: the king, or a piece that would be lost.
fn pin_on(position: &Position, square: Square) -> Option<(Square, Square)> {
    let pinners = position.board().attackers(square, !position.piece_at(square)?.color);
    let pins = pinners.into_iter().filter_map(|pinner| Some((pinner, behind(position, pinner, square)?)));
    pins.filter(|&(pinner, rear)| worth(position, rear) > worth(position, square).max(worth(position, pinner)))
        .max_by_key(|&(_, rear)| worth(position, rear))
}

/// A piece is won because it cannot run.
fn pinned_target(steps: &[LineMove]) -> Option<SpottedTactic> {
    let (step, position, later) = (&steps[0], &steps[0].after, &steps[1..]);
    step.targets().into_iter().find_map(|target| {
        let (pinner, rear) = pin_on(position, target)?;
        let at = capture_of(later, target).filter(|&at| at <= 3)?;
        let has_stayed = attacks::line(pinner, rear).has(later[at].to());
        let is_threatened = worth(position, target) > worth(position, step.to()) || is_in_danger(position, target);
        let (victim, shield) = (named(position, target), named(position, rear));
        let (verb, object) = if pinner == step.to() {
            ("pin", format!("{victim} to {shield}"))
        } else {
            ("attack", format!("{victim}, which is pinned to {shield}"))
        };
        let is_the_reason = !position.is_check() && (is_threatened || pinner == step.to());
        (has_stayed && is_the_reason).then_some(SpottedTactic { verb, object, stake: worth(position, target) })
    })
}

/// A piece stands safely where only a pinned one could take it.
fn pinned_defender(steps: &[LineMove]) -> Option<SpottedTactic> {
    let (step, position) = (&steps[0], &steps[0].after);
    if step.captured().is_none() && !position.is_check() {
        return None;
    }
    let guards: Bitboard = position.board().attackers(step.to(), !step.side());
    guards.into_iter().find_map(|guard| {
        let (pinner, rear) = pin_on(position, guard)?;
        let would_pay =
            worth(position, guard) <= worth(position, step.to()) || defenders(position, step.to(), guard).is_empty();
        // If the guard takes all the same, the line must show what that costs.
        let is_held = match steps.get(1).filter(|reply| reply.captures_on(step.to())) {
            Some(reply) => reply.from() == guard && steps.get(2).is_some_and(|next| next.captures_on(rear)),
            None => !attacks::line(pinner, rear).has(step.to()),
        };
        let reason = format!("as {} is pinned to {}", named(position, guard), named(position, rear));
        let (verb, object) = match step.captured_on() {
            Some(square) => ("take", format!("{}, {reason}", named(&step.before, square))),
            None => ("give", format!("check, {reason}")),
        };
        (would_pay && is_held).then_some(SpottedTactic {
            verb,
            object,
            stake: step.captured().map_or(0, piece_value) + 2,
        })
    })
}

fn trap(steps: &[LineMove]) -> Option<SpottedTactic> {
    let (step, position, later) = (&steps[0], &steps[0].after, &steps[1..]);
    let board = position.board();
    let pieces = board.side(!step.side()) & !board.kind(PieceKind::Pawn) & !board.kind(PieceKind::King);
    let is_trapped = |&square: &Square| {
        let mut flights = position.legal_moves().filter(|mv| mv.from() == square);
        capture_of(later, square).is_some_and(|at| at <= 3)
            && is_in_danger(position, square)
            && !is_in_danger(&step.before, square)
            && pin_on(position, square).is_none()
            && flights.all(|mv| exchange(position, mv) < 0)
    };
    if position.is_check() {
        return None;
    }
    let square = pieces.into_iter().find(is_trapped)?;
    Some(SpottedTactic { verb: "trap", object: named(position, square), stake: worth(position, square) - 1 })
}

fn promotion(steps: &[LineMove]) -> Option<SpottedTactic> {
    let (step, kind) = (&steps[0], steps[0].mv.promotion()?);
    let is_kept = capture_of(&steps[1..], step.to()).is_none();
    is_kept.then(|| SpottedTactic { verb: "make", object: format!("a new {kind}"), stake: piece_value(kind) - 100 })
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
