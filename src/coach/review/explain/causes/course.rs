//! For a move with no proven cause: what happens after it, and does not happen after the best move.

use super::king::may_castle;
use super::{Cause, Why, first_of, placement, start_of, trade};
use crate::chess::PieceKind;
use crate::coach::review::Kind;
use crate::coach::review::explain::board::lead;
use crate::coach::review::explain::claim::Claim;
use crate::coach::review::explain::deed::{Aim, Deed};
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{Phrase, phrase, piece};
use crate::coach::review::explain::play::{LineMove, is_trade, moves_of};
use crate::coach::review::explain::purpose::purpose;
use crate::coach::review::explain::standing::change;

const COURSES: [Cause; 6] = [lost_in_the_line, lost_castling, trade::trade_with_drawback, reply, later_blow, greed];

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

/// The opponent's second move takes something, and the mover stays behind where the best line does not.
fn lost_in_the_line(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, side) = (inquiry.played(), inquiry.replies(), inquiry.mover());
    let [_, _, blow, answer, _, later, ..] = replies else { return None };
    let lost = lead(&played.before, side) - lead(&answer.after, side).max(lead(&later.after, side));
    let is_spared = inquiry.best.get(4).is_some_and(|step| lead(&step.after, side) >= lead(&played.before, side));
    let victim = piece(&blow.before, blow.captured_on().filter(|_| lost > 0 && is_spared)?);
    let line = moves_of(&inquiry.actual[..5]);
    let claim = Claim::Wins { from: played.before, line, winner: !side, value: lost };
    let why = told(inquiry, phrase!("is met by {}", &replies[0]));
    Some(why.with_detail(phrase!("After {}, {} takes {}", &replies[1], blow, victim).given(claim)))
}

fn lost_castling(inquiry: &Inquiry) -> Option<Why> {
    let (side, forced) = (inquiry.mover(), inquiry.replies().get(..2)?);
    let is_driven = forced[0].gives_check() && forced[1].kind() == PieceKind::King;
    let keeps_it = inquiry.best.get(2).is_some_and(|step| step.mv.is_castling() || may_castle(&step.after, side));
    (is_driven && keeps_it)
        .then(|| told(inquiry, phrase!("allows {}, after which {side} can no longer castle", forced)))
}

/// What the reply plainly does.
fn reply(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies) = (inquiry.played(), inquiry.replies());
    let reply = replies.first().filter(|_| !inquiry.does_reply_come_anyway())?;
    let point = match reply.captured() {
        None => inquiry.reply_deed().filter(|deed| deed.aim != Aim::Placement).map(Deed::does),
        Some(_) if is_trade(played, reply) || !placement::stays_behind(inquiry, 2) => None,
        Some(_) => purpose(replies, Some(played), inquiry.prober),
    };
    Some(told(inquiry, phrase!("is met by {}, which {}", reply, point?)))
}

/// The opponent's second move is the one with a point, and the best line does not allow it.
fn later_blow(inquiry: &Inquiry) -> Option<Why> {
    let replies = inquiry.replies();
    let is_new = |blow: &&LineMove| blow.captured().is_none() && inquiry.best.iter().take(6).all(|it| it.mv != blow.mv);
    let blow = replies.get(2).filter(is_new)?;
    let deed = Deed::of(&replies[2..], inquiry.prober).filter(|deed| deed.aim != Aim::Placement)?;
    let why = told(inquiry, phrase!("is met by {}", &replies[0]));
    Some(why.with_detail(phrase!("After {}, {} {}", &replies[1], blow, deed.does())))
}

/// A pawn is taken and kept, where the best move takes nothing.
fn greed(inquiry: &Inquiry) -> Option<Why> {
    let (played, reply, enemy) = (inquiry.played(), inquiry.replies().first()?, !inquiry.mover());
    let is_grab =
        played.taken() == 100 && !reply.captures_on(played.to()) && inquiry.best.first()?.captured().is_none();
    let why = told(inquiry, phrase!("takes a pawn, but gives {enemy} a move that is worth more"));
    is_grab.then(|| why.with_detail(phrase!("Play could continue {}", start_of(inquiry.replies()))))
}
