//! Words for how a side stands. Near the border between two of them neither is said, as a longer search might cross it.

use super::phrase::{Phrase, phrase};
use crate::chess::Color;
use crate::engine::Score;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
    Lost,
    Worse,
    Level,
    Better,
    Won,
}

fn standing(score: Score) -> Option<Footing> {
    match score.centipawns() {
        550.. => Some(Footing::Won),
        170..550 => Some(Footing::Better),
        -45..=45 => Some(Footing::Level),
        ..=-550 => Some(Footing::Lost),
        -549..=-170 => Some(Footing::Worse),
        _ => None,
    }
}

/// What a move does to the mover's game: "lets White's advantage slip".
pub(super) fn change(side: Color, before: Score, after: Score) -> Phrase {
    let enemy = !side;
    match (standing(before), standing(after)) {
        (_, Some(Footing::Lost)) if before.centipawns() > -250 => phrase!("gives {enemy} a winning position"),
        (_, Some(Footing::Worse)) if before.centipawns() > -90 => phrase!("gives {enemy} the better game"),
        (Some(Footing::Better | Footing::Won), _) if after.centipawns() < 80 => phrase!("lets {side}'s advantage slip"),
        (Some(Footing::Better | Footing::Won), _) => phrase!("gives away some of {side}'s advantage"),
        _ => phrase!("makes things easier for {enemy}"),
    }
}

/// What the best move would have kept: "White winning", "the game level".
pub(super) fn kept(side: Color, before: Score) -> Option<Phrase> {
    match standing(before)? {
        Footing::Won => Some(phrase!("{side} winning")),
        Footing::Better => Some(phrase!("{side} ahead")),
        Footing::Level => Some(phrase!("the game level")),
        Footing::Worse | Footing::Lost => None,
    }
}
