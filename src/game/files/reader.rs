//! One way in for every format: a stream of entries, each read on demand and on any thread.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use super::detect::plain_lines;
use super::fen_lines::{FenLine, is_significant};
use super::puzzle_table::{Cells, PuzzleTable, Shape};
use super::{Format, Problem, ReadGame, fen_lines, json, pgn, script, unnumbered};
use crate::chess::{Position, Setup};
use crate::game::{NodeId, Tags};
use crate::notation::pgn::{Encoding, LineEnd, RawGame, Splitter, limits};

/// Yields a file's entries in order. An error is the whole file's, and nothing follows it.
pub(crate) struct Reader<'a> {
    format: Format,
    line_end: LineEnd,
    entries: Box<dyn Iterator<Item = Result<Entry, Problem>> + 'a>,
}

/// One game or position of a file, not yet read.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Pgn(RawGame),
    Json(Excerpt),
    Script(Excerpt),
    /// A line of FEN or EPD, and the lines of any heading above it.
    Fen(Excerpt, String),
    /// A row of a table of puzzles, and the cells that are used.
    Puzzle(Excerpt, Box<Cells<String>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub bytes: Vec<u8>,
    /// Where `bytes` stand in the file's `Utf8Stream`.
    pub range: Range<u64>,
    pub line: usize,
}

/// An entry's figures, up to its problem.
pub(crate) struct Summary {
    /// Of the main line.
    pub end: Setup,
    pub plies: usize,
    pub nodes: usize,
    /// Empty unless they were asked for.
    pub tags: Tags,
    pub problem: Option<Problem>,
    pub notes: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Reader<'a>> {
        let splitter = Splitter::new(source)?;
        let (format, line_end) = (Format::detect(splitter.unread()), splitter.line_end());
        let entries: Box<dyn Iterator<Item = Result<Entry, Problem>>> = match format {
            Format::Pgn => Box::new(splitter.map(|game| Ok(Entry::Pgn(game?)))),
            Format::Json => {
                Box::new(json::JsonEntries::new(splitter.into_unread()).map(|entry| entry.map(Entry::Json)))
            }
            Format::Txt => Box::new(std::iter::once(whole_script(splitter.into_unread()))),
            Format::Fen | Format::Epd => Box::new(fen_entries(splitter.into_unread(), line_end)),
            Format::Puzzles => {
                let shape = Shape::of(splitter.unread()).unwrap_or_default();
                Box::new(PuzzleTable::new(splitter.into_unread(), shape).entries())
            }
        };
        Ok(Reader { format, line_end, entries })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn line_end(&self) -> LineEnd {
        self.line_end
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entries.next()?;
        if entry.is_err() {
            self.entries = Box::new(std::iter::empty());
        }
        Some(entry)
    }
}

fn whole_script(source: impl Read) -> Result<Entry, Problem> {
    let mut bytes = Vec::new();
    if source.take(limits::GAME_BYTES as u64 + 1).read_to_end(&mut bytes)? > limits::GAME_BYTES {
        return Err(Problem::past_limit(1, "The script", limits::GAME_BYTES, "bytes"));
    }
    Ok(Entry::Script(Excerpt { range: 0..bytes.trim_ascii_end().len() as u64, bytes, line: 1 }))
}

fn fen_entries(source: impl Read, line_end: LineEnd) -> impl Iterator<Item = Result<Entry, Problem>> {
    let (mut source, mut line, mut offset) = (BufReader::new(source), 0, 0);
    let last_byte = if line_end == LineEnd::Cr { b'\r' } else { b'\n' };
    let mut next_line = move || -> Result<Option<(Excerpt, String)>, Problem> {
        loop {
            let (mut bytes, start) = (Vec::new(), offset);
            offset += source.by_ref().take(limits::COMMENT_BYTES as u64 + 1).read_until(last_byte, &mut bytes)? as u64;
            line += 1;
            if bytes.len() > limits::COMMENT_BYTES {
                return Err(Problem::past_limit(line, "The line", limits::COMMENT_BYTES, "bytes"));
            } else if bytes.is_empty() {
                return Ok(None);
            }
            let text = plain_lines(&bytes);
            if is_significant(&text) {
                bytes.truncate(bytes.trim_ascii_end().len());
                return Ok(Some((Excerpt { range: start..start + bytes.len() as u64, bytes, line }, text)));
            }
        }
    };
    // Words that no position follows soon are an entry of their own, which is reported as broken.
    let mut next_entry = move || {
        let (mut heading, mut words) = (String::new(), None);
        for _ in 0..=fen_lines::HEADING_LINES {
            let Some((excerpt, text)) = next_line()? else { break };
            if !fen_lines::is_heading(&text) {
                return Ok(Some(Entry::Fen(excerpt, heading)));
            }
            heading.push_str(&text);
            words.get_or_insert(excerpt);
        }
        Ok(words.map(|excerpt| Entry::Fen(excerpt, String::new())))
    };
    std::iter::from_fn(move || next_entry().transpose())
}

