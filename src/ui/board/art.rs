//! Pieces drawn in dots, several to a cell.

use std::sync::LazyLock;

use ratatui::layout::Size;

use crate::chess::PieceKind;

/// A family of block characters that divide a cell into two columns of dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mosaic {
    Quadrants,
    Sextants,
}

impl Mosaic {
    /// The rows of dots in one cell.
    pub fn rows(self) -> u16 {
        match self {
            Mosaic::Quadrants => 2,
            Mosaic::Sextants => 3,
        }
    }

    /// The character for one cell. `is_set` is asked about each dot, by its column and row within the cell.
    pub fn symbol(self, is_set: impl Fn(u16, u16) -> bool) -> char {
        const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
        const LEFT_HALF: u32 = 0b010101;
        const RIGHT_HALF: u32 = 0b101010;
        let dots: u32 = (0..2 * self.rows()).map(|bit| u32::from(is_set(bit % 2, bit / 2)) << bit).sum();
        match (self, dots) {
            (Mosaic::Quadrants, _) => QUADRANTS[dots as usize],
            // Unicode numbers the sextants by their dots, but leaves out the four that it already had.
            (_, 0) => ' ',
            (_, LEFT_HALF) => '▌',
            (_, RIGHT_HALF) => '▐',
            (_, 0b111111) => '█',
            _ => {
                let left_out = 1 + u32::from(dots > LEFT_HALF) + u32::from(dots > RIGHT_HALF);
                char::from_u32(0x1fb00 + dots - left_out).unwrap_or('█')
            }
        }
    }
}

const SOURCES: [(Mosaic, Size, &str); 7] = [
    (Mosaic::Quadrants, Size::new(6, 3), include_str!("../../../assets/pieces/6x3-quadrants.txt")),
    (Mosaic::Quadrants, Size::new(8, 4), include_str!("../../../assets/pieces/8x4-quadrants.txt")),
    (Mosaic::Quadrants, Size::new(12, 6), include_str!("../../../assets/pieces/12x6-quadrants.txt")),
    (Mosaic::Sextants, Size::new(5, 2), include_str!("../../../assets/pieces/5x2-sextants.txt")),
    (Mosaic::Sextants, Size::new(6, 3), include_str!("../../../assets/pieces/6x3-sextants.txt")),
    (Mosaic::Sextants, Size::new(8, 4), include_str!("../../../assets/pieces/8x4-sextants.txt")),
    (Mosaic::Sextants, Size::new(12, 6), include_str!("../../../assets/pieces/12x6-sextants.txt")),
];

/// The six pieces, drawn for one size of square.
pub(super) struct Art {
    pub mosaic: Mosaic,
    square: Size,
    pieces: [Vec<char>; 6],
}

impl Art {
    /// Gives none for squares that are too small to draw on.
    pub fn of(mosaic: Mosaic, square: Size) -> Option<&'static Art> {
        static SETS: LazyLock<[Art; SOURCES.len()]> = LazyLock::new(|| {
            SOURCES.map(|(mosaic, square, source)| {
                let pieces = PieceKind::ALL.map(|kind| read_piece(source, kind, mosaic, square));
                Art { mosaic, square, pieces }
            })
        });
        SETS.iter().find(|art| (art.mosaic, art.square) == (mosaic, square))
    }

    /// The piece's cells, row by row.
    pub fn cells(&self, kind: PieceKind) -> &[char] {
        &self.pieces[kind.index()]
    }
}

/// In a source, a piece is its name and then a line for each row of dots, with `#` for a dot that is set.
fn read_piece(source: &str, kind: PieceKind, mosaic: Mosaic, square: Size) -> Vec<char> {
    let rows: Vec<&[u8]> = source.lines().skip_while(|line| *line != kind.name()).skip(1).map(str::as_bytes).collect();
    let is_set = |x: u16, y: u16| rows.get(usize::from(y)).and_then(|row| row.get(usize::from(x))) == Some(&b'#');
    let cell = |x: u16, y: u16| mosaic.symbol(|column, row| is_set(2 * x + column, mosaic.rows() * y + row));
    (0..square.height).flat_map(|y| (0..square.width).map(move |x| cell(x, y))).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_piece_has_its_own_picture_at_every_size() {
        for (mosaic, size, _) in SOURCES {
            let pieces = &Art::of(mosaic, size).unwrap().pieces;
            let pictures: HashSet<_> = pieces.iter().filter(|cells| cells.iter().any(|&cell| cell != ' ')).collect();
            assert_eq!(pictures.len(), 6, "{mosaic:?} {size}");
        }
    }

    #[test]
    fn sextants_are_the_characters_that_unicode_names_for_their_dots() {
        // "BLOCK SEXTANT-235" has dots 2, 3 and 5, counted row by row.
        let named = [("1", '\u{1fb00}'), ("35", '\u{1fb13}'), ("235", '\u{1fb14}'), ("146", '\u{1fb27}')];
        for (name, symbol) in named.into_iter().chain([("1246", '\u{1fb28}'), ("23456", '\u{1fb3b}'), ("135", '▌')]) {
            let is_set = |column: u16, row: u16| name.contains(&(1 + column + 2 * row).to_string());
            assert_eq!(Mosaic::Sextants.symbol(is_set), symbol, "{name}");
        }
    }
}
