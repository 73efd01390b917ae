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
use super::reuse::{OldBlocks, text_checksum};
use super::source::Source;
use super::{Error, Index, Progress, checksum};
use crate::game::files::{Entry, Problem, Reader};
use crate::library::Openings;
use crate::notation::pgn::Splitter;
use crate::storage::{FileError, unpack};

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
    let (source, read) = (&index.source.clone(), &Cell::new(0));
    let is_plain = source.is_plain_pgn().map_err(|error| source.failure(&error))?;
    rayon::in_place_scope(|scope| {
        let (batch, waiting, next) = (Batch::default(), VecDeque::new(), BlockStart::default());
        let mut builder =
            Builder { scope, source, is_plain, openings, index, draft, watch, read, batch, waiting, next };
        let ending = if is_plain { builder.read_plain(OldBlocks::new(old)) } else { builder.read_whole() };
        match ending {
            Err(Stop::Cancelled) => return Err(Error::Cancelled),
            Err(Stop::Unreadable(problem)) => builder.index.damage = Some(FileError::of_problem(&source.path, problem)),
            Ok(()) => {}
        }
        builder.finish().map_err(|_| Error::Cancelled)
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
    source: &'scope Source,
    is_plain: bool,
    openings: &'scope Openings,
    index: &'a mut Index,
    draft: &'a mut IndexWriter,
    watch: &'a mut ProgressCallback<'a>,
    /// How far into the file the reading has come.
    read: &'a Cell<u64>,
    batch: Batch,
    /// With the length of each one's text.
    waiting: VecDeque<(BlockStart, u64, Receiver<Encoded>)>,
    /// Where `batch` starts.
    next: BlockStart,
}

impl Builder<'_, '_> {
    fn read_whole(&mut self) -> Result<(), Stop> {
        for entry in Reader::new(unpack(Tracked { source: self.source.file.from(0), read: self.read })?)? {
            let entry = entry?;
            let (offset, line) = (entry.range().start, entry.line());
            self.add(entry, offset, line)?;
        }
        Ok(())
    }

    /// Starts afresh after each old block that it can use, as the splitter knows nothing between games.
    fn read_plain(&mut self, mut old: OldBlocks) -> Result<(), Stop> {
        let (mut start, mut first_line) = (0, None);
        'afresh: loop {
            let mut lines_before = None;
            for game in Splitter::new(self.source.file.from(start))? {
                let entry = Entry::Pgn(game?);
                let lines_before = *lines_before
                    .get_or_insert_with(|| first_line.map_or(0, |line: usize| line.saturating_sub(entry.line())));
                let (offset, line) = (start + entry.range().start, lines_before + entry.line());
                self.read.set(offset);
                let Some((summary, bytes)) = old.starting_with(&entry, offset, self.source) else {
                    self.add(entry, offset, line)?;
                    continue;
                };
                self.send_batch(offset, line)?;
                (start, first_line) = (offset + summary.bytes, Some(line + summary.lines));
                self.index.reused += summary.games;
                let (sender, receiver) = mpsc::channel();
                let (games, length) = (summary.games, summary.bytes);
                let _ = sender.send((summary, bytes, Vec::new()));
                self.wait_for(receiver, games, length)?;
                continue 'afresh;
            }
            return Ok(());
        }
    }

    fn add(&mut self, entry: Entry, offset: u64, line: usize) -> Result<(), Stop> {
        if self.batch.entries.is_empty() || self.batch.bytes >= BLOCK_BYTES || self.batch.entries.len() == MOST_GAMES {
            self.send_batch(offset, line)?;
        }
        self.batch.bytes += entry.bytes().len();
        self.batch.entries.push(entry);
        Ok(())
    }

    /// Sends the batch, if there is one, to be read. The next starts at `offset` and `line`.
    fn send_batch(&mut self, offset: u64, line: usize) -> Result<(), Stop> {
        let Batch { entries, bytes: length } = std::mem::take(&mut self.batch);
        if let Some(first) = entries.first() {
            let (Builder { source, is_plain, openings, next: anchor, .. }, games) = (&*self, entries.len());
            let (source, is_plain, openings, anchor) = (*source, *is_plain, *openings, *anchor);
            let (bytes, lines) = (offset.saturating_sub(anchor.offset), line.saturating_sub(anchor.line));
            let mut summary =
                BlockSummary { bytes, lines, first_game: checksum(first.bytes()), ..BlockSummary::default() };
            let (sender, receiver) = mpsc::channel();
            self.scope.spawn(move |_| {
                if is_plain {
                    summary.text = text_checksum(source, anchor.offset, bytes);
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
        self.index.blocks.push(Block { anchor, summary: Arc::new(summary), stored: self.draft.add(bytes) });
        let progress = Progress { done: self.read.get().min(self.source.length()), total: self.source.length() };
        if (self.watch)(self.index, progress).is_break() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<(), Stop> {
        self.send_batch(self.source.length(), 0)?;
        while !self.waiting.is_empty() {
            self.store_oldest()?;
        }
        Ok(())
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
