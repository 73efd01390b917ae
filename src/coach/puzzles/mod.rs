//! Puzzles: finding them in games, saying what they are about and how hard they are, and those that are built in.

mod built_in;
pub mod difficulty;
mod find;
#[cfg(test)]
mod tests;
mod themes;

pub(crate) use built_in::{BuiltInPuzzle, built_in_puzzles};
pub(crate) use find::{PuzzleSource, puzzle_sources, puzzles_in};
pub(crate) use themes::{THEMES, theme_in_words};

use crate::chess::{Move, Position};
use crate::game::{Game, NodeId};

/// The solver moves first and last.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Solution {
    start: Position,
    line: Vec<Move>,
}

impl Solution {
    /// Each of the solver's moves, with the position before it.
    fn own_moves(&self) -> impl Iterator<Item = (Position, Move)> {
        self.start.along(&self.line).step_by(2)
    }

    fn length(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    fn end(&self) -> Position {
        self.line.iter().fold(self.start, |at, &mv| at.after(mv))
    }

    fn to_game(&self, themes: &str, rating: u32) -> Game {
        let mut game = Game::new(self.start);
        _ = self.line.iter().try_fold(NodeId::ROOT, |node, &mv| game.add_move(node, mv));
        // A puzzle is told from a played game by its position, or by this.
        game.set_tag("Orientation", self.start.turn().adjective());
        game.set_tag("Themes", themes);
        game.set_tag("Rating", &rating.to_string());
        game
    }
}
