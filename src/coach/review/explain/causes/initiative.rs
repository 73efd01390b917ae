//! Faults that cost no material at once: a strong move allowed, and one missed.

use super::Why;
use crate::chess::PieceKind;
use crate::coach::review::explain::board::{attacks_from, is_in_danger, lead, mobility};
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::deed::{Aim, Deed, threat};
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::advance;
use crate::coach::review::explain::phrase::{phrase, piece, square};
use crate::coach::review::explain::play::LineMove;
use crate::coach::review::explain::purpose::{defence, prevention};
use crate::coach::review::{Kind, Motif};
use crate::engine::exchange::exchange;

fn kind_allowed(aim: Aim) -> Option<Kind> {
    Some(match aim {
        Aim::Mate => Kind::OpenKing,
        Aim::DoubleAttack => Kind::Allowed(Motif::DoubleAttack),
        Aim::Pin => Kind::Allowed(Motif::Pin),
        Aim::Skewer => Kind::Allowed(Motif::Skewer),
        Aim::Chase(_) => Kind::LostTime,
        Aim::Attack(_) | Aim::Plan => Kind::AllowedThreat,
        Aim::Entry | Aim::Centre | Aim::Break => Kind::Invasion,
        Aim::Placement | Aim::Nuance => return None,
    })
}

pub(super) fn strong_reply(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies) = (inquiry.played(), inquiry.replies());
    let reply = replies.first().filter(|reply| reply.captured().is_none())?;
    let (deed, post) = (inquiry.reply_deed()?, reply.to());
    let is_weighty = deed.aim.is_threat() || inquiry.is_undecided();
    let kind = kind_allowed(deed.aim).filter(|_| is_weighty && !inquiry.does_reply_come_anyway())?;
    let hits_moved_piece =
        reply.targets().has(played.to()) && matches!(deed.aim, Aim::Chase(_) | Aim::Pin | Aim::DoubleAttack);
    let has_let_go = played.kind() != PieceKind::King
        && attacks_from(&played.before, played.from()).has(post)
        && !attacks_from(&played.after, played.to()).has(post)
        && played.to() != post;
    let is_stopped_by_best = inquiry.best.first().is_some_and(|best| prevention(best, reply).is_some());
    // The only answer to a threat is sure to be better than the others, which does not make it the cause.
    let is_parry = played.is_aggressive() && !hits_moved_piece && matches!(deed.aim, Aim::Attack(_) | Aim::Entry);
    let by_reply = inquiry.if_no_reply().filter(|_| !is_parry && !played.gives_check());
    let by_precaution = || inquiry.if_another_move(|step| prevention(step, reply).is_some());
    let cause = by_reply
        .or_else(|| (hits_moved_piece || has_let_go).then(|| inquiry.if_not_moved())?)
        .or_else(|| is_stopped_by_best.then(by_precaution)?)?;
    let shown = &replies[..replies.len().min(2)];
    Some(if has_let_go && inquiry.if_not_moved().is_some() {
        let predicate = phrase!("stops guarding {}, and lets {} {}", square(&played.after, post), reply, deed.to_do())
            .stating(&played.before, played.from(), Fact::Reaches(post));
        let kind = if played.kind() == PieceKind::Pawn { Kind::Weakness } else { Kind::DefenderMoved };
        Why::new(kind, predicate.given(cause), shown)
    } else if is_stopped_by_best && !hits_moved_piece {
        let enemy = reply.side();
        Why::new(kind, phrase!("does not stop {enemy}'s {}, which {}", reply, deed.does()).given(cause), shown)
    } else {
        Why::new(kind, phrase!("lets {} {}", reply, deed.to_do()).given(cause), shown)
    })
}

/// The reply trades, and the move after that hits something.
pub(super) fn blow_after_trade(inquiry: &Inquiry) -> Option<Why> {
    let replies = inquiry.replies();
    let [take, retake, blow, answer, ..] = replies else { return None };
    let is_forced = take.captured().is_some() && retake.captures_on(take.to()) || take.gives_check();
    let deed = threat(blow, Some(answer))
        .filter(|deed| inquiry.is_slight() || !matches!(deed.aim, Aim::Chase(_) | Aim::Attack(_)))
        .filter(|_| is_forced && blow.captured().is_none() && !answer.captures_on(blow.to()))?;
    let cause =
        inquiry.if_no_reply().or_else(|| inquiry.if_not_moved().filter(|_| take.captures_on(inquiry.played().to())))?;
    if inquiry.best.iter().take(4).any(|step| step.mv == blow.mv) {
        return None;
    }
    let why = Why::new(kind_allowed(deed.aim)?, phrase!("allows {}", &replies[..2]).given(cause), &replies[..3]);
    Some(why.with_detail(phrase!("Then {} {}", blow, deed.does())))
}

