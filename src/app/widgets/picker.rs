//! A list to choose from, with or without a filter.

use std::ops::Range;

use ratatui::layout::Size;

use super::dialog::{numbered, option_named};
use super::{Action, Dialog, Input, IntoAction, Key, Outcome, Row, TextField, Tone, key_hints};

/// The chosen row of a list that scrolls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    pub index: usize,
    top: usize,
}

impl Selection {
    pub fn at(index: usize) -> Selection {
        Selection { index, top: 0 }
    }

    /// The indices on screen, of `count` rows in `height`.
    pub fn visible(&self, count: usize, height: usize) -> Range<usize> {
        let top =
            self.top.min(self.index).max((self.index + 1).saturating_sub(height)).min(count.saturating_sub(height));
        top..count.min(top + height)
    }

    /// False if `input` does not move through a list.
    pub fn update(&mut self, input: Input<'_>, count: usize, height: usize) -> bool {
        let step = match input {
            Input::Key(Key::Up) => -1,
            Input::Key(Key::Down) => 1,
            Input::Key(Key::PageUp) => -(height as isize),
            Input::Key(Key::PageDown) => height as isize,
            Input::Key(Key::Home) => isize::MIN,
            Input::Key(Key::End) => isize::MAX,
            Input::Scroll(rows) => rows,
            _ => return false,
        };
        self.top = self.visible(count, height).start;
        self.index = self.index.saturating_add_signed(step).min(count.saturating_sub(1));
        true
    }

    /// Selects the `row`th visible row, if there is one.
    pub fn click(&mut self, row: usize, count: usize, height: usize) -> bool {
        let mut visible = self.visible(count, height);
        self.top = visible.start;
        visible.nth(row).inspect(|&index| self.index = index).is_some()
    }
}

pub(crate) struct Item {
    label: String,
    /// Shown at the right edge.
    detail: String,
    /// Matched by the filter, before the label.
    name: String,
    shortcut: Option<char>,
    is_dim: bool,
    action: Action,
}

impl Item {
    pub fn new<F>(label: impl Into<String>, run: impl IntoAction<F>) -> Item {
        Item {
            label: label.into(),
            detail: String::new(),
            name: String::new(),
            shortcut: None,
            is_dim: false,
            action: run.into_action(),
        }
    }

    pub fn detail(self, detail: impl Into<String>) -> Item {
        Item { detail: detail.into(), ..self }
    }

    pub fn named(self, name: &str) -> Item {
        Item { name: name.into(), ..self }
    }

    /// A key that picks it at once, in a list with no filter.
    pub fn shortcut(self, key: char) -> Item {
        Item { shortcut: Some(key), ..self }
    }

    pub fn dim_if(self, is_dim: bool) -> Item {
        Item { is_dim, ..self }
    }

    /// Lower is better; none if the filter's letters do not appear in order.
    fn rank(&self, filter: &str) -> Option<usize> {
        let rank_in = |text: &str| {
            let text = text.to_lowercase().replace('-', " ");
            let shortens_a_word = |typed: &str| {
                text.split(' ').any(|word| word.chars().next() == typed.chars().next() && has_in_order(word, typed))
            };
            let tests = [
                text == filter,
                text.starts_with(filter),
                text.contains(&format!(" {filter}")),
                text.contains(filter),
                filter.split_whitespace().all(shortens_a_word),
                has_in_order(&text, filter),
            ];
            tests.iter().position(|&passed| passed)
        };
        rank_in(&self.name).into_iter().chain(rank_in(&self.label)).min()
    }
}

fn has_in_order(text: &str, letters: &str) -> bool {
    let mut rest = text.chars();
    letters.chars().all(|letter| rest.any(|symbol| symbol == letter))
}

pub(crate) struct Picker {
    title: String,
    items: Vec<Item>,
    filter: Option<TextField>,
    /// The heading of a list whose labels are rows of a table.
    columns: Option<String>,
    /// Indices of the items that pass the filter, best first.
    shown: Vec<usize>,
    selection: Selection,
}

impl Picker {
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Picker {
        let items: Vec<Item> = items.into_iter().collect();
        Picker {
            title: title.into(),
            shown: (0..items.len()).collect(),
            items,
            filter: None,
            columns: None,
            selection: Selection::default(),
        }
    }

    pub fn with_filter(self) -> Picker {
        Picker { filter: Some(TextField::default()), ..self }
    }

    pub fn with_columns(self, heading: String) -> Picker {
        Picker { columns: Some(heading), ..self }
    }

    /// Starts with the item at `index` chosen.
    pub fn starting_at(self, index: usize) -> Picker {
        Picker { selection: Selection::at(index.min(self.items.len().saturating_sub(1))), ..self }
    }