impl Entry {
    pub fn format(&self) -> Format {
        match self {
            Entry::Pgn(_) => Format::Pgn,
            Entry::Json(_) => Format::Json,
            Entry::Script(_) => Format::Txt,
            Entry::Fen(excerpt, _) => {
                FenLine::split(&plain_lines(&excerpt.bytes)).map_or(Format::Fen, |line| line.format())
            }
            Entry::Puzzle(..) => Format::Puzzles,
        }
    }

    pub fn line(&self) -> usize {
        match self {
            Entry::Pgn(game) => game.line(),
            Entry::Json(excerpt) | Entry::Script(excerpt) | Entry::Fen(excerpt, _) | Entry::Puzzle(excerpt, _) => {
                excerpt.line
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Entry::Pgn(game) => &game.bytes,
            Entry::Json(excerpt) | Entry::Script(excerpt) | Entry::Fen(excerpt, _) | Entry::Puzzle(excerpt, _) => {
                &excerpt.bytes
            }
        }
    }

    /// No move of a PGN game is read for them.
    pub fn tags(&self) -> Tags {
        let Entry::Pgn(game) = self else { return self.read().game.tags };
        let mut tags = Tags::default();
        game.tags().for_each(|(name, value)| tags.push(name.into(), value.into()));
        tags
    }

    /// Whether some of its bytes are no text in its code page, and are lost in reading it.
    pub fn has_unreadable_text(&self) -> bool {
        let encoding = if let Entry::Pgn(game) = self { game.encoding() } else { Encoding::of(self.bytes()) };
        encoding.loses_some_of(self.bytes())
    }

    pub fn read(&self) -> ReadGame {
        let mut read = match self {
            Entry::Pgn(game) => pgn::read(game),
            Entry::Json(excerpt) => json::read_entry(excerpt),
            Entry::Script(excerpt) => script::read(&plain_lines(&excerpt.bytes), &Position::default()),
            Entry::Fen(excerpt, heading) => fen_lines::read(&plain_lines(&excerpt.bytes), heading, excerpt.line),
            Entry::Puzzle(excerpt, cells) => return cells.read(excerpt.line),
        };
        if !matches!(self, Entry::Pgn(_)) {
            read.notes.extend(Encoding::of(self.bytes()).note(self.bytes()));
        }
        if matches!(self, Entry::Pgn(_) | Entry::Script(_)) {
            read.notes.extend(unnumbered::note(self.bytes()));
        }
        read
    }

    /// With the rules off: any arrangement will do, and the moves of a typed script are free moves.
    pub fn read_free(&self) -> ReadGame {
        let read = match self {
            Entry::Script(excerpt) => return script::read_free(&plain_lines(&excerpt.bytes)),
            // A PGN diagram's problem is a move that was not made.
            Entry::Pgn(_) => return self.read(),
            _ => self.read(),
        };
        if read.setup.is_some() { ReadGame { problem: None, ..read } } else { read }
    }

    /// Agrees with `read`, but builds no tree for a PGN game.
    pub fn summarize(&self, with_tags: bool) -> Summary {
        if let Entry::Pgn(game) = self {
            let mut summary = pgn::summarize(game, with_tags);
            summary.notes.extend(unnumbered::note(&game.bytes));
            return summary;
        }
        let ReadGame { mut game, setup, problem, notes, .. } = self.read();
        let (plies, nodes) = (game.moves().count(), game.subtree(NodeId::ROOT).count() - 1);
        let tags = if with_tags { std::mem::take(&mut game.tags) } else { Tags::default() };
        Summary { end: setup.unwrap_or_else(|| game.end_position().to_setup()), plies, nodes, tags, problem, notes }
    }
}
