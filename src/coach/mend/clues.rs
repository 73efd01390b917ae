//! What a sheet says besides its moves: its move numbers, and its result.

use std::ops::Range;

use super::slip::SheetMove;
use super::word::WrittenWord;
use crate::chess::{Color, PieceKind};
use crate::game::GameResult;
use crate::notation::pgn::Gap;

/// The most half-moves that are guessed for one gap.
const LONGEST_GAP: i32 = 6;

/// What a gap in the move numbers costs for as long as no correction explains it. It is more than a slip and the
/// surprise of the moves that would fill it.
fn cost_unexplained(gap: &Gap) -> f32 {
    6.0 + 3.0 * gap.missing.clamp(2, LONGEST_GAP) as f32
}

pub(super) struct Clues {
    pub gaps: Vec<Gap>,
    /// The last words, if they put kings on the centre squares by which an electronic board is told the result.
    pub result_signals: Range<usize>,
}

impl Clues {
    pub fn new(gaps: Vec<Gap>, words: &[WrittenWord], result: GameResult) -> Clues {
        let squares: &[&str] = match result {
            GameResult::Win(Color::White) => &["e4", "d5"],
            GameResult::Win(Color::Black) => &["d4", "e5"],
            GameResult::Draw => &["e4", "d5", "d4", "e5"],
            GameResult::Unfinished => &[],
        };
        let is_signal = |word: &&WrittenWord| {
            word.travel().is_some_and(|travel| {
                travel.kind == Some(PieceKind::King) && squares.contains(&travel.to.to_string().as_str())
            })
        };
        let count = words.iter().rev().take(2).take_while(is_signal).count();
        Clues { gaps, result_signals: words.len() - count..words.len() }
    }

    /// What the sheet costs as it was written.
    pub fn cost_of_gaps(&self) -> f32 {
        self.gaps.iter().map(cost_unexplained).sum()
    }

    /// How many half-moves the numbers miss just before the word of this index, if they are few enough to guess.
    pub fn missing_before(&self, index: usize) -> Option<usize> {
        let missing = self.gap_near(index)?.missing;
        (1..=LONGEST_GAP).contains(&missing).then_some(missing as usize)
    }

    /// What is saved by putting `new` at entry `at` of `entries`, if that is what a gap there calls for.
    pub fn refund(&self, entries: &[SheetMove], at: usize, new: &[SheetMove]) -> f32 {
        let Some(&SheetMove::Written(index)) = entries.get(at) else { return 0.0 };
        let Some(gap) = self.gap_near(index) else { return 0.0 };
        let growth = |entries: &[SheetMove]| -> i32 {
            let of_one = |entry: &SheetMove| match entry {
                SheetMove::Inserted(_) => 1,
                SheetMove::Dropped(_) => -1,
                _ => 0,
            };
            entries.iter().map(of_one).sum()
        };
        let nearby = &entries[at.saturating_sub(4)..entries.len().min(at + 4)];
        let added = growth(new);
        if added != 0 && growth(nearby) + added == gap.missing { cost_unexplained(gap) } else { 0.0 }
    }

    /// A gap shows at the next number, so what it stands for may lie a move earlier.
    fn gap_near(&self, index: usize) -> Option<&Gap> {
        let next = self.gaps.get(self.gaps.partition_point(|gap| gap.index < index))?;
        (next.index - index <= if next.missing > 0 { 1 } else { 2 }).then_some(next)
    }
}
