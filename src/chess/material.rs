//! The material score that the user sees. The engine has values of its own.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Board, ByColor, Color, PieceKind};

/// A value in pawns, exact to a thousandth so that equal sums compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u64);

impl Points {
    pub const MAX_PAWNS: f64 = 1_000_000.0;

    /// None unless `pawns` is from 0 to `MAX_PAWNS`.
    pub fn from_pawns(pawns: f64) -> Option<Points> {
        (0.0..=Points::MAX_PAWNS).contains(&pawns).then(|| Points((pawns * 1000.0).round() as u64))
    }

    pub fn pawns(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pawns().to_string())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(1000) {
            serializer.serialize_u64(self.0 / 1000)
        } else {
            serializer.serialize_f64(self.pawns())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceValues([Points; 6]);

impl Default for PieceValues {
    /// Pawn 1, knight 3.5, bishop 3, rook 5, queen 10, king 0: the product's values, not the textbook's.
    fn default() -> PieceValues {
        PieceValues([1000, 3500, 3000, 5000, 10_000, 0].map(Points))
    }
}

impl PieceValues {
    /// Pawn 1, knight 3, bishop 3, rook 5, queen 9.
    pub fn textbook() -> PieceValues {
        PieceValues([1000, 3000, 3000, 5000, 9000, 0].map(Points))
    }

    pub fn of(&self, kind: PieceKind) -> Points {
        self.0[kind.index()]
    }

    pub fn set(&mut self, kind: PieceKind, value: Points) {
        self.0[kind.index()] = value;
    }

    pub fn score(&self, board: &Board) -> Material {
        let total = |color| {
            PieceKind::ALL.iter().map(|&kind| self.of(kind).0 * u64::from(board.pieces(color, kind).len())).sum()
        };
        Material(ByColor::from_fn(|color| Points(total(color))))
    }
}

/// What each side has on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Material(pub ByColor<Points>);

impl Material {
    pub fn leader(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.0[color] > self.0[!color])
    }

    /// "Black leads by 2", or "Material is level".
    pub fn verdict(&self) -> String {
        match self.leader() {
            Some(leader) => format!("{leader} leads by {}", Points(self.0.white.0.abs_diff(self.0.black.0))),
            None => "Material is level".into(),
        }
    }
}
