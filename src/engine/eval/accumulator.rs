//! The network's sums for one board, which are had cheaply from those of a board like it.

use arrayvec::ArrayVec;

use super::kernels;
use super::network::{self, BIASES, InputRow, OUTPUT_BIASES, OUTPUT_WEIGHTS, Perspective, Sums};
use super::network::{OUTPUT_CENTIPAWNS, OUTPUT_UNIT, SUM_UNIT};
use crate::chess::{Board, Color, PieceKind, Square};

/// The default is that of an empty board.
#[derive(Clone)]
pub struct Accumulator {
    /// White's view and Black's.
    sums: [Sums; 2],
    views: [Option<Perspective>; 2],
    board: Board,
}

impl Default for Accumulator {
    fn default() -> Accumulator {
        Accumulator { sums: [BIASES; 2], views: [None; 2], board: Board::default() }
    }
}

/// A valid position has at most 32 pieces.
type Rows = ArrayVec<&'static InputRow, 32>;

impl Accumulator {
    #[inline(always)]
    pub fn is_of(&self, board: &Board) -> bool {
        self.board.hash() == board.hash()
    }

    /// Becomes the accumulator of `board`, which is that of a valid position. The more `source` is like it, the quicker.
    #[inline(always)]
    pub fn follow(&mut self, source: &Accumulator, board: &Board) {
        for side in Color::ALL {
            let Some(king) = board.pieces(side, PieceKind::King).first() else { continue };
            let (view, at, empty) = (Perspective::of(side, king), side.index(), Board::default());
            let (sums, before) =
                if source.views[at] == Some(view) { (&source.sums[at], &source.board) } else { (&BIASES, &empty) };
            let (mut added, mut removed) = (Rows::new(), Rows::new());
            for (owner, first_piece) in [(side, 0), (!side, 6)] {
                let (old_side, new_side) = (before.side(owner), board.side(owner));
                // A side's squares can stay the same while its pieces change places.
                let changed = PieceKind::ALL
                    .into_iter()
                    .fold(old_side ^ new_side, |set, kind| set | (before.kind(kind) ^ board.kind(kind)) & old_side);
                let row = |board: &Board, square: Square| {
                    let kind = board.kind_at(square).map_or(0, PieceKind::index);
                    network::row(view.input(first_piece + kind, square.index()))
                };
                for square in changed & new_side {
                    added.push(row(board, square));
                }
                for square in changed & old_side {
                    removed.push(row(before, square));
                }
            }
            kernels::update(sums, &mut self.sums[at], &added, &removed);
            self.views[at] = Some(view);
        }
        self.board = *board;
    }

    /// Centipawns for `mover`.
    #[inline(always)]
    pub fn value(&self, mover: Color) -> i32 {
        let stage = network::stage(self.board.occupied().len() as usize);
        let [ours, theirs] = &OUTPUT_WEIGHTS[stage];
        let total = i64::from(kernels::weigh(&self.sums[mover.index()], ours))
            + i64::from(kernels::weigh(&self.sums[(!mover).index()], theirs));
        let unit = i64::from(SUM_UNIT) * i64::from(SUM_UNIT) * i64::from(OUTPUT_UNIT);
        (total * i64::from(OUTPUT_CENTIPAWNS) / unit) as i32 + i32::from(OUTPUT_BIASES[stage])
    }
}
