//! Fetching a player's games into a file, which only ever grows.

mod chess_com;
mod collection;
mod coverage;
mod lichess;
mod stream;

use std::path::PathBuf;

pub(crate) use collection::Collection;
pub(super) use collection::ensure_takes_pgn;
pub(crate) use stream::PgnStream;
pub(super) use stream::{ArrivedGame, GameFitness};

use self::coverage::{Coverage, MetGame};
use super::{Client, OnlineError, Site, UserName};
use crate::text::{counted, join_words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GamesWanted {
    pub site: Site,
    pub player: UserName,
    /// Only so many of the latest, whether or not the file has them already.
    pub most: Option<usize>,
    /// In seconds since 1970.
    pub since: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FetchTally {
    /// Those that are safely in the file.
    pub added: usize,
    /// Those that have come, and will be written with the next batch.
    pub waiting: usize,
    /// How many the file holds in all.
    pub total: usize,
    pub variants: usize,
    pub unfinished: usize,
    pub unreadable: usize,
    /// The number in the file of the newest added game that has moves, once it is there.
    pub first: Option<usize>,
    /// Why the fetch ended early.
    pub trouble: Option<OnlineError>,
}

impl FetchTally {
    /// `place` names the file.
    pub fn words(&self, place: &str) -> String {
        let mut sentences = Vec::from_iter(self.trouble.as_ref().map(ToString::to_string));
        sentences.extend(match (self.added, &self.trouble) {
            (0, Some(_)) => None,
            (0, None) if self.total == 0 => Some("There are no games to fetch".into()),
            (0, None) => Some(format!("No new games: {place} has {}", self.total)),
            (added, None) if added == self.total => Some(format!("Added {} to {place}", counted(added, "game"))),
            (added, None) => Some(format!("Added {} to {place}, which now has {}", counted(added, "game"), self.total)),
            (added, Some(_)) => Some(format!("Added {} to {place}; fetch again for the rest", counted(added, "game"))),
        });
        let kinds = [
            (self.variants, "variant game"),
            (self.unfinished, "unfinished game"),
            (self.unreadable, "unreadable game"),
        ];
        let left_out =
            Vec::from_iter(kinds.into_iter().filter(|kind| kind.0 > 0).map(|(count, noun)| counted(count, noun)));
        sentences.extend((!left_out.is_empty()).then(|| format!("Left out {}", join_words(left_out, "and"))));
        sentences.join(". ")
    }
}

/// One fetch, which goes from the newest game back in time.
struct Fetch<'a, 'out> {
    client: &'a Client,
    wanted: &'a GamesWanted,
    collection: &'a mut Collection<'out>,
    coverage: Coverage,
    tally: FetchTally,
    first: Option<String>,
    report: &'a mut dyn FnMut(&FetchTally),
}

/// Adds the games that `collection` lacks. Whatever goes wrong, the whole games that came are kept.
pub(crate) fn fetch_games(
    client: &Client,
    wanted: &GamesWanted,
    collection: &mut Collection<'_>,
    report: &mut dyn FnMut(&FetchTally),
) -> FetchTally {
    let record: Option<PathBuf> = collection.path().map(|path| Coverage::file(client, wanted, path));
    let coverage = record.as_ref().and_then(|record| Coverage::load(client, record, collection)).unwrap_or_default();
    let mut fetch = Fetch { client, wanted, collection, coverage, tally: FetchTally::default(), first: None, report };
    let walked = match wanted.site {
        Site::Lichess => fetch.walk_lichess(),
        Site::ChessCom => fetch.walk_chess_com(),
    };
    let written = fetch.write();
    if let (Some(record), Ok(())) = (&record, &written) {
        fetch.coverage.store(client, record);
    }
    FetchTally { trouble: written.and(walked).err(), waiting: 0, ..fetch.tally }
}

impl Fetch<'_, '_> {
    /// How many more are wanted, once every game from `time` on has been met.
    fn still_wanted(&self, time: i64) -> Option<usize> {
        self.wanted.most.map(|most| most.saturating_sub(self.coverage.count(time..)))
    }

    /// `time` is its place in the site's order.
    fn take(&mut self, game: ArrivedGame, time: i64) -> Result<(), OnlineError> {
        if game.fitness == GameFitness::Unfinished {
            self.tally.unfinished += 1;
            return Ok(());
        }
        let is_new = self.coverage.meet(&game.id, MetGame { time, is_kept: game.fitness == GameFitness::Sound });
        match game.fitness {
            GameFitness::Variant(_) => self.tally.variants += usize::from(is_new),
            GameFitness::Unreadable(_) => self.tally.unreadable += usize::from(is_new),
            GameFitness::Aborted | GameFitness::Unfinished => self.tally.unfinished += usize::from(is_new),
            GameFitness::Sound if self.collection.has(&game.id) => {}
            GameFitness::Sound => {
                let is_first = self.first.is_none() && game.has_moves;
                if is_first {
                    self.first = Some(game.id.clone());
                }
                self.collection.add(game);
                self.tally.waiting += 1;
                if is_first || self.collection.is_due() {
                    self.write()?;
                }
                (self.report)(&self.tally);
            }
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), OnlineError> {
        self.tally.added += self.collection.write()?;
        (self.tally.waiting, self.tally.total) = (0, self.collection.count());
        self.tally.first = self.first.as_ref().and_then(|id| self.collection.number_of(id));
        Ok(())
    }
}
