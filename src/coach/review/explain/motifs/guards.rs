//! The motifs in which one move prepares the next: a guard is drawn off or taken, a piece is lured, a recapture waits.

use super::Tactic;
use crate::chess::{PieceKind, Square};
use crate::coach::review::Motif;
use crate::coach::review::explain::board::{attacks_from, is_in_danger};
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::phrase::{phrase, piece, square};
use crate::coach::review::explain::play::LineMove;
use crate::engine::exchange::{exchange, piece_value};

/// Whether the move offers more than it takes.
fn is_offer(step: &LineMove) -> bool {
    step.taken() < piece_value(step.kind())
}

/// A guard has to take, or to meet a check, and leaves what it guarded. After an even trade it was overloaded.
pub(super) fn deflection(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let [step, answer, blow, ..] = steps else { return None };
    let (guard, post) = (answer.from(), blow.to());
    let is_forced = answer.captures_on(step.to()) || step.gives_check();
    let was_guarded = attacks_from(&step.after, guard).has(post);
    // A piece that was there for the taking in any case owes nothing to the deflection.
    let was_lost = blow.taken() > piece_value(blow.kind()) && blow.kind() != PieceKind::King;
    if !is_forced || !was_guarded || was_lost || !blow.changes_material() || post == answer.to() || post == step.to() {
        return None;
    }
    let (guard_words, at) = (piece(&step.after, guard), &step.after);
    let duty = if blow.captured().is_some() { piece(&blow.before, post) } else { square(at, post) };
    let duty =
        duty.stating(at, guard, Fact::Reaches(post)).stating(&answer.after, answer.to(), Fact::DoesNotReach(post));
    let stake = blow.taken() + blow.mv.promotion().map_or(0, piece_value);
    Some(if is_offer(step) || !answer.captures_on(step.to()) {
        Tactic::new(Motif::Deflection, "draw", phrase!("{} away from guarding {}", guard_words, duty), stake)
    } else {
        let object = phrase!("{}, which cannot both take back and guard {}", guard_words, duty);
        Tactic::new(Motif::Overloading, "overload", object, stake)
    })
}

/// A king, queen or rook has to take, and is hit on the square that it was lured to.
pub(super) fn attraction(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let [bait, bite, blow, rest @ ..] = steps else { return None };
    let (lured, cash) = (bite.kind(), rest.get(1));
    let is_hit = match lured {
        PieceKind::King => blow.gives_check() && (is_offer(bait) || cash.is_some_and(LineMove::changes_material)),
        PieceKind::Queen | PieceKind::Rook => cash.is_some_and(|cash| cash.captures_on(bite.to())),
        _ => false,
    };
    if !bite.captures_on(bait.to()) || !is_hit {
        return None;
    }
    let post = square(&bite.after, bite.to());
    let is_forked = |&other: &Square| other != bite.to() && other != rest[0].to() && blow.targets().has(other);
    let king = Some(blow.after.king(bite.side())).filter(|&king| king != bite.to() && blow.targets().has(king));
    let object = match king.or_else(|| cash.and_then(LineMove::captured_on).filter(is_forked)) {
        Some(other) if blow.targets().has(bite.to()) => {
            let other = piece(&blow.after, other).stating(&blow.after, blow.to(), Fact::Reaches(other));
            phrase!("the {lured} to {}, where {} forks it and {}", post, blow, other)
        }
        _ => phrase!("the {lured} to {}, where {} attacks it", post, blow),
    };
    let attacker = blow.after.board().attackers(bite.to(), bait.side()).first()?;
    let object = object.stating(&blow.after, attacker, Fact::Reaches(bite.to()));
    // After an even trade, what the next move does tells the story better.
    Some(Tactic::new(
        Motif::Attraction,
        "lure",
        object,
        if is_offer(bait) { cash.map_or(0, LineMove::taken) } else { 0 },
    ))
}

pub(super) fn capture_of_defender(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let [step, answer, blow, ..] = steps else { return None };
    let (guard, post): (Square, Square) = (step.captured_on()?, blow.captured_on()?);
    let is_freed = !is_in_danger(&step.before, post) && exchange(&blow.before, blow.mv) >= blow.taken();
    let is_for_its_own_sake =
        exchange(&step.before, step.mv) >= step.taken().min(200) && !answer.captures_on(step.to());
    if !is_freed
        || is_for_its_own_sake
        || !attacks_from(&step.before, blow.from()).has(post) && step.gives_check()
        || post == answer.to()
        || blow.from() == step.to()
        || step.before.is_check()
        || step.gives_check() && !answer.captures_on(step.to())
    {
        return None;
    }
    let object = phrase!("{}, which guards {}", piece(&step.before, guard), piece(&step.before, post));
    let object = object.stating(&step.before, guard, Fact::Reaches(post));
    Some(Tactic::new(Motif::CapturingDefender, "remove", object, blow.taken()))
}

/// A recapture is put off for one forcing move, which gains something.
pub(super) fn intermezzo(steps: &[LineMove], last: Option<&LineMove>) -> Option<Tactic> {
    let ([step, answer, recapture, ..], last) = (steps, last.filter(|last| last.captured().is_some())?) else {
        return None;
    };
    let could_at_once = step.before.is_legal(recapture.mv) && recapture.captures_on(last.to());
    if !could_at_once || step.to() == last.to() || answer.to() == last.to() {
        return None;
    }
    let object = phrase!("in before {} takes back", recapture);
    Some(Tactic::new(Motif::Intermezzo, "slip", object, step.taken().max(recapture.taken())))
}
