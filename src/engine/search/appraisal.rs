//! Short searches of single moves, which stand for what a person calculates. They start from a blank memory and are
//! limited by nodes, so they come out alike on every machine.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::node::Window;
use super::searcher::{Searcher, Shared};
use super::value::{INFINITY, to_score};
use super::{Controls, Memory};
use crate::chess::Move;
use crate::engine::request::Root;
use crate::engine::{Limit, Line, Score, SearchRequest};

/// The half-moves searched after a move: none but captures, a few, and as many as a strong player would.
pub const DEPTHS: [i32; 3] = [0, 2, 6];
/// Ten times what most positions need. Past it, the shallower values have to do.
const MOST_NODES: u64 = 60_000;

#[derive(Clone)]
pub struct Appraisal {
    /// For the mover, at each of `DEPTHS`.
    pub scores: [Score; 3],
    /// From the deepest search.
    pub line: Line,
}

pub struct Appraiser<'a> {
    root: &'a Root,
    memory: Memory,
    pub nodes: u64,
}

impl<'a> Appraiser<'a> {
    /// The root must have a legal move.
    pub fn new(root: &'a Root) -> Appraiser<'a> {
        Appraiser { root, memory: Memory::new(1, 128), nodes: 0 }
    }

    fn searching<R>(&mut self, limit: Limit, work: impl FnOnce(&mut Searcher) -> R) -> R {
        self.memory.table.clear();
        let (stop, budget) = (AtomicBool::new(false), Budget::new(&limit, Instant::now(), Duration::ZERO));
        let shared = Shared::new(&self.memory.table, budget, Controls::stopped_by(&stop), None);
        let mut searcher = Searcher::new(&shared, &mut self.memory.histories[0], self.root);
        let result = work(&mut searcher);
        self.nodes += searcher.nodes;
        result
    }

    /// The best line that starts with one of `only`, or with any move if that is empty.
    pub fn best_line(&mut self, only: &[Move], limit: Limit) -> Option<Line> {
        let position = self.root.position;
        let request = SearchRequest { only: only.to_vec(), ..SearchRequest::new(position, limit) };
        let result = self.searching(limit, |searcher| searcher.deepen(&position, &request, &[], &mut |_| {}));
        result.lines.into_iter().next()
    }

    /// One appraisal for each of the legal `moves`.
    pub fn appraise(&mut self, moves: &[Move]) -> Vec<Appraisal> {
        let position = self.root.position;
        self.searching(Limit::nodes(MOST_NODES), |searcher| {
            let blank = |&mv| Line { score: Score::Cp(0), depth: 0, moves: vec![mv] };
            let mut all: Vec<Appraisal> =
                moves.iter().map(|mv| Appraisal { scores: [Score::Cp(0); 3], line: blank(mv) }).collect();
            searcher.frames[0].eval = searcher.raw_eval(&position, 0, None);
            // The depths in between only fill the hash table with the moves to try first.
            for depth in [0, 2, 4, 6] {
                searcher.root_depth = depth + 1;
                for (&mv, appraisal) in moves.iter().zip(&mut all) {
                    let next = searcher.play(&position, mv, 0);
                    let (alpha, beta, excluded) = (-INFINITY, INFINITY, Move::NULL);
                    let window = Window { alpha, beta, depth, ply: 1, expects_cut: false, excluded };
                    let is_stalemate = !next.is_check() && !next.has_legal_move();
                    let score = to_score(if is_stalemate { 0 } else { -searcher.search(&next, window) });
                    if searcher.is_aborted {
                        return all;
                    }
                    appraisal.scores[DEPTHS.partition_point(|&wanted| wanted < depth)..].fill(score);
                    searcher.extend_line(0, mv);
                    appraisal.line = Line { score, depth: depth as u8 + 1, moves: searcher.frames[0].line.to_vec() };
                }
            }
            all
        })
    }
}
