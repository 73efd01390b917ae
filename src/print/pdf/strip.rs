//! What a page is put together from. Lengths are in points, and y points down.

use super::typeface::Glyph;
use crate::picture::{Scene, Shape};

#[derive(Clone, Debug)]
pub(super) enum Item {
    /// Its place is the start of its baseline.
    Text {
        glyphs: Vec<Glyph>,
        size: f32,
    },
    /// Its place is its top left corner.
    Board {
        scene: Box<Scene>,
        side: f32,
    },
    Shape(Shape),
    /// An entry in the list that a PDF viewer shows beside the pages.
    Bookmark(String),
}

#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub x: f32,
    pub y: f32,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Text,
    Diagram,
    Heading,
}

/// A slice across a column that is never divided: one line of text, or a diagram with its caption.
#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    pub role: Role,
    /// The space above it, which is dropped at the top of a column.
    pub space_before: f32,
    pub height: f32,
    pub is_kept_with_next: bool,
    /// What marks a diagram's place in the text if it has to go to the next column.
    pub stand_in: Option<Box<Strip>>,
    /// Their places count from the strip's top left corner.
    pub items: Vec<Placed>,
}

impl Strip {
    pub fn add(&mut self, x: f32, y: f32, item: Item) {
        self.items.push(Placed { x, y, item });
    }

    pub fn extend(&mut self, x: f32, y: f32, items: impl IntoIterator<Item = Item>) {
        self.items.extend(items.into_iter().map(|item| Placed { x, y, item }));
    }

    /// Adds `strips` one under the other, starting at `(x, y)`, and returns the y at which they end.
    pub fn stack(&mut self, x: f32, mut y: f32, strips: impl IntoIterator<Item = Strip>) -> f32 {
        for (index, strip) in strips.into_iter().enumerate() {
            if index > 0 {
                y += strip.space_before;
            }
            for placed in strip.items {
                self.add(x + placed.x, y + placed.y, placed.item);
            }
            y += strip.height;
        }
        y
    }

    pub fn total_height(&self) -> f32 {
        self.space_before + self.height
    }
}
