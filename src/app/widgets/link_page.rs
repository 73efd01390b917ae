//! Text to read, in which the arrows choose among the rows that lead somewhere.

use ratatui::layout::Size;

use super::{Action, Dialog, Input, Key, Outcome, PageOffer, Row, Tone, key_hints};

/// So many rows stay in sight on either side of the chosen one, as they may be about it.
const MARGIN: usize = 3;

pub(crate) struct LinkPage {
    title: String,
    rows: Vec<Row>,
    /// The rows that have an action, and which of them is chosen.
    links: Vec<usize>,
    chosen: usize,
    top: usize,
    /// What Enter does, as in "its games".
    verb: &'static str,
    offers: Vec<PageOffer>,
}

impl LinkPage {
    pub fn new(title: impl Into<String>, rows: Vec<Row>, verb: &'static str) -> LinkPage {
        let links = (0..rows.len()).filter(|&at| rows[at].action.is_some()).collect();
        LinkPage { title: title.into(), rows, links, chosen: 0, top: 0, verb, offers: Vec::new() }
    }

    /// The width to which its text should be wrapped. What is read out is not broken into lines.
    pub fn text_width(screen: Size, is_spoken: bool) -> usize {
        if is_spoken { 1000 } else { usize::from(screen.width).saturating_sub(4).clamp(30, 112) }
    }

    pub fn offering(self, offers: Vec<PageOffer>) -> LinkPage {
        LinkPage { offers, ..self }
    }

    fn top(&self, size: Size) -> usize {
        self.top.min(self.rows.len().saturating_sub(size.height.into()))
    }

    fn follow(&mut self, link: usize) -> Outcome {
        let Some(action) = self.links.get(link).and_then(|&row| self.rows[row].action.clone()) else {
            return Outcome::Close;
        };
        self.chosen = link;
        Outcome::Act(action)
    }

    fn offer_on(&self, key: char) -> Option<Action> {
        self.offers.iter().find(|offer| offer.key == key).map(|offer| offer.action.clone())
    }

    /// Moves the choice. Beyond the first or the last link, the text scrolls on.
    fn step(&mut self, links: isize, size: Size) {
        let (height, chosen) = (usize::from(size.height), self.chosen.saturating_add_signed(links));
        let chosen = chosen.min(self.links.len().saturating_sub(1));
        if std::mem::replace(&mut self.chosen, chosen) == chosen || links.unsigned_abs() > self.links.len() {
            self.top = self.top(size).saturating_add_signed(links);
        } else if let Some(&row) = self.links.get(chosen) {
            let margin = MARGIN.min(height.saturating_sub(1) / 2);
            self.top = self.top(size).max((row + margin + 1).saturating_sub(height)).min(row.saturating_sub(margin));
        }
    }

    /// Moves the text, and the choice with it if that goes out of sight.
    fn scroll(&mut self, rows: isize, size: Size) {
        self.top = self.top(size).saturating_add_signed(rows);
        let (top, height) = (self.top(size), usize::from(size.height));
        let [first, end] = [top, top + height.saturating_sub(1)].map(|row| self.links.partition_point(|&at| at < row));
        self.chosen = if first < end { self.chosen.clamp(first, end - 1) } else { self.chosen };
    }
}

impl Dialog for LinkPage {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, _: Size) -> Size {
        let width = self.rows.iter().map(Row::width).max().unwrap_or(0).clamp(30, 200);
        Size::new(width as u16, self.rows.len().min(500) as u16)
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let (top, height, chosen) = (self.top(size), usize::from(size.height), self.links.get(self.chosen));
        let shown = self.rows.iter().cloned().enumerate().skip(top).take(height);
        let mut rows = Vec::from_iter(shown.map(|(at, row)| if Some(&at) == chosen { row.highlighted() } else { row }));
        if let Some(last) = rows.last_mut().filter(|_| top + height < self.rows.len()) {
            *last = Row::default().spread(Row::of(Tone::Accent, "↓ more"), size.width.into());
        }
        rows
    }

    fn question(&self, _: Size) -> Vec<String> {
        let told = self.rows.iter().enumerate().map(|(at, row)| match self.links.binary_search(&at) {
            Ok(link) => format!("{}: {}", link + 1, row.text()),
            Err(_) => row.text(),
        });
        let offers = self.offers.iter().map(|offer| format!("Type {}: {}", offer.key, offer.label));
        let help = format!("Type a row's number for {}. An empty line closes this", self.verb);
        [format!("{}:", self.title)].into_iter().chain(told).chain(offers).chain([help]).collect()
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        match line.parse::<usize>() {
            Ok(number) if (1..=self.links.len()).contains(&number) => self.follow(number - 1),
            Ok(_) => Outcome::Complain(format!("There is no such row. Type a number from 1 to {}", self.links.len())),
            // If it stayed open, all of it would be read out again afterwards.
            Err(_) => line.parse().ok().and_then(|key| self.offer_on(key)).map_or(Outcome::Close, Outcome::Done),
        }
    }

    fn closes_on_stray_click(&self) -> bool {
        true
    }

    fn hints(&self) -> Row {
        let own = self.offers.iter().filter_map(|offer| Some(key_hints(&[(&offer.key.to_string(), offer.hint?)])));
        let common = key_hints(&[("↑↓", "choose"), ("⏎", self.verb)]);
        own.fold(common, Row::join).join(key_hints(&[("Space", "next page"), ("Esc", "close")]))
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let page = (size.height as isize - 2).max(1);
        match input {
            Input::Key(Key::Esc | Key::F(1) | Key::Char('q' | '?')) => return Outcome::Close,
            Input::Key(Key::Enter) => return self.follow(self.chosen),
            Input::Key(Key::Char(key)) if let Some(action) = self.offer_on(key) => return Outcome::Act(action),
            Input::Click(cell) => {
                let is_text = self.rows(size).get(usize::from(cell.y)).is_some_and(|row| row.action.is_some());
                if let (true, Ok(link)) = (is_text, self.links.binary_search(&(self.top(size) + usize::from(cell.y)))) {
                    return self.follow(link);
                }
            }
            Input::Key(Key::Up) => self.step(-1, size),
            Input::Key(Key::Down) => self.step(1, size),
            Input::Key(Key::Home) => self.step(isize::MIN, size),
            Input::Key(Key::End) => self.step(isize::MAX, size),
            Input::Key(Key::PageUp) => self.scroll(-page, size),
            Input::Key(Key::PageDown | Key::Char(' ')) => self.scroll(page, size),
            Input::Scroll(rows) => self.scroll(rows, size),
            _ => {}
        }
        Outcome::Stay
    }
}
