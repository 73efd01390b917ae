//! Ticking games, by a key or by the numbers that the line-by-line dialogue reads out.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::GameList;
use crate::app::core::{Core, Reply};
use crate::app::features::library::{Among, FindGames, Library, Listing};
use crate::app::widgets::{Action, action};
use crate::library::{Query, Subset, games};
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ticking {
    On,
    Off,
    /// Off if all of them are ticked, and otherwise on.
    Toggle,
}

/// Rows of the list, from 0.
pub(super) type Rows = Vec<RangeInclusive<usize>>;

pub(super) fn all_rows() -> Rows {
    vec![0..=usize::MAX]
}

/// Reads "all", or numbers and ranges such as "1, 3 5-9".
pub(super) fn rows_named(text: &str, count: usize) -> Result<Rows, String> {
    if text == "all" {
        return Ok(all_rows());
    }
    let plain = String::from_iter(text.chars().map(crate::text::plain_typography)).replace(" to ", "-");
    let plain = Vec::from_iter(plain.split('-').map(str::trim)).join("-");
    let row = |number: &str| {
        number.parse().ok().filter(|number| (1..=count).contains(number)).map(|number: usize| number - 1)
    };
    let range = |word: &str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let range = row(first).zip(row(last)).map(|(first, last)| first.min(last)..=first.max(last));
        range.ok_or_else(|| format!("\"{}\" is not a number from 1 to {count}, or a range such as 2-5", excerpt(word)))
    };
    match plain
        .split([' ', ',', ';'])
        .filter(|word| !["", "and"].contains(word))
        .map(range)
        .collect::<Result<Rows, _>>()?
    {
        rows if rows.is_empty() => Err("Say which: all, or numbers such as 1 3 5-9".into()),
        rows => Ok(rows),
    }
}

impl GameList {
    /// Returns what to say.
    pub(super) fn tick(&mut self, games_meant: &[u32], how: Ticking) -> String {
        let ticks = Rc::make_mut(&mut self.view.ticks);
        if how == Ticking::On || how == Ticking::Toggle && games_meant.iter().any(|game| !ticks.contains(game)) {
            ticks.extend(games_meant);
        } else {
            games_meant.iter().for_each(|game| _ = ticks.remove(game));
        }
        if ticks.is_empty() { "No game is ticked".into() } else { format!("{} ticked", games(ticks.len())) }
    }

    /// The ticked games, if there are any, whatever the search and the filter now show.
    pub(super) fn ticked(&self) -> Option<Listing> {
        (!self.view.ticks.is_empty()).then(|| self.listing_of(self.view.ticks.iter().copied()))
    }

    pub(super) fn listing_of(&self, games: impl Iterator<Item = u32>) -> Listing {
        let subset = Subset { games: games.collect(), edition: self.view.edition };
        Listing { query: Query::default(), subset: Some(subset), ..self.view.listing() }
    }
}

/// For rows whose games the list does not have to hand.
pub(super) fn ticking(list: &GameList, rows: Rows, how: Ticking) -> Action {
    let job = FindGames { listing: list.view.listing(), among: Among::All };
    action(move |library: &mut Library, core: &mut Core| {
        let rows = rows.clone();
        library
            .writes
            .add(core.start(job.clone(), move |_: &mut Library, core, found| tick_rows(core, &found?, &rows, how)));
        core.say("Ticking")
    })
}

fn tick_rows(core: &mut Core, listed: &Subset, rows: &Rows, how: Ticking) -> Reply {
    let list = core.dialogs.find::<GameList>().filter(|list| list.view.edition == listed.edition);
    let list = list.ok_or("Nothing was ticked, as the list has changed")?;
    let meant = listed.games.iter().enumerate().filter(|(row, _)| rows.iter().any(|range| range.contains(row)));
    let words = list.tick(&Vec::from_iter(meant.map(|(_, &game)| game)), how);
    core.say(words)
}
