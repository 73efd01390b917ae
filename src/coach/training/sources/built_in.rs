//! Choosing the next built-in puzzle.

use super::Filter;

use crate::coach::training::{Exercise, ExerciseKind, Progress};

/// So many rating points either way are as good as a match.
pub(super) const SPREAD: u32 = 80;

/// One near `rating` that the filter admits, and a new one as long as there is any.
pub(crate) fn next_puzzle(
    filter: &Filter,
    rating: u32,
    progress: &Progress,
    dice: &mut fastrand::Rng,
) -> Option<Exercise> {
    let mut admitted = filter.admitted().ok()?;
    dice.shuffle(&mut admitted);
    let any = *admitted.first()?;
    admitted.sort_by_key(|puzzle| puzzle.rating.abs_diff(rating).max(SPREAD));
    let mut exercises = admitted.into_iter().filter_map(|puzzle| Exercise::new(puzzle.game()?, ExerciseKind::Drill));
    exercises.find(|it| !progress.has_seen(&it.key())).or_else(|| Exercise::new(any.game()?, ExerciseKind::Drill))
}
