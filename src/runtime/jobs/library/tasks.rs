//! Jobs that may have to wait for more of an index, and are then finished on a thread of their own.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::Event;
use super::file_index::FileIndex;
use super::service::IndexService;
use crate::app::core::Job;
use crate::app::features::library::{Indexing, Listing};
use crate::library::{Edition, Error, Hit, Index, Order};
use crate::runtime::jobs::threads;
use crate::runtime::jobs::worker::Worker;

/// The part of a job that is done on another thread, so that the list stays quick.
pub(in crate::runtime::jobs) type Rest<J> = Box<dyn FnOnce(&Worker<J>) -> Result<<J as Job>::Answer, Error> + Send>;

/// Why the service has nothing to go on with.
pub(in crate::runtime::jobs) enum NotYet {
    StillIndexing,
    Refused(String),
}

impl<E: std::fmt::Display> From<E> for NotYet {
    fn from(reason: E) -> NotYet {
        NotYet::Refused(reason.to_string())
    }
}

pub(in crate::runtime::jobs) trait IndexJob: Job {
    /// It takes up indexing that was stopped.
    const NEEDS_WHOLE_INDEX: bool = true;
    /// A write goes on when nobody waits for it any more.
    const MAY_BE_CANCELLED: bool = true;

    /// The files whose indexes it needs.
    fn paths(&self) -> Vec<&Path>;

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet>;
}

/// An `IndexJob` with its worker.
pub(in crate::runtime::jobs) trait Task: Send {
    fn paths(&self) -> Vec<&Path>;

    fn needs_whole_index(&self) -> bool;

    fn is_cancelled(&self) -> bool;

    /// Returns the task if it has to wait. Otherwise it is answered, now or from another thread.
    fn try_on(self: Box<Self>, service: &mut IndexService) -> Option<Box<dyn Task>>;
}

impl<J: IndexJob> Task for (J, Worker<J>) {
    fn paths(&self) -> Vec<&Path> {
        self.0.paths()
    }

    fn needs_whole_index(&self) -> bool {
        J::NEEDS_WHOLE_INDEX
    }

    fn is_cancelled(&self) -> bool {
        J::MAY_BE_CANCELLED && self.1.is_stopped()
    }

    fn try_on(self: Box<Self>, service: &mut IndexService) -> Option<Box<dyn Task>> {
        let (paths, events) = (Vec::from_iter(self.paths().into_iter().map(PathBuf::from)), service.events.clone());
        let in_words = move |error| match error {
            Error::Damaged => {
                _ = events.send(Event::Damaged(paths));
                "The index was damaged, and is being made again. Ask once more".into()
            }
            error => error.to_string(),
        };
        match self.0.begin(service) {
            Err(NotYet::StillIndexing) => return Some(self),
            Err(NotYet::Refused(why)) => self.1.answer(Err(why)),
            Ok(rest) => _ = threads::spawn(move || self.1.answer_with(|worker| rest(worker).map_err(in_words))),
        }
        None
    }
}

pub(super) fn known<J: Job>(answer: J::Answer) -> Result<Rest<J>, NotYet> {
    Ok(Box::new(move |_| Ok(answer)))
}

impl IndexService {
    /// `ask`, for a job. `question` returns none if it needs more of the index.
    pub(super) fn ask_for_job<T>(
        &mut self,
        path: &Path,
        question: impl FnOnce(&mut FileIndex) -> Result<Option<T>, Error>,
    ) -> Result<T, NotYet> {
        Ok(self.ask(path, question).ok_or(NotYet::StillIndexing)??)
    }

    /// Asks once the file has been indexed to its end.
    pub(super) fn ask_whole<T>(
        &mut self,
        path: &Path,
        question: impl FnOnce(&mut FileIndex) -> Result<T, Error>,
    ) -> Result<T, NotYet> {
        let answer = self.ask_for_job(path, |file| match file.indexing {
            Indexing::Running { .. } => Ok(None),
            Indexing::Stopped => Ok(Some(None)),
            Indexing::Done(_) => question(file).map(|answer| Some(Some(answer))),
        });
        Ok(answer?.ok_or("Indexing was stopped, so this was left undone")?)
    }

    pub(super) fn whole_index(&mut self, path: &Path) -> Result<Index, NotYet> {
        self.ask_whole(path, |file| Ok(file.index.clone()))
    }

    /// All the games of `listing`, in its order.
    pub(super) fn all_listed(&mut self, listing: &Listing) -> Result<(Index, Vec<Hit>), NotYet> {
        self.ask_whole(&listing.path, |file| {
            listing.subset.iter().try_for_each(|subset| file.index.ensure_edition(subset.edition))?;
            Ok((file.index.clone(), listed(file, listing)?.into_owned()))
        })
    }
}

/// The games of `listing` that have been indexed. A subset that was taken of the file as it once was narrows nothing.
pub(super) fn listed<'a>(file: &'a mut FileIndex, listing: &Listing) -> Result<Cow<'a, [Hit]>, Error> {
    let edition = file.index.edition();
    Ok(picked_among(file.matches(listing)?, listing, edition))
}

pub(super) fn picked_among<'a>(hits: &'a [Hit], listing: &Listing, edition: Edition) -> Cow<'a, [Hit]> {
    let subset = listing.subset_of(edition);
    subset.map_or(hits.into(), |subset| subset.narrow(hits, listing.order == Order::default()).into())
}
