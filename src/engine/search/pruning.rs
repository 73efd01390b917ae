//! Selectivity: which positions and moves are cut off, searched less deeply, or searched more.

use super::node::{Node, Window};
use super::picker::{MovePicker, is_quiet};
use super::searcher::Searcher;
use super::table::Bound;
use super::value::{MAX_EVAL, is_mate};
use crate::chess::{Bitboard, Move, PieceKind, Position, attacks};
use crate::engine::exchange::gains_at_least;

/// Reductions are reckoned in this fraction of a half-move.
const PLY: i32 = 1024;

/// Thirty-two times the natural logarithm, from a series because `ln` is not available at compile time.
static LOGARITHM: [i32; 64] = {
    let (mut table, mut sum, mut n) = ([0; 64], 0.0, 2);
    while n < 64 {
        let step = 1.0 / (2 * n - 1) as f64;
        sum += 2.0 * (step + step * step * step / 3.0);
        table[n] = (32.0 * sum + 0.5) as i32;
        n += 1;
    }
    table
};

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    /// Its history score.
    pub record: i32,
}

pub enum Singularity {
    Extend(i32),
    /// Other moves reach beta too.
    Cut(i32),
}

#[inline(always)]
fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.side(position.turn()) & !board.kind(PieceKind::Pawn)).has_several()
}

/// Discovered checks are rare enough to leave out.
#[inline(always)]
fn checks_directly(position: &Position, mv: Move) -> bool {
    let them = !position.turn();
    attacks::of(mv.kind().of(them), position.king(them), position.board().occupied()).has(mv.to())
}

impl Node<'_> {
    #[inline(always)]
    fn lateness(&self, candidate: &Candidate) -> i32 {
        let log = |n: i32| LOGARITHM[n.clamp(0, 63) as usize];
        let product = log(self.window.depth) * log(candidate.number);
        if candidate.is_quiet {
            800 + product * 7 / 16 - candidate.record / 9
        } else {
            product / 3 - candidate.record / 8
        }
    }

    /// Whether the move is not worth a search. It may also tell the picker that no later quiet move is.
    #[inline(always)]
    pub fn prunes(&self, candidate: &Candidate, picker: &mut MovePicker) -> bool {
        let (position, Window { depth, alpha, .. }) = (self.position, self.window);
        if !has_pieces(position) || is_mate(alpha) && alpha > 0 && self.is_principal {
            return false;
        }
        if !candidate.is_quiet {
            return depth <= 8 && !gains_at_least(position, candidate.mv, -90 * depth - candidate.record / 128);
        }
        if candidate.number > (3 + depth * depth) / if self.is_improving { 1 } else { 2 } {
            picker.skips_quiets = true;
        }
        if position.is_check() || checks_directly(position, candidate.mv) {
            return depth <= 8 && !gains_at_least(position, candidate.mv, -100 * depth);
        }
        let reduced = (depth - self.lateness(candidate) / PLY).max(0);
        if reduced <= 7 && self.eval + 80 + 70 * reduced <= alpha {
            return true;
        }
        depth <= 4 && candidate.record < -3_500 * depth
            || !gains_at_least(position, candidate.mv, -22 * reduced * reduced)
    }

    /// By how many half-moves the first look at a move is shortened. `cuts` counts the moves nearby that were refuted.
    #[inline(always)]
    pub fn reduction(&self, candidate: &Candidate, next: &Position, cuts: u32) -> i32 {
        if self.window.depth < 2 || candidate.number <= 1 + i32::from(self.is_principal) {
            return 0;
        }
        let is_tactical = self.entry.is_some_and(|entry| !entry.mv.is_null() && !is_quiet(self.position, entry.mv));
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        (self.lateness(candidate)
            + when(self.window.expects_cut, 1_300)
            + when(!self.is_improving, 600)
            + when(is_tactical && candidate.is_quiet, 600)
            + when(cuts > 3, 700)
            - when(self.was_principal, 700)
            - when(self.is_principal, 400)
            - when(next.is_check(), 1_000))
            / PLY
    }
}

