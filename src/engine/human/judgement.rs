//! Choosing among the moves that have occurred to a player, by what a little calculation shows of each.
//!
//! A move's score is a weighted sum of signs, and the weights vary in a straight line with the rating: the stronger the
//! player, the more the deeper searches count.

use super::weights::WEIGHTS;
use super::{Pace, RatedPlayer};
use crate::chess::Move;
use crate::engine::{Line, Score};

pub const SIGNS: usize = 23;
/// What each sign's weight is made of: a constant, a slope for the rating, and a change for blitz.
pub const FACTORS: usize = 3;

pub type Weights = [[f32; FACTORS]; SIGNS];

#[derive(Clone)]
pub struct ConsideredMove {
    pub mv: Move,
    /// Its chance before any calculation.
    pub instinct: f32,
    /// For the mover, from the shallowest search to the deepest.
    pub scores: [Score; 3],
    pub line: Line,
}

impl ConsideredMove {
    /// At one of the three depths, with a mate as a very large lead.
    pub fn centipawns(&self, depth: usize) -> f32 {
        match self.scores[depth] {
            Score::Cp(centipawns) => centipawns.clamp(-2_500, 2_500) as f32,
            Score::Mate(moves) => (moves.signum() * (3_500 - 100 * moves.abs().min(8))) as f32,
        }
    }
}

/// The centipawns of the best candidate at each depth.
pub fn best_values(candidates: &[ConsideredMove]) -> [f32; 3] {
    [0, 1, 2].map(|depth| candidates.iter().map(|it| it.centipawns(depth)).fold(f32::MIN, f32::max))
}

pub fn factors(player: RatedPlayer) -> [f32; FACTORS] {
    [1.0, player.standing(), f32::from(player.pace != Pace::Slow)]
}

pub fn expected_points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / 270.0).exp())
}

/// The signs of each candidate.
pub fn signs(candidates: &[ConsideredMove]) -> Vec<[f32; SIGNS]> {
    let best = best_values(candidates);
    let is_decided = f32::from(best[2].abs() > 400.0);
    let of = |candidate: &ConsideredMove| {
        let by_depth = [0, 1, 2].map(|depth| {
            let value = candidate.centipawns(depth);
            let (lost, lost_share) = (best[depth] - value, expected_points(best[depth]) - expected_points(value));
            let bands = [lost_share.min(0.03) * 30.0, lost_share.min(0.12) * 8.0, lost_share * 3.0];
            [f32::from(lost == 0.0), bands[0], bands[1], bands[2], (1.0 + lost / 50.0).ln()]
        });
        let (instinct, lost) = (candidate.instinct.ln(), by_depth[2][4]);
        let is_mate =
            |depth: usize, sign: i32| f32::from(matches!(candidate.scores[depth], Score::Mate(n) if n * sign > 0));
        let others = [
            instinct,
            candidate.instinct,
            candidate.instinct * lost,
            is_decided * lost,
            is_mate(0, 1),
            is_mate(1, 1),
            is_mate(1, -1),
            f32::from(best[2] > 150.0 && candidate.scores[2] == Score::Cp(0)),
        ];
        let mut all = by_depth.into_iter().flatten().chain(others);
        std::array::from_fn(|_| all.next().unwrap_or_default())
    };
    candidates.iter().map(of).collect()
}

pub fn chances_by(weights: &Weights, signs: &[[f32; SIGNS]], factors: [f32; FACTORS]) -> Vec<f32> {
    let weights = weights.map(|parts| parts.iter().zip(factors).map(|(part, factor)| part * factor).sum::<f32>());
    let mut scores: Vec<f32> = signs.iter().map(|signs| signs.iter().zip(weights).map(|(a, b)| a * b).sum()).collect();
    super::into_chances(&mut scores);
    scores
}

/// The chance of each candidate.
pub fn chances(candidates: &[ConsideredMove], player: RatedPlayer) -> Vec<f32> {
    chances_by(&WEIGHTS, &signs(candidates), factors(player))
}
