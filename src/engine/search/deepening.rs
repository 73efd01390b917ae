//! The root: iterative deepening, aspiration windows and several lines.

use std::cmp::Reverse;

use super::budget::Confidence;
use super::node::{Node, Window};
use super::picker::is_quiet;
use super::pruning::Candidate;
use super::searcher::Searcher;
use super::short_mate::Prover;
use super::value::{INFINITY, MATE, TABLE_WIN, is_mate, to_score};
use super::whim::whim;
use crate::chess::{Move, Position};
use crate::engine::eval::evaluate;
use crate::engine::exchange::exchange;
use crate::engine::tablebases::TableMove;
use crate::engine::{Line, SearchRequest, SearchResult};

/// The iteration before which mates of each length are tried, when the search has already cost more than the proof.
const PROOFS: [(i32, u32); 3] = [(1, 1), (3, 2), (11, 3)];

struct RootMove {
    mv: Move,
    /// Added to its value while moves are compared.
    whim: i32,
    /// From the last search in which it was best, or an estimate at depth 0.
    value: i32,
    depth: i32,
    line: Vec<Move>,
    nodes: u64,
    /// What the endgame tables make of it. The search chooses only among moves that they rank alike.
    known: Option<Known>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    sign: i8,
    /// Higher for a move that is nearer to a capture or pawn move, if that has become urgent.
    progress: i32,
}

impl Known {
    fn new(position: &Position, known: &TableMove) -> Known {
        /// The half-moves without progress after which a winner takes the shortest way.
        const PATIENCE: u16 = 16;
        let (sign, clock) = (known.sign_with_clock(position.halfmove_clock()), position.halfmove_clock());
        let dtz = known.dtz.unwrap_or(0);
        let is_urgent = sign > 0 && (clock >= PATIENCE || i32::from(clock) + dtz > 80);
        Known { sign, progress: if is_urgent { -dtz } else { 0 } }
    }
}

impl RootMove {
    fn to_line(&self) -> Line {
        let value = match self.known {
            Some(Known { sign, .. }) if !is_mate(self.value) => i32::from(sign) * TABLE_WIN,
            _ => self.value,
        };
        Line { score: to_score(value), depth: self.depth as u8, moves: self.line.clone() }
    }
}

/// Mates are beyond whims.
fn shifted(value: i32, whim: i32) -> i32 {
    if is_mate(value) { value } else { value + whim }
}

