//! The search's scale, which is the evaluation's with mates at both ends, and the scale of the scores that it reports.

use crate::engine::Score;

pub const MAX_PLY: usize = 120;
pub const INFINITY: i32 = 32_001;
/// Mating in n half-moves scores `MATE - n`.
pub const MATE: i32 = 32_000;
/// Everything from here up is a mate.
pub const WON: i32 = MATE - 2 * MAX_PLY as i32;
/// The furthest that an evaluation goes.
pub const MAX_EVAL: i32 = 9_000;
/// Reaching a position that the endgame tables call won scores this, less the half-moves that it takes.
pub const TABLE_WIN: i32 = 20_000;
/// In place of the evaluation of a position in check.
pub const UNKNOWN: i32 = -INFINITY;

#[inline(always)]
pub fn is_mate(value: i32) -> bool {
    value.abs() >= WON
}

#[inline(always)]
pub fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// On Lichess's scale. Once the game is decided a further lead adds little to the winning chances.
pub fn to_score(value: i32) -> Score {
    /// Stretches of the search's scale, and the percentage at which each counts. See `docs/training-the-engine.md`.
    const STRETCHES: [(i32, i32, i32); 3] = [(0, 70, 165), (70, 250, 255), (250, INFINITY, 100)];
    let centipawns = |size: i32| -> i32 {
        STRETCHES.iter().map(|&(from, to, percent)| (size.clamp(from, to) - from) * percent / 100).sum()
    };
    match value.abs() {
        WON.. => Score::Mate(value.signum() * ((MATE - value.abs() + 1) / 2)),
        size => Score::Cp(value.signum() * centipawns(size).min(Score::CERTAIN_WIN)),
    }
}
