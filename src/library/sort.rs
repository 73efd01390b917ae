//! Putting matches in the order of a column.

use std::collections::HashMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::Hit;
use super::index::{Column, Error, Index, TextTable, Texts};
use super::query::fold_into;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SortKey {
    #[default]
    Number,
    White,
    WhiteRating,
    Black,
    BlackRating,
    Result,
    Length,
    Date,
    Event,
    Eco,
    Opening,
}

/// Games that are equal stay in the file's order, and those that lack the value come last either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub key: SortKey,
    pub is_descending: bool,
}

impl Index {
    /// `hits` are in the file's order.
    pub fn sorted(&self, mut hits: Vec<Hit>, order: Order) -> Result<Vec<Hit>, Error> {
        let keys = match order.key {
            SortKey::Number if order.is_descending => {
                hits.reverse();
                return Ok(hits);
            }
            SortKey::Number => return Ok(hits),
            SortKey::White => self.text_ranks(&hits, Column::White, TextTable::Players),
            SortKey::Black => self.text_ranks(&hits, Column::Black, TextTable::Players),
            SortKey::Event => self.text_ranks(&hits, Column::Event, TextTable::Events),
            SortKey::Eco => self.text_ranks(&hits, Column::Eco, TextTable::Openings),
            SortKey::Opening => self.text_ranks(&hits, Column::Opening, TextTable::Openings),
            SortKey::WhiteRating => self.numbers(&hits, Column::WhiteRating),
            SortKey::BlackRating => self.numbers(&hits, Column::BlackRating),
            SortKey::Result => self.numbers(&hits, Column::Result),
            SortKey::Date => self.numbers(&hits, Column::Date),
            SortKey::Length => {
                self.numbers(&hits, Column::Plies).map(|all| all.iter().map(|n| n.saturating_add(1)).collect())
            }
        }?;
        // Either way 0, which is "unknown", becomes the largest.
        let directed = |key: u32| if order.is_descending { !key } else { key.wrapping_sub(1) };
        let mut places: Vec<u64> =
            keys.into_iter().zip(0..).map(|(key, at)| u64::from(directed(key)) << 32 | at).collect();
        places.par_sort_unstable();
        Ok(places.into_iter().map(|place| hits[place as u32 as usize]).collect())
    }

    fn numbers(&self, hits: &[Hit], column: Column) -> Result<Vec<u32>, Error> {
        self.map_hits(hits, |block, hits| {
            let numbers = block.column(column)?;
            Ok(hits.iter().map(|hit| numbers.get(hit.0) as u32).collect())
        })
    }

    /// Each hit's place in the alphabet of all their texts, from 1; 0 if it has none.
    fn text_ranks(&self, hits: &[Hit], column: Column, table: TextTable) -> Result<Vec<u32>, Error> {
        let known = Mutex::new(HashMap::from([(String::new(), 0)]));
        let mut keys = self.map_hits(hits, |block, hits| {
            let (numbers, texts): (_, Texts) = (block.column(column)?, block.table(table)?);
            let (mut local, mut folded) = (texts.map(|_| None).0, String::new());
            let mut known = known.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let mut identify = |number: u64| {
                *local.get_mut(number as usize)?.get_or_insert_with(|| {
                    fold_into(texts.get(number), &mut folded);
                    let next = known.len() as u32;
                    Some(known.get(&folded).copied().unwrap_or_else(|| *known.entry(folded.clone()).or_insert(next)))
                })
            };
            Ok(hits.iter().map(|hit| identify(numbers.get(hit.0)).unwrap_or(0)).collect())
        })?;
        let mut texts = Vec::from_iter(known.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()));
        texts.par_sort_unstable();
        let mut ranks = vec![0; texts.len()];
        texts.iter().zip(0..).for_each(|((_, identity), rank)| ranks[*identity as usize] = rank);
        keys.iter_mut().for_each(|key| *key = ranks[*key as usize]);
        Ok(keys)
    }
}
