//! One file's index as it grows, and the last search of it.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::Event;
use crate::app::features::library::{Indexing, Listing};
use crate::library::{Error, Hit, Index, Library, Order, Progress, Query, Source};
use crate::runtime::jobs::threads::{self, guarded};

/// Each report is searched afresh, so they come ever more rarely as the index grows.
const REPORT_EVERY: Duration = Duration::from_millis(100);
const REPORTS_PER_DOUBLING: u32 = 8;

/// Stops a run of indexing, and tells its reports from another run's.
type IndexingStop = Arc<AtomicBool>;

pub(in crate::runtime::jobs) struct IndexNews {
    run: IndexingStop,
    /// With none, the index stays as it was.
    index: Option<Index>,
    indexing: Indexing,
}

pub(super) struct FileIndex {
    pub index: Index,
    pub indexing: Indexing,
    pub is_from_cache: bool,
    run: IndexingStop,
    found: Option<(Query, Order, Vec<Hit>)>,
}

impl FileIndex {
    pub fn open(path: &Path, library: &Library, events: &Sender<Event>) -> Result<FileIndex, Error> {
        let (source, run) = (Source::open(path)?, IndexingStop::default());
        if let Some(index) = library.cached(&source) {
            return Ok(FileIndex { index, indexing: Indexing::Done(None), is_from_cache: true, run, found: None });
        }
        let (index, library, events, own) = (Index::empty(&source), library.clone(), events.clone(), run.clone());
        let work = move || {
            let report =
                |index, indexing| _ = events.send(Event::Indexed(IndexNews { run: own.clone(), index, indexing }));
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
        Ok(FileIndex { index, indexing, is_from_cache: false, run, found: None })
    }

    /// Returns false if the report is of another run, or of one that was stopped.
    pub fn take(&mut self, report: &IndexNews) -> bool {
        let is_own = Arc::ptr_eq(&self.run, &report.run) && self.is_running();
        if is_own {
            self.index = report.index.as_ref().unwrap_or(&self.index).clone();
            (self.indexing, self.found) = (report.indexing.clone(), None);
        }
        is_own
    }

    pub fn is_running(&self) -> bool {
        matches!(self.indexing, Indexing::Running { .. })
    }

    /// Returns whether there is nothing to show yet.
    pub fn is_starting(&self) -> bool {
        self.is_running() && self.index.games() == 0
    }

    /// Returns whether it was running.
    pub fn stop(&mut self) -> bool {
        let was_running = self.is_running();
        if was_running {
            self.run.store(true, Ordering::Relaxed);
            self.indexing = Indexing::Stopped;
        }
        was_running
    }

    pub fn matches(&mut self, Listing { query, order, .. }: &Listing) -> Result<&[Hit], Error> {
        let found = match self.found.take().filter(|found| (&found.0, found.1) == (query, *order)) {
            Some(found) => found,
            None => (query.clone(), *order, self.index.sorted(self.index.search(query)?, *order)?),
        };
        Ok(&self.found.insert(found).2)
    }
}

impl Drop for FileIndex {
    fn drop(&mut self) {
        self.stop();
    }
}
