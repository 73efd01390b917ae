//! What a report asks of the disk and the engine.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;
use crate::coach::report::{Report, ReportProgress};
use crate::engine::EngineSpec;

#[derive(Clone)]
pub(crate) struct ListPlayers(pub PathBuf);

impl Job for ListPlayers {
    type Progress = ();
    /// Each with their number of games.
    type Answer = Vec<(String, usize)>;
}

/// Reviews those of the player's games that need it, and adds them all up.
#[derive(Clone)]
pub(crate) struct MakeReport {
    pub engine: EngineSpec,
    pub path: PathBuf,
    pub player: String,
}

impl Job for MakeReport {
    type Progress = ReportProgress;
    type Answer = Arc<Report>;

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.engine)
    }
}
