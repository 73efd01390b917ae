//! Lessons and drills. Every one is an `Exercise`, a game in the annotated form that `docs/training.md` describes,
//! and an `Attempt` takes a learner through it.

mod attempt;
mod exercise;
mod lessons;
mod mistakes;
mod progress;
mod remarks;
mod sources;
pub(crate) mod store;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Attempt, Rebuke, Ruling, Stage};
pub(crate) use exercise::{Exercise, ExerciseKind, read_rating};
pub(crate) use lessons::{Lesson, lessons};
pub(crate) use progress::{Day, Progress, Record};
pub(crate) use sources::{Batch, Filter, read_batch, read_file, read_puzzle_table};
