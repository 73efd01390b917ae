//! What a good move is for, when it wins nothing: a capture, a defence, or a deed.

use std::cmp::Ordering;

use super::board::{attacks_from, is_in_danger, mate_threat, worth};
use super::claim::{Claim, Fact};
use super::deed::{Aim, Deed, threat};
use super::pawns::is_doubled;
use super::phrase::{Phrase, phrase, piece, square};
use super::play::LineMove;
use super::probe::Prober;
use crate::chess::{PieceKind, Position, Square};
use crate::engine::exchange::{exchange, piece_value};

/// "develops the knight", for the first of `steps`. `last` is the move before it.
pub(super) fn purpose(steps: &[LineMove], last: Option<&LineMove>, prober: &Prober) -> Option<Phrase> {
    let step = steps.first()?;
    match (step.captured(), step.mv.promotion()) {
        (Some(_), _) => capture(steps, last),
        (None, Some(kind)) => Some(phrase!("promotes to a {kind}")),
        (None, None) if step.before.is_check() => {
            threat(step, None).filter(|_| !is_taken(steps)).map(|deed| deed.does())
        }
        (None, None) => {
            // A pawn that steps out of danger with a threat is moved for the threat.
            let saves = defence(step).filter(|_| !is_taken(steps));
            let deed = || Deed::of(steps, prober);
            match saves {
                Some(_) if step.kind() == PieceKind::Pawn && !step.threats().is_empty() => {
                    deed().map(|it| it.does()).or(saves)
                }
                Some(_) => saves,
                None => deed().map(|it| it.does()),
            }
        }
    }
}

/// "stops White's Nd5", if `reply` was sound after the move played and after `best` is illegal or loses material.
pub(super) fn prevention(best: &LineMove, reply: &LineMove) -> Option<Phrase> {
    let (at, mv) = (&best.after, reply.mv);
    let has_gone = reply.captured().is_some() && at.captured(mv).is_none() || best.captures_on(reply.from());
    let is_guarded =
        attacks_from(at, best.to()).has(reply.to()) && !attacks_from(&best.before, best.from()).has(reply.to());
    let is_ruled_out = !at.is_legal(mv) || is_guarded && exchange(at, mv) < 0 && exchange(&reply.before, mv) >= 0;
    let was_possible = best.before.after_null().is_some_and(|passed| passed.is_legal(mv) && exchange(&passed, mv) >= 0);
    (is_ruled_out && was_possible && !has_gone && !best.gives_check()).then(|| match at.is_legal(mv) {
        _ if reply.after.is_checkmate() => phrase!("stops the mate"),
        true => {
            let (enemy, kind) = (reply.side(), reply.kind());
            phrase!("guards {} against {enemy}'s {kind}", square(at, reply.to()))
        }
        false => phrase!("stops {}'s {}", reply.side().pick("White", "Black"), reply),
    })
}

/// Whether the piece that makes the first move is captured at once.
fn is_taken(steps: &[LineMove]) -> bool {
    steps.get(1).is_some_and(|reply| reply.captures_on(steps[0].to()))
}

/// For a move that does nothing more notable: where it goes, and what the line follows it with.
pub(super) fn manoeuvre(steps: &[LineMove]) -> Phrase {
    let (step, kind, to) = (&steps[0], steps[0].kind(), steps[0].to());
    let deed = match kind {
        _ if step.captured().is_some() => return phrase!("takes on {to}"),
        _ if step.gives_check() => phrase!("gives check"),
        PieceKind::King if step.before.is_check() => phrase!("steps out of check"),
        _ if step.before.is_check() => phrase!("blocks the check"),
        PieceKind::Pawn => phrase!("advances the pawn to {to}"),
        _ => phrase!("brings the {kind} to {to}"),
    };
    match steps.get(2).filter(|next| next.captured().is_none()) {
        Some(next) => phrase!("{}, with {} to follow", deed, next),
        None => deed,
    }
}

