//! The view: it draws the model and changes nothing.

mod ascii;
mod board;
mod canvas;
mod footer;
mod material;
mod overlay;
mod status;
mod theme;

use ratatui::buffer::Buffer;

use crate::app::layout::{SMALLEST, inside, layout};
use crate::app::rich::{Tone, paragraph};
use crate::app::{Focus, Model, files, move_list, scene};
use crate::settings::{Abilities, PieceStyle};
use canvas::Canvas;

pub(crate) use board::BoardPicture;

/// Draws for a terminal that is not known to have graphics or sextants.
#[cfg(test)]
pub(crate) fn view(model: &Model, buffer: &mut Buffer) {
    view_on(&Abilities::default(), model, buffer);
}

/// `buffer` is blank, and of the model's size. Returns the picture that belongs in the cells marked as skipped.
pub(crate) fn view_on(terminal: &Abilities, model: &Model, buffer: &mut Buffer) -> Option<BoardPicture> {
    let mut canvas = Canvas::new(buffer, &model.settings.board, model.colors, terminal);
    let layout = layout(model);
    let Some(board) = layout.board else {
        let words = format!("Too small: Tabiya needs {}x{}", SMALLEST.width, SMALLEST.height);
        let area = canvas.buffer.area;
        canvas.rows(&paragraph(Tone::Plain, &words, area.width.into()), area);
        return None;
    };
    let has_focus = |focus| model.focus == focus && model.overlays.is_empty();
    let picture = board::draw(&mut canvas, &scene::board_pane(model), &board, has_focus(Focus::Board));
    status::draw(&mut canvas, model, layout.status);
    material::draw(&mut canvas, model, layout.material);
    canvas.pane(layout.moves, "Moves", has_focus(Focus::Moves));
    canvas.corner_label(layout.moves, &files::label(model));
    canvas.rows(&move_list::window(model, inside(layout.moves).as_size()).rows, inside(layout.moves));
    for (index, (panel, &area)) in model.panels().iter().zip(&layout.panels).enumerate() {
        canvas.pane(area, &panel.title, matches!(model.focus, Focus::Panel { index: focused, .. } if focused == index));
        canvas.rows(&panel.shown_rows(model, index, inside(area)), inside(area));
    }
    overlay::draw(&mut canvas, &model.overlays, model.size);
    footer::draw(&mut canvas, model, &layout);
    if model.colors == crate::app::ColorDepth::Console {
        // The console draws bold black as dark grey, which is lost on a brown square.
        let black = canvas.buffer.content.iter_mut().filter(|cell| cell.fg == ratatui::style::Color::Black);
        black.for_each(|cell| cell.modifier.remove(ratatui::style::Modifier::BOLD));
    }
    if model.settings.board.pieces == PieceStyle::Ascii {
        ascii::restrict(canvas.buffer);
    }
    picture
}
