//! What training asks of the disk. What each reports on the way is a warning for the user.

use std::path::PathBuf;

use crate::app::core::Job;
use crate::coach::training::{Batch, Day, Filter, Progress, Record};

#[derive(Clone)]
pub(crate) struct ReadProgress;

impl Job for ReadProgress {
    type Progress = String;
    type Answer = Progress;
}

#[derive(Clone)]
pub(crate) struct StoreResult(pub Record);

impl Job for StoreResult {
    type Progress = String;
    type Answer = ();
}

/// Reads a file's lesson, or its next few drills.
#[derive(Clone)]
pub(crate) struct ReadBatch {
    pub path: PathBuf,
    pub filter: Filter,
    pub today: Day,
}

impl Job for ReadBatch {
    type Progress = String;
    type Answer = Batch;
}
