//! Results by colour, opening, opponent and year.

use std::collections::HashMap;
use std::ops::AddAssign;

use serde::Serialize;

use super::index::{Block, Column, Error, Index, Numbers, TextTable, Texts};
use super::search::BlockMatch;
use super::subset::Sieve;
use super::{Date, Hit, Query, Subset, games};
use crate::chess::{ByColor, Color};
use crate::game::GameResult;

/// From one side's view. Unfinished games are among `games` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Tally {
    pub(super) fn add(&mut self, result: GameResult, side: Color) {
        self.games += 1;
        self.wins += usize::from(result == GameResult::Win(side));
        self.draws += usize::from(result == GameResult::Draw);
        self.losses += usize::from(result == GameResult::Win(!side));
    }

    /// Turns White's tally into that of `side`, and back.
    pub fn seen_by(self, side: Color) -> Tally {
        side.pick(self, Tally { wins: self.losses, losses: self.wins, ..self })
    }

    /// The points scored in the finished games, in percent.
    pub fn score(self) -> Option<usize> {
        let finished = self.wins + self.draws + self.losses;
        (100 * self.wins + 50 * self.draws + finished / 2).checked_div(finished)
    }

    /// Shares `width` among wins, draws and losses. All are 0 if no game is finished.
    pub fn shares(self, width: usize) -> [usize; 3] {
        let finished = self.wins + self.draws + self.losses;
        let up_to = |count: usize| (count * width + finished / 2).checked_div(finished).unwrap_or(0);
        let (wins, unbeaten) = (up_to(self.wins), up_to(self.wins + self.draws));
        [wins, unbeaten - wins, up_to(finished) - unbeaten]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grouping {
    Color,
    Opening,
    Opponent,
    Year,
}

impl Grouping {
    pub fn title(self) -> &'static str {
        match self {
            Grouping::Color => "Colour",
            Grouping::Opening => "Opening",
            Grouping::Opponent => "Opponent",
            Grouping::Year => "Year",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Group {
    pub by: Grouping,
    /// "?" for what the games do not say.
    pub key: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// From the side of the query's player, or else White's. Without a player there are no opponents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    pub total: Tally,
    /// The names that were taken for the player's, commonest first.
    pub names: Vec<String>,
    /// By grouping. Years are in order, and the others commonest first.
    pub groups: Vec<Group>,
    /// How many of the games only repeat another, if that was looked into.
    pub copies: usize,
}

impl Statistics {
    /// Each grouping, with its groups to show and the number left out. Only the years are all shown.
    pub fn sections(&self) -> impl Iterator<Item = (Grouping, &[Group], usize)> {
        const LONGEST: usize = 15;
        self.groups.chunk_by(|a, b| a.by == b.by).map(|groups| {
            let shown = if groups[0].by == Grouping::Year { groups.len() } else { groups.len().min(LONGEST) };
            (groups[0].by, &groups[..shown], groups.len() - shown)
        })
    }

    /// Whose results these are.
    pub fn heading(&self) -> String {
        let (games, shown) = (games(self.total.games), self.names.len().min(3));
        match self.names.len() - shown {
            _ if shown == 0 => format!("{games}, from White's side"),
            0 => format!("{games} of {}", self.names.join("; ")),
            more => format!("{games} of {} and {more} more", self.names[..shown].join("; ")),
        }
    }
}

/// The player's own names are tallied under no grouping.
type TallyKey<K> = (Option<Grouping>, K);
type Tallies<K> = HashMap<TallyKey<K>, Tally>;

impl Index {
    #[cfg(test)]
    pub fn statistics(&self, query: &Query) -> Result<Statistics, Error> {
        self.statistics_within(query, None)
    }

    pub fn statistics_within(&self, query: &Query, subset: Option<&Subset>) -> Result<Statistics, Error> {
        let sieve = Sieve::of_subset(subset, self);
        let (all, has_player) = (std::sync::Mutex::new(Tallies::<String>::new()), !query.player.trim().is_empty());
        self.scan(query, |block, mut found| {
            found.retain(|found| sieve.has(block.anchor.game + found.game));
            let part = tally_block(block, &found, has_player)?;
            let mut all = all.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            part.into_iter().for_each(|(key, tally)| *all.entry(key).or_default() += tally);
            Ok(())
        })?;
        let mut all = Vec::from_iter(all.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()));
        all.sort_by_cached_key(|((by, key), tally)| {
            let rank = match by {
                Some(Grouping::Color) => usize::from(key != "white"),
                Some(Grouping::Year) => key.parse().unwrap_or(usize::MAX),
                _ => usize::MAX - tally.games,
            };
            (*by, rank, key.clone())
        });
        let mut statistics = Statistics::default();
        for ((by, key), tally) in all {
            match by {
                Some(by) => statistics.groups.push(Group { by, key, tally }),
                None => statistics.names.push(key),
            }
            if by == Some(Grouping::Color) {
                statistics.total += tally;
            }
        }
        Ok(statistics)
    }

    /// The games that one row of the statistics counts, in the file's order.
    pub fn games_of_group(&self, query: &Query, by: Grouping, key: &str) -> Result<Vec<Hit>, Error> {
        let of_block = |block: &Block, found: Vec<BlockMatch>| {
            let keys = GroupKeys::of(block)?;
            let own = found.iter().filter(|found| keys.spelled(Some(by), keys.number(Some(by), found)) == key);
            Ok(Vec::from_iter(own.map(|found| found.hit(block))))
        };
        Ok(self.scan(query, of_block)?.concat())
    }
}

/// What a block's games are grouped by.
struct GroupKeys {
    players: ByColor<Numbers>,
    openings: Numbers,
    dates: Numbers,
    names: Texts,
    opening_names: Texts,
}

impl GroupKeys {
    fn of(block: &Block) -> Result<GroupKeys, Error> {
        Ok(GroupKeys {
            players: block.players()?,
            openings: block.column(Column::Opening)?,
            dates: block.column(Column::Date)?,
            names: block.table(TextTable::Players)?,
            opening_names: block.table(TextTable::Openings)?,
        })
    }

    fn number(&self, by: Option<Grouping>, &BlockMatch { game, side, .. }: &BlockMatch) -> u64 {
        match by {
            Some(Grouping::Color) => side.index() as u64,
            Some(Grouping::Opening) => self.openings.get(game),
            Some(Grouping::Year) => Date(self.dates.get(game) as u32).year().unwrap_or(0).into(),
            Some(Grouping::Opponent) => self.players[!side].get(game),
            None => self.players[side].get(game),
        }
    }

    fn spelled(&self, by: Option<Grouping>, number: u64) -> String {
        match by {
            Some(Grouping::Color) => if number == 0 { "white" } else { "black" }.to_owned(),
            _ if number == 0 => "?".to_owned(),
            Some(Grouping::Year) => format!("{number}"),
            Some(Grouping::Opening) => self.opening_names.get(number).to_owned(),
            Some(Grouping::Opponent) | None => self.names.get(number).to_owned(),
        }
    }
}

fn tally_block(block: &Block, found: &[BlockMatch], has_player: bool) -> Result<Vec<(TallyKey<String>, Tally)>, Error> {
    use Grouping::{Color, Opening, Opponent, Year};
    let (keys, result, mut tallies) = (GroupKeys::of(block)?, block.results()?, Tallies::<u64>::new());
    let groupings = [Some(Color), Some(Opening), Some(Year), Some(Opponent), None];
    for found in found {
        for &by in &groupings[..if has_player { 5 } else { 3 }] {
            tallies.entry((by, keys.number(by, found))).or_default().add(result(found.game), found.side);
        }
    }
    Ok(tallies.into_iter().map(|((by, number), tally)| ((by, keys.spelled(by, number)), tally)).collect())
}
