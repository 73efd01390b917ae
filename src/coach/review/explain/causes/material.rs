//! Material that a move loses, or fails to win.

use super::ending::first_to_promote;
use super::king::assault;
use super::placement::stays_behind;
use super::{Why, capture, start_of};
use crate::coach::review::explain::advice::how_it_wins;
use crate::coach::review::explain::claim::Claim;
use crate::coach::review::explain::deed::{opening_threat, threat};
use crate::coach::review::explain::gain::{Gain, distinct};
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::material_won::Means;
use crate::coach::review::explain::motifs::{self, Tactic};
use crate::coach::review::explain::phrase::{Phrase, phrase, piece, square};
use crate::coach::review::explain::play::{LineMove, capture_of};
use crate::coach::review::explain::purpose::side_effect;
use crate::coach::review::{Kind, Motif};
use crate::engine::exchange::exchange;

/// Whichever is more, of what the move loses and what it could have won. Either must account for the loss of chances.
pub(super) fn lost_or_missed(inquiry: &Inquiry) -> Option<Why> {
    // A whole piece taken for nothing may bring more in its train than to hand it back would mend.
    let if_kept = |gain: &Gain| (gain.is_plain_capture() && gain.won.value() >= 300).then(|| inquiry.if_no_reply())?;
    let lost =
        loss(inquiry).and_then(|gain| Some((inquiry.if_repaid(gain.won.value()).or_else(|| if_kept(&gain))?, gain)));
    let missed = inquiry.own_gain().filter(|gain| inquiry.wins_less_than(gain) && inquiry.own_mate().is_none());
    let missed = missed.and_then(|gain| Some((inquiry.if_not_won(gain.won.value())?, gain)));
    let missed_value = missed.as_ref().map_or(0, |(_, gain)| gain.won.value());
    let told = |cause: Claim, why: Option<Why>| {
        let why = why.map(|why| Why { predicate: why.predicate.given(cause), ..why });
        why.filter(|why| why.is_sound(inquiry.played()))
    };
    let tell_lost = || lost.as_ref().and_then(|(cause, gain)| told(cause.clone(), tell_loss(inquiry, gain)));
    let tell_missed = || missed.clone().and_then(|(cause, gain)| told(cause, tell_miss(gain)));
    let lost_value = lost.as_ref().map_or(0, |(_, gain)| gain.won.value());
    if lost_value >= missed_value.min(200) {
        (lost_value < 200)
            .then(|| unanswered(inquiry))
            .flatten()
            .or_else(tell_lost)
            .or_else(tell_missed)
            .or_else(|| unanswered(inquiry))
    } else {
        tell_missed().or_else(tell_lost)
    }
}

/// Where the game is decided, a piece given away is still worth a word.
pub(super) fn lost_piece(inquiry: &Inquiry) -> Option<Why> {
    tell_loss(inquiry, &loss(inquiry).filter(|gain| gain.won.value() >= 200)?)
}

/// More than a pawn is lost or could have been won, in a line that has a quiet move in it.
pub(super) fn piece_in_the_end(inquiry: &Inquiry) -> Option<Why> {
    let is_weighty = |gain: &Gain| gain.won.value() > 100 && gain.prize().is_some();
    let lost = || {
        let gain = inquiry.enemy_gain(inquiry.replies(), Means::Any).filter(is_weighty)?;
        Some((inquiry.if_repaid(gain.won.value())?, tell_loss(inquiry, &gain)?))
    };
    let missed = || {
        let gain = inquiry.own_gain_by(Means::Any).filter(|gain| is_weighty(gain) && inquiry.wins_less_than(gain))?;
        Some((inquiry.if_not_won(gain.won.value())?, Why { remedy: how_it_wins(&gain), ..tell_miss(&gain)? }))
    };
    lost().or_else(missed).map(|(cause, why)| Why { predicate: why.predicate.given(cause), ..why })
}

