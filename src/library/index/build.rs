//! Making an index: one thread cuts the file into games, all cores read them, and the blocks are stored in order.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::block::{Block, BlockStart, BlockSummary, MOST_GAMES};
use super::cache::IndexWriter;
use super::encode::encode;
use super::folder::GameFolder;
use super::reuse::{OldBlocks, text_checksum};
use super::source::{SourceFile, SourceFiles};
use super::{Error, Index, Progress, checksum};
use crate::game::files::{Entry, Problem, Reader};
use crate::library::Openings;
use crate::notation::pgn::Splitter;
use crate::storage::{FileError, NO_GAMES_IN_FOLDER, holds_games, unpack};

/// Small in tests, so that their files have many blocks.
const BLOCK_BYTES: usize = if cfg!(test) { 1 << 13 } else { 1 << 20 };
/// How much text may wait for a core, however many there are.
const WAITING_BYTES: u64 = 32 << 20;

/// The entries come back so that the thread which allocated them frees them, which is much cheaper.
type Encoded = (BlockSummary, Vec<u8>, Vec<Entry>);

pub(super) type ProgressCallback<'a> = dyn FnMut(&Index, Progress) -> ControlFlow<()> + 'a;

/// Adds blocks to `index` until the file ends, cannot be read further, or `watch` breaks.
pub(super) fn build(
    index: &mut Index,
    draft: &mut IndexWriter,
    old: Vec<Block>,
    openings: &Openings,
    watch: &mut ProgressCallback,
) -> Result<(), Error> {
    let (source, read) = (index.source.clone(), &Cell::new(0));
    rayon::in_place_scope(|scope| {
        let (batch, waiting, next, whole_files) = Default::default();
        let mut builder =
            Builder { scope, openings, index, draft, watch, read_before: 0, read, batch, waiting, next, whole_files };
        let ending = match &source.files {
            SourceFiles::One(file) => builder.read_file(file, &mut OldBlocks::new(old, std::iter::empty())).map(drop),
            SourceFiles::Folder(folder) => builder.read_folder(folder, old),
        };
        let ending = ending.and_then(|()| builder.finish());
        builder.mark_whole_files();
        ending.map_err(|_| Error::Cancelled)
    })
}

enum Stop {
    Cancelled,
    Unreadable(Problem),
}

impl<E: Into<Problem>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Unreadable(error.into())
    }
}

#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    bytes: usize,
}

struct Builder<'a, 'scope> {
    scope: &'a rayon::Scope<'scope>,
    openings: &'scope Openings,
    index: &'a mut Index,
    draft: &'a mut IndexWriter,
    watch: &'a mut ProgressCallback<'a>,
    /// The length of a folder's earlier files.
    read_before: u64,
    /// How far into the file the reading has come.
    read: &'a Cell<u64>,
    batch: Batch,
    /// With the length of each one's text.
    waiting: VecDeque<(BlockStart, u64, Receiver<Encoded>)>,
    /// Where `batch` starts.
    next: BlockStart,
    /// The number and the key of each file of a folder that has been read to its end, and the game that follows it.
    whole_files: Vec<(usize, u64, usize)>,
}

/// The file that is being read.
#[derive(Clone, Copy)]
struct OpenFile<'a> {
    source: &'a Arc<SourceFile>,
    is_plain: bool,
}

impl Builder<'_, '_> {
    /// A file that cannot be read does not keep the others out.
    fn read_folder(&mut self, folder: &GameFolder, old: Vec<Block>) -> Result<(), Stop> {
        let mut old = OldBlocks::new(old, folder.files.iter().map(|file| file.key));
        for (number, listed) in folder.files.iter().enumerate() {
            self.next = BlockStart { game: self.next.game, file: number, ..BlockStart::default() };
            self.read.set(0);
            let is_whole = match old.of_file(listed.key) {
                Some(blocks) => self.take_over_file(&blocks)?,
                None if !holds_games(&listed.path) => true,
                None => match SourceFile::open(&listed.path) {
                    Ok(file) => self.read_file(&Arc::new(file), &mut old)?,
                    Err(error) => self.note_damage(error),
                },
            };
            self.whole_files.extend(is_whole.then_some((number, listed.key, self.next.game)));
            self.read_before += listed.stamp.0[0];
        }
        if self.next.game == 0 {
            self.note_damage(FileError::new(self.index.path(), NO_GAMES_IN_FOLDER));
        }
        Ok(())
    }

    /// Returns false, for a file that is not whole.
    fn note_damage(&mut self, damage: FileError) -> bool {
        self.index.damage.get_or_insert(damage);
        false
    }

    /// Returns whether it was read to its end.
    fn read_file(&mut self, source: &Arc<SourceFile>, old: &mut OldBlocks) -> Result<bool, Stop> {
        let file = match source.is_plain_pgn() {
            Ok(is_plain) => OpenFile { source, is_plain },
            Err(error) => return Ok(self.note_damage(FileError::io(&source.path, &error))),
        };
        let is_whole = match if file.is_plain { self.read_plain(file, old) } else { self.read_whole(file) } {
            Ok(()) => true,
            Err(Stop::Unreadable(problem)) => self.note_damage(FileError::of_problem(&source.path, problem)),
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
        };
        self.send_batch(file, source.length(), 0)?;
        Ok(is_whole)
    }

    fn read_whole(&mut self, file: OpenFile) -> Result<(), Stop> {
        for entry in Reader::new(unpack(Tracked { source: file.source.file.from(0), read: self.read })?)? {
            let entry = entry?;
            let (offset, line) = (entry.range().start, entry.line());
            self.add(file, entry, offset, line)?;
        }
        Ok(())
    }

