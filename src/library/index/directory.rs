//! The index file: a marker, the blocks, a directory of them, and the directory's length and checksum.

use std::sync::Arc;

use super::block::{Block, BlockBytes, BlockStart, BlockSummary, MOST_GAMES, Section};
use super::checksum;
use super::source::SharedFile;
use crate::storage::FileStamp;

/// Any change to what the blocks hold needs a new number here.
pub(super) const MARKER: &[u8; 16] = b"tabiya index 3\n\0";
const TRAILER: u64 = 8;
/// Enough for a terabyte of games.
const LARGEST_DIRECTORY: u32 = 256 << 20;

pub(super) struct Directory {
    /// Of the file or the folder that was indexed.
    pub stamp: FileStamp,
    /// A checksum of what else the blocks depend on.
    pub recipe: u32,
    pub blocks: Vec<Block>,
}

impl Directory {
    /// What follows the blocks.
    pub fn encode(&self) -> Vec<u8> {
        let mut numbers = Vec::from(self.stamp.0);
        numbers.push(self.recipe.into());
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        for Block { anchor, summary, file_key, .. } in &self.blocks {
            numbers.extend([pair(summary.games as u32, summary.broken as u32), summary.bytes, summary.lines as u64]);
            numbers.push(pair(summary.first_game, summary.text));
            numbers.extend([anchor.file as u64, anchor.offset, anchor.line as u64, *file_key]);
            numbers.extend(summary.sections.map(|section| pair(section.length, section.checksum)));
        }
        let mut bytes: Vec<u8> = numbers.into_iter().flat_map(u64::to_le_bytes).collect();
        bytes.extend(pair(bytes.len() as u32, checksum(&bytes)).to_le_bytes());
        bytes
    }

    /// None if `file` is not a whole index of this version. The blocks are checked as they are read.
    pub fn read(file: &SharedFile) -> Option<Directory> {
        let halves = |number: u64| (number as u32, (number >> 32) as u32);
        let (mut marker, mut trailer) = ([0; MARKER.len()], [0; TRAILER as usize]);
        let end = file.0.metadata().ok()?.len().checked_sub(TRAILER)?;
        file.read_exact_at(&mut marker, 0).ok().filter(|()| &marker == MARKER)?;
        file.read_exact_at(&mut trailer, end).ok()?;
        let (length, sum) = halves(u64::from_le_bytes(trailer));
        if length > LARGEST_DIRECTORY {
            return None;
        }
        let start = end.checked_sub(length.into())?;
        let mut bytes = vec![0; length as usize];
        file.read_exact_at(&mut bytes, start).ok().filter(|()| checksum(&bytes) == sum)?;

        let mut numbers = bytes.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let mut next = || numbers.next();
        // No real size comes near this, and sums of sizes below it cannot overflow.
        let size = |number: u64| (number < 1 << 40).then_some(number);
        let (stamp, recipe) = (FileStamp([next()?, next()?, next()?, next()?]), next()? as u32);
        let (mut blocks, mut game, mut at) = (Vec::new(), 0, MARKER.len() as u64);
        while let Some((games, broken)) = next().map(halves) {
            let (bytes, lines, (first_game, text)) = (size(next()?)?, size(next()?)? as usize, halves(next()?));
            let (games, broken) = (Some(games as usize).filter(|games| (1..=MOST_GAMES).contains(games))?, broken as _);
            let mut summary = BlockSummary { games, broken, bytes, lines, first_game, text, ..BlockSummary::default() };
            let anchor =
                BlockStart { game, file: size(next()?)? as _, offset: size(next()?)?, line: size(next()?)? as _ };
            let file_key = next()?;
            for section in &mut summary.sections {
                let (length, checksum) = halves(next()?);
                *section = Section { length, checksum };
            }
            let block =
                Block { anchor, stored: BlockBytes::File(file.clone(), at), summary: Arc::new(summary), file_key };
            (game, at) = (block.end(), at + block.summary.stored_length());
            blocks.push(block);
        }
        (at == start).then_some(Directory { stamp, recipe, blocks })
    }
}
