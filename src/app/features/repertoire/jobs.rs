//! What the feature asks of the disk.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;
use crate::coach::training::repertoire::{Departures, Gap, Repertoire, RepertoireFile};
use crate::coach::training::{Profile, Progress};
use crate::storage::Opened;

#[derive(Clone)]
pub(crate) struct OpenRepertoire(pub RepertoireFile, pub Profile);

/// A repertoire, and the progress that was made in it.
pub(crate) struct Studied {
    pub repertoire: Arc<Repertoire>,
    pub progress: Progress,
}

impl Job for OpenRepertoire {
    type Progress = String;
    type Answer = Studied;
}

#[derive(Clone)]
pub(crate) struct FindGaps {
    pub repertoire: Arc<Repertoire>,
    pub reference: PathBuf,
    pub cache_megabytes: u64,
}

impl Job for FindGaps {
    type Progress = String;
    type Answer = Vec<Gap>;
}

#[derive(Clone)]
pub(crate) struct CompareGames {
    pub repertoire: Arc<Repertoire>,
    pub games: PathBuf,
    pub player: String,
}

impl Job for CompareGames {
    type Progress = String;
    type Answer = Departures;
}

/// Opens a game of the file, counted from 1.
#[derive(Clone)]
pub(crate) struct OpenChapter(pub PathBuf, pub usize);

impl Job for OpenChapter {
    type Progress = String;
    type Answer = Opened;
}
