//! All that one frame shows, as plain data. It is worked out once, and then drawn or searched for a click.

mod board;
mod footer;
pub(crate) mod layout;
mod material;
pub(crate) mod moves;
pub(crate) mod panes;
mod status;
mod tab_strip;
mod welcome;

pub(crate) use board::{BoardPane, Player, diagram, marks};
pub(crate) use material::glyph;
pub(crate) use moves::judgement_tone;
pub(super) use panes::keep_focus_in_sight;
use ratatui::layout::Rect;
use ratatui_textarea::TextArea;
pub(crate) use welcome::choice_rows;

use self::layout::Layout;
use super::{Core, Decorations, Features, Focus, Scroll};
use crate::app::widgets::{Action, Dialog, Gesture, Mouse, Row, action, frame_of, hit, inside};
use crate::chess::Square;

/// A bordered pane and its rows.
#[derive(Default)]
pub(crate) struct Pane<'a> {
    pub area: Rect,
    pub title: String,
    /// A note at the right of the top border.
    pub label: String,
    pub has_focus: bool,
    pub rows: Vec<Row>,
    /// It is drawn in place of the rows.
    pub text_area: Option<&'a TextArea<'static>>,
}

/// Rows without a border.
#[derive(Default)]
pub(crate) struct Strip {
    pub area: Rect,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub(crate) struct Screen<'a> {
    /// There is none, and nothing else either, if the terminal is too small.
    pub board: Option<BoardPane>,
    pub tabs: Strip,
    pub status: Pane<'a>,
    pub material: Pane<'a>,
    pub moves: Pane<'a>,
    pub panels: Vec<Pane<'a>>,
    /// They are drawn in order, over the rest.
    pub dialogs: Vec<Pane<'a>>,
    pub message: Strip,
    pub hints: Strip,
    /// The row of the Moves pane that holds the current move, which may be out of sight.
    current_move_row: isize,
}

impl<'a> Screen<'a> {
    pub fn of(core: &'a Core, features: &'a dyn Features) -> Screen<'a> {
        let Some((layout, panels)) = panes::arrange(core, features) else { return Screen::default() };
        let decorations = Decorations::of(core, features);
        let Layout { board, tabs, status, material, moves, message, hints } = layout;
        let focus = core.dialogs.is_empty().then_some(core.tab.view.focus);
        let pane = |title: &str, area, rows| Pane { area, title: title.into(), rows, ..Pane::default() };
        let owner = features.board_owner(&core.tab.activity);
        let status_rows = owner.status(core).unwrap_or_else(|| status::rows(core, &decorations));
        let status_rows = status::fitted(status_rows, inside(status).as_size());
        let window = moves::window(core, &decorations, inside(moves).as_size());
        Screen {
            board: Some(BoardPane::of(core, board, &decorations, focus == Some(Focus::Board))),
            tabs: Strip { area: tabs, rows: tab_strip::rows(core, tabs) },
            status: pane("Status", status, status_rows),
            material: pane("Material", material, material::rows(core, inside(material).as_size())),
            moves: Pane {
                label: status::file_label(core),
                has_focus: focus == Some(Focus::Moves),
                ..pane("Moves", moves, window.rows)
            },
            current_move_row: window.current_row,
            panels: panels.into_iter().map(|panel| panel.into_pane(core.tab.view.focus)).collect(),
            dialogs: dialog_panes(core),
            message: footer::message(core, message, decorations),
            hints: Strip { area: hints, rows: vec![footer::hint_bar(core, features, hints.width.into())] },
        }
    }
}

/// Returns the dialog on top, and under it one that stays in sight. Any others would only be clutter.
fn dialog_panes(core: &Core) -> Vec<Pane<'_>> {
    fn pane<'a>(core: &Core, dialog: &'a dyn Dialog, has_focus: bool) -> Pane<'a> {
        let area = frame_of(dialog, core.size);
        let (title, rows) = (dialog.title(), dialog.rows(inside(area).as_size()));
        Pane { area, title, label: String::new(), has_focus, rows, text_area: dialog.text_area() }
    }
    let mut from_the_top = core.dialogs.all().rev();
    let top = from_the_top.next().map(|dialog| pane(core, dialog, true));
    let under = from_the_top.find(|dialog| dialog.stays_in_sight()).map(|dialog| pane(core, dialog, false));
    under.into_iter().chain(top).collect()
}

/// What the mouse has met.
pub(crate) enum Target {
    Action(Action),
    /// A square; or none, which a piece that is dragged off the board needs to know.
    Board(Option<Square>),
    Nothing,
}

pub(crate) fn target(core: &Core, features: &dyn Features, Mouse { gesture, cell }: Mouse) -> Target {
    let square = layout::board(core).and_then(|board| board.square_at(cell));
    if square.is_some() || !matches!(gesture, Gesture::Press | Gesture::Scroll(_)) {
        return Target::Board(square);
    }
    let screen = Screen::of(core, features);
    if screen.moves.area.contains(cell) {
        let area = inside(screen.moves.area);
        return match (gesture, hit(&screen.moves.rows, area, cell)) {
            (Gesture::Scroll(rows), _) => Target::Action(hold_current_move_on(screen.current_move_row - rows)),
            // The list stays still under the pointer.
            (_, Some(clicked)) => Target::Action(action(move |core: &mut Core| {
                core.run(clicked.clone())?;
                core.run(hold_current_move_on((cell.y - area.y) as isize))
            })),
            (_, None) => Target::Nothing,
        };
    }
    if gesture != Gesture::Press {
        return Target::Board(None);
    }
    let panes = screen.panels.iter().map(|pane| (&pane.rows, inside(pane.area)));
    let mut clickable = panes.chain([&screen.tabs, &screen.hints].map(|strip| (&strip.rows, strip.area)));
    clickable.find_map(|(rows, area)| hit(rows, area, cell)).map_or(Target::Nothing, Target::Action)
}

fn hold_current_move_on(row: isize) -> Action {
    action(move |core: &mut Core| {
        core.tab.view.scroll = Some(Scroll { node: core.here(), row });
        Ok(())
    })
}