    /// Starts afresh after each old block that it can use, as the splitter knows nothing between games.
    fn read_plain(&mut self, file: OpenFile, old: &mut OldBlocks) -> Result<(), Stop> {
        let (mut start, mut first_line) = (0, None);
        'afresh: loop {
            let mut lines_before = None;
            for game in Splitter::new(file.source.file.from(start))? {
                let entry = Entry::Pgn(game?);
                let lines_before = *lines_before
                    .get_or_insert_with(|| first_line.map_or(0, |line: usize| line.saturating_sub(entry.line())));
                let (offset, line) = (start + entry.range().start, lines_before + entry.line());
                self.read.set(offset);
                let Some((summary, bytes)) = old.starting_with(&entry, offset, file.source) else {
                    self.add(file, entry, offset, line)?;
                    continue;
                };
                self.send_batch(file, offset, line)?;
                (start, first_line) = (offset + summary.bytes, Some(line + summary.lines));
                self.take_over(summary, bytes)?;
                continue 'afresh;
            }
            return Ok(());
        }
    }

    /// Returns whether all of them could be read.
    fn take_over_file(&mut self, blocks: &[Block]) -> Result<bool, Stop> {
        for block in blocks {
            let Some(bytes) = block.bytes() else {
                return Ok(self.note_damage(FileError::new(self.index.path(), Error::Damaged.to_string())));
            };
            (self.next.offset, self.next.line) = (block.anchor.offset, block.anchor.line);
            self.take_over(BlockSummary::clone(&block.summary), bytes)?;
        }
        Ok(true)
    }

    fn take_over(&mut self, summary: BlockSummary, bytes: Vec<u8>) -> Result<(), Stop> {
        let ((sender, receiver), games, length) = (mpsc::channel(), summary.games, bytes.len() as u64);
        self.index.reused += games;
        let _ = sender.send((summary, bytes, Vec::new()));
        self.wait_for(receiver, games, length)
    }

    fn add(&mut self, file: OpenFile, entry: Entry, offset: u64, line: usize) -> Result<(), Stop> {
        if self.batch.entries.is_empty() || self.batch.bytes >= BLOCK_BYTES || self.batch.entries.len() == MOST_GAMES {
            self.send_batch(file, offset, line)?;
        }
        self.batch.bytes += entry.bytes().len();
        self.batch.entries.push(entry);
        Ok(())
    }

    /// Sends the batch, if there is one, to be read. The next starts at `offset` and `line`.
    fn send_batch(&mut self, file: OpenFile, offset: u64, line: usize) -> Result<(), Stop> {
        let Batch { entries, bytes: length } = std::mem::take(&mut self.batch);
        if let Some(first) = entries.first() {
            let (openings, anchor, games) = (self.openings, self.next, entries.len());
            let plain_source = file.is_plain.then(|| file.source.clone());
            let (bytes, lines) = (offset.saturating_sub(anchor.offset), line.saturating_sub(anchor.line));
            let mut summary =
                BlockSummary { bytes, lines, first_game: checksum(first.bytes()), ..BlockSummary::default() };
            let (sender, receiver) = mpsc::channel();
            self.scope.spawn(move |_| {
                if let Some(source) = plain_source {
                    summary.text = text_checksum(&source, anchor.offset, bytes);
                }
                let encoded = encode(&entries, openings, &mut summary);
                let _ = sender.send((summary, encoded, entries));
            });
            self.wait_for(receiver, games, length as u64)?;
        }
        (self.next.offset, self.next.line) = (offset, line);
        Ok(())
    }

    fn wait_for(&mut self, block: Receiver<Encoded>, games: usize, length: u64) -> Result<(), Stop> {
        self.waiting.push_back((self.next, length, block));
        self.next.game += games;
        // The first block is waited for, so that the first page never is.
        while self.waiting.len() > if self.index.blocks.is_empty() { 0 } else { 2 * rayon::current_num_threads() }
            || self.waiting.iter().map(|waiting| waiting.1).sum::<u64>() > WAITING_BYTES
        {
            self.store_oldest()?;
        }
        Ok(())
    }

    fn store_oldest(&mut self) -> Result<(), Stop> {
        // A block fails to come only by a panic, which the scope passes on.
        let Some((anchor, _, block)) = self.waiting.pop_front() else { return Ok(()) };
        let (summary, bytes, _) = block.recv().map_err(|_| Stop::Cancelled)?;
        self.index.blocks.push(Block {
            anchor,
            summary: Arc::new(summary),
            stored: self.draft.add(bytes),
            file_key: 0,
        });
        let total = self.index.source.length();
        let progress = Progress { done: total.min(self.read_before + self.read.get()), total };
        if (self.watch)(self.index, progress).is_break() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<(), Stop> {
        while !self.waiting.is_empty() {
            self.store_oldest()?;
        }
        Ok(())
    }

    /// Gives their keys to the blocks of each file that has been stored to its end, so that it need not be read again.
    fn mark_whole_files(&mut self) {
        let stored = self.index.games();
        for block in &mut self.index.blocks {
            let found = self.whole_files.binary_search_by_key(&block.anchor.file, |whole| whole.0);
            let whole = found.ok().map(|at| self.whole_files[at]).filter(|&(.., end)| end <= stored);
            block.file_key = whole.map_or(0, |(_, key, _)| key);
        }
    }
}

/// Notes how much of a compressed file has been read.
struct Tracked<'a, R> {
    source: R,
    read: &'a Cell<u64>,
}

impl<R: Read> Read for Tracked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&length| self.read.update(|read| read + length as u64))
    }
}

impl<R: Seek> Seek for Tracked<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to).inspect(|&offset| self.read.set(offset))
    }
}
