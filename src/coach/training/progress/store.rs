//! The progress files: the user's own, and one for each profile.

use std::io;
use std::path::{Path, PathBuf};

use super::{Agenda, Day, Profile, Progress, PupilRow, Record};
use crate::storage::{
    Access, Disk, FileError, Folders, Unreadable, fnv64, if_present, lock_folder, read_versioned, replace_file,
};

const VERSION: u64 = 2;
const PROFILES: &str = "profiles";

enum LoadedProgress {
    Sound(Box<Progress>),
    Damaged(Vec<u8>),
}

fn path_of(folders: &Folders, profile: &Profile) -> PathBuf {
    match profile.name() {
        Some(_) => folders.state.join(PROFILES).join(format!("training-{}.json", profile.slug())),
        None => folders.state.join("training.json"),
    }
}

/// A file from a newer Tabiya is an error, so that it is never written over.
fn read(disk: &dyn Disk, path: &Path) -> io::Result<LoadedProgress> {
    let Some(bytes) = if_present(disk.read(path))? else { return Ok(LoadedProgress::Sound(Box::default())) };
    // A large file is read once, unless something is the matter with it.
    let sound = serde_json::from_slice::<Box<Progress>>(&bytes).ok().filter(|progress| progress.version <= VERSION);
    match sound.map_or_else(|| read_versioned(&bytes, VERSION), Ok) {
        Ok(progress) => Ok(LoadedProgress::Sound(progress)),
        Err(Unreadable::Damaged(_)) => Ok(LoadedProgress::Damaged(bytes)),
        Err(newer) => Err(io::Error::other(newer)),
    }
}

fn load_file(disk: &dyn Disk, path: &Path) -> Result<Progress, FileError> {
    match read(disk, path).map_err(|error| FileError::io(path, &error))? {
        LoadedProgress::Sound(progress) => Ok(*progress),
        LoadedProgress::Damaged(_) => Err(FileError::new(path, "It is damaged")),
    }
}

pub(crate) fn load(disk: &dyn Disk, folders: &Folders, profile: &Profile) -> Result<Progress, FileError> {
    load_file(disk, &path_of(folders, profile))
}

/// Whether it is a pupil's with nothing stored yet, as one whose name is mistyped would be.
pub(crate) fn is_new(disk: &dyn Disk, folders: &Folders, profile: &Profile) -> bool {
    profile.name().is_some() && disk.metadata(&path_of(folders, profile)).is_err()
}

/// Adds `record` under a lock. A damaged file is first copied aside, and the name of the copy is returned.
pub(crate) fn record(
    disk: &dyn Disk,
    folders: &Folders,
    profile: &Profile,
    record: &Record,
    today: Day,
) -> Result<Option<String>, FileError> {
    let path = path_of(folders, profile);
    let update = || -> io::Result<Option<String>> {
        disk.make_folder(path.parent().unwrap_or(&folders.state))?;
        let _lock = lock_folder(disk, &folders.state)?;
        let (mut progress, kept) = match read(disk, &path)? {
            LoadedProgress::Sound(progress) => (*progress, None),
            LoadedProgress::Damaged(bytes) => {
                let name = format!("training-damaged-{:08x}.json", fnv64(&bytes) as u32);
                replace_file(disk, &folders.state.join(&name), Access::Private, |out| out.write_all(&bytes))?;
                (Progress::default(), Some(name))
            }
        };
        progress.apply(record, today);
        if progress.name.is_empty() {
            progress.name = profile.name().unwrap_or_default().into();
        }
        progress.version = VERSION;
        replace_file(disk, &path, Access::Private, |out| {
            serde_json::to_writer(out, &progress).map_err(io::Error::from)
        })?;
        Ok(kept)
    };
    update().map_err(|error| FileError::io(&path, &error))
}

/// The user's own row, and then each pupil's by name. One that cannot be read is told to `on_fault`.
pub(crate) fn pupils(disk: &dyn Disk, folders: &Folders, today: Day, on_fault: impl Fn(FileError)) -> Vec<PupilRow> {
    let folder = folders.state.join(PROFILES);
    let listed = if_present(disk.list(&folder)).map_err(|error| on_fault(FileError::io(&folder, &error)));
    let mut paths = listed.unwrap_or_default().unwrap_or_default();
    paths.sort();
    let profile_at =
        |path: &PathBuf| path.file_name()?.to_str()?.strip_prefix("training-")?.strip_suffix(".json")?.parse().ok();
    let row = |by_file: Profile| {
        let progress = load(disk, folders, &by_file).map_err(&on_fault).unwrap_or_default();
        let profile = progress.name.parse().ok().filter(|named| *named == by_file).unwrap_or(by_file);
        let agenda = Agenda::read(progress, today);
        agenda.progress.row(profile, agenda.workload().count())
    };
    std::iter::once(Profile::default()).chain(paths.iter().filter_map(profile_at)).map(row).collect()
}
