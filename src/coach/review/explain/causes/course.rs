//! For a move with no proven cause: what happens after it, and does not happen after the best move.

use std::collections::BTreeSet;

use super::king::may_castle;
use super::{Cause, Why, first_of, start_of, trade};
use crate::chess::PieceKind;
use crate::coach::review::Kind;
use crate::coach::review::explain::board::lead;
use crate::coach::review::explain::claim::Claim;
use crate::coach::review::explain::deed::{Aim, Deed};
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{Phrase, phrase, piece};
use crate::coach::review::explain::play::{LineMove, capture_of, is_trade, moves_of};
use crate::coach::review::explain::purpose::side_effect;
use crate::coach::review::explain::standing::change;

const COURSES: [Cause; 7] =
    [uneven_trade, capture, lost_in_the_line, lost_castling, trade::trade_with_drawback, reply, later_blow];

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

/// The reply takes something, and is neither a recapture nor taken back.
fn capture(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, enemy) = (inquiry.played(), inquiry.replies(), !inquiry.mover());
    let [reply, answer, ..] = replies else { return None };
    let is_kept = reply.captured().is_some() && !is_trade(played, reply) && !answer.captures_on(reply.to());
    let victim = reply.captured_on().filter(|_| is_kept && !inquiry.does_reply_come_anyway())?;
    let effect = side_effect(reply).map(|effect| phrase!(" and {}", effect)).unwrap_or_default();
    Some(told(
        inquiry,
        phrase!("is met by {enemy}'s {}, which takes {}{}", reply, piece(&reply.before, victim), effect),
    ))
}

/// Something that stands on the board now is taken a few moves on, and the best line loses nothing.
fn lost_in_the_line(inquiry: &Inquiry) -> Option<Why> {
    let (played, line, side) = (inquiry.played(), &inquiry.actual, inquiry.mover());
    let behind = |step: Option<&LineMove>| Some(lead(&played.before, side) - lead(&step?.after, side));
    let is_loss = |&ply: &usize| {
        let is_fresh = line[ply].captured().is_some() && !line[ply].captures_on(line[ply - 1].to());
        is_fresh && [ply + 1, ply + 3].into_iter().all(|later| behind(line.get(later)).is_some_and(|lost| lost > 0))
    };
    let ply = (3..line.len().min(8)).step_by(2).find(is_loss)?;
    let victim = line[ply].captured_on().filter(|&at| capture_of(inquiry.replies(), at) == Some(ply - 1))?;
    behind(inquiry.best.get(ply + 1)).filter(|&lost| lost <= 0)?;
    let value = behind(line.get(ply + 1)).filter(|&lost| lost >= line[ply].taken())?;
    let claim = Claim::Wins { from: played.before, line: moves_of(&line[..ply + 2]), winner: !side, value };
    let why = told(inquiry, phrase!("leads to the loss of {}", piece(&played.after, victim)).given(claim));
    Some(why.with_detail(phrase!("The line starts {}", start_of(inquiry.replies()))))
}

fn lost_castling(inquiry: &Inquiry) -> Option<Why> {
    let (side, forced) = (inquiry.mover(), inquiry.replies().get(..2)?);
    let is_driven = forced[0].gives_check() && forced[0].after.legal_moves().all(|mv| mv.kind() == PieceKind::King);
    let keeps_it = inquiry.best.get(2).is_some_and(|step| step.mv.is_castling() || may_castle(&step.after, side));
    (is_driven && keeps_it)
        .then(|| told(inquiry, phrase!("allows {}, after which {side} can no longer castle", forced)))
}

/// What the reply plainly does.
fn reply(inquiry: &Inquiry) -> Option<Why> {
    let enemy = !inquiry.mover();
    let reply = inquiry.replies().first().filter(|it| it.captured().is_none() && !inquiry.does_reply_come_anyway())?;
    let deed = inquiry.reply_deed().filter(|deed| deed.aim != Aim::Placement)?;
    Some(told(inquiry, phrase!("is met by {enemy}'s {}, which {}", reply, deed.does())))
}

/// The opponent's second move is the one with a point, and the best line does not allow it.
fn later_blow(inquiry: &Inquiry) -> Option<Why> {
    let replies = inquiry.replies();
    let is_new = |blow: &&LineMove| blow.captured().is_none() && inquiry.best.iter().take(6).all(|it| it.mv != blow.mv);
    let blow = replies.get(2).filter(is_new)?;
    let deed = Deed::of(&replies[2..], inquiry.prober)
        .filter(|deed| matches!(deed.aim, Aim::Mate | Aim::DoubleAttack | Aim::Pin | Aim::Skewer))?;
    let why = told(inquiry, phrase!("is met by {}", &replies[0]));
    Some(why.with_detail(phrase!("After {}, {} {}", &replies[1], blow, deed.does())))
}
