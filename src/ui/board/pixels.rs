//! The board as a picture. The view only keeps its cells free, and the runtime sends the pixels.

use ratatui::buffer::CellDiffOption;
use ratatui::layout::Rect;

use crate::picture::{Palette, Rgba, Scene};
use crate::settings::{CellPixels, Protocol, ThemeName};
use crate::ui::canvas::Canvas;

/// A picture that a frame calls for. It shows in those cells of `area` that the finished frame still marks as skipped;
/// a dialog takes cells from it by clearing them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardPicture {
    pub scene: Scene,
    pub palette: Palette,
    /// The cells of the 64 squares. Its width and height are multiples of 8.
    pub area: Rect,
    pub protocol: Protocol,
    pub cell: CellPixels,
}

pub(super) fn reserve(canvas: &mut Canvas<'_>, area: Rect) {
    for place in area.positions() {
        if let Some(cell) = canvas.buffer.cell_mut(place) {
            cell.set_diff_option(CellDiffOption::Skip);
        }
    }
}

/// Outlined pieces stand out on much lighter squares than pieces made of cells do.
pub(in crate::ui) fn palette(theme: ThemeName) -> Palette {
    let squares = |light, dark| Palette { light: Rgba::solid(light), dark: Rgba::solid(dark), ..Palette::WOOD };
    match theme {
        ThemeName::Wood => Palette::WOOD,
        ThemeName::Forest => Palette {
            last_move: Rgba::solid(0xf5e030).at(50),
            selected: Rgba::solid(0x2a8ac0).at(55),
            destination: Rgba::solid(0x10301c).at(45),
            ..squares(0xecedd2, 0x7c9c62)
        },
        ThemeName::Slate => squares(0xdee3e8, 0x8a9db0),
        // Blue against orange over neutral greys, which every kind of colour blindness tells apart.
        ThemeName::ColorBlind => Palette {
            last_move: Rgba::solid(0xf0e442).at(55),
            selected: Rgba::solid(0x56b4e9).at(75),
            destination: Rgba::solid(0x00508c).at(70),
            culprit: Rgba::solid(0xcc79a7).at(80),
            check: Rgba::solid(0xe66000),
            cursor: Rgba::solid(0x000000),
            inks: [0x0072b2, 0xd55e00, 0xe6c800, 0x40206c].map(|rgb| Rgba::solid(rgb).at(85)),
            ..squares(0xe4e4e4, 0x9c9c9c)
        },
        ThemeName::HighContrast => Palette {
            black_body: Rgba::solid(0x000000),
            outline: Rgba::solid(0x000000),
            black_detail: Rgba::solid(0xffffff),
            last_move: Rgba::solid(0xffe000).at(65),
            destination: Rgba::solid(0x004818).at(90),
            inks: Palette::WOOD.inks.map(|ink| ink.at(92)),
            ..squares(0xf4f4f4, 0x909090)
        },
    }
}
