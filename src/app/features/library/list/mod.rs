//! The list of a file's games. It holds only the rows around those in sight, and never waits for them.

mod actions;
mod columns;
mod rows;
mod spellings;

use std::ops::Range;
use std::path::PathBuf;

use ratatui::layout::{Position as Cell, Size};

pub(super) use self::columns::short_result;
use self::rows::Areas;
use super::search::Criteria;
use super::{Indexing, Library, ListPage, Listing, Pick, Searching};
use crate::app::core::{Core, Reuse, file_name};
use crate::app::widgets::{Dialog, Input, Key, Outcome, Row, Selection, TextField, Tone, action, key_hints};
use crate::library::{GameRow, Order, PlayerMatch, Query, SortKey, games, grouped};
use crate::text::join_words;

/// Rows are asked for in steps of this many, two steps either side of the chosen one.
const WINDOW_STEP: usize = 64;
/// How many games the line-by-line dialogue names at a time.
const READ_OUT: usize = 10;

/// What the user has made of the list.
#[derive(Clone, Default)]
pub(super) struct View {
    pub path: PathBuf,
    pub criteria: Criteria,
    pub filter: TextField,
    pub order: Order,
    pub selection: Selection,
    pub hides_preview: bool,
}

impl View {
    pub fn listing(&self) -> Listing {
        let query = Query { words: self.filter.text().trim().into(), ..self.criteria.query.clone() };
        Listing { path: self.path.clone(), query, order: self.order }
    }

    /// The search and the filter in a few words.
    pub fn narrowing(&self) -> String {
        let parts = [self.criteria.describe(), self.filter.text().trim().into()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub fn is_narrowed(&self) -> bool {
        self.listing().query != Query::default()
    }
}

pub(super) struct GameList {
    pub(super) view: View,
    /// The last answer, which stays in sight until the next comes.
    page: Option<Result<ListPage, String>>,
    /// What `page` answers.
    answered: Listing,
}

impl GameList {
    pub(super) fn new(view: View) -> GameList {
        GameList { view, page: None, answered: Listing::default() }
    }

    pub(super) fn window(&self) -> Range<usize> {
        let step = self.view.selection.index / WINDOW_STEP;
        step.saturating_sub(2) * WINDOW_STEP..(step + 3) * WINDOW_STEP
    }

    pub(super) fn receive(&mut self, listing: &Listing, page: Result<ListPage, String>) {
        (self.page, self.answered) = (Some(page), listing.clone());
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
        self.answered == self.view.listing()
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

    /// The same column again reverses the order.
    fn sort_by(&mut self, key: SortKey) {
        let Order { key: old, is_descending } = self.view.order;
        let is_descending = if key == old { !is_descending } else { columns::starts_descending(key) };
        (self.view.order, self.view.selection) = (Order { key, is_descending }, Selection::default());
    }

    /// The first click on a row previews its game, and the second opens it.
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
            if selection.index == self.selection().index {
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
        match self.page() {
            Some(page) if self.answered.query == Query::default() => format!("{name}: {}", games(page.games)),
            Some(page) => format!("{name}: {} of {}", grouped(page.matches), games(page.games)),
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
        let first = self.selection().index;
        let rows = (first..first + READ_OUT).filter_map(|row| Some((row + 1, self.game(row)?)));
        let told = rows.map(|(number, game)| {
            let (fault, occasion) = (if game.is_broken { ", broken" } else { "" }, game.occasion());
            format!("{number}: {}, {}{fault}. {occasion}", game.pairing(), game.result)
        });
        let help = "Type a number to open that game, words to filter by, next, previous, sort, more, or cancel.";
        let notice = rows::notice(self).filter(|notice| notice.0 == Tone::Bad).map(|notice| notice.1.to_owned());
        [self.title()]
            .into_iter()
            .chain(self.players().iter().map(ToString::to_string))
            .chain(told)
            .chain(notice)
            .chain([help.into()])
            .collect()
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        let (first, word) = (self.selection().index, line.to_lowercase());
        match (word.split_once(' ').unwrap_or((&word, "")), line.parse::<usize>()) {
            (_, Ok(number @ 1..)) if number <= self.matches() => {
                self.view.selection.index = number - 1;
                return self.open();
            }
            (("next", ""), _) => self.view.selection.index = first + READ_OUT,
            (("previous", ""), _) => self.view.selection.index = first.saturating_sub(READ_OUT),
            (("more", ""), _) => return Outcome::Act(actions::menu(self)),
            (("sort", column), _) => match columns::named(column.trim_start_matches("by ")) {
                Some(key) => self.sort_by(key),
                None => {
                    let names = join_words(columns::NAMES, "or");
                    return Outcome::Act(action(move |core: &mut Core| {
                        core.say(format!("Type sort and then {names}"))
                    }));
                }
            },
            _ => (self.view.filter, self.view.selection) = (TextField::new(line), Selection::default()),
        }
        Outcome::Stay
    }

    fn stays_in_sight(&self) -> bool {
        true
    }

    fn hints(&self) -> Row {
        key_hints(&[
            ("type", "to filter"),
            ("←→", "sort"),
            ("⏎", "open"),
            ("^F", "search"),
            ("Tab", "more"),
            ("Esc", "close"),
        ])
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        if let Input::Key(key) = input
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
            Input::Key(Key::Left) => self.sort_by(columns::beside(self.view.order.key, -1)),
            Input::Key(Key::Right) => self.sort_by(columns::beside(self.view.order.key, 1)),
            Input::Click(cell) => return self.click(cell, size),
            _ if !self.is_fresh() && self.view.selection.update(input, count, height) => {}
            _ if selection.update(input, count, height) => self.view.selection = selection,
            _ if self.view.filter.update(input) => self.view.selection = Selection::default(),
            _ => {}
        }
        Outcome::Stay
    }
}
