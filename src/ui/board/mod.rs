//! The Board pane: the frame, the labels and the players round the squares.

mod arrows;
mod art;
mod squares;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;

pub(super) use squares::glyph;

use super::canvas::Canvas;
use crate::app::layout::BoardLayout;
use crate::app::rich::{Row, Tone};
use crate::app::screens::game::clocks;
use crate::app::{Model, engine};
use crate::chess::{Color, File, Rank, Square};
use crate::game::clock_face;

const LOW_TIME: Duration = Duration::from_secs(20);

pub(super) fn draw(canvas: &mut Canvas<'_>, model: &Model, board: &BoardLayout, has_focus: bool) {
    if let Some(pane) = board.pane {
        canvas.pane(pane, "Board", has_focus);
        evaluation_bar(canvas, model, board);
    }
    let label = canvas.theme.style(Tone::Dim);
    for index in 0..8 {
        let (file, rank) = (File::at(index), Rank::at(index));
        let cells = board.cells_of(Square::new(file, rank));
        canvas.put(cells.x + cells.width / 2, board.squares.bottom(), file.char(), label);
        canvas.put(board.squares.x - 2, cells.y + (cells.height - 1) / 2, rank.char(), label);
    }
    squares::draw(canvas, model, board);
    for (area, color) in board.name_rows.into_iter().flatten().zip([!board.bottom_side, board.bottom_side]) {
        player(canvas, model, color, area, area.x != board.squares.x);
    }
}

fn player(canvas: &mut Canvas<'_>, model: &Model, color: Color, area: Rect, is_on_border: bool) {
    let game = model.document.game().filter(|_| model.editor.is_none());
    let is_to_move = game.is_some() && model.document.setup().turn == color;
    let name = game.and_then(|game| game.tags.player(color)).map_or(color.to_string(), String::from);
    let rating =
        game.and_then(|game| game.tags.known(color.pick("WhiteElo", "BlackElo"))).map(|rating| format!(" {rating}"));
    let (dot, tone) = if is_to_move { ('●', Tone::Strong) } else { ('○', Tone::Plain) };
    let name = Row::of(tone, format!("{}{dot} {name}", if is_on_border { " " } else { "" }))
        .add(Tone::Dim, rating.unwrap_or_default())
        .add(Tone::Plain, " ");
    let face = |left: Duration| {
        let is_live =
            model.document.sheet().clock.is_some_and(|clock| clock.running() == Some(color) || left.is_zero());
        let tone = if !is_live {
            Tone::Dim
        } else if left < LOW_TIME {
            Tone::Alarm
        } else {
            Tone::Selected
        };
        Row::of(tone, format!(" {} ", clock_face(left)))
    };
    let time = game.and_then(|_| clocks::shown(model, color)).map(face).unwrap_or_default();
    let time_width = (time.width() as u16).min(area.width);
    let name_area = Rect { width: (area.width - time_width).min(name.width() as u16), ..area };
    for (row, area) in [(name, name_area), (time, Rect { x: area.right() - time_width, width: time_width, ..area })] {
        canvas.clear(area);
        canvas.row(row, area);
    }
}

/// One column beside the squares, filled from each side's own edge in eighths of a cell.
fn evaluation_bar(canvas: &mut Canvas<'_>, model: &Model, board: &BoardLayout) {
    let Some(white) = engine::white_share(model) else { return };
    let shade = |color: Color| canvas.theme.style(color.pick(Tone::WhiteShare, Tone::BlackShare)).bg;
    let style = Style { fg: shade(board.bottom_side), bg: shade(!board.bottom_side), ..Style::new() };
    let eighths = (board.bottom_side.pick(white, 1.0 - white) * f64::from(8 * board.squares.height)).round() as usize;
    for (index, y) in (board.squares.top()..board.squares.bottom()).rev().enumerate() {
        let symbol = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths.saturating_sub(8 * index).min(8)];
        canvas.put(board.squares.right(), y, symbol, style);
    }
}
