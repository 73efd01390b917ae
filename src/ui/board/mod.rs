//! The Board pane: the frame, the labels and the players round the squares.

mod arrows;
mod art;
mod cells;
mod pixels;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;

pub(crate) use pixels::BoardPicture;
pub(super) use pixels::palette;

use super::canvas::Canvas;
use crate::app::core::screen::layout::BoardLayout;
use crate::app::core::screen::{BoardPane, Player};
use crate::app::widgets::{Row, Tone};
use crate::chess::{Color, File, Rank, Square};
use crate::game::clock_face;
use crate::picture::Scene;
use crate::settings::Rendering;
use art::{Art, Mosaic};

const LOW_TIME: Duration = Duration::from_secs(20);

/// Returns the picture that is to fill the squares, if they are not drawn in cells.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    shown: &BoardPane,
    board: &BoardLayout,
    has_focus: bool,
) -> Option<BoardPicture> {
    if let Some(pane) = board.pane {
        canvas.pane(pane, "Board", has_focus);
        if let Some(white) = shown.white_share {
            evaluation_bar(canvas, white, board);
        }
    }
    let label = canvas.theme.style(Tone::Dim);
    for index in 0..8 {
        let (file, rank) = (File::at(index), Rank::at(index));
        let Cell { x, y } = middle(board.cells_of(Square::new(file, rank)));
        canvas.put(x, board.squares.bottom(), file.char(), label);
        canvas.put(board.squares.x - 2, y, rank.char(), label);
    }
    for (area, player) in board.name_rows.into_iter().flatten().zip(&shown.players) {
        draw_player(canvas, player, area, area.x != board.squares.x);
    }
    draw_squares(canvas, &shown.scene, board)
}

fn draw_squares(canvas: &mut Canvas<'_>, scene: &Scene, board: &BoardLayout) -> Option<BoardPicture> {
    let art = match canvas.rendering {
        Rendering::Pixels(protocol, cell) if board.square.height > 1 => {
            pixels::reserve(canvas, board.squares);
            let palette = palette(canvas.theme.name);
            return Some(BoardPicture { scene: scene.clone(), palette, area: board.squares, protocol, cell });
        }
        Rendering::Sextants => Art::of(Mosaic::Sextants, board.square),
        Rendering::Quadrants => Art::of(Mosaic::Quadrants, board.square),
        Rendering::Pixels(..) | Rendering::Characters => None,
    };
    cells::draw(canvas, scene, board, art);
    None
}

/// The cell of a square that holds its piece, when that is one character.
fn middle(square: Rect) -> Cell {
    Cell::new(square.x + square.width / 2, square.y + (square.height - 1) / 2)
}

fn draw_player(canvas: &mut Canvas<'_>, player: &Player, area: Rect, is_on_border: bool) {
    let (dot, tone) = if player.is_to_move { ('●', Tone::Strong) } else { ('○', Tone::Plain) };
    let name = Row::of(tone, format!("{}{dot} {}", if is_on_border { " " } else { "" }, player.name))
        .add(Tone::Dim, player.rating.as_ref().map(|rating| format!(" {rating}")).unwrap_or_default())
        .add(Tone::Plain, " ");
    let face = |left: Duration| {
        let tone = if !player.is_clock_running && !left.is_zero() {
            Tone::Dim
        } else if left < LOW_TIME {
            Tone::Alarm
        } else {
            Tone::Selected
        };
        Row::of(tone, format!(" {} ", clock_face(left)))
    };
    let time = player.time_left.map(face).unwrap_or_default();
    let time_width = (time.width() as u16).min(area.width);
    let name_area = Rect { width: (area.width - time_width).min(name.width() as u16), ..area };
    for (row, area) in [(name, name_area), (time, Rect { x: area.right() - time_width, width: time_width, ..area })] {
        canvas.clear(area);
        canvas.row(row, area);
    }
}

/// One column beside the squares, filled from each side's own edge in eighths of a cell.
fn evaluation_bar(canvas: &mut Canvas<'_>, white: f64, board: &BoardLayout) {
    let shade = |color: Color| canvas.theme.style(color.pick(Tone::WhiteShare, Tone::BlackShare)).bg;
    let style = Style { fg: shade(board.bottom_side), bg: shade(!board.bottom_side), ..Style::new() };
    let eighths = (board.bottom_side.pick(white, 1.0 - white) * f64::from(8 * board.squares.height)).round() as usize;
    for (index, y) in (board.squares.top()..board.squares.bottom()).rev().enumerate() {
        let symbol = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths.saturating_sub(8 * index).min(8)];
        canvas.put(board.squares.right(), y, symbol, style);
    }
}
