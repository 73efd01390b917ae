//! Colours. Text keeps the terminal's own foreground and background, and its tints are mid-tones that read on both
//! dark and light. Every square colour has a contrast of 3:1 or more with white and with black pieces.

use std::sync::OnceLock;

use ratatui::style::{Color, Modifier, Style};

use crate::app::ColorDepth;
use crate::app::widgets::{GraphTint, Tone};
use crate::game::{Ink, Nag};
use crate::picture::{Palette, Rgba};
use crate::settings::ThemeName;

/// What a square is painted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paint {
    Light,
    Dark,
    LastMove,
    Target,
    Selected,
    Check,
    /// A piece that stands in the way of a refused move.
    Culprit,
}

impl Paint {
    pub fn like(ink: Ink) -> Paint {
        [Paint::Target, Paint::Check, Paint::Culprit, Paint::Selected][ink as usize]
    }
}

/// In the order of `Paint`.
fn squares(name: ThemeName) -> [u32; 7] {
    match name {
        ThemeName::Wood => [0xb08e6c, 0x876544, 0x8f9648, 0x55927f, 0x4682b4, 0xcd4b40, 0xc7741f],
        ThemeName::Forest => [0x8a9a72, 0x51713f, 0xa3913a, 0x3f8f96, 0x4a7cc4, 0xcd4b40, 0xc7741f],
        ThemeName::Slate => [0x8c95a1, 0x5b6777, 0x8f9648, 0x4a9478, 0x3f7fd4, 0xcd4b40, 0xc7741f],
        // Blue against orange over neutral greys, which every kind of colour blindness tells apart.
        ThemeName::ColorBlind => [0x929292, 0x626262, 0xa89020, 0x4f9ac8, 0x2a5fd8, 0xc84800, 0xb0609a],
        // As near as two shades can be to the one grey that is furthest from both black and white.
        ThemeName::HighContrast => [0x828282, 0x686868, 0x827c00, 0x008a60, 0x1c6cff, 0xe80000, 0xc030c0],
    }
}

/// The same for 256 colours. The nearest of those are muddy, so these were chosen by eye.
fn indexed_squares(name: ThemeName) -> [u8; 7] {
    match name {
        ThemeName::Wood => [137, 95, 100, 65, 67, 167, 166],
        ThemeName::Forest => [246, 29, 136, 31, 26, 160, 166],
        ThemeName::Slate => [103, 60, 100, 29, 32, 160, 166],
        ThemeName::ColorBlind => [246, 241, 136, 32, 26, 166, 133],
        ThemeName::HighContrast => [245, 241, 100, 29, 27, 160, 164],
    }
}

const SIXTEEN: [Color; 7] =
    [Color::DarkGray, Color::LightBlue, Color::DarkGray, Color::DarkGray, Color::Magenta, Color::Red, Color::Magenta];

/// The console draws `Yellow` as brown, and a `DarkGray` background as black.
const CONSOLE: [Color; 7] =
    [Color::Cyan, Color::Yellow, Color::Cyan, Color::Cyan, Color::Magenta, Color::Red, Color::Magenta];

#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub name: ThemeName,
    depth: ColorDepth,
    squares: [Color; 7],
    /// Accent, dim, good, doubtful, warning and bad.
    tints: [Color; 6],
    pub white: Color,
    pub black: Color,
    pub cursor: Color,
    /// The dot on an empty square that a drawn piece can go to.
    pub dot: Color,
    inks: [Color; 4],
}

impl Theme {
    /// Fitting a theme to 256 colours is too slow to do for every frame.
    pub fn of(name: ThemeName, depth: ColorDepth) -> Theme {
        static INDEXED: [OnceLock<Theme>; ThemeName::ALL.len()] = [const { OnceLock::new() }; _];
        let make = || Theme::new(name, depth);
        if depth == ColorDepth::Indexed { *INDEXED[name as usize].get_or_init(make) } else { make() }
    }

