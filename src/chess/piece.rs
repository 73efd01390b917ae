//! Kinds of piece, and the one table that makes them from letters and names.

use std::fmt;

use super::Color;

/// A kind of piece. It displays as its English name.
///
/// ```
/// assert_eq!(tabiya::PieceKind::Knight.to_string(), "knight");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PieceKind {
    /// Steps forward, captures diagonally, and promotes.
    Pawn,
    /// Jumps in an L.
    Knight,
    /// Slides along diagonals.
    Bishop,
    /// Slides along ranks and files.
    Rook,
    /// Slides in all eight directions.
    Queen,
    /// Steps one square, and castles.
    King,
}

struct KindFacts {
    kind: PieceKind,
    letter: char,
    /// The proper name first.
    names: &'static [&'static str],
    /// Outlined, then filled.
    figurines: [char; 2],
}

/// In the order of `PieceKind`.
const TABLE: [KindFacts; 6] = [
    KindFacts { kind: PieceKind::Pawn, letter: 'P', names: &["pawn"], figurines: ['♙', '♟'] },
    KindFacts { kind: PieceKind::Knight, letter: 'N', names: &["knight", "horse"], figurines: ['♘', '♞'] },
    KindFacts { kind: PieceKind::Bishop, letter: 'B', names: &["bishop"], figurines: ['♗', '♝'] },
    KindFacts { kind: PieceKind::Rook, letter: 'R', names: &["rook", "castle"], figurines: ['♖', '♜'] },
    KindFacts { kind: PieceKind::Queen, letter: 'Q', names: &["queen"], figurines: ['♕', '♛'] },
    KindFacts { kind: PieceKind::King, letter: 'K', names: &["king"], figurines: ['♔', '♚'] },
];

impl PieceKind {
    pub(crate) const ALL: [PieceKind; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    /// Commonest first.
    pub(crate) const PROMOTIONS: [PieceKind; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The English capital.
    pub(crate) const fn letter(self) -> char {
        TABLE[self.index()].letter
    }

    pub(crate) const fn name(self) -> &'static str {
        TABLE[self.index()].names[0]
    }

    /// From an English letter in either case, or a figurine of either colour.
    pub(crate) fn from_letter(letter: char) -> Option<PieceKind> {
        let capital = letter.to_ascii_uppercase();
        TABLE.iter().find(|entry| entry.letter == capital || entry.figurines.contains(&letter)).map(|entry| entry.kind)
    }

    /// From an English name in any case.
    pub(crate) fn from_name(name: &str) -> Option<PieceKind> {
        let name = name.trim();
        TABLE
            .iter()
            .find(|entry| entry.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
            .map(|entry| entry.kind)
    }

    #[inline(always)]
    pub(crate) const fn of(self, color: Color) -> Piece {
        Piece { color, kind: self }
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A piece of one side.
///
/// ```
/// use tabiya::{Color, Piece, PieceKind};
/// assert_eq!(Piece { color: Color::Black, kind: PieceKind::Rook }.to_string(), "black rook");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub kind: PieceKind,
}

impl Piece {
    /// As in FEN, where upper case is White; a figurine has its own colour.
    pub(crate) fn from_letter(letter: char) -> Option<Piece> {
        let kind = PieceKind::from_letter(letter)?;
        let is_white = letter.is_ascii_uppercase() || letter == kind.of(Color::White).figurine();
        Some(kind.of(if is_white { Color::White } else { Color::Black }))
    }

    /// As in FEN.
    pub(crate) fn letter(self) -> char {
        self.color.pick(self.kind.letter(), self.kind.letter().to_ascii_lowercase())
    }

    pub(crate) fn figurine(self) -> char {
        TABLE[self.kind.index()].figurines[self.color.index()]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color.adjective(), self.kind)
    }
}
