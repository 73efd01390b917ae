//! The list of a file's games. It holds only the rows around those in sight, and never waits for them.

mod actions;
mod columns;
mod rows;
mod spellings;
mod spoken;
mod ticks;
mod view;

use std::ops::Range;

use ratatui::layout::{Position as Cell, Size};

pub(super) use self::columns::short_result;
use self::rows::Areas;
use self::ticks::Ticking;
pub(super) use self::view::View;
use super::{Indexing, Library, ListPage, Listing, Pick, Searching};
use crate::app::core::{Core, Reuse, file_name};
use crate::app::widgets::{Dialog, Input, Key, Outcome, Row, Selection, action, key_hints};
use crate::library::{GameRow, Order, PlayerMatch, SortKey, games, grouped};

/// Rows are asked for in steps of this many, two steps either side of the chosen one.
const WINDOW_STEP: usize = 64;
pub(super) struct GameList {
    pub(super) view: View,
    /// The last answer, which stays in sight until the next comes.
    page: Option<Result<ListPage, String>>,
    /// What `page` answers.
    answered: Option<Listing>,
    /// The file has just been changed in a way that leaves each game its number, and so its tick.
    keeps_numbers: bool,
    /// The last key went to the filter, so Space and Delete do too.
    is_typing: bool,
}

impl GameList {
    pub(super) fn new(view: View) -> GameList {
        GameList { view, page: None, answered: None, keeps_numbers: false, is_typing: false }
    }

    pub(super) fn expect_change(&mut self, keeps_numbers: bool) {
        (self.answered, self.keeps_numbers) = (None, keeps_numbers);
    }

    pub(super) fn window(&self) -> Range<usize> {
        let step = self.view.selection.index / WINDOW_STEP;
        step.saturating_sub(2) * WINDOW_STEP..(step + 3) * WINDOW_STEP
    }

    pub(super) fn receive(&mut self, listing: &Listing, page: Result<ListPage, String>) {
        let keeps_numbers = std::mem::take(&mut self.keeps_numbers);
        page.iter().for_each(|page| self.view.follow_edition(page.edition, keeps_numbers));
        (self.page, self.answered) = (Some(page), Some(listing.clone()));
        if !self.awaits_rows() {
            self.view.selection.index = self.selection().index;
        }
    }

    pub(super) fn awaits_rows(&self) -> bool {
        !self.is_fresh()
            || matches!(self.indexing(), Some(Indexing::Running { .. }))
            || matches!(self.searching(), Searching::Running { .. })
    }

    fn searching(&self) -> Searching {
        self.page().map_or(Searching::Done, |page| page.searching)
    }

    fn is_fresh(&self) -> bool {
        self.answered == Some(self.view.listing())
    }

    fn page(&self) -> Option<&ListPage> {
        self.page.as_ref()?.as_ref().ok()
    }

    fn players(&self) -> &[PlayerMatch] {
        self.page().map_or(&[], |page| &page.players)
    }

    fn indexing(&self) -> Option<&Indexing> {
        self.page().map(|page| &page.indexing)
    }

    fn matches(&self) -> usize {
        self.page().map_or(0, |page| page.matches)
    }

    /// The chosen row may lie beyond the games that have been indexed so far.
    fn selection(&self) -> Selection {
        let mut selection = self.view.selection;
        selection.index = selection.index.min(self.matches().saturating_sub(1));
        selection
    }

    fn game(&self, row: usize) -> Option<&GameRow> {
        self.page().and_then(|page| page.rows.get(row.checked_sub(page.first)?))
    }

    fn open(&self) -> Outcome {
        let pick = match self.game(self.selection().index) {
            Some(game) if self.is_fresh() => Pick::Hit(game.hit),
            _ => Pick::Row(self.view.selection.index),
        };
        let listing = self.view.listing();
        Outcome::Act(action(move |library: &mut Library, core: &mut Core| {
            library.open(core, listing.clone(), pick, Reuse::IfSaved)
        }))
    }

    /// Ticks or unticks the chosen game, and chooses the next.
    fn tick_chosen(&mut self, size: Size) -> Outcome {
        let known = self.game(self.selection().index).filter(|_| self.is_fresh()).map(|game| game.hit.game);
        let (row, height) = (self.view.selection.index, Areas::of(self, size).height);
        let count = if self.is_fresh() { self.matches() } else { usize::MAX };
        let outcome = match known {
            Some(game) => {
                let words = self.tick(&[game], Ticking::Toggle);
                action(move |core: &mut Core| core.say(&words))
            }
            None => ticks::ticking(self, vec![row..=row], Ticking::Toggle),
        };
        self.view.selection.update(Input::Key(Key::Down), count, height);
        Outcome::Act(outcome)
    }