    fn new(name: ThemeName, depth: ColorDepth) -> Theme {
        let color = |rgb: u32, named: Color| match depth {
            ColorDepth::True => Color::from_u32(rgb),
            ColorDepth::Indexed => nearest_indexed(rgb),
            ColorDepth::Sixteen | ColorDepth::Console => named,
            ColorDepth::None => Color::Reset,
        };
        let square = |index: usize| match depth {
            ColorDepth::Indexed => Color::Indexed(indexed_squares(name)[index]),
            ColorDepth::Console => CONSOLE[index],
            _ => color(squares(name)[index], SIXTEEN[index]),
        };
        let is_safe = name == ThemeName::ColorBlind;
        let dim = if name == ThemeName::HighContrast { Color::Reset } else { color(0x828288, Color::DarkGray) };
        let good = color(if is_safe { 0x2a96b4 } else { 0x3f9c58 }, Color::Green);
        Theme {
            name,
            depth,
            squares: std::array::from_fn(square),
            tints: [
                color(0x4a90e8, Color::Cyan),
                dim,
                good,
                color(0xa08c1c, Color::Yellow),
                color(0xcc7a14, Color::Yellow),
                color(0xe5534b, Color::LightRed),
            ],
            white: color(0xffffff, Color::White),
            black: color(0x000000, Color::Black),
            cursor: color(0xffe14d, Color::LightYellow),
            dot: color(if is_safe { 0x003060 } else { 0x1c4a24 }, Color::Black),
            inks: [
                color(if is_safe { 0x00e0c0 } else { 0x30d860 }, Color::LightGreen),
                color(0xff3030, Color::LightRed),
                color(0xffd020, Color::LightYellow),
                color(0x58b8ff, Color::LightCyan),
            ],
        }
    }

    pub fn has_color(&self) -> bool {
        self.depth != ColorDepth::None
    }

    /// Whether there are too few colours to give each kind of square its own.
    pub fn needs_marks(&self) -> bool {
        matches!(self.depth, ColorDepth::Sixteen | ColorDepth::Console | ColorDepth::None)
    }

    pub fn square(&self, paint: Paint) -> Color {
        self.squares[paint as usize]
    }

    pub fn ink(&self, ink: Ink) -> Color {
        self.inks[ink as usize]
    }

    /// White on the colour that the judgement has in a picture of the board.
    pub fn badge(&self, judgement: Nag) -> Style {
        let Rgba { red, green, blue, .. } = Palette::WOOD.badge(judgement).unwrap_or(Palette::WOOD.outline);
        let rgb = u32::from_be_bytes([0, red, green, blue]);
        let shade = if self.depth == ColorDepth::True { Color::from_u32(rgb) } else { nearest_indexed(rgb) };
        Style::new().fg(self.white).bg(shade).add_modifier(Modifier::BOLD)
    }

    pub fn style(&self, tone: Tone) -> Style {
        let [accent, dim, good, doubtful, warning, bad] = self.tints;
        let (plain, bold) = (Style::new(), Style::new().add_modifier(Modifier::BOLD));
        match tone {
            Tone::Plain => plain,
            Tone::Strong => bold,
            Tone::Caret => plain.add_modifier(Modifier::REVERSED),
            // The console draws italics in green.
            Tone::Comment if self.depth == ColorDepth::Console => plain,
            Tone::Comment => plain.add_modifier(Modifier::ITALIC),
            Tone::Graph(GraphTint::Current) if !self.has_color() => plain.add_modifier(Modifier::REVERSED),
            Tone::Selected | Tone::Alarm | Tone::WhiteShare if !self.has_color() => {
                bold.add_modifier(Modifier::REVERSED)
            }
            Tone::DrawShare if !self.has_color() => plain.add_modifier(Modifier::UNDERLINED),
            Tone::Square { is_light, is_piece_light } => {
                let ink = if is_piece_light == Some(true) { self.white } else { self.black };
                bold.fg(ink).bg(self.square(if is_light { Paint::Light } else { Paint::Dark }))
            }
            Tone::Accent => bold.fg(accent),
            Tone::Dim => plain.fg(dim),
            Tone::Good => plain.fg(good),
            Tone::Doubtful => plain.fg(doubtful),
            Tone::Warning => plain.fg(warning),
            Tone::Bad => plain.fg(bad),
            Tone::Selected => bold.fg(self.black).bg(self.shade(0x7ab0f5, 111, Color::Cyan)),
            Tone::Alarm => bold.fg(self.white).bg(self.square(Paint::Check)),
            Tone::WhiteShare => plain.fg(self.black).bg(self.shade(0xdcdcdc, 253, Color::Gray)),
            Tone::DrawShare => plain.fg(self.black).bg(self.shade(0x8c8c8c, 245, Color::DarkGray)),
            Tone::BlackShare => plain.fg(self.white).bg(self.shade(0x404044, 238, Color::Black)),
            Tone::Graph(GraphTint::Current) => {
                plain.fg(self.shade(0x7ab0f5, 111, Color::LightCyan)).bg(self.shade(0x24508c, 25, Color::Blue))
            }
            Tone::Graph(tint) => {
                let filled = match tint {
                    GraphTint::Warning => self.shade(0xf0b464, 215, Color::LightYellow),
                    GraphTint::Bad => self.shade(0xf08c84, 210, Color::LightRed),
                    GraphTint::None | GraphTint::Current => self.shade(0xdcdcdc, 253, Color::Gray),
                };
                plain.fg(filled).bg(self.shade(0x404044, 238, Color::Black))
            }
        }
    }

