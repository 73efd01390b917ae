//! The reply simply takes something: how the move made that possible.

use super::{Why, start_of};
use crate::chess::{PieceKind, Square};
use crate::coach::review::explain::board::{attacks_from, bearing_on, defenders, is_in_danger, worth};
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::deed::threat;
use crate::coach::review::explain::gain::Gain;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{Phrase, phrase, piece, square, times};
use crate::coach::review::explain::play::{LineMove, capture_of};
use crate::coach::review::explain::purpose::rescue;
use crate::coach::review::{Kind, Motif};
use crate::engine::exchange::exchange;

enum Lapse {
    /// The piece that moved took something, and is taken in turn.
    Grabbed,
    /// It went where it can be taken.
    Offered,
    /// It stood between the victim and the taker.
    Unshielded,
    /// It guarded the victim, or has got in the way of the piece on this square, which did.
    Unguarded(Square),
    /// The last move threatened the capture.
    Ignored,
    /// The victim could have been taken a move ago already.
    Left,
}

fn lapse(inquiry: &Inquiry, reply: &LineMove) -> Option<Lapse> {
    let (played, victim) = (inquiry.played(), reply.captured_on()?);
    if victim == played.to() {
        return Some(if played.captured().is_some() { Lapse::Grabbed } else { Lapse::Offered });
    } else if is_in_danger(&played.before, victim) {
        let is_new = inquiry.last.is_some_and(|last| !is_in_danger(&last.before, victim));
        return Some(if is_new { Lapse::Ignored } else { Lapse::Left });
    } else if !attacks_from(&played.before, reply.from()).has(victim) {
        return Some(Lapse::Unshielded);
    }
    let has_stopped = |&guard: &Square| {
        !attacks_from(&played.after, if guard == played.from() { played.to() } else { guard }).has(victim)
    };
    played.before.board().attackers(victim, played.side()).into_iter().find(has_stopped).map(Lapse::Unguarded)
}

fn hanging(reply: &LineMove) -> Kind {
    if reply.captured() == Some(PieceKind::Pawn) { Kind::HangingPawn } else { Kind::Allowed(Motif::HangingPiece) }
}

/// Whether the victim is guarded and taken by no lesser piece, so that the capture pays only by weight of numbers.
fn is_outnumbered(reply: &LineMove) -> bool {
    let (at, victim) = (&reply.before, reply.to());
    defenders(at, victim).into_iter().any(|guard| worth(at, guard) < 10_000)
        && worth(at, reply.from()) >= worth(at, victim)
        && bearing_on(at, victim, reply.side()) > bearing_on(at, victim, !reply.side())
}

pub(super) fn kind_of(inquiry: &Inquiry, reply: &LineMove) -> Kind {
    match lapse(inquiry, reply) {
        Some(Lapse::Grabbed) => Kind::MiscountedExchange,
        Some(Lapse::Offered) if is_outnumbered(reply) => Kind::MiscountedExchange,
        Some(Lapse::Offered | Lapse::Left) | None => hanging(reply),
        Some(Lapse::Unshielded | Lapse::Unguarded(_)) => Kind::DefenderMoved,
        Some(Lapse::Ignored) => Kind::IgnoredThreat,
    }
}

