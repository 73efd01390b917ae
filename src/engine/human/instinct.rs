//! The moves that occur to a player before any calculation: a small network that gives each legal move a chance.
//!
//! It has two parts, whose scores add up. One takes a move's features through two layers, and knows tactics and
//! habits. The other sees the whole board and has a liking for each piece's squares, and knows openings and plans.

use std::sync::LazyLock;

use super::features::{self, Features};
use super::{Pace, RatedPlayer, Recent};
use crate::chess::{Move, Position, cpu};

pub const LANES: usize = 64;
/// The part that sees the board is this many rows wide.
pub const BOARD_ROWS: usize = 2;

/// All the weights are rows like this.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; LANES]);

impl Row {
    pub const ZERO: Row = Row([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Row, times: f32) {
        (0..LANES).for_each(|at| self.0[at] += other.0[at] * times);
    }

    #[inline(always)]
    pub fn rectified(&self) -> Row {
        let mut row = *self;
        row.0.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
        row
    }

    #[inline(always)]
    pub fn add_product(&mut self, one: &Row, other: &Row) {
        (0..LANES).for_each(|at| self.0[at] += one.0[at] * other.0[at]);
    }

    /// Added in halves, which vectorises.
    #[inline(always)]
    pub fn total(mut self) -> f32 {
        for half in [32, 16, 8, 4, 2, 1] {
            (0..half).for_each(|at| self.0[at] += self.0[at + half]);
        }
        self.0[0]
    }

    /// The places of the values above zero.
    #[inline(always)]
    pub fn lit(&self) -> impl Iterator<Item = usize> + use<> {
        let mut mask = (0..LANES).fold(0_u64, |mask, at| mask | u64::from(self.0[at] > 0.0) << at);
        std::iter::from_fn(move || {
            let at = (mask != 0).then(|| mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            at
        })
    }
}

/// One input for the rating, one for each pace, and one for a mere glance.
const PLAYER_INPUTS: usize = 2 + Pace::COUNT;

/// Where each table of rows begins. The features' rows come first.
pub mod rows {
    use super::{BOARD_ROWS, LANES, PLAYER_INPUTS, features};

    pub const PLAYER: usize = features::COUNT;
    pub const SECOND_LAYER: usize = PLAYER + PLAYER_INPUTS;
    pub const SECOND_BIAS: usize = SECOND_LAYER + LANES;
    /// What the first layer and the second each add to the score.
    pub const SCORE: usize = SECOND_BIAS + 1;
    /// Each piece on each square, the square that the other side has moved to, and the player.
    pub const BOARD: usize = SCORE + 2;
    /// Each of the mover's pieces going to each square, and leaving it.
    pub const LIKING: usize = BOARD + (13 * 64 + PLAYER_INPUTS) * BOARD_ROWS;
    pub const COUNT: usize = LIKING + 2 * 6 * 64 * BOARD_ROWS;
}

/// The file holds the upper half of each weight's 32 bits, little-endian.
static WEIGHTS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    const FILE: &[u8; rows::COUNT * LANES * 2] = include_bytes!("../../../assets/networks/instinct.bin");
    let weight = |pair: [u8; 2]| f32::from_bits(u32::from(u16::from_le_bytes(pair)) << 16);
    FILE.as_chunks::<2>().0.as_chunks::<LANES>().0.iter().map(|pairs| Row(pairs.map(weight))).collect()
});

/// Whether the player checks that a move is safe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attention {
    Careful,
    Glancing,
}

/// One position as the network's inputs.
pub struct Inputs {
    /// The rows that go into the first layer for every move, each with its factor.
    pub common: Vec<(usize, f32)>,
    /// The first of `BOARD_ROWS` rows, each with its factor.
    pub board: Vec<(usize, f32)>,
    pub moves: Vec<MoveInputs>,
}

pub struct MoveInputs {
    pub features: Features,
    /// The first of `BOARD_ROWS` rows, for the square that it goes to and for the one that it leaves.
    pub likings: [usize; 2],
}

