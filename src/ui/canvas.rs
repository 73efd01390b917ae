//! Drawing that is clipped to the screen, so that no size of terminal can panic.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Clear, Widget};

use super::theme::Theme;
use crate::app::ColorDepth;
use crate::app::core::screen::glyph;
use crate::app::widgets::{Row, Tone};
use crate::chess::PieceKind;
use crate::settings::{Abilities, BoardSettings, PieceStyle, Rendering};

/// An outlined pawn would look white. The selector after the filled one asks for text rather than an emoji, and a
/// terminal that ignores it still draws a dark pawn.
pub(super) const BLACK_PAWN: &str = "\u{265f}\u{fe0e}";

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub pieces: PieceStyle,
    pub rendering: Rendering,
    /// Without colour, only a letter's case says whose a piece is on both dark and light terminals.
    pub has_figurines: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, settings: &BoardSettings, colors: ColorDepth, terminal: &Abilities) -> Self {
        let theme = Theme::of(settings.theme, colors);
        let has_figurines = theme.has_color() && !matches!(settings.pieces, PieceStyle::Letters | PieceStyle::Ascii);
        let rendering = settings.rendering(terminal, theme.has_color());
        Canvas { buffer, theme, pieces: settings.pieces, rendering, has_figurines }
    }

    /// Sets one cell; what `style` leaves unset stays as it was.
    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Sets one cell to a symbol that is made of several characters.
    pub fn put_text(&mut self, x: u16, y: u16, symbol: &str, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_symbol(symbol).set_style(style);
        }
    }

    /// Whether the cell holds nothing but a square's colour, or the shading that stands for it.
    pub fn is_blank(&self, cell: Cell) -> bool {
        self.buffer.cell(cell).is_some_and(|cell| matches!(cell.symbol(), " " | "░"))
    }

    /// Sets the background of `area`, and leaves its symbols.
    pub fn paint(&mut self, area: Rect, shade: Color) {
        let area = area.intersection(self.buffer.area);
        for y in (area.top()..area.bottom()).filter(|_| area.width > 0) {
            let start = self.buffer.index_of(area.x, y);
            self.buffer.content[start..start + usize::from(area.width)].iter_mut().for_each(|cell| cell.bg = shade);
        }
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub fn rows(&mut self, rows: &[Row], area: Rect) {
        let area = area.intersection(self.buffer.area);
        for (row, y) in rows.iter().zip(area.top()..area.bottom()).filter(|_| area.width > 0) {
            let fitted = (row.width() > area.width.into()).then(|| row.clone().fit(area.width.into()));
            fitted.as_ref().unwrap_or(row).spans.iter().fold(area.x, |x, span| {
                let figurines =
                    (self.has_figurines && matches!(span.tone, Tone::Square { .. })).then(|| figurines(span.text()));
                self.text(x..area.right(), y, figurines.as_deref().unwrap_or(span.text()), self.theme.style(span.tone))
            });
        }
    }

    /// Returns the column after the text. ASCII, lines and blocks need no search for graphemes and their widths.
    fn text(&mut self, columns: Range<u16>, y: u16, text: &str, style: Style) -> u16 {
        if !text.chars().all(|symbol| symbol.is_ascii() || ('─'..='▟').contains(&symbol)) {
            return self.buffer.set_stringn(columns.start, y, text, columns.len(), style).0;
        }
        columns.clone().zip(text.chars()).fold(columns.start, |_, (x, symbol)| {
            self.put(x, y, symbol, style);
            x + 1
        })
    }

    pub fn row(&mut self, row: Row, area: Rect) {
        self.rows(&[row], area);
    }

    /// A border with a title. Without colour, a double line shows the focus.
    pub fn pane(&mut self, area: Rect, title: &str, has_focus: bool) {
        if area.is_empty() {
            return;
        }
        let [across, down, corners @ ..] = if has_focus && !self.theme.has_color() {
            ['═', '║', '╔', '╗', '╚', '╝']
        } else {
            ['─', '│', '╭', '╮', '╰', '╯']
        };
        let style = Style {
            add_modifier: Default::default(),
            ..self.theme.style(if has_focus { Tone::Accent } else { Tone::Dim })
        };
        // ratatui's `Block` would restyle every cell inside as well, which is a tenth of a large frame's time.
        let (left, right, top, bottom) = (area.left(), area.right() - 1, area.top(), area.bottom() - 1);
        let edges = (left..right).flat_map(|x| [((x, top), across), ((x, bottom), across)]);
        let sides = (top..bottom).flat_map(|y| [((left, y), down), ((right, y), down)]);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].into_iter().zip(corners);
        edges.chain(sides).chain(corners).for_each(|((x, y), symbol)| self.put(x, y, symbol, style));
        let place = Rect::new(area.x + 2, area.y, area.width.saturating_sub(4), 1);
        let title = Row::of(if has_focus { Tone::Accent } else { Tone::Strong }, format!(" {title} "));
        self.clear(Rect { width: place.width.min(title.width() as u16), ..place });
        self.row(title, place);
    }

    /// A note at the right of a pane's top border, clear of a short title.
    pub fn corner_label(&mut self, pane: Rect, text: &str) {
        let label = Row::of(Tone::Dim, format!(" {text} "));
        let width = pane.width.saturating_sub(12).min(label.width() as u16);
        if !text.is_empty() && !pane.is_empty() && width > 4 {
            self.row(label, Rect::new(pane.right() - 2 - width, pane.y, width, 1));
        }
    }
}

/// Turns the pieces' letters, as FEN has them, into figurines.
fn figurines(letters: &str) -> String {
    let figurine = |letter| match letter {
        'p' => BLACK_PAWN.into(),
        _ => PieceKind::from_letter(letter).map_or(letter, glyph).to_string(),
    };
    letters.chars().map(figurine).collect()
}
