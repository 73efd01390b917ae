//! The players of a file, and the games of one of them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::chess::Color;
use crate::game::Tags;
use crate::game::files::{Entry, Problem};
use crate::library::{NameRules, WantedPlayer, fullest_spellings};
use crate::text::{counted, printable};

/// A game with fewer half-moves says nothing about anybody.
pub(super) const SHORTEST_GAME: usize = 6;

pub(crate) struct Career {
    /// The commonest spelling that was taken.
    pub name: String,
    /// In the order of the file.
    pub games: Vec<CareerGame>,
    /// Those of the player's games that could not be read.
    pub broken: Vec<Problem>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

pub(crate) struct CareerGame {
    /// In the file, from 1.
    pub number: usize,
    pub entry: Entry,
    pub color: Color,
    pub tags: Tags,
    pub plies: usize,
}

/// A side that has no name goes by its colour.
fn name_of(tags: &Tags, color: Color) -> String {
    tags.player(color).map_or(color.to_string(), |name| name.trim().into())
}

impl Career {
    /// Which spellings are the player's depends on all the names, so the whole file is read.
    pub fn of(
        entries: impl Iterator<Item = Result<Entry, Problem>>,
        wanted: &str,
        rules: &NameRules,
        stop: &AtomicBool,
    ) -> Result<Career, Problem> {
        let player = WantedPlayer::new(wanted).ok_or_else(|| Problem::malformed(0, "Give the player's name"))?;
        let (mut counts, mut candidates, mut scratch) = (HashMap::<String, usize>::new(), Vec::new(), String::new());
        for (index, entry) in entries.take_while(|_| !stop.load(Relaxed)).enumerate() {
            let entry = entry?;
            let summary = entry.summarize(true);
            let names = Color::ALL.map(|color| name_of(&summary.tags, color));
            let likely: Vec<&String> = names.iter().filter(|name| player.may_be(name, &mut scratch)).collect();
            likely.iter().for_each(|&name| *counts.entry(name.clone()).or_default() += 1);
            if !likely.is_empty() {
                candidates.push((index + 1, names, entry, summary));
            }
        }
        let matched = player.choose(counts, rules);
        let taken: Vec<_> = matched.spellings.iter().filter(|spelling| spelling.is_taken).collect();
        let name = &taken.first().ok_or_else(|| Problem::malformed(0, matched.to_string()))?.name;
        let (mut games, mut broken) = (Vec::new(), Vec::new());
        for (number, names, entry, summary) in candidates {
            let color = Color::ALL.into_iter().find(|color| matched.takes(Some(&names[color.index()])));
            match (color, summary.problem) {
                (None, _) => {}
                (Some(_), Some(problem)) => broken.push(problem),
                (Some(color), None) => {
                    games.push(CareerGame { number, entry, color, tags: summary.tags, plies: summary.plies });
                }
            }
        }
        let is_exact = taken.len() == 1 && name.eq_ignore_ascii_case(wanted.trim());
        let mut notes = Vec::from_iter((!is_exact).then(|| matched.to_string()));
        let left_out = counted(broken.len(), "broken game");
        notes.extend(broken.first().map(|first| format!("Left out {left_out}. Line {}: {first}", first.line)));
        Ok(Career { name: printable(name).into(), games, broken, notes })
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
    // Of two spellings that are as full, the earlier is taken.
    let mut spellings = Vec::from_iter(spellings.iter().map(|(name, &count)| (name.as_str(), count)));
    spellings.sort_by_key(|&(name, count)| (Reverse(count), name));
    let (names, counts): (Vec<&str>, Vec<usize>) = spellings.into_iter().unzip();
    for (name, count) in fullest_spellings(&names).into_iter().zip(counts) {
        *people.entry(name).or_default() += count;
    }
    let mut players = Vec::from_iter(people);
    let is_nameless = |name: &str| Color::ALL.iter().any(|color| color.to_string() == name);
    players.sort_by_cached_key(|(name, games)| (is_nameless(name), Reverse(*games), name.clone()));
    if players.is_empty() { Err(Problem::malformed(0, "There is no played game here")) } else { Ok(players) }
}
