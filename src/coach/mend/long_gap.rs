//! Guessing at a run of moves that is too long for every possibility to be tried.

use crate::chess::{Move, Position};
use crate::engine::human::{self, Recent};

/// So many of the likeliest runs are followed to the next move.
const WIDTH: usize = 60;

struct GapFilling {
    moves: Vec<Move>,
    end: Position,
    recent: Recent,
    surprise: f32,
}

/// Runs of `length` half-moves from `start` that players might choose, the likeliest first.
pub(super) fn likely_runs(start: Position, length: usize) -> Vec<Vec<Move>> {
    let mut runs = vec![GapFilling { moves: Vec::new(), end: start, recent: Recent::NONE, surprise: 0.0 }];
    for _ in 0..length {
        let longer = |run: &GapFilling, (mv, surprise): (Move, f32)| GapFilling {
            moves: [&run.moves[..], &[mv]].concat(),
            end: run.end.after(mv),
            recent: run.recent.then(mv),
            surprise: run.surprise + surprise,
        };
        let followed = runs.iter().take(WIDTH);
        runs = followed.flat_map(|run| human::surprises(&run.end, run.recent).map(move |it| longer(run, it))).collect();
        runs.sort_by(|a, b| a.surprise.total_cmp(&b.surprise));
    }
    runs.into_iter().map(|run| run.moves).collect()
}
