//! Moves that get nothing done: a piece that takes two moves over one, and a threat that is easily met.

use super::{Why, start_of};
use crate::chess::Move;
use crate::coach::review::Kind;
use crate::coach::review::explain::board::is_in_danger;
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::deed::threat;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{phrase, piece, square};
use crate::coach::review::explain::play::LineMove;
use crate::coach::review::explain::purpose::rescue;
use crate::coach::review::explain::standing::change;
use crate::engine::exchange::exchange;

/// The next move of the piece that was played, if it goes back, or to where it could have gone at once.
fn second_step<'a>(inquiry: &'a Inquiry, latest_ply: usize) -> Option<(usize, &'a LineMove)> {
    let (line, played, at) = (&inquiry.actual, inquiry.played(), &inquiry.played().before);
    let (ply, next) = line.iter().enumerate().take(latest_ply + 1).step_by(2).find(|it| it.1.from() == played.to())?;
    let is_direct = |mv: Move| mv.from() == played.from() && mv.to() == next.to() && exchange(at, mv) >= 0;
    let is_needless =
        if next.to() == played.from() { !is_in_danger(at, played.from()) } else { at.legal_moves().any(is_direct) };
    let is_calm = line[..=ply].iter().all(|step| step.captured().is_none() && !step.before.is_check());
    (is_needless && is_calm && inquiry.is_slight() && !played.mv.is_castling()).then_some((ply, next))
}

fn tell_detour(inquiry: &Inquiry, (ply, next): (usize, &LineMove)) -> Option<Why> {
    let (played, best, kind) = (inquiry.played(), inquiry.best.first()?, next.kind());
    let (post, shown) = (square(&next.before, next.to()), &inquiry.actual[1..=ply]);
    let why = |predicate| Why::new(Kind::LostTime, predicate, shown);
    Some(if next.to() == played.from() {
        why(phrase!("loses time: with best play the {kind} soon goes back to {}", post))
    } else if best.from() == played.from() && best.to() == next.to() {
        why(phrase!("loses time: with best play the {kind} soon moves again"))
            .with_remedy(phrase!("takes the {kind} to {} in one move, not two", post))
    } else {
        why(phrase!("loses time: with best play the {kind} soon moves on to {}, which it could reach at once", post))
    })
}

/// It is the cause if going there at once, or staying at home, mends the position.
pub(super) fn detour(inquiry: &Inquiry) -> Option<Why> {
    let (played, second @ (_, next)) = (inquiry.played(), second_step(inquiry, 6)?);
    let cause = match next.to() == played.from() {
        true => inquiry.if_not_moved(),
        false => inquiry.if_played(|step| step.from() == played.from() && step.to() == next.to()),
    }?;
    tell_detour(inquiry, second).map(|why| Why { predicate: why.predicate.given(cause), ..why })
}

pub(super) fn plain_detour(inquiry: &Inquiry) -> Option<Why> {
    tell_detour(inquiry, second_step(inquiry, 4)?)
}

/// It is the cause if no move at all would have been better.
pub(super) fn harmful_threat(inquiry: &Inquiry) -> Option<Why> {
    let why = empty_threat(inquiry)?;
    Some(Why { predicate: why.predicate.given(inquiry.if_not_moved()?), ..why })
}

/// The move checks or attacks, the best move does not, and the opponent has a quiet answer.
pub(super) fn empty_threat(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, best) = (inquiry.played(), inquiry.replies(), inquiry.best.first()?);
    let is_free_choice = !played.before.is_check() && !is_in_danger(&played.before, played.from());
    let is_quiet = |step: &&LineMove| step.captured().is_none();
    let reply = replies.first().filter(is_quiet).filter(|_| is_quiet(&played) && is_free_choice)?;
    let is_alike = if played.gives_check() { best.gives_check() } else { best.is_aggressive() };
    if is_alike || replies.get(1)?.captured().is_some() && !played.gives_check() {
        return None;
    }
    let outcome = change(inquiry.mover(), inquiry.case.before, inquiry.case.after);
    let predicate = if played.gives_check() {
        phrase!("gives a check that {} easily meets, and so {}", reply, outcome)
    } else {
        let target = *played.threats().first().filter(|&&target| rescue(reply, target).is_some())?;
        let named = piece(&played.after, target).stating(&played.after, target, Fact::InDanger);
        let post = square(&reply.before, reply.to());
        match threat(reply, None) {
            _ if !inquiry.is_slight() => return None,
            Some(deed) if reply.from() == target => {
                phrase!("attacks {}, but that only drives it to {}, where it {}", named, post, deed.does())
            }
            None if reply.from() == target => phrase!("attacks {}, but that only drives it to {}", named, post),
            _ => phrase!("attacks {}, but {} easily meets the threat", named, reply),
        }
    };
    Some(Why::new(Kind::LostTime, predicate, start_of(replies)))
}
