//! What a search found.

use std::time::Duration;

use super::Score;
use crate::chess::{Move, Position};

/// A first move and the play that the engine expects to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    /// Zero if the score is only an estimate, as when an outside engine gave none.
    pub depth: u8,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// For the side to move: the first line's, or the outcome of a finished game.
    pub score: Score,
    /// The engine's choice first. Empty only if the game is over.
    pub lines: Vec<Line>,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Only a rated level of the built-in engine has one.
    pub manner: Option<Manner>,
}

/// How a person would go about the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manner {
    /// The time that it takes, in percent of an ordinary move's.
    pub thought_percent: u16,
    /// They would rather give up than play it.
    pub resigns: bool,
}

impl SearchResult {
    pub(super) fn new(lines: Vec<Line>, nodes: u64, elapsed: Duration) -> SearchResult {
        let score = lines.first().map_or(Score::Cp(0), |line| line.score);
        SearchResult { score, lines, nodes, elapsed, manner: None }
    }

    pub(super) fn finished(position: &Position) -> SearchResult {
        let score = if position.is_checkmate() { Score::Mate(0) } else { Score::Cp(0) };
        SearchResult { score, lines: Vec::new(), nodes: 0, elapsed: Duration::ZERO, manner: None }
    }

    /// None only if the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }
}
