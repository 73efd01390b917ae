//! The kinds of slip, and how unlikely each is. Costs are negative natural logarithms.

use super::word::{Meaning, WrittenWord};
use crate::chess::{Move, MovePattern, PieceKind, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Misreading {
    /// The word fits two pieces.
    Ambiguous,
    Twin,
    Square,
    Piece,
    CastlingSide,
    Promotion,
    Unreadable,
    Unlike,
}

/// One move of a sheet as it is being read, with the correction that put it there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SheetMove {
    /// The written move of this index.
    Written(usize),
    /// The same, out of its place.
    Moved(usize),
    Corrected(usize, Move, Misreading),
    Inserted(Move),
    /// A written move that was never played.
    Dropped(usize),
}

/// What any slip costs, so that fewer are preferred.
pub(super) const SLIP: f32 = 6.0;
pub(super) const SKIPPED: f32 = 0.0;
pub(super) const SWAPPED: f32 = 1.5;
pub(super) const DOUBLED: f32 = 0.5;
/// For each king that was set in the centre: about the surprise of a move, since a legal one may have been played.
pub(super) const SIGNAL: f32 = 2.0;
/// For each word: more than the surprise of an ordinary move, or dropping moves would pay.
pub(super) const STRAY: f32 = 7.0;

/// The misreading that turns `mv` into `word`, and its cost.
pub(super) fn misreading(word: &WrittenWord, position: &Position, mv: Move) -> (Misreading, f32) {
    const UNLIKE: (Misreading, f32) = (Misreading::Unlike, 9.0);
    let travel = match word.meaning {
        Meaning::Move(MovePattern::Travel(travel)) if !mv.is_castling() => travel,
        Meaning::Move(MovePattern::Castle(_)) if mv.is_castling() => return (Misreading::CastlingSide, 1.0),
        Meaning::Unreadable => return (Misreading::Unreadable, spelling_cost(word.text, &position.san(mv))),
        _ => return UNLIKE,
    };
    let named_kind = travel.kind.or_else(|| Some(position.piece_at(travel.origin()?)?.kind));
    let as_written = word.resolve(position);
    let fits_origin = travel.from_file.is_none_or(|file| file == mv.from().file())
        && travel.from_rank.is_none_or(|rank| rank == mv.from().rank());
    let capture = if travel.captures == position.captured(mv).is_some() { 0.0 } else { 1.0 };
    match (named_kind.unwrap_or(PieceKind::Pawn) == mv.kind(), travel.to == mv.to()) {
        (true, true) if travel.promotion != mv.promotion() => (Misreading::Promotion, 1.0),
        (true, true) if as_written.is_none() && fits_origin && capture == 0.0 => (Misreading::Ambiguous, -2.0),
        (true, true) => (Misreading::Twin, capture),
        (true, false) => {
            let is_same_man = as_written.map_or(fits_origin, |written| written.from() == mv.from());
            (Misreading::Square, square_cost(travel.to, mv.to()) + capture + if is_same_man { 0.0 } else { 1.5 })
        }
        (false, true) => (Misreading::Piece, 2.0 + capture),
        (false, false) => UNLIKE,
    }
}

/// A square is miscounted by a step or two, named from the other side of the board, or misread.
fn square_cost(written: Square, meant: Square) -> f32 {
    const LOOK_ALIKE: [&str; 12] = ["ad", "ae", "ag", "bd", "bh", "ce", "17", "27", "35", "38", "56", "68"];
    let is_confusable = |(a, a_index): (char, usize), (b, b_index): (char, usize)| {
        a_index + b_index == 7 || LOOK_ALIKE.iter().any(|pair| pair.contains(a) && pair.contains(b))
    };
    let file = |square: Square| (square.file().char(), square.file().index());
    let rank = |square: Square| (square.rank().char(), square.rank().index());
    let is_near = written.distance(meant) <= 2;
    let one_symbol = |a, b| if is_near || is_confusable(a, b) { 1.5 } else { 4.0 };
    match (written.file() == meant.file(), written.rank() == meant.rank()) {
        (true, _) => one_symbol(rank(written), rank(meant)),
        (_, true) => one_symbol(file(written), file(meant)),
        _ if is_near => 2.0,
        _ if written.index() + meant.index() == 63 => 3.5,
        _ => 6.5,
    }
}

/// Grows with the symbols of `san` that the unreadable word lacks.
fn spelling_cost(word: &str, san: &str) -> f32 {
    let written = word.to_ascii_lowercase();
    let is_lacking = |symbol: &char| !"x+#=".contains(*symbol) && !written.contains(symbol.to_ascii_lowercase());
    let (lacking, length) = (san.chars().filter(is_lacking).count(), san.trim_end_matches(['+', '#']).len());
    let written_length = word.trim_end_matches(['+', '#']).chars().count();
    1.5 * lacking as f32 + 0.5 * length.abs_diff(written_length).min(3) as f32 - 2.0
}

impl Misreading {
    pub fn words(self, mv: Move) -> Option<String> {
        Some(match self {
            Misreading::Ambiguous => format!("it must say which {}", mv.kind().name()),
            Misreading::Twin => format!("the other {}", mv.kind().name()),
            Misreading::Square => "a misread square".into(),
            Misreading::Piece => "a misread piece".into(),
            Misreading::CastlingSide => "castling on the other side".into(),
            Misreading::Promotion => "what the pawn becomes".into(),
            Misreading::Unreadable | Misreading::Unlike => return None,
        })
    }
}
