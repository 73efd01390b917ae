//! Lichess's puzzle table, read one row at a time.

use std::io::{self, Read, Take};

use csv::{ByteRecord, Reader, ReaderBuilder};

use super::Gatherer;
use super::filter::letters;
use crate::chess::Position;
use crate::coach::training::Exercise;
use crate::coach::training::exercise::read_rating;
use crate::game::files::Problem;
use crate::game::{Game, NodeId};
use crate::notation::pgn::{decode, limits};
use crate::text::excerpt;

/// Each column that is used, and its place in a table with no header.
const COLUMNS: [(&str, usize); 5] = [("PuzzleId", 0), ("FEN", 1), ("Moves", 2), ("Rating", 3), ("Themes", 7)];

/// A title may stand above the header, within so many rows.
const HEADING_ROWS: usize = 6;

/// Lichess's rows have about 200 bytes. A quote that is never closed makes one row of all the rest.
const LONGEST_ROW: usize = limits::COMMENT_BYTES;

fn is_header<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    ["FEN", "Moves"].iter().all(|name| fields.clone().any(|field| is_named(field, name)))
}

fn is_named(field: &str, name: &str) -> bool {
    letters(field).eq(letters(name))
}

/// The separator of the table that a file's first bytes begin, if they begin one.
pub(super) fn separator(start: &[u8]) -> Option<u8> {
    let text = decode(start);
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(HEADING_ROWS);
    let lines = lines.take_while(|line| !line.contains(['[', '{']));
    let mut readings = lines.flat_map(|line| [b',', b';', b'\t', b'|'].map(|separator| (line, separator)));
    readings.find_map(|(line, separator)| {
        let fields = line.split(char::from(separator));
        let is_fen = |field: &str| field.trim_matches('"').parse::<Position>().is_ok();
        (is_header(fields.clone()) || fields.clone().nth(1).is_some_and(is_fen)).then_some(separator)
    })
}

pub(super) fn read(source: impl Read, separator: u8, gatherer: &mut Gatherer) -> Result<(), Problem> {
    let source = source.take(0);
    let mut table = ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(source);
    let (mut row, mut places) = (ByteRecord::new(), COLUMNS.map(|column| Some(column.1)));
    while gatherer.has_room() && next_row(&mut table, &mut row)? {
        let fields = Vec::from_iter(row.iter().map(decode));
        let field = |place: usize| fields.get(place).map_or("", |field| field.trim());
        if table.position().record() <= HEADING_ROWS as u64 && is_header((0..row.len()).map(field)) {
            gatherer.broken = None;
            places = COLUMNS.map(|(name, _)| (0..row.len()).find(|&place| is_named(field(place), name)));
            continue;
        }
        let [id, fen, moves, rating, themes] = places.map(|place| place.map_or("", field));
        if row.as_slice().trim_ascii().is_empty() || !gatherer.admits(themes, read_rating(rating)) {
            continue;
        }
        match puzzle(fen, moves) {
            Ok(mut game) => {
                let tags = [("Event", format!("Puzzle {id}")), ("Rating", rating.into()), ("Themes", themes.into())];
                tags.into_iter().for_each(|(name, value)| game.tags.set(name, value));
                gatherer.add(Exercise::new(game, false));
            }
            Err(message) => {
                gatherer.skip(Problem::malformed(row.position().map_or(0, |at| at.line() as usize), message))
            }
        }
    }
    Ok(())
}

/// False at the end of the table.
fn next_row(table: &mut Reader<Take<impl Read>>, row: &mut ByteRecord) -> Result<bool, Problem> {
    let line = table.position().line() as usize;
    table.get_mut().set_limit(LONGEST_ROW as u64);
    let has_row = table.read_byte_record(row).map_err(io::Error::other)?;
    if table.get_ref().limit() == 0 {
        Err(Problem::past_limit(line, "The row", LONGEST_ROW, "bytes"))
    } else {
        Ok(has_row)
    }
}

/// The first move is the other side's.
fn puzzle(fen: &str, moves: &str) -> Result<Game, String> {
    let start: Position = fen.parse().map_err(|error| format!("The FEN is refused: {error}"))?;
    let mut game = Game::new(start);
    game.set_tag("Orientation", (!start.turn()).adjective());
    let mut node = NodeId::ROOT;
    for word in moves.split_whitespace() {
        let mv = game.position(node).parse_move(word).map_err(|refusal| format!("{}: {refusal}", excerpt(word)))?;
        node = game.add_move(node, mv).map_err(|refusal| refusal.to_string())?;
    }
    if game.moves().count() < 2 { Err("A puzzle needs the other side's move and an answer".into()) } else { Ok(game) }
}
