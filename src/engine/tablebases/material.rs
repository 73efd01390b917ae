//! Which pieces an ending has, which is what names its tables.

use std::fmt;

use crate::chess::{Board, Color, Piece, PieceKind};

/// The count of each kind of piece, for White and for Black. It displays as `KRvKN`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Material([[u8; 6]; 2]);

/// No tables have been made for more.
pub const MOST_PIECES: usize = 7;

impl Material {
    pub fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Material {
        let mut material = Material::default();
        pieces.into_iter().for_each(|piece| material.0[piece.color.index()][piece.kind.index()] += 1);
        material
    }

    pub fn of(board: &Board) -> Material {
        Material(Color::ALL.map(|side| PieceKind::ALL.map(|kind| board.pieces(side, kind).len() as u8)))
    }

    /// From a file's name without its ending.
    pub fn named(name: &str) -> Option<Material> {
        let (white, black) = name.split_once(['v', 'V']).filter(|_| (4..=MOST_PIECES + 1).contains(&name.len()))?;
        let piece = |side| move |letter: char| Some(PieceKind::from_letter(letter.to_ascii_uppercase())?.of(side));
        let pieces = white.chars().map(piece(Color::White)).chain(black.chars().map(piece(Color::Black)));
        let material = Material::of_pieces(pieces.collect::<Option<Vec<_>>>()?);
        Color::ALL.into_iter().all(|side| material.count(PieceKind::King.of(side)) == 1).then_some(material)
    }

    pub fn count(self, piece: Piece) -> usize {
        self.0[piece.color.index()][piece.kind.index()].into()
    }

    pub fn pieces(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    pub fn mirrored(self) -> Material {
        Material([self.0[1], self.0[0]])
    }

    /// With the side that has more or better pieces as White, which is how the files are named.
    pub fn normalised(self) -> Material {
        let strength = |mut counts: [u8; 6]| {
            counts.reverse();
            (counts.iter().sum::<u8>(), counts)
        };
        if strength(self.0[0]) >= strength(self.0[1]) { self } else { self.mirrored() }
    }

    pub fn sides_with_pawns(self) -> usize {
        Color::ALL.into_iter().filter(|&side| self.count(PieceKind::Pawn.of(side)) > 0).count()
    }

    /// Whether any piece but the kings is the only one of its kind and colour.
    pub fn has_lone_piece(self) -> bool {
        self.0.iter().any(|counts| counts[..5].contains(&1))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side: Color| {
            let of_kind = |kind: PieceKind| kind.letter().to_string().repeat(self.count(kind.of(side)));
            PieceKind::ALL.into_iter().rev().map(of_kind).collect::<String>()
        };
        write!(f, "{}v{}", letters(Color::White), letters(Color::Black))
    }
}
