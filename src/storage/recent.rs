//! The files that were opened or saved lately.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored::StoredPath;
use super::{Access, Disk, FileError, Folders, Unreadable, if_present, lock_folder, read_versioned, replace_file};

const FILE_NAME: &str = "recent.json";
const VERSION: u64 = 1;
const MOST_FILES: usize = 20;

#[derive(Serialize, Deserialize)]
struct Recent {
    version: u64,
    files: Vec<StoredPath>,
}

/// Newest first, without those that are gone. A list that cannot be read is empty.
pub(crate) fn recent_files(disk: &dyn Disk, folders: &Folders) -> Vec<PathBuf> {
    let files = read(disk, &folders.state.join(FILE_NAME)).unwrap_or_default();
    files.into_iter().filter(|file| disk.metadata(file).is_ok()).collect()
}

/// Puts `file` first. A damaged list is started afresh; one from a newer Tabiya is left alone.
pub(crate) fn remember_file(disk: &dyn Disk, folders: &Folders, file: &Path) -> Result<(), FileError> {
    let list = folders.state.join(FILE_NAME);
    let update = || -> io::Result<()> {
        let file = std::path::absolute(file)?;
        disk.make_folder(&folders.state)?;
        let _lock = lock_folder(disk, &folders.state)?;
        let others = read(disk, &list)?.into_iter().filter(|other| *other != file);
        let files = std::iter::once(file.clone()).chain(others).take(MOST_FILES).map(StoredPath::from).collect();
        let recent = Recent { version: VERSION, files };
        replace_file(disk, &list, Access::Private, |out| Ok(serde_json::to_writer_pretty(out, &recent)?))
    };
    update().map_err(|error| FileError::io(&list, &error))
}

fn read(disk: &dyn Disk, list: &Path) -> io::Result<Vec<PathBuf>> {
    match if_present(disk.read(list))?.map(|bytes| read_versioned::<Recent>(&bytes, VERSION)) {
        Some(Ok(recent)) => Ok(recent.files.into_iter().map(PathBuf::from).collect()),
        Some(Err(newer @ Unreadable::Newer(_))) => Err(io::Error::other(newer)),
        Some(Err(Unreadable::Damaged(_))) | None => Ok(Vec::new()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::storage::RealDisk;
    use crate::storage::failing::FailingDisk;

    const VERSION_1: &str = include_str!("../../tests/fixtures/stored/recent-1.json");

    fn home_with(list: &str) -> (tempfile::TempDir, Folders, PathBuf) {
        let home = tempfile::tempdir().expect("a folder");
        let folders = Folders::under(home.path());
        let path = folders.state.join(FILE_NAME);
        fs::create_dir_all(&folders.state).and_then(|()| fs::write(&path, list)).expect("a list");
        (home, folders, path)
    }

    #[test]
    fn files_come_newest_first_once_each_and_only_while_they_exist() -> io::Result<()> {
        let (home, folders, _) = home_with("damaged");
        let file = |number: usize| home.path().join(format!("{number}.pgn"));
        for number in (0..25).chain([23]) {
            fs::write(file(number), "")?;
            assert_eq!(remember_file(&RealDisk, &folders, &file(number)), Ok(()));
        }
        fs::remove_file(file(22))?;
        let recent = recent_files(&RealDisk, &folders);
        assert_eq!((&recent[..3], recent.len()), (&[file(23), file(24), file(21)][..], MOST_FILES - 1));
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn version_1_is_read_and_odd_names_survive_any_failure() {
        use std::os::unix::ffi::OsStrExt;
        let old = [Path::new("/games/club.pgn"), Path::new(std::ffi::OsStr::from_bytes(b"/\xe9.pgn"))];
        FailingDisk::at_every_step(|disk| {
            let (_home, folders, list) = home_with(VERSION_1);
            assert_eq!(remember_file(disk, &folders, Path::new("/new.pgn")).is_err(), disk.has_failed());
            let files = read(&RealDisk, &list).expect("a whole list");
            assert!(files == [Path::new("/new.pgn"), old[0], old[1]] || disk.has_failed() && files == old);
        });
    }

    #[test]
    fn a_newer_list_is_left_alone() {
        let (_home, folders, list) = home_with("{\"version\": 2}");
        let refusal = remember_file(&RealDisk, &folders, Path::new("a.pgn"));
        assert!(refusal.is_err_and(|error| error.message.contains("version 2")));
        assert_eq!(fs::read_to_string(list).expect("the list"), "{\"version\": 2}");
    }
}
