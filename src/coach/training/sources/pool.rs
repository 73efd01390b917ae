//! The puzzles of a table of millions that one sitting chooses from.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Filter, read_file, with_shape};
use crate::coach::training::{Exercise, ExerciseKind, Progress, read_rating};
use crate::game::files::Problem;
use crate::game::files::puzzle_table::PuzzleTable;
use crate::storage::FileError;

/// So many are taken from each band of so many rating points.
const IN_A_BAND: usize = 50;
const BAND: u32 = 50;
/// Lichess's rows are in no order of rating or theme, so its first ones are a fair sample. Reading goes past them
/// only for a filter that has let too few through.
const USUAL_ROWS: usize = 50_000;
const ENOUGH: usize = 500;

/// Puzzles that the learner has not seen, of every rating that the filter admits.
#[derive(Clone, Debug, Default)]
pub(crate) struct PuzzlePool(Vec<Exercise>);

impl PuzzlePool {
    /// It is empty if there is no such file.
    pub fn read(
        table: &Path,
        filter: &Filter,
        progress: &Progress,
        stop: &AtomicBool,
    ) -> Result<PuzzlePool, FileError> {
        if table.exists() {
            read_file(table, |source| PuzzlePool::of(source, filter, progress, stop))
        } else {
            Ok(PuzzlePool::default())
        }
    }

    fn of(source: impl Read, filter: &Filter, progress: &Progress, stop: &AtomicBool) -> Result<PuzzlePool, Problem> {
        let (source, Some(shape)) = with_shape(source)? else {
            return Err(Problem::malformed(0, "It is not a table of puzzles"));
        };
        let (mut table, mut pool, mut taken, mut rows) =
            (PuzzleTable::new(source, shape), Vec::new(), HashMap::new(), 0);
        while (rows < USUAL_ROWS || pool.len() < ENOUGH && !is_narrow_and_full(filter, &taken))
            && !stop.load(Relaxed)
            && table.advance()?
        {
            let cells = table.cells();
            let rating = read_rating(&cells.rating);
            let count: &mut usize = taken.entry(rating.unwrap_or(0).min(4000) / BAND).or_default();
            rows += 1;
            if *count < IN_A_BAND && filter.admits(&cells.themes, rating) {
                let exercise = cells.game(table.line()).ok().and_then(|game| Exercise::new(game, ExerciseKind::Drill));
                let unseen = exercise.filter(|exercise| !progress.has_seen(&exercise.key()));
                *count += usize::from(unseen.is_some());
                pool.extend(unseen);
            }
        }
        Ok(PuzzlePool(pool))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes out one of those nearest to `rating`.
    pub fn take(&mut self, rating: u32, dice: &mut fastrand::Rng) -> Option<Exercise> {
        let distance =
            |exercise: &Exercise| exercise.rating().unwrap_or(0).abs_diff(rating).max(super::built_in::SPREAD);
        let least = self.0.iter().map(distance).min()?;
        let nearest = Vec::from_iter((0..self.0.len()).filter(|&index| distance(&self.0[index]) == least));
        Some(self.0.swap_remove(dice.choice(nearest)?))
    }
}

/// A few bands can never hold `ENOUGH`, so with limits on the rating it is enough that some are full.
fn is_narrow_and_full(filter: &Filter, taken: &HashMap<u32, usize>) -> bool {
    (filter.min_rating.is_some() || filter.max_rating.is_some()) && taken.values().any(|&count| count == IN_A_BAND)
}
