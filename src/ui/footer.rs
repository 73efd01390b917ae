//! The line for entry and messages, and the hint bar under it.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::app::layout::Layout;
use crate::app::rich::{Row, Tone, wrap};
use crate::app::screens::game::entry;
use crate::app::{Model, hints};

const MOST_ROWS: usize = 5;

/// A message that is too long for its line grows upward, over the panes' lower edge.
pub(super) fn draw(canvas: &mut Canvas<'_>, model: &Model, layout: &Layout) {
    let width = usize::from(layout.message.width);
    canvas.row(hints::bar(model, width), layout.hints);
    let message = &model.message;
    let mut rows: Vec<Row> =
        wrap(&message.text, width).iter().take(MOST_ROWS).map(|line| Row::of(message.tone, line)).collect();
    if !model.entry.text().is_empty() && model.editor.is_none() {
        let typed = Row::of(Tone::Accent, "> ").join(model.entry.row(width * 2 / 3)).add(Tone::Plain, " ");
        let beside = match &rows[..] {
            [] => candidates(model),
            [only] if typed.width() + only.width() <= width => rows.remove(0),
            _ => Row::default(),
        };
        rows.push(typed.join(beside));
    }
    let height = (rows.len() as u16).min(layout.message.bottom());
    let area = Rect { y: layout.message.bottom() - height, height, ..layout.message };
    canvas.clear(Rect { x: 0, width: area.right(), ..area });
    canvas.rows(&rows[rows.len() - usize::from(height)..], area);
}

fn candidates(model: &Model) -> Row {
    let command =
        entry::command_in(model.entry.text()).map(|command| Row::of(Tone::Good, format!("{} ", command.title)));
    let Some(entry::Candidates { position, moves, is_complete, .. }) = entry::candidates(model) else {
        return command.unwrap_or_default();
    };
    if moves.is_empty() {
        return command.unwrap_or_else(|| Row::of(Tone::Dim, "No legal move fits; Enter says why"));
    }
    let tone = |index| if index == 0 && is_complete { Tone::Selected } else { Tone::Dim };
    moves
        .iter()
        .enumerate()
        .fold(command.unwrap_or_default(), |row, (index, &mv)| row.add(tone(index), format!(" {} ", position.san(mv))))
}
