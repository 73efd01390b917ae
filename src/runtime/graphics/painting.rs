//! The board's pixels, kept from frame to frame so that only the squares that change are painted again.

use ratatui::layout::{Position, Rect};
use tiny_skia::{IntRect, Pixmap};

use crate::picture::{SQUARE, Shape, draw, rasterize};
use crate::settings::{CellPixels, Protocol};
use crate::ui::BoardPicture;

pub(super) struct Painting {
    picture: BoardPicture,
    /// What was painted. It is empty until the first painting.
    shapes: Vec<Shape>,
    pixels: Pixmap,
}

/// The cells of each square of a board, row by row from the top left.
pub(super) fn squares(board: Rect) -> impl Iterator<Item = Rect> {
    let (width, height) = (board.width / 8, board.height / 8);
    (0..64).map(move |index| Rect::new(board.x + index % 8 * width, board.y + index / 8 * height, width, height))
}

/// Which of the board's [`squares`] holds this cell of the board.
pub(super) fn square_at(board: Rect, cell: Position) -> usize {
    usize::from((cell.y - board.y) / (board.height / 8) * 8 + (cell.x - board.x) / (board.width / 8))
}

impl Painting {
    /// Nothing is painted yet. Gives none for a board without area.
    pub fn new(picture: &BoardPicture) -> Option<Painting> {
        let whole = pixels_under(picture, picture.area)?;
        Some(Painting {
            picture: picture.clone(),
            shapes: Vec::new(),
            pixels: Pixmap::new(whole.width(), whole.height())?,
        })
    }

    pub fn protocol(&self) -> Protocol {
        self.picture.protocol
    }

    pub fn cell(&self) -> CellPixels {
        self.picture.cell
    }

    /// Whether `picture` has the same place, size and protocol as this one, and so can be painted over it.
    pub fn fits(&self, picture: &BoardPicture) -> bool {
        (self.picture.area, self.picture.cell, self.picture.protocol) == (picture.area, picture.cell, picture.protocol)
    }

    /// Brings the pixels up to date, and says for each of the [`squares`] whether its pixels changed.
    pub fn repaint(&mut self, picture: BoardPicture) -> [bool; 64] {
        let mut changed = [false; 64];
        if picture == self.picture && !self.shapes.is_empty() {
            return changed;
        }
        let shapes = draw(&picture.scene, &picture.palette);
        for (index, cells) in (0u8..).zip(squares(picture.area)) {
            let (left, top) = (f32::from(index % 8) * SQUARE, f32::from(index / 8) * SQUARE);
            let Some(area) = tiny_skia::Rect::from_xywh(left, top, SQUARE, SQUARE) else { continue };
            let on_square = || shapes.iter().filter(|shape| shape.may_touch(area));
            if !on_square().eq(self.shapes.iter().filter(|shape| shape.may_touch(area)))
                && let Some(place) = pixels_under(&picture, cells)
                && let Some(square) = rasterize(on_square(), area, place.width(), place.height())
            {
                changed[usize::from(index)] = paste(&square, &mut self.pixels, place);
            }
        }
        (self.picture, self.shapes) = (picture, shapes);
        changed
    }

    pub fn pixels_of(&self, cells: Rect) -> Option<Pixmap> {
        self.pixels.clone_rect(pixels_under(&self.picture, cells)?)
    }
}

fn pixels_under(picture: &BoardPicture, cells: Rect) -> Option<IntRect> {
    let (width, height) = (u32::from(picture.cell.width), u32::from(picture.cell.height));
    let (x, y) = (u32::from(cells.x - picture.area.x) * width, u32::from(cells.y - picture.area.y) * height);
    IntRect::from_xywh(x as i32, y as i32, u32::from(cells.width) * width, u32::from(cells.height) * height)
}

/// Copies `part` into `whole`, and says whether that changed a pixel.
fn paste(part: &Pixmap, whole: &mut Pixmap, place: IntRect) -> bool {
    let bytes = |pixels: u32| pixels as usize * tiny_skia::BYTES_PER_PIXEL;
    let (stride, left, width) = (bytes(whole.width()), bytes(place.x() as u32), bytes(part.width()));
    let rows = whole.data_mut().chunks_mut(stride).skip(place.y() as usize);
    let mut has_changed = false;
    for (row, new) in rows.zip(part.data().chunks(width)) {
        let old = &mut row[left..left + width];
        has_changed |= old != new;
        old.copy_from_slice(new);
    }
    has_changed
}
