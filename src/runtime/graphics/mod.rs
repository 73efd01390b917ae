//! The board as a picture in the terminal: finding out whether it can be shown, and sending what has changed of it.
//!
//! ratatui-image covers the same three protocols, but it sends a whole image again for any change, and it holds up the
//! start until the terminal has answered.

mod answers;
mod detection;
mod iterm2;
mod kitty;
mod painting;
mod sixel;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crossterm::event::{DisableFocusChange, EnableFocusChange};
use crossterm::{cursor::MoveTo, queue};
use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::{Position, Rect, Size};

pub(crate) use answers::Answer;
#[cfg(unix)]
pub(super) use answers::ParsedInput;
pub(super) use detection::Detection;

use crate::settings::Protocol;
use crate::ui::BoardPicture;
use painting::Painting;

/// The picture that the terminal is showing, if any.
#[derive(Default)]
pub(super) struct ShownPicture {
    painting: Option<Painting>,
    /// Whether the terminal may have lost some of it.
    is_in_doubt: bool,
}

impl ShownPicture {
    /// Writes what turns the shown picture into `picture`. `old` and `new` are the last frame's cells and this one's.
    /// The frame's text must have been written already, as text wipes out the pixels in its cell.
    pub fn update(
        &mut self,
        picture: Option<BoardPicture>,
        old: &Buffer,
        new: &Buffer,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let can_go_on =
            self.painting.as_ref().zip(picture.as_ref()).is_some_and(|(shown, picture)| shown.fits(picture));
        if !can_go_on {
            self.remove(out)?;
        }
        let Some(picture) = picture else { return Ok(()) };
        let (protocol, area) = (picture.protocol, picture.area);
        let Some(mut painting) = self.painting.take().or_else(|| Painting::new(&picture)) else { return Ok(()) };
        if !can_go_on && protocol == Protocol::Sixel {
            queue!(out, EnableFocusChange)?;
        }
        let is_in_doubt = std::mem::take(&mut self.is_in_doubt);
        let repainted = painting.repaint(picture);
        let shows = |frame: &Buffer, place: Position| frame.cell(place).is_some_and(is_picture);
        if protocol == Protocol::Kitty {
            // Here pictures lie over the text, so a square is also sent again when a dialog takes cells from it.
            for (index, cells) in painting::squares(area).enumerate() {
                if repainted[index] || cells.positions().any(|place| shows(old, place) != shows(new, place)) {
                    let parts = rectangles(cells, cells.as_size(), |place| shows(new, place));
                    kitty::replace_square(index, &painting, cells, &parts, out)?;
                }
            }
        } else {
            let is_stale = |place| is_in_doubt || repainted[painting::square_at(area, place)] || !shows(old, place);
            let largest = sixel::largest_in_cells(painting.cell());
            for cells in rectangles(area, largest, |place| shows(new, place) && is_stale(place)) {
                let Some(pixels) = painting.pixels_of(cells) else { continue };
                queue!(out, MoveTo(cells.x, cells.y))?;
                match protocol {
                    Protocol::Sixel => sixel::write(&pixels, out)?,
                    _ => iterm2::write(&pixels, cells.as_size(), out)?,
                }
            }
        }
        self.painting = Some(painting);
        Ok(())
    }

    /// Has the next frame send a sixel picture whole. xterm remembers only sixteen images, so a board that was sent in
    /// pieces has holes once its window has been covered. A change of focus is the nearest that we hear of that.
    pub fn on_focus_change(&mut self) {
        self.is_in_doubt = true;
    }

    pub fn is_shown(&self) -> bool {
        self.painting.is_some()
    }

    /// Forgets the picture. Under kitty's protocol it is deleted; under the others, text that takes its place erases it.
    pub fn remove(&mut self, out: &mut impl Write) -> io::Result<()> {
        match self.painting.take().map(|painting| painting.protocol()) {
            Some(Protocol::Kitty) => kitty::delete_all(out),
            Some(Protocol::Sixel) => queue!(out, DisableFocusChange),
            _ => Ok(()),
        }
    }
}

/// Whether the view has left this cell to the picture.
pub(super) fn is_picture(cell: &Cell) -> bool {
    cell.diff_option == CellDiffOption::Skip
}

/// Covers the cells of `area` that are wanted, and no others, with a few rectangles that are no larger than `largest`.
fn rectangles(area: Rect, largest: Size, is_wanted: impl Fn(Position) -> bool) -> Vec<Rect> {
    let mut found: Vec<Rect> = Vec::new();
    for y in area.top()..area.bottom() {
        let mut x = area.left();
        while x < area.right() {
            let columns = (x..area.right()).take(largest.width.into());
            let width = columns.take_while(|&x| is_wanted(Position::new(x, y))).count() as u16;
            let is_above = |rect: &&mut Rect| (rect.x, rect.width, rect.bottom()) == (x, width, y);
            match found.iter_mut().find(is_above) {
                Some(above) if above.height < largest.height => above.height += 1,
                _ if width > 0 => found.push(Rect::new(x, y, width, 1)),
                _ => {}
            }
            x += width.max(1);
        }
    }
    found
}
