//! Arrows across the board. A cell has only two colours, so they pass behind the pieces.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::art::QUADRANTS;
use crate::app::layout::BoardLayout;
use crate::game::Mark;
use crate::ui::canvas::Canvas;

pub(super) fn draw(canvas: &mut Canvas<'_>, layout: &BoardLayout, mark: &Mark, is_art: bool) {
    let (from, to, style) =
        (layout.cells_of(mark.from), layout.cells_of(mark.to), Style::new().fg(canvas.theme.ink(mark.ink)));
    let has_tinted_ends = !is_art && !canvas.theme.needs_marks();
    let head_style = if has_tinted_ends { style.fg(canvas.theme.white) } else { style };
    // The tip stops short of a piece, which would hide it.
    let is_target_empty =
        canvas.buffer.cell((to.x + to.width / 2, to.y + to.height / 2)).is_some_and(|cell| cell.symbol() == " ");
    let mut put_if_free = |x: u16, y: u16, symbol: char, style: Style| {
        if canvas.buffer.cell((x, y)).is_some_and(|cell| matches!(cell.symbol(), " " | "░")) {
            canvas.put(x, y, symbol, style);
        }
    };
    if is_art {
        let is_inside = shape(from, to, if is_target_empty { 0.15 } else { -0.2 });
        for cell in from.union(to).positions() {
            let dot = |bit: u16| {
                usize::from(is_inside(
                    f64::from(cell.x) + 0.25 + f64::from(bit & 1) / 2.0,
                    f64::from(cell.y) + 0.25 + f64::from(bit / 2) / 2.0,
                )) << bit
            };
            if let dots @ 1.. = (0..4).map(dot).sum() {
                put_if_free(cell.x, cell.y, QUADRANTS[dots], style);
            }
        }
        return;
    }
    let centre = |cells: Rect| (i32::from(cells.x + cells.width / 2), i32::from(cells.y + (cells.height - 1) / 2));
    let ((x0, y0), (x1, y1), style) = (centre(from), centre(to), style.add_modifier(Modifier::BOLD));
    let (right, down) = ((x1 - x0).signum(), (y1 - y0).signum());
    let head = ['↖', '↑', '↗', '←', '·', '→', '↙', '↓', '↘'][(3 * (down + 1) + right + 1) as usize];
    // The head stands beside the piece on the target, on the side that the arrow comes from.
    put_if_free(
        (x1 - if right == 0 { 1 } else { right }) as u16,
        y1 as u16,
        head,
        head_style.add_modifier(Modifier::BOLD),
    );
    let steps = if down == 0 { (x1 - x0).abs() / 2 } else { (y1 - y0).abs() };
    let along =
        |a: i32, b: i32, step: i32| (f64::from(a) + f64::from((b - a) * step) / f64::from(steps)).round() as u16;
    (1..steps).for_each(|step| put_if_free(along(x0, x1, step), along(y0, y1, step), '•', style));
}

/// Whether a point, in cells, lies in the arrow. Lengths are in squares, which are square on the screen.
fn shape(from: Rect, to: Rect, overshoot: f64) -> impl Fn(f64, f64) -> bool {
    const HEAD: f64 = 0.5;
    let (width, height) = (f64::from(from.width), f64::from(from.height));
    let (x0, y0) = (f64::from(from.x) / width + 0.5, f64::from(from.y) / height + 0.5);
    let (dx, dy) = (f64::from(to.x) / width + 0.5 - x0, f64::from(to.y) / height + 0.5 - y0);
    let (length, half_shaft) = (dx.hypot(dy), 0.37 / height);
    move |x, y| {
        let (x, y) = (x / width - x0, y / height - y0);
        let (along, across) = ((x * dx + y * dy) / length, ((x * dy - y * dx) / length).abs());
        let to_tip = length + overshoot - along;
        along > 0.25 && to_tip > 0.0 && across <= if to_tip < HEAD { 0.7 * to_tip } else { half_shaft }
    }
}
