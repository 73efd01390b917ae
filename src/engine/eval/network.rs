//! The network's shape, and its weights, which are read where they lie in the program.
//!
//! Each side has its own view of the board. A piece on a square switches on one input of each view, and the inputs'
//! rows add up to `WIDTH` sums. Those are clipped, squared and weighed to give the evaluation.

use crate::chess::{Color, Square};

pub const WIDTH: usize = 384;
/// A view has a set of inputs for each zone that its king can be in.
pub const KING_ZONES: usize = 3;
pub const INPUTS_IN_A_ZONE: usize = 12 * 64;
pub const INPUTS: usize = KING_ZONES * INPUTS_IN_A_ZONE;
/// The last layer has a set of weights for each stage of the game, by the number of pieces.
pub const STAGES: usize = 8;
/// What a sum of 1.0 is stored as. Sums are clipped there.
pub const SUM_UNIT: i16 = 127;
/// What a weight of 1.0 in the last layer is stored as. They stay within 2.0, so that a clipped sum times a weight fits
/// in 16 bits.
pub const OUTPUT_UNIT: i16 = 128;
/// The centipawns that an output of 1.0 stands for.
pub const OUTPUT_CENTIPAWNS: i32 = 200;

/// One input's weights, each a signed byte.
pub type InputRow = [u8; WIDTH];

/// The file holds the inputs' rows, and then these, as little-endian pairs of bytes.
const SMALL_WEIGHTS: usize = WIDTH + STAGES * (2 * WIDTH + 1);
const FILE_LENGTH: usize = INPUTS * WIDTH + 2 * SMALL_WEIGHTS;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

pub type Sums = Aligned<[i16; WIDTH]>;

const FILE: &[u8; FILE_LENGTH] = include_bytes!("../../../assets/networks/evaluation.bin");
static ROWS: Aligned<[u8; FILE_LENGTH]> = Aligned(*FILE);

const fn small_weights<const COUNT: usize>(first: usize) -> [i16; COUNT] {
    let (mut weights, mut index) = ([0; COUNT], 0);
    while index < COUNT {
        let at = INPUTS * WIDTH + 2 * (first + index);
        weights[index] = i16::from_le_bytes([FILE[at], FILE[at + 1]]);
        index += 1;
    }
    weights
}

/// The sums of an empty board.
pub static BIASES: Sums = Aligned(small_weights(0));

/// For each stage, the weights of the mover's sums and of the other side's.
pub static OUTPUT_WEIGHTS: [[Sums; 2]; STAGES] = {
    let (mut weights, mut index) = ([[Aligned([0; WIDTH]); 2]; STAGES], 0);
    while index < 2 * STAGES {
        weights[index / 2][index % 2] = Aligned(small_weights((1 + index) * WIDTH));
        index += 1;
    }
    weights
};

/// In centipawns.
pub static OUTPUT_BIASES: [i16; STAGES] = small_weights((1 + 2 * STAGES) * WIDTH);

#[inline(always)]
pub fn row(input: usize) -> &'static InputRow {
    &ROWS.0.as_chunks().0[input]
}

#[inline(always)]
pub fn stage(pieces: usize) -> usize {
    (pieces.saturating_sub(2) / 4).min(STAGES - 1)
}

/// How one side sees the board: from its own end, and mirrored if need be so that its king is on the left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective {
    /// Turns a square's number into the one that this view has for it.
    flip: usize,
    first_input: usize,
}

impl Perspective {
    /// `king` is the number of the king's square, and `flip` is 56 for the side that starts on the high numbers.
    #[inline(always)]
    pub fn new(king: usize, flip: usize) -> Perspective {
        let flip = flip | if king & 4 == 0 { 0 } else { 7 };
        let zone = match king ^ flip {
            0 | 1 | 8 | 9 => 0,
            2 | 3 | 10 | 11 => 1,
            _ => 2,
        };
        Perspective { flip, first_input: zone * INPUTS_IN_A_ZONE }
    }

    #[inline(always)]
    pub(super) fn of(side: Color, king: Square) -> Perspective {
        Perspective::new(king.index(), side.pick(0, 56))
    }

    /// `piece` is 0 to 5 for this side's pawn to king, and 6 to 11 for the other's.
    #[inline(always)]
    pub fn input(self, piece: usize, square: usize) -> usize {
        self.first_input + piece * 64 + (square ^ self.flip)
    }
}
