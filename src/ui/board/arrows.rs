//! Arrows on a board of cells. A cell has only two colours, so an arrow cannot cross a piece. It is drawn where the way
//! is clear. Elsewhere its two squares are tinted, and a small pointer gives its direction.

use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::{Modifier, Style};

use super::art::Mosaic;
use crate::app::core::screen::layout::BoardLayout;
use crate::game::Mark;
use crate::ui::canvas::Canvas;

// These lengths are in squares, which are about as wide as high on the screen.
const HEAD_LENGTH: f64 = 0.55;
const HEAD_HALF_WIDTH: f64 = 0.34;
const HALF_SHAFT: f64 = 0.1;
/// With fewer rows of dots to a square, the head of an arrow is only a blob.
const FEWEST_DOTS_STRAIGHT: u16 = 8;
const FEWEST_DOTS_SLANTED: u16 = 12;

/// Draws the arrow in dots if it would read as one, and says whether it did. The pieces are on the canvas already.
pub(super) fn draw_if_clear(canvas: &mut Canvas<'_>, layout: &BoardLayout, mark: &Mark, mosaic: Mosaic) -> bool {
    let (from, to) = (layout.cells_of(mark.from), layout.cells_of(mark.to));
    let is_straight = from.x == to.x || from.y == to.y;
    if mosaic.rows() * from.height < if is_straight { FEWEST_DOTS_STRAIGHT } else { FEWEST_DOTS_SLANTED } {
        return false;
    }
    let arrow = Outline::between(from, to, to.positions().all(|cell| canvas.is_blank(cell)));
    if arrow.tip - arrow.tail < 1.7 * HEAD_LENGTH {
        return false;
    }
    let (mut free, mut hidden) = (Vec::new(), 0);
    for cell in from.union(to).positions() {
        let part = |column: u16, row: u16| {
            let down = (f64::from(row) + 0.5) / f64::from(mosaic.rows());
            arrow.part_at(f64::from(cell.x) + 0.25 + f64::from(column) / 2.0, f64::from(cell.y) + down)
        };
        let symbol = mosaic.symbol(|column, row| part(column, row).is_some());
        if symbol == ' ' {
            continue;
        } else if canvas.is_blank(cell) {
            free.push((cell, symbol));
        } else if mosaic.symbol(|column, row| part(column, row) == Some(Part::Head)) != ' ' {
            return false;
        } else {
            hidden += 1;
        }
    }
    // A shaft may graze a piece.
    if 5 * hidden > free.len() {
        return false;
    }
    let style = Style::new().fg(canvas.theme.ink(mark.ink));
    free.into_iter().for_each(|(cell, symbol)| canvas.put(cell.x, cell.y, symbol, style));
    true
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Shaft,
    Head,
}

struct Outline {
    from: Rect,
    /// The way that the arrow points, with a length of 1.
    direction: (f64, f64),
    /// How far from the centre of the first square the arrow starts and ends.
    tail: f64,
    tip: f64,
}

impl Outline {
    fn between(from: Rect, to: Rect, is_target_empty: bool) -> Outline {
        let right = (f64::from(to.x) - f64::from(from.x)) / f64::from(from.width);
        let down = (f64::from(to.y) - f64::from(from.y)) / f64::from(from.height);
        let length = right.hypot(down);
        let to_edge = 0.5 * length / right.abs().max(down.abs());
        let tip = if is_target_empty { length + 0.2 } else { length - to_edge };
        Outline { from, direction: (right / length, down / length), tail: to_edge, tip }
    }

    /// What lies at a point, which is given in cells.
    fn part_at(&self, x: f64, y: f64) -> Option<Part> {
        let x = (x - f64::from(self.from.x)) / f64::from(self.from.width) - 0.5;
        let y = (y - f64::from(self.from.y)) / f64::from(self.from.height) - 0.5;
        let (right, down) = self.direction;
        let (along, across) = (x * right + y * down, (x * down - y * right).abs());
        let to_tip = self.tip - along;
        if along < self.tail || to_tip < 0.0 {
            None
        } else if to_tip < HEAD_LENGTH {
            (across <= HEAD_HALF_WIDTH * to_tip / HEAD_LENGTH).then_some(Part::Head)
        } else {
            (across <= HALF_SHAFT).then_some(Part::Shaft)
        }
    }
}

/// Puts a small arrow into a free cell of the target square, as near as it can to the piece there, on the side that
/// the arrow comes from.
pub(super) fn draw_pointer(canvas: &mut Canvas<'_>, layout: &BoardLayout, mark: &Mark) {
    let target = layout.cells_of(mark.to);
    let ((x0, y0), (x1, y1)) = (centre(layout.cells_of(mark.from)), centre(target));
    let (right, down) = ((x1 - x0).signum(), (y1 - y0).signum());
    let symbol = ['↖', '↑', '↗', '←', '·', '→', '↙', '↓', '↘'][(3 * (down + 1) + right + 1) as usize];
    let beside = (x1 - if right == 0 { 1 } else { right }, y1 - down * i32::from(target.height / 3));
    let distance = |cell: &Cell| (i32::from(cell.x) - beside.0).pow(2) + 4 * (i32::from(cell.y) - beside.1).pow(2);
    let color = if canvas.theme.needs_marks() { canvas.theme.ink(mark.ink) } else { canvas.theme.white };
    if let Some(cell) = target.positions().filter(|&cell| canvas.is_blank(cell)).min_by_key(distance) {
        canvas.put(cell.x, cell.y, symbol, Style::new().fg(color).add_modifier(Modifier::BOLD));
    }
}

/// Joins the two squares with a dotted line, for a terminal with too few colours to tint them.
pub(super) fn draw_trail(canvas: &mut Canvas<'_>, layout: &BoardLayout, mark: &Mark) {
    let ((x0, y0), (x1, y1)) = (centre(layout.cells_of(mark.from)), centre(layout.cells_of(mark.to)));
    let steps = if y0 == y1 { (x1 - x0).abs() / 2 } else { (y1 - y0).abs() };
    let style = Style::new().fg(canvas.theme.ink(mark.ink)).add_modifier(Modifier::BOLD);
    for step in 1..steps {
        let along = |a: i32, b: i32| (f64::from(a) + f64::from((b - a) * step) / f64::from(steps)).round() as u16;
        let cell = Cell::new(along(x0, x1), along(y0, y1));
        if canvas.is_blank(cell) {
            canvas.put(cell.x, cell.y, '•', style);
        }
    }
}

fn centre(square: Rect) -> (i32, i32) {
    let Cell { x, y } = super::middle(square);
    (x.into(), y.into())
}
