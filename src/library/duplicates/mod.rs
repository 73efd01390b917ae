//! Games that a file has more than once: the same players and moves, or the same moves as far as one copy goes.
//!
//! The index finds those that may be the same, and the games' own text settles the doubtful ones.

mod likeness;
mod merging;
mod search;
mod sitting;

use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use self::merging::Merger;
use super::{Error, Hit, Index};
use crate::game::files::Entry;

/// Games that are the same, in the file's order.
pub(crate) type Copies = Vec<Hit>;

/// One of several games that may be the same.
#[derive(Clone, Copy)]
struct PossibleCopy {
    game: u32,
    plies: u32,
    /// Its moves are too few or too drawish to show that it was not played a second time.
    is_doubtful: bool,
    is_broken: bool,
}

/// Nothing is compared with more games than this, which keeps the work in step with the file.
const MOST_RIVALS: usize = 256;

/// Among more games than this, statistics do not stop to look for duplicates.
const MOST_SIFTED: usize = 20_000;

impl Index {
    /// How many of `hits` only repeat another, or 0 if they are too many for that to be told in a moment.
    pub fn copies_at_a_glance(&self, hits: &[Hit], stop: &AtomicBool) -> Result<usize, Error> {
        Ok(if hits.len() > MOST_SIFTED { 0 } else { hits.len() - self.distinct(hits, stop)?.len() })
    }

    /// The groups among `hits`, in the order of their first games.
    pub fn duplicates(&self, hits: &[Hit], stop: &AtomicBool) -> Result<Vec<Copies>, Error> {
        let mut groups = sitting::settle(self, search::candidates(self, hits)?, stop)?;
        groups.iter_mut().for_each(|group| group.sort_unstable_by_key(|hit| hit.game));
        groups.sort_unstable_by_key(|group| group[0].game);
        Ok(groups)
    }

    /// `hits` with each game only once, as the longest of its copies.
    pub fn distinct(&self, hits: &[Hit], stop: &AtomicBool) -> Result<Vec<Hit>, Error> {
        let groups = sitting::settle(self, search::candidates(self, hits)?, stop)?;
        let mut copies = Vec::from_iter(groups.iter().flat_map(|group| &group[1..]).map(|hit| hit.game));
        copies.sort_unstable();
        Ok(hits.iter().copied().filter(|hit| copies.binary_search(&hit.game).is_err()).collect())
    }

    /// Gives `take` the text of each of `games`, in the file's order.
    fn read_games(
        &self,
        games: impl Iterator<Item = u32>,
        stop: &AtomicBool,
        mut take: impl FnMut(u32, Entry),
    ) -> Result<(), Error> {
        let mut hits = Vec::from_iter(games.map(hit_of));
        hits.sort_unstable_by_key(|hit| hit.game);
        if hits.is_empty() {
            return Ok(());
        }
        let places = self.places(&hits)?;
        for (entry, hit) in self.entries(&places)?.zip(&hits) {
            if stop.load(Ordering::Relaxed) {
                return Err(Error::Cancelled);
            }
            take(hit.game, entry?);
        }
        Ok(())
    }
}

fn hit_of(game: u32) -> Hit {
    Hit::whole_game(game as usize + 1)
}
