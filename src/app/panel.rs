//! Panels: titled lists of rows beside the moves, such as engine lines. Rows with an action can be chosen.

use super::layout::{inside, layout};
use super::rich::Row;
use super::{Focus, Model, Reply};

pub(crate) struct Panel {
    pub title: String,
    /// For a text area of this width.
    pub rows: fn(&Model, usize) -> Vec<Row>,
}

impl Panel {
    /// The rows as they are shown: the chosen one marked, and scrolled into sight.
    pub fn shown_rows(&self, model: &Model, index: usize, area: ratatui::layout::Rect) -> Vec<Row> {
        let mut rows = (self.rows)(model, area.width.into());
        if let Focus::Panel { index: focused, choice } = model.focus
            && focused == index
            && let Some(at) = choices(&rows).take(choice + 1).last()
        {
            rows[at] = std::mem::take(&mut rows[at]).selected(area.width.into());
            rows.drain(..(at + 1).saturating_sub(area.height.into()));
        }
        rows
    }
}

fn choices(rows: &[Row]) -> impl Iterator<Item = usize> {
    rows.iter().enumerate().filter_map(|(at, row)| row.action.as_ref().map(|_| at))
}

fn choosable_rows(model: &Model, index: usize) -> Vec<Row> {
    let area = layout(model).panels.get(index).copied().filter(|area| !area.is_empty()).map(inside);
    let rows = model.panels().get(index).zip(area).map(|(panel, area)| (panel.rows)(model, area.width.into()));
    rows.into_iter().flatten().filter(|row| row.action.is_some()).collect()
}

/// Moves the focus through the board, the moves, and each panel that has something to choose.
pub(super) fn next_pane(model: &mut Model) -> Reply {
    let first_panel = match model.focus {
        Focus::Board if !layout(model).moves.is_empty() => {
            model.focus = Focus::Moves;
            return model.say("Moves: left and right step, up and down change line");
        }
        Focus::Board | Focus::Moves => 0,
        Focus::Panel { index, .. } => index + 1,
    };
    let panels = model.panels();
    let next = (first_panel..panels.len()).find(|&index| !choosable_rows(model, index).is_empty());
    model.focus = next.map_or(Focus::Board, |index| Focus::Panel { index, choice: 0 });
    model.say(next.map_or("Board: the arrows move the cursor".into(), |index| {
        format!("{}: the arrows choose a row", panels[index].title)
    }))
}

pub(super) fn step(model: &mut Model, rows: isize) -> Reply {
    if let Focus::Panel { index, choice } = model.focus {
        let last = choosable_rows(model, index).len().saturating_sub(1);
        model.focus = Focus::Panel { index, choice: choice.min(last).saturating_add_signed(rows).min(last) };
    }
    Ok(())
}

pub(super) fn choose(model: &mut Model) -> Reply {
    let Focus::Panel { index, choice } = model.focus else { return Ok(()) };
    let row = choosable_rows(model, index).into_iter().take(choice + 1).next_back();
    row.and_then(|row| row.action).ok_or("There is nothing to choose here yet")?.run(model)
}
