//! Which files count when a folder is read as one.

use std::path::{Path, PathBuf};

use super::{Disk, FileError, Packing, RealDisk, list_folder, unpack};
use crate::game::files::{Format, Reader};

/// A whole home folder or disk that is named by mistake is refused in good time.
const MOST_FOLDERS: usize = 5_000;
const MOST_FILES: usize = 50_000;

/// The files that may hold games, in `folder` and all below it: by name, and a folder's own before those deeper down.
/// Hidden files and folders are left out, and so are links to folders, which could lead in a circle.
pub(crate) fn files_in_folder(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let (mut files, mut waiting, mut folders) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(next) = waiting.pop() {
        let (inner, own): (Vec<_>, Vec<_>) = list_folder(&next)?.into_iter().partition(|entry| entry.is_folder);
        folders += inner.len();
        waiting.extend(inner.into_iter().rev().map(|entry| entry.path).filter(|path| !path.is_symlink()));
        let may_hold_games = |path: &PathBuf| Packing::is_named(path) || Format::from_path(path).is_some();
        files.extend(own.into_iter().map(|entry| entry.path).filter(may_hold_games));
        if folders > MOST_FOLDERS || files.len() > MOST_FILES {
            let limit = format!("The folder is past the limit of {MOST_FILES} files in {MOST_FOLDERS} folders");
            return Err(FileError::new(folder, limit));
        }
    }
    if files.is_empty() { Err(FileError::new(folder, NO_GAMES_IN_FOLDER)) } else { Ok(files) }
}

pub(crate) const NO_GAMES_IN_FOLDER: &str = "The folder has no files of games";

/// A PGN file always counts, so that its faults are told. A `.txt`, `.json` or `.zip` is as likely to be something
/// else, and counts only if it starts with a sound game.
pub(crate) fn holds_games(path: &Path) -> bool {
    let unpacked = if Packing::is_named(path) { path.with_extension("") } else { path.to_owned() };
    let starts_soundly = || {
        let first = RealDisk.open(path).and_then(unpack).and_then(Reader::new).ok()?.next()?.ok()?;
        Some(first.format() != Format::Puzzles && first.summarize(false).problem.is_none())
    };
    Format::from_path(&unpacked) == Some(Format::Pgn) || starts_soundly() == Some(true)
}
