//! What a puzzle is about, in Lichess's words.

use super::Solution;
use crate::chess::{Move, PieceKind, Position, attacks};
use crate::coach::review::{Phase, motifs_of};
use crate::engine::exchange::exchange;

/// Those that a solver can choose, in the order in which they are offered.
#[rustfmt::skip]
pub(crate) const THEMES: [&str; 24] = [
    "mateIn1", "mateIn2", "mateIn3", "backRankMate", "mate", "hangingPiece", "fork", "doubleAttack", "pin", "skewer",
    "discoveredAttack", "trappedPiece", "capturingDefender", "deflection", "overloading", "attraction",
    "promotion", "sacrifice", "quietMove", "opening", "middlegame", "endgame", "rookEndgame", "long",
];

pub(super) fn is_sacrifice(position: &Position, mv: Move) -> bool {
    exchange(position, mv) <= -200
}

pub(super) fn is_quiet(position: &Position, mv: Move) -> bool {
    !position.is_check()
        && position.captured(mv).is_none()
        && mv.promotion().is_none()
        && !position.after(mv).is_check()
}

/// Whether the move attacks nothing either.
fn is_silent(position: &Position, mv: Move) -> bool {
    let (after, post) = (position.after(mv), mv.destination());
    let reach = after.piece_at(post).map(|piece| attacks::of(piece, post, after.board().occupied()));
    is_quiet(position, mv) && reach.is_some_and(|reach| (reach & after.board().side(after.turn())).is_empty())
}

/// Whether there are pieces of no other kind, besides kings and pawns.
pub(super) fn has_only(position: &Position, kind: PieceKind) -> bool {
    position.board().iter().all(|(_, piece)| [PieceKind::King, PieceKind::Pawn, kind].contains(&piece.kind))
}

pub(super) fn of(solution: &Solution) -> Vec<String> {
    let (start, length) = (&solution.start, solution.length());
    let mut themes: Vec<String> = motifs_of(start, &solution.line).into_iter().map(|it| it.key().into()).collect();
    themes.extend(solution.end().is_checkmate().then(|| format!("mateIn{length}")));
    let steps: Vec<(Position, Move)> = start.along(&solution.line).collect();
    let is_accepted = |pair: &[(Position, Move)]| match pair {
        [(at, mv), (_, reply)] => is_sacrifice(at, *mv) && reply.to() == mv.to(),
        _ => false,
    };
    let others = [
        ("sacrifice", steps.chunks(2).any(is_accepted)),
        ("quietMove", solution.own_moves().take(length - 1).any(|(at, mv)| is_silent(&at, mv))),
        ("pawnEndgame", has_only(start, PieceKind::Pawn)),
        ("rookEndgame", has_only(start, PieceKind::Rook) && !has_only(start, PieceKind::Pawn)),
        (Phase::of(start).name(), true),
        (["oneMove", "short", "long", "veryLong"][length.clamp(1, 4) - 1], true),
    ];
    themes.extend(others.into_iter().filter(|theme| theme.1).map(|theme| theme.0.into()));
    themes
}

/// `mateIn2` is "mate in 2", which a filter takes too.
pub(crate) fn theme_in_words(theme: &str) -> String {
    let (mut words, mut follows_small_letter) = (String::new(), false);
    for symbol in theme.chars() {
        if follows_small_letter && (symbol.is_ascii_uppercase() || symbol.is_ascii_digit()) {
            words.extend([' ', symbol.to_ascii_lowercase()]);
        } else {
            words.push(symbol);
        }
        follows_small_letter = symbol.is_ascii_lowercase();
    }
    words
}
