//! Counting the move tree, the usual proof that a generator is right.

use super::{Color, MoveList, Position, cpu};

impl Position {
    /// How many different series of `depth` legal moves start here.
    ///
    /// ```
    /// assert_eq!(tabiya::Position::default().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        cpu::accelerated(
            #[inline(always)]
            || match self.turn {
                Color::White => self.perft_by(Color::White, depth),
                Color::Black => self.perft_by(Color::Black, depth),
            },
        )
    }

    #[inline(always)]
    fn perft_by(&self, us: Color, depth: u8) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut moves = MoveList::new();
        self.generate_for(us, super::movegen::Scope::All, &mut moves);
        let mut nodes = 0;
        for &mv in &moves {
            let next = self.after_by(us, mv);
            nodes += if depth == 2 { next.count_moves(!us).into() } else { next.perft(depth - 1) };
        }
        nodes
    }
}