impl Searcher<'_> {
    /// A value for a position so good or so bad that its moves need no full search.
    #[inline(always)]
    pub fn cut_early(&mut self, node: &Node) -> Option<i32> {
        let (position, Window { alpha, beta, depth, ply, .. }) = (node.position, node.window);
        if beta.abs() > MAX_EVAL {
            return None;
        }
        let known = node.entry.filter(|entry| entry.settles(node.eval) && entry.value.abs() <= MAX_EVAL);
        let estimate = known.map_or(node.eval, |entry| entry.value);
        if depth <= 8 && estimate - (65 * (depth - i32::from(node.is_improving))).max(20) >= beta {
            return Some((estimate + beta) / 2);
        }
        if depth <= 3 && estimate + 150 + 180 * depth <= alpha {
            let value = self.quiesce(position, alpha, beta, ply);
            if value <= alpha {
                return Some(value);
            }
        }
        if depth >= 3
            && estimate >= beta
            && node.eval + 20 * depth >= beta + 100
            && !self.frames[ply].previous.is_null()
            && has_pieces(position)
            && let Some(passed) = position.after_null()
        {
            let reduced = depth - 4 - depth / 4 - ((estimate - beta) / 160).min(3);
            self.descend(&passed, Move::NULL, ply);
            let value = -self.search(&passed, node.window.scout_reply(beta, reduced, !node.window.expects_cut));
            // Deep in the tree a zugzwang would cost too much, so a real move must confirm the pass.
            if value >= beta && (depth < 12 || self.confirms_pass(position, Window { depth: reduced, ..node.window })) {
                return Some(if value > MAX_EVAL { beta } else { value });
            }
        }
        if depth >= 5 { self.cut_by_capture(node) } else { None }
    }

    fn confirms_pass(&mut self, position: &Position, window: Window) -> bool {
        let previous = std::mem::replace(&mut self.frames[window.ply].previous, Move::NULL);
        let value = self.search(position, window);
        self.frames[window.ply].previous = previous;
        value >= window.beta
    }

    /// A capture that beats beta by a wide margin in a shallow search will almost surely beat it in a deep one.
    fn cut_by_capture(&mut self, node: &Node) -> Option<i32> {
        const MARGIN: i32 = 170;
        let (position, Window { beta, depth, ply, expects_cut, .. }) = (node.position, node.window);
        let bar = beta + MARGIN;
        if node.entry.is_some_and(|entry| entry.bound != Bound::None && entry.depth >= depth - 3 && entry.value < bar) {
            return None;
        }
        let context = self.context(position, ply, Bitboard::EMPTY);
        let mut picker = MovePicker::winning(node.entry.map_or(Move::NULL, |entry| entry.mv), (bar - node.eval).max(0));
        while let Some(mv) = picker.next(position, self.history, &context) {
            let next = self.play(position, mv, ply);
            if -self.quiesce(&next, -bar, 1 - bar, ply + 1) >= bar {
                let value = -self.search(&next, node.window.scout_reply(bar, depth - 4, !expects_cut));
                if value >= bar {
                    return Some(if value > MAX_EVAL { value } else { value - MARGIN });
                }
            }
        }
        None
    }

    /// Searches the hashed move more deeply if no other comes near it.
    #[inline(always)]
    pub fn singularity(&mut self, node: &Node) -> Singularity {
        let Window { depth, ply, beta, expects_cut, excluded, .. } = node.window;
        let is_promising = |bound| matches!(bound, Bound::Lower | Bound::Exact);
        let entry = node.entry.filter(|entry| is_promising(entry.bound) && entry.depth >= depth - 3);
        let Some(entry) = entry.filter(|entry| depth >= 6 && excluded.is_null() && !is_mate(entry.value)) else {
            return Singularity::Extend(0);
        };
        if ply as i32 >= 2 * self.root_depth {
            return Singularity::Extend(0);
        }
        let bar = entry.value - depth;
        let others = Window { alpha: bar - 1, beta: bar, depth: (depth - 1) / 2, excluded: entry.mv, ..node.window };
        let value = self.search(node.position, others);
        let may_double = !node.is_principal && self.frames[ply].double_extensions < 6;
        match () {
            () if value < bar - 16 && may_double => Singularity::Extend(2),
            () if value < bar => Singularity::Extend(1),
            () if bar >= beta && !node.is_principal => Singularity::Cut(bar),
            () if entry.value >= beta || expects_cut => Singularity::Extend(-1),
            () => Singularity::Extend(0),
        }
    }
}