    /// The same column again reverses the order.
    fn sort_by(&mut self, key: SortKey) {
        let Order { key: old, is_descending } = self.view.order;
        let is_descending = if key == old { !is_descending } else { columns::starts_descending(key) };
        (self.view.order, self.view.selection) = (Order { key, is_descending }, Selection::default());
    }

    /// The first click on a row previews its game, and the second opens it. One at its left edge ticks it.
    fn click(&mut self, cell: Cell, size: Size) -> Outcome {
        let (areas, mut selection) = (Areas::of(self, size), self.selection());
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        if x < areas.width && y > 0 && y + 1 < areas.header {
            return Outcome::Act(spellings::choosing());
        } else if x < areas.width && y + 1 == areas.header {
            columns::key_at(self, areas.width, x).into_iter().for_each(|key| self.sort_by(key));
        } else if x < areas.width
            && y >= areas.header
            && selection.click(y - areas.header, self.matches(), areas.height)
        {
            if x < columns::TICK_WIDTH {
                self.view.selection = selection;
                return self.tick_chosen(size);
            } else if selection.index == self.selection().index {
                return self.open();
            }
            self.view.selection = selection;
        }
        Outcome::Stay
    }
}

impl Dialog for GameList {
    fn title(&self) -> String {
        let name = file_name(&self.view.path);
        let ticked = match self.view.ticks.len() {
            0 => String::new(),
            count => format!(", {} ticked", grouped(count)),
        };
        let is_narrowed = self.answered.as_ref().map_or_else(|| self.view.is_narrowed(), Listing::is_narrowed);
        match self.page() {
            Some(page) if !is_narrowed => format!("{name}: {}{ticked}", games(page.games)),
            Some(page) => format!("{name}: {} of {}{ticked}", grouped(page.matches), games(page.games)),
            None => name,
        }
    }

    fn size(&self, room: Size) -> Size {
        room
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        rows::of(self, size)
    }

    fn question(&self, _: Size) -> Vec<String> {
        spoken::question(self)
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        spoken::hear(self, line)
    }

    fn stays_in_sight(&self) -> bool {
        true
    }

    fn hints(&self) -> Row {
        if !self.view.ticks.is_empty() {
            let hints = [
                ("Space", "tick"),
                ("^G", "all"),
                ("Del", "delete"),
                ("Tab", "move, copy, tag, more"),
                ("Esc", "close"),
            ];
            return key_hints(&hints);
        }
        key_hints(&[
            ("type", "to filter"),
            ("←→", "sort"),
            ("Space", "tick"),
            ("⏎", "open"),
            ("^F", "search"),
            ("Tab", "more"),
            ("Esc", "close"),
        ])
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let is_typing = std::mem::take(&mut self.is_typing) && !self.view.filter.text().is_empty();
        if let Input::Key(key) = input
            && !(is_typing && key == Key::Delete)
            && let Some(action) = actions::on_key(self, key)
        {
            return Outcome::Act(action);
        }
        let (mut selection, height) = (self.selection(), Areas::of(self, size).height);
        // Keys may come before the rows that they move through.
        let count = if self.is_fresh() || matches!(input, Input::Key(Key::End)) { self.matches() } else { usize::MAX };
        match input {
            Input::Key(Key::Esc) => return Outcome::Done(action(|core: &mut Core| core.say("The list is closed"))),
            Input::Key(Key::Enter) => return self.open(),
            Input::Key(Key::Char(' ')) if !is_typing => return self.tick_chosen(size),
            Input::Key(Key::Left) => self.sort_by(columns::beside(self.view.order.key, -1)),
            Input::Key(Key::Right) => self.sort_by(columns::beside(self.view.order.key, 1)),
            Input::Click(cell) => return self.click(cell, size),
            _ if !self.is_fresh() && self.view.selection.update(input, count, height) => {}
            _ if selection.update(input, count, height) => self.view.selection = selection,
            _ if self.view.filter.update(input) => (self.view.selection, self.is_typing) = (Selection::default(), true),
            _ => {}
        }
        Outcome::Stay
    }
}