/// The engine may put off a capture that will not run away. If the capture at once is about as good, that is told.
fn loss(inquiry: &Inquiry) -> Option<Gain> {
    let (played, found) = (inquiry.played(), inquiry.enemy_gain(inquiry.replies(), Means::Forcing));
    let is_told = found.as_ref().is_some_and(|gain| gain.is_plain_capture() || gain.main_tactic().is_some());
    let least = found.as_ref().map_or(1, |gain| gain.won.value() - 100).max(1);
    let at_once = || {
        let line = inquiry
            .prober
            .best_of(&played.after, |mv| played.after.captured(mv).is_some() && exchange(&played.after, mv) >= least)?;
        let given_back = line.score.for_previous_mover().centipawns() - inquiry.case.after.centipawns();
        let gain = inquiry.enemy_gain(&inquiry.prober.played_out(&played.after, &line.moves), Means::Forcing)?;
        let is_due = gain.won.value() >= 200 || capture_of(inquiry.replies(), gain.steps[0].to()).is_some();
        (gain.is_plain_capture() && is_due && given_back < inquiry.drop() / 4).then_some(gain)
    };
    if is_told { found } else { at_once().or(found) }
}

fn tell_loss(inquiry: &Inquiry, gain: &Gain) -> Option<Why> {
    let (first, enemy) = (&gain.steps[0], !inquiry.mover());
    // A long line whose prize hardly shows in the score has a catch that the count of material misses.
    let is_paid_for =
        !gain.is_plain_capture() && gain.main_tactic().is_none() && inquiry.drop() < gain.won.value() * 2 / 3;
    if is_paid_for
        || gain.is_plain_capture() && inquiry.is_taken_anyway(first)
        || gain.won.value() < 200 && inquiry.does_reply_come_anyway()
    {
        return None;
    }
    let why = match gain.main_tactic().filter(|tactic| tactic.motif != Motif::HangingPiece) {
        None if gain.is_plain_capture() => capture::tell(inquiry, gain)?,
        Some(tactic) if tactic.ply == 0 => {
            let verb = tactic.verb;
            let predicate = phrase!("lets {enemy}'s {} {verb} {}", first, gain.object_of(tactic));
            Why::new(Kind::Allowed(tactic.motif), predicate, &gain.steps)
        }
        Some(tactic) => {
            let (verb, motif) = (tactic.verb, tactic.motif.words());
            let detail = phrase!("After {}, {} {verb}s {}", &gain.steps[..2], &gain.steps[2], gain.object_of(tactic));
            Why::new(Kind::Allowed(tactic.motif), phrase!("allows {motif}"), &gain.steps).with_detail(detail)
        }
        None if gain.prize().is_some() && first_to_promote(&gain.steps).is_some() => {
            let pawn = piece(&first.before, first_to_promote(&gain.steps)?);
            let why =
                Why::new(Kind::PassedPawn, gain.won.told_as(phrase!("lets {} through to promote", pawn)), &gain.steps);
            why.with_detail(phrase!("The line starts {}", start_of(&gain.steps)))
        }
        None if let Some(mate) = gain.mate_threat() => {
            let prize = gain.prize()?;
            let threat = square(&first.after, mate.to()).given(Claim::Mates { from: mate.before, line: vec![mate.mv] });
            Why::new(
                Kind::OpenKing,
                phrase!("lets {} threaten mate on {}, and {enemy} wins {}", first, threat, prize),
                &gain.steps,
            )
        }
        None if first.gives_check() && first.taken() <= 100 && assault(inquiry.replies()).is_some() => {
            let predicate = phrase!("leaves the king open to {}, and the attack wins {}", first, gain.prize()?);
            Why::new(Kind::OpenKing, predicate, &gain.steps).with_detail(phrase!("It starts {}", start_of(&gain.steps)))
        }
        None if first.captured().is_some() && exchange(&first.before, first.mv) >= gain.won.value() => {
            capture::tell(inquiry, gain)?
        }
        None => {
            let (steps, lead_in) = (&gain.steps, if gain.steps.len() <= 3 { "goes" } else { "starts" });
            let course = phrase!("The line {lead_in} {}", start_of(steps));
            let is_trade =
                steps.get(1).is_some_and(|answer| first.captured().is_some() && answer.captures_on(first.to()));
            match opening_threat(steps) {
                _ if is_trade => {
                    gain.is_all_blows().then_some(())?;
                    let at = square(&first.before, first.to());
                    let predicate =
                        phrase!("allows captures that start on {} and end with {enemy} winning {}", at, gain.prize()?);
                    Why::new(Kind::MiscountedExchange, predicate, steps).with_detail(course)
                }
                _ if first.taken() > gain.won.value() && steps.len() >= 3 && steps.iter().all(|it| it.taken() > 0) => {
                    let predicate = phrase!("allows a series of captures in which {enemy} wins {}", gain.prize()?);
                    Why::new(Kind::MiscountedExchange, predicate, steps).with_detail(course)
                }
                _ if let Some(victim) = first.captured_on() => {
                    // Otherwise the capture and the prize would not seem to belong together.
                    (first.taken() <= gain.won.value() && steps.len() <= 5).then_some(())?;
                    let (victim, prize) = (piece(&first.before, victim), gain.prize()?);
                    let predicate = phrase!("lets {} take {}, and in all {enemy} wins {}", first, victim, prize);
                    Why::new(capture::kind_of(inquiry, first), predicate, steps).with_detail(course)
                }
                None if first.gives_check() => {
                    let predicate = phrase!("allows the check {}, and {enemy} wins {}", first, gain.prize()?);
                    Why::new(Kind::AllowedThreat, predicate, steps).with_detail(course)
                }
                Some(deed) => {
                    let predicate = phrase!("lets {} {}, and {enemy} wins {}", first, deed.to_do(), gain.prize()?);
                    Why::new(Kind::AllowedThreat, predicate, steps).with_detail(course)
                }
                None => Why::new(Kind::LostMaterial, phrase!("lets {enemy} win {}", gain.prize()?), steps)
                    .with_detail(course),
            }
        }
    };
    Some(Why { motifs: gain.motifs(), ..why })
}

