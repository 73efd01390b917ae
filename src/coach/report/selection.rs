//! Finding one player's latest games in a file.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::chess::Color;
use crate::game::Tags;
use crate::game::files::{Entry, Problem};
use crate::library::{NameRules, WantedPlayer, fullest_spellings};
use crate::text::{counted, printable};

/// A game with fewer half-moves says nothing about anybody.
const SHORTEST_GAME: usize = 6;

/// Whose report it is to be, and on how much.
#[derive(Clone, Debug, PartialEq, Eq, clap::Args)]
pub(crate) struct Wanted {
    /// Whose games to take
    #[arg(long, value_name = "NAME")]
    pub player: String,
    /// Only the latest N of them
    #[arg(long, value_name = "N", default_value_t = Wanted::USUAL_COUNT)]
    pub count: NonZeroUsize,
    /// The player's Lichess rating, for the games that give none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(100..=3500))]
    pub rating: Option<u16>,
    #[command(flatten)]
    pub name_rules: NameRules,
}

impl Wanted {
    const USUAL_COUNT: NonZeroUsize = NonZeroUsize::new(200).expect("it is not zero");

    pub fn player(player: String) -> Wanted {
        Wanted { player, count: Wanted::USUAL_COUNT, rating: None, name_rules: NameRules::default() }
    }
}

pub(crate) struct PlayersGames {
    /// The commonest spelling that was taken.
    pub(super) player: String,
    /// The oldest first.
    pub(super) games: Vec<SelectedGame>,
    pub(super) games_in_file: usize,
    pub(super) rating: Option<u16>,
    pub(super) notes: Vec<String>,
    /// Those of the player's games that could not be read.
    pub broken: Vec<Problem>,
}

pub(super) struct SelectedGame {
    /// In the file, from 1.
    pub number: usize,
    pub entry: Entry,
    pub color: Color,
}

/// A side that has no name goes by its colour.
fn name_of(tags: &Tags, color: Color) -> String {
    tags.player(color).map_or(color.to_string(), |name| name.trim().into())
}

/// Orders games by their date and time, however those are punctuated. Unknown parts come first.
fn moment_of(tags: &Tags) -> Vec<u32> {
    let first_of =
        |names: [&str; 2]| names.into_iter().filter_map(|name| tags.get(name)).find(|it| !it.starts_with('?'));
    let numbers = |text: Option<&str>| {
        let mut parts: Vec<u32> =
            text.unwrap_or_default().split(['.', '-', '/', ':']).map(|it| it.trim().parse().unwrap_or(0)).collect();
        parts.resize(3, 0);
        // Only a date that is written with the day first ends in a year.
        if parts[2] > 1000 {
            parts.reverse();
        }
        parts
    };
    [numbers(first_of(["UTCDate", "Date"])), numbers(first_of(["UTCTime", "Time"]))].concat()
}

impl PlayersGames {
    /// Which spellings are the player's depends on all the names, so the whole file is read.
    pub fn of(
        entries: impl Iterator<Item = Result<Entry, Problem>>,
        wanted: &Wanted,
        stop: &AtomicBool,
    ) -> Result<PlayersGames, Problem> {
        let player =
            WantedPlayer::new(&wanted.player).ok_or_else(|| Problem::malformed(0, "Give the player's name"))?;
        let (mut counts, mut candidates, mut scratch) = (HashMap::<String, usize>::new(), Vec::new(), String::new());
        for (index, entry) in entries.take_while(|_| !stop.load(Relaxed)).enumerate() {
            let entry = entry?;
            let summary = entry.summarize(true);
            let names = Color::ALL.map(|color| name_of(&summary.tags, color));
            let likely: Vec<&String> = names.iter().filter(|name| player.may_be(name, &mut scratch)).collect();
            likely.iter().for_each(|&name| *counts.entry(name.clone()).or_default() += 1);
            if !likely.is_empty() {
                candidates.push((moment_of(&summary.tags), index + 1, names, entry, summary.plies, summary.problem));
            }
        }
        let matched = player.choose(counts, &wanted.name_rules);
        let taken: Vec<_> = matched.spellings.iter().filter(|spelling| spelling.is_taken).collect();
        let name = &taken.first().ok_or_else(|| Problem::malformed(0, matched.to_string()))?.name;
        let (mut games, mut broken, mut short) = (Vec::new(), Vec::new(), 0);
        candidates.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        for (_, number, names, entry, plies, problem) in candidates {
            let Some(color) = Color::ALL.into_iter().find(|color| matched.takes(Some(&names[color.index()]))) else {
                continue;
            };
            match problem {
                Some(problem) => broken.push(problem),
                None if plies < SHORTEST_GAME => short += 1,
                None => games.push(SelectedGame { number, entry, color }),
            }
        }
        let is_exact = taken.len() == 1 && name.eq_ignore_ascii_case(wanted.player.trim());
        let mut notes = Vec::from_iter((!is_exact).then(|| matched.to_string()));
        notes.extend((short > 0).then(|| format!("Left out {} of under three moves", counted(short, "game"))));
        notes.extend(
            broken.first().map(|first| {
                format!("Left out {}. Line {}: {first}", counted(broken.len(), "broken game"), first.line)
            }),
        );
        if games.is_empty() {
            return Err(Problem::malformed(
                0,
                format!("{} has no game to report on. {}", printable(name), notes.join(". ")),
            ));
        }
        let games_in_file = games.len();
        games.drain(..games_in_file.saturating_sub(wanted.count.get()));
        Ok(PlayersGames { player: printable(name).into(), games, games_in_file, rating: wanted.rating, notes, broken })
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }
}

/// Each player of a file with their number of games, the one with most first. Spellings that can only be one person's
/// are one player, under the fullest of them.
pub(crate) fn players_in(
    entries: impl Iterator<Item = Result<Entry, Problem>>,
    stop: &AtomicBool,
) -> Result<Vec<(String, usize)>, Problem> {
    let (mut spellings, mut people) = (HashMap::<String, usize>::new(), HashMap::<String, usize>::new());
    for entry in entries.take_while(|_| !stop.load(Relaxed)) {
        let summary = entry?.summarize(true);
        for color in Color::ALL.into_iter().filter(|_| summary.plies >= SHORTEST_GAME) {
            *spellings.entry(name_of(&summary.tags, color)).or_default() += 1;
        }
    }
    let (names, counts): (Vec<&str>, Vec<usize>) =
        spellings.iter().map(|(name, &count)| (name.as_str(), count)).unzip();
    for (name, count) in fullest_spellings(&names).into_iter().zip(counts) {
        *people.entry(name).or_default() += count;
    }
    let mut players = Vec::from_iter(people);
    players.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    if players.is_empty() {
        Err(Problem::malformed(0, "There is no played game here to report on"))
    } else {
        Ok(players)
    }
}
