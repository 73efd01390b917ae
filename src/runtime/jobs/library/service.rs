//! The thread that answers the list and the explorer. Of the questions that pile up while it works, the newest wins.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};

use super::Event;
use super::file_index::FileIndex;
use super::tasks::{Task, picked_among};
use crate::app::core::Job;
use crate::app::features::library::{ConfigureIndex, Indexing, ListPage, SwitchIndexing, WatchList, WatchPosition};
use crate::library::{Error, Exploration, Library, Openings};
use crate::runtime::jobs::threads::guarded;
use crate::runtime::jobs::worker::Worker;

/// A job that is answered again whenever its file's index changes.
struct Watch<J: Job> {
    job: J,
    worker: Worker<J>,
    /// What it was last told is still true.
    is_answered: bool,
}

impl<J: Job> Watch<J> {
    fn new(job: J, worker: Worker<J>) -> Watch<J> {
        Watch { job, worker, is_answered: false }
    }
}

pub(in crate::runtime::jobs) struct IndexService {
    cache: PathBuf,
    pub(super) events: Sender<Event>,
    library: Library,
    files: HashMap<PathBuf, FileIndex>,
    /// Its index is kept, and goes on growing, after the list is closed.
    last_listed: PathBuf,
    list: Option<Watch<WatchList>>,
    explorers: Vec<Watch<WatchPosition>>,
    /// Those that wait for more of an index.
    tasks: Vec<Box<dyn Task>>,
}

impl IndexService {
    pub(super) fn new(cache: PathBuf, events: Sender<Event>) -> IndexService {
        let library = Library::new(&cache, 0, Openings::built_in().clone());
        let (files, last_listed, list, explorers, tasks) = Default::default();
        IndexService { cache, events, library, files, last_listed, list, explorers, tasks }
    }

    pub fn serve(mut self, events: &Receiver<Event>) {
        while let Ok(first) = events.recv() {
            for event in std::iter::once(first).chain(events.try_iter()) {
                match event {
                    Event::Quit => return,
                    Event::Indexed(report) => self.change_files(|file| file.take(&report)),
                    job => self.accept(job),
                }
            }
            self.list.take_if(|list| list.worker.is_stopped());
            self.explorers.retain(|explorer| !explorer.worker.is_stopped());
            self.tasks.retain(|task| !task.is_cancelled());
            self.answer_tasks();
            self.answer_watches();
            self.drop_unwanted_files();
        }
    }

    fn accept(&mut self, job: Event) {
        // A file that has changed is indexed again only when the user asks something, or one that never stops
        // changing would never be done.
        self.drop_files(|file| !file.is_running() && !file.index.is_current());
        match job {
            Event::Configure(job, worker) => worker.answer(self.configure(job)),
            Event::Switch(job, worker) => {
                match job {
                    SwitchIndexing::Stop => self.change_files(FileIndex::stop),
                    SwitchIndexing::Resume => {
                        self.change_files(FileIndex::resume_search);
                        self.drop_files(|file| file.indexing == Indexing::Stopped);
                    }
                }
                worker.answer(Ok(()));
            }
            Event::WatchList(job, worker) => {
                self.last_listed.clone_from(&job.listing.path);
                self.list = Some(Watch::new(job, worker));
            }
            Event::WatchPosition(job, worker) => self.explorers.push(Watch::new(job, worker)),
            Event::Task(task) => {
                if task.needs_whole_index() {
                    let paths = task.paths();
                    self.drop_files(|file| file.indexing == Indexing::Stopped && paths.contains(&file.index.path()));
                }
                // The explorer keeps its own file open, and its tasks must not push out that of the list.
                let is_explored = |path: &&Path| self.explorers.iter().any(|it| it.job.games.path == *path);
                if let Some(path) = task.paths().into_iter().find(|path| !is_explored(path)) {
                    self.last_listed = path.to_owned();
                }
                self.tasks.push(task);
            }
            Event::Damaged(paths) => {
                paths
                    .iter()
                    .filter_map(|path| self.files.get(path))
                    .for_each(|file| self.library.discard(file.index.source()));
                self.drop_files(|file| paths.iter().any(|path| path == file.index.path()));
            }
            Event::Indexed(_) | Event::Quit => {}
        }
    }

