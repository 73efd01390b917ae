//! A move that does harm by where it puts a piece, or by what the piece no longer does.

use super::{Why, start_of};
use crate::chess::{PieceKind, Square};
use crate::coach::review::Kind;
use crate::coach::review::explain::board::{attacks_from, defenders, lead, mobility, officers, worth};
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::deed::Aim;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{phrase, piece, square};
use crate::coach::review::explain::play::{LineMove, capture_of};
use crate::coach::review::explain::purpose::side_effect;
use crate::engine::exchange::exchange;

pub(super) fn passive_piece(inquiry: &Inquiry) -> Option<Why> {
    let (played, best, kind) = (inquiry.played(), inquiry.best.first()?, inquiry.played().kind());
    let is_quiet = played.captured().is_none() && best.captured().is_none() && inquiry.is_slight();
    if matches!(kind, PieceKind::Pawn | PieceKind::King) || !is_quiet {
        return None;
    }
    let (new, is_same_piece) = (mobility(&played.after, played.to()), best.from() == played.from());
    let other = if is_same_piece { mobility(&best.after, best.to()) } else { mobility(&played.before, played.from()) };
    let squares = match new {
        _ if new > 4 || other < new + 3 || 4 * new > 3 * other => return None,
        0 => "no square".into(),
        1 => "only one square".into(),
        _ => format!("only {new} squares"),
    };
    let is_freer = |step: &LineMove| step.from() == played.from() && mobility(&step.after, step.to()) > new;
    let cause = match is_same_piece {
        true => inquiry.if_another_move(is_freer).or_else(|| inquiry.if_no_best())?,
        false => inquiry.if_not_moved()?,
    };
    let predicate =
        phrase!("puts the {kind} on {}, where it has {squares} to go to", square(&played.after, played.to()));
    let why = Why::new(
        Kind::PassivePiece,
        predicate.stating(&played.after, played.to(), Fact::Mobility(new)).given(cause),
        &[],
    );
    let remedy = phrase!("leaves the {kind} {other} squares").stating(&best.after, best.to(), Fact::Mobility(other));
    Some(if is_same_piece && inquiry.best_deed().is_none() { why.with_remedy(remedy) } else { why })
}

pub(super) fn in_the_way(inquiry: &Inquiry) -> Option<Why> {
    let (played, at) = (inquiry.played(), &inquiry.played().after);
    let is_blocked = |&other: &Square| {
        let (old, new) = (mobility(&played.before, other), mobility(at, other));
        other != played.to() && old >= new + 3 && 2 * new <= old && attacks_from(at, other).has(played.to())
    };
    let stays = !played.mv.is_castling() && !inquiry.replies().first()?.captures_on(played.to());
    let blocked = officers(at, played.side()).into_iter().find(is_blocked).filter(|_| stays)?;
    let predicate = phrase!("gets in the way of {}", piece(at, blocked)).stating(
        at,
        blocked,
        Fact::Mobility(mobility(at, blocked)),
    );
    Some(Why::new(Kind::PassivePiece, predicate.given(inquiry.if_not_moved()?), &[]))
}

/// The piece that moved was a guard, and the refutation goes after what it guarded.
pub(super) fn loosened(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, at) = (inquiry.played(), inquiry.replies(), &inquiry.played().after);
    let let_go = attacks_from(&played.before, played.from()) & !attacks_from(at, played.to()) & !played.to().bit();
    let is_hit = |&ward: &Square| {
        let is_attacked = replies.first().is_some_and(|reply| reply.threats().contains(&ward));
        let wins_it = |step: &LineMove| step.captures_on(ward) && exchange(&step.before, step.mv) > 0;
        is_attacked && worth(at, ward) < 500 || replies.iter().step_by(2).take(2).any(wins_it)
    };
    let ward = (let_go & at.board().side(played.side())).into_iter().find(is_hit)?;
    let predicate = match defenders(at, ward).is_empty() {
        true => phrase!("leaves {} without a guard", piece(at, ward)).stating(at, ward, Fact::Undefended),
        false => phrase!("takes a guard away from {}", piece(at, ward)),
    };
    let predicate =
        predicate.stating(&played.before, played.from(), Fact::Reaches(ward)).given(inquiry.if_not_moved()?);
    let why = Why::new(Kind::DefenderMoved, predicate, start_of(replies));
    let enemy = !played.side();
    Some(why.with_detail(match inquiry.reply_deed().filter(|deed| deed.aim == Aim::DoubleAttack) {
        Some(deed) if replies[0].threats().contains(&ward) => phrase!("Then {} {}", &replies[0], deed.does()),
        _ => phrase!("{enemy} goes after it with {}", start_of(replies)),
    }))
}

