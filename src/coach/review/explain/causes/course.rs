//! For a move with no proven cause: what happens after it, and does not happen after the best move.

use std::collections::BTreeSet;

use super::placement::stays_behind;
use super::{Cause, Why, first_of, material, start_of, trade};
use crate::coach::review::Kind;
use crate::coach::review::explain::edge::Advantage;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{MOST_MOVES, Phrase, phrase, piece};
use crate::coach::review::explain::play::is_trade;
use crate::coach::review::explain::purpose::side_effect;
use crate::coach::review::explain::standing::change;

const COURSES: [Cause; 7] =
    [uneven_trade, capture, no_recapture, lasting_harm, trade::trade_with_drawback, reply, sacrifice];

pub(super) fn without_cause(inquiry: &Inquiry) -> Why {
    let bare = || {
        let why = told(inquiry, change(inquiry.mover(), inquiry.case.before, inquiry.case.after));
        if why.replies.is_empty() {
            why
        } else {
            why.with_detail(phrase!("Play could continue {}", start_of(inquiry.replies())))
        }
    };
    Why { kind: Kind::Positional, ..first_of(&COURSES, inquiry).unwrap_or_else(bare) }
}

fn told(inquiry: &Inquiry, predicate: Phrase) -> Why {
    Why::new(Kind::Positional, predicate, start_of(inquiry.replies()))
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
    let victim = reply.captured_on().filter(|_| is_kept && !inquiry.does_reply_come_anyway())?;
    let effect = side_effect(reply).map(|effect| phrase!(" and {}", effect)).unwrap_or_default();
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
    let Advantage { ply, words } = harm.filter(|_| inquiry.is_slight())?;
    let shown = &inquiry.actual[1..=ply];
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
    let deed = inquiry.reply_deed().filter(|deed| deed.aim.is_pressing())?;
    let why = told(inquiry, phrase!("is met by {enemy}'s {}, which {}", reply, deed.does()));
    // It takes more than one such move to explain a large loss.
    Some(match inquiry.replies().get(1..=MOST_MOVES).filter(|_| !inquiry.is_slight()) {
        Some(rest) => why.with_detail(phrase!("Play goes on {}", rest)),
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
    let is_invited = is_sacrifice && check.gives_check() && !inquiry.does_reply_come_anyway();
    is_invited.then(|| why.with_detail(phrase!("It starts {}", start_of(replies))))
}
