//! Getting a file's index for one question.

use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::progress_bar;
use crate::library::{Error, Index, Library, Openings, Query, Source};
use crate::settings;
use crate::storage::{FileError, Folders};
use crate::text::counted;

/// Indexes `path` if need be, and again if `question` finds the index damaged. Standard error is told which
/// spellings were taken for the names in `query`.
pub(in crate::cli) fn ask<T>(
    path: &Path,
    query: &Query,
    question: impl Fn(&Index) -> Result<T, Error>,
) -> Result<(Index, T), Failure> {
    let (library, source) = (library(tell), open(path).map_err(Failure::refused)?);
    let has_told = Cell::new(false);
    let attempt = || {
        let mut bar = None;
        let index = library.open(&source, |_, progress| {
            bar.get_or_insert_with(|| progress_bar(progress.total)).set_position(progress.done);
            ControlFlow::Continue(())
        })?;
        // The question may print as it goes.
        drop(bar);
        let players = index.players_of(query)?;
        if !has_told.replace(true) {
            players.iter().for_each(tell);
        }
        let answer = question(&index)?;
        Ok((index, answer))
    };
    let mut outcome = attempt();
    if matches!(outcome, Err(Error::Damaged)) {
        library.discard(&source);
        outcome = attempt();
    }
    outcome.map_err(Failure::refused)
}

/// The index that an earlier command or list left, if it is still true. None is made.
pub(in crate::cli) fn cached_index(path: &Path) -> Option<Index> {
    library(drop).cached(&Source::open(path).ok()?)
}

/// Says what the answer leaves out. A broken game lacks only moves, which matters if they were searched. A file
/// that cannot be read to its end is a failure.
pub(in crate::cli) fn finish(index: &Index, reads_moves: bool) -> Result<(), Failure> {
    if reads_moves && index.broken_games() > 0 {
        let broken = counted(index.broken_games(), "broken game");
        tell(FileError::new(index.path(), format!("{broken} counted up to the fault; `tabiya check` says more")));
    }
    index.damage.as_ref().map_or(Ok(()), |damage| Err(Failure::refused(damage)))
}

fn open(path: &Path) -> Result<Source, Error> {
    if path == Path::new("-") {
        Source::of_stream(Path::new("standard input"), io::stdin().lock())
    } else if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        Source::of_stream(path, File::open(path).map_err(|error| FileError::io(path, &error))?)
    } else {
        Source::open(path)
    }
}

/// Mistakes in the settings are told, but stop nothing.
fn library(tell: impl Fn(String)) -> Library {
    let folders = Folders::of_user();
    let (settings, problems) = settings::load(&folders);
    problems.iter().for_each(|problem| tell(problem.to_string()));
    let own =
        settings.library.openings.and_then(|path| Openings::load(&path).map_err(|error| tell(error.to_string())).ok());
    Library::new(&folders.cache, settings.library.cache_mb, own.unwrap_or_else(|| Openings::built_in().clone()))
}
