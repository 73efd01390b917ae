//! Rows of toned, clickable text. The same rows are drawn and searched for mouse hits, so the two cannot disagree.

use compact_str::{CompactString, format_compact};
use ratatui::layout::{Position as Cell, Rect};
use unicode_width::UnicodeWidthStr;

use super::{Action, IntoAction};
use crate::text::{cut, printable, wrap};

/// What a piece of text means; the theme gives it a look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Strong,
    Dim,
    /// Keys and headings.
    Accent,
    /// What someone wrote about a move.
    Comment,
    Good,
    /// An inaccuracy: less grave than a warning.
    Doubtful,
    Warning,
    Bad,
    /// The current move, or the chosen row.
    Selected,
    /// The check badge, or a clock that is nearly out.
    Alarm,
    /// The insertion point of a text field.
    Caret,
    /// The three parts of a result or evaluation bar.
    WhiteShare,
    DrawShare,
    BlackShare,
    /// A block of a graph. What it fills is White's share, and the rest of its cell is Black's.
    Graph(GraphTint),
    /// A square of a small diagram, and the shade of what stands on it.
    Square {
        is_light: bool,
        is_piece_light: Option<bool>,
    },
}

/// What sets a column of a graph apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphTint {
    None,
    Current,
    Warning,
    Bad,
}

#[derive(Clone)]
pub(crate) struct Span {
    /// Always printable. Most are short enough to need no allocation.
    text: CompactString,
    pub tone: Tone,
    click: Option<Action>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.text
    }

    fn width(&self) -> usize {
        if self.text.is_ascii() { self.text.len() } else { self.text.width() }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Row {
    pub spans: Vec<Span>,
    /// What a click anywhere else on the row does, or Enter on it.
    pub action: Option<Action>,
}

impl Row {
    pub fn of(tone: Tone, text: impl AsRef<str>) -> Row {
        Row::default().add(tone, text)
    }

    pub fn add(mut self, tone: Tone, text: impl AsRef<str>) -> Row {
        self.push(tone, text, None);
        self
    }

    /// Adds text that acts when it is clicked.
    pub fn link<F>(mut self, tone: Tone, text: impl AsRef<str>, run: impl IntoAction<F>) -> Row {
        self.push(tone, text, Some(run.into_action()));
        self
    }

    pub fn push(&mut self, tone: Tone, text: impl AsRef<str>, click: Option<Action>) {
        self.spans.push(Span { text: CompactString::new(printable(text.as_ref())), tone, click });
    }

    pub fn join(mut self, other: Row) -> Row {
        self.spans.extend(other.spans);
        self
    }

    pub fn trim_end(mut self) -> Row {
        if let Some(last) = self.spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        self
    }

    pub fn on_click<F>(self, run: impl IntoAction<F>) -> Row {
        Row { action: Some(run.into_action()), ..self }
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(Span::text).collect()
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(Span::width).sum()
    }

    /// Pads with spaces, or cuts with an ellipsis, to exactly `width` cells.
    pub fn fit(mut self, width: usize) -> Row {
        if self.width() > width {
            let mut room = width;
            self.spans.retain_mut(|span| {
                let had_room = room > 0;
                if span.width() >= room {
                    span.text = format_compact!("{}…", cut(&span.text, room.saturating_sub(1)));
                    room = 0;
                } else {
                    room -= span.width();
                }
                had_room
            });
        }
        self.pad_to(width)
    }

    /// Cuts it to `width` cells, but does not pad it.
    pub fn fit_within(self, width: usize) -> Row {
        if self.width() > width { self.fit(width) } else { self }
    }

    pub fn pad_to(self, width: usize) -> Row {
        let gap = width.saturating_sub(self.width());
        if gap > 0 { self.add(Tone::Plain, " ".repeat(gap)) } else { self }
    }

    /// `self` on the left and `right` at the right edge of `width` cells.
    pub fn spread(self, right: Row, width: usize) -> Row {
        if right.width() == 0 {
            return self.fit(width);
        }
        self.fit(width.saturating_sub(right.width() + 1)).add(Tone::Plain, " ").join(right)
    }

    /// The whole row as a selection bar.
    pub fn selected(self, width: usize) -> Row {
        let mut row = self.fit(width);
        row.spans.iter_mut().for_each(|span| span.tone = Tone::Selected);
        row
    }

    /// Like `selected`, but a bar of results keeps its shades.
    pub fn highlighted(mut self) -> Row {
        let is_text = |span: &&mut Span| !matches!(span.tone, Tone::WhiteShare | Tone::DrawShare | Tone::BlackShare);
        self.spans.iter_mut().filter(is_text).for_each(|span| span.tone = Tone::Selected);
        self
    }

    fn action_at(&self, column: usize) -> Option<Action> {
        let mut end = 0;
        let span = self.spans.iter().find(|span| {
            end += span.width();
            column < end
        });
        span.and_then(|span| span.click.clone()).or_else(|| self.action.clone())
    }
}

/// What a click on `cell` does, where `rows` are drawn from the top of `area`.
pub(crate) fn hit(rows: &[Row], area: Rect, cell: Cell) -> Option<Action> {
    area.contains(cell).then(|| rows.get(usize::from(cell.y - area.y))?.action_at(usize::from(cell.x - area.x)))?
}

/// A bar of `width` cells, of which `done` in `total` are filled. It is thin, so that bars in a column stay apart.
pub(crate) fn progress_bar(done: usize, total: usize, width: usize) -> Row {
    let filled = (width * done / total.max(1)).min(width);
    Row::of(Tone::Accent, "━".repeat(filled)).add(Tone::Dim, "─".repeat(width - filled))
}

pub(crate) fn paragraph(tone: Tone, text: &str, width: usize) -> Vec<Row> {
    wrap(text, width).into_iter().map(|line| Row::of(tone, line)).collect()
}

/// Like `paragraph`, with a tone for each word.
pub(crate) fn toned_paragraph(text: &str, width: usize, mut tone_of: impl FnMut(&str) -> Tone) -> Vec<Row> {
    let mut row = |line: &str| {
        line.split_inclusive(' ').fold(Row::default(), |row, word| row.add(tone_of(word.trim_end()), word))
    };
    wrap(text, width).iter().map(|line| row(line)).collect()
}

/// "key label" pairs, as in the hint bar.
pub(crate) fn key_hints(hints: &[(&str, &str)]) -> Row {
    hints
        .iter()
        .fold(Row::default(), |row, (key, label)| row.add(Tone::Accent, key).add(Tone::Dim, format!(" {label}  ")))
}
