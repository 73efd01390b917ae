//! The time manager: how much of its limits one search may spend.

use std::time::{Duration, Instant};

use super::value::MAX_PLY;
use crate::engine::request::tighter;
use crate::engine::{Clocks, Limit};

#[derive(Clone, Copy)]
pub struct Budget {
    pub began: Instant,
    pub depth: i32,
    pub nodes: u64,
    /// The search is cut off here.
    deadline: Option<Duration>,
    /// On a clock, what an ordinary move should take.
    target: Option<Duration>,
}

/// How sure the last iteration was of its move.
pub struct Confidence {
    /// Iterations for which the best move has stood.
    pub stability: u32,
    /// The share of all nodes that went to it.
    pub effort: f64,
    /// Centipawns by which the score has just fallen.
    pub drop: i32,
}

impl Budget {
    /// `overhead` is the time that each move loses on its way to the clock.
    pub fn new(limit: &Limit, began: Instant, overhead: Duration) -> Budget {
        let (target, deadline) = limit.clocks.map(|clocks| share_of(&clocks, overhead)).unzip();
        let deepest = MAX_PLY as i32 - 20;
        Budget {
            began,
            depth: limit.depth.map_or(deepest, i32::from).clamp(1, deepest),
            nodes: limit.nodes.unwrap_or(u64::MAX),
            deadline: tighter(deadline, limit.time),
            target,
        }
    }

    pub fn is_on_clock(&self) -> bool {
        self.target.is_some()
    }

    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.deadline.is_some_and(|deadline| self.began.elapsed() >= deadline)
    }

    pub fn allows_another_iteration(&self, confidence: &Confidence) -> bool {
        let unsettled = 1.35 - 0.07 * f64::from(confidence.stability.min(7));
        let contested = 1.9 - 1.3 * confidence.effort;
        let worried = 1.0 + f64::from(confidence.drop.clamp(-10, 50)) / 100.0;
        self.target.is_none_or(|target| {
            self.began.elapsed().as_secs_f64() < target.as_secs_f64() * unsettled * contested * worried
        })
    }
}

/// The target and the deadline for one move.
fn share_of(clocks: &Clocks, overhead: Duration) -> (Duration, Duration) {
    let left = clocks.own.saturating_sub(overhead);
    let moves = clocks.moves_to_go.map_or(26, |moves| moves.clamp(1, 25) + 1);
    // Without an increment that pays for it, the overhead of the moves to come is set aside.
    let spendable = left.saturating_sub(overhead.saturating_sub(clocks.own_increment) * moves).max(left / 4);
    let target = (spendable / moves).saturating_add(clocks.own_increment / 5 * 3).min(left / 3);
    (target, target.saturating_mul(4).min(left / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_never_runs_the_clock_out() {
        let overhead = Duration::from_millis(10);
        for (base, increment) in [(60_000, 0), (1_000, 10), (100, 5_000)] {
            let own_increment = Duration::from_millis(increment);
            let mut clocks = Clocks { own: Duration::from_millis(base), own_increment, ..Clocks::default() };
            for _ in 0..150 {
                let (target, deadline) = share_of(&clocks, overhead);
                assert!(target <= deadline && deadline + overhead <= clocks.own, "{clocks:?}");
                clocks.own = clocks.own - target - overhead / 2 + own_increment;
            }
        }
    }
}
