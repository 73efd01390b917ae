//! Fetching what a link to Lichess leads to, which more than one feature does.

use std::path::PathBuf;

use super::{Core, Job};
use crate::online::{LichessPage, Sites};
use crate::storage::Opened;

/// A study or a broadcast is kept in `file`, in place of its last download. A lone game is kept nowhere.
#[derive(Clone)]
pub(crate) struct FetchLink {
    pub sites: Sites,
    pub page: LichessPage,
    pub file: Option<PathBuf>,
}

pub(crate) struct FetchedLink {
    /// The game that the link named, or else the first.
    pub opened: Opened,
    /// Its number, if the link named one of several.
    pub number: Option<usize>,
    pub notes: Vec<String>,
}

impl Job for FetchLink {
    type Progress = String;
    type Answer = FetchedLink;
}

impl Core {
    pub fn fetching(&self, page: LichessPage) -> FetchLink {
        FetchLink { sites: self.settings.sites(), file: page.file_name().map(|name| self.online_file(&name)), page }
    }

    pub fn online_file(&self, name: &str) -> PathBuf {
        self.settings.online_folder(&self.home).join(name)
    }

    /// Returns a path as the user would type it.
    pub fn short_path(&self, path: &std::path::Path) -> String {
        path.strip_prefix(&self.home)
            .map_or(path.to_owned(), |rest| PathBuf::from("~").join(rest))
            .display()
            .to_string()
    }
}