impl Searcher<'_> {
    /// The position must have a legal move. `known` is every move as the endgame tables have it, or none.
    pub fn deepen(
        &mut self,
        position: &Position,
        request: &SearchRequest,
        known: &[TableMove],
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let budget = self.shared.budget;
        let mut moves = self.root_moves(position, request, known);
        let count = request.lines.clamp(1, moves.len());
        let top = |moves: &[RootMove]| moves[..count].iter().map(RootMove::to_line).collect::<Vec<_>>();
        let (mut lines, mut stability, mut proven) = (top(&moves), 0, 0);
        self.frames[0].eval = self.raw_eval(position, 0, None);

        for depth in 1..=budget.depth {
            self.root_depth = depth;
            let (last_move, last_value) = (moves[0].mv, moves[0].value);
            if let Some(&(_, length)) = PROOFS.iter().find(|&&(at, _)| at == depth) {
                proven += self.prove_mates(position, &mut moves[proven..], length, count - proven);
            }
            for rank in proven..count {
                let peers = moves[rank..].iter().take_while(|root| root.known == moves[rank].known).count();
                self.aspire(position, &mut moves[rank..][..peers], depth);
            }
            if self.is_aborted {
                // Lines of different depths cannot be ranked, but a lone move that took the lead has earned it.
                if count == 1 {
                    lines = top(&moves);
                }
                break;
            }
            moves[proven..count].sort_by_key(|root| Reverse((root.known, shifted(root.value, root.whim))));
            moves[count..].sort_by_key(|root| Reverse((root.known, root.nodes)));
            lines = top(&moves);
            on_progress(&SearchResult::new(lines.clone(), self.total_nodes(), budget.began.elapsed()));

            let best = &moves[0];
            stability = if best.mv == last_move { stability + 1 } else { 0 };
            let effort = best.nodes as f64 / self.nodes.max(1) as f64;
            let confidence = Confidence { stability, effort, drop: last_value - best.value };
            let is_solved = moves[proven..count].iter().all(|root| depth >= 2 * (MATE - root.value.abs()) + 6);
            let is_forced = moves.len() == 1 && budget.is_on_clock() && depth >= 4;
            let is_time_up = is_forced || !budget.allows_another_iteration(&confidence);
            if is_solved || is_time_up && !self.shared.is_pondering() {
                break;
            }
        }
        SearchResult::new(lines, self.total_nodes(), budget.began.elapsed())
    }

    fn root_moves(&self, position: &Position, request: &SearchRequest, known: &[TableMove]) -> Vec<RootMove> {
        let mut allowed = position.move_list();
        allowed.retain(|mv| request.only.is_empty() || request.only.contains(mv));
        let eval = evaluate(position);
        let root_move = |&mv| RootMove {
            mv,
            whim: request.seed.map_or(0, |seed| whim(seed, position, mv)),
            value: eval + exchange(position, mv),
            depth: 0,
            line: vec![mv],
            nodes: 0,
            known: known.iter().find(|known| known.mv == mv).map(|known| Known::new(position, known)),
        };
        let mut moves: Vec<RootMove> = allowed.iter().map(root_move).collect();
        let hashed = self.probe(position, 0).map(|entry| entry.mv);
        moves.sort_by_key(|root| Reverse((root.known, Some(root.mv) == hashed, root.value)));
        moves
    }

    /// Brings to the front at most `wanted` moves that mate in `length`, and counts them.
    fn prove_mates(&self, position: &Position, moves: &mut [RootMove], length: u32, wanted: usize) -> usize {
        if position.halfmove_clock() >= 90 {
            return 0;
        }
        let (mut prover, mut found) = (Prover::new(), 0);
        for index in 0..moves.len() {
            let root = &mut moves[index];
            if found < wanted
                && let Some(line) = prover.line(position, root.mv, length)
            {
                (root.value, root.depth, root.line) = (MATE - line.len() as i32, self.root_depth, line);
                moves[found..=index].rotate_right(1);
                found += 1;
            }
        }
        found
    }

    /// Brings the best of `moves` to the front, searching in a window that widens until it holds the value.
    fn aspire(&mut self, position: &Position, moves: &mut [RootMove], depth: i32) {
        let guess = shifted(moves[0].value, moves[0].whim);
        let mut margin = if depth >= 4 && !is_mate(guess) { 12 + guess.abs() / 24 } else { 2 * INFINITY };
        let (mut alpha, mut beta) = ((guess - margin).max(-INFINITY), (guess + margin).min(INFINITY));
        let mut haste = 0;
        while !self.is_aborted {
            let depth = (depth - haste).max(1);
            let window = Window { alpha, beta, depth, ply: 0, expects_cut: false, excluded: Move::NULL };
            let value = self.search_root(position, moves, window);
            if value <= alpha {
                (alpha, beta, haste) = ((value - margin).max(-INFINITY), (alpha + beta) / 2 + 1, 0);
            } else if value >= beta {
                beta = (value + margin).min(INFINITY);
                haste = if is_mate(value) { 0 } else { (haste + 1).min(2) };
            } else {
                return;
            }
            margin = (margin + margin / 2).min(INFINITY);
        }
    }

    fn search_root(&mut self, position: &Position, moves: &mut [RootMove], mut window: Window) -> i32 {
        let (mut best, eval) = (-INFINITY, self.frames[0].eval);
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let (mv, nodes_before) = (root.mv, self.nodes);
            let (alpha, beta) = (shifted(window.alpha, -root.whim), shifted(window.beta, -root.whim));
            let node = Node {
                position,
                window: Window { alpha, beta, ..window },
                entry: None,
                is_principal: true,
                was_principal: true,
                eval,
                is_improving: true,
            };
            let candidate = Candidate { mv, number: index as i32 + 1, is_quiet: is_quiet(position, mv), record: 0 };
            let next = self.play(position, mv, 0);
            let value = self.search_move(&node, &candidate, &next, 0);
            root.nodes += self.nodes - nodes_before;
            if self.is_aborted {
                break;
            }
            best = best.max(shifted(value, root.whim));
            if value <= alpha {
                continue;
            }
            // A value at beta is only a bound, and its line is cut short: the leader keeps the exact ones that it has.
            if value < beta || index > 0 {
                self.extend_line(0, mv);
                (root.value, root.depth, root.line) = (value, self.root_depth, self.frames[0].line.to_vec());
                if value >= beta {
                    self.complete_from_table(position, &mut root.line);
                }
            }
            moves[..=index].rotate_right(1);
            window.alpha = best;
            if value >= beta {
                break;
            }
        }
        best
    }

    fn complete_from_table(&self, root: &Position, line: &mut Vec<Move>) {
        let mut position = line.iter().fold(*root, |position, &mv| position.after(mv));
        while line.len() < self.root_depth as usize
            && let Some(entry) = self.probe(&position, 0).filter(|entry| position.is_legal(entry.mv))
        {
            line.push(entry.mv);
            position = position.after(entry.mv);
        }
    }
}
