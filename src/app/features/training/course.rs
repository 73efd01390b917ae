//! The kinds of run: where their exercises come from, and what is kept of each result.

use std::path::PathBuf;

use super::puzzles::PuzzleCourse;
use super::task::Task;
use crate::app::core::Core;
use crate::coach::training::repertoire::Rehearsal;
use crate::coach::training::{Exercise, Filter, Progress, Record, Trial};

pub(super) enum Course {
    /// A lesson, by its title.
    Lesson(String),
    Drills(Sequel),
    Retry,
    Guess,
    Puzzles(Box<PuzzleCourse>),
    /// The progress is kept in step with the file.
    Repertoire(Box<(Rehearsal, Progress)>, Sequel),
}

/// What comes after the last exercise.
#[derive(Clone)]
pub(super) enum Sequel {
    Nothing,
    File(PathBuf, Filter),
    /// Whatever else is due today.
    Agenda,
}

impl Course {
    pub fn name(&self) -> &'static str {
        match self {
            Course::Lesson(_) => "Lesson",
            Course::Drills(_) => "Drills",
            Course::Retry => "Retry",
            Course::Guess => "Guess",
            Course::Puzzles(_) => "Puzzles",
            Course::Repertoire(..) => "Repertoire",
        }
    }

    pub fn puzzles(&self) -> Option<&PuzzleCourse> {
        if let Course::Puzzles(puzzles) = self { Some(puzzles) } else { None }
    }

    /// Returns the next exercises of a course that makes them as it goes.
    pub fn supply(&mut self, core: &mut Core) -> Vec<Exercise> {
        match self {
            Course::Puzzles(puzzles) => Vec::from_iter(puzzles.next(core)),
            Course::Repertoire(sitting, _) => sitting.0.next_line(&sitting.1, &mut core.dice),
            Course::Lesson(_) | Course::Drills(_) | Course::Retry | Course::Guess => Vec::new(),
        }
    }

    pub fn record(&mut self, core: &mut Core, task: &Task, trial: Trial) {
        let exercise = || Box::new(task.attempt.exercise.clone());
        match self {
            Course::Lesson(_) | Course::Guess => {}
            Course::Drills(_) | Course::Retry => core.record(Record::Drill(exercise(), trial)),
            Course::Puzzles(puzzles) => puzzles.record(core, exercise(), trial),
            Course::Repertoire(sitting, _) => {
                if let Some(record) = task.card.clone().map(|card| Record::Move(card, trial)) {
                    sitting.1.apply(&record, core.day());
                    core.record(record);
                }
            }
        }
    }
}
