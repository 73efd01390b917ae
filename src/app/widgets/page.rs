//! Text to read and scroll.

use ratatui::layout::Size;

use super::{Dialog, Input, Key, Outcome, Row, Tone, key_hints};

pub(crate) struct Page {
    title: String,
    rows: Vec<Row>,
    top: usize,
}

impl Page {
    /// What fits on an 80-column terminal.
    pub const WIDTH: usize = 74;

    pub fn new(title: impl Into<String>, rows: Vec<Row>) -> Page {
        Page { title: title.into(), rows, top: 0 }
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
        [format!("{}:", self.title)].into_iter().chain(self.rows.iter().map(Row::text)).collect()
    }

    fn hear(&mut self, _: &str, size: Size) -> Outcome {
        self.update(Input::Key(Key::Esc), size)
    }

    fn closes_on_stray_click(&self) -> bool {
        true
    }

    fn hints(&self) -> Row {
        key_hints(&[("↑↓", "scroll"), ("Space", "next page"), ("Esc", "close")])
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let page = (size.height as isize - 2).max(1);
        let step = match input {
            Input::Key(Key::Esc | Key::Enter | Key::F(1) | Key::Char('q' | '?')) => return Outcome::Close,
            Input::Click(cell) => {
                let action = self.rows(size).get(usize::from(cell.y)).and_then(|row| row.action.clone());
                return action.map_or(Outcome::Stay, Outcome::Done);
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