pub(super) fn tell(inquiry: &Inquiry, gain: &Gain) -> Option<Why> {
    let (played, reply) = (inquiry.played(), &gain.steps[0]);
    let (at, victim, kind) = (&reply.before, reply.captured_on()?, reply.captured()?);
    let is_taken_back = gain.steps.get(1).is_some_and(|answer| answer.taken() > 100);
    let outcome = match gain.prize()? {
        _ if gain.won.is_just(kind) => gain.won.told_as(phrase!("{} wins it", reply)),
        _ if gain.won.value() > 100 && kind != PieceKind::Pawn && !is_taken_back => {
            gain.won.told_as(phrase!("{} takes it", reply))
        }
        prize => phrase!("{} wins {}", reply, prize),
    };
    let named = piece(at, victim);
    let predicate = match lapse(inquiry, reply) {
        _ if reply.mv.is_en_passant() => gain.won.told_as(phrase!("lets {} take the pawn en passant", reply)),
        Some(Lapse::Grabbed) if !gain.won.is_exchange_of(kind, played.captured()?) => {
            gain.is_all_blows().then_some(())?;
            phrase!(
                "starts captures that lose {}, beginning with {}",
                gain.prize()?,
                &gain.steps[..gain.steps.len().min(2)]
            )
        }
        Some(Lapse::Grabbed) => {
            let prey = piece(&played.before, played.captured_on()?);
            phrase!("loses {}: {} was guarded, and {} takes back", gain.prize()?, prey, reply)
        }
        Some(Lapse::Offered) => phrase!("puts the {kind} on {}, where {}", square(at, victim), outcome),
        Some(Lapse::Unshielded) => {
            let shield = Fact::LooksThrough { front: played.from(), rear: victim };
            let mover = played.kind();
            phrase!("moves the {mover} that was shielding {}, and {}", named, outcome).stating(
                &played.before,
                reply.from(),
                shield,
            )
        }
        Some(Lapse::Unguarded(guard)) if guard == played.from() => {
            let mover = played.kind();
            phrase!("moves the {mover} that was guarding {}, and {}", named, outcome)
                .stating(&played.before, guard, Fact::Reaches(victim))
                .stating(at, played.to(), Fact::DoesNotReach(victim))
        }
        Some(Lapse::Unguarded(guard)) => {
            phrase!("cuts {} off from guarding {}, and {}", piece(at, guard), named, outcome)
                .stating(&played.before, guard, Fact::Reaches(victim))
                .stating(at, guard, Fact::DoesNotReach(victim))
        }
        Some(Lapse::Ignored) => phrase!("ignores the last move's threat to {}, and {}", named, outcome)
            .stating(&inquiry.last?.before, victim, Fact::Safe)
            .stating(&played.before, victim, Fact::InDanger),
        Some(Lapse::Left) => {
            let still = if inquiry.last.is_some() { "still " } else { "" };
            phrase!("{still}leaves {} under attack, and {}", named, outcome).stating(
                &played.before,
                victim,
                Fact::InDanger,
            )
        }
        None => phrase!("leaves {} to be taken, and {}", named, outcome),
    };
    let predicate = match played.captured() {
        Some(prey) if victim != played.to() => phrase!("takes a {prey}, but {}", predicate),
        _ => predicate,
    };
    let counted = (is_outnumbered(reply) && played.captured().is_none()).then(|| count(reply));
    let why = Why::new(kind_of(inquiry, reply), predicate, &gain.steps);
    Some(Why { victim: Some(victim), detail: counted.or_else(|| vain_recapture(inquiry, reply)), ..why })
}

/// The best move saves something that is attacked, and so would others; the move played does not. The opponent may be in
/// no hurry to take it.
pub(super) fn left_in_danger(inquiry: &Inquiry) -> Option<Why> {
    let (played, best, at) = (inquiry.played(), inquiry.best.first()?, &inquiry.played().before);
    let is_neglected = |&own: &Square| {
        let stays_in_danger = own != played.from() && is_in_danger(&played.after, own);
        let is_wanted = worth(at, own) > 100 || capture_of(inquiry.replies(), own).is_some_and(|ply| ply <= 6);
        stays_in_danger && is_wanted && is_in_danger(at, own) && rescue(best, own).is_some()
    };
    let victim = at.board().side(played.side()).into_iter().filter(is_neglected).max_by_key(|&own| worth(at, own))?;
    let cause = inquiry.if_another_move(|step| rescue(step, victim).is_some()).or_else(|| inquiry.if_no_best())?;
    let kind = match inquiry.last.is_some_and(|last| !is_in_danger(&last.before, victim)) {
        true => Kind::IgnoredThreat,
        false if worth(at, victim) == 100 => Kind::HangingPawn,
        false => Kind::Allowed(Motif::HangingPiece),
    };
    let predicate = phrase!("leaves {} under attack", piece(at, victim)).stating(&played.after, victim, Fact::InDanger);
    let why = Why::new(kind, predicate.given(cause), start_of(inquiry.replies()));
    Some(Why {
        victim: Some(victim),
        ..why.with_detail(phrase!("Play could continue {}", start_of(inquiry.replies())))
    })
}

/// The victim seems to be guarded, so a learner needs to hear why taking back does not help.
fn vain_recapture(inquiry: &Inquiry, reply: &LineMove) -> Option<Phrase> {
    let at = &reply.after;
    let line = inquiry.prober.best_of(at, |mv| mv.to() == reply.to() && exchange(&reply.before, reply.mv) <= 0)?;
    let [retake, next, ..] = &inquiry.prober.played_out(at, &line.moves)[..] else { return None };
    match next.captured_on() {
        _ if next.after.is_checkmate() => Some(phrase!("If {} takes back, {} is mate", retake, next)),
        Some(prey) => Some(phrase!("If {} takes back, {} takes {}", retake, next, piece(&next.before, prey))),
        None => Some(phrase!("If {} takes back, {} {}", retake, next, threat(next, None)?.does())),
    }
}

fn count(reply: &LineMove) -> Phrase {
    let (at, victim) = (&reply.before, reply.to());
    let [attackers, defenders] = [reply.side(), !reply.side()].map(|side| bearing_on(at, victim, side));
    let (attacked, guarded, kind) = (times(attackers), times(defenders), reply.captured().map_or("", PieceKind::name));
    phrase!("The {kind} is attacked {attacked} and guarded only {guarded}").stating(
        at,
        victim,
        Fact::Contested { attackers, defenders },
    )
}
