//! Titled lists of rows beside the moves, such as the engine's lines. A row with an action can be chosen.

use super::{PanelId, Row};

/// The text area that a panel can count on if it is the only one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub width: usize,
    pub height: usize,
    /// Moves has another column, so it loses nothing if the panel takes all of this one.
    pub is_own_column: bool,
}

pub(crate) struct Panel<'a> {
    pub id: PanelId,
    pub title: String,
    /// It has enough to show to fill a column of its own, which it gets on a wide screen.
    pub is_tall: bool,
    rows: Box<dyn FnOnce(Room) -> Vec<Row> + 'a>,
}

impl<'a> Panel<'a> {
    /// `rows` is called only if the panel is shown, so asking which panels there are costs little.
    pub fn new(id: PanelId, title: impl Into<String>, rows: impl FnOnce(Room) -> Vec<Row> + 'a) -> Panel<'a> {
        Panel { id, title: title.into(), is_tall: false, rows: Box::new(rows) }
    }

    pub fn tall(self) -> Panel<'a> {
        Panel { is_tall: true, ..self }
    }

    pub fn into_rows(self, room: Room) -> Vec<Row> {
        (self.rows)(room)
    }
}
