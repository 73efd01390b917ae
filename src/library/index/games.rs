//! From the index back to the games' own text.

use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::source::{SourceFile, SourceFiles};
use super::{Column, Error, Index};
use crate::game::files::{Entry, Reader};
use crate::library::Hit;
use crate::notation::pgn::Splitter;
use crate::storage::{FileError, Listed, Opened, Packing, no_such_game};

/// Where a game stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub hit: Hit,
    pub line: usize,
    pub range: Range<u64>,
}

/// Which file a game is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HomeFile<'a> {
    pub path: &'a Path,
    /// The game's own in that file, from 1.
    pub number: usize,
    /// How many of the file's games the index has.
    pub games: usize,
    /// Among a folder's files.
    place: usize,
}

/// Reads games from their files. It is quickest when they are asked for in order.
pub(crate) struct GameFetcher<'a> {
    index: &'a Index,
    open: Option<FetchedFile>,
}

struct FetchedFile {
    place: usize,
    source: Arc<SourceFile>,
    /// For a file that can be read only from its start: its reader, and how many games that has passed.
    stream: Option<(Reader<'static>, usize)>,
}

impl GameFetcher<'_> {
    pub fn get(&mut self, Place { hit, range, .. }: &Place) -> Result<Entry, Error> {
        let home = self.index.home_of(*hit).ok_or(Error::Damaged)?;
        let leads_there = |open: &FetchedFile| {
            open.place == home.place && open.stream.as_ref().is_none_or(|&(_, passed)| passed < home.number)
        };
        let open = match self.open.take().filter(leads_there) {
            Some(open) => open,
            None => FetchedFile::open(self.index.source.file(home.place)?, home.place)?,
        };
        let FetchedFile { source, stream, .. } = self.open.insert(open);
        let failed = |error| source.failure(&error);
        if let Some((entries, passed)) = stream {
            let skipped = home.number - 1 - std::mem::replace(passed, home.number);
            let entry = entries.nth(skipped).ok_or_else(|| source.changed())?;
            return entry.map_err(|problem| FileError::of_problem(&source.path, problem).into());
        }
        let mut games = Splitter::new(source.file.from(range.start).take(range.end - range.start)).map_err(failed)?;
        let mut game = games.next().ok_or_else(|| source.changed())?.map_err(failed)?;
        game.range = range.clone();
        Ok(Entry::Pgn(game))
    }
}

impl FetchedFile {
    fn open(source: Arc<SourceFile>, place: usize) -> Result<FetchedFile, Error> {
        let failed = |error| source.failure(&error);
        let is_plain = source.is_plain_pgn().map_err(failed)?;
        let stream = if is_plain { None } else { Some((source.entries().map_err(failed)?, 0)) };
        Ok(FetchedFile { place, source, stream })
    }
}

impl Index {
    /// None if the index has no such game.
    pub fn home_of(&self, hit: Hit) -> Option<HomeFile<'_>> {
        let (game, blocks) = (hit.game as usize, self.blocks());
        let place = blocks.get(self.blocks_before(game))?.anchor.file;
        let (path, games) = match &self.source.files {
            SourceFiles::One(_) => (self.path(), 0..self.games()),
            SourceFiles::Folder(folder) => {
                let first_of = |file| {
                    let first = blocks.get(blocks.partition_point(|block| block.anchor.file < file));
                    first.map_or(self.games(), |block| block.anchor.game)
                };
                (folder.files.get(place)?.path.as_path(), first_of(place)..first_of(place + 1))
            }
        };
        Some(HomeFile { path, number: game.checked_sub(games.start)? + 1, games: games.len(), place })
    }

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
        match &self.source.files {
            SourceFiles::One(file) => file.is_plain_pgn().map_err(|error| file.failure(&error)),
            SourceFiles::Folder(folder) => Ok(!folder.files.iter().any(|file| Packing::is_named(&file.path))),
        }
    }

    pub fn fetcher(&self) -> GameFetcher<'_> {
        GameFetcher { index: self, open: None }
    }

    /// The games at `places`, which had better be in the file's order unless it `is_read_in_any_order`.
    pub fn entries(&self, places: &[Place]) -> Result<impl Iterator<Item = Result<Entry, Error>>, Error> {
        if !self.is_folder() {
            self.source.file(0)?;
        }
        let mut fetcher = self.fetcher();
        Ok(places.iter().map(move |place| fetcher.get(place)))
    }

    /// Opens a game with no search for it, as a game of its own file. `is_whole` says that the index has all the games.
    pub fn open_game(&self, hit: Hit, is_whole: bool) -> Result<Opened, Error> {
        let (Some(place), Some(home)) = (self.places(&[hit])?.pop(), self.home_of(hit)) else {
            return Err(FileError::new(self.path(), no_such_game(hit.number(), self.games())).into());
        };
        let is_damaged = self.damage.as_ref().is_some_and(|damage| !self.is_folder() || damage.path == home.path);
        let count = (is_whole && !is_damaged).then_some(home.games);
        let entry = self.fetcher().get(&place)?;
        Ok(Listed { entry, number: home.number, line: place.line, count }.open(home.path)?)
    }
}
