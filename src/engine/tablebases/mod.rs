//! Syzygy endgame tables, read from a folder. Whatever a file holds, the worst that it can cause is an error.

mod material;
mod numbering;
mod packing;
mod probing;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use crate::chess::Position;
use crate::text::{describe, printable};
use material::Material;
pub use probing::{TableMove, TableOutcome};
use table::{Table, TableKind};

/// It displays as `PATH: what is wrong`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
pub struct TableError {
    place: String,
    pub fault: TableFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("This folder has no Syzygy tables, which are files such as KQvK.rtbw")]
    NoTables,
    #[error("This table is not in the folder of endgame tables")]
    Missing,
    #[error("This table is cut short. Download it again")]
    CutShort,
    #[error("This is not the Syzygy table that its name says")]
    Foreign,
    #[error("This table is damaged. Download it again")]
    Damaged,
}

impl TableError {
    fn new(path: &Path, fault: TableFault) -> TableError {
        TableError { place: printable(&path.to_string_lossy()).into(), fault }
    }
}

fn unless_missing<T>(found: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match found {
        Err(TableError { fault: TableFault::Missing, .. }) => Ok(None),
        found => found.map(Some),
    }
}

/// A file is opened when it is first needed.
struct TableFile {
    path: PathBuf,
    opened: OnceLock<Result<Table, TableError>>,
}

pub struct Tablebases {
    files: BTreeMap<(Material, TableKind), TableFile>,
    most_pieces: usize,
    /// The first fault that a search met, until it is taken to be told.
    fault: OnceLock<TableError>,
}

/// What the tables say of a position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub outcome: TableOutcome,
    /// As in `TableMove`.
    pub dtz: Option<i32>,
    /// The half-moves that already count towards the 50-move rule.
    pub clock: u16,
    /// Best first.
    pub moves: Vec<TableMove>,
}

/// Why a position is in no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Beyond {
    #[error("There are {pieces} pieces on the board, and the endgame tables go up to {most}")]
    Pieces { pieces: usize, most: usize },
    #[error("Endgame tables have no position in which a side may still castle")]
    Castling,
}

pub type Lookup = Result<Probe, Beyond>;

impl Tablebases {
    /// `folders` is one folder, or several that are joined as in `PATH`. The folders just inside them count too.
    pub fn open(folders: &Path) -> Result<Tablebases, TableError> {
        let listed = if folders.is_dir() { vec![folders.to_owned()] } else { env::split_paths(folders).collect() };
        let entries = |folder: &Path| fs::read_dir(folder).map(|entries| entries.flatten().map(|entry| entry.path()));
        let mut files = BTreeMap::new();
        for folder in listed {
            let found =
                entries(&folder).map_err(|why| TableError::new(&folder, TableFault::Unreadable(describe(&why))))?;
            for path in found.flat_map(|path| entries(&path).into_iter().flatten().chain([path])) {
                let kind = path
                    .extension()
                    .and_then(|it| TableKind::ALL.into_iter().find(|kind| it.eq_ignore_ascii_case(kind.extension())));
                let material = path.file_stem().and_then(|stem| Material::named(stem.to_str()?));
                if let Some(key) = material.map(Material::normalised).zip(kind) {
                    files.entry(key).or_insert(TableFile { path, opened: OnceLock::new() });
                }
            }
        }
        let with_outcomes = files.keys().filter(|(_, kind)| *kind == TableKind::Outcomes);
        let most_pieces = with_outcomes.map(|(material, _)| material.pieces()).max();
        let most_pieces = most_pieces.ok_or_else(|| TableError::new(folders, TableFault::NoTables))?;
        Ok(Tablebases { files, most_pieces, fault: OnceLock::new() })
    }

    /// With the kings.
    pub fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Reads the heading of each file in turn, and checks that and the file's length.
    pub fn check_each(&self) -> impl Iterator<Item = Result<(), TableError>> {
        self.files.iter().map(|(&(material, kind), file)| Table::open(&file.path, material, kind).map(drop))
    }

    /// The first fault in a file that `outcome` or `moves` has met since this was last asked.
    pub fn take_fault(&mut self) -> Option<TableError> {
        self.fault.take()
    }

    fn table(&self, position: &Position, kind: TableKind) -> Result<&Table, TableError> {
        let material = Material::of(position.board()).normalised();
        let missing = || TableError { place: format!("{material}.{}", kind.extension()), fault: TableFault::Missing };
        let file = self.files.get(&(material, kind)).ok_or_else(missing)?;
        file.opened.get_or_init(|| Table::open(&file.path, material, kind)).as_ref().map_err(Clone::clone)
    }

    /// Whether it has few enough pieces, and no right to castle.
    #[inline]
    pub fn may_hold(&self, position: &Position) -> bool {
        position.board().occupied().len() as usize <= self.most_pieces && position.to_setup().castling.is_empty()
    }

    fn for_search<T>(&self, position: &Position, ask: impl FnOnce() -> Result<T, TableError>) -> Option<T> {
        let found = unless_missing(self.may_hold(position).then(ask)?);
        found.map_err(|error| self.fault.set(error)).ok()?
    }

    /// None if the tables cannot tell. A search goes on without them, and `take_fault` says why.
    pub fn outcome(&self, position: &Position) -> Option<TableOutcome> {
        self.for_search(position, || self.true_outcome(position))
    }

    /// Every legal move, best first. Empty if the tables cannot tell.
    pub fn moves(&self, position: &Position) -> Vec<TableMove> {
        self.for_search(position, || self.ranked_moves(position)).unwrap_or_default()
    }

    fn ranked_moves(&self, position: &Position) -> Result<Vec<TableMove>, TableError> {
        let mut moves: Vec<TableMove> =
            position.legal_moves().map(|mv| self.table_move(position, mv)).collect::<Result<_, _>>()?;
        // The quickest win and the slowest loss both have the lowest signed distance.
        moves.sort_by_key(|known| (Reverse((known.outcome, known.mates)), known.dtz.unwrap_or(i32::MAX)));
        Ok(moves)
    }

    pub fn probe(&self, position: &Position) -> Result<Lookup, TableError> {
        let pieces = position.board().occupied().len() as usize;
        if pieces > self.most_pieces {
            return Ok(Err(Beyond::Pieces { pieces, most: self.most_pieces }));
        } else if !self.may_hold(position) {
            return Ok(Err(Beyond::Castling));
        }
        let (outcome, dtz) = (self.true_outcome(position)?, unless_missing(self.true_distance(position))?);
        Ok(Ok(Probe { outcome, dtz, clock: position.halfmove_clock(), moves: self.ranked_moves(position)? }))
    }
}
