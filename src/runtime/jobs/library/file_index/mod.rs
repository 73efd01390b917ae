//! One file's index as it grows, and the last search of it.

mod findings;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use self::findings::SearchSoFar;
use super::Event;
use crate::app::features::library::{Indexing, Listing, Searching};
use crate::library::{Error, Hit, Index, Library, Progress, Source};
use crate::runtime::jobs::threads::{self, guarded};

/// A report may have to be searched afresh, so they come ever more rarely as the index grows.
const REPORT_EVERY: Duration = Duration::from_millis(100);
const REPORTS_PER_DOUBLING: u32 = 8;

/// Stops a run of indexing, and tells its reports from another run's.
type IndexingStop = Arc<AtomicBool>;

pub(in crate::runtime::jobs) struct IndexNews {
    run: IndexingStop,
    change: IndexChange,
}

enum IndexChange {
    /// With no index, it stays as it was.
    Indexed(Option<Box<Index>>, Indexing),
    /// The search has more to do, once whatever else was waiting has had its turn.
    SearchIsDue,
}

pub(super) struct FileIndex {
    pub index: Index,
    pub indexing: Indexing,
    pub is_from_cache: bool,
    run: IndexingStop,
    found: SearchSoFar,
    events: Sender<Event>,
}

impl FileIndex {
    pub fn open(path: &Path, library: &Library, events: &Sender<Event>) -> Result<FileIndex, Error> {
        let (source, run) = (Source::open(path)?, IndexingStop::default());
        let (found, events) = (SearchSoFar::default(), events.clone());
        if let Some(index) = library.cached(&source) {
            return Ok(FileIndex { index, indexing: Indexing::Done(None), is_from_cache: true, run, found, events });
        }
        let (index, library, outbox, own) = (Index::empty(&source), library.clone(), events.clone(), run.clone());
        let work = move || {
            let report = |index: Option<Index>, indexing| {
                let change = IndexChange::Indexed(index.map(Box::new), indexing);
                _ = outbox.send(Event::Indexed(IndexNews { run: own.clone(), change }));
            };
            let (started, mut due) = (Instant::now(), Duration::ZERO);
            let watch = |index: &Index, Progress { done, total }| {
                let elapsed = started.elapsed();
                if elapsed >= due {
                    due = elapsed + REPORT_EVERY.max(elapsed / REPORTS_PER_DOUBLING);
                    report(Some(index.clone()), Indexing::Running { percent: (100 * done / total.max(1)) as usize });
                }
                if own.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            match guarded(|| library.open(&source, watch).map_err(|error| error.to_string())).flatten() {
                Ok(index) => report(Some(index.clone()), Indexing::Done(index.damage.map(|damage| damage.to_string()))),
                Err(why) => report(None, Indexing::Done(Some(why))),
            }
        };
        let indexing = match threads::spawn(work) {
            Some(_) => Indexing::Running { percent: 0 },
            None => Indexing::Done(Some("No thread could be started to index the file".into())),
        };
        Ok(FileIndex { index, indexing, is_from_cache: false, run, found, events })
    }

    /// Returns false if the report is of another run, or of one that was stopped.
    pub fn take(&mut self, report: &IndexNews) -> bool {
        let is_own = Arc::ptr_eq(&self.run, &report.run);
        let IndexChange::Indexed(index, indexing) = &report.change else { return is_own };
        if !is_own || !self.is_running() {
            return false;
        }
        (self.index, self.indexing) = (index.as_deref().unwrap_or(&self.index).clone(), indexing.clone());
        self.found.note_growth();
        true
    }

    pub fn is_running(&self) -> bool {
        matches!(self.indexing, Indexing::Running { .. })
    }

    /// Returns whether there is nothing to show yet.
    pub fn is_starting(&self) -> bool {
        self.is_running() && self.index.games() == 0
    }

    /// Stops the indexing or else the search, and returns whether either was running.
    pub fn stop(&mut self) -> bool {
        if self.is_running() {
            self.run.store(true, Ordering::Relaxed);
            self.indexing = Indexing::Stopped;
            return true;
        }
        let is_searching = matches!(self.found.state(&self.index), Searching::Running { .. });
        self.found.is_stopped |= is_searching;
        is_searching
    }

    /// Returns whether it was stopped.
    pub fn resume_search(&mut self) -> bool {
        std::mem::take(&mut self.found.is_stopped)
    }

    /// All of them, even if the search was stopped.
    pub fn matches(&mut self, listing: &Listing) -> Result<&[Hit], Error> {
        self.found.turn_to(&listing.query);
        while self.found.state(&self.index) != Searching::Done {
            self.found.search_on(&self.index)?;
        }
        self.found.in_order(&self.index, listing)
    }

    /// Searches one more stretch. If that is not the last, news follows that has the service ask again.
    pub fn matches_so_far(&mut self, listing: &Listing) -> Result<(&[Hit], Searching), Error> {
        self.found.turn_to(&listing.query);
        if let Searching::Running { .. } = self.found.state(&self.index) {
            self.found.search_on(&self.index)?;
        }
        let searching = self.found.state(&self.index);
        if let Searching::Running { .. } = searching {
            _ = self.events.send(Event::Indexed(IndexNews { run: self.run.clone(), change: IndexChange::SearchIsDue }));
        }
        Ok((self.found.in_order(&self.index, listing)?, searching))
    }
}

impl Drop for FileIndex {
    fn drop(&mut self) {
        self.stop();
    }
}
