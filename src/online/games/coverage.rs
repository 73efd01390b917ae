//! Which stretch of a player's history a file is known to hold whole, so that it need not be asked for again.
//!
//! This is a cache. Without it, or once the file has lost a game, everything is fetched and compared afresh.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Collection, GamesWanted};
use crate::online::Client;
use crate::storage::{Access, fnv64, read_versioned, replace_file};

const VERSION: u64 = 1;

/// In seconds since 1970. Every finished game between the two has been met; of those at either end, perhaps not all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stretch {
    pub oldest: i64,
    pub newest: i64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct MetGame {
    pub time: i64,
    pub is_kept: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Coverage {
    version: u64,
    pub whole: Option<Stretch>,
    games: HashMap<String, MetGame>,
    /// The fetch has met something that it cannot be sure of, so the next starts afresh.
    #[serde(skip)]
    pub is_doubtful: bool,
    /// How many have been met at each time.
    #[serde(skip)]
    counts: BTreeMap<i64, usize>,
}

impl Default for Coverage {
    fn default() -> Coverage {
        Coverage { version: VERSION, whole: None, games: HashMap::new(), is_doubtful: false, counts: BTreeMap::new() }
    }
}

impl Coverage {
    pub fn file(client: &Client, wanted: &GamesWanted, games: &Path) -> PathBuf {
        let key = format!("{} {} {}", wanted.site, wanted.player.id(), games.display());
        client.folders.cache.join("fetched").join(format!("{:016x}.json", fnv64(key.as_bytes())))
    }

    pub fn load(client: &Client, file: &Path, collection: &Collection<'_>) -> Option<Coverage> {
        let stored: Coverage = read_versioned(&client.disk.read(file).ok()?, VERSION).ok()?;
        let (whole, mut coverage) = (stored.whole?, Coverage { whole: stored.whole, ..Coverage::default() });
        for (id, game) in stored.games.iter().filter(|(_, game)| (whole.oldest..=whole.newest).contains(&game.time)) {
            if game.is_kept && !collection.has(id) {
                return None;
            }
            coverage.meet(id, *game);
        }
        Some(coverage)
    }

    /// A failure costs only time, at the next fetch.
    pub fn store(&self, client: &Client, file: &Path) {
        let write = || -> io::Result<()> {
            file.parent().map(|folder| client.disk.make_folder(folder)).transpose()?;
            replace_file(&*client.disk, file, Access::Private, |out| Ok(serde_json::to_writer(out, self)?))
        };
        if self.is_doubtful {
            _ = client.disk.remove(file);
        } else if !self.games.is_empty() {
            _ = write();
        }
    }

    /// Returns whether it had not been met before.
    pub fn meet(&mut self, id: &str, game: MetGame) -> bool {
        let is_new = !self.games.contains_key(id);
        if is_new {
            self.games.insert(id.into(), game);
            *self.counts.entry(game.time).or_default() += 1;
        }
        is_new
    }

    pub fn has_met(&self, id: &str) -> bool {
        self.games.contains_key(id)
    }

    /// The time of the latest game that has been met before `time`.
    pub fn last_before(&self, time: i64) -> Option<i64> {
        self.counts.range(..time).next_back().map(|(&last, _)| last)
    }

    pub fn count(&self, times: impl RangeBounds<i64>) -> usize {
        self.counts.range(times).map(|(_, count)| count).sum()
    }
}