/// It must not name the best move.
fn tell_miss(gain: &Gain) -> Option<Why> {
    let (kind, chance) = match gain.main_tactic().map(|tactic| tactic.motif) {
        Some(motif @ Motif::HangingPiece) => {
            let prey = gain.steps[0].captured()?;
            (Kind::Missed(motif), phrase!("a chance to take an undefended {prey}"))
        }
        Some(motif) => (Kind::Missed(motif), chance(motif).into()),
        None if gain.is_plain_capture() => (Kind::MissedCapture, phrase!("a capture that wins {}", gain.prize()?)),
        None if gain.prize().is_some() && first_to_promote(&gain.steps).is_some() => {
            (Kind::PassedPawn, gain.won.told_as(phrase!("a way to promote a pawn")))
        }
        None if gain.mate_threat().is_some() => {
            (Kind::MissedAttack, phrase!("a threat of mate that wins {}", gain.prize()?))
        }
        None if gain.steps[0].gives_check() => (Kind::MissedAttack, phrase!("a check that wins {}", gain.prize()?)),
        None if gain.steps[0].captured().is_some() => {
            (Kind::MissedCapture, phrase!("a series of captures that wins {}", gain.prize()?))
        }
        None if threat(&gain.steps[0], None).is_some() => {
            (Kind::MissedAttack, phrase!("a threat that wins {}", gain.prize()?))
        }
        None => (Kind::MissedMaterial, phrase!("a chance to win {}", gain.prize()?)),
    };
    Some(Why { motifs: gain.motifs(), ..Why::new(kind, phrase!("misses {}", chance), &[]) })
}

fn unanswered(inquiry: &Inquiry) -> Option<Why> {
    let last = inquiry.unanswered_capture()?;
    let cause = inquiry.if_repaid(inquiry.best[0].taken())?;
    Some(Why::new(Kind::MissedCapture, not_taken_back(&last)?.given(cause), &[]))
}

pub(super) fn not_taken_back(last: &LineMove) -> Option<Phrase> {
    let taken = last.captured()?;
    Some(phrase!("does not take back on {}, where a {taken} has just been lost", square(&last.after, last.to())))
}

/// The refutation is a capture that is worth more than what it takes.
pub(super) fn key_capture(inquiry: &Inquiry) -> Option<Why> {
    let (played, reply) = (inquiry.played(), inquiry.replies().first()?);
    let is_recapture = played.captured().is_some() && reply.captures_on(played.to());
    let is_kept = !inquiry.replies().get(1)?.captures_on(reply.to()) && stays_behind(inquiry);
    let victim = reply.captured_on().filter(|_| !is_recapture && is_kept && is_own_doing(inquiry, reply))?;
    let deed = match side_effect(reply) {
        Some(effect) => phrase!("takes {} and {}", piece(&reply.before, victim), effect),
        None => phrase!("takes {}", piece(&reply.before, victim)),
    };
    let is_net_loss = reply.taken() > played.taken();
    let cause =
        inquiry.if_no_reply().or_else(|| inquiry.if_repaid(reply.taken() - played.taken()).filter(|_| is_net_loss))?;
    let why =
        Why::new(capture::kind_of(inquiry, reply), phrase!("allows {}, which {}", reply, deed).given(cause), &[*reply]);
    Some(Why { victim: Some(victim), ..why })
}

