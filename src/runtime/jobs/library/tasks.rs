//! Opening a game of the list, counting its results and exporting it.

use std::fs;
use std::path::Path;

use super::file_index::FileIndex;
use super::service::IndexService;
use crate::app::core::Job;
use crate::app::features::library::{
    CountResults, ExportGames, Exported, FetchGame, Fetched, Indexing, Listing, LocateGames, Pick,
};
use crate::library::{Error, FoundGames, Hit, Order};
use crate::runtime::jobs::worker::{Answer, Worker};
use crate::runtime::jobs::{files, threads};
use crate::storage::FileError;

/// A job that may have to wait for more of its file's index.
pub(in crate::runtime::jobs) enum Task {
    Fetch(FetchGame, Worker<FetchGame>),
    Count(CountResults, Worker<CountResults>),
    Export(ExportGames, Worker<ExportGames>),
    Locate(LocateGames, Worker<LocateGames>),
}

/// The part of a task that is done on another thread, so that the list stays quick.
type Rest<J> = Box<dyn FnOnce(&Worker<J>) -> Answer<J> + Send>;

impl Task {
    pub fn path(&self) -> &Path {
        match self {
            Task::Fetch(FetchGame { listing, .. }, _)
            | Task::Count(CountResults(listing), _)
            | Task::Locate(LocateGames(listing), _)
            | Task::Export(ExportGames { listing, .. }, _) => &listing.path,
        }
    }

    pub fn needs_whole_index(&self) -> bool {
        !matches!(self, Task::Fetch(..))
    }

    pub fn is_cancelled(&self) -> bool {
        match self {
            Task::Fetch(_, worker) => worker.is_stopped(),
            Task::Count(_, worker) => worker.is_stopped(),
            Task::Locate(_, worker) => worker.is_stopped(),
            Task::Export(..) => false,
        }
    }

    /// Returns the task if it has to wait. Otherwise it is answered, now or from another thread.
    pub(super) fn try_on(self, service: &mut IndexService) -> Option<Task> {
        fn attempt<J: Job>(
            (service, path): (&mut IndexService, &Path),
            (job, worker): (J, Worker<J>),
            begin: impl Fn(&J, &mut FileIndex) -> Result<Option<Rest<J>>, Error>,
        ) -> Option<(J, Worker<J>)> {
            match service.ask(path, |file| begin(&job, file)) {
                None => return Some((job, worker)),
                Some(Err(why)) => worker.answer(Err(why)),
                Some(Ok(rest)) => _ = threads::spawn(move || worker.answer_with(rest)),
            }
            None
        }
        let path = self.path().to_owned();
        let at = (service, path.as_path());
        match self {
            Task::Fetch(job, worker) => attempt(at, (job, worker), fetch).map(|(job, worker)| Task::Fetch(job, worker)),
            Task::Count(job, worker) => attempt(at, (job, worker), count).map(|(job, worker)| Task::Count(job, worker)),
            Task::Locate(job, worker) => {
                attempt(at, (job, worker), locate).map(|(job, worker)| Task::Locate(job, worker))
            }
            Task::Export(job, worker) => {
                attempt(at, (job, worker), export).map(|(job, worker)| Task::Export(job, worker))
            }
        }
    }
}

fn known<J: Job>(answer: Answer<J>) -> Option<Rest<J>> {
    Some(Box::new(move |_| answer))
}

const STOPPED: &str = "Indexing was stopped, so this was left undone";

fn fetch(FetchGame { listing, pick }: &FetchGame, file: &mut FileIndex) -> Result<Option<Rest<FetchGame>>, Error> {
    let (hit, place) = match picked(file, listing, *pick)? {
        Ok(found) => found,
        Err(_) if file.is_running() => return Ok(None),
        Err(why) => return Ok(known(Err(why.into()))),
    };
    let (index, is_whole) = (file.index.clone(), matches!(file.indexing, Indexing::Done(_)));
    // Damage must show here, where the index can be made again.
    index.places(&[hit])?;
    Ok(Some(Box::new(move |worker| {
        let opened = index.open_game(hit, is_whole).map_err(|error| error.to_string())?;
        files::remember(worker, index.path());
        Ok(Fetched { opened, hit, place })
    })))
}

fn count(CountResults(listing): &CountResults, file: &mut FileIndex) -> Result<Option<Rest<CountResults>>, Error> {
    Ok(match file.indexing {
        Indexing::Running { .. } => None,
        Indexing::Stopped => known(Err(STOPPED.into())),
        Indexing::Done(_) => known(Ok(file.index.statistics(&listing.query)?)),
    })
}

fn locate(LocateGames(listing): &LocateGames, file: &mut FileIndex) -> Result<Option<Rest<LocateGames>>, Error> {
    Ok(match file.indexing {
        Indexing::Running { .. } => None,
        Indexing::Stopped => known(Err(STOPPED.into())),
        Indexing::Done(_) => {
            let index = file.index.clone();
            let places = index.places(file.matches(listing)?)?;
            known(if places.is_empty() { Err("No game matches".into()) } else { Ok(FoundGames::new(index, places)?) })
        }
    })
}

fn export(job: &ExportGames, file: &mut FileIndex) -> Result<Option<Rest<ExportGames>>, Error> {
    let ExportGames { listing, to, format, may_replace } = job.clone();
    // A name that will not do is refused while the dialog that gave it is still open.
    if is_same_file(&to, &listing.path) {
        return Err(FileError::new(&to, "The games come from this file: choose another name").into());
    }
    match file.indexing {
        _ if !may_replace && fs::symlink_metadata(&to).is_ok() => return Ok(known(Ok(Exported::FileExists))),
        Indexing::Running { .. } => return Ok(None),
        Indexing::Stopped => return Ok(known(Err(STOPPED.into()))),
        Indexing::Done(_) => {}
    }
    let index = file.index.clone();
    let places = index.places(file.matches(&listing)?)?;
    if places.is_empty() {
        return Err(FileError::new(&to, "No game matches, so nothing was written").into());
    }
    Ok(Some(Box::new(move |_| {
        let cut_short = index.export(&places, &to, format).map_err(|error| error.to_string())?;
        Ok(Exported::Games { count: places.len(), cut_short })
    })))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// A game with its row among the matches and their number; or why there is none.
type Picked = Result<(Hit, Option<(usize, usize)>), &'static str>;

fn picked(file: &mut FileIndex, listing: &Listing, pick: Pick) -> Result<Picked, Error> {
    let (games, is_running, is_stopped) = (file.index.games(), file.is_running(), file.indexing == Indexing::Stopped);
    let at_row = |hits: &[Hit], row: usize| Some((*hits.get(row)?, Some((row, hits.len()))));
    let (number, rows) = match pick {
        Pick::Hit(hit) if hit.number() > games => return Ok(Err("The file no longer has this game")),
        Pick::Hit(hit) => return Ok(Ok((hit, None))),
        Pick::Row(row) => {
            // Any order but the file's is not known until all the games are.
            let is_order_known = !is_running || listing.order == Order::default();
            let found = if is_order_known { at_row(file.matches(listing)?, row) } else { None };
            return Ok(found.ok_or("No game matches"));
        }
        Pick::Step { number, rows } => (number, rows),
    };
    let hits = file.matches(listing)?;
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
