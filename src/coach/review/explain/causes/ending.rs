//! The faults of endings: races, the opposition, passed pawns, and a king in the wrong place.

use super::placement::stays_behind;
use super::{Why, start_of};
use crate::chess::{Color, PieceKind, Position, Setup, Square};
use crate::coach::review::Kind;
use crate::coach::review::explain::board::{are_kings_opposed, is_pawn_ending, officers};
use crate::coach::review::explain::claim::{Claim, Fact};
use crate::coach::review::explain::deed::from_centre;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::{advance, is_passed, outruns_king, pawns_of};
use crate::coach::review::explain::phrase::{Phrase, phrase, piece, square};
use crate::coach::review::explain::play::{LineMove, capture_of};

fn is_ending(position: &Position) -> bool {
    let has_queens = position.board().kind(PieceKind::Queen).any();
    !has_queens && Color::ALL.into_iter().all(|side| officers(position, side).len() <= 2)
}

/// Where the piece that makes the move at `ply` of `line` stood at the line's start.
fn origin(line: &[LineMove], ply: usize) -> Square {
    line[..=ply].iter().rev().step_by(2).fold(line[ply].to(), |at, step| if step.to() == at { step.from() } else { at })
}

/// The pawn that promotes first in `line`, if it is of the side that starts it.
pub(super) fn first_to_promote(line: &[LineMove]) -> Option<Square> {
    let ply = line.iter().position(|step| step.mv.promotion().is_some()).filter(|ply| ply % 2 == 0)?;
    Some(origin(line, ply))
}

fn without(pawn: Square) -> impl Fn(&mut Setup, &LineMove) -> Option<()> {
    move |setup, step| setup.board.set(if step.from() == pawn { step.to() } else { pawn }, None).map(drop)
}

pub(super) fn race(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, side) = (inquiry.played(), inquiry.replies(), inquiry.mover());
    let (at, best) = (&played.after, inquiry.best.first()?);
    if !officers(at, side).is_empty() {
        return None;
    }
    if let Some(pawn) = first_to_promote(replies).filter(|_| first_to_promote(&inquiry.best[1..]).is_none()) {
        let predicate = match replies[0].from() == pawn && outruns_king(at, pawn) {
            true => phrase!("lets {} run, and the king cannot catch it", piece(at, pawn)).stating(
                at,
                pawn,
                Fact::OutrunsKing,
            ),
            false => phrase!("lets {} get through and promote first", piece(at, pawn)),
        };
        let why = Why::new(Kind::PawnRace, predicate.given(inquiry.if_repaid(800)?), start_of(replies));
        return Some(why.with_detail(phrase!("The line starts {}", start_of(replies))));
    }
    let promotes = |line: &[LineMove]| (0..line.len()).step_by(2).find(|&ply| line[ply].mv.promotion().is_some());
    if let Some(ply) = promotes(replies).filter(|_| promotes(&inquiry.best[1..]).is_none()) {
        let predicate = phrase!("lets {} promote as well", piece(at, origin(replies, ply)));
        let why = Why::new(Kind::PawnRace, predicate.given(inquiry.if_repaid(800)?), start_of(replies));
        return Some(why.with_detail(phrase!("The line starts {}", start_of(replies))));
    }
    let pawn = first_to_promote(&inquiry.best)
        .filter(|_| is_pawn_ending(at) && first_to_promote(&inquiry.actual).is_none())?;
    let predicate = phrase!("misses the chance to promote {}", piece(&best.before, pawn));
    Some(Why::new(Kind::PawnRace, predicate.given(inquiry.if_not_won(800)?), &[]))
}

pub(super) fn opposition(inquiry: &Inquiry) -> Option<Why> {
    let (played, reply, best) = (inquiry.played(), inquiry.replies().first()?, inquiry.best.first()?);
    let takes_it = |step: &LineMove| step.kind() == PieceKind::King && are_kings_opposed(&step.after);
    let pass = |setup: &mut Setup| {
        (setup.turn, setup.en_passant) = (!setup.turn, None);
        Some(())
    };
    if !is_pawn_ending(&played.after) {
        return None;
    }
    if takes_it(reply)
        && let Some(cause) = inquiry.if_changed(&reply.after, pass)
    {
        let side = inquiry.mover();
        let predicate =
            phrase!("gives up the opposition: after {} the kings face each other, and {side} must give way", reply);
        return Some(Why::new(
            Kind::Opposition,
            predicate.given(Claim::Opposition { at: reply.after }).given(cause),
            &[*reply],
        ));
    }
    let cause = (takes_it(best) && !takes_it(played)).then(|| inquiry.if_no_best())??;
    let remedy = phrase!("faces the other king, which must give way").given(Claim::Opposition { at: best.after });
    Some(
        Why::new(Kind::Opposition, phrase!("misses the chance to take the opposition").given(cause), &[])
            .with_remedy(remedy),
    )
}