    fn header_rows(&self) -> usize {
        usize::from(self.filter.is_some()) + usize::from(self.columns.is_some())
    }

    fn apply_filter(&mut self) {
        let filter = self.filter.as_ref().map_or("", TextField::text).trim().to_lowercase().replace('-', " ");
        let rank = |item: &Item| if filter.is_empty() { Some(0) } else { item.rank(&filter) };
        let mut ranked: Vec<_> =
            self.items.iter().enumerate().filter_map(|(index, item)| Some((rank(item)?, index))).collect();
        ranked.sort_unstable();
        (self.shown, self.selection) = (ranked.into_iter().map(|(_, index)| index).collect(), Selection::default());
    }

    fn choose(&self) -> Outcome {
        self.shown
            .get(self.selection.index)
            .map_or(Outcome::Stay, |&index| Outcome::Done(self.items[index].action.clone()))
    }
}

impl Dialog for Picker {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, _: Size) -> Size {
        let widest = self.items.iter().map(|item| item.label.chars().count() + item.detail.chars().count() + 8).max();
        let width = widest.unwrap_or(0).max(self.title.chars().count() + 2).clamp(30, 100);
        Size::new(width as u16, (self.items.len().max(1) + self.header_rows()).min(26) as u16)
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let width = usize::from(size.width);
        let mut rows = Vec::from_iter(
            self.filter.as_ref().map(|filter| Row::of(Tone::Accent, "> ").join(filter.row(width.saturating_sub(2)))),
        );
        rows.extend(self.columns.iter().map(|heading| Row::of(Tone::Dim, format!(" {heading}")).fit(width)));
        let has_shortcuts = self.items.iter().any(|item| item.shortcut.is_some());
        for index in self.selection.visible(self.shown.len(), usize::from(size.height).saturating_sub(rows.len())) {
            let item = &self.items[self.shown[index]];
            let shortcut = if has_shortcuts { format!(" {}  ", item.shortcut.unwrap_or(' ')) } else { " ".into() };
            let label =
                Row::of(Tone::Accent, shortcut).add(if item.is_dim { Tone::Dim } else { Tone::Plain }, &item.label);
            let row = label.spread(Row::of(Tone::Dim, format!("{} ", item.detail)), width);
            rows.push(if index == self.selection.index { row.selected(width) } else { row });
        }
        if self.shown.is_empty() {
            rows.push(Row::of(Tone::Dim, " Nothing matches"));
        }
        rows
    }

    fn question(&self, _: Size) -> Vec<String> {
        let labels = numbered(self.items.iter().map(|item| item.label.as_str()));
        let lines = labels.zip(&self.items).map(|(label, item)| format!("{label} {}", item.detail));
        let colon = if self.title.ends_with('?') { "" } else { ":" };
        [format!("{}{colon}", self.title)].into_iter().chain(lines).collect()
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        let is_named = |item: &Item| {
            !line.is_empty()
                && (item.name == line || item.shortcut.is_some_and(|key| line.eq_ignore_ascii_case(&key.to_string())))
        };
        let by_name = self.items.iter().position(is_named).filter(|_| line.parse::<usize>().is_err());
        let index = by_name.map_or_else(|| option_named(line, self.items.iter().map(|item| item.label.as_str())), Ok);
        index.map_or_else(Outcome::Complain, |index| Outcome::Done(self.items[index].action.clone()))
    }

    fn closes_on_stray_click(&self) -> bool {
        true
    }

    fn hints(&self) -> Row {
        let typing = if self.filter.is_some() { key_hints(&[("type", "to filter")]) } else { Row::default() };
        let place = format!("{} of {}", (self.selection.index + 1).min(self.shown.len()), self.shown.len());
        typing.join(key_hints(&[("↑↓", "choose"), ("⏎", "select"), ("Esc", "close")])).add(Tone::Dim, place)
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let (count, height) = (self.shown.len(), usize::from(size.height).saturating_sub(self.header_rows()));
        match input {
            Input::Key(Key::Esc) => return Outcome::Cancel,
            Input::Key(Key::Enter) => return self.choose(),
            Input::Click(cell) => {
                let row = usize::from(cell.y).checked_sub(self.header_rows());
                if row.is_some_and(|row| self.selection.click(row, count, height)) {
                    return self.choose();
                }
            }
            _ if self.selection.update(input, count, height) => {}
            _ if self.filter.as_mut().is_some_and(|filter| filter.update(input)) => self.apply_filter(),
            Input::Key(Key::Char(' ')) => return self.choose(),
            Input::Key(Key::Char(key)) => {
                if let Some(item) = self.items.iter().find(|item| item.shortcut == Some(key.to_ascii_lowercase())) {
                    return Outcome::Done(item.action.clone());
                }
            }
            _ => {}
        }
        Outcome::Stay
    }
}
