//! What the board's settings come to on a particular terminal.

use super::{BoardSettings, Graphics, PieceStyle};

/// The size of a cell when the terminal does not tell. The VT340 had it, and Windows Terminal scales sixels to it.
const USUAL_CELL: CellPixels = CellPixels { width: 10, height: 20 };

/// A way of sending pictures to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Iterm2,
    Sixel,
}

/// The size of one of the terminal's cells, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellPixels {
    pub width: u16,
    pub height: u16,
}

impl CellPixels {
    /// Gives none for a size that no font has, such as the zeros of a terminal that does not know.
    pub fn new(width: u16, height: u16) -> Option<CellPixels> {
        let is_plausible = (3..=64).contains(&width) && (width..=128).contains(&height);
        is_plausible.then_some(CellPixels { width, height })
    }
}

/// What a terminal is known to be able to draw. The default claims nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities {
    /// The best protocol that the terminal says it has.
    pub protocol: Option<Protocol>,
    pub cell: Option<CellPixels>,
    pub draws_sextants: bool,
    /// Whether tmux or the like stands in between. Those drop pictures, or lose them when they redraw a pane.
    pub is_multiplexed: bool,
}

/// How the board is drawn where there is room. Small squares always hold single characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rendering {
    Pixels(Protocol, CellPixels),
    /// Pieces drawn with six dots to a cell.
    Sextants,
    /// Pieces drawn with four dots to a cell.
    Quadrants,
    /// A figurine or a letter for each piece.
    Characters,
}

impl Rendering {
    /// The sizes that a square can have, in columns and rows, largest first.
    pub fn square_sizes(self) -> Vec<(u16, u16)> {
        const SMALLEST: (u16, u16) = (3, 1);
        let Rendering::Pixels(_, cell) = self else { return vec![(12, 6), (8, 4), (6, 3), (5, 2), SMALLEST] };
        let nearest_to_square = |rows: u16| ((2 * rows * cell.height + cell.width) / (2 * cell.width), rows);
        (2..=8).rev().map(nearest_to_square).chain([SMALLEST]).collect()
    }

    /// Whether a square that is two rows high holds a single character, and so has no middle row to put it in.
    pub fn has_characters_in_two_rows(self) -> bool {
        matches!(self, Rendering::Quadrants | Rendering::Characters)
    }
}

impl BoardSettings {
    pub fn rendering(&self, terminal: &Abilities, has_color: bool) -> Rendering {
        let wants_the_best = self.pieces == PieceStyle::Art && has_color;
        let protocol = match self.graphics {
            _ if terminal.is_multiplexed || self.pieces == PieceStyle::Ascii => None,
            Graphics::Auto if wants_the_best => terminal.protocol,
            Graphics::Auto | Graphics::Off => None,
            Graphics::Sixel => Some(Protocol::Sixel),
            Graphics::Kitty => Some(Protocol::Kitty),
            Graphics::Iterm2 => Some(Protocol::Iterm2),
        };
        if let Some(protocol) = protocol {
            return Rendering::Pixels(protocol, terminal.cell.unwrap_or(USUAL_CELL));
        }
        match self.pieces {
            _ if !has_color => Rendering::Characters,
            PieceStyle::Art if terminal.draws_sextants => Rendering::Sextants,
            PieceStyle::Sextants => Rendering::Sextants,
            PieceStyle::Art | PieceStyle::Quadrants => Rendering::Quadrants,
            PieceStyle::Glyphs | PieceStyle::Letters | PieceStyle::Ascii => Rendering::Characters,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KITTY: Abilities =
        Abilities { protocol: Some(Protocol::Kitty), cell: None, draws_sextants: true, is_multiplexed: false };

    fn rendering(graphics: Graphics, pieces: PieceStyle, terminal: Abilities) -> Rendering {
        BoardSettings { graphics, pieces, ..BoardSettings::default() }.rendering(&terminal, true)
    }

    #[test]
    fn by_default_each_terminal_gets_the_best_that_it_has() {
        let on = |terminal| rendering(Graphics::Auto, PieceStyle::Art, terminal);
        assert_eq!(on(KITTY), Rendering::Pixels(Protocol::Kitty, USUAL_CELL));
        assert_eq!(on(Abilities { protocol: None, ..KITTY }), Rendering::Sextants);
        assert_eq!(on(Abilities::default()), Rendering::Quadrants);
    }

    #[test]
    fn a_pictures_squares_are_as_near_to_square_as_the_font_allows() {
        let sizes = |width, height| Rendering::Pixels(Protocol::Sixel, CellPixels { width, height }).square_sizes();
        assert!(sizes(10, 20).ends_with(&[(8, 4), (6, 3), (4, 2), (3, 1)]));
        assert!(sizes(7, 17).ends_with(&[(10, 4), (7, 3), (5, 2), (3, 1)]));
    }

    #[test]
    fn the_graphics_setting_overrides_what_the_terminal_says() {
        assert_eq!(rendering(Graphics::Off, PieceStyle::Art, KITTY), Rendering::Sextants);
        let forced = rendering(Graphics::Sixel, PieceStyle::Art, Abilities::default());
        assert_eq!(forced, Rendering::Pixels(Protocol::Sixel, USUAL_CELL));
    }

    #[test]
    fn someone_who_chose_letters_or_no_colour_is_not_given_a_picture() {
        assert_eq!(rendering(Graphics::Auto, PieceStyle::Letters, KITTY), Rendering::Characters);
        assert_eq!(BoardSettings::default().rendering(&KITTY, false), Rendering::Characters);
    }

    #[test]
    fn a_setting_made_for_the_bare_terminal_leaves_a_board_in_tmux() {
        let tmux = Abilities { is_multiplexed: true, ..KITTY };
        assert_eq!(rendering(Graphics::Kitty, PieceStyle::Art, tmux), Rendering::Sextants);
    }
}
