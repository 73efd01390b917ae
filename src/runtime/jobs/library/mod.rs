//! The library's jobs. One thread, the index service, holds the indexes and answers; each file is indexed on a thread
//! of its own, and games are fetched and written on others, so nothing holds up the list.

mod browsing;
mod file_index;
pub(super) mod keeping;
mod preparing;
mod service;
mod tasks;

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use self::file_index::IndexNews;
use self::service::IndexService;
use self::tasks::{IndexJob, Task};
use super::threads;
use super::worker::Worker;
use crate::app::features::library::{ConfigureIndex, SwitchIndexing, WatchList, WatchPosition};
use crate::storage::Folders;

/// What reaches the index service.
pub(super) enum Event {
    Configure(ConfigureIndex, Worker<ConfigureIndex>),
    Switch(SwitchIndexing, Worker<SwitchIndexing>),
    WatchList(WatchList, Worker<WatchList>),
    WatchPosition(WatchPosition, Worker<WatchPosition>),
    Task(Box<dyn Task>),
    /// Work on another thread has found one of these files' indexes damaged.
    Damaged(Vec<PathBuf>),
    Indexed(IndexNews),
    Quit,
}

pub(super) fn task<J: IndexJob>(job: J, worker: Worker<J>) -> Event {
    Event::Task(Box::new((job, worker)))
}

/// The way to the index service, which starts with its first job.
#[derive(Default)]
pub(super) struct Handle(Option<Sender<Event>>);

impl Handle {
    pub fn send(&mut self, event: Event, folders: &Folders) {
        let service = self.0.get_or_insert_with(|| {
            let ((sender, events), cache) = (mpsc::channel(), folders.cache.clone());
            let own = sender.clone();
            threads::spawn(move || IndexService::new(cache, own).serve(&events));
            sender
        });
        _ = service.send(event);
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(service) = &self.0 {
            _ = service.send(Event::Quit);
        }
    }
}
