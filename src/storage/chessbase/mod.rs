//! ChessBase's `.cbh` bases and `.cbv` archives, which are only ever read, and only to be converted.
//!
//! The `cbvault` crates decode the games. Every game that they give is read again by Tabiya's own rules.

mod archive;
mod base;
mod comments;
mod conversion;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use self::archive::Archive;
use self::base::OpenBase;
pub(crate) use self::conversion::{Conversion, ConversionNews};
use super::FileError;

const NEWER_FORMAT: &str = "This is ChessBase's newer 2CBH format, which cannot be read yet. \
    In ChessBase, copy its games into a .cbh base or a PGN file";

/// The endings of ChessBase's files that cannot be converted, and what to do about each.
const OTHER_KINDS: [(&str, &str); 4] = [
    ("2cbh", NEWER_FORMAT),
    ("cbz", "This ChessBase archive is locked with a password. Unpack it in ChessBase, and convert the .cbh file"),
    ("cbone", "ChessBase's CBONE format cannot be read. In ChessBase, copy its games into a .cbh base or a PGN file"),
    ("cbf", "ChessBase's old CBF format cannot be read. In ChessBase, copy its games into a .cbh base or a PGN file"),
];

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Whether it is the file by which a user would open one of ChessBase's bases or archives, of whatever kind.
pub(crate) fn is_named_as_chessbase(path: &Path) -> bool {
    ["cbh", "cbv"].into_iter().chain(OTHER_KINDS.map(|other| other.0)).any(|ending| ends_in(path, ending))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BaseKind {
    /// A `.cbh` file, with the others of its name beside it.
    Base,
    Archive,
}

impl BaseKind {
    /// By a file's first eight bytes.
    pub fn of_start(start: &[u8]) -> Option<BaseKind> {
        match start {
            [0, 0, 36 | 44, 0, 46, ..] => Some(BaseKind::Base),
            [8, 0, _, _, _, 0, 1..=9, 0, ..] => Some(BaseKind::Archive),
            _ => None,
        }
    }
}

pub(crate) struct ChessBase {
    path: PathBuf,
    kind: BaseKind,
}

/// What the user is told before a base is converted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BaseOffer {
    pub path: PathBuf,
    /// Its texts and deleted games included.
    pub games: usize,
    /// A PGN file of the same name beside it.
    pub target: PathBuf,
    pub target_exists: bool,
}

impl ChessBase {
    /// None if the file is not ChessBase's, by its content or its name. One that cannot be converted is an error.
    pub fn at(path: &Path) -> Result<Option<ChessBase>, FileError> {
        // A pipe must not lose its first bytes, and a missing file is told of like any other.
        if !path.is_file() {
            return Ok(None);
        } else if let Some((_, why)) = OTHER_KINDS.iter().find(|other| ends_in(path, other.0)) {
            return Err(FileError::new(path, *why));
        } else if base::PARTS.iter().skip(1).any(|part| ends_in(path, part)) {
            return Err(FileError::new(path, "This is one part of a ChessBase base: name its .cbh file"));
        }
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
        read.map_err(|error| FileError::io(path, &error))?;
        let by_name = || match () {
            () if ends_in(path, "cbh") => Some(BaseKind::Base),
            () if ends_in(path, "cbv") => Some(BaseKind::Archive),
            () => None,
        };
        Ok(BaseKind::of_start(&start).or_else(by_name).map(|kind| ChessBase { path: path.to_owned(), kind }))
    }

    /// It is quick, and finds what would keep every game from being read.
    pub fn offer(&self) -> Result<BaseOffer, FileError> {
        let games = match self.kind {
            BaseKind::Base => OpenBase::beside(&self.path)?.records(),
            BaseKind::Archive => Archive::open(&self.path)?.records(),
        };
        let path = std::path::absolute(&self.path).map_err(|error| FileError::io(&self.path, &error))?;
        let target = path.with_extension("pgn");
        Ok(BaseOffer { path, games, target_exists: target.symlink_metadata().is_ok(), target })
    }

    /// Every file that belongs to it, whether or not it is read. None of them may be written over.
    pub fn files(&self) -> Vec<PathBuf> {
        let parts = cbvault_format::cbh::EXTENSIONS.iter().chain(&cbvault_format::cbh::BESIDE);
        let beside = parts.filter_map(|ending| base::part_beside(&self.path, ending.trim_start_matches('.')));
        std::iter::once(self.path.clone()).chain(beside).collect()
    }
}

/// For the base's own error, where an I/O error would be the output's.
fn unreadable(error: FileError) -> io::Error {
    io::Error::other(error)
}
