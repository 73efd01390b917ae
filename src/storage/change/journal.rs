//! The records by which changes are undone: one file for each file of each change, in the state folder.
//!
//! A record is a line of JSON and then a zstd stream: the number of patches, each as three numbers, and their texts.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::patch::{Digest, Patch, inverses};
use super::{Change, FilePlan, identity};
use crate::storage::disk::Source;
use crate::storage::{Access, Disk, Folders, if_present, read_versioned, replace_file};

const VERSION: u64 = 1;
const ENDING: &str = "undo";
/// The oldest changes go when there are more than this many, or they take more room than this. The last always stays.
const MOST_CHANGES: usize = 100;
const MOST_BYTES: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 1 << 16;

/// The number of a change, and which of its files is meant.
pub(super) type RecordKey = (u64, usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    version: u64,
    pub title: String,
    #[serde(with = "crate::storage::stored_path")]
    pub listed: PathBuf,
    #[serde(with = "crate::storage::stored_path")]
    pub path: PathBuf,
    /// None if the change made the file. Undoing that removes it, so a record that lacks the field is damaged.
    #[serde(deserialize_with = "Option::deserialize")]
    pub before: Option<Digest>,
    pub after: Digest,
    /// The texts are PGN games that were removed, and can be read without the rest of their file.
    pub has_whole_games: bool,
    /// The file took in games that were copied or moved.
    #[serde(default)]
    pub only_adds: bool,
}

impl Header {
    pub fn new(change: &Change, plan: &FilePlan, before: Option<Digest>, after: Digest) -> Header {
        let (title, listed, path) = (change.title.clone(), identity(&change.listed), identity(&plan.path));
        let (has_whole_games, only_adds) = (plan.removes_whole_games, plan.only_adds);
        Header { version: VERSION, title, listed, path, before, after, has_whole_games, only_adds }
    }
}

pub(super) struct Journal<'a> {
    disk: &'a dyn Disk,
    folder: PathBuf,
}

impl<'a> Journal<'a> {
    pub fn new(disk: &'a dyn Disk, folders: &Folders) -> Journal<'a> {
        Journal { disk, folder: folders.state.join("changes") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, (id, part): RecordKey) -> PathBuf {
        self.folder.join(format!("{id}-{part}.{ENDING}"))
    }

    /// The newest first, and of one change the file that was written last.
    pub fn keys(&self) -> io::Result<Vec<RecordKey>> {
        let key = |path: &PathBuf| {
            let (id, part) = path.file_name()?.to_str()?.strip_suffix(ENDING)?.strip_suffix('.')?.split_once('-')?;
            Some((id.parse().ok()?, part.parse().ok()?))
        };
        let mut keys = Vec::from_iter(if_present(self.disk.list(&self.folder))?.iter().flatten().filter_map(key));
        keys.sort_unstable_by(|a: &RecordKey, b| b.cmp(a));
        Ok(keys)
    }

    /// The time keeps two programs apart, and the last number keeps the order if the clock is put back.
    pub fn next_id(&self) -> io::Result<u64> {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Ok(self.keys()?.first().map_or(now, |last| now.max(last.0.saturating_add(1))))
    }

    /// Keeps what `patches` take out of `old`.
    pub fn write(
        &self,
        key: RecordKey,
        header: &Header,
        patches: &[Patch],
        old: Option<Box<dyn Source>>,
    ) -> io::Result<()> {
        self.disk.make_folder(&self.folder)?;
        replace_file(self.disk, &self.path(key), Access::Private, |out| {
            writeln!(out, "{}", serde_json::to_string(header)?)?;
            let mut packed = BufWriter::with_capacity(1 << 16, zstd::Encoder::new(out, 1)?);
            let numbers = inverses(patches).flat_map(|patch| [patch.old.start, patch.old.end, patch.new_length]);
            for number in std::iter::once(patches.len() as u64).chain(numbers) {
                packed.write_all(&number.to_le_bytes())?;
            }
            if let Some(old) = old {
                let (mut old, mut at) = (BufReader::with_capacity(1 << 16, old), 0);
                for Patch { old: range, .. } in patches {
                    old.seek_relative(range.start as i64 - at as i64)?;
                    at = range.start + io::copy(&mut old.by_ref().take(range.end - range.start), &mut packed)?;
                }
            }
            packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
        })
    }

    pub fn header(&self, key: RecordKey) -> io::Result<Header> {
        Ok(self.open(key)?.0)
    }

    /// The patches that undo the change, and their texts.
    pub fn patches(&self, key: RecordKey) -> io::Result<(Vec<Patch>, impl Read + use<>)> {
        let mut stream = BufReader::new(zstd::Decoder::with_buffer(self.open(key)?.1)?);
        let mut number = || {
            let mut bytes = [0; 8];
            stream.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
        };
        let (mut patches, mut old_end, mut grown) = (Vec::new(), 0, 0_u64);
        for _ in 0..number()? {
            let patch = Patch { old: number()?..number()?, new_length: number()? };
            grown = grown.saturating_add(patch.new_length);
            let is_idle = patch.old.is_empty() && patch.new_length == 0;
            if patch.old.start < old_end
                || patch.old.end < patch.old.start
                || is_idle
                || (grown | patch.old.end) >> 62 > 0
            {
                return Err(io::Error::other("the record of the change is damaged"));
            }
            old_end = patch.old.end;
            patches.push(patch);
        }
        Ok((patches, stream))
    }

    fn open(&self, key: RecordKey) -> io::Result<(Header, BufReader<Box<dyn Source>>)> {
        let (mut file, mut line) = (BufReader::new(self.disk.open(&self.path(key))?), Vec::new());
        file.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut line)?;
        Ok((read_versioned(&line, VERSION).map_err(io::Error::other)?, file))
    }

    /// A record that cannot be removed does no harm, as it fits its file no longer.
    pub fn forget(&self, key: RecordKey) {
        _ = self.disk.remove(&self.path(key));
    }

    pub fn prune(&self) {
        let (keys, mut bytes) = (self.keys().unwrap_or_default(), 0);
        for (age, parts) in keys.chunk_by(|a, b| a.0 == b.0).enumerate() {
            bytes += parts.iter().flat_map(|&key| self.disk.metadata(&self.path(key))).map(|it| it.len()).sum::<u64>();
            if age >= MOST_CHANGES || age > 0 && bytes > MOST_BYTES {
                // Left alone, the first half of a move would undo to the loss of its games.
                parts.iter().rev().for_each(|&key| self.forget(key));
            }
        }
    }
}
