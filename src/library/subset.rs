//! Some games of a file by their numbers, which mean something only while the file stays as it is.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::{Error, Hit, Index, Query};
use crate::storage::{FileError, FileStamp};

/// One state of a file or a folder. The default is none that they can be in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edition(pub(super) FileStamp);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Subset {
    /// Counted from 0, in the order in which they are best shown.
    pub games: Arc<[u32]>,
    pub edition: Edition,
}

impl Subset {
    /// Those of `hits` that it has: in its own order, or else in theirs.
    pub fn narrow(&self, hits: &[Hit], has_own_order: bool) -> Vec<Hit> {
        let mut ranks = vec![u32::MAX; self.games.iter().max().map_or(0, |&last| last as usize + 1)];
        self.games.iter().zip(0..).for_each(|(&game, rank)| ranks[game as usize] = rank);
        let rank = |hit: &Hit| ranks.get(hit.game as usize).copied().unwrap_or(u32::MAX);
        let mut kept = Vec::from_iter(hits.iter().copied().filter(|hit| rank(hit) != u32::MAX));
        if has_own_order {
            kept.sort_unstable_by_key(rank);
        }
        kept
    }
}

/// Tells quickly whether a game is among some. With none, every game is.
pub(super) struct Sieve(Option<Vec<bool>>);

impl Sieve {
    pub fn of(games: Option<impl IntoIterator<Item = u32>>, index: &Index) -> Sieve {
        Sieve(games.map(|games| {
            let mut has = vec![false; index.games()];
            games.into_iter().for_each(|game| has.get_mut(game as usize).into_iter().for_each(|has| *has = true));
            has
        }))
    }

    pub fn of_subset(subset: Option<&Subset>, index: &Index) -> Sieve {
        Sieve::of(subset.map(|subset| subset.games.iter().copied()), index)
    }

    pub fn has(&self, game: usize) -> bool {
        self.0.as_ref().is_none_or(|has| has.get(game) == Some(&true))
    }
}

impl Index {
    /// The state of the file that the index is of.
    pub fn edition(&self) -> Edition {
        Edition(self.stamp())
    }

    /// The files that have `hits`, by name. With each come its own games among them, counted from 0 and sorted.
    pub fn by_file(&self, hits: impl IntoIterator<Item = Hit>) -> Vec<(&Path, Vec<usize>)> {
        // Bytes are compared much faster than paths, which are taken apart first.
        let mut files = HashMap::<&std::ffi::OsStr, Vec<usize>>::new();
        for home in hits.into_iter().filter_map(|hit| self.home_of(hit)) {
            files.entry(home.path.as_os_str()).or_default().push(home.number - 1);
        }
        files.values_mut().for_each(|games| games.sort_unstable());
        let mut files = Vec::from_iter(files.into_iter().map(|(path, games)| (Path::new(path), games)));
        files.sort_unstable_by_key(|file| file.0);
        files
    }

    /// Refuses to write `hits` to a file that any of them comes from.
    pub fn ensure_none_from(&self, hits: &[Hit], to: &Path) -> Result<(), FileError> {
        let is_target = |(path, _): &(&Path, _)| same_file::is_same_file(to, path).unwrap_or(false);
        if self.by_file(hits.iter().copied()).iter().any(is_target) {
            return Err(FileError::new(to, "The games come from this file: choose another name"));
        }
        Ok(())
    }

    pub fn subset(&self, hits: impl IntoIterator<Item = Hit>) -> Subset {
        Subset { games: hits.into_iter().map(|hit| hit.game).collect(), edition: self.edition() }
    }

    /// Refuses numbers that were given to the games of another state of the file.
    pub fn ensure_edition(&self, edition: Edition) -> Result<(), Error> {
        if edition != self.edition() || !self.is_current() {
            return Err(FileError::new(self.path(), "The file has changed since the games were chosen").into());
        }
        Ok(())
    }

    /// In the file's order.
    pub fn search_within(&self, query: &Query, subset: Option<&Subset>) -> Result<Vec<Hit>, Error> {
        let hits = self.search(query)?;
        Ok(subset.map(|subset| subset.narrow(&hits, false)).unwrap_or(hits))
    }
}
