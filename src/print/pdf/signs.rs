//! The characters that are drawn rather than taken from the font: the figurines, and the two signs for a small edge.

use tiny_skia::PathBuilder;

use crate::chess::{Color, Piece, PieceKind};
use crate::picture::{Palette, Shape, piece_shapes};
use crate::print::book::{Style, figurine_piece};

/// A sign's shapes are this many units to the font's size. Their origin is on the baseline, and y points down.
pub(super) const SIGN_UNITS: f32 = 100.0;
const FIGURINE_SCALE: f32 = 1.12;
/// Where a piece's foot is in its square, less the little that it reaches below the baseline.
const FOOT: f32 = 86.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sign {
    Figurine(Piece),
    /// `⩲` for White and `⩱` for Black.
    SmallEdge(Color),
}

impl Sign {
    pub fn of(symbol: char) -> Option<Sign> {
        match symbol {
            '⩲' => Some(Sign::SmallEdge(Color::White)),
            '⩱' => Some(Sign::SmallEdge(Color::Black)),
            _ => figurine_piece(symbol).map(Sign::Figurine),
        }
    }

    /// The character that lies invisibly under the sign, so that a search for `Nf3` finds the move.
    pub fn letter(self) -> char {
        match self {
            Sign::Figurine(piece) => piece.kind.letter(),
            Sign::SmallEdge(_) => '=',
        }
    }

    /// As a fraction of the font's size.
    pub fn advance(self, style: Style) -> f32 {
        let units = match self {
            Sign::Figurine(piece) => FIGURINE_SCALE * piece_width(piece.kind) + pen_width(style) + 7.0,
            Sign::SmallEdge(_) => 72.0,
        };
        units / SIGN_UNITS
    }

    pub fn shapes(self, style: Style) -> Vec<Shape> {
        match self {
            Sign::Figurine(piece) => {
                let left = (self.advance(style) * SIGN_UNITS - FIGURINE_SCALE * 100.0) / 2.0;
                let shapes = piece_shapes(piece, &Palette::PRINT).into_iter();
                let placed = shapes.filter_map(|shape| shape.placed((left, -FOOT * FIGURINE_SCALE), FIGURINE_SCALE));
                placed.map(|shape| with_pen_of(style, shape)).collect()
            }
            Sign::SmallEdge(side) => {
                let (plus, bars) = side.pick((-56.0, [-22.0, -3.0]), (-20.0, [-54.0, -73.0]));
                let mut path = PathBuilder::new();
                for y in bars.into_iter().chain([plus]) {
                    path.move_to(11.0, y);
                    path.line_to(61.0, y);
                }
                path.move_to(36.0, plus - 20.0);
                path.line_to(36.0, plus + 20.0);
                let stroked = |path| Shape::stroked(path, Palette::PRINT.outline, pen_width(style) + 1.5);
                path.finish().map(stroked).into_iter().collect()
            }
        }
    }
}

fn piece_width(kind: PieceKind) -> f32 {
    match kind {
        PieceKind::Pawn => 46.0,
        PieceKind::Bishop | PieceKind::Rook => 52.0,
        PieceKind::Knight => 60.0,
        PieceKind::King => 64.0,
        PieceKind::Queen => 72.0,
    }
}

fn pen_width(style: Style) -> f32 {
    if style == Style::Bold { 6.8 } else { 4.6 }
}

/// The outline of a piece on a board would be fainter than the letters beside it. Its inner lines stay finer, or they
/// would fill it.
fn with_pen_of(style: Style, mut shape: Shape) -> Shape {
    if let Some(stroke) = &mut shape.stroke {
        stroke.width = pen_width(style) * if shape.fill.is_some() { 1.0 } else { 0.75 };
    }
    shape
}
