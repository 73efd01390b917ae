//! Text to read and scroll.

use ratatui::layout::Size;

use super::{Action, Dialog, Input, Key, Outcome, Row, Tone, key_hints};

pub(crate) struct Page {
    title: String,
    rows: Vec<Row>,
    top: usize,
    offers: Vec<PageOffer>,
}

/// Something to do on a key. The page stays open under whatever that opens.
pub(crate) struct PageOffer {
    pub key: char,
    /// For the dialogue, which has no row to point at.
    pub label: String,
    /// For the row of hints; none if the page itself shows the key.
    pub hint: Option<&'static str>,
    pub action: Action,
}

impl Page {
    /// What fits on an 80-column terminal.
    pub const WIDTH: usize = 74;

    pub fn new(title: impl Into<String>, rows: Vec<Row>) -> Page {
        Page { title: title.into(), rows, top: 0, offers: Vec::new() }
    }

    pub fn offering(self, offers: Vec<PageOffer>) -> Page {
        Page { offers, ..self }
    }

    pub fn has_offers(&self) -> bool {
        !self.offers.is_empty()
    }

    /// Takes on the text of `newer`, and stays scrolled as it is.
    pub fn refresh(&mut self, newer: Page) {
        *self = Page { top: self.top, ..newer };
    }

    fn offer_on(&self, key: char) -> Option<Outcome> {
        self.offers.iter().find(|offer| offer.key == key).map(|offer| Outcome::Act(offer.action.clone()))
    }

    fn top(&self, size: Size) -> usize {
        self.top.min(self.rows.len().saturating_sub(size.height.into()))
    }
}

impl Dialog for Page {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, _: Size) -> Size {
        Size::new(
            self.rows.iter().map(Row::width).max().unwrap_or(0).clamp(30, 200) as u16,
            self.rows.len().min(500) as u16,
        )
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let (top, height) = (self.top(size), usize::from(size.height));
        let mut rows: Vec<Row> = self.rows.iter().skip(top).take(height).cloned().collect();
        if top + height < self.rows.len()
            && let Some(last) = rows.last_mut()
        {
            *last = Row::default().spread(Row::of(Tone::Accent, "↓ more"), size.width.into());
        }
        rows
    }

    fn question(&self, _: Size) -> Vec<String> {
        let offers = self.offers.iter().map(|offer| format!("Type {}: {}", offer.key, offer.label));
        let offers = offers.chain(self.has_offers().then(|| "An empty line closes this".into()));
        [format!("{}:", self.title)].into_iter().chain(self.rows.iter().map(Row::text)).chain(offers).collect()
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        line.parse().ok().and_then(|key| self.offer_on(key)).unwrap_or(Outcome::Close)
    }

    fn closes_on_stray_click(&self) -> bool {
        true
    }

    fn hints(&self) -> Row {
        let own = self.offers.iter().filter_map(|offer| Some(key_hints(&[(&offer.key.to_string(), offer.hint?)])));
        own.fold(Row::default(), Row::join).join(key_hints(&[
            ("↑↓", "scroll"),
            ("Space", "next page"),
            ("Esc", "close"),
        ]))
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let page = (size.height as isize - 2).max(1);
        let step = match input {
            Input::Key(Key::Esc | Key::Enter | Key::F(1) | Key::Char('q' | '?')) => return Outcome::Close,
            Input::Key(Key::Char(key)) if let Some(outcome) = self.offer_on(key) => return outcome,
            Input::Click(cell) => {
                let action = self.rows(size).get(usize::from(cell.y)).and_then(|row| row.action.clone());
                return action.map_or(Outcome::Stay, if self.offers.is_empty() { Outcome::Done } else { Outcome::Act });
            }
            Input::Key(Key::Up) => -1,
            Input::Key(Key::Down) => 1,
            Input::Key(Key::PageUp) => -page,
            Input::Key(Key::PageDown | Key::Char(' ')) => page,
            Input::Key(Key::Home) => isize::MIN,
            Input::Key(Key::End) => isize::MAX,
            Input::Scroll(rows) => rows,
            _ => 0,
        };
        self.top = self.top(size).saturating_add_signed(step);
        Outcome::Stay
    }
}
