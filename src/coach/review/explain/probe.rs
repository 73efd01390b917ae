//! Short searches that answer "what if?". They are the built-in engine's whichever engine reviews, and are limited by
//! nodes, so the same questions in the same order get the same answers.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;

use super::play::LineMove;
use crate::chess::{Move, Position};
use crate::engine::{Engine, Limit, Line, Score, SearchRequest, SearchResult};

pub(in crate::coach::review) struct Prober {
    engine: RefCell<Engine>,
    nodes: u64,
}

impl Default for Prober {
    fn default() -> Prober {
        Prober::with_nodes(12_000)
    }
}

impl Prober {
    /// With none, it makes no search and knows nothing.
    pub fn with_nodes(nodes: u64) -> Prober {
        Prober { engine: RefCell::new(Engine::repeatable()), nodes }
    }

    fn search(&self, position: &Position, only: Vec<Move>, lines: usize, nodes: u64) -> Option<SearchResult> {
        if nodes == 0 {
            return None;
        }
        let request = SearchRequest { only, lines, ..SearchRequest::new(*position, Limit::nodes(nodes)) };
        self.engine.borrow_mut().search(&request, &AtomicBool::new(false), |_| {}).ok()
    }

    /// For the side to move.
    pub(super) fn score(&self, position: &Position) -> Score {
        self.search(position, Vec::new(), 1, self.nodes).map_or(Score::Cp(0), |result| result.score)
    }

    /// The best line that starts with a wanted move.
    pub fn best_of(&self, position: &Position, is_wanted: impl Fn(Move) -> bool) -> Option<Line> {
        let only: Vec<Move> = position.legal_moves().filter(|&mv| is_wanted(mv)).collect();
        if only.is_empty() {
            return None;
        }
        self.search(position, only, 1, self.nodes)?.lines.into_iter().next()
    }

    /// The best first.
    pub(super) fn best_lines(&self, position: &Position, count: usize) -> Vec<Line> {
        self.search(position, Vec::new(), count, self.nodes * 2).map_or(Vec::new(), |result| result.lines)
    }

    /// Lays `line` out, and plays on where it stops too soon to show what is taken back.
    pub(super) fn played_out(&self, start: &Position, line: &[Move]) -> Vec<LineMove> {
        const ENOUGH: usize = 11;
        let mut steps = LineMove::along(start, line);
        while let Some(last) = steps.last().filter(|_| steps.len() < ENOUGH)
            && let Some(more) = self.search(&last.after, Vec::new(), 1, self.nodes / 4)
            && let Some(more) = more.lines.first()
        {
            steps.extend(LineMove::along(&last.after, &more.moves));
        }
        steps
    }
}
