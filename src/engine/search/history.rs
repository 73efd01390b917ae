//! What one thread has learned: which moves tend to be good, and where the evaluation tends to be wrong.

use crate::chess::{Bitboard, Color, Move, PieceKind, Position};

const LIMIT: i32 = 16_384;
/// A side, a kind of piece and a target square.
const ARRIVALS: usize = 2 * 6 * 64;
const CORRECTIONS: usize = 1 << 14;
/// Corrections are kept in this fraction of a centipawn.
const GRAIN: i32 = 128;

/// A move as the tables know it. `NONE` stands for a pass, or for no move at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    pub const NONE: Arrival = Arrival(ARRIVALS as u16);

    #[inline(always)]
    pub fn of(side: Color, mv: Move) -> Arrival {
        Arrival(((side.index() * 6 + mv.kind().index()) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What a quiet move's record depends on besides the move.
#[derive(Clone, Copy)]
pub struct Context {
    pub side: Color,
    /// The moves one, two and four half-moves ago.
    pub earlier: [Arrival; 3],
    /// The squares that the opponent attacks.
    pub threatened: Bitboard,
}

pub struct History {
    butterfly: Vec<i16>,
    continuation: Vec<i16>,
    captures: Vec<i16>,
    corrections: Vec<i16>,
}

/// Moves `entry` by `bonus`, the less the nearer it is to the limit.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

impl History {
    pub fn new() -> History {
        History {
            butterfly: vec![0; 8 * 64 * 64],
            continuation: vec![0; (ARRIVALS + 1) * ARRIVALS],
            captures: vec![0; ARRIVALS * 6],
            corrections: vec![0; 8 * CORRECTIONS],
        }
    }

    #[inline(always)]
    fn butterfly_index(context: &Context, mv: Move) -> usize {
        let (flees, dares) = (context.threatened.has(mv.from()), context.threatened.has(mv.to()));
        let row = context.side.index() * 4 + usize::from(flees) * 2 + usize::from(dares);
        (row * 64 + mv.from().index()) * 64 + mv.to().index()
    }

    #[inline(always)]
    pub fn quiet(&self, context: &Context, mv: Move) -> i32 {
        let arrival = Arrival::of(context.side, mv).index();
        let after = |age: usize| i32::from(self.continuation[context.earlier[age].index() * ARRIVALS + arrival]);
        i32::from(self.butterfly[History::butterfly_index(context, mv)]) + after(0) + after(1) + after(2) / 2
    }

    #[inline]
    pub fn reward_quiet(&mut self, context: &Context, mv: Move, bonus: i32) {
        nudge(&mut self.butterfly[History::butterfly_index(context, mv)], bonus);
        let arrival = Arrival::of(context.side, mv).index();
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != Arrival::NONE) {
            nudge(&mut self.continuation[earlier.index() * ARRIVALS + arrival], bonus);
        }
    }

    #[inline(always)]
    fn capture_index(position: &Position, mv: Move) -> usize {
        Arrival::of(position.turn(), mv).index() * 6 + position.captured(mv).unwrap_or(PieceKind::King).index()
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        self.captures[History::capture_index(position, mv)].into()
    }

    #[inline]
    pub fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.captures[History::capture_index(position, mv)], bonus);
    }

    /// One entry each for the pawns, White's pieces, Black's pieces and the material.
    #[inline(always)]
    fn correction_indices(position: &Position) -> [usize; 4] {
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let board = position.board();
        let (mut hashes, pawns) = ([0; 4], board.kind(PieceKind::Pawn));
        for side in Color::ALL {
            hashes[0] = mix(hashes[0], (pawns & board.side(side)).0);
            let pieces = board.side(side) & !pawns;
            hashes[1 + side.index()] = mix(mix(0, pieces.0), (pieces & board.straight_sliders()).0);
            for kind in PieceKind::ALL {
                hashes[3] = hashes[3] << 4 ^ u64::from(board.pieces(side, kind).len());
            }
        }
        let index =
            |table: usize| (table * 2 + position.turn().index()) * CORRECTIONS + (mix(hashes[table], 0) >> 50) as usize;
        [index(0), index(1), index(2), index(3)]
    }

    /// By how many centipawns searches of similar positions have exceeded their evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> i32 {
        let [pawns, white, black, material] = History::correction_indices(position);
        let at = |index: usize| i32::from(self.corrections[index]);
        (3 * at(pawns) + 2 * (at(white) + at(black) + at(material))) / (6 * GRAIN)
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, depth: i32, error: i32) {
        for index in History::correction_indices(position) {
            nudge(&mut self.corrections[index], (error * depth * 3).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}
