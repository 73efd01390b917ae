//! The motifs of attacked pieces: one that is undefended, one that cannot run, and two at once.

use std::cmp::Reverse;

use super::Tactic;
use crate::chess::{PieceKind, Square};
use crate::coach::review::Motif;
use crate::coach::review::explain::board::{
    attacks_from, defenders, is_in_danger, is_trapped, mate_threat, officers, pin_on, worth,
};
use crate::coach::review::explain::claim::{Claim, Fact};
use crate::coach::review::explain::phrase::{Phrase, phrase, piece, square};
use crate::coach::review::explain::play::{LineMove, capture_of, is_trade};
use crate::engine::exchange::{exchange, piece_value};

pub(super) fn hanging_piece(steps: &[LineMove], last: Option<&LineMove>) -> Option<Tactic> {
    let step = &steps[0];
    let kind = step.captured().filter(|&kind| kind != PieceKind::Pawn)?;
    if last.is_some_and(|last| is_trade(last, step)) || steps.get(1).is_some_and(|reply| reply.taken() >= step.taken())
    {
        return None;
    }
    let object = phrase!("the undefended {kind} on {}", square(&step.before, step.to()));
    Some(Tactic::new(
        Motif::HangingPiece,
        "take",
        object.stating(&step.before, step.to(), Fact::Undefended),
        step.taken(),
    ))
}

pub(super) fn fork(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let (step, position, later) = (&steps[0], &steps[0].after, &steps[1..]);
    let (forker, value) = (step.to(), worth(position, step.to()));
    let is_prize = |&target: &Square| {
        let is_loose = defenders(position, target).is_empty() && !attacks_from(position, target).has(forker);
        worth(position, target) > value || (is_loose && worth(position, target) > 100)
    };
    let mut prizes: Vec<Square> = step.targets().into_iter().filter(is_prize).collect();
    prizes.sort_by_key(|&target| Reverse(worth(position, target)));
    // A victim may also sell itself for the forking piece.
    let is_sold = |target| later.first().is_some_and(|reply| reply.from() == target && reply.captures_on(forker));
    let is_won = |target| match capture_of(later, target) {
        Some(1) if is_sold(target) => worth(position, target) > value,
        at => at.is_some_and(|at| at <= 3) && !is_sold(target),
    };
    let [answer, next, ..] = later else { return None };
    let stake = match prizes.iter().copied().find(|&target| is_won(target)) {
        Some(won) if is_sold(won) => worth(position, won),
        // A dearer piece than the forking one may have to take it, and be lost.
        _ if answer.captures_on(forker) => Some(next.taken()).filter(|&it| next.captures_on(forker) && it > value)?,
        Some(won) if step.gives_check() || !is_in_danger(position, forker) => worth(position, won),
        // Or the fork only buys the time to take another piece.
        _ => Some(0).filter(|_| step.gives_check() && next.taken() > 100 && exchange(&next.before, next.mv) > 0)?,
    };
    if prizes.len() < 2 || step.kind() == PieceKind::King {
        return None;
    }
    let victim = |&target: &Square| piece(position, target).stating(position, forker, Fact::Reaches(target));
    Some(Tactic::new(Motif::Fork, "fork", Phrase::list(prizes.iter().take(3).map(victim)), stake))
}

/// Two threats, of which one may be a check or a mate, and one is carried out.
pub(super) fn double_attack(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let [step, answer, capture, ..] = steps else { return None };
    let (position, threats) = (&step.after, step.threats());
    let won = capture.captured_on().filter(|square| threats.contains(square) && !answer.captures_on(step.to()))?;
    let victim = |target| piece(position, target).stating(position, target, Fact::InDanger);
    let (verb, object) = if step.gives_check() {
        ("attack", phrase!("{} with check", victim(won)))
    } else if let Some(mate) = mate_threat(position).filter(|mate| mate.to() != won) {
        let threat = phrase!("both mate on {} and {}", square(position, mate.to()), victim(won));
        ("threaten", threat.given(Claim::Mates { from: mate.before, line: vec![mate.mv] }))
    } else {
        let other = threats.iter().copied().find(|&other| other != won)?;
        ("attack", phrase!("both {} and {}", victim(other), victim(won)))
    };
    Some(Tactic::new(Motif::DoubleAttack, verb, object, capture.taken() - 1))
}

pub(super) fn trap(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let (step, position, later) = (&steps[0], &steps[0].after, &steps[1..]);
    let is_caught = |&square: &Square| {
        capture_of(later, square).is_some_and(|at| at <= 5)
            && is_trapped(position, square)
            && step.threats().contains(&square)
            && pin_on(position, square).is_none()
    };
    let square = officers(position, !step.side()).into_iter().find(is_caught)?;
    let object = piece(position, square).stating(position, square, Fact::Trapped);
    Some(Tactic::new(Motif::TrappedPiece, "trap", object, worth(position, square)))
}

pub(super) fn promotion(steps: &[LineMove], _: Option<&LineMove>) -> Option<Tactic> {
    let (step, kind) = (&steps[0], steps[0].mv.promotion()?);
    match steps.get(1).filter(|reply| reply.captures_on(step.to())) {
        None => Some(Tactic::new(Motif::Promotion, "make", phrase!("a new {kind}"), piece_value(kind) - 100)),
        Some(reply) => {
            let cost = steps.get(2).filter(|next| next.captures_on(step.to()))?.taken();
            let object = phrase!("a new {kind}, for which {} must be given up", piece(&reply.before, reply.from()));
            Some(Tactic::new(Motif::Promotion, "make", object, cost + step.taken()))
        }
    }
}