/// The best move, and no other, makes a threat or a break.
pub(super) fn missed_blow(inquiry: &Inquiry) -> Option<Why> {
    let best = inquiry.best.first().filter(|best| best.captured().is_none() && !best.before.is_check())?;
    let (deed, at): (&Deed, _) = (inquiry.best_deed()?, &best.before);
    let is_traded = inquiry.best.get(1).is_some_and(|answer| answer.captures_on(best.to()));
    let (kind, chance) = match deed.aim {
        _ if defence(best).is_some() && defence(inquiry.played()).is_none() => return None,
        Aim::Chase(_) | Aim::Attack(_) | Aim::Entry if is_traded => return None,
        _ if inquiry.comes_to_the_same(&inquiry.best) => return None,
        Aim::Mate => (Kind::MissedAttack, phrase!("a chance to go for the king")),
        Aim::DoubleAttack => (Kind::Missed(Motif::DoubleAttack), phrase!("a double attack")),
        Aim::Skewer => (Kind::Missed(Motif::Skewer), phrase!("a skewer")),
        Aim::Pin => (Kind::Missed(Motif::Pin), phrase!("a chance to use a pin")),
        Aim::Chase(target) | Aim::Attack(target) if inquiry.played().threats().contains(&target) => return None,
        Aim::Chase(target) => (Kind::MissedAttack, phrase!("a chance to gain time on {}", piece(at, target))),
        Aim::Attack(target) => (Kind::MissedAttack, phrase!("a chance to go after {}", piece(at, target))),
        Aim::Plan => (Kind::MissedAttack, phrase!("a chance to make a strong threat")),
        Aim::Entry => (Kind::MissedAttack, phrase!("a way into {}'s position", side_name(!inquiry.mover()))),
        Aim::Centre => (Kind::MissedBreak, phrase!("the moment to advance in the centre")),
        Aim::Break => (Kind::MissedBreak, phrase!("the moment for a pawn break")),
        Aim::Placement | Aim::Nuance => return None,
    };
    let needs_a_threat = || (best.is_forcing() && !inquiry.played().is_forcing()).then(|| inquiry.if_only_quiet())?;
    let cause = inquiry.if_no_best().or_else(needs_a_threat)?;
    Some(Why::new(kind, phrase!("misses {}", chance).given(cause), &[]).with_remedy(deed.does()))
}

fn side_name(side: crate::chess::Color) -> &'static str {
    side.pick("White", "Black")
}

/// The best move, and no other, trades: to hit something next, to be rid of a strong piece, or to keep a lead.
pub(super) fn missed_trade(inquiry: &Inquiry) -> Option<Why> {
    let (line, side) = (&inquiry.best, inquiry.mover());
    let [take, retake, next, answer, ..] = &line[..] else { return None };
    let prey = take.captured_on().filter(|&at| retake.captures_on(take.to()) && !inquiry.played().captures_on(at))?;
    let (at, blow) = (&take.before, threat(next, Some(answer)).filter(|_| !answer.captures_on(next.to())));
    let is_strong = advance(!side, prey) >= 3 && mobility(at, prey) > mobility(at, take.from());
    let wins_elsewhere = |reply: &LineMove| reply.from() != prey && exchange(&reply.before, reply.mv) > 0;
    let remedy = match blow {
        _ if take.taken() + next.taken() < retake.taken() => return None,
        _ if next.captured().is_none() && inquiry.replies().first().is_some_and(wins_elsewhere) => return None,
        _ if next.captured().is_some() && !answer.captures_on(next.to()) => {
            phrase!("is answered by {}, and then {} takes {}", retake, next, piece(&next.before, next.captured_on()?))
        }
        Some(deed) => phrase!("is answered by {}, and then {} {}", retake, next, deed.does()),
        None if take.taken() != retake.taken() => return None,
        None if inquiry.replies().first().is_some_and(|reply| reply.from() == prey && reply.is_aggressive()) => {
            phrase!("removes it before it can play {}", &inquiry.replies()[0])
        }
        None if is_strong && take.taken() > 100 => {
            phrase!("gets rid of a piece that is more active than the {}", take.kind().name())
        }
        None if lead(at, side) > 0 && take.taken() > 100 => {
            phrase!("trades pieces, which suits the side that is ahead")
        }
        None => return None,
    };
    let verb = if next.captured().is_some() { "take" } else { "trade off" };
    let predicate = phrase!("misses the moment to {verb} {}", piece(at, prey)).given(inquiry.if_no_best()?);
    Some(Why::new(Kind::MissedCapture, predicate, &[]).with_remedy(remedy))
}

/// The best move, and no other, gives up a piece for less.
pub(super) fn missed_sacrifice(inquiry: &Inquiry) -> Option<Why> {
    let [offer, taking, next, ..] = &inquiry.best[..] else { return None };
    let is_sacrifice = taking.captures_on(offer.to()) && taking.taken() > offer.taken() + next.taken() + 100;
    let is_chosen = !offer.before.is_check() && !is_in_danger(&offer.before, offer.from());
    let is_for_gain = inquiry.case.before.centipawns() > 100 && !inquiry.is_slight();
    let cause = (is_sacrifice && is_chosen && is_for_gain).then(|| inquiry.if_no_best())??;
    let kind = offer.kind();
    let remedy = match threat(next, None) {
        Some(deed) => phrase!("gives up the {kind}, and after {}, {} {}", taking, next, deed.does()),
        None => phrase!("gives up the {kind}, and play continues {}", &inquiry.best[1..3]),
    };
    Some(Why::new(Kind::MissedAttack, phrase!("misses a strong sacrifice").given(cause), &[]).with_remedy(remedy))
}
