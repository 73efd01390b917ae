//! Cuts a stream into games, in memory bounded by the largest game.

use std::io::{self, Read};
use std::sync::OnceLock;

use memchr::memmem;

use super::boundary::{Layout, first_game};
use super::encoding::{has_punctuation_after_high_byte, hide_second_bytes};
use super::lines::{count_line_ends, is_line_end, skip_blanks};
use super::{Encoding, LineEnd, RawGame, Utf8Stream, limits};

const CHUNK: usize = 1 << 18;

/// Yields every game, broken ones too. Only blanks, wrappers and `%` lines lie between two games' ranges.
pub(crate) struct Splitter<R> {
    source: Utf8Stream<R>,
    buffer: Vec<u8>,
    /// Where the unread part starts: in `buffer`, in the source's bytes, and in its lines.
    at: usize,
    offset: u64,
    line: usize,
    line_end: Option<LineEnd>,
    has_ended: bool,
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let source = Utf8Stream::new(source)?;
        let offset = source.mark_length();
        let mut splitter =
            Splitter { source, buffer: Vec::new(), at: 0, offset, line: 1, line_end: None, has_ended: false };
        splitter.refill()?;
        Ok(splitter)
    }

    /// How the first line ends.
    pub fn line_end(&self) -> LineEnd {
        self.line_end.unwrap_or_default()
    }

    /// The encoding of the whole source, if that is UTF-16.
    pub fn utf16(&self) -> Option<Encoding> {
        self.source.declared().filter(|encoding| encoding.is_utf16())
    }

    /// What has been read ahead. Before the first game, that is the start of the source.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    /// The rest of the source, never UTF-16, for the reader of another format.
    pub fn into_unread(mut self) -> impl Read {
        io::Cursor::new(self.buffer.split_off(self.at)).chain(self.source)
    }

    /// Reads at least as much as is unread, so that scanning a long game afresh stays linear.
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let wanted = self.buffer.len().clamp(CHUNK, limits::GAME_BYTES / 4);
        self.buffer.reserve(wanted);
        self.has_ended = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        self.line_end = self.line_end.or_else(|| LineEnd::of(&self.buffer));
        Ok(())
    }

    fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.at..self.at + count];
        let splits_crlf = bytes.ends_with(b"\r") && self.buffer.get(self.at + count) == Some(&b'\n');
        self.line += count_line_ends(bytes) - usize::from(splits_crlf);
        self.offset = self.source.offset_after(self.offset, bytes);
        self.at += count;
    }

    fn next_game(&mut self) -> io::Result<Option<RawGame>> {
        loop {
            let blanks = skip_blanks(self.unread(), 0);
            // Near the end of the buffer, a `%` line, a mark or a CRLF may be cut in two.
            if blanks + 3 < self.unread().len() || self.has_ended {
                self.consume(blanks);
                if self.unread().is_empty() {
                    return Ok(None);
                }
                match self.next_layout() {
                    Some((layout, syntax)) if layout.end <= limits::GAME_BYTES => {
                        return Ok(Some(RawGame { syntax, ..self.take_game(layout) }));
                    }
                    Some(_) => return self.skip_oversized_game().map(Some),
                    None => {}
                }
            } else {
                self.consume(self.unread()[..blanks].iter().rposition(|&byte| is_line_end(byte)).unwrap_or(0));
            }
            if self.unread().len() > limits::GAME_BYTES {
                return self.skip_oversized_game().map(Some);
            }
            self.refill()?;
        }
    }

    /// Of the game that comes next, with its `RawGame::syntax`. None if it may go on past what has been read.
    fn next_layout(&self) -> Option<(Layout, Option<Vec<u8>>)> {
        let unread = self.unread();
        let layout = first_game(unread, self.has_ended)?;
        if !has_punctuation_after_high_byte(&unread[..layout.end]) {
            return Some((layout, None));
        }
        let (encoding, mut length) = (Encoding::of(&unread[..layout.end]), layout.end);
        while length < unread.len() || length == layout.end {
            length = 2 * length + 2048;
            let Some(syntax) = hide_second_bytes(&unread[..length.min(unread.len())], encoding) else {
                return Some((layout, None));
            };
            if let Some(layout) = first_game(&syntax, self.has_ended && length >= unread.len()) {
                return Some((layout, Some(syntax)));
            }
        }
        None
    }

    fn take_game(&mut self, layout: Layout) -> RawGame {
        let length = layout.end.max(1);
        let (bytes, start, first_line) = (self.unread()[..length].to_vec(), self.offset, self.line);
        self.consume(length);
        let encoding = self.utf16().map_or_else(OnceLock::new, OnceLock::from);
        RawGame { bytes, range: start..self.offset, first_line, encoding, syntax: None, layout, is_oversized: false }
    }

    /// Keeps the start, for its tags, and passes over the rest up to the next `Event` tag.
    fn skip_oversized_game(&mut self) -> io::Result<RawGame> {
        const NEXT: &[u8] = b"[Event ";
        let start = &self.unread()[..limits::TAG_BYTES];
        let mut game = self.take_game(first_game(start, true).unwrap_or_default());
        let length = loop {
            match memmem::find(self.unread(), NEXT) {
                None if !self.has_ended => {
                    self.consume(self.unread().len().saturating_sub(NEXT.len()));
                    self.refill()?;
                }
                next => break self.unread()[..next.unwrap_or(self.unread().len())].trim_ascii_end().len(),
            }
        };
        self.consume(length);
        (game.range.end, game.is_oversized) = (self.offset, true);
        Ok(game)
    }
}

impl<R: Read> Iterator for Splitter<R> {
    type Item = io::Result<RawGame>;

    fn next(&mut self) -> Option<io::Result<RawGame>> {
        let game = self.next_game();
        if game.is_err() {
            (self.at, self.has_ended) = (self.buffer.len(), true);
        }
        game.transpose()
    }
}
