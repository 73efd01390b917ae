//! What fetching asks of the sites.

use std::path::PathBuf;

use crate::app::core::Job;
use crate::online::{FetchTally, GamesWanted, PuzzleDownload, Sites};
use crate::storage::Opened;

/// Adds a player's games to a file. When it is hurried, it answers with what it has kept.
#[derive(Clone)]
pub(crate) struct FetchGames {
    pub sites: Sites,
    pub wanted: GamesWanted,
    pub file: PathBuf,
}

pub(crate) enum FetchNews {
    /// So many new games have come.
    Count(usize),
    /// The newest of them is in the file, with this number.
    First(usize, Box<Opened>),
}

impl Job for FetchGames {
    type Progress = FetchNews;
    type Answer = FetchTally;
}

#[derive(Clone)]
pub(crate) struct FetchPuzzles(pub Sites);

impl Job for FetchPuzzles {
    type Progress = PuzzleDownload;
    /// A sentence on what is now there.
    type Answer = String;
}
