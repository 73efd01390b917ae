//! For a move with no proven cause: what happens after it, and does not happen after the best move.

use std::collections::BTreeSet;

use super::king::can_attack;
use super::placement::stays_behind;
use super::{Cause, Why, first_of, material, start_of, time, trade};
use crate::chess::PieceKind;
use crate::coach::review::Kind;
use crate::coach::review::explain::deed::{Aim, threat};
use crate::coach::review::explain::edge::Advantage;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::advance;
use crate::coach::review::explain::phrase::{MOST_MOVES, Phrase, phrase, piece, square};
use crate::coach::review::explain::play::{LineMove, is_trade};
use crate::coach::review::explain::purpose::side_effect;
use crate::coach::review::explain::standing::change;

const COURSES: &[Cause] = &[
    uneven_trade,
    capture,
    no_recapture,
    driven_king,
    lasting_harm,
    trade::trade_with_drawback,
    reply,
    sacrifice,
    time::plain_detour,
    time::empty_threat,
    trade::plain_trade,
    other_capture,
];

pub(super) fn without_cause(inquiry: &Inquiry) -> Why {
    let bare = || {
        let why = told(inquiry, change(inquiry.mover(), inquiry.case.before, inquiry.case.after));
        match first_blow(inquiry).filter(Phrase::is_sound) {
            Some(blow) => why.with_detail(blow),
            None if why.replies.is_empty() => why,
            None => with_line(why),
        }
    };
    Why { kind: Kind::Positional, ..first_of(COURSES, inquiry).unwrap_or_else(bare) }
}

/// What the reply takes, or after a large loss threatens, is where to look, even if another reply would do as well.
fn first_blow(inquiry: &Inquiry) -> Option<Phrase> {
    let [reply, rest @ ..] = start_of(inquiry.replies()) else { return None };
    let is_of_account = !inquiry.is_slight() || reply.captured().is_some() && !inquiry.is_taken_anyway(reply);
    if rest.is_empty() || !is_of_account || is_trade(inquiry.played(), reply) || inquiry.does_reply_come_anyway() {
        return None;
    }
    let deed_of = |step: &LineMove| match step.captured_on() {
        Some(victim) => Some(phrase!("takes {}{}", piece(&step.before, victim), and_effect(step))),
        None => threat(step, None).map(|deed| deed.does()),
    };
    match rest {
        [retake, ..] if is_trade(reply, retake) && reply.taken() > retake.taken() => {
            let (victim, kind) = (piece(&reply.before, reply.captured_on()?), reply.kind());
            Some(phrase!("{} takes {} for a {kind}, and play could continue {}", reply, victim, rest))
        }
        [retake, next] if reply.captured().is_some() && retake.captures_on(reply.to()) => {
            (!inquiry.is_slight() || next.captured().is_some()).then_some(())?;
            Some(phrase!("After {}, {} {}", &inquiry.replies()[..2], next, deed_of(next)?))
        }
        _ if is_trade(reply, &rest[0]) => None,
        _ if reply.captured().is_some() => {
            Some(phrase!("{} {}, and play could continue {}", reply, deed_of(reply)?, rest))
        }
        _ => {
            let deed = inquiry.reply_deed().filter(|deed| deed.aim.is_threat())?;
            Some(phrase!("{} {}, and play could continue {}", reply, deed.does(), rest))
        }
    }
}

fn and_effect(capture: &LineMove) -> Phrase {
    side_effect(capture).map(|effect| phrase!(" and {}", effect)).unwrap_or_default()
}

fn told(inquiry: &Inquiry, predicate: Phrase) -> Why {
    Why::new(Kind::Positional, predicate, start_of(inquiry.replies()))
}

fn with_line(why: Why) -> Why {
    let line = phrase!("Play could continue {}", &why.replies[..]);
    why.with_detail(line)
}

/// The move starts four captures on one square, which leave the two sides with different pieces.
fn uneven_trade(inquiry: &Inquiry) -> Option<Why> {
    let (played, steps) = (inquiry.played(), inquiry.actual.get(..4)?);
    let taken = |first: usize| Some([steps[first].captured()?, steps[first + 2].captured()?]);
    let (won, given) = (taken(0)?, taken(1)?);
    let worth = |first: usize| BTreeSet::from([steps[first].taken(), steps[first + 2].taken()]);
    let is_over = inquiry.actual.get(4).is_none_or(|next| next.captured().is_none());
    let is_uneven = worth(0) != worth(1) && is_over && steps.iter().all(|step| step.captures_on(played.to()));
    let [won, given] = [won, given].map(|[one, other]| format!("a {one} and a {other}"));
    let why = told(inquiry, phrase!("gives {given} for {won}"));
    is_uneven.then(|| why.with_detail(phrase!("The captures continue {}", &steps[1..])))
}

