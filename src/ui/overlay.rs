//! The dialog on top.

use ratatui::layout::Size;
use ratatui::widgets::Widget;

use super::canvas::Canvas;
use crate::app::layout::inside;
use crate::app::overlays::Overlay;

/// The game list fills the screen, so it stays in sight under its own dialogs. Smaller ones would only be clutter.
pub(super) fn draw(canvas: &mut Canvas<'_>, overlays: &[Overlay], screen: Size) {
    let Some((top, below)) = overlays.split_last() else { return };
    if let Some(list) = below.iter().rfind(|overlay| matches!(overlay, Overlay::GameList(_))) {
        draw_one(canvas, list, screen, false);
    }
    draw_one(canvas, top, screen, true);
}

fn draw_one(canvas: &mut Canvas<'_>, overlay: &Overlay, screen: Size, has_focus: bool) {
    let (frame, dialog) = (overlay.frame(screen), overlay.dialog());
    canvas.clear(frame);
    canvas.pane(frame, &dialog.title(), has_focus);
    let area = inside(frame).intersection(canvas.buffer.area);
    match overlay {
        Overlay::TextBox(text) if !area.is_empty() => text.area.render(area, canvas.buffer),
        _ => canvas.rows(&dialog.rows(inside(frame).as_size()), area),
    }
}
