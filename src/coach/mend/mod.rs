//! Repairs for a scoresheet with an illegal move.
//!
//! `search` finds the small sets of corrections that make the whole sheet legal. Each then has a cost, the negative
//! logarithm of its likelihood: of the slips (`slip`), of the marks that disagree with the board (`word`), and of a
//! player choosing every move of the game that results (`habits`).

mod habits;
mod ranking;
mod search;
mod slip;
#[cfg(test)]
mod tests;
mod word;

use crate::chess::{Move, Position};
use crate::game::{Game, NodeId};
use crate::notation::pgn::WrittenMove;
use word::Word;

/// The main line of a broken game, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    start: Position,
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

impl Sheet {
    /// `partial` is the part that could be read. None unless a written move follows it.
    pub fn new(partial: &Game, written: &[WrittenMove]) -> Option<Sheet> {
        let is_broken = partial.moves().count() < written.len();
        is_broken.then(|| Sheet { start: partial.start_position(), written: written.to_vec() })
    }

    /// The likeliest repairs, best first, each ending in a different position. The work is bounded by a count, so
    /// the answer is the same on every machine.
    pub fn repairs(&self) -> Vec<Repair> {
        let words: Vec<Word> = self.written.iter().map(|written| Word::read(&written.word)).collect();
        ranking::best(self.start, &words, search::readings(self.start, &words))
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

    /// The repaired game, with the tags, notes and variations of `partial`, the part that could be read.
    pub fn apply(&self, partial: &Game) -> Game {
        let old_line: Vec<NodeId> = partial.line_after(NodeId::ROOT).collect();
        let mut game = Game::new(partial.start_position());
        game.tags = partial.tags.clone();
        *game.notes_mut(NodeId::ROOT) = partial.notes(NodeId::ROOT).clone();
        let mut parent = NodeId::ROOT;
        for (&mv, source) in self.moves.iter().zip(&self.sources) {
            let Ok(node) = game.add_move(parent, mv) else { break };
            if let Some(&old) = source.and_then(|index| old_line.get(index)) {
                *game.notes_mut(node) = partial.notes(old).clone();
                for variation in std::iter::successors(partial.next_sibling(old), |&it| partial.next_sibling(it)) {
                    copy_variation(partial, variation, &mut game, parent);
                }
            }
            parent = node;
        }
        game
    }
}

/// Copies as much of the variation as is legal in its new place.
fn copy_variation(from: &Game, top: NodeId, into: &mut Game, parent: NodeId) {
    let mut pending = vec![(top, parent)];
    while let Some((old, parent)) = pending.pop() {
        if let Ok(node) = into.add_move(parent, from.mv(old)) {
            *into.notes_mut(node) = from.notes(old).clone();
            let children: Vec<NodeId> = from.children(old).collect();
            pending.extend(children.into_iter().rev().map(|child| (child, node)));
        }
    }
}
