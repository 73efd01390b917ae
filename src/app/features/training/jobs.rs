//! What training asks of the disk. What it reports on the way is a warning for the user.

use std::path::PathBuf;

use crate::app::core::Job;
use crate::coach::training::{Batch, Day, Filter, Profile, Progress, PuzzlePool};

/// Reads a file's lesson, or its next few drills.
#[derive(Clone)]
pub(crate) struct ReadBatch {
    pub path: PathBuf,
    pub filter: Filter,
    pub profile: Profile,
    pub today: Day,
}

impl Job for ReadBatch {
    type Progress = String;
    type Answer = Batch;
}

/// Reads the learner's progress, and what suits it of Lichess's puzzles if those have been downloaded.
#[derive(Clone)]
pub(crate) struct ReadPuzzlePool(pub Profile, pub Filter);

impl Job for ReadPuzzlePool {
    type Progress = String;
    type Answer = (Progress, PuzzlePool);
}
