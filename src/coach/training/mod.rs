//! Lessons, drills, puzzles and the lines of a repertoire. Every one is an `Exercise`, a game in the annotated form that
//! `docs/training.md` describes, and an `Attempt` takes a learner through it. `Progress` says what comes back when.

mod attempt;
mod composing;
mod exercise;
mod goal;
mod lessons;
mod mistakes;
mod progress;
mod remarks;
pub(crate) mod repertoire;
mod sources;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Attempt, Rebuke, Ruling, Stage};
pub(crate) use composing::{Solving, exercise_at};
pub(crate) use exercise::{Exercise, ExerciseKind, read_rating, with_epd_answer};
pub(crate) use lessons::{Lesson, lesson_on, lessons};
pub(crate) use progress::{Agenda, Day, Profile, Progress, PupilRow, PuzzleRace, Record, Trial, store};
pub(crate) use sources::{Batch, Filter, PuzzlePool, next_puzzle, read_batch, read_file, read_puzzle_table};
