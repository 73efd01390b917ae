//! A king that is opened up, attacked or left in the centre, and an attack that is missed.

use super::{Why, start_of};
use crate::chess::{CastlingSide, Color, Piece, PieceKind, Position, Setup, attacks};
use crate::coach::review::Kind;
use crate::coach::review::explain::board::{attacks_from, is_king_in_centre, mate_threat, officers, undeveloped};
use crate::coach::review::explain::claim::Claim;
use crate::coach::review::explain::edge::may_castle;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::{advance, shelter};
use crate::coach::review::explain::phrase::{Phrase, phrase, piece, square};
use crate::coach::review::explain::play::{LineMove, is_trade};

/// Whether `side` has the force to trouble a king.
pub(super) fn can_attack(position: &Position, side: Color) -> bool {
    position.board().pieces(side, PieceKind::Queen).any() && officers(position, side).len() >= 2
}

fn hits_king(step: &LineMove) -> bool {
    step.gives_check() || mate_threat(&step.after).is_some()
}

/// Whether the move checks, threatens mate, or brings a piece to bear on the squares around the king.
fn aims_at_king(step: &LineMove) -> bool {
    let zone = attacks::king(step.after.king(!step.side()));
    let pressure = |at, from| (attacks_from(at, from) & zone).len();
    hits_king(step) || pressure(&step.after, step.to()) > pressure(&step.before, step.from())
}

/// How the first moves of `line` go for the king: "Qh5 threatens mate on h7".
pub(super) fn assault(line: &[LineMove]) -> Option<Phrase> {
    let first = line.first()?;
    if let Some(mate) = mate_threat(&first.after) {
        let words = phrase!("{} threatens mate on {}", first, square(&first.after, mate.to()));
        return Some(words.given(Claim::Mates { from: mate.before, line: vec![mate.mv] }));
    }
    // A check that is only part of a trade troubles no king.
    let is_blow = |pair: &[LineMove]| hits_king(&pair[0]) && !pair.get(1).is_some_and(|it| is_trade(&pair[0], it));
    let blows: Vec<bool> = line.chunks(2).take(5).map(is_blow).collect();
    let count = blows.iter().filter(|&&is_blow| is_blow).count();
    let keeps_queens = line.iter().take(7).all(|step| step.captured() != Some(PieceKind::Queen));
    let has_force = can_attack(&first.before, first.side()) && keeps_queens;
    let is_soon = blows.iter().take(2).any(|&is_blow| is_blow) && (aims_at_king(first) || first.captured().is_some());
    let is_attack = is_soon && count >= if has_force { 2 } else { 4 };
    is_attack.then(|| phrase!("The attack starts {}", start_of(line)))
}

fn without_queens(setup: &mut Setup, _: &LineMove) -> Option<()> {
    let queens = Color::ALL.map(|side| setup.board.pieces(side, PieceKind::Queen).first());
    queens.into_iter().try_for_each(|queen| setup.board.set(queen?, None).map(drop))
}

/// A pawn in front of the king has moved, or the reply takes one or makes one take.
pub(super) fn opened(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, side) = (inquiry.played(), inquiry.replies(), inquiry.mover());
    let cover = shelter(&played.before, side);
    if !can_attack(&played.after, !side) || !replies.iter().step_by(2).take(3).any(aims_at_king) {
        return None;
    }
    let king = square(&played.after, played.after.king(side));
    let is_beside_king = !is_king_in_centre(&played.before, side) || replies.iter().take(3).step_by(2).any(hits_king);
    if cover.has(played.from()) && is_beside_king {
        let course = assault(replies).or_else(|| {
            let keeps_queens = replies.iter().take(4).all(|step| step.captured() != Some(PieceKind::Queen));
            let first =
                replies.first().filter(|first| aims_at_king(first) && first.captured().is_none() && keeps_queens)?;
            if first.gives_check() && !attacks::between(first.to(), played.after.king(side)).has(played.from()) {
                return None;
            }
            Some(phrase!("{} brings the {} into the attack", first, first.kind().name()))
        })?;
        // With no attack in sight, the harm has to go when the queens do.
        let is_plain = assault(replies).is_some() || replies[0].gives_check();
        let cause = is_plain
            .then(|| inquiry.if_not_moved())
            .flatten()
            .or_else(|| inquiry.if_changed_in_both(without_queens))?;
        let predicate = phrase!("loosens the pawns that cover the king on {}", king).given(cause);
        return Some(Why::new(Kind::OpenKing, predicate, start_of(replies)).with_detail(course));
    }
    let [reply, answer, ..] = replies else { return None };
    if !cover.has(answer.from())
        || advance(side, answer.from()) > 1
        || !answer.captures_on(reply.to())
        || is_king_in_centre(&played.after, side)
    {
        return None;
    }
    let put_back = |setup: &mut Setup| {
        let pawn = setup.board.set(answer.to(), None);
        setup.board.set(answer.from(), pawn).is_none().then_some(())
    };
    let predicate = phrase!("lets {} break up the pawns in front of the king on {}", &replies[..2], king);
    Some(Why::new(Kind::OpenKing, predicate.given(inquiry.if_changed(&answer.after, put_back)?), &replies[..2]))
}

