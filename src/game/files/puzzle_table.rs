//! Lichess's table of puzzles, read one row at a time.

use std::borrow::Cow;
use std::io::{self, Read, Take};

use csv::{ByteRecord, Reader, ReaderBuilder};

use super::fen_lines::is_significant;
use super::reader::Excerpt;
use super::{Entry, Problem, ReadGame};
use crate::chess::Position;
use crate::game::{Game, NodeId};
use crate::notation::pgn::{decode, limits};
use crate::text::excerpt;

/// Each column that is used, and its place in a table with no header.
const COLUMNS: [(&str, usize); 5] = [("PuzzleId", 0), ("FEN", 1), ("Moves", 2), ("Rating", 3), ("Themes", 7)];

/// A title may stand above the header, within so many rows.
const HEADING_ROWS: usize = 6;

/// So many of a file's first bytes show whether it is a table.
pub(crate) const SAMPLE_BYTES: usize = 4096;

/// Lichess's rows have about 200 bytes. A quote that is never closed makes one row of all the rest.
const LONGEST_ROW: usize = limits::COMMENT_BYTES;

fn is_header<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    ["FEN", "Moves"].iter().all(|name| fields.clone().any(|field| is_named(field, name)))
}

fn is_named(field: &str, name: &str) -> bool {
    let letters = field.chars().filter(|symbol| symbol.is_alphanumeric());
    letters.flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase))
}

fn is_puzzle<'a>(mut fields: impl Iterator<Item = &'a str>) -> bool {
    let mut next = || fields.next().unwrap_or_default().trim().trim_matches('"');
    let (_, fen, moves) = (next(), next(), next());
    let starts_with_squares = matches!(moves.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..]);
    starts_with_squares && fen.parse::<Position>().is_ok()
}

/// How a table is laid out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    separator: u8,
    has_header: bool,
}

impl Shape {
    /// None unless a file's first bytes begin a table of puzzles.
    pub fn of(start: &[u8]) -> Option<Shape> {
        let text = decode(&start[..start.len().min(SAMPLE_BYTES)]);
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(HEADING_ROWS);
        let lines = lines.take_while(|line| !line.contains(['[', '{']));
        let mut readings = lines.flat_map(|line| [b',', b';', b'\t', b'|'].map(|separator| (line, separator)));
        readings.find_map(|(line, separator)| {
            let fields = line.split(char::from(separator));
            let has_header = is_header(fields.clone());
            (has_header || is_puzzle(fields)).then_some(Shape { separator, has_header })
        })
    }
}

/// What is used of a row.
#[derive(Clone, Debug)]
pub(crate) struct Cells<S> {
    id: S,
    fen: S,
    moves: S,
    pub rating: S,
    pub themes: S,
}

pub(crate) struct PuzzleTable<R> {
    rows: Reader<Take<R>>,
    row: ByteRecord,
    places: [Option<usize>; COLUMNS.len()],
    awaits_header: bool,
}

impl<R: Read> PuzzleTable<R> {
    pub fn new(source: R, shape: Shape) -> Self {
        let mut builder = ReaderBuilder::new();
        let rows = builder.has_headers(false).flexible(true).delimiter(shape.separator).from_reader(source.take(0));
        let places = COLUMNS.map(|column| Some(column.1));
        PuzzleTable { rows, row: ByteRecord::new(), places, awaits_header: shape.has_header }
    }

    /// Moves to the next row that holds a puzzle. False at the end of the table.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        while self.read_row()? {
            // Tables that were joined have a header each.
            let may_be_header = self.awaits_header || !self.cells().fen.contains('/');
            let fields = if may_be_header { self.row.iter().map(decode).collect() } else { Vec::new() };
            if is_header(fields.iter().map(AsRef::as_ref)) {
                self.places = COLUMNS.map(|(name, _)| fields.iter().position(|field| is_named(field, name)));
                self.awaits_header = false;
            } else if !self.awaits_header && (!may_be_header || is_significant(&decode(self.row.as_slice()))) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_row(&mut self) -> Result<bool, Problem> {
        let line = self.rows.position().line() as usize;
        self.rows.get_mut().set_limit(LONGEST_ROW as u64);
        let has_row = self.rows.read_byte_record(&mut self.row).map_err(io::Error::other)?;
        if self.rows.get_ref().limit() == 0 {
            Err(Problem::past_limit(line, "The row", LONGEST_ROW, "bytes"))
        } else {
            Ok(has_row)
        }
    }

    pub fn cells(&self) -> Cells<Cow<'_, str>> {
        let [id, fen, moves, rating, themes] =
            self.places.map(|place| place.map_or("".into(), |at| field(&self.row, at)));
        Cells { id, fen, moves, rating, themes }
    }

    pub fn line(&self) -> usize {
        self.row.position().map_or(0, |at| at.line() as usize)
    }

    pub(super) fn entries(mut self) -> impl Iterator<Item = Result<Entry, Problem>> {
        std::iter::from_fn(move || self.advance().map(|has_row| has_row.then(|| self.entry())).transpose())
    }

    fn entry(&self) -> Entry {
        let Cells { id, fen, moves, rating, themes } = self.cells();
        let [id, fen, moves, rating, themes] = [id, fen, moves, rating, themes].map(String::from);
        let range = self.row.position().map_or(0, csv::Position::byte)..self.rows.position().byte();
        let excerpt = Excerpt { bytes: self.row.as_slice().into(), range, line: self.line() };
        Entry::Puzzle(excerpt, Box::new(Cells { id, fen, moves, rating, themes }))
    }
}

fn field(row: &ByteRecord, place: usize) -> Cow<'_, str> {
    decode(row.get(place).unwrap_or_default().trim_ascii())
}

impl<S: AsRef<str>> Cells<S> {
    /// The puzzle of the row on `line`, as a game whose first move is the other side's.
    pub fn game(&self, line: usize) -> Result<Game, Problem> {
        let mut game = play(self.fen.as_ref(), self.moves.as_ref()).map_err(|why| Problem::malformed(line, why))?;
        game.set_tag("Orientation", (!game.start_position().turn()).adjective());
        game.tags.set("Event", format!("Puzzle {}", self.id.as_ref()));
        game.tags.set("Rating", self.rating.as_ref());
        game.tags.set("Themes", self.themes.as_ref());
        Ok(game)
    }

    pub(super) fn read(&self, line: usize) -> ReadGame {
        let note = "Read as a table of puzzles: the id, position, moves, rating and themes of each";
        match self.game(line) {
            Ok(game) => ReadGame { game, notes: vec![note.into()], ..ReadGame::default() },
            Err(problem) => ReadGame::broken(problem),
        }
    }
}

fn play(fen: &str, moves: &str) -> Result<Game, String> {
    let start: Position = fen.parse().map_err(|error| format!("The FEN is refused: {error}"))?;
    let (mut game, mut node) = (Game::new(start), NodeId::ROOT);
    for word in moves.split_whitespace() {
        let mv = game.position(node).parse_move(word).map_err(|refusal| format!("{}: {refusal}", excerpt(word)))?;
        node = game.add_move(node, mv).map_err(|refusal| refusal.to_string())?;
    }
    if game.moves().count() < 2 { Err("A puzzle needs the other side's move and an answer".into()) } else { Ok(game) }
}
