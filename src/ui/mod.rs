//! The view: it paints the screen that the model has worked out, and changes nothing.

mod ascii;
mod board;
mod canvas;
mod theme;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::app::Model;
use crate::app::core::screen::Pane;
use crate::app::core::screen::layout::SMALLEST;
use crate::app::widgets::{Tone, inside, paragraph};
use crate::settings::PieceStyle;
use canvas::Canvas;

pub(crate) use board::BoardPicture;

/// `buffer` is blank, and of the model's size. Returns the picture that belongs in the cells marked as skipped.
pub(crate) fn view(model: &Model, buffer: &mut Buffer) -> Option<BoardPicture> {
    let (screen, settings) = (model.screen(), &model.core.settings.board);
    let mut canvas = Canvas::new(buffer, settings, model.core.colors, &model.core.terminal);
    let Some(board) = &screen.board else {
        let words = format!("Too small: Tabiya needs {}x{}", SMALLEST.width, SMALLEST.height);
        let area = canvas.buffer.area;
        canvas.rows(&paragraph(Tone::Plain, &words, area.width.into()), area);
        return None;
    };
    canvas.rows(&screen.tabs.rows, screen.tabs.area);
    let picture = board::draw(&mut canvas, board, &board.layout, board.has_focus);
    for pane in [&screen.status, &screen.material, &screen.moves].into_iter().chain(&screen.panels) {
        draw_pane(&mut canvas, pane);
    }
    for dialog in &screen.dialogs {
        canvas.clear(dialog.area);
        draw_pane(&mut canvas, dialog);
    }
    let message = screen.message.area;
    canvas.clear(Rect { x: 0, width: message.right(), ..message });
    canvas.rows(&screen.message.rows, message);
    canvas.rows(&screen.hints.rows, screen.hints.area);
    if model.core.colors == crate::app::ColorDepth::Console {
        // The console draws bold black as dark grey, which is lost on a brown square.
        let black = canvas.buffer.content.iter_mut().filter(|cell| cell.fg == ratatui::style::Color::Black);
        black.for_each(|cell| cell.modifier.remove(ratatui::style::Modifier::BOLD));
    }
    if settings.pieces == PieceStyle::Ascii {
        ascii::restrict(canvas.buffer);
    }
    picture
}

fn draw_pane(canvas: &mut Canvas<'_>, pane: &Pane<'_>) {
    canvas.pane(pane.area, &pane.title, pane.has_focus);
    canvas.corner_label(pane.area, &pane.label);
    let area = inside(pane.area).intersection(canvas.buffer.area);
    match pane.text_area {
        Some(text) if !area.is_empty() => text.render(area, canvas.buffer),
        _ => canvas.rows(&pane.rows, area),
    }
}
