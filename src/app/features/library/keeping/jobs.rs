//! The work of changing a file of games.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;
use crate::app::features::library::Listing;
use crate::engine::EngineSpec;
use crate::library::{Chore, FoundGames, Proposal};
use crate::storage::{Change, LastChange, Origin, Relocation};

/// Works out what a chore would do to the listed games, and writes nothing.
#[derive(Clone)]
pub(crate) struct PlanChore {
    pub listing: Listing,
    pub chore: Chore,
}

impl Job for PlanChore {
    type Progress = ();
    type Answer = Proposal;
}

#[derive(Clone)]
pub(crate) struct MakeChange {
    pub change: Arc<Change>,
    /// Where the games of the tabs come from.
    pub open: Vec<Origin>,
}

impl Job for MakeChange {
    type Progress = ();
    type Answer = Vec<Relocation>;
}

/// Of one file, or of any.
#[derive(Clone)]
pub(crate) struct FindLastChange(pub Option<PathBuf>);

impl Job for FindLastChange {
    type Progress = ();
    type Answer = Option<LastChange>;
}

#[derive(Clone)]
pub(crate) struct UndoChange {
    pub change: LastChange,
    pub open: Vec<Origin>,
}

impl Job for UndoChange {
    type Progress = ();
    type Answer = Vec<Relocation>;
}

/// Writes the games that a change removed to a new file, and answers with its name.
#[derive(Clone)]
pub(crate) struct RescueGames(pub LastChange);

impl Job for RescueGames {
    type Progress = ();
    type Answer = PathBuf;
}

#[derive(Clone)]
pub(crate) struct ReviewListed {
    pub engine: EngineSpec,
    pub games: FoundGames,
}

#[derive(Default)]
pub(crate) struct ReviewedGames {
    /// It writes the reviews into their file. None if there are none.
    pub change: Option<Arc<Change>>,
    /// How many had a review already, and how many are broken or have no moves.
    pub known: usize,
    pub unfit: usize,
    /// Why the engine gave up before the last game.
    pub failure: Option<String>,
}

impl Job for ReviewListed {
    /// How many games are done.
    type Progress = usize;
    type Answer = ReviewedGames;

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.engine)
    }
}