/// Whether the mover has less than before once the reply has been answered, and for most of the next three moves.
pub(super) fn stays_behind(inquiry: &Inquiry) -> bool {
    let before = lead(&inquiry.played().before, inquiry.mover());
    let mut is_behind =
        inquiry.actual.iter().skip(2).step_by(2).map(|step| lead(&step.after, inquiry.mover()) < before);
    is_behind.next().unwrap_or(true) && is_behind.take(3).filter(|is_behind| !is_behind).count() <= 1
}

/// The move gives material up, and the line does not get it back soon.
pub(super) fn sacrifice(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, kind) = (inquiry.played(), inquiry.replies(), inquiry.played().kind());
    let reply = replies
        .first()
        .filter(|reply| reply.captures_on(played.to()) && exchange(&reply.before, reply.mv) > played.taken())?;
    let cause = stays_behind(inquiry)
        .then(|| inquiry.if_repaid(reply.taken() - played.taken()).or_else(|| inquiry.if_not_moved()))??;
    let (post, effect) = (square(&played.after, played.to()), side_effect(reply));
    let predicate = match effect {
        Some(effect) => phrase!("gives up the {kind} on {}: {} takes it and {}", post, reply, effect),
        None => phrase!("gives up the {kind} on {} for too little, as {} takes it", post, reply),
    };
    let kind = if kind == PieceKind::Pawn { Kind::HangingPawn } else { Kind::MiscountedExchange };
    Some(Why::new(kind, predicate.given(cause), start_of(replies)))
}

/// A pawn cannot be held, though the line that takes it is not forced.
pub(super) fn weak_pawn(inquiry: &Inquiry) -> Option<Why> {
    let (at, replies, side) = (&inquiry.played().after, inquiry.replies(), inquiry.mover());
    let ply =
        replies.iter().take(7).position(|step| step.captured().is_some()).filter(|&ply| ply % 2 == 0 && ply > 0)?;
    let pawn = replies[ply].captured_on().filter(|&pawn| replies[ply].taken() == 100 && at.piece_at(pawn).is_some())?;
    let is_lost = replies[ply..].iter().skip(1).step_by(2).take(2).all(|step| lead(&step.after, side) < lead(at, side));
    let is_spared = capture_of(&inquiry.best[..inquiry.best.len().min(9)], pawn).is_none();
    let (played, best) = (inquiry.played(), inquiry.best.first()?);
    let was_cared_for = attacks_from(&played.before, played.from()).has(pawn)
        || best.from() == pawn
        || attacks_from(&best.after, best.to()).has(pawn);
    let is_target = pawn == played.to() || replies[0].targets().has(pawn) && was_cared_for;
    let cause = (is_lost && is_spared && is_target && capture_of(replies, pawn) == Some(ply))
        .then(|| inquiry.if_repaid(100))??;
    let why =
        Why::new(Kind::Weakness, phrase!("leaves {} hard to hold", piece(at, pawn)).given(cause), &replies[..=ply]);
    Some(why.with_detail(phrase!("{} goes after it with {}", (!side).pick("White", "Black"), start_of(replies))))
}
