//! The list's filter: words that may stand anywhere in a game's row.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::Date;
use super::index::{Block, ByText, Column, Error, Index, TextTable};
use super::players::Spellings;
use super::query::Words;
use super::search::BlockMatch;
use crate::game::GameResult;

const TEXTS: [(TextTable, &[Column]); 3] = [
    (TextTable::Players, &[Column::White, Column::Black]),
    (TextTable::Events, &[Column::Event]),
    (TextTable::Openings, &[Column::Opening, Column::OpeningTag, Column::Eco]),
];

pub(super) struct Filter {
    results: Vec<GameResult>,
    dates: Vec<Date>,
    words: Words,
    /// The player whom the words name together, as "michael adams" names "Adams,Mi".
    player: Option<Spellings>,
}

impl Filter {
    /// "tal" is not in "Catalan", unless no word of the file starts with it.
    pub fn new(text: &str, index: &Index) -> Result<Filter, Error> {
        let (mut results, mut dates, mut others) = (Vec::new(), Vec::new(), String::new());
        for word in text.split_whitespace() {
            // A result or a date would lose its meaning with its punctuation.
            if let Some(result) = GameResult::parse(word) {
                results.push(result);
            } else if let Some(date) = word.parse().ok()
                && word.len() > 5
            {
                dates.push(date);
            } else if word.contains(char::is_alphanumeric) {
                others.extend([word, " "]);
            }
        }
        let (mut words, found) = (Words::new(&others), AtomicU64::new(0));
        words.at_a_start = words.all();
        index.blocks().par_iter().try_for_each(|block| {
            for (table, _) in TEXTS.into_iter().take_while(|_| found.load(Ordering::Relaxed) != words.all()) {
                found.fetch_or(
                    words_in(block, table, &words)?.0.iter().fold(0, |all, one| all | one),
                    Ordering::Relaxed,
                );
            }
            Ok::<(), Error>(())
        })?;
        words.at_a_start = found.into_inner();
        let player = if words.len() > 1 { index.spellings_if_a_name(&others)? } else { None };
        Ok(Filter { results, dates, words, player })
    }

    pub fn narrow(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        for &wanted in &self.results {
            let result = block.results()?;
            found.retain(|found| result(found.game) == wanted);
        }
        for date in &self.dates {
            let dates = block.column(Column::Date)?;
            found.retain(|found| (date.0..=date.latest().0).contains(&(dates.get(found.game) as u32)));
        }
        if self.words.is_empty() {
            return Ok(());
        }
        let mut seen = vec![0; block.games()];
        for (table, columns) in TEXTS {
            let mut texts = words_in(block, table, &self.words)?;
            if let (TextTable::Players, Some(player)) = (table, &self.player) {
                for (found, is_player) in texts.0.iter_mut().zip(player.among_players(block)?.0) {
                    *found |= if is_player { self.words.all() } else { 0 };
                }
            }
            for &column in columns {
                let numbers = block.column(column)?;
                seen.iter_mut().enumerate().for_each(|(game, seen)| *seen |= texts.get(numbers.get(game)));
            }
        }
        let (dates, mut last_year, mut scratch) = (block.column(Column::Date)?, (None, 0), String::new());
        found.retain(|found| {
            let year = Date(dates.get(found.game) as u32).year();
            if year != last_year.0 {
                last_year = (year, year.map_or(0, |year| self.words.found_in(&year.to_string(), &mut scratch)));
            }
            seen[found.game] | last_year.1 == self.words.all()
        });
        Ok(())
    }
}

/// For each text of a table, which of `words` it has.
pub(super) fn words_in(block: &Block, table: TextTable, words: &Words) -> Result<ByText<u64>, Error> {
    let mut scratch = String::new();
    let found_in = if matches!(table, TextTable::Openings) { Words::found_in_opening } else { Words::found_in };
    Ok(block.table(table)?.map(|text| found_in(words, text, &mut scratch)))
}
