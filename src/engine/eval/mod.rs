//! The evaluation: an efficiently updated neural network, and rules for the few endings in which it has no plan.

mod accumulator;
mod endgame;
mod kernels;
mod lone_pawn;
pub mod network;

use crate::chess::{Board, Position, cpu};
use accumulator::Accumulator;

/// Evaluates the positions along a line of play, each from the sums of the one before.
pub struct Evaluator {
    /// One for the empty board, then one for each half-move. Any of those may be left over from another line.
    accumulators: Vec<Accumulator>,
    /// The boards of the present line, in the same places.
    boards: Vec<Board>,
}

impl Evaluator {
    /// For lines from `root` of at most `plies` half-moves.
    pub fn new(root: &Position, plies: usize) -> Evaluator {
        let mut boards = vec![Board::default(); plies + 2];
        boards[1] = *root.board();
        Evaluator { accumulators: vec![Accumulator::default(); 2], boards }
    }

    /// Notes that `position` stands `ply` half-moves into the line. It costs little until an evaluation is needed.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, ply: usize) {
        self.boards[ply + 1] = *position.board();
    }

    /// Centipawns for the side to move in `position`, which is the one last entered at `ply`.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> i32 {
        cpu::accelerated(
            #[inline(always)]
            || {
                if let Some(value) = endgame::solved(position) {
                    return value;
                }
                let place = ply + 1;
                if self.accumulators.len() <= place {
                    self.accumulators.resize_with(place + 1, Accumulator::default);
                }
                let is_current = |at: usize| self.accumulators[at].is_of(&self.boards[at]);
                let mut source = (1..=place).rev().find(|&at| is_current(at)).unwrap_or(0);
                // The parent is brought up to date on the way, for the sake of its other moves.
                while source < place {
                    let target = (source + 1).max(place - 1);
                    let (earlier, later) = self.accumulators.split_at_mut(target);
                    later[0].follow(&earlier[source], &self.boards[target]);
                    source = target;
                }
                endgame::adjusted(position, self.accumulators[place].value(position.turn()))
            },
        )
    }
}

/// Centipawns for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    Evaluator::new(position, 0).evaluate(position, 0)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A seeded game of random moves, which runs down to the barest ending.
    fn random_game(seed: u64) -> impl Iterator<Item = Position> {
        let mut dice = fastrand::Rng::with_seed(seed);
        let step = move |position: &Position| Some(position.after(dice.choice(position.move_list())?));
        std::iter::successors(Some(Position::default()), step).take(300)
    }

    pub fn random_positions() -> impl Iterator<Item = Position> {
        (0..20).flat_map(random_game)
    }

    fn of(fen: &str) -> i32 {
        evaluate(&fen.parse().unwrap())
    }

    #[test]
    fn updated_sums_give_what_fresh_ones_do_whatever_is_skipped_or_left_over() {
        let (mut evaluator, mut dice) = (Evaluator::new(&Position::default(), 300), fastrand::Rng::with_seed(1));
        for seed in 0..20 {
            for (ply, position) in random_game(seed).enumerate() {
                evaluator.enter(&position, ply);
                if dice.u8(..=seed as u8) == 0 {
                    assert_eq!(evaluator.evaluate(&position, ply), evaluate(&position), "{position}");
                }
            }
        }
    }

    #[test]
    fn both_colours_are_judged_alike() {
        let other_case = |c: char| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        for position in random_positions() {
            let fen = position.to_string();
            let swapped: String = fen.chars().map(other_case).collect();
            let fields: Vec<&str> = swapped.split(' ').collect();
            let placement = fields[0].rsplit('/').collect::<Vec<_>>().join("/");
            assert_eq!(of(&format!("{placement} {} {}", position.turn().pick("b", "w"), fields[2])), of(&fen), "{fen}");
        }
    }

    #[test]
    fn material_is_counted_in_centipawns() {
        let level = of("r2q1rk1/ppp2ppp/2n1bn2/3p4/3P4/2N1BN2/PPP2PPP/R2Q1RK1 w");
        let pawn = of("r2q1rk1/pp3ppp/2n1bn2/3p4/3P4/2N1BN2/PPP2PPP/R2Q1RK1 w") - level;
        let knight = of("r2q1rk1/ppp2ppp/4bn2/3p4/3P4/2N1BN2/PPP2PPP/R2Q1RK1 w") - level;
        assert!(
            level.abs() < 50 && (40..200).contains(&pawn) && (300..700).contains(&knight),
            "{level} {pawn} {knight}"
        );
    }

    #[test]
    fn leads_that_cannot_win_count_for_little() {
        for fen in
            ["8/8/4k3/8/8/2NNK3/8/8 w", "8/8/3bk3/8/8/3RK3/8/8 w", "k7/8/8/P7/8/3KB3/8/8 w", "8/4p3/4k3/8/8/3BK3/8/8 w"]
        {
            assert!(of(fen).abs() < 70, "{fen}: {}", of(fen));
        }
    }
}
