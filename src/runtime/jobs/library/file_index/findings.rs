//! A search of one index, which is made a stretch at a time so that it can be shown as it goes, and stopped.

use crate::app::features::library::{Listing, Searching};
use crate::library::{Error, Hit, Index, Order, Query};

#[derive(Default)]
pub(super) struct SearchSoFar {
    query: Query,
    /// In the file's order.
    hits: Vec<Hit>,
    /// How many games have been looked at.
    searched: usize,
    sorted: Option<(Order, Vec<Hit>)>,
    pub is_stopped: bool,
}

impl SearchSoFar {
    /// Starts afresh, unless this is the search that is under way.
    pub fn turn_to(&mut self, query: &Query) {
        if self.query != *query {
            *self = SearchSoFar { query: query.clone(), ..SearchSoFar::default() };
        }
    }

    /// Keeps what is still true now that the index has more games.
    pub fn note_growth(&mut self) {
        if !self.query.is_settled_by_each_game() {
            (self.hits, self.searched, self.sorted) = Default::default();
        }
    }

    pub fn state(&self, index: &Index) -> Searching {
        let percent = 100 * self.searched / index.games().max(1);
        match self.is_stopped {
            _ if self.searched >= index.games() => Searching::Done,
            true => Searching::Stopped { percent },
            false => Searching::Running { percent },
        }
    }

    pub fn search_on(&mut self, index: &Index) -> Result<(), Error> {
        let more = index.search_on(&self.query, &mut self.searched)?;
        if !more.is_empty() {
            self.hits.extend(more);
            self.sorted = None;
        }
        Ok(())
    }

    pub fn in_order(&mut self, index: &Index, &Listing { order, .. }: &Listing) -> Result<&[Hit], Error> {
        if order == Order::default() {
            return Ok(&self.hits);
        }
        let sorted = match self.sorted.take_if(|sorted| sorted.0 == order) {
            Some(sorted) => sorted,
            None => (order, index.sorted(self.hits.clone(), order)?),
        };
        Ok(&self.sorted.insert(sorted).1)
    }
}
