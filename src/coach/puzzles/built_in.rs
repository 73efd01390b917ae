//! The puzzles that come with the program. `docs/puzzles.md` says how they were made.

use std::sync::LazyLock;

use super::Solution;
use crate::chess::Position;
use crate::game::Game;

pub(super) const PACKED: &[u8] = include_bytes!("../../../assets/puzzles/built-in.tsv.zst");

/// One row, whose moves are played only when it is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BuiltInPuzzle {
    /// From 1.
    pub number: usize,
    pub rating: u32,
    pub themes: &'static str,
    fen: &'static str,
    moves: &'static str,
}

/// The easiest first.
pub(crate) fn built_in_puzzles() -> &'static [BuiltInPuzzle] {
    static TEXT: LazyLock<String> =
        LazyLock::new(|| zstd::decode_all(PACKED).ok().and_then(|it| String::from_utf8(it).ok()).unwrap_or_default());
    static ROWS: LazyLock<Vec<BuiltInPuzzle>> = LazyLock::new(|| {
        let row = |(number, line): (usize, &'static str)| {
            let mut cells = line.split('\t');
            let (rating, themes) = (cells.next()?.parse().ok()?, cells.next()?);
            Some(BuiltInPuzzle { number, rating, themes, fen: cells.next()?, moves: cells.next()? })
        };
        (1..).zip(TEXT.lines()).filter_map(row).collect()
    });
    &ROWS
}

impl BuiltInPuzzle {
    pub fn game(&self) -> Option<Game> {
        let mut solution = Solution { start: self.fen.parse::<Position>().ok()?, line: Vec::new() };
        for san in self.moves.split(' ') {
            solution.line.push(solution.end().parse_move(san).ok()?);
        }
        let mut game = solution.to_game(self.themes, self.rating);
        game.set_tag("Event", &format!("Puzzle {}", self.number));
        Some(game)
    }
}
