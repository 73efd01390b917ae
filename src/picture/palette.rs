//! The colours that a scene is drawn in.

use crate::game::{Ink, Nag};

/// A colour in sRGB. An `alpha` of 255 hides what lies beneath, and the other three are not multiplied by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rgba {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

impl Rgba {
    /// Makes a solid colour from `0xRRGGBB`.
    pub const fn solid(rgb: u32) -> Rgba {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Rgba { red, green, blue, alpha: u8::MAX }
    }

    /// The same colour, covering only `percent` of what lies beneath.
    pub const fn at(self, percent: u8) -> Rgba {
        Rgba { alpha: (percent as u32 * 255 / 100) as u8, ..self }
    }
}

/// A colour for each thing that a scene can hold. All but the squares and the pieces may be see-through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Palette {
    pub light: Rgba,
    pub dark: Rgba,
    /// A line round the board, for when the light squares have the colour of the page.
    pub border: Option<Rgba>,
    pub light_square_label: Rgba,
    pub dark_square_label: Rgba,
    pub white_body: Rgba,
    pub black_body: Rgba,
    /// The edge of every piece, and the lines inside White's.
    pub outline: Rgba,
    /// The lines inside Black's pieces.
    pub black_detail: Rgba,
    pub last_move: Rgba,
    pub selected: Rgba,
    pub destination: Rgba,
    pub culprit: Rgba,
    pub check: Rgba,
    pub cursor: Rgba,
    /// Arrows and marked squares, in the order of `Ink`.
    pub inks: [Rgba; 4],
    /// The badges for `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub badges: [Rgba; 6],
}

impl Palette {
    /// A wooden board, for screens.
    pub const WOOD: Palette = Palette {
        light: Rgba::solid(0xefd9b6),
        dark: Rgba::solid(0xb88a60),
        border: None,
        light_square_label: Rgba::solid(0x8a6240),
        dark_square_label: Rgba::solid(0xfaf0dc),
        white_body: Rgba::solid(0xffffff),
        black_body: Rgba::solid(0x2b2b2b),
        outline: Rgba::solid(0x1c1c1c),
        black_detail: Rgba::solid(0xd8d8d8),
        last_move: Rgba::solid(0xb4d020).at(45),
        selected: Rgba::solid(0x2e7d46).at(55),
        destination: Rgba::solid(0x1c5c2c).at(55),
        culprit: Rgba::solid(0xff7a00).at(65),
        check: Rgba::solid(0xf01010),
        cursor: Rgba::solid(0x1558d6),
        inks: [
            Rgba::solid(0x158030).at(75),
            Rgba::solid(0xd02828).at(75),
            Rgba::solid(0xf09800).at(80),
            Rgba::solid(0x1858c8).at(72),
        ],
        badges: [
            Rgba::solid(0x2e9440),
            Rgba::solid(0xd97a00),
            Rgba::solid(0x11928c),
            Rgba::solid(0xdc3232),
            Rgba::solid(0xb04cc0),
            Rgba::solid(0x3a8ad8),
        ],
    };

    /// White and grey squares with dark marks, which keep their meaning on a black-and-white printer.
    pub const PRINT: Palette = Palette {
        light: Rgba::solid(0xffffff),
        dark: Rgba::solid(0xc8c8c8),
        border: Some(Rgba::solid(0x000000)),
        light_square_label: Rgba::solid(0x404040),
        dark_square_label: Rgba::solid(0x303030),
        black_body: Rgba::solid(0x000000),
        outline: Rgba::solid(0x000000),
        black_detail: Rgba::solid(0xffffff),
        last_move: Rgba::solid(0x807000).at(22),
        check: Rgba::solid(0xc00000).at(60),
        inks: [
            Rgba::solid(0x0c6420).at(75),
            Rgba::solid(0xa81818).at(75),
            Rgba::solid(0xa86400).at(75),
            Rgba::solid(0x103c98).at(75),
        ],
        ..Palette::WOOD
    };

    pub fn ink(&self, ink: Ink) -> Rgba {
        self.inks[ink as usize]
    }

    /// Gives none for a symbol that does not judge a move.
    pub fn badge(&self, judgement: Nag) -> Option<Rgba> {
        self.badges.get(usize::from(judgement.0).checked_sub(1)?).copied()
    }
}
