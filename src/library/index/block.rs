//! A block: the columns of about a megabyte of games. It says nothing of where they stand in their file, so it stays
//! true when earlier games grow or shrink.

use std::sync::{Arc, LazyLock};

use super::column::{Numbers, Texts};
use super::source::SharedFile;
use super::{Error, checksum};
use crate::chess::{ByColor, Position};
use crate::game::GameResult;
use crate::library::replay::{PackedLine, Replay};

/// A number for each game, but for the last three.
#[derive(Clone, Copy)]
pub(in crate::library) enum Column {
    /// Counted from the block's first game, as is `PackedLine`.
    Offset,
    Length,
    Line,
    /// In `TextTable::Players`.
    White,
    Black,
    WhiteRating,
    BlackRating,
    /// In `TextTable::Events`.
    Event,
    Date,
    Result,
    IsBroken,
    /// In `TextTable::Openings`.
    Opening,
    /// What the game's own `Opening`, `Variation` and `SubVariation` tags say.
    OpeningTag,
    Eco,
    /// In `TextTable::Starts`; 0 is the usual start.
    Start,
    Plies,
    Departures,
    FewestMen,
    /// How many of `Steps` are the game's.
    TreeLength,
    /// A number for each move of the games that have variations.
    Steps,
    /// These two have a number for each text of `TextTable::Comments`.
    CommentGame,
    CommentSpot,
}

#[derive(Clone, Copy)]
pub(in crate::library) enum TextTable {
    Players,
    Events,
    Openings,
    Starts,
    Comments,
}

pub(super) const COLUMNS: usize = Column::CommentSpot as usize + 1;
pub(super) const TABLES: usize = TextTable::Comments as usize + 1;
/// The columns, the tables, and last the moves.
pub(super) const SECTIONS: usize = COLUMNS + TABLES + 1;
pub(super) const MOST_GAMES: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Section {
    pub length: u32,
    pub checksum: u32,
}

/// What the index's directory says of a block.
#[derive(Clone, Debug, Default)]
pub(super) struct BlockSummary {
    pub games: usize,
    pub broken: usize,
    /// From the first game to the next block's first, or to the end of the file.
    pub bytes: u64,
    pub lines: usize,
    /// The checksums by which the same games are known again.
    pub first_game: u32,
    pub text: u32,
    pub sections: [Section; SECTIONS],
}

impl BlockSummary {
    pub fn stored_length(&self) -> u64 {
        self.sections.iter().map(|section| u64::from(section.length)).sum()
    }
}

#[derive(Clone, Debug)]
pub(super) enum BlockBytes {
    File(SharedFile, u64),
    /// When there is no cache, or no room in it.
    Memory(Arc<[u8]>),
}

/// Where a block's first game is.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::library) struct BlockStart {
    /// From 0.
    pub game: usize,
    /// Which of a folder's files it is in. The offset and the line are in that one.
    pub file: usize,
    pub offset: u64,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(in crate::library) struct Block {
    pub anchor: BlockStart,
    pub(super) summary: Arc<BlockSummary>,
    pub(super) stored: BlockBytes,
    /// `FolderFile::key`, once the index has all of the block's file; else 0.
    pub(super) file_key: u64,
}

impl Block {
    pub fn games(&self) -> usize {
        self.summary.games
    }

    /// The number, from 0, of the game that follows its last.
    pub(super) fn end(&self) -> usize {
        self.anchor.game + self.summary.games
    }

    /// All of it as it is stored, unless it is damaged.
    pub(super) fn bytes(&self) -> Option<Vec<u8>> {
        let sections: Vec<_> = (0..SECTIONS).map(|index| self.section(index).ok()).collect::<Option<_>>()?;
        Some(sections.concat())
    }

    pub(super) fn section(&self, index: usize) -> Result<Vec<u8>, Error> {
        let sections = &self.summary.sections;
        let start: usize = sections[..index].iter().map(|section| section.length as usize).sum();
        let length = sections[index].length as usize;
        let mut bytes = vec![0; length + Numbers::PADDING];
        bytes.truncate(length);
        match &self.stored {
            BlockBytes::File(file, at) => {
                file.read_exact_at(&mut bytes, at + start as u64).map_err(|_| Error::Damaged)?
            }
            BlockBytes::Memory(all) => bytes.copy_from_slice(&all[start..start + length]),
        }
        if checksum(&bytes) == sections[index].checksum { Ok(bytes) } else { Err(Error::Damaged) }
    }

    pub fn column(&self, column: Column) -> Result<Numbers, Error> {
        self.section(column as usize).map(Numbers::decode)
    }

    pub fn table(&self, table: TextTable) -> Result<Texts, Error> {
        Texts::decode(self.section(COLUMNS + table as usize)?).ok_or(Error::Damaged)
    }

    pub fn players(&self) -> Result<ByColor<Numbers>, Error> {
        Ok(ByColor { white: self.column(Column::White)?, black: self.column(Column::Black)? })
    }

    pub fn ratings(&self) -> Result<ByColor<Numbers>, Error> {
        Ok(ByColor { white: self.column(Column::WhiteRating)?, black: self.column(Column::BlackRating)? })
    }

    pub fn results(&self) -> Result<impl Fn(usize) -> GameResult + use<>, Error> {
        let results = self.column(Column::Result)?;
        Ok(move |game| GameResult::ALL[results.get(game) as usize & 3])
    }

    pub fn lines(&self) -> Result<MainLines, Error> {
        let (plies, mut end) = (self.column(Column::Plies)?, 0_usize);
        let mut bounds = vec![0];
        bounds.extend((0..self.games()).map(|game| {
            end = end.saturating_add(plies.get(game) as usize);
            end
        }));
        let (start_numbers, starts) = (self.column(Column::Start)?, self.table(TextTable::Starts)?);
        Ok(MainLines { moves: self.section(SECTIONS - 1)?, bounds, start_numbers, starts })
    }
}

/// The main lines of a block's games.
pub(in crate::library) struct MainLines {
    moves: Vec<u8>,
    bounds: Vec<usize>,
    start_numbers: Numbers,
    starts: Texts,
}

pub(in crate::library) static USUAL_START: LazyLock<Replay> =
    LazyLock::new(|| Replay::new(Position::default().board(), Position::default().turn()));

impl MainLines {
    /// None for a game whose start could not be read.
    #[inline(always)]
    pub fn get(&self, game: usize) -> Option<PackedLine<'_>> {
        let start = match self.start_numbers.get(game) {
            0 => *USUAL_START,
            number => Replay::from_text(self.starts.get(number))?,
        };
        Some(PackedLine { start, moves: self.moves.as_chunks().0.get(self.bounds[game]..self.bounds[game + 1])? })
    }
}
