//! The index of a file or a folder: a disposable cache of its games' tags, moves and comments, in blocks that are read
//! on demand.

mod annotations;
mod block;
mod build;
mod cache;
mod column;
mod directory;
mod encode;
mod folder;
mod games;
mod reuse;
mod source;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub(super) use self::annotations::{Tree, Trees};
pub(super) use self::block::{Block, Column, MainLines, TextTable, USUAL_START};
use self::cache::Slot;
pub(super) use self::cache::unnamed_file;
pub(super) use self::column::{ByText, Numbers, Texts};
use self::directory::Directory;
pub(super) use self::games::Place;
pub(crate) use self::source::Source;
use self::source::SourceFiles;
use super::players::RecentPlayers;
use super::{Hit, Openings};
use crate::notation::pgn::CodePage;
use crate::storage::{FileError, FileStamp};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    /// `Library::discard` it and open the file again.
    #[error("The index is damaged")]
    Damaged,
    #[error("Indexing was stopped")]
    Cancelled,
}

/// In bytes of the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub done: u64,
    pub total: u64,
}

/// How indexes are made and where they are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Library {
    folder: PathBuf,
    capacity: u64,
    openings: Openings,
}

impl Library {
    pub fn new(cache: &Path, megabytes: u64, openings: Openings) -> Library {
        Library { folder: cache.join("library"), capacity: megabytes.saturating_mul(1 << 20), openings }
    }

    /// The index in the cache, if it is true of the file as it is now.
    pub fn cached(&self, source: &Source) -> Option<Index> {
        let directory = self.directory(source).filter(|directory| directory.stamp == source.stamp)?;
        Some(Index { blocks: directory.blocks, ..Index::empty(source) })
    }

    /// From the cache, or else made now. While it is made, `watch` sees it grow and can stop it.
    pub fn open(
        &self,
        source: &Source,
        mut watch: impl FnMut(&Index, Progress) -> ControlFlow<()>,
    ) -> Result<Index, Error> {
        if let Some(index) = self.cached(source) {
            return Ok(index);
        }
        let old = self.directory(source).map(|directory| directory.blocks).unwrap_or_default();
        let (slot, old_blocks) = (self.slot(source), old.len());
        let (mut draft, mut index) = (slot.draft(), Index::empty(source));
        let outcome = build::build(&mut index, &mut draft, old, &self.openings, &mut watch);
        // An unfinished index is kept under no stamp, so that the next attempt can use its blocks.
        let is_whole = outcome.is_ok() && index.damage.is_none();
        if source.is_current() && (is_whole || index.blocks.len() > old_blocks || index.has_read_more(&outcome)) {
            let stamp = if is_whole && source.is_settled { source.stamp } else { FileStamp::default() };
            slot.keep(draft, &Directory { stamp, recipe: self.recipe(), blocks: index.blocks.clone() });
        }
        match index.damage {
            Some(damage) if index.blocks.is_empty() => Err(damage.into()),
            _ => outcome.map(|()| index),
        }
    }

    pub fn discard(&self, source: &Source) {
        self.slot(source).clear();
    }

    fn slot(&self, source: &Source) -> Slot {
        Slot::new(&self.folder, self.capacity, source)
    }

    fn directory(&self, source: &Source) -> Option<Directory> {
        self.slot(source).read().filter(|directory| directory.recipe == self.recipe())
    }

    /// Another release may read a broken game differently, another table names openings differently, and another code
    /// page spells names differently.
    fn recipe(&self) -> u32 {
        let code_page = CodePage::named().map_or("guessed", CodePage::name);
        checksum(env!("CARGO_PKG_VERSION").as_bytes()) ^ self.openings.checksum() ^ checksum(code_page.as_bytes())
    }
}

/// Cloning it is cheap, and a clone of a growing index stays as it was.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    source: Source,
    blocks: Vec<Block>,
    /// Why the file could not be read to its end.
    pub damage: Option<FileError>,
    /// How many games were taken over from a stale index.
    pub reused: usize,
    pub(super) recent_players: RecentPlayers,
}

impl Index {
    pub fn empty(source: &Source) -> Index {
        Index {
            source: source.clone(),
            blocks: Vec::new(),
            damage: None,
            reused: 0,
            recent_players: RecentPlayers::default(),
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    pub fn games(&self) -> usize {
        self.blocks.last().map_or(0, Block::end)
    }

    /// How the file, or all the files of the folder, stood when they were indexed.
    pub(super) fn stamp(&self) -> FileStamp {
        self.source.stamp
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.source.files, SourceFiles::Folder(_))
    }

    /// One damaged file must not have all the changes to a folder's other files read again each time.
    fn has_read_more(&self, outcome: &Result<(), Error>) -> bool {
        self.is_folder() && outcome.is_ok() && self.reused < self.games()
    }

    pub fn broken_games(&self) -> usize {
        self.blocks.iter().map(|block| block.summary.broken).sum()
    }

    /// Whether the file is still as it was indexed.
    pub fn is_current(&self) -> bool {
        self.source.is_current()
    }

    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// How many blocks end before `game`, which counts from 0.
    pub(super) fn blocks_before(&self, game: usize) -> usize {
        self.blocks.partition_point(|block| block.end() <= game)
    }

    /// Calls `work`, on all cores, for each block that has any of `hits`: with those hits and their places in the
    /// block. It returns an item for each, and they are put back in the order of `hits`.
    pub(super) fn map_hits<T: Send>(
        &self,
        hits: &[Hit],
        work: impl Fn(&Block, &[(usize, Hit)]) -> Result<Vec<T>, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let block_of = |hit: &Hit| self.blocks_before(hit.game as usize);
        let mut groups = vec![Vec::new(); self.blocks.len() + 1];
        hits.iter().for_each(|hit| groups[block_of(hit)].push(*hit));
        let of_block = |(block, hits): (&Block, Vec<Hit>)| {
            let hits: Vec<_> = hits.into_iter().map(|hit| (hit.game as usize - block.anchor.game, hit)).collect();
            Ok(if hits.is_empty() { Vec::new() } else { work(block, &hits)? }.into_iter())
        };
        let mut items = self.blocks.par_iter().zip(groups).map(of_block).collect::<Result<Vec<_>, Error>>()?;
        Ok(hits.iter().filter_map(|hit| items.get_mut(block_of(hit))?.next()).collect())
    }
}

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}
