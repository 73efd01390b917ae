//! Some games of a file by their numbers, which mean something only while the file stays as it is.

use std::fs;
use std::sync::Arc;

use super::{Error, Hit, Index, Query};
use crate::storage::{FileError, FileStamp};

/// One state of a file. The default is none that a file can be in.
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
    /// The state of the file that the index is of, for as long as the file is still in it.
    pub fn edition(&self) -> Edition {
        let stamp = fs::metadata(self.path()).map(|metadata| FileStamp::of(&metadata));
        stamp.ok().filter(|_| self.is_current()).map(Edition).unwrap_or_default()
    }

    pub fn subset(&self, hits: impl IntoIterator<Item = Hit>) -> Subset {
        Subset { games: hits.into_iter().map(|hit| hit.game).collect(), edition: self.edition() }
    }

    /// Refuses numbers that were given to the games of another state of the file.
    pub fn ensure_edition(&self, edition: Edition) -> Result<(), Error> {
        if edition != self.edition() || edition == Edition::default() {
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
