//! The thread that answers the list and the explorer. Of the wishes that pile up while it works, the newest wins.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};

use super::shelf::{Report, Shelf};
use super::tasks::{self, Job};
use crate::app::library::{Indexing, LibraryEffect, LibraryMsg, ListPage, Search, Task, Wishes};
use crate::library::{Error, Library, Openings, Query};
use crate::runtime::workers::{Context, guarded};

pub(super) enum Event {
    Effect(LibraryEffect),
    Report(Report),
    Quit,
}

pub(super) struct Desk {
    context: Context,
    events: Sender<Event>,
    library: Library,
    shelves: HashMap<PathBuf, Shelf>,
    /// Its index is kept, and goes on growing, after the list is closed.
    last_listed: PathBuf,
    wishes: Wishes,
    /// What the screen has been told, and is still true.
    answered: Wishes,
    /// Those that wait for more of an index.
    jobs: Vec<Job>,
}

impl Desk {
    pub fn new(context: Context, events: Sender<Event>) -> Desk {
        let library = Library::new(&context.folders.cache, 0, Openings::built_in().clone());
        let (shelves, last_listed, wishes, answered, jobs) = Default::default();
        Desk { context, events, library, shelves, last_listed, wishes, answered, jobs }
    }

    pub fn serve(mut self, events: &Receiver<Event>) {
        while let Ok(first) = events.recv() {
            for event in std::iter::once(first).chain(events.try_iter()) {
                match event {
                    Event::Effect(effect) => self.accept(effect),
                    Event::Report(report) => self.change_shelves(|shelf| shelf.take(&report)),
                    Event::Quit => return,
                }
            }
            self.answer();
        }
    }

    fn accept(&mut self, effect: LibraryEffect) {
        // A file that has changed is indexed again only when the user asks something, or one that never stops
        // changing would never be done.
        self.drop_shelves(|shelf| !shelf.is_running() && !shelf.index.is_current());
        match effect {
            LibraryEffect::Configure { megabytes, openings } => {
                let own = openings.map(|path| Openings::load(&path).map_err(|error| error.to_string()));
                own.iter().for_each(|table| self.context.outbox.send(LibraryMsg::Openings(table.clone())));
                let table = own.and_then(Result::ok).unwrap_or_else(|| Openings::built_in().clone());
                self.library = Library::new(&self.context.folders.cache, megabytes, table);
                self.drop_shelves(|_| true);
            }
            LibraryEffect::Wish(wishes) => {
                self.wishes = *wishes;
                self.answered.list.take_if(|_| self.wishes.list.is_none());
                self.answered.explorer.take_if(|_| self.wishes.explorer.is_none());
                self.wishes.list.iter().for_each(|list| self.last_listed.clone_from(&list.0.path));
            }
            LibraryEffect::Do { job, search, task } => {
                if matches!(task, Task::Open(_)) {
                    self.jobs.retain(|older| !matches!(older.task, Task::Open(_)));
                } else {
                    self.drop_shelves(|shelf| shelf.indexing == Indexing::Stopped && shelf.index.path() == search.path);
                }
                self.last_listed.clone_from(&search.path);
                self.jobs.push(Job { id: job, search: *search, task });
            }
            LibraryEffect::StopIndexing => self.change_shelves(|shelf| {
                shelf.stop();
                true
            }),
            LibraryEffect::ResumeIndexing => self.drop_shelves(|shelf| shelf.indexing == Indexing::Stopped),
            LibraryEffect::Append { .. } => {}
        }
    }

    /// Where `change` says so, what was answered is no longer true.
    fn change_shelves(&mut self, mut change: impl FnMut(&mut Shelf) -> bool) {
        for (path, shelf) in &mut self.shelves {
            if change(shelf) {
                self.answered.list.take_if(|list| list.0.path == *path);
                self.answered.explorer.take_if(|explorer| explorer.0 == *path);
            }
        }
    }

    fn drop_shelves(&mut self, is_spent: impl Fn(&Shelf) -> bool) {
        let mut spent = Vec::new();
        self.change_shelves(|shelf| is_spent(shelf).then(|| spent.push(shelf.index.path().to_owned())).is_some());
        self.shelves.retain(|path, _| !spent.contains(path));
    }

    /// None if the answer must wait for more of the index. A damaged index is made again.
    fn ask<T>(
        &mut self,
        path: &Path,
        question: impl FnOnce(&mut Shelf) -> Result<Option<T>, Error>,
    ) -> Option<Result<T, String>> {
        let Desk { shelves, library, context, events, .. } = self;
        let work = || {
            let open = || Shelf::open(path, library, context, events);
            let mut shelf = shelves.remove(path).map_or_else(open, Ok)?;
            let mut answer = if shelf.is_starting() { Ok(None) } else { question(&mut shelf) };
            if matches!(answer, Err(Error::Damaged)) && shelf.is_from_cache {
                library.discard(shelf.index.source());
                (shelf, answer) = (open()?, Ok(None));
            }
            shelves.insert(path.to_owned(), shelf);
            answer
        };
        guarded(|| work().map_err(|error| error.to_string())).flatten().transpose()
    }

    fn answer(&mut self) {
        for job in std::mem::take(&mut self.jobs) {
            let context = self.context.clone();
            match self.ask(&job.search.path, |shelf| tasks::start(&job, shelf, &context)) {
                None => self.jobs.push(job),
                Some(Err(why)) => context.outbox.send(LibraryMsg::Failed { job: job.id, why }),
                Some(Ok(())) => {}
            }
        }
        if let Some((search, window)) = self.wishes.list.clone().filter(|_| self.wishes.list != self.answered.list)
            && let Some(page) = self.ask(&search.path, |shelf| list_page(shelf, &search, &window).map(Some))
        {
            self.answered.list.clone_from(&self.wishes.list);
            self.context.outbox.send(LibraryMsg::Listed { search: Box::new(search), page });
        }
        if let Some((path, position)) =
            self.wishes.explorer.clone().filter(|_| self.wishes.explorer != self.answered.explorer)
            && let Some(answer) = self.ask(&path, |shelf| {
                Ok(Some((shelf.index.explore(&position, &Query::default())?, shelf.indexing.clone())))
            })
        {
            self.answered.explorer.clone_from(&self.wishes.explorer);
            self.context.outbox.send(LibraryMsg::Explored { path, position, answer });
        }
        let Desk { shelves, last_listed, wishes, jobs, .. } = self;
        let listed = wishes.list.iter().map(|list| &list.0.path).chain([&*last_listed]);
        let mut wanted: Vec<_> = listed.chain(wishes.explorer.iter().map(|explorer| &explorer.0)).collect();
        wanted.extend(jobs.iter().map(|job| &job.search.path));
        shelves.retain(|path, _| wanted.contains(&path));
    }
}

/// A window beyond the last match is moved back to it.
fn list_page(shelf: &mut Shelf, search: &Search, window: &Range<usize>) -> Result<ListPage, Error> {
    let (index, indexing) = (shelf.index.clone(), shelf.indexing.clone());
    let hits = shelf.matches(search)?;
    let end = window.end.min(hits.len());
    let first = window.start.min(end.saturating_sub(window.len()));
    let (games, broken, rows) = (index.games(), index.broken_games(), index.rows(&hits[first..end])?);
    let players = index.players_of(&search.query)?;
    Ok(ListPage { indexing, games, broken, matches: hits.len(), first, rows, players })
}
