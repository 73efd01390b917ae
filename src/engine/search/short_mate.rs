//! Proving short mates by trying everything. A selective search finds a mate that begins with a quiet sacrifice late,
//! and those are the ones that a pupil is shown.

use crate::chess::{Move, Position};

/// Gives up, proving nothing more, after a few milliseconds' worth of moves.
pub struct Prover {
    moves_left: u32,
}

impl Prover {
    pub fn new() -> Prover {
        Prover { moves_left: 150_000 }
    }

    /// The line that starts with `mv` and mates within `moves` against the longest defence.
    pub fn line(&mut self, position: &Position, mv: Move, moves: u32) -> Option<Vec<Move>> {
        if !self.mates(position, mv, moves) {
            return None;
        }
        let (next, mut longest) = (position.after(mv), Vec::new());
        for reply in next.move_list() {
            let after = next.after(reply);
            let mut prover = Prover::new();
            let rest = (1..moves).find_map(|left| after.legal_moves().find_map(|mv| prover.line(&after, mv, left)))?;
            if rest.len() >= longest.len() {
                longest = [vec![reply], rest].concat();
            }
        }
        Some([vec![mv], longest].concat())
    }

    fn mates(&mut self, position: &Position, mv: Move, moves: u32) -> bool {
        if self.moves_left == 0 {
            return false;
        }
        self.moves_left -= 1;
        let next = position.after(mv);
        if moves == 1 {
            return next.is_checkmate();
        }
        let replies = next.move_list();
        (next.is_check() || !replies.is_empty())
            && replies.iter().all(|&reply| {
                let after = next.after(reply);
                after.move_list().iter().any(|&mv| self.mates(&after, mv, moves - 1))
            })
    }
}
