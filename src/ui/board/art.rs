//! Drawn pieces: pictures of two dots by two to a cell, shown with quadrant blocks.

use std::sync::LazyLock;

use ratatui::layout::Size;

use crate::chess::PieceKind;

/// By its dots: 1 upper left, 2 upper right, 4 lower left, 8 lower right.
pub(super) const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

const SOURCES: [(Size, &str); 3] = [
    (Size::new(6, 3), include_str!("../../../assets/pieces/6x3.txt")),
    (Size::new(8, 4), include_str!("../../../assets/pieces/8x4.txt")),
    (Size::new(12, 6), include_str!("../../../assets/pieces/12x6.txt")),
];

/// For each kind of piece, its cells row by row.
pub(super) type PieceSet = [Vec<char>; 6];

/// None for squares too small to draw on.
pub(super) fn piece_set(square: Size) -> Option<&'static PieceSet> {
    static SETS: LazyLock<[PieceSet; 3]> =
        LazyLock::new(|| SOURCES.map(|(size, source)| PieceKind::ALL.map(|kind| cells(source, kind, size))));
    SOURCES.iter().position(|source| source.0 == square).map(|index| &SETS[index])
}

fn cells(source: &str, kind: PieceKind, size: Size) -> Vec<char> {
    let rows: Vec<&[u8]> = source.lines().skip_while(|line| *line != kind.name()).skip(1).map(str::as_bytes).collect();
    let dot =
        |x: u16, y: u16| usize::from(rows.get(usize::from(y)).and_then(|row| row.get(usize::from(x))) == Some(&b'#'));
    let cell = |x: u16, y: u16| QUADRANTS[dot(x, y) | dot(x + 1, y) << 1 | dot(x, y + 1) << 2 | dot(x + 1, y + 1) << 3];
    (0..size.height).flat_map(|y| (0..size.width).map(move |x| cell(2 * x, 2 * y))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_has_its_own_picture_at_every_size() {
        for (size, _) in SOURCES {
            let pictures: std::collections::HashSet<_> =
                piece_set(size).unwrap().iter().filter(|cells| cells.iter().any(|&cell| cell != ' ')).collect();
            assert_eq!(pictures.len(), 6, "{size}");
        }
    }
}
