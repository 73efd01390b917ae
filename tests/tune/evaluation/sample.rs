//! One labelled position, as a shard stores it.

use tabiya::Position;
use tabiya::internal::engine::tuning;

/// The pieces as the side to move sees them, and what the position is worth to that side.
#[derive(Clone, Copy)]
pub struct Sample(pub [u8; Sample::BYTES]);

impl Sample {
    /// Eight for the occupied squares, sixteen for the pieces on them, two for the score and one for the result.
    pub const BYTES: usize = 27;
    const NO_RESULT: u8 = 3;

    /// `half_points` is the result of the game, for a position that stands for one.
    pub fn new(position: &Position, score: i16, half_points: Option<u8>) -> Sample {
        let mut on_square = [0; 64];
        let mut occupied = 0_u64;
        for (piece, square) in tuning::pieces_for_mover(position) {
            on_square[square] = piece as u8;
            occupied |= 1 << square;
        }
        let mut bytes = [0; Sample::BYTES];
        bytes[..8].copy_from_slice(&occupied.to_le_bytes());
        for (place, square) in squares(occupied).enumerate() {
            bytes[8 + place / 2] |= on_square[square] << (place % 2 * 4);
        }
        bytes[24..26].copy_from_slice(&score.to_le_bytes());
        bytes[26] = half_points.unwrap_or(Sample::NO_RESULT);
        Sample(bytes)
    }

    /// Each piece and its square, numbered as by `tuning::pieces_for_mover`.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, usize)> {
        let occupied = u64::from_le_bytes(std::array::from_fn(|at| self.0[at]));
        let piece = |place: usize| usize::from(self.0[8 + place / 2] >> (place % 2 * 4) & 15);
        squares(occupied).enumerate().map(move |(place, square)| (piece(place), square))
    }

    /// In the labelling engine's centipawns.
    pub fn score(&self) -> f32 {
        f32::from(i16::from_le_bytes([self.0[24], self.0[25]]))
    }

    /// From 0 for a loss to 1 for a win.
    pub fn result(&self) -> Option<f32> {
        (self.0[26] != Sample::NO_RESULT).then(|| f32::from(self.0[26]) / 2.0)
    }
}

fn squares(mut occupied: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (occupied != 0).then(|| occupied.trailing_zeros() as usize);
        occupied &= occupied.wrapping_sub(1);
        square
    })
}
