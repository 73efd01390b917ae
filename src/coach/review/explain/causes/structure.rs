//! Lasting weaknesses: doubled and isolated pawns, and squares that no pawn can guard again.

use super::Why;
use crate::chess::{PieceKind, Setup};
use crate::coach::review::Kind;
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::{advance, is_doubled, is_hole, is_isolated, pawns_of};
use crate::coach::review::explain::phrase::{phrase, square};
use crate::coach::review::explain::play::{LineMove, capture_of, is_trade};

/// A pawn has to capture, with the move itself or straight after the reply, and spoils the others.
pub(super) fn broken_pawns(inquiry: &Inquiry) -> Option<Why> {
    let (line, side) = (&inquiry.actual, inquiry.mover());
    let is_pawn_capture = |step: &LineMove| step.kind() == PieceKind::Pawn && step.captured().is_some();
    let earlier = |ply: usize| if ply == 0 { inquiry.last } else { Some(line[ply - 1]) };
    let is_forced = |ply: usize| earlier(ply).is_some_and(|earlier| is_trade(&earlier, &line[ply]));
    let stays = |ply: usize| capture_of(&line[ply + 1..], line[ply].to()).is_none_or(|at| at > 2);
    let ply =
        [0, 2].into_iter().find(|&ply| line.get(ply).is_some_and(is_pawn_capture) && is_forced(ply) && stays(ply))?;
    let (step, at) = (&line[ply], &line[ply].after);
    if !inquiry.is_slight() || inquiry.best.iter().take(5).any(|other| other.mv == step.mv) {
        return None;
    }
    let is_newly_isolated = |&pawn: &_| {
        is_isolated(at, pawn) && !is_isolated(&step.before, if pawn == step.to() { step.from() } else { pawn })
    };
    let flaw = if is_doubled(at, step.to()) {
        let file = step.to().file();
        phrase!("doubled pawns on the {file}-file").stating(at, step.to(), Fact::Doubled)
    } else {
        let pawn = pawns_of(at, side).into_iter().find(is_newly_isolated)?;
        phrase!("a pawn on {} that no other pawn can guard", square(at, pawn)).stating(at, pawn, Fact::Isolated)
    };
    let put_back = |setup: &mut Setup| {
        let pawn = setup.board.set(step.to(), None);
        setup.board.set(step.from(), pawn).is_none().then_some(())
    };
    let predicate = match ply {
        0 => phrase!("leaves {side} with {}", flaw),
        _ => phrase!("allows {}, which leaves {side} with {}", &line[1..=2], flaw),
    };
    Some(Why::new(Kind::Weakness, predicate.given(inquiry.if_changed(at, put_back)?), &line[1..=ply]))
}

/// A pawn moves past a square, and an enemy piece settles there.
pub(super) fn hole(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, side) = (inquiry.played(), inquiry.replies(), inquiry.mover());
    let settles = |ply: &usize| {
        let (step, post) = (&replies[*ply], replies[*ply].to());
        matches!(step.kind(), PieceKind::Knight | PieceKind::Bishop | PieceKind::Queen)
            && step.captured().is_none()
            && advance(side, post) <= 4
            && (1..=6).contains(&post.file().index())
            && is_hole(&played.after, side, post)
            && !is_hole(&played.before, side, post)
            && capture_of(&replies[ply + 1..], post).is_none_or(|at| at > 0)
    };
    let ply = (0..replies.len().min(5)).step_by(2).find(settles).filter(|_| played.kind() == PieceKind::Pawn)?;
    let (kind, post) = (replies[ply].kind(), replies[ply].to());
    let cause = inquiry.if_not_moved().or_else(|| inquiry.if_no_reply().filter(|_| ply == 0))?;
    let predicate = phrase!(
        "gives up {} for good: no pawn can guard it now, and the {kind} can go there",
        square(&played.after, post)
    );
    Some(Why::new(
        Kind::Weakness,
        predicate.stating(&played.after, post, Fact::Hole(side)).given(cause),
        &replies[..=ply],
    ))
}
