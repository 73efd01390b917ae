//! Paints a scene in the terminal's cells: the squares, their pieces and their marks.

use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::{Color as Shade, Modifier, Style};

use super::art::Art;
use super::{arrows, middle};
use crate::app::core::screen::glyph;
use crate::app::core::screen::layout::BoardLayout;
use crate::chess::{Color, Piece, PieceKind, Square};
use crate::game::Mark;
use crate::picture::{Badge, Scene};
use crate::settings::PieceStyle;
use crate::ui::canvas::{BLACK_PAWN, Canvas};
use crate::ui::theme::Paint;

/// Without `art`, each piece is one character.
pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, layout: &BoardLayout, art: Option<&Art>) {
    let theme = canvas.theme;
    let mut painter = Painter { canvas, scene, layout, art };
    Square::all().for_each(|square| painter.draw_contents(square));
    // Arrows come after every piece, as they pass only through free cells.
    let mut undrawn = Vec::new();
    for mark in scene.visible_marks() {
        if !mark.is_arrow() || !art.is_some_and(|art| arrows::draw_if_clear(painter.canvas, layout, &mark, art.mosaic))
        {
            undrawn.push(mark);
        } else if !painter.is_empty(mark.to) {
            // The head stops short of the piece, and would seem to mean the square before it.
            undrawn.push(Mark { from: mark.to, ..mark });
        }
    }
    for square in Square::all() {
        let shade = theme.square(painter.paint_of(square, &undrawn));
        painter.canvas.paint(layout.cells_of(square), shade);
    }
    if layout.is_raised && theme.has_color() && painter.canvas.pieces != PieceStyle::Ascii {
        raise(painter.canvas, layout.squares);
    }
    if let Some(badge) = scene.badge {
        painter.draw_badge(badge);
    }
    for arrow in undrawn.iter().filter(|mark| mark.is_arrow()) {
        arrows::draw_pointer(painter.canvas, layout, arrow);
        if theme.needs_marks() {
            arrows::draw_trail(painter.canvas, layout, arrow);
        }
    }
    Square::all().for_each(|square| painter.draw_brackets(square));
}

struct Painter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    scene: &'a Scene,
    layout: &'a BoardLayout,
    art: Option<&'a Art>,
}

impl Painter<'_, '_> {
    /// What the square has to say, the most important first.
    fn highlights(&self, square: Square) -> impl Iterator<Item = Paint> + use<> {
        let scene = self.scene;
        let all = [
            (Paint::Selected, scene.selected.has(square)),
            (Paint::Check, scene.check == Some(square)),
            (Paint::Culprit, scene.culprits.has(square)),
            (Paint::Target, scene.destinations.has(square)),
            (Paint::LastMove, scene.last_move.has(square)),
        ];
        all.into_iter().filter_map(|(paint, applies)| applies.then_some(paint))
    }

    fn is_empty(&self, square: Square) -> bool {
        !self.scene.pieces.occupied().has(square)
    }

    /// `tinting` holds the marks that are shown by the colour of their squares.
    fn paint_of(&self, square: Square, tinting: &[Mark]) -> Paint {
        let own = if square.is_light() { Paint::Light } else { Paint::Dark };
        let mut highlights = self.highlights(square);
        if self.canvas.theme.needs_marks() {
            return highlights.find(|paint| !matches!(paint, Paint::Target | Paint::LastMove)).unwrap_or(own);
        }
        let has_large_dot = self.art.is_some() && self.is_empty(square);
        let mark = tinting.iter().rev().find(|mark| [mark.from, mark.to].contains(&square));
        match (highlights.find(|&paint| paint != Paint::Target || !has_large_dot), mark) {
            (None | Some(Paint::LastMove), Some(mark)) => Paint::like(mark.ink),
            (highlight, _) => highlight.unwrap_or(own),
        }
    }

    fn draw_contents(&mut self, square: Square) {
        let cells = self.layout.cells_of(square);
        if !self.canvas.theme.has_color() && !square.is_light() {
            cells.positions().for_each(|cell| self.canvas.put(cell.x, cell.y, '░', Style::new()));
        }
        match (self.scene.pieces.piece_at(square), self.art) {
            (Some(piece), Some(art)) => self.draw_art(cells, piece, art),
            (Some(piece), None) => self.draw_character(middle(cells), piece),
            (None, _) if self.scene.destinations.has(square) => self.draw_dot(cells),
            (None, _) => {}
        }
    }

    fn ink_of(&self, piece: Piece) -> Style {
        Style::new().fg(piece.color.pick(self.canvas.theme.white, self.canvas.theme.black))
    }

    fn draw_art(&mut self, cells: Rect, piece: Piece, art: &Art) {
        let ink = self.ink_of(piece);
        for (cell, &symbol) in cells.positions().zip(art.cells(piece.kind)) {
            if symbol != ' ' {
                self.canvas.put(cell.x, cell.y, symbol, ink);
            }
        }
    }

    fn draw_character(&mut self, Cell { x, y }: Cell, piece: Piece) {
        let mut style = self.ink_of(piece).add_modifier(Modifier::BOLD);
        if !self.canvas.theme.has_color() {
            self.canvas.clear(Rect::new(x - 1, y, 3, 1));
            if piece.color == Color::White {
                style = style.add_modifier(Modifier::REVERSED);
            }
        }
        if !self.canvas.has_figurines {
            self.canvas.put(x, y, piece.letter(), style);
        } else if piece == PieceKind::Pawn.of(Color::Black) {
            self.canvas.put_text(x, y, BLACK_PAWN, style);
        } else {
            self.canvas.put(x, y, glyph(piece.kind), style);
        }
    }

