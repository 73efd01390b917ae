//! What a move plainly does when it wins nothing. These are facts of the board, not the engine's reasons.

use std::cmp::Ordering;

use super::play::{LineMove, is_in_danger, mate_threat, named, worth};

use crate::chess::{Bitboard, PieceKind, Position, Square};
use crate::engine::exchange::piece_value;

/// "develops the knight", for the first of `steps`. `last` is the move before it.
pub(super) fn purpose(steps: &[LineMove], last: Option<&LineMove>) -> Option<String> {
    let step = steps.first()?;
    let is_quiet = step.captured().is_none() && !step.after.is_check() && !step.before.is_check();
    let ambition = || attack(step).filter(|_| !is_taken(steps)).or_else(|| placement(step));
    remedy(steps, last).or_else(|| is_quiet.then(ambition)?)
}

/// Only such purposes as can be the answer to a tactic: a capture, a promotion or a defence.
pub(super) fn remedy(steps: &[LineMove], last: Option<&LineMove>) -> Option<String> {
    let step = steps.first()?;
    match (step.captured(), step.mv.promotion()) {
        (Some(_), _) => capture(steps, last),
        (None, Some(kind)) => Some(format!("promotes to a {kind}")),
        (None, None) => defence(step, is_taken(steps)),
    }
}

/// Whether the piece that makes the first move is captured at once.
fn is_taken(steps: &[LineMove]) -> bool {
    steps.get(1).is_some_and(|reply| reply.captures_on(steps[0].to()))
}

/// For a move that does nothing more notable: where it goes, and what the line follows it with.
pub(super) fn manoeuvre(steps: &[LineMove]) -> String {
    let step = &steps[0];
    let deed = match (step.captured_on(), step.mv.kind()) {
        (Some(square), _) => format!("starts a series of captures on {square}"),
        _ if step.after.is_check() => "gives check".into(),
        (_, PieceKind::King) if step.before.is_check() => "steps out of check".into(),
        _ if step.before.is_check() => "blocks the check".into(),
        (_, PieceKind::Pawn) => format!("advances the {}-pawn", step.to().file()),
        (_, kind) => format!("brings the {kind} to {}", step.to()),
    };
    match steps.get(2).filter(|next| step.captured().is_none() && next.captured().is_none()) {
        Some(next) => format!("{deed}, with {} to follow", next.san()),
        None => deed,
    }
}

fn capture(steps: &[LineMove], last: Option<&LineMove>) -> Option<String> {
    let (step, own) = (&steps[0], steps[0].mv.kind());
    let (kind, victim) = (step.captured()?, named(&step.before, step.captured_on()?));
    let captures_at = |ply: usize| steps.get(ply).is_some_and(|step| step.captured().is_some());
    if last.is_some_and(|last| last.captures_on(step.to())) {
        return Some(format!("takes back on {} with the {own}", step.to()));
    } else if !is_taken(steps) {
        return (!captures_at(1)).then(|| format!("takes {victim}"));
    }
    match piece_value(kind).cmp(&piece_value(own)) {
        Ordering::Equal if own == kind => Some(format!("trades {own}s on {}{}", step.to(), doubling(&steps[1]))),
        Ordering::Equal => Some(format!("trades the {own} for {victim}{}", doubling(&steps[1]))),
        Ordering::Greater => Some(format!("takes {victim} for a {own}")),
        Ordering::Less => (!captures_at(2)).then(|| format!("gives the {own} for {victim}")),
    }
}

fn doubling(recapture: &LineMove) -> String {
    let on_file = |position: &Position| {
        (position.board().pieces(recapture.side(), PieceKind::Pawn) & recapture.to().file().squares()).len()
    };
    let is_doubled = on_file(&recapture.after) > on_file(&recapture.before).max(1);
    if is_doubled { format!(" and doubles {}'s pawns", recapture.side()) } else { String::new() }
}

fn defence(step: &LineMove, is_taken: bool) -> Option<String> {
    let (before, after, kind) = (&step.before, &step.after, step.mv.kind());
    if before.is_check() {
        return None;
    }
    let can_mate = || after.legal_moves().any(|mv| after.after(mv).is_checkmate());
    if let Some(threat) = mate_threat(before)
        && !after.is_check()
        && !can_mate()
    {
        return Some(format!("stops the threat of {}", threat.san()));
    }
    let is_saved = |&square: &Square| {
        let is_safe = if square == step.from() {
            !is_taken && !is_in_danger(after, step.to())
        } else {
            let guards = |position: &Position| position.board().attackers(square, step.side()).len();
            !after.is_check() && !is_in_danger(after, square) && guards(after) > guards(before)
        };
        is_safe && is_in_danger(before, square)
    };
    let saved = before.board().side(step.side()).into_iter().filter(is_saved).max_by_key(|&at| worth(before, at))?;
    Some(if saved == step.from() {
        format!("moves the attacked {kind} to safety")
    } else {
        format!("protects {}", named(before, saved))
    })
}

fn attack(step: &LineMove) -> Option<String> {
    if let Some(threat) = mate_threat(&step.after) {
        return Some(format!("threatens mate by {}", threat.san()));
    }
    let is_new = |&target: &Square| !is_in_danger(&step.before, target);
    let target = step.threats().into_iter().filter(is_new).max_by_key(|&target| worth(&step.after, target))?;
    Some(format!("attacks {}", named(&step.after, target)))
}

fn placement(step: &LineMove) -> Option<String> {
    let (kind, to, board) = (step.mv.kind(), step.to(), step.after.board());
    let (home, is_opening) = (step.side().rank(0), step.before.move_number() <= 20);
    let is_central = (3..=4).contains(&to.file().index()) && (3..=4).contains(&to.rank().index());
    let has_changed_file = step.from().file() != to.file();
    match kind {
        _ if step.mv.is_castling() => Some("castles and brings the rook into play".into()),
        PieceKind::Knight | PieceKind::Bishop if is_opening && step.from().rank() == home && to.rank() != home => {
            Some(format!("develops the {kind}"))
        }
        PieceKind::Pawn if is_passed(&step.before, step.from()) => Some("pushes the passed pawn".into()),
        PieceKind::Pawn if is_central && is_opening => Some("puts a pawn in the centre".into()),
        PieceKind::Rook if has_changed_file && (board.kind(PieceKind::Pawn) & to.file().squares()).is_empty() => {
            (board.kind(PieceKind::Pawn).len() >= 8).then(|| format!("puts the rook on the open {}-file", to.file()))
        }
        PieceKind::Knight | PieceKind::Queen if is_central => Some(format!("brings the {kind} to the centre")),
        _ => None,
    }
}

fn is_passed(position: &Position, pawn: Square) -> bool {
    let side = position.turn();
    let is_in_the_way = |other: Square| {
        let is_ahead =
            side.pick(other.rank().index() > pawn.rank().index(), other.rank().index() < pawn.rank().index());
        is_ahead && other.file().index().abs_diff(pawn.file().index()) <= 1
    };
    let enemies: Bitboard = position.board().pieces(!side, PieceKind::Pawn);
    !enemies.into_iter().any(is_in_the_way)
}
