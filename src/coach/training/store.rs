//! The progress file.

use std::io;
use std::path::Path;

use serde::Serialize;

use super::{Progress, Record};
use crate::storage::{
    Access, Disk, FileError, Folders, Unreadable, fnv64, if_present, lock_folder, read_versioned, replace_file,
};

const FILE_NAME: &str = "training.json";
const VERSION: u64 = 1;

#[derive(Serialize)]
struct ProgressFile<'a> {
    version: u64,
    #[serde(flatten)]
    progress: &'a Progress,
}

enum LoadedProgress {
    Sound(Progress),
    Damaged(Vec<u8>),
}

/// A file from a newer Tabiya is an error, so that it is never written over.
fn read(disk: &dyn Disk, path: &Path) -> io::Result<LoadedProgress> {
    let Some(bytes) = if_present(disk.read(path))? else { return Ok(LoadedProgress::Sound(Progress::default())) };
    match read_versioned(&bytes, VERSION) {
        Ok(progress) => Ok(LoadedProgress::Sound(progress)),
        Err(Unreadable::Damaged(_)) => Ok(LoadedProgress::Damaged(bytes)),
        Err(newer) => Err(io::Error::other(newer)),
    }
}

pub(crate) fn load(disk: &dyn Disk, folders: &Folders) -> Result<Progress, FileError> {
    let path = folders.state.join(FILE_NAME);
    match read(disk, &path).map_err(|error| FileError::io(&path, &error))? {
        LoadedProgress::Sound(progress) => Ok(progress),
        LoadedProgress::Damaged(_) => Err(FileError::new(&path, "It is damaged")),
    }
}

/// Adds `record` under a lock. A damaged file is first copied aside, and the name of the copy is returned.
pub(crate) fn record(disk: &dyn Disk, folders: &Folders, record: &Record) -> Result<Option<String>, FileError> {
    let path = folders.state.join(FILE_NAME);
    let update = || -> io::Result<Option<String>> {
        disk.make_folder(&folders.state)?;
        let _lock = lock_folder(disk, &folders.state)?;
        let (mut progress, kept) = match read(disk, &path)? {
            LoadedProgress::Sound(progress) => (progress, None),
            LoadedProgress::Damaged(bytes) => {
                let name = format!("training-damaged-{:08x}.json", fnv64(&bytes) as u32);
                replace_file(disk, &folders.state.join(&name), Access::Private, |out| out.write_all(&bytes))?;
                (Progress::default(), Some(name))
            }
        };
        progress.apply(record);
        let stored = ProgressFile { version: VERSION, progress: &progress };
        replace_file(disk, &path, Access::Private, |out| {
            serde_json::to_writer_pretty(out, &stored).map_err(io::Error::from)
        })?;
        Ok(kept)
    };
    update().map_err(|error| FileError::io(&path, &error))
}