    fn draw_dot(&mut self, cells: Rect) {
        let theme = self.canvas.theme;
        let Some(art) = self.art else {
            let Cell { x, y } = middle(cells);
            return self.canvas.put(x, y, '•', Style::new().fg(theme.black));
        };
        let rows = art.mosaic.rows();
        // A dot's distance from the middle of the square, where the square is 1 wide and 1 high.
        let offset = |dot: u16, dots: u16| (f64::from(dot) + 0.5) / f64::from(dots) - 0.5;
        for cell in cells.positions() {
            let symbol = art.mosaic.symbol(|column, row| {
                let across = offset(2 * (cell.x - cells.x) + column, 2 * cells.width);
                across.hypot(offset(rows * (cell.y - cells.y) + row, rows * cells.height)) < 0.165
            });
            self.canvas.put(cell.x, cell.y, symbol, Style::new().fg(theme.dot));
        }
    }

    /// The badge takes the top right corner of its square, if the piece leaves that free.
    fn draw_badge(&mut self, Badge { square, judgement }: Badge) {
        let (cells, text) = (self.layout.cells_of(square), judgement.to_string());
        let place = Rect::new(cells.right() - text.len() as u16, cells.y, text.len() as u16, 1);
        let has_brackets = self.scene.cursor == Some(square) || self.canvas.theme.needs_marks();
        if has_brackets || !place.positions().all(|cell| self.canvas.is_blank(cell)) {
            return;
        }
        let style = self.canvas.theme.badge(judgement);
        place.positions().zip(text.chars()).for_each(|(cell, symbol)| self.canvas.put(cell.x, cell.y, symbol, style));
    }

    /// Draws the cursor, and the pairs of signs that stand for colours where there are too few of those.
    fn draw_brackets(&mut self, square: Square) {
        let (theme, cells) = (self.canvas.theme, self.layout.cells_of(square));
        let mut pairs = Vec::new();
        if self.scene.cursor == Some(square) {
            match self.art {
                Some(art) => self.draw_corners(cells, art),
                None => pairs.push((['[', ']'], theme.cursor)),
            }
        }
        let mark = self.scene.marks.iter().find(|mark| !mark.is_arrow() && mark.to == square);
        let is_tint_taken = !self.is_empty(square) && self.highlights(square).any(|paint| paint != Paint::LastMove);
        if let Some(mark) = mark
            && (theme.needs_marks() || self.art.is_none() || is_tint_taken)
        {
            pairs.push((['{', '}'], theme.ink(mark.ink)));
        }
        let needs_signs = |&paint: &Paint| match paint {
            Paint::Target => !self.is_empty(square) && (theme.needs_marks() || self.art.is_none()),
            _ => theme.needs_marks(),
        };
        let highlight = self.highlights(square).find(needs_signs).map(|paint| (signs_of(paint), theme.white));
        let has_inner_pair = cells.width >= 5 && self.art.is_none();
        let mut put = |(signs, shade): ([char; 2], Shade), inset: u16, has_left: bool| {
            let (style, y) = (Style::new().fg(shade).add_modifier(Modifier::BOLD), middle(cells).y);
            if has_left {
                self.canvas.put(cells.x + inset, y, signs[0], style);
            }
            self.canvas.put(cells.right() - 1 - inset, y, signs[1], style);
        };
        // The first pair takes the square's edges, and the second goes beside the piece. Where there is room for only
        // one pair, the two share it.
        if let Some(&outer) = pairs.first() {
            put(outer, 0, true);
        }
        if let Some(inner) = pairs.get(1).copied().or(highlight) {
            put(inner, u16::from(has_inner_pair), has_inner_pair || pairs.is_empty());
        }
    }

    /// Where a piece reaches into a corner, the cursor is the colour behind it, so that none of the piece is lost.
    fn draw_corners(&mut self, cells: Rect, art: &Art) {
        let (shade, last_row) = (self.canvas.theme.cursor, art.mosaic.rows() - 1);
        for (x, outer_column) in [(cells.x, 0), (cells.right() - 1, 1)] {
            for (y, outer_row) in [(cells.y, 0), (cells.bottom() - 1, last_row)] {
                if self.canvas.is_blank(Cell::new(x, y)) {
                    // Two rows high, whole edges would join into a pair of bars.
                    let is_edge = |row: u16| cells.height > 2 || row.abs_diff(outer_row) <= 1;
                    let symbol =
                        art.mosaic.symbol(|column, row| row == outer_row || column == outer_column && is_edge(row));
                    self.canvas.put(x, y, symbol, Style::new().fg(shade));
                } else {
                    self.canvas.paint(Rect::new(x, y, 1, 1), shade);
                }
            }
        }
    }
}

/// What stands for a paint where there are too few colours for it.
fn signs_of(paint: Paint) -> [char; 2] {
    match paint {
        Paint::Selected => ['<', '>'],
        Paint::Check => ['!', '!'],
        Paint::Culprit => ['?', '?'],
        Paint::Target => ['(', ')'],
        Paint::LastMove => ['\'', '\''],
        Paint::Light | Paint::Dark => [' ', ' '],
    }
}

/// Gives the lower half of each row between two ranks to the rank below it.
fn raise(canvas: &mut Canvas<'_>, squares: Rect) {
    let shade = |canvas: &Canvas<'_>, x: u16, y: u16| canvas.buffer.cell((x, y)).map_or(Shade::Reset, |cell| cell.bg);
    for x in squares.left()..squares.right() {
        let last = squares.bottom() - 1;
        canvas.put(x, last, '▀', Style::new().fg(shade(canvas, x, last)).bg(Shade::Reset));
        for y in (squares.y - 1..last).step_by(2) {
            canvas.put(x, y, '▄', Style::new().fg(shade(canvas, x, y + 1)));
        }
    }
}