pub(super) fn attacked(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, side) = (inquiry.played(), inquiry.replies(), inquiry.mover());
    let course = assault(replies).filter(|_| officers(&played.after, !side).len() >= 2)?;
    let cause = inquiry
        .if_changed_in_both(without_queens)
        .or_else(|| {
            inquiry.if_no_reply().filter(|_| hits_king(&replies[0]) || hits_king(replies.get(2).unwrap_or(played)))
        })
        .or_else(|| {
            (played.kind() == PieceKind::King).then(|| inquiry.if_another_move(|it| it.kind() == PieceKind::King))?
        })?;
    let king = square(&played.after, played.after.king(side));
    let (kind, predicate) = match played.kind() {
        PieceKind::King => (Kind::OpenKing, phrase!("puts the king on {}, where it comes under attack", king)),
        _ if is_king_in_centre(&played.after, side) && can_attack(&played.after, !side) => {
            (Kind::KingInCentre, phrase!("allows an attack on the king, which is still in the centre on {}", king))
        }
        _ => (Kind::OpenKing, phrase!("allows an attack on the king on {}", king)),
    };
    Some(Why::new(kind, predicate.given(cause), start_of(replies)).with_detail(course))
}

/// Sets the king and rook down as if `side` had castled on either wing.
fn castled(setup: &mut Setup, from: &Position, side: Color) -> Option<()> {
    let king = setup.board.pieces(side, PieceKind::King).first()?;
    CastlingSide::ALL.into_iter().find_map(|wing| {
        let (mut board, targets) = (setup.board, [wing.king_target(side), wing.rook_target(side)]);
        if king == targets[0] {
            return Some(());
        }
        let pieces = [board.set(king, None), board.set(from.castling_rook(side, wing)?, None)];
        let is_free = targets.into_iter().zip(pieces).all(|(target, piece)| board.set(target, piece).is_none());
        let has_rook = pieces[1] == Some(Piece { color: side, kind: PieceKind::Rook });
        (is_free && has_rook).then(|| setup.board = board)
    })
}

pub(super) fn left_in_centre(inquiry: &Inquiry) -> Option<Why> {
    let (played, replies, side) = (inquiry.played(), inquiry.replies(), inquiry.mover());
    if !may_castle(&played.before, side) || played.mv.is_castling() || officers(&played.after, !side).len() < 3 {
        return None;
    }
    let keeps_right = inquiry.best.first().is_some_and(|best| best.mv.is_castling() || may_castle(&best.after, side));
    let is_driven = replies.get(1).is_some_and(|answer| replies[0].gives_check() && answer.kind() == PieceKind::King);
    let king = square(&played.after, played.after.king(side));
    let (predicate, plies) = if !may_castle(&played.after, side) && keeps_right {
        (phrase!("gives up the right to castle, with the king on {}", king), 0)
    } else if is_driven && may_castle(&played.after, side) {
        (phrase!("lets {} make the king move before it has castled", &replies[0]), 2)
    } else if inquiry.best.first()?.mv.is_castling()
        && !inquiry.actual.iter().step_by(2).take(4).any(|step| step.mv.is_castling())
        && let Some(ply) = (0..replies.len().min(5)).step_by(2).find(|&ply| replies[ply].gives_check())
        && replies[ply..].iter().skip(1).step_by(2).take(3).any(|step| step.kind() == PieceKind::King)
    {
        let why = Why::new(Kind::KingInCentre, phrase!("leaves the king in the centre on {}", king), &replies[..=ply]);
        let cause = inquiry.if_changed_in_both(|setup, _| castled(setup, &played.before, side))?;
        return Some(why.with_detail(phrase!("It gets no time to castle, and {} follows", &replies[ply]).given(cause)));
    } else {
        return None;
    };
    // Early on, the pieces stand where a castled king would.
    let is_early_walk = played.kind() == PieceKind::King && undeveloped(&played.after, side).len() >= 3;
    let cause = inquiry
        .if_changed_in_both(|setup, _| castled(setup, &played.before, side))
        .or_else(|| is_early_walk.then(|| inquiry.if_not_moved())?)?;
    Some(Why::new(Kind::KingInCentre, predicate.given(cause), replies.get(..plies)?))
}

/// The best move castles, and the gap closes if the king is set down castled after the move played.
pub(super) fn put_off_castling(inquiry: &Inquiry) -> Option<Why> {
    let (played, side) = (inquiry.played(), inquiry.mover());
    let castles_soon = inquiry.actual.iter().step_by(2).take(2).any(|step| step.mv.is_castling());
    let is_due = inquiry.best.first()?.mv.is_castling()
        && !castles_soon
        && played.captured().is_none()
        && can_attack(&played.after, !side);
    let cause = is_due.then(|| inquiry.if_changed_in_both(|setup, _| castled(setup, &played.before, side)))??;
    let predicate =
        phrase!("puts off castling, and the king stays on {}", square(&played.after, played.after.king(side)));
    Some(Why::new(Kind::KingInCentre, predicate.given(cause), &[]))
}

pub(super) fn missed_attack(inquiry: &Inquiry) -> Option<Why> {
    let (best, side) = (inquiry.best.first()?, inquiry.mover());
    // Checks that leave a side worse are a defence.
    let has_force = officers(&best.after, side).len() >= 2 && inquiry.case.before.centipawns() >= -50;
    let is_direct = hits_king(best) || aims_at_king(best) && best.captured().is_none();
    assault(&inquiry.best).filter(|_| has_force && is_direct && !hits_king(inquiry.played()))?;
    let cause =
        inquiry.if_changed_in_both(without_queens).or_else(|| inquiry.if_no_best().filter(|_| hits_king(best)))?;
    let king = square(&best.before, best.before.king(!side));
    let why = Why::new(Kind::MissedAttack, phrase!("misses a chance to attack the king on {}", king).given(cause), &[]);
    Some(match inquiry.best.get(1..3) {
        Some(rest) if mate_threat(&best.after).is_none() => why.with_remedy(phrase!(
            "goes for {}, and play continues {}",
            piece(&best.after, best.after.king(!side)),
            rest
        )),
        _ => why,
    })
}