impl Inputs {
    pub fn new(
        position: &Position,
        recent: Recent,
        player: RatedPlayer,
        attention: Attention,
        moves: &[Move],
    ) -> Inputs {
        let (of_position, of_moves) = cpu::accelerated(
            #[inline(always)]
            || features::of(position, recent, moves),
        );
        let (us, is_glancing) = (position.turn(), attention == Attention::Glancing);
        let flip = us.pick(0, 56);
        let of_player = [(0, player.standing()), (1, f32::from(is_glancing)), (2 + player.pace as usize, 1.0)];
        let common = of_position.iter().map(|row| (row, 1.0));
        let common = common.chain(of_player.map(|(input, factor)| (rows::PLAYER + input, factor))).collect();

        let pieces = position.board().iter().map(|(square, piece)| {
            (usize::from(piece.color != us) * 6 + piece.kind.index()) * 64 + (square.index() ^ flip)
        });
        let last_moved = (!recent.theirs.is_null()).then(|| 12 * 64 + (recent.theirs.to().index() ^ flip));
        let board = pieces.chain(last_moved).map(|input| (input, 1.0));
        let board = board.chain(of_player.map(|(input, factor)| (13 * 64 + input, factor)));
        let board = board.map(|(input, factor)| (rows::BOARD + input * BOARD_ROWS, factor)).collect();

        let of_move = |(mv, features): (&Move, Features)| MoveInputs {
            features: if is_glancing { features.at_a_glance() } else { features },
            likings: [(0, mv.to()), (6, mv.from())].map(|(table, square)| {
                rows::LIKING + ((table + mv.kind().index()) * 64 + (square.index() ^ flip)) * BOARD_ROWS
            }),
        };
        Inputs { common, board, moves: moves.iter().zip(of_moves).map(of_move).collect() }
    }
}

/// What the network made of one position. The trainer works back from the layers.
pub struct Activity {
    pub board: [Row; BOARD_ROWS],
    /// For each move.
    pub layers: Vec<[Row; 2]>,
    pub chances: Vec<f32>,
}

impl Activity {
    pub fn new(weights: &[Row], inputs: &Inputs) -> Activity {
        cpu::accelerated(
            #[inline(always)]
            || {
                let (mut common, mut board) = (Row::ZERO, [Row::ZERO; BOARD_ROWS]);
                inputs.common.iter().for_each(|&(row, factor)| common.add(&weights[row], factor));
                for (part, sums) in board.iter_mut().enumerate() {
                    inputs.board.iter().for_each(|&(row, factor)| sums.add(&weights[row + part], factor));
                    *sums = sums.rectified();
                }
                let count = inputs.moves.len();
                let (mut layers, mut chances) = (Vec::with_capacity(count), Vec::with_capacity(count));
                for mv in &inputs.moves {
                    let mut first = common;
                    for row in mv.features.iter() {
                        first.add(&weights[row], 1.0);
                    }
                    let (first, mut second) = (first.rectified(), weights[rows::SECOND_BIAS]);
                    for at in first.lit() {
                        second.add(&weights[rows::SECOND_LAYER + at], first.0[at]);
                    }
                    let (second, mut score) = (second.rectified(), Row::ZERO);
                    score.add_product(&first, &weights[rows::SCORE]);
                    score.add_product(&second, &weights[rows::SCORE + 1]);
                    for (part, sums) in board.iter().enumerate() {
                        score.add_product(sums, &weights[mv.likings[0] + part]);
                        score.add_product(sums, &weights[mv.likings[1] + part]);
                    }
                    layers.push([first, second]);
                    chances.push(score.total());
                }
                super::into_chances(&mut chances);
                Activity { board, layers, chances }
            },
        )
    }
}

/// The chance of each of `moves`.
pub fn chances(
    position: &Position,
    recent: Recent,
    player: RatedPlayer,
    attention: Attention,
    moves: &[Move],
) -> Vec<f32> {
    Activity::new(&WEIGHTS, &Inputs::new(position, recent, player, attention, moves)).chances
}