fn capture(steps: &[LineMove], last: Option<&LineMove>) -> Option<Phrase> {
    let (step, own) = (&steps[0], steps[0].kind());
    let (kind, victim, at) =
        (step.captured()?, piece(&step.before, step.captured_on()?), square(&step.before, step.to()));
    if last.is_some_and(|last| last.captures_on(step.to())) && !(is_taken(steps) && own == kind) {
        return Some(phrase!("takes back on {} with the {own}", at));
    } else if let Some(answer) =
        steps.get(1).filter(|it| it.taken() >= step.taken() && !is_taken(steps) && !is_taken(&steps[1..]))
        && (answer.taken() > 100 || side_effect(step).is_none())
    {
        return Some(phrase!("takes {}, though {} is lost too", victim, piece(&answer.before, answer.captured_on()?)));
    } else if !is_taken(steps) {
        return Some(match side_effect(step) {
            Some(effect) => phrase!("takes {} and {}", victim, effect),
            None => phrase!("takes {}", victim),
        });
    }
    match piece_value(kind).cmp(&piece_value(own)) {
        Ordering::Equal if own == kind => Some(phrase!("trades {own}s on {}{}", at, doubling(&steps[1]))),
        Ordering::Equal => Some(phrase!("trades the {own} for {}{}", victim, doubling(&steps[1]))),
        Ordering::Greater => Some(phrase!("takes {} for a {own}", victim)),
        Ordering::Less => None,
    }
}

fn doubling(recapture: &LineMove) -> Phrase {
    let (at, side) = (&recapture.after, recapture.side());
    match is_doubled(at, recapture.to()) && !is_doubled(&recapture.before, recapture.from()) {
        true => phrase!(" and doubles {side}'s pawns").stating(at, recapture.to(), Fact::Doubled),
        false => Phrase::default(),
    }
}

pub(super) fn defence(step: &LineMove) -> Option<Phrase> {
    let (before, after) = (&step.before, &step.after);
    if let Some(threat) = mate_threat(before)
        && !step.gives_check()
        && !after.legal_moves().any(|mv| after.after(mv).is_checkmate())
    {
        let words = phrase!("stops the mate on {}", square(before, threat.to()));
        return Some(words.given(Claim::Mates { from: threat.before, line: vec![threat.mv] }));
    }
    let mut threatened: Vec<Square> =
        before.board().side(step.side()).into_iter().filter(|&own| is_in_danger(before, own)).collect();
    threatened.sort_by_key(|&own| -worth(before, own));
    threatened.into_iter().find_map(|own| rescue(step, own))
}

/// What the move does for the piece on `victim`, which could be taken.
pub(super) fn rescue(step: &LineMove, victim: Square) -> Option<Phrase> {
    let (before, after) = (&step.before, &step.after);
    let named = piece(before, victim).stating(before, victim, Fact::InDanger);
    let words = if victim == step.from() {
        phrase!("moves {} to safety", named).stating(after, step.to(), Fact::Safe)
    } else if step.captured().is_some() && attacks_from(before, step.to()).has(victim) {
        phrase!("takes {}, which attacks {}", piece(before, step.to()), named)
    } else if step.gives_check() {
        return None;
    } else if after.board().attackers(victim, step.side()).len() > before.board().attackers(victim, step.side()).len() {
        phrase!("guards {}", named).stating(after, victim, Fact::Safe)
    } else {
        let attackers = |at: &Position| at.board().attackers(victim, !step.side()).len();
        (attackers(after) < attackers(before))
            .then(|| phrase!("shields {}", named).stating(after, victim, Fact::Safe))?
    };
    words.is_sound().then_some(words)
}

/// What a capture does besides.
pub(super) fn side_effect(step: &LineMove) -> Option<Phrase> {
    let is_weighty = |deed: &Deed| !matches!(deed.aim, Aim::Attack(at) if worth(&step.after, at) == 100);
    threat(step, None)
        .filter(is_weighty)
        .map(|deed| deed.does())
        .or_else(|| step.gives_check().then(|| phrase!("gives check")))
}
