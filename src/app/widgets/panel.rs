//! Titled lists of rows beside the moves, such as the engine's lines. A row with an action can be chosen.

use super::{PanelId, Row};

/// The text area that a panel can count on if it is the only one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub width: usize,
    pub height: usize,
}

pub(crate) struct Panel<'a> {
    pub id: PanelId,
    pub title: String,
    rows: Box<dyn FnOnce(Room) -> Vec<Row> + 'a>,
}

impl<'a> Panel<'a> {
    /// `rows` is called only if the panel is shown, so asking which panels there are costs little.
    pub fn new(id: PanelId, title: impl Into<String>, rows: impl FnOnce(Room) -> Vec<Row> + 'a) -> Panel<'a> {
        Panel { id, title: title.into(), rows: Box::new(rows) }
    }

    pub fn into_rows(self, room: Room) -> Vec<Row> {
        (self.rows)(room)
    }
}
