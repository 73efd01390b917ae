//! Opening a game of the list, counting its results and exporting it.

use std::fs;
use std::path::Path;

use super::shelf::Shelf;
use crate::app::JobId;
use crate::app::library::{Indexing, LibraryMsg, Pick, Search, Task};
use crate::library::{Error, Hit, Order};
use crate::runtime::workers::Context;
use crate::storage::{self, FileError, RealDisk};

pub(super) struct Job {
    pub id: JobId,
    pub search: Search,
    pub task: Task,
}

type SlowWork = Box<dyn FnOnce(&Context) -> Result<LibraryMsg, Error> + Send>;

/// None if it must wait for more of the index. Otherwise it is answered, now or from another thread.
pub(super) fn start(job: &Job, shelf: &mut Shelf, context: &Context) -> Result<Option<()>, Error> {
    let (Job { id: job, search, task }, index) = (job, shelf.index.clone());
    let (job, is_whole) = (*job, matches!(shelf.indexing, Indexing::Done(_)));
    let failed = move |why: String| LibraryMsg::Failed { job, why };
    let elsewhere = |work: SlowWork| {
        let answer = move |context: &Context| work(context).unwrap_or_else(|error| failed(error.to_string()));
        context.spawn(move |context| context.outbox.send(answer(context)), failed);
    };
    match task.clone() {
        Task::Open(pick) => match picked(shelf, search, pick)? {
            Err(_) if shelf.is_running() => return Ok(None),
            Err(why) => context.outbox.send(failed(why.into())),
            Ok((hit, place)) => {
                // Damage must show here, where the index can be made again.
                index.places(&[hit])?;
                elsewhere(Box::new(move |context| {
                    let opened = Box::new(index.open_game(hit, is_whole)?);
                    _ = storage::remember_file(&RealDisk, &context.folders, index.path());
                    Ok(LibraryMsg::Opened { job, opened, hit, place })
                }));
            }
        },
        // A name that will not do is refused while the dialog that gave it is still open.
        Task::Export { to, .. } if is_same_file(&to, &search.path) => {
            return Err(FileError::new(&to, "The games come from this file: choose another name").into());
        }
        Task::Export { to, replaces: false, .. } if fs::symlink_metadata(&to).is_ok() => {
            context.outbox.send(LibraryMsg::Exists { job, search: Box::new(search.clone()), to });
        }
        _ if shelf.is_running() => return Ok(None),
        _ if !is_whole => context.outbox.send(failed("Indexing was stopped, so this was left undone".into())),
        Task::Count => context.outbox.send(LibraryMsg::Counted { job, statistics: index.statistics(&search.query)? }),
        Task::Export { to, format, .. } => {
            let places = index.places(shelf.matches(search)?)?;
            if places.is_empty() {
                return Err(FileError::new(&to, "No game matches, so nothing was written").into());
            }
            elsewhere(Box::new(move |_| {
                let cut_short = index.export(&places, &to, format)?;
                Ok(LibraryMsg::Exported { job, to, games: places.len(), cut_short })
            }));
        }
    }
    Ok(Some(()))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// A game with its row among the matches and their number; or why there is none.
type Picked = Result<(Hit, Option<(usize, usize)>), &'static str>;

fn picked(shelf: &mut Shelf, search: &Search, pick: Pick) -> Result<Picked, Error> {
    let (games, is_running, is_stopped) =
        (shelf.index.games(), shelf.is_running(), shelf.indexing == Indexing::Stopped);
    let at_row = |hits: &[Hit], row: usize| Some((*hits.get(row)?, Some((row, hits.len()))));
    let (number, rows) = match pick {
        Pick::Hit(hit) if hit.number() > games => return Ok(Err("The file no longer has this game")),
        Pick::Hit(hit) => return Ok(Ok((hit, None))),
        Pick::Row(row) => {
            // Any order but the file's is not known until all the games are.
            let found = at_row(shelf.matches(search)?, row).filter(|_| !is_running || search.order == Order::default());
            return Ok(found.ok_or("No game matches"));
        }
        Pick::Step { number, rows } => (number, rows),
    };
    let hits = shelf.matches(search)?;
    // A step that would overshoot ends at the first or the last.
    let stepped = |from: usize, count: usize| {
        let to = from.saturating_add_signed(rows);
        Some(to.min(count.checked_sub(1)?))
            .filter(|&end| from < count && (end != from || rows == 0) && (end == to || !is_running))
    };
    let found = match hits.iter().position(|hit| hit.number() == number) {
        Some(row) => stepped(row, hits.len()).and_then(|row| at_row(hits, row)),
        None => stepped(number.saturating_sub(1), games).map(|game| (Hit::whole_game(game + 1), None)),
    };
    Ok(found.ok_or(match rows {
        _ if is_stopped => "Indexing was stopped before it got that far",
        ..0 => "This is the first game of the list",
        _ => "This is the last game of the list",
    }))
}
