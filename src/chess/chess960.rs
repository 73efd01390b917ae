//! The 960 starting positions.

use super::{Color, File, PieceKind, Setup, Square};

impl Setup {
    /// The number of the usual start.
    pub const STANDARD_NUMBER: u16 = 518;

    /// The start with Scharnagl's `number`, taken modulo 960.
    pub fn chess960(number: u16) -> Setup {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
        let number = usize::from(number % 960);
        // Each piece is inserted among those placed before it, so the numbering's steps are taken in reverse.
        let mut row = vec![Rook, King, Rook];
        let (left, right) = KNIGHTS[number / 96];
        row.insert(left, Knight);
        row.insert(right, Knight);
        row.insert(number / 16 % 6, Queen);
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        row.insert(light.min(dark), Bishop);
        row.insert(light.max(dark), Bishop);

        let mut setup = Setup::default();
        for color in Color::ALL {
            for (file, kind) in File::all().zip(&row) {
                setup.board.set(Square::new(file, color.rank(0)), Some(kind.of(color)));
                setup.board.set(Square::new(file, color.rank(1)), Some(Pawn.of(color)));
            }
        }
        setup.castling = setup.board.kind(Rook);
        setup
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_960_valid_starts_in_the_usual_order() {
        let fens: Vec<_> = (0..960).map(|n| Setup::chess960(n).validate().unwrap().to_string()).collect();
        assert_eq!(fens.iter().collect::<std::collections::HashSet<_>>().len(), 960);
        assert_eq!([&fens[0][..8], &fens[518][..8], &fens[959][..8]], ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
    }
}