/// Whether the move is to blame for the capture. A pawn that is put where it can be traded is not lost, even if the
/// line does not trouble to take back.
pub(super) fn is_own_doing(inquiry: &Inquiry, capture: &LineMove) -> bool {
    let is_a_trade = capture.captures_on(inquiry.played().to()) && exchange(&capture.before, capture.mv) == 0;
    !is_a_trade && !inquiry.is_taken_anyway(capture) && !inquiry.does_reply_come_anyway()
}

pub(super) fn missed_key_capture(inquiry: &Inquiry) -> Option<Why> {
    let (best, answer) = (inquiry.best.first()?, inquiry.best.get(1)?);
    best.captured_on().filter(|&at| {
        answer.taken() < best.taken()
            && !answer.captures_on(best.to())
            && capture_of(&inquiry.actual, at).is_none_or(|ply| ply > 2)
    })?;
    let cause = (best.taken() > 100 || exchange(&best.before, best.mv) > 0).then(|| inquiry.if_no_best())??;
    let lapse = inquiry.last.filter(|last| last.captures_on(best.to())).and_then(|last| not_taken_back(&last));
    Some(Why::new(Kind::MissedCapture, lapse.unwrap_or_else(|| phrase!("misses a strong capture")).given(cause), &[]))
}

/// The first move of `line` is a tactic that works, whatever the count of material comes to in the end.
fn tactics_of(line: &[LineMove], last: Option<&LineMove>) -> Option<(Tactic, Vec<Motif>)> {
    let mut tactics = motifs::find(motifs::forcing_start(line), 3, last);
    let all = distinct(tactics.iter().map(|tactic| tactic.motif));
    let main = tactics
        .iter()
        .position(|tactic| tactic.ply == 0 && tactic.stake >= 200 && tactic.motif != Motif::HangingPiece)?;
    Some((tactics.swap_remove(main), all))
}

pub(super) fn allowed_tactic(inquiry: &Inquiry) -> Option<Why> {
    let (replies, (tactic, motifs)) = (inquiry.replies(), tactics_of(inquiry.replies(), Some(inquiry.played()))?);
    let predicate = phrase!("lets {} {} {}", &replies[0], tactic.verb, tactic.object).given(inquiry.if_no_reply()?);
    Some(Why { motifs, ..Why::new(Kind::Allowed(tactic.motif), predicate, start_of(replies)) })
}

pub(super) fn missed_tactic(inquiry: &Inquiry) -> Option<Why> {
    let (tactic, motifs) = tactics_of(&inquiry.best, inquiry.last.as_ref())?;
    let is_same_discovery =
        tactic.motif == Motif::DiscoveredAttack && inquiry.best[0].from() == inquiry.played().from();
    if is_same_discovery || inquiry.comes_to_the_same(&inquiry.best) {
        return None;
    }
    let why = Why::new(
        Kind::Missed(tactic.motif),
        phrase!("misses {}", chance(tactic.motif)).given(inquiry.if_no_best()?),
        &[],
    );
    Some(Why { motifs, ..why.with_remedy(phrase!("{}s {}", tactic.verb, tactic.object)) })
}

fn chance(motif: Motif) -> &'static str {
    match motif {
        Motif::TrappedPiece => "a chance to trap a piece",
        Motif::HangingPiece => "a chance to take an undefended piece",
        motif => motif.words(),
    }
}

/// Material goes by force, but that is not shown to be the trouble, so it is told without naming a cause.
pub(super) fn unexplained_loss(inquiry: &Inquiry) -> Option<Why> {
    let is_in_scale = |gain: &Gain| inquiry.is_in_scale(gain);
    let lost = || {
        let gain = loss(inquiry).or_else(|| inquiry.enemy_gain(inquiry.replies(), Means::Any)).filter(is_in_scale)?;
        Some(Why { kind: Kind::LostMaterial, ..tell_loss(inquiry, &gain)? })
    };
    let missed = || {
        let gain = inquiry.own_gain().filter(|gain| inquiry.wins_less_than(gain) && is_in_scale(gain))?;
        Some(Why { kind: Kind::MissedMaterial, ..tell_miss(gain)? })
    };
    lost().or_else(missed)
}
