//! The features' panels in their places, and the focus that moves between the panes.

use ratatui::layout::Rect;

use super::Pane;
use super::layout::{Columns, Layout};
use crate::app::core::{Core, Features, Focus, Reply};
use crate::app::widgets::{Action, Panel, PanelId, Room, Row, inside};

pub(super) struct PlacedPanel {
    id: PanelId,
    title: String,
    /// It is empty if there was no room for the panel.
    area: Rect,
    rows: Vec<Row>,
}

/// Returns the panels that the features want to show, most important first.
pub(crate) fn wanted<'a>(core: &'a Core, features: &'a dyn Features) -> Vec<Panel<'a>> {
    features.shown(core).into_iter().flat_map(|feature| feature.panels(core)).collect()
}

/// Returns none if the terminal is too small even for a bare board.
pub(super) fn arrange(core: &Core, features: &dyn Features) -> Option<(Layout, Vec<PlacedPanel>)> {
    let panels = wanted(core, features);
    let columns = Columns::of(core, panels.iter().any(|panel| panel.is_tall))?;
    // A tall panel fits itself to its room, so it is built last, in what the others have left.
    let mut panels = Vec::from_iter(panels.into_iter().enumerate());
    panels.sort_by_key(|(_, panel)| panel.is_tall);
    let (mut placed, mut used) = (Vec::new(), 0);
    for (place, panel) in panels {
        let (id, title, taken) = (panel.id, panel.title.clone(), if panel.is_tall { used } else { 0 });
        let room = columns.panel_room().map(|room| Room { height: room.height.saturating_sub(taken).max(1), ..room });
        let rows = room.map(|room| panel.into_rows(room)).unwrap_or_default();
        used += rows.len() + 2;
        placed.push((place, PlacedPanel { id, title, area: Rect::default(), rows }));
    }
    placed.sort_by_key(|&(place, _)| place);
    let mut placed = Vec::from_iter(placed.into_iter().map(|(_, panel)| panel));
    let (layout, areas) = columns.place(placed.iter().map(|panel| panel.rows.len()));
    for (panel, area) in placed.iter_mut().zip(areas) {
        panel.area = area;
    }
    Some((layout, placed))
}

impl PlacedPanel {
    /// Marks the chosen row, and scrolls it into sight.
    pub fn into_pane(self, focus: Focus) -> Pane<'static> {
        let PlacedPanel { id, title, area, mut rows } = self;
        let choice = match focus {
            Focus::Panel { id: focused, choice } if focused == id => Some(choice),
            _ => None,
        };
        let choices = rows.iter().enumerate().filter(|(_, row)| row.action.is_some());
        if let Some((at, _)) = choices.take(choice.map_or(0, |choice| choice + 1)).last() {
            rows[at] = std::mem::take(&mut rows[at]).selected(inside(area).width.into());
            rows.drain(..(at + 1).saturating_sub(inside(area).height.into()));
        }
        Pane { area, title, has_focus: choice.is_some(), rows, ..Pane::default() }
    }

    fn choices(&self) -> Vec<Action> {
        if self.area.is_empty() { Vec::new() } else { self.rows.iter().filter_map(|row| row.action.clone()).collect() }
    }
}

fn choices_of(core: &Core, features: &dyn Features, id: PanelId) -> Vec<Action> {
    let (_, panels) = arrange(core, features).unzip();
    panels.iter().flatten().find(|panel| panel.id == id).map(PlacedPanel::choices).unwrap_or_default()
}

/// Moves the focus through the board, the moves, and each panel that has something to choose.
pub(crate) fn next_pane(core: &mut Core, features: &dyn Features) -> Reply {
    let Some((layout, panels)) = arrange(core, features) else { return Ok(()) };
    let passed = match core.tab.view.focus {
        Focus::Board if !layout.moves.is_empty() => {
            core.tab.view.focus = Focus::Moves;
            return core.say("Moves: left and right step, up and down change line");
        }
        Focus::Board | Focus::Moves => 0,
        Focus::Panel { id, .. } => panels.iter().position(|panel| panel.id == id).map_or(0, |index| index + 1),
    };
    match panels[passed..].iter().find(|panel| !panel.choices().is_empty()) {
        Some(panel) => {
            core.tab.view.focus = Focus::Panel { id: panel.id, choice: 0 };
            core.say(format!("{}: the arrows choose a row", panel.title))
        }
        None => {
            core.tab.view.focus = Focus::Board;
            core.say("Board: the arrows move the cursor")
        }
    }
}

pub(crate) fn row_above(core: &mut Core, features: &dyn Features) -> Reply {
    step(core, features, -1)
}

pub(crate) fn row_below(core: &mut Core, features: &dyn Features) -> Reply {
    step(core, features, 1)
}

fn step(core: &mut Core, features: &dyn Features, rows: isize) -> Reply {
    if let Focus::Panel { id, choice } = core.tab.view.focus {
        let last = choices_of(core, features, id).len().saturating_sub(1);
        core.tab.view.focus = Focus::Panel { id, choice: choice.min(last).saturating_add_signed(rows).min(last) };
    }
    Ok(())
}

pub(crate) fn choose_row(core: &mut Core, features: &dyn Features) -> Reply {
    let Focus::Panel { id, choice } = core.tab.view.focus else { return Ok(()) };
    let chosen = choices_of(core, features, id).into_iter().take(choice + 1).next_back();
    core.run(chosen.ok_or("There is nothing to choose here yet")?)
}

/// Gives the focus back to the board if its pane has gone.
pub(crate) fn keep_focus_in_sight(core: &mut Core, features: &dyn Features) {
    let is_in_sight = match core.tab.view.focus {
        Focus::Board => true,
        Focus::Moves => core.tab.activity.shows_moves(),
        Focus::Panel { id, .. } => wanted(core, features).iter().any(|panel| panel.id == id),
    };
    if !is_in_sight {
        core.tab.view.focus = Focus::Board;
    }
}
