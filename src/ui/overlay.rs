//! The dialog on top.

use ratatui::layout::Size;
use ratatui::widgets::Widget;

use super::canvas::Canvas;
use crate::app::layout::inside;
use crate::app::overlays::Overlay;

pub(super) fn draw(canvas: &mut Canvas<'_>, overlay: &Overlay, screen: Size) {
    let (frame, dialog) = (overlay.frame(screen), overlay.dialog());
    canvas.clear(frame);
    canvas.pane(frame, &dialog.title(), true);
    let area = inside(frame).intersection(canvas.buffer.area);
    match overlay {
        Overlay::TextBox(text) if !area.is_empty() => text.area.render(area, canvas.buffer),
        _ => canvas.rows(&dialog.rows(inside(frame).as_size()), area),
    }
}
