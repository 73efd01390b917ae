//! Erring as people do: not seeing some moves, and misjudging positions.
//!
//! Both follow from the seed, so a move that is overlooked stays overlooked in every line of one search.

use crate::chess::{Move, PieceKind, Position};
use crate::engine::level::Weakness;

/// The moves of a game in which near-equal choices are varied even at full strength.
const OPENING_MOVES: u16 = 6;
/// The most that such a choice may cost, in centipawns.
const OPENING_WHIM: u64 = 24;

fn roll(seed: u64, subject: u64) -> u64 {
    fastrand::Rng::with_seed(seed ^ subject.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
}

/// A small liking for a first move, which makes openings differ from game to game.
pub fn whim(seed: u64, position: &Position, mv: Move) -> i32 {
    let is_opening = position.move_number() <= OPENING_MOVES && position.board().occupied().len() >= 28;
    if is_opening { (roll(!seed, position.hash() ^ u64::from(mv.to_bits())) % OPENING_WHIM) as i32 } else { 0 }
}

#[derive(Clone, Copy)]
pub struct Fallible {
    seed: u64,
    pub weakness: Weakness,
}

impl Fallible {
    pub fn new(mut weakness: Weakness, seed: u64, position: &Position) -> Fallible {
        if !position.board().side(!position.turn()).has_several() {
            // Chasing a bare king for ever teaches nobody anything.
            weakness =
                Weakness { depth: weakness.depth.max(6), nodes: weakness.nodes.max(5_000), noise: 0, oversight: 0 };
        } else if position.move_number() <= OPENING_MOVES {
            // Even a beginner has been told to take the centre and bring the pieces out.
            weakness.noise = weakness.noise.min(200) / 10;
        }
        Fallible { seed: seed ^ position.hash(), weakness }
    }

    /// Centipawns to add to the evaluation; small errors are commoner than large ones.
    pub fn misjudgement(&self, position: &Position) -> i32 {
        let dice = roll(self.seed, position.hash());
        (i32::from(dice as u8) - i32::from((dice >> 8) as u8)) * self.weakness.noise / 255
    }

    /// `previous` is the move just made, and `ply` how far ahead of the real board this is.
    pub fn overlooks(&self, position: &Position, mv: Move, previous: Move, ply: usize) -> bool {
        let chance = self.weakness.oversight * difficulty(position, mv, previous, ply);
        !position.is_check() && roll(self.seed, mv.to_bits().into()) % 10_000 < chance.min(9_000).into()
    }
}

/// How easily a move is missed, in percent of an ordinary move.
fn difficulty(position: &Position, mv: Move, previous: Move, ply: usize) -> u32 {
    let (from, to) = (mv.from(), mv.to());
    let is_backward = position.turn().pick(to.rank() < from.rank(), to.rank() > from.rank());
    let is_diagonal = from.file() != to.file() && from.rank() != to.rank();
    let shape = match mv.kind() {
        _ if mv.is_en_passant() => 200,
        PieceKind::Pawn | PieceKind::King => 50,
        PieceKind::Knight => 110,
        _ => 40 + u32::from(from.distance(to)) * if is_diagonal { 25 } else { 15 },
    } + if is_backward { 50 } else { 0 };
    // The eye rests on the piece that has just moved, and the board in view is clearer than an imagined one.
    let is_in_focus = !previous.is_null() && previous.to() == to;
    shape * (2 + ply.min(4) as u32) / if is_in_focus { 7 } else { 3 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_backward_moves_are_the_easiest_to_miss() {
        let position: Position = "4k3/6B1/7p/8/8/8/1r6/4K3 w - -".parse().unwrap();
        let of = |san, ply| difficulty(&position, position.parse_move(san).unwrap(), Move::NULL, ply);
        assert!(of("Bh8", 0) < of("Bxh6", 0) && of("Bxh6", 0) < of("Bxb2", 0) && of("Bxb2", 0) < of("Bxb2", 3));
    }
}
