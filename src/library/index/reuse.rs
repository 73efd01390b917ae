//! Finding the blocks of a stale index that are still true, wherever their games have moved to.

use std::collections::{HashMap, VecDeque};
use std::io::Read;

use super::block::{Block, BlockSummary};
use super::checksum;
use super::source::SourceFile;
use crate::game::files::Entry;

/// Where a block's last game ends depends on what follows it, so this much more counts as the block's text.
const FOLLOWING: u64 = 4096;

/// Of the `length` bytes at `offset`, and those that follow.
pub(super) fn text_checksum(source: &SourceFile, offset: u64, length: u64) -> u32 {
    let (mut text, mut sum) = (source.file.from(offset).take(length + FOLLOWING), flate2::Crc::new());
    let mut buffer = [0; 1 << 16];
    while let Ok(count @ 1..) = text.read(&mut buffer) {
        sum.update(&buffer[..count]);
    }
    sum.sum()
}

#[derive(Default)]
pub(super) struct OldBlocks {
    /// Those of a folder's files that have not changed, by the file's key.
    of_files: HashMap<u64, Vec<Block>>,
    /// The others, by the checksum of their first game.
    loose: HashMap<u32, VecDeque<Block>>,
}

impl OldBlocks {
    /// `keys` are those of the files as they are now.
    pub fn new(blocks: Vec<Block>, keys: impl Iterator<Item = u64>) -> OldBlocks {
        let of_files = keys.filter(|&key| key != 0).map(|key| (key, Vec::new())).collect();
        let mut old = OldBlocks { of_files, ..OldBlocks::default() };
        for block in blocks {
            match old.of_files.get_mut(&block.file_key) {
                Some(blocks) => blocks.push(block),
                None => old.loose.entry(block.summary.first_game).or_default().push_back(block),
            }
        }
        old
    }

    /// All the blocks of an unchanged file, if it has any and they are sound.
    pub fn of_file(&mut self, key: u64) -> Option<Vec<Block>> {
        let is_usable = |blocks: &Vec<Block>| !blocks.is_empty() && blocks.iter().all(|block| block.bytes().is_some());
        self.of_files.remove(&key).filter(is_usable)
    }

    /// The block that starts with `entry`, and its bytes. Each is tried once, which keeps the work linear however
    /// many games are alike.
    pub fn starting_with(
        &mut self,
        entry: &Entry,
        offset: u64,
        source: &SourceFile,
    ) -> Option<(BlockSummary, Vec<u8>)> {
        if self.loose.is_empty() {
            return None;
        }
        let block = self.loose.get_mut(&checksum(entry.bytes()))?.pop_front()?;
        if text_checksum(source, offset, block.summary.bytes) != block.summary.text {
            return None;
        }
        Some((BlockSummary::clone(&block.summary), block.bytes()?))
    }
}
