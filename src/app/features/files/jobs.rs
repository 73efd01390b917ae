//! What the feature asks of the disk.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;
use crate::game::Content;
use crate::storage::{Conversion, FileError, FolderEntry, OpenedPath, Preview, SaveError, SaveTarget, Saved};

/// Finds something out for the file dialog.
#[derive(Clone)]
pub(crate) enum LookUp {
    Folder(PathBuf),
    Recent,
    Preview(PathBuf),
}

pub(crate) enum Found {
    Folder(PathBuf, Result<Vec<FolderEntry>, FileError>),
    Recent(Vec<PathBuf>),
    Preview(PathBuf, Result<Box<Preview>, FileError>),
}

impl Job for LookUp {
    type Progress = ();
    type Answer = Found;
}

#[derive(Clone)]
pub(crate) struct OpenGame {
    pub path: PathBuf,
    /// It is counted from 1.
    pub number: usize,
}

impl Job for OpenGame {
    type Progress = ();
    type Answer = OpenedPath;
}

/// Makes a new file of a ChessBase base's games. It never replaces one.
#[derive(Clone)]
pub(crate) struct ConvertBase {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Job for ConvertBase {
    /// In percent.
    type Progress = usize;
    /// With a sentence on each of the first faults.
    type Answer = (Conversion, Vec<String>);
}

#[derive(Clone)]
pub(crate) struct SaveGame {
    pub content: Arc<Content>,
    pub target: SaveTarget,
}

impl Job for SaveGame {
    type Progress = ();
    /// Each kind of error leads to a question of its own.
    type Answer = Result<Saved, SaveError>;
}
