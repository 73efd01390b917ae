//! The jobs that read and write the user's files, the settings and the recovery file.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::Workers;
use super::threads::Queue;
use super::worker::{Answer, Worker};
use crate::app::core::{Job, SaveSettings};
use crate::app::features::files::{ConvertBase, Found, LookUp, OpenGame, SaveGame};
use crate::app::features::library::AppendGame;
use crate::app::features::recovery::{FindWork, KeepWork};
use crate::game::files::Format;
use crate::settings;
use crate::storage::{self, ChessBase, ConversionNews, Destination, Disk, FileError, Folders, Recovery, SaveTarget};

/// The list of recent files is a convenience, and no reason to report a sound open or save as failed.
pub(super) fn remember<J: Job>(worker: &Worker<J>, path: &Path) {
    _ = storage::remember_file(&*worker.disk, &worker.folders, path);
}

pub(super) fn look_up(job: LookUp, worker: &Worker<LookUp>) -> Answer<LookUp> {
    Ok(match job {
        LookUp::Folder(folder) => Found::Folder(folder.clone(), storage::list_folder(&folder)),
        LookUp::Recent => Found::Recent(storage::recent_files(&*worker.disk, &worker.folders)),
        LookUp::Preview(path) => Found::Preview(path.clone(), storage::preview(&path).map(Box::new)),
    })
}

pub(super) fn open_game(OpenGame { path, number }: OpenGame, worker: &Worker<OpenGame>) -> Answer<OpenGame> {
    let opened = storage::open_path(&path, number).map_err(|error| error.to_string())?;
    if let storage::OpenedPath::Game(_) = opened {
        remember(worker, &path);
    }
    Ok(opened)
}

pub(super) fn convert_base(ConvertBase { from, to }: ConvertBase, worker: &Worker<ConvertBase>) -> Answer<ConvertBase> {
    /// As many as a page shows.
    const MOST_FAULTS: usize = 200;
    let refusal = |path: &Path, why: &str| FileError::new(path, why).to_string();
    let failed = |error: io::Error| error.downcast().unwrap_or_else(|error| FileError::io(&to, &error)).to_string();
    let format = Format::from_path(&to).filter(|format| matches!(format, Format::Pgn | Format::Json));
    let format = format.ok_or_else(|| refusal(&to, "The name must end in .pgn or .json"))?;
    let destination = Destination::new(&to).map_err(failed)?;
    if to.symlink_metadata().is_ok() {
        return Err(refusal(&to, "This file exists already: choose another name"));
    }
    let base = ChessBase::at(&from).map_err(|error| error.to_string())?;
    let base = base.ok_or_else(|| refusal(&from, "This ChessBase file is no longer there"))?;
    let (mut faults, mut told) = (Vec::new(), None);
    let mut watch = |news| {
        match news {
            ConversionNews::Percent(percent) if told.replace(percent) != Some(percent) => worker.report(percent),
            ConversionNews::Fault(words) if faults.len() < MOST_FAULTS => faults.push(words),
            _ => {}
        }
        if worker.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let converted = destination.write(|out| base.convert((format, None), out, &mut watch)).map_err(failed)?;
    remember(worker, &to);
    Ok((converted, faults))
}

pub(super) fn save_game(SaveGame { content, target }: SaveGame, worker: &Worker<SaveGame>) -> Answer<SaveGame> {
    Ok(storage::save(&*worker.disk, &content, &target).inspect(|saved| remember(worker, &saved.origin.path)))
}

pub(super) fn append_game(job: AppendGame, worker: &Worker<AppendGame>) -> Answer<AppendGame> {
    let target = SaveTarget::Append { path: job.path, format: job.format };
    storage::save(&*worker.disk, &job.content, &target).map_err(|error| error.to_string())
}

pub(super) fn save_settings(job: SaveSettings, worker: &Worker<SaveSettings>) -> Answer<SaveSettings> {
    settings::save(&*worker.disk, &worker.folders, &job.old, &job.new)
        .map_err(|problem| format!("The settings hold for now, but were not saved: {problem}"))
}

/// Recovery has a thread of its own, so that a long save never delays it.
pub(super) struct RecoveryWriter {
    queue: Queue,
    file: Arc<Mutex<Recovery>>,
    /// How many writes have been asked for. Only the last of them needs to be made.
    asked: Arc<AtomicU64>,
}

impl RecoveryWriter {
    pub fn new(disk: Arc<dyn Disk>, folders: &Folders) -> RecoveryWriter {
        let file = Arc::new(Mutex::new(Recovery::new(disk, folders)));
        RecoveryWriter { queue: Queue::default(), file, asked: Arc::default() }
    }

    pub fn finish(&mut self) {
        self.queue.finish();
    }

    fn push<J: Job>(&mut self, worker: Worker<J>, work: impl FnOnce(&mut Recovery) -> Answer<J> + Send + 'static) {
        let file = self.file.clone();
        self.queue.push(move || worker.answer_with(|_| work(&mut file.lock().unwrap_or_else(PoisonError::into_inner))));
    }
}

pub(super) fn keep_work(workers: &mut Workers, KeepWork(snapshot): KeepWork, worker: Worker<KeepWork>) {
    let asked = workers.recovery.asked.clone();
    let number = asked.fetch_add(1, Ordering::Relaxed) + 1;
    workers.recovery.push(worker, move |file| {
        let outcome = match snapshot {
            _ if asked.load(Ordering::Relaxed) > number => Ok(()),
            Some(snapshot) => file.write(&snapshot),
            None => file.clear(),
        };
        outcome.map_err(|error| error.to_string())
    });
}

pub(super) fn find_work(workers: &mut Workers, job: FindWork, worker: Worker<FindWork>) {
    workers.recovery.push(worker, move |file| match job {
        FindWork::TakeNewest => Ok(file.take_newest()),
        FindWork::OnlyCount => Ok(file.count_waiting()),
    });
}
