//! Finding the spellings of a player's name in an index.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::index::{Block, ByText, Error, Index, TextTable};
use super::{NameRules, PlayerMatch, Query, WantedPlayer};
use crate::chess::Color;

/// The last few names that were looked up. A look-up reads every block, and one search needs it several times.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentPlayers(Arc<Mutex<VecDeque<(LookUp, PlayerMatch)>>>);

#[derive(Debug, PartialEq)]
struct LookUp {
    name: String,
    rules: NameRules,
    /// How far the index had grown.
    games: usize,
}

impl RecentPlayers {
    /// Enough for the four names of a query and the words of the list's filter.
    const MOST: usize = 8;

    fn get(&self, look_up: &LookUp) -> Option<PlayerMatch> {
        let recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.iter().find(|known| known.0 == *look_up).map(|known| known.1.clone())
    }

    fn add(&self, look_up: LookUp, found: PlayerMatch) {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.push_front((look_up, found));
        recent.truncate(RecentPlayers::MOST);
    }
}

/// The spellings that count as one player's, sorted.
pub(super) struct Spellings(Vec<String>);

impl Spellings {
    fn of(player: PlayerMatch) -> Spellings {
        let taken = player.spellings.into_iter().filter(|spelling| spelling.is_taken);
        let mut names: Vec<String> = taken.map(|spelling| spelling.name).collect();
        names.sort_unstable();
        Spellings(names)
    }

    /// For each of the block's players, whether it is one of these.
    pub fn among_players(&self, block: &Block) -> Result<ByText<bool>, Error> {
        Ok(block.table(TextTable::Players)?.map(|name| self.0.binary_search_by(|own| own.as_str().cmp(name)).is_ok()))
    }
}

impl Index {
    /// What the file has for each name in `query`. Whoever shows a search's games should show these too.
    pub fn players_of(&self, query: &Query) -> Result<Vec<PlayerMatch>, Error> {
        let names = [&query.player, &query.opponent, &query.sides.white, &query.sides.black];
        names.into_iter().filter_map(|name| self.player(name, &query.name_rules).transpose()).collect()
    }

    /// None if `name` is empty, and so asks for nobody in particular.
    pub(super) fn spellings_of(&self, name: &str, rules: &NameRules) -> Result<Option<Spellings>, Error> {
        Ok(self.player(name, rules)?.map(Spellings::of))
    }

    /// None unless `words` are a player's name, and more than parts of one.
    pub(super) fn spellings_if_a_name(&self, words: &str) -> Result<Option<Spellings>, Error> {
        let player = self.player(words, &NameRules::default())?;
        Ok(player.filter(|player| !player.is_loose).map(Spellings::of))
    }

    fn player(&self, name: &str, rules: &NameRules) -> Result<Option<PlayerMatch>, Error> {
        let Some(wanted) = WantedPlayer::new(name) else { return Ok(None) };
        let look_up = LookUp { name: name.into(), rules: rules.clone(), games: self.games() };
        if let Some(found) = self.recent_players.get(&look_up) {
            return Ok(Some(found));
        }
        let of_blocks = self.blocks().par_iter().map(|block| candidates_in(block, &wanted));
        let candidates = of_blocks.try_reduce(HashMap::new, |mut all, more| {
            more.into_iter().for_each(|(name, games)| *all.entry(name).or_default() += games);
            Ok(all)
        })?;
        let found = wanted.choose(candidates, rules);
        self.recent_players.add(look_up, found.clone());
        Ok(Some(found))
    }
}

/// The block's players who may be the wanted one, each with a number of games.
fn candidates_in(block: &Block, wanted: &WantedPlayer) -> Result<HashMap<String, usize>, Error> {
    let (names, mut scratch) = (block.table(TextTable::Players)?, String::new());
    let is_candidate = names.map(|name| !name.is_empty() && wanted.may_be(name, &mut scratch));
    let mut candidates = HashMap::new();
    if is_candidate.0.contains(&true) {
        let (players, mut games) = (block.players()?, vec![0; is_candidate.0.len()]);
        for game in 0..block.games() {
            for color in Color::ALL {
                games.get_mut(players[color].get(game) as usize).into_iter().for_each(|count| *count += 1);
            }
        }
        for (number, count) in (0..).zip(games).filter(|&(number, _)| is_candidate.get(number)) {
            *candidates.entry(names.get(number).to_owned()).or_default() += count;
        }
    }
    Ok(candidates)
}
