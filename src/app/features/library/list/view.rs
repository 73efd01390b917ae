//! What the user has made of the list.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use crate::app::features::library::Listing;
use crate::app::features::library::search::Criteria;
use crate::app::widgets::{Selection, TextField};
use crate::library::{Edition, Order, Query, Subset};

#[derive(Clone, Default)]
pub(in crate::app::features::library) struct View {
    pub path: PathBuf,
    pub criteria: Criteria,
    pub filter: TextField,
    /// Only these games, such as those of one row of the statistics, and a few words for them.
    pub picked: Option<(String, Subset)>,
    pub order: Order,
    pub selection: Selection,
    pub hides_preview: bool,
    /// Games counted from 0, in `edition` of the file.
    pub ticks: Rc<BTreeSet<u32>>,
    pub edition: Edition,
}

impl View {
    pub fn of(path: PathBuf) -> View {
        View { path, ..View::default() }
    }

    pub fn listing(&self) -> Listing {
        let query = Query { words: self.filter.text().trim().into(), ..self.criteria.query.clone() };
        let subset = self.picked.as_ref().map(|picked| picked.1.clone());
        Listing { path: self.path.clone(), query, order: self.order, subset }
    }

    /// The search in a few words.
    pub fn search(&self) -> String {
        joined([self.picked.as_ref().map_or(String::new(), |picked| picked.0.clone()), self.criteria.describe()])
    }

    /// The search and the filter in a few words.
    pub fn narrowing(&self) -> String {
        joined([self.search(), self.filter.text().trim().into()])
    }

    pub fn is_narrowed(&self) -> bool {
        self.listing().is_narrowed()
    }

    pub fn narrowed_to(&self, words: impl Into<String>, games: Subset) -> View {
        View { picked: Some((words.into(), games)), selection: Selection::default(), ..self.clone() }
    }

    /// `games` are among its own, so the words for those still hold.
    pub fn each_game_once(&self, games: Subset) -> View {
        const ONCE: &str = "each game once";
        match self.picked.as_ref().map(|picked| picked.0.clone()).unwrap_or_default() {
            words if words.ends_with(ONCE) => self.narrowed_to(words, games),
            words => self.narrowed_to(joined([words, ONCE.into()]), games),
        }
    }

    /// Once the file has changed, its old numbers are those of other games, unless the change is known to keep them.
    pub(super) fn follow_edition(&mut self, edition: Edition, keeps_numbers: bool) {
        let old = std::mem::replace(&mut self.edition, edition);
        if keeps_numbers {
            self.picked.iter_mut().filter(|it| it.1.edition == old).for_each(|it| it.1.edition = edition);
        } else if old != edition {
            self.ticks = Rc::default();
        }
        self.picked.take_if(|picked| picked.1.edition != edition);
    }
}

fn joined(parts: [String; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
