//! Varying the openings at full strength.

use crate::chess::{Move, Position};

/// The moves of a game in which near-equal choices are varied.
const OPENING_MOVES: u16 = 6;
/// The most that such a choice may cost: 0.4 of a pawn, as it is reported.
const MOST: i32 = 24;

/// A small liking for a first move, which follows from the seed.
pub fn whim(seed: u64, position: &Position, mv: Move) -> i32 {
    let is_opening = position.move_number() <= OPENING_MOVES && position.board().occupied().len() >= 28;
    let subject = (position.hash() ^ u64::from(mv.to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    if is_opening { fastrand::Rng::with_seed(seed ^ subject).i32(0..MOST) } else { 0 }
}
