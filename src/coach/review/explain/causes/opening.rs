//! The principles of the opening: bring the pieces out, each once, and the queen last.

use super::Why;
use crate::chess::{PieceKind, Square};
use crate::coach::review::Kind;
use crate::coach::review::explain::board::{attacks_from, is_central, is_in_danger, officers, undeveloped};
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::{advance, pawns_of};
use crate::coach::review::explain::phrase::{Phrase, phrase, piece};
use crate::coach::review::explain::play::LineMove;

const LAST_MOVE: u16 = 15;

fn is_useful(step: &LineMove) -> bool {
    step.develops() || step.mv.is_castling() || step.kind() == PieceKind::Pawn && is_central(step.to())
}

pub(super) fn principle(inquiry: &Inquiry) -> Option<Why> {
    let (played, side) = (inquiry.played(), inquiry.mover());
    let (at, kind) = (&played.before, played.kind());
    let at_home = undeveloped(&played.after, side) & !played.to().bit();
    let is_opening = at.move_number() <= LAST_MOVE
        && officers(at, side).len() >= 5
        && (at_home.has_several() || at_home.any() && inquiry.best.first()?.develops());
    if !is_opening
        || !inquiry.is_slight()
        || at.is_check()
        || played.captured().is_some()
        || kind == PieceKind::Pawn && played.is_aggressive()
        || is_in_danger(at, played.from())
    {
        return None;
    }
    let verb = if at_home.has_several() { "are" } else { "is" };
    let idle = || match at_home.len() {
        ..=2 => phrase!("{} {verb} still at home", Phrase::list(at_home.into_iter().map(|home| piece(at, home)))),
        3 => phrase!("three pieces have yet to come out"),
        _ => phrase!("all the knights and bishops are still at home"),
    };
    // A pawn that makes way for a bishop is part of bringing it out.
    let frees_bishop = at_home.into_iter().any(|home| attacks_from(at, home).has(played.from()));
    let is_wing = !(2..=4).contains(&played.to().file().index()) && !frees_bishop;
    let predicate = match (kind, blocked(played)) {
        (_, Some(blocked)) => blocked,
        (PieceKind::Knight, _) if played.develops() && [0, 7].contains(&played.to().file().index()) => {
            phrase!("brings the knight out to the edge, far from the centre")
        }
        _ if is_useful(played) => return None,
        (PieceKind::Queen, _) => phrase!("spends a move on the queen while {}", idle()),
        (PieceKind::Knight | PieceKind::Bishop, _) => phrase!("moves the {kind} again while {}", idle()),
        (PieceKind::Pawn, _) if is_wing => phrase!("spends a move on a pawn outside the centre while {}", idle()),
        (PieceKind::Rook, _) => phrase!("spends a move on the rook while {}", idle()),
        _ => return None,
    };
    // It is the principle that is at fault if more than one move that keeps to it would do.
    let is_best_useful = inquiry.best.first().is_some_and(is_useful);
    let cause = inquiry.if_another_move(is_useful).filter(|_| is_best_useful || inquiry.if_no_best().is_none())?;
    Some(Why::new(Kind::Development, predicate.given(cause), &[]))
}

/// The move stands in the way of a centre pawn, or of a bishop that has yet to come out.
fn blocked(played: &LineMove) -> Option<Phrase> {
    let (side, at) = (played.side(), &played.after);
    let is_centre_pawn = |&pawn: &Square| (3..=4).contains(&pawn.file().index()) && advance(side, pawn) == 1;
    let behind =
        played.to().offset(0, side.pick(-1, 1)).filter(|&it| pawns_of(at, side).has(it) && is_centre_pawn(&it));
    if let Some(pawn) = behind {
        return Some(phrase!("blocks {}, which should help in the centre", piece(at, pawn)));
    }
    let free = |at, bishop| (attacks_from(at, bishop) & !crate::chess::Position::board(at).side(side)).len();
    let bishops = undeveloped(at, side) & at.board().kind(PieceKind::Bishop) & !played.to().bit();
    let bishop = bishops.into_iter().find(|&bishop| free(at, bishop) == 0 && free(&played.before, bishop) >= 3)?;
    Some(phrase!("shuts in {}", piece(at, bishop)))
}
