//! From the index back to the games' own text.

use std::io::Read;
use std::ops::Range;

use super::{Column, Error, Index};
use crate::game::files::Entry;
use crate::library::Hit;
use crate::notation::pgn::Splitter;
use crate::storage::{FileError, Listed, Opened, no_such_game};

/// Where a game stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub hit: Hit,
    pub line: usize,
    pub range: Range<u64>,
}

impl Index {
    /// In the order of `hits`.
    pub fn places(&self, hits: &[Hit]) -> Result<Vec<Place>, Error> {
        self.map_hits(hits, |block, hits| {
            let (offsets, lengths) = (block.column(Column::Offset)?, block.column(Column::Length)?);
            let lines = block.column(Column::Line)?;
            let place = |&(game, hit): &(usize, Hit)| {
                let start = block.anchor.offset.saturating_add(offsets.get(game));
                let line = block.anchor.line.saturating_add(lines.get(game) as usize);
                Place { hit, line, range: start..start.saturating_add(lengths.get(game)) }
            };
            Ok(hits.iter().map(place).collect())
        })
    }

    /// Only plain PGN can be entered in the middle.
    pub(in crate::library) fn is_read_in_any_order(&self) -> Result<bool, Error> {
        self.source.is_plain_pgn().map_err(|error| self.source.failure(&error))
    }

    /// The games at `places`, which are in the file's order unless it `is_read_in_any_order`.
    pub fn entries(&self, places: &[Place]) -> Result<impl Iterator<Item = Result<Entry, Error>>, Error> {
        let source = &self.source;
        let changed = || Error::from(FileError::new(&source.path, "The file has changed since it was indexed"));
        if !source.is_current() {
            return Err(changed());
        }
        let failed = |error| source.failure(&error);
        let mut whole = if self.is_read_in_any_order()? { None } else { Some(source.entries().map_err(failed)?) };
        let mut passed = 0;
        Ok(places.iter().map(move |Place { hit, range, .. }| match &mut whole {
            Some(entries) => {
                let skipped = (hit.game as usize).saturating_sub(std::mem::replace(&mut passed, hit.game as usize + 1));
                let entry = entries.nth(skipped).ok_or_else(changed)?;
                entry.map_err(|problem| FileError::of_problem(&source.path, problem).into())
            }
            None => {
                let mut games =
                    Splitter::new(source.file.from(range.start).take(range.end - range.start)).map_err(failed)?;
                let mut game = games.next().ok_or_else(changed)?.map_err(failed)?;
                game.range = range.clone();
                Ok(Entry::Pgn(game))
            }
        }))
    }

    /// Opens a game with no search for it. `is_whole` says that the index has all the file's games.
    pub fn open_game(&self, hit: Hit, is_whole: bool) -> Result<Opened, Error> {
        let places = self.places(&[hit])?;
        let Some((entry, place)) = self.entries(&places)?.zip(&places).next() else {
            return Err(FileError::new(self.path(), no_such_game(hit.number(), self.games())).into());
        };
        let count = (is_whole && self.damage.is_none()).then(|| self.games());
        Ok(Listed { entry: entry?, number: hit.number(), line: place.line, count }.open(self.path())?)
    }
}
