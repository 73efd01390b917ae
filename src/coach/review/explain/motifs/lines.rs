//! The motifs of ranks, files and diagonals: skewers, discovered attacks and pins.

use super::Tactic;
use crate::chess::{Position, Square, attacks};
use crate::coach::review::Motif;
use crate::coach::review::explain::board::{attacks_from, behind, defenders, is_in_danger, mate_threat, pin_on, worth};
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::phrase::{Phrase, phrase, piece};
use crate::coach::review::explain::play::{LineMove, capture_of};
use crate::engine::exchange::exchange;

fn looking_through(words: Phrase, at: &Position, slider: Square, front: Square, rear: Square) -> Phrase {
    words.stating(at, slider, Fact::LooksThrough { front, rear })
}

pub(super) fn skewer(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let [step, flight, capture, ..] = steps else { return None };
    let (position, front, slider) = (&step.after, flight.from(), capture.from());
    let rear = behind(position, slider, front).filter(|&rear| capture.captures_on(rear))?;
    let is_driven = front == position.king(flight.side()) && position.is_check() || is_in_danger(position, front);
    let pays = exchange(&capture.before, capture.mv) > 0 && capture.taken() > 100;
    if slider != step.to()
        || !is_driven
        || !pays
        || capture.after.is_checkmate()
        || worth(position, rear) >= worth(position, front)
    {
        return None;
    }
    let object = phrase!("{} and {} behind it", piece(position, front), piece(position, rear));
    Some(Tactic::new(Motif::Skewer, "skewer", looking_through(object, position, slider, front, rear), capture.taken()))
}

pub(super) fn discovery(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let (step, position) = (&steps[0], &steps[0].after);
    if step.mv.is_castling() {
        return None;
    }
    let uncovered = |slider: Square| {
        let target = behind(&step.before, slider, step.from())?;
        (target != step.to() && attacks_from(position, slider).has(target)).then_some((slider, target))
    };
    let next_capture = steps.get(2).filter(|next| next.captured().is_some());
    let stake = next_capture.map_or(0, LineMove::taken);
    let others = position.board().side(step.side()) & !step.to().bit();
    let direct = others.into_iter().filter_map(uncovered).find_map(|(slider, target)| {
        let by = piece(position, slider).stating(position, slider, Fact::Reaches(target));
        if target == position.king(!step.side()) {
            let object = phrase!("a check from {}", by);
            return Some(Tactic::new(Motif::DiscoveredAttack, "uncover", object, stake.max(step.taken())));
        }
        let is_cashed = next_capture.is_some_and(|next| {
            next.from() == slider && next.captures_on(target) && exchange(&next.before, next.mv) > 0
        });
        // The threat may also buy the time for the piece that moved to take something else.
        let is_decoy = worth(position, target) > worth(position, slider)
            && steps.get(1).is_some_and(|flight| flight.from() == target && flight.captured().is_none())
            && next_capture.is_some_and(|next| next.from() == step.to());
        let object = phrase!("an attack on {} by {}", piece(position, target), by);
        (is_cashed || is_decoy).then(|| Tactic::new(Motif::DiscoveredAttack, "uncover", object, stake))
    });
    // The answer may have to take the last piece off the line itself.
    direct.or_else(|| {
        let (blow, target) = (next_capture?, next_capture?.to());
        let is_opened =
            attacks::between(blow.from(), target).has(step.from()) && target != steps[1].to() && target != step.to();
        let object = phrase!("the line from {} to {}", piece(position, blow.from()), piece(position, target));
        (is_opened && blow.from() != step.to() && exchange(&blow.before, blow.mv) > 0)
            .then(|| Tactic::new(Motif::DiscoveredAttack, "clear", object, stake))
    })
}

/// A piece is won because it cannot run.
pub(super) fn pinned_target(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let (step, position, later) = (&steps[0], &steps[0].after, &steps[1..]);
    // A pinner that is taken, and not taken back, has held nothing.
    if matches!(later, [answer, next, ..] if answer.captures_on(step.to()) && next.captured().is_none()) {
        return None;
    }
    step.targets().into_iter().find_map(|target| {
        let (pinner, rear) = pin_on(position, target)?;
        let falls = |square| capture_of(later, square).filter(|&at| at <= 3);
        // If the piece runs, the one behind it goes instead.
        let at = falls(target).or_else(|| falls(rear).filter(|&at| later[at].from() == pinner))?;
        let has_stayed = attacks::line(pinner, rear).has(later[at].to());
        let (victim, shield) = (piece(position, target), piece(position, rear));
        let (verb, object) = if pinner == step.to() {
            ("pin", phrase!("{} to {}", victim, shield))
        } else {
            ("attack", phrase!("{}, which is pinned to {}", victim, shield))
        };
        // A piece that is merely traded off on the line, or is one of two that are attacked, is not lost to the pin.
        let is_won = exchange(&later[at].before, later[at].mv) > 0 && step.taken() < later[at].taken();
        let is_absolute = rear == position.king(!step.side());
        let is_alone = is_absolute || step.threats().iter().all(|&other| other == target);
        let is_the_reason =
            !position.is_check() && is_won && is_alone && (is_in_danger(position, target) || pinner == step.to());
        let object = looking_through(object, position, pinner, target, rear);
        (has_stayed && is_the_reason).then(|| Tactic::new(Motif::Pin, verb, object, later[at].taken()))
    })
}

/// A piece stands safely where only a pinned one could take it.
pub(super) fn pinned_defender(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let (step, position) = (&steps[0], &steps[0].after);
    position.board().attackers(step.to(), !step.side()).into_iter().find_map(|guard| {
        let (pinner, rear) = pin_on(position, guard)?;
        let would_pay =
            worth(position, guard) < worth(position, step.to()) || defenders(position, step.to()).is_empty();
        let is_absolute = rear == position.king(!step.side());
        // If the guard takes all the same, the line must show what that costs.
        let is_held = match steps.get(1).filter(|reply| reply.captures_on(step.to())) {
            Some(reply) => {
                reply.from() == guard && steps.get(2).is_some_and(|next| next.captures_on(rear)) && is_absolute
            }
            None => !attacks::line(pinner, rear).has(step.to()) && (is_absolute || step.captured().is_some()),
        };
        let reason = phrase!("as {} is pinned to {}", piece(position, guard), piece(position, rear));
        let reason = looking_through(reason, position, pinner, guard, rear);
        let (verb, object, stake) = match (step.captured_on(), step.threats().first()) {
            (Some(square), _) => ("take", phrase!("{}, {}", piece(&step.before, square), reason), step.taken() + 2),
            (None, _) if step.gives_check() => ("give", phrase!("check, {}", reason), 2),
            (None, _) if mate_threat(position).is_some() => ("threaten", phrase!("mate, {}", reason), 900),
            (None, Some(&target)) => {
                let stake = capture_of(&steps[1..], target).map_or(0, |_| worth(position, target) - 2);
                ("attack", phrase!("{} in safety, {}", piece(position, target), reason), stake)
            }
            (None, None) => return None,
        };
        (would_pay && is_held).then(|| Tactic::new(Motif::Pin, verb, object, stake))
    })
}
