//! Move numbers, which show where moves were left out of a game or written twice.

use super::WrittenMove;
use crate::chess::{Color, Position};
use crate::text::{counted, excerpt};

/// The number that is written before a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    value: u16,
    /// Whether it has the dots of `12...`.
    pub is_blacks: bool,
}

impl MoveNumber {
    /// The number that `text` ends with. `text` is what stands before a move.
    pub fn ending(text: &str) -> Option<MoveNumber> {
        let with_digits = text.trim_end_matches(|symbol: char| symbol.is_whitespace() || ".…)".contains(symbol));
        let before = with_digits.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        if before.ends_with(|symbol: char| symbol.is_alphanumeric() || "-/:$".contains(symbol)) {
            return None;
        }
        let dots = &text[with_digits.len()..];
        let is_blacks = dots.contains('…') || dots.matches('.').count() > 1;
        Some(MoveNumber { value: with_digits[before.len()..].parse().ok()?, is_blacks })
    }
}

/// A place where the numbers and the count of the moves part ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    /// Of the written move whose number is not the one that is due.
    pub index: usize,
    /// In half-moves. It is negative if there are too many.
    pub missing: i32,
}

impl Gap {
    /// Every gap in a main line. One wrong number among right ones is only a misprint.
    pub fn all_in(start: &Position, written: &[WrittenMove]) -> Vec<Gap> {
        let mut ply = 2 * i32::from(start.move_number()) + i32::from(start.turn() == Color::Black);
        // A set-up position is often numbered apart from its FEN.
        let mut may_renumber = *start != Position::default();
        let mut gaps = Vec::<Gap>::new();
        for (index, written) in written.iter().enumerate() {
            if let Some(MoveNumber { value, is_blacks }) = written.number {
                let turn = 2 * i32::from(value);
                if std::mem::take(&mut may_renumber) {
                    ply = turn + ply % 2;
                }
                // Some writers give Black's move its number with a single dot.
                let missing = if ply == turn + 1 { 0 } else { turn + i32::from(is_blacks) - ply };
                let is_undone = |last: &mut Gap| last.missing == -missing && index - last.index <= 2;
                if missing != 0 && gaps.pop_if(is_undone).is_none() {
                    gaps.push(Gap { index, missing });
                }
                ply += missing;
            }
            ply += 1;
        }
        gaps
    }

    /// What to tell the user of the first gap, unless it lies past the `played` moves and the one that follows them.
    pub fn note(start: &Position, written: &[WrittenMove], played: usize) -> Option<String> {
        let Gap { index, missing } = *Gap::all_in(start, written).first().filter(|gap| gap.index <= played)?;
        let number = written[index].number?;
        let dots = if number.is_blacks { "..." } else { "." };
        let place = format!("{}{dots}{}", number.value, excerpt(&written[index].word));
        let count = counted(missing.unsigned_abs() as usize, "half-move");
        Some(if missing > 0 {
            format!("There is a gap in the move numbers: {count} may be missing before {place}")
        } else {
            format!("The move numbers go back: there may be {count} too many before {place}")
        })
    }
}
