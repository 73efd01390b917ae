//! Finding the blocks of a stale index that are still true, wherever their games have moved to.

use std::collections::{HashMap, VecDeque};
use std::io::Read;

use super::block::{Block, BlockSummary, SECTIONS};
use super::checksum;
use super::source::Source;
use crate::game::files::Entry;

/// Where a block's last game ends depends on what follows it, so this much more counts as the block's text.
const FOLLOWING: u64 = 4096;

/// Of the `length` bytes at `offset`, and those that follow.
pub(super) fn text_checksum(source: &Source, offset: u64, length: u64) -> u32 {
    let (mut text, mut sum) = (source.file.from(offset).take(length + FOLLOWING), flate2::Crc::new());
    let mut buffer = [0; 1 << 16];
    while let Ok(count @ 1..) = text.read(&mut buffer) {
        sum.update(&buffer[..count]);
    }
    sum.sum()
}

/// By the checksum of their first game.
#[derive(Default)]
pub(super) struct OldBlocks(HashMap<u32, VecDeque<Block>>);

impl OldBlocks {
    pub fn new(blocks: Vec<Block>) -> OldBlocks {
        let mut old = OldBlocks::default();
        blocks.into_iter().for_each(|block| old.0.entry(block.summary.first_game).or_default().push_back(block));
        old
    }

    /// The block that starts with `entry`, and its bytes. Each is tried once, which keeps the work linear however
    /// many games are alike.
    pub fn starting_with(&mut self, entry: &Entry, offset: u64, source: &Source) -> Option<(BlockSummary, Vec<u8>)> {
        if self.0.is_empty() {
            return None;
        }
        let block = self.0.get_mut(&checksum(entry.bytes()))?.pop_front()?;
        if text_checksum(source, offset, block.summary.bytes) != block.summary.text {
            return None;
        }
        let sections: Vec<_> = (0..SECTIONS).map(|index| block.section(index).ok()).collect::<Option<_>>()?;
        Some((BlockSummary::clone(&block.summary), sections.concat()))
    }
}