    fn configure(
        &mut self,
        ConfigureIndex { megabytes, openings }: ConfigureIndex,
    ) -> Result<Option<Openings>, String> {
        let own = openings.map(|path| Openings::load(&path).map_err(|error| error.to_string())).transpose();
        let table = own.clone().unwrap_or_default().unwrap_or_else(|| Openings::built_in().clone());
        self.library = Library::new(&self.cache, megabytes, table);
        self.drop_files(|_| true);
        own
    }

    /// Where `change` returns true, what was answered about that file is no longer true.
    fn change_files(&mut self, mut change: impl FnMut(&mut FileIndex) -> bool) {
        for (path, file) in &mut self.files {
            if !change(file) {
                continue;
            }
            if let Some(list) = &mut self.list {
                list.is_answered &= list.job.listing.path != *path;
            }
            for explorer in &mut self.explorers {
                explorer.is_answered &= explorer.job.games.path != *path;
            }
        }
    }

    fn drop_files(&mut self, is_spent: impl Fn(&FileIndex) -> bool) {
        let mut spent = Vec::new();
        self.change_files(|file| is_spent(file).then(|| spent.push(file.index.path().to_owned())).is_some());
        self.files.retain(|path, _| !spent.contains(path));
    }

    fn drop_unwanted_files(&mut self) {
        let mut wanted = vec![self.last_listed.as_path()];
        wanted.extend(self.list.iter().map(|list| list.job.listing.path.as_path()));
        wanted.extend(self.explorers.iter().map(|explorer| explorer.job.games.path.as_path()));
        wanted.extend(self.tasks.iter().flat_map(|task| task.paths()));
        self.files.retain(|path, _| wanted.contains(&path.as_path()));
    }

    /// Returns none if the answer must wait for more of the index. A damaged index is made again.
    pub(super) fn ask<T>(
        &mut self,
        path: &Path,
        question: impl FnOnce(&mut FileIndex) -> Result<Option<T>, Error>,
    ) -> Option<Result<T, String>> {
        let IndexService { files, library, events, .. } = self;
        let work = || {
            let open = || FileIndex::open(path, library, events);
            let mut file = files.remove(path).map_or_else(open, Ok)?;
            let mut answer = if file.is_starting() { Ok(None) } else { question(&mut file) };
            if matches!(answer, Err(Error::Damaged)) && file.is_from_cache {
                library.discard(file.index.source());
                (file, answer) = (open()?, Ok(None));
            }
            files.insert(path.to_owned(), file);
            answer
        };
        guarded(|| work().map_err(|error| error.to_string())).flatten().transpose()
    }

    fn answer_tasks(&mut self) {
        for task in std::mem::take(&mut self.tasks) {
            let unanswered = task.try_on(self);
            self.tasks.extend(unanswered);
        }
    }

    fn answer_watches(&mut self) {
        if let Some(mut list) = self.list.take_if(|list| !list.is_answered) {
            let page = self.ask(&list.job.listing.path, |file| list_page(file, &list.job).map(Some));
            list.is_answered = page.map(|page| list.worker.report(page)).is_some();
            self.list = Some(list);
        }
        for mut explorer in std::mem::take(&mut self.explorers) {
            if !explorer.is_answered {
                let found = self.ask(&explorer.job.games.path, |file| explore(file, &explorer.job).map(Some));
                explorer.is_answered = found.map(|found| explorer.worker.report(found)).is_some();
            }
            self.explorers.push(explorer);
        }
    }
}

fn explore(
    file: &FileIndex,
    WatchPosition { games, position }: &WatchPosition,
) -> Result<(Exploration, Indexing), Error> {
    let subset = games.subset_of(file.index.edition());
    Ok((file.index.explore_within(position, &games.query, subset)?, file.indexing.clone()))
}

/// A window beyond the last match is moved back to it.
fn list_page(file: &mut FileIndex, WatchList { listing, window }: &WatchList) -> Result<ListPage, Error> {
    let (index, indexing) = (file.index.clone(), file.indexing.clone());
    let (hits, searching) = file.matches_so_far(listing)?;
    let hits = picked_among(hits, listing, index.edition());
    let end = window.end.min(hits.len());
    let first = window.start.min(end.saturating_sub(window.len()));
    let (games, broken, rows) = (index.games(), index.broken_games(), index.rows(&hits[first..end])?);
    let players = index.players_of(&listing.query)?;
    Ok(ListPage {
        indexing,
        searching,
        games,
        broken,
        matches: hits.len(),
        first,
        rows,
        players,
        edition: index.edition(),
    })
}