    fn shade(&self, rgb: u32, index: u8, named: Color) -> Color {
        match self.depth {
            ColorDepth::True => Color::from_u32(rgb),
            ColorDepth::Indexed => Color::Indexed(index),
            ColorDepth::Console if named == Color::DarkGray => Color::Cyan,
            ColorDepth::Sixteen | ColorDepth::Console => named,
            ColorDepth::None => Color::Reset,
        }
    }
}

/// Of the colour cube and the greys, which terminals do not let their users redefine.
fn indexed_rgb(index: u8) -> u32 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let (cube, grey) = (index.saturating_sub(16), 8 + 10 * index.saturating_sub(232));
    u32::from_be_bytes(if index >= 232 {
        [0, grey, grey, grey]
    } else {
        [0, level(cube / 36), level(cube / 6 % 6), level(cube % 6)]
    })
}

/// Hue weighs more than lightness, or every muted colour would turn grey.
fn nearest_indexed(rgb: u32) -> Color {
    let distance = |other: u32| {
        let [_, r, g, b] =
            std::array::from_fn(|at| i32::from(rgb.to_be_bytes()[at]) - i32::from(other.to_be_bytes()[at]));
        (r + g + b).pow(2) / 3 + (r - g).pow(2) + (g - b).pow(2) + (r - b).pow(2)
    };
    Color::Indexed((16..=255).min_by_key(|&index| distance(indexed_rgb(index))).unwrap_or(16))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The named colours are xterm's.
    fn rgb(color: Color) -> u32 {
        match color {
            Color::Rgb(r, g, b) => u32::from_be_bytes([0, r, g, b]),
            Color::Indexed(index) => indexed_rgb(index),
            Color::White => 0xffffff,
            Color::Black => 0,
            Color::DarkGray => 0x7f7f7f,
            Color::LightBlue => 0x5c5cff,
            Color::Magenta => 0xcd00cd,
            Color::Red => 0xcd0000,
            other => panic!("{other} is not a board colour"),
        }
    }

    /// Relative luminance, as WCAG defines it.
    fn luminance(rgb: u32) -> f64 {
        let [_, r, g, b] = rgb.to_be_bytes().map(|byte| {
            let value = f64::from(byte) / 255.0;
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        });
        0.2126 * r + 0.7152 * g + 0.0722 * b
    }

    fn contrast(a: u32, b: u32) -> f64 {
        let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn both_sides_pieces_stand_out_on_every_square_of_every_theme() {
        for &name in ThemeName::ALL {
            for depth in [ColorDepth::True, ColorDepth::Indexed, ColorDepth::Sixteen] {
                let theme = Theme::new(name, depth);
                assert_ne!(theme.square(Paint::Light), theme.square(Paint::Dark), "{name:?} {depth:?}");
                let least = if (name, depth) == (ThemeName::HighContrast, ColorDepth::True) { 3.7 } else { 3.0 };
                for (square, piece) in
                    theme.squares.into_iter().flat_map(|square| [(square, theme.white), (square, theme.black)])
                {
                    assert!(contrast(rgb(square), rgb(piece)) >= least, "{name:?} {depth:?}: {piece} on {square}");
                }
            }
        }
    }

    #[test]
    fn outlined_pieces_stand_out_on_both_squares_of_every_picture() {
        let rgb = |color: Rgba| u32::from_be_bytes([0, color.red, color.green, color.blue]);
        for &name in ThemeName::ALL {
            let palette = crate::ui::board::palette(name);
            for square in [palette.light, palette.dark] {
                let least = if name == ThemeName::HighContrast { 6.0 } else { 3.0 };
                assert!(contrast(rgb(square), rgb(palette.outline)) >= least, "{name:?}");
                assert!(contrast(rgb(square), rgb(palette.black_body)) >= least, "{name:?}");
            }
        }
    }

    #[test]
    fn tinted_text_reads_on_dark_and_light_terminals() {
        for &name in ThemeName::ALL {
            for tint in Theme::new(name, ColorDepth::True).tints.into_iter().filter(|&tint| tint != Color::Reset) {
                assert!(
                    contrast(rgb(tint), 0xffffff) >= 3.0 && contrast(rgb(tint), 0x1b1b1f) >= 4.0,
                    "{name:?}: {tint}"
                );
            }
        }
    }
}