/// The reply takes something that is not won back.
fn capture(inquiry: &Inquiry) -> Option<Why> {
    let (played, reply, enemy) = (inquiry.played(), inquiry.replies().first()?, !inquiry.mover());
    let is_kept = !is_trade(played, reply) && stays_behind(inquiry);
    let victim = reply.captured_on().filter(|_| is_kept && material::is_own_doing(inquiry, reply))?;
    let effect = and_effect(reply);
    Some(told(
        inquiry,
        phrase!("is met by {enemy}'s {}, which takes {}{}", reply, piece(&reply.before, victim), effect),
    ))
}

fn no_recapture(inquiry: &Inquiry) -> Option<Why> {
    Some(Why::new(Kind::Positional, material::not_taken_back(&inquiry.unanswered_capture()?)?, &[]))
}

/// Such things are worth a pawn or so, and so are not told of a move that loses far more.
fn lasting_harm(inquiry: &Inquiry) -> Option<Why> {
    let harm = Advantage::of(&inquiry.actual, MOST_MOVES + 1, &inquiry.best, !inquiry.mover());
    let Advantage { ply, words } = harm.filter(|_| inquiry.is_slight() && inquiry.is_undecided())?;
    let shown = &inquiry.actual[1..=ply];
    // Harm that comes of a later move of the mover's own choosing is not this move's.
    if ply == 2 && !shown[1].captures_on(shown[0].to()) {
        return None;
    }
    Some(match ply {
        0 => Why::new(Kind::Positional, words, shown),
        1 | 2 => Why::new(Kind::Positional, phrase!("allows {}, which {}", shown, words), shown),
        _ => told(inquiry, phrase!("is met by a line that {}", words)).with_detail(phrase!("It goes {}", shown)),
    })
}

/// What the reply plainly does.
fn reply(inquiry: &Inquiry) -> Option<Why> {
    let enemy = !inquiry.mover();
    let reply = inquiry.replies().first().filter(|it| it.captured().is_none() && inquiry.does_reply_matter())?;
    // A large loss that only the best move avoids is a chance missed, whatever the reply does.
    let fits_loss = |aim: Aim| inquiry.is_slight() || aim.is_threat() && inquiry.if_no_best().is_none();
    // A pawn that can kick a piece whatever is played is no answer to this move.
    let is_invited = |aim: Aim| match aim {
        Aim::Chase(target) => {
            target == inquiry.played().to() || inquiry.best.first().is_some_and(|it| it.from() == target)
        }
        aim => aim.is_threat() || aim.is_pressing() && inquiry.is_undecided(),
    };
    let deed = inquiry.reply_deed().filter(|deed| is_invited(deed.aim) && fits_loss(deed.aim))?;
    let why = told(inquiry, phrase!("is met by {enemy}'s {}, which {}", reply, deed.does()));
    // It takes more than one such move to explain a large loss.
    Some(match inquiry.replies().get(1..=MOST_MOVES).filter(|_| !inquiry.is_slight()) {
        Some(rest) => why.with_detail(phrase!("Play continues {}", rest)),
        None => why,
    })
}

/// The refutation gives up a piece, and goes on to check.
fn sacrifice(inquiry: &Inquiry) -> Option<Why> {
    let (replies, enemy) = (inquiry.replies(), !inquiry.mover());
    let [offer, taking, check, ..] = replies else { return None };
    let is_sacrifice = taking.captures_on(offer.to()) && taking.taken() > offer.taken() + check.taken() + 100;
    let kind = offer.kind();
    let why = told(inquiry, phrase!("lets {enemy} give up a {kind} to get at the king"));
    let is_invited =
        is_sacrifice && check.gives_check() && can_attack(&check.after, enemy) && !inquiry.does_reply_come_anyway();
    is_invited.then(|| why.with_detail(phrase!("It starts {}", start_of(replies))))
}

/// The reply is a check that the king has to walk away from, with the queens on.
fn driven_king(inquiry: &Inquiry) -> Option<Why> {
    let replies = inquiry.replies();
    let [check, flight, ..] = replies else { return None };
    let is_driven = check.gives_check() && flight.kind() == PieceKind::King && flight.captured().is_none();
    let is_sheltered = advance(flight.side(), flight.to()) <= 1 && !(2..=5).contains(&flight.to().file().index());
    if !is_driven || is_sheltered || !can_attack(&check.after, check.side()) || !inquiry.does_reply_matter() {
        return None;
    }
    let post = square(&flight.before, flight.to());
    Some(with_line(told(inquiry, phrase!("allows {}, which drives the king to {}", check, post))))
}

/// The best move takes the same thing.
fn other_capture(inquiry: &Inquiry) -> Option<Why> {
    let (played, best, own) = (inquiry.played(), inquiry.best.first()?, inquiry.played().kind());
    let post = square(&played.before, played.captured_on().filter(|&at| best.captures_on(at))?);
    let taker = if best.kind() == own { own.name() } else { "piece" };
    let why = told(inquiry, phrase!("takes on {} with the wrong {taker}", post));
    Some(if why.replies.is_empty() { why } else { with_line(why) })
}
