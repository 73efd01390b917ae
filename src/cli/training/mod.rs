//! `train` and `repertoire`. What they need is read before the screen opens, so that a refusal is an error like any other.

mod repertoire;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::failure::Failure;
use super::workbench::{LearnerFlags, Options};
use crate::app::Model;
use crate::app::core::{Refused, Reply};
use crate::app::features::recovery::FindWork;
use crate::app::widgets::Tone;
use crate::coach::training::{Filter, Progress, PuzzlePool, read_batch, read_file, store};
use crate::online::puzzle_database;
use crate::runtime;
use crate::storage::{Folders, RealDisk};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Solve the built-in puzzles, or drill reviewed games, exercises in PGN or EPD, or a Lichess puzzle CSV
    Train(Train),
    /// Drill an opening repertoire, list its gaps, or see where your games left it
    Repertoire(repertoire::UseRepertoire),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Train(train) => train.run(),
            Command::Repertoire(repertoire) => repertoire.run(),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Train {
    /// Reviewed games, exercises, a lesson, or puzzles [default: Lichess's puzzles if fetched, else the built-in ones]
    file: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    learner: LearnerFlags,
}

impl Train {
    fn run(self) -> Result<(), Failure> {
        let Train { file, filter, learner } = self;
        filter.check().map_err(Failure::refused)?;
        open_with_progress(learner, |Model { core, features }, progress| match file {
            Some(file) => {
                let read = |source| read_batch(source, &filter, &progress, core.day(), &AtomicBool::new(false));
                let batch = read_file(&file, read).map_err(|error| error.to_string())?;
                features.training.begin_batch(core, file, filter, batch)
            }
            None if filter.player.is_some() => Err("--player needs a file of games".into()),
            None => {
                let table = puzzle_database(&Folders::of_user());
                let pool = PuzzlePool::read(&table, &filter, &progress, &AtomicBool::new(false));
                features.training.begin_puzzles(core, None, filter, (progress, pool.clone().unwrap_or_default()))?;
                pool.map(drop)
                    .or_else(|error| core.say_in(Tone::Warning, format!("Lichess's puzzles were not read: {error}")))
            }
        })
    }
}

/// Training goes on without the earlier progress if that cannot be read.
fn open_with_progress(learner: LearnerFlags, begin: impl FnOnce(&mut Model, Progress) -> Reply) -> Result<(), Failure> {
    let (progress, fault) = match store::load(&RealDisk, &Folders::of_user(), &learner.profile()) {
        Ok(progress) => (progress, None),
        Err(error) => (Progress::default(), Some(error)),
    };
    let begin = |model: &mut Model| -> Result<(), Refused> {
        begin(model, progress)?;
        // Whatever that has requested is carried out with this.
        model.run(|_: &mut crate::app::core::Core| Ok(()))?;
        fault.map_or(Ok(()), |error| model.core.say_in(Tone::Warning, format!("Progress was not read: {error}")))
    };
    Ok(runtime::run(Options::of_learner(learner).session(FindWork::OnlyCount, begin)?)?)
}
