//! What the library asks of the index service.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::core::Job;
use crate::chess::Position;
use crate::game::Content;
use crate::game::files::Format;
use crate::library::{
    Edition, Exploration, FoundGames, GameRow, Grouping, Hit, Openings, Order, PlayerMatch, Query, Statistics, Subset,
};
use crate::storage::{Opened, Saved};

/// Which games of which file, in what order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Listing {
    pub path: PathBuf,
    pub query: Query,
    pub order: Order,
    /// Only these of the matches. With the default order, they keep their own.
    pub subset: Option<Subset>,
}

impl Listing {
    pub fn all_of(path: PathBuf) -> Listing {
        Listing { path, ..Listing::default() }
    }

    pub fn is_narrowed(&self) -> bool {
        self.query != Query::default() || self.subset.is_some()
    }

    /// Returns its subset if that was taken of this edition of the file.
    pub fn subset_of(&self, edition: Edition) -> Option<&Subset> {
        self.subset.as_ref().filter(|subset| subset.edition == edition)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Indexing {
    Running {
        percent: usize,
    },
    Stopped,
    /// It holds the reason if the file could not be read to its end.
    Done(Option<String>),
}

/// Passes on the settings, and reads the user's own table of openings if they name one.
#[derive(Clone, PartialEq)]
pub(crate) struct ConfigureIndex {
    pub megabytes: u64,
    pub openings: Option<PathBuf>,
}

impl Job for ConfigureIndex {
    type Progress = ();
    type Answer = Option<Openings>;
}

#[derive(Clone, Copy)]
pub(crate) enum SwitchIndexing {
    Stop,
    Resume,
}

impl Job for SwitchIndexing {
    type Progress = ();
    type Answer = ();
}

/// Reports these rows of a list, and again whenever its file's index grows, until it is cancelled.
#[derive(Clone, PartialEq)]
pub(crate) struct WatchList {
    pub listing: Listing,
    pub window: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct ListPage {
    pub indexing: Indexing,
    pub searching: super::Searching,
    /// How many have been indexed so far.
    pub games: usize,
    pub broken: usize,
    pub matches: usize,
    /// Which of the matches `rows` starts with.
    pub first: usize,
    pub rows: Vec<GameRow>,
    /// The spellings that were found for each name in the search.
    pub players: Vec<PlayerMatch>,
    pub edition: Edition,
}

impl Job for WatchList {
    type Progress = Result<ListPage, String>;
    type Answer = ();
}

/// Reports what was played from a position, in the same way.
#[derive(Clone, PartialEq)]
pub(crate) struct WatchPosition {
    pub games: Listing,
    pub position: Position,
}

pub(crate) type Explored = Result<(Exploration, Indexing), String>;

impl Job for WatchPosition {
    type Progress = Explored;
    type Answer = ();
}

#[derive(Clone)]
pub(crate) struct FetchGame {
    pub listing: Listing,
    pub pick: Pick,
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

pub(crate) struct Fetched {
    pub opened: Opened,
    pub hit: Hit,
    /// The game's row among the matches, and their number.
    pub place: Option<(usize, usize)>,
}

impl Job for FetchGame {
    type Progress = ();
    type Answer = Fetched;
}

#[derive(Clone)]
pub(crate) struct CountResults(pub Listing);

impl Job for CountResults {
    type Progress = ();
    type Answer = Statistics;
}

#[derive(Clone)]
pub(crate) struct ExportGames {
    pub listing: Listing,
    pub to: PathBuf,
    pub format: Format,
    pub may_replace: bool,
}

pub(crate) enum Exported {
    /// `cut_short` counts the broken games of which the format could hold only the sound part.
    Games { count: usize, cut_short: usize },
    /// Nothing was written, as the file is there already.
    FileExists,
}

impl Job for ExportGames {
    type Progress = ();
    type Answer = Exported;
}

/// Finds the numbers of the listed games, in their order.
#[derive(Clone)]
pub(crate) struct FindGames {
    pub listing: Listing,
    pub among: Among,
}

#[derive(Clone)]
pub(crate) enum Among {
    All,
    /// Those that one row of their statistics counts.
    Group(Grouping, String),
    /// One copy of each.
    Distinct,
}

impl Job for FindGames {
    type Progress = ();
    type Answer = Subset;
}

/// Finds where in their file the listed games are.
#[derive(Clone)]
pub(crate) struct LocateGames(pub Listing);

impl Job for LocateGames {
    type Progress = ();
    type Answer = FoundGames;
}

#[derive(Clone)]
pub(crate) struct AppendGame {
    pub content: Arc<Content>,
    pub path: PathBuf,
    pub format: Format,
}

impl Job for AppendGame {
    type Progress = ();
    type Answer = Saved;
}