/// The enemy king walks up to a pawn and takes it.
pub(super) fn pawn_hunt(inquiry: &Inquiry) -> Option<Why> {
    let (at, replies) = (&inquiry.played().after, inquiry.replies());
    let prey = |line: &[LineMove]| {
        let ply = line.iter().take(9).position(|step| step.captured().is_some()).filter(|ply| ply % 2 == 0)?;
        let is_kept = line.get(ply + 1).is_some_and(|answer| answer.captured().is_none());
        (line[ply].kind() == PieceKind::King && is_kept).then(|| line[ply].to())
    };
    let pawn = prey(replies).filter(|&pawn| is_pawn_ending(at) && prey(&inquiry.best[1..]) != Some(pawn))?;
    let predicate = phrase!("lets the other king get to {}", piece(at, pawn)).given(inquiry.if_repaid(200)?);
    let why = Why::new(Kind::IdleKing, predicate, start_of(replies));
    pawns_of(at, inquiry.mover()).has(pawn).then(|| why.with_detail(phrase!("The line starts {}", start_of(replies))))
}

/// The first ply of `line` at which its side pushes or makes a passed pawn that gets far.
fn passed_push(line: &[LineMove]) -> Option<usize> {
    let is_far = |step: &LineMove| step.pushes_passed_pawn() && advance(step.side(), step.to()) >= 4;
    let is_kept = |ply: usize| line.get(ply + 1).is_none_or(|answer| !answer.captures_on(line[ply].to()));
    (0..line.len().min(5)).step_by(2).find(|&ply| is_far(&line[ply]) && is_kept(ply))
}

fn passed_pawn_on(at: &Position, pawn: Square) -> Phrase {
    phrase!("the passed pawn on {}", square(at, pawn)).stating(at, pawn, Fact::Passed)
}

pub(super) fn passed_pawn(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, enemy) = (inquiry.played(), inquiry.replies(), !inquiry.mover());
    let allowed = || {
        // Later on, it may take a move of the mover's own choosing to let the pawn through.
        let is_caught = || capture_of(&inquiry.best, replies[0].from()).is_some_and(|at| at <= 4);
        let ply = passed_push(replies)
            .filter(|&ply| ply == 2 || ply == 0 && (is_caught() || !inquiry.does_reply_come_anyway()))?;
        let is_in_best = inquiry.best.iter().take(6).any(|step| step.mv == replies[ply].mv);
        let is_invited = ply > 0 && replies[ply].captures_on(replies[1].to());
        let hits_pieces = replies[ply].threats().len() > 1;
        if ply > 0 && is_in_best || is_invited || hits_pieces || replies[..=ply].iter().any(|step| step.taken() > 100) {
            return None;
        }
        let (pawn, push) = (origin(replies, ply), &replies[ply]);
        let cause = inquiry.if_changed_in_both(without(pawn)).or_else(|| inquiry.if_no_reply().filter(|_| ply == 0))?;
        let predicate = match is_passed(&played.after, pawn) {
            true => phrase!("lets {} run", passed_pawn_on(&played.after, pawn)),
            false if push.captured().is_some() && stays_behind(inquiry) => return None,
            false => phrase!("lets {enemy} make {}", phrase!("a passed pawn on {}", square(&push.after, push.to())))
                .stating(&push.after, push.to(), Fact::Passed),
        };
        let why = Why::new(Kind::PassedPawn, predicate.given(cause), &replies[..=ply]);
        Some(why.with_detail(phrase!("The line starts {}", start_of(replies))))
    };
    let missed = || {
        let best =
            inquiry.best.first().filter(|_| passed_push(&inquiry.best) == Some(0) && !played.pushes_passed_pawn())?;
        let cause = inquiry.if_no_best()?;
        let predicate = match is_passed(&best.before, best.from()) {
            true => phrase!("misses the moment to push {}", passed_pawn_on(&best.before, best.from())),
            false => phrase!("misses the chance to make a passed pawn"),
        };
        Some(Why::new(Kind::PassedPawn, predicate.given(cause), &[]))
    };
    allowed().or_else(missed)
}

pub(super) fn idle_king(inquiry: &Inquiry) -> Option<Why> {
    let (played, best, side) = (inquiry.played(), inquiry.best.first()?, inquiry.mover());
    let comes_up =
        |step: &LineMove| step.kind() == PieceKind::King && from_centre(step.to()) < from_centre(step.from());
    if !is_ending(&played.after) || !comes_up(best) || best.captured().is_some() || comes_up(played) {
        return None;
    }
    let king = square(&played.after, played.after.king(side));
    let (predicate, cause) = if played.kind() == PieceKind::King {
        (
            phrase!("takes the king the wrong way, to {}", king),
            inquiry.if_another_move(comes_up).or_else(|| inquiry.if_no_best())?,
        )
    } else {
        (phrase!("leaves the king idle on {}, when an ending needs it", king), inquiry.if_another_move(comes_up)?)
    };
    Some(
        Why::new(Kind::IdleKing, predicate.given(cause), &[])
            .with_remedy(phrase!("brings the king towards the centre")),
    )
}
