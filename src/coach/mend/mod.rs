//! Repairs for a scoresheet with an illegal move or a gap in its move numbers.
//!
//! `search` finds the small sets of corrections that make the whole sheet legal. Each then has a cost, the negative
//! logarithm of its likelihood: of the slips (`slip`), of the marks that disagree with the board (`word`), and of a
//! player choosing every move of the game that results (`engine::habits`).

mod applying;
mod clues;
mod long_gap;
mod ranking;
mod search;
mod slip;
#[cfg(test)]
mod tests;
mod word;

use crate::chess::{Move, Position};
use crate::game::{Game, GameResult, NodeId};
use crate::notation::pgn::{Gap, MoveNumber, WrittenMove};
use crate::notation::typed::MoveWords;
use clues::Clues;
use word::WrittenWord;

/// The main line of a broken game, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoresheet {
    start: Position,
    result: GameResult,
    written: Vec<WrittenMove>,
}

/// One way to make a whole sheet legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    /// "12.Rad1 should be Rfd1 (the other rook)".
    pub description: String,
    pub moves: Vec<Move>,
    /// Its share of the likelihood of all the repairs found.
    pub percent: u8,
    /// For each move, which written move it stands for.
    sources: Vec<Option<usize>>,
    /// How many moves stand before the first correction.
    pub untouched: usize,
}

impl Scoresheet {
    /// `partial` is the part that could be read. None unless a written move follows it, or the numbers skip some.
    pub fn new(partial: &Game, written: &[WrittenMove]) -> Option<Scoresheet> {
        let start = partial.start_position();
        let is_broken =
            partial.moves().count() < written.len() || Gap::all_in(&start, written).iter().any(|gap| gap.missing > 0);
        is_broken.then(|| Scoresheet { start, result: partial.tags.result(), written: written.to_vec() })
    }

    /// The moves of `partial`, and then those of `rest` in any typed form. None if `rest` has no words.
    pub fn typed(partial: &Game, rest: &str) -> Option<Scoresheet> {
        let (sound, mut words) = (partial.line_after(NodeId::ROOT).map(|node| partial.san(node)), MoveWords::new(rest));
        let typed = std::iter::from_fn(|| words.next_move(|_| false))
            .map(|word| WrittenMove { number: MoveNumber::ending(&rest[..word.start]), ..rest[word].into() });
        Scoresheet::new(partial, &sound.map(|san| san.as_str().into()).chain(typed).collect::<Vec<_>>())
    }

    /// The words after the first `count`, as they could be typed.
    pub fn words_after(&self, count: usize) -> String {
        self.written.iter().skip(count).map(|written| written.word.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The likeliest repairs, best first, each ending in a different position. The work is bounded by a count, so
    /// the answer is the same on every machine.
    pub fn repairs(&self) -> Vec<Repair> {
        let words = WrittenWord::read_all(self.written.iter().map(|written| written.word.as_str()));
        let clues = Clues::new(Gap::all_in(&self.start, &self.written), &words, self.result);
        ranking::best(self.start, &words, &clues, search::readings(self.start, &words, &clues))
    }
}

impl Repair {
    /// `percent` in words that never claim certainty.
    pub fn chance(&self) -> String {
        match self.percent {
            0 => "<1%".into(),
            100 => ">99%".into(),
            percent => format!("{percent}%"),
        }
    }
}

#[cfg(test)]
impl Scoresheet {
    /// A legal game that keeps some first moves of the sheet, found with no search.
    pub fn any_repair(&self, dice: &mut fastrand::Rng) -> Repair {
        let (mut position, mut moves) = (self.start, Vec::new());
        let words = WrittenWord::read_all(self.written.iter().map(|written| written.word.as_str()));
        for word in &words[..dice.usize(..words.len())] {
            let Some(mv) = word.resolve(&position) else { break };
            position = word::step(&position, mv);
            moves.push(mv);
        }
        let untouched = moves.len();
        moves.extend(dice.choice(position.move_list()));
        let sources = (0..moves.len()).map(Some).collect();
        Repair { description: "It was another move".into(), moves, percent: dice.u8(..=100), sources, untouched }
    }
}
