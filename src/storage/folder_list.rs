//! What the file dialog shows of a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::{FileError, Packing, is_named_as_chessbase};
use crate::text::printable;

const CHESS_EXTENSIONS: [&str; 6] = ["pgn", "json", "txt", "fen", "epd", "csv"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FolderEntry {
    /// Exact, even where `name` cannot be.
    pub path: PathBuf,
    /// Safe for a terminal.
    pub name: String,
    pub is_folder: bool,
    /// In bytes.
    pub size: u64,
}

/// Folders, then chess files, each by name with numbers in order. Names that start with a dot are left out.
pub(crate) fn list_folder(folder: &Path) -> Result<Vec<FolderEntry>, FileError> {
    let entries = fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))?;
    let mut entries: Vec<_> = entries.filter_map(|entry| shown(entry.ok()?.path())).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, natural_key(&entry.name), entry.path.clone()));
    Ok(entries)
}

fn shown(path: PathBuf) -> Option<FolderEntry> {
    let name = printable(&path.file_name()?.to_string_lossy()).into_owned();
    let metadata = fs::metadata(&path).ok()?;
    let is_chess = path.extension().is_some_and(|found| CHESS_EXTENSIONS.iter().any(|e| found.eq_ignore_ascii_case(e)));
    let is_shown = !name.starts_with('.')
        && (metadata.is_dir()
            || metadata.is_file()
                && (is_chess || Packing::is_named(&path) || is_named_as_book(&path) || is_named_as_chessbase(&path)));
    is_shown.then(|| FolderEntry { path, name, is_folder: metadata.is_dir(), size: metadata.len() })
}

/// A Polyglot opening book has no mark of its own but this ending.
pub(crate) fn is_named_as_book(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin"))
}

/// Pads each number with zeros, so that round 2 comes before round 10.
fn natural_key(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn folders_and_chess_files_are_listed_in_order() -> std::io::Result<()> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("zoo"))?;
        std::os::unix::fs::symlink("nowhere", folder.path().join("broken.pgn"))?;
        for name in [&b"round10.pgn"[..], b"Round2.PGN", b"photo.png", b".hidden.pgn", b"caf\xe9\x1b.fen"] {
            fs::write(folder.path().join(OsStr::from_bytes(name)), "*")?;
        }
        let entries = list_folder(folder.path()).expect("a listing");
        let names: Vec<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
        assert_eq!(names, ["zoo", "caf\u{fffd}.fen", "Round2.PGN", "round10.pgn"]);
        assert!(entries.iter().all(|entry| entry.path.exists()));
        assert!(list_folder(&folder.path().join("none")).is_err());
        Ok(())
    }
}
