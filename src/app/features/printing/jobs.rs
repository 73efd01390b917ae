//! The work of writing a picture or a printout.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;

use crate::game::Content;
use crate::library::FoundGames;
use crate::picture::{ImageFormat, Scene};
use crate::print::{Options, Paper, PrintFormat, PrintedFindings};

#[derive(Clone)]
pub(crate) enum Games {
    One(Arc<Content>),
    Listed(Arc<FoundGames>),
    Exercises(Arc<[Content]>),
}

#[derive(Clone)]
pub(crate) enum Subject {
    Position(Box<Scene>, ImageFormat),
    Games(Games, PrintFormat, Box<Options>),
    Findings(PrintedFindings, PrintFormat, Paper),
    Pgn(Arc<[Content]>),
}

#[derive(Clone)]
pub(crate) struct WritePrintout {
    pub subject: Subject,
    pub to: PathBuf,
    pub may_replace: bool,
}

pub(crate) enum Written {
    Done {
        /// What the file holds, such as "3 games on 2 pages".
        summary: String,
        warnings: Vec<String>,
    },
    /// Nothing was written, as the file is there already.
    FileExists,
}

impl Job for WritePrintout {
    /// The percentage of the games that are done.
    type Progress = usize;
    type Answer = Written;
}
