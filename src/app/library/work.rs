//! What the library asks of its worker, and the answers.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::JobId;
use crate::chess::Position;
use crate::game::Content;
use crate::game::files::Format;
use crate::library::{Exploration, GameRow, Hit, Openings, Order, PlayerMatch, Query, Statistics};
use crate::storage::{Opened, Saved};

/// Which games of which file, in what order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Search {
    pub path: PathBuf,
    pub query: Query,
    pub order: Order,
}

impl Search {
    pub fn all_of(path: PathBuf) -> Search {
        Search { path, ..Search::default() }
    }
}

/// What is on the screen. The worker answers whenever a wish changes, and again as its file's index grows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wishes {
    /// With the rows that are wanted.
    pub list: Option<(Search, Range<usize>)>,
    pub explorer: Option<(PathBuf, Position)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pick {
    Hit(Hit),
    /// This row of the matches, which the user has not seen yet.
    Row(usize),
    /// Some rows on from game `number`; or so many games on in the file, if that one does not match.
    Step {
        number: usize,
        rows: isize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Task {
    Open(Pick),
    Count,
    Export { to: PathBuf, format: Format, replaces: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LibraryEffect {
    Configure { megabytes: u64, openings: Option<PathBuf> },
    Wish(Box<Wishes>),
    Do { job: JobId, search: Box<Search>, task: Task },
    Append { job: JobId, content: Arc<Content>, path: PathBuf, format: Format },
    StopIndexing,
    ResumeIndexing,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Indexing {
    Running {
        percent: usize,
    },
    Stopped,
    /// With the reason, if the file could not be read to its end.
    Done(Option<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct ListPage {
    pub indexing: Indexing,
    /// So far.
    pub games: usize,
    pub broken: usize,
    pub matches: usize,
    /// Which of the matches `rows` starts with.
    pub first: usize,
    pub rows: Vec<GameRow>,
    /// The spellings that were found for each name in the search.
    pub players: Vec<PlayerMatch>,
}

#[derive(Debug)]
pub(crate) enum LibraryMsg {
    Openings(Result<Openings, String>),
    Listed {
        search: Box<Search>,
        page: Result<ListPage, String>,
    },
    Explored {
        path: PathBuf,
        position: Position,
        answer: Result<(Exploration, Indexing), String>,
    },
    /// `place` is the game's row among the matches, and their number.
    Opened {
        job: JobId,
        opened: Box<Opened>,
        hit: Hit,
        place: Option<(usize, usize)>,
    },
    Counted {
        job: JobId,
        statistics: Statistics,
    },
    /// `cut_short` counts the broken games of which the format could hold only the sound part.
    Exported {
        job: JobId,
        to: PathBuf,
        games: usize,
        cut_short: usize,
    },
    Exists {
        job: JobId,
        search: Box<Search>,
        to: PathBuf,
    },
    Appended {
        job: JobId,
        saved: Saved,
    },
    Failed {
        job: JobId,
        why: String,
    },
}
