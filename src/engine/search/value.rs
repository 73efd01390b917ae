//! The search's scale: centipawns, with mates at both ends.

use crate::engine::Score;

pub const MAX_PLY: usize = 120;
pub const INFINITY: i32 = 32_001;
/// Mating in n half-moves scores `MATE - n`.
pub const MATE: i32 = 32_000;
/// Everything from here up is a mate.
pub const WON: i32 = MATE - 2 * MAX_PLY as i32;
/// The furthest that an evaluation goes.
pub const MAX_EVAL: i32 = 20_000;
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

pub fn to_score(value: i32) -> Score {
    if is_mate(value) { Score::Mate(value.signum() * ((MATE - value.abs() + 1) / 2)) } else { Score::Cp(value) }
}
