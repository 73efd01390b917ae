//! The drawn pieces. Each stands in a square of 100 by 100.

use std::sync::LazyLock;

use tiny_skia::Path;

use super::shape::outline;
use super::{Palette, Shape, Stroke};
use crate::chess::{Piece, PieceKind};

const OUTLINE_WIDTH: f32 = 3.0;
const DETAIL_WIDTH: f32 = 2.6;
const BASE: &str = "M24 88 V84 Q24 78 31 77 H69 Q76 78 76 84 V88 Z";

/// Gives the parts of the body from back to front, and then the lines that are drawn on it.
fn path_data(kind: PieceKind) -> (&'static [&'static str], &'static str) {
    match kind {
        PieceKind::Pawn => (
            &[
                "M42.5 39.2 C34.5 32.2 39.4 19 50 19 C60.6 19 65.5 32.2 57.5 39.2 Q64 41 64 45 Q64 48 57.5 48 \
                 Q58 64 67 77 H33 Q42 64 42.5 48 Q36 48 36 45 Q36 41 42.5 39.2 Z",
                "M27 88 V84 Q27 78 33 77 H67 Q73 78 73 84 V88 Z",
            ],
            "M43 48 H57 M34 77 H66",
        ),
        PieceKind::Knight => (
            &[
                "M43 11 L51 20 Q80 25 73 77 H32 Q32 66 42 58 Q50 52 50 44 Q45 50 37 50 L29 57 Q25 59 21 55 \
                 Q16 51 19 46 L30 29 Q33 23 39 21 Z",
                BASE,
            ],
            "M37.5 32 L39 31 M24.5 48.5 L25 48 M56 27 Q69 37 66.5 68 M32 77 H70",
        ),
        PieceKind::Bishop => (
            &[
                "M50 19 Q68 33 67 47 Q66 55 60 59 Q66 60 66 63.5 Q66 67 60 67 Q61 73 67 77 H33 Q39 73 40 67 \
                 Q34 67 34 63.5 Q34 60 40 59 Q34 55 33 47 Q32 33 50 19 Z",
                "O50 14 5",
                BASE,
            ],
            "M58 32 L49 45 M41 59 H59 M41 67 H59 M32 77 H68",
        ),
        PieceKind::Rook => (
            &["M27 17 H37 V25 H45 V17 H55 V25 H63 V17 H73 V33 L65 40 L67 69 L71 77 H29 L33 69 L35 40 L27 33 Z", BASE],
            "M36 40 H64 M34 69 H66 M31 77 H69",
        ),
        PieceKind::Queen => (
            &[
                "M32 67 L18 31 L34 48 L33 22 L45 45 L50 18 L55 45 L67 22 L66 48 L82 31 L68 67 Q66 72 70 77 H30 \
                 Q34 72 32 67 Z",
                "O17 28 4.5 O32.5 19 4.5 O50 14.5 4.5 O67.5 19 4.5 O83 28 4.5",
                BASE,
            ],
            "M34 66 Q50 62 66 66 M31 77 H69",
        ),
        PieceKind::King => (
            &[
                "M47 7 H53 V13 H59 V19 H53 V29 H47 V19 H41 V13 H47 Z",
                "M50 27 Q58 28 59 38 Q68 30 77 36 Q88 46 68 66 Q66 72 70 77 H30 Q34 72 32 66 Q12 46 23 36 \
                 Q32 30 41 38 Q42 28 50 27 Z",
                BASE,
            ],
            "M41.5 39 Q48 47 50 62 Q52 47 58.5 39 M34 66 Q50 61 66 66 M31 77 H69",
        ),
    }
}

/// The shapes of one piece, from back to front, in a square of 100 by 100 whose top left corner is the origin.
pub(crate) fn piece_shapes(piece: Piece, palette: &Palette) -> Vec<Shape> {
    static PATHS: LazyLock<[(Vec<Path>, Path); 6]> = LazyLock::new(|| {
        PieceKind::ALL
            .map(path_data)
            .map(|(body, detail)| (body.iter().copied().map(outline).collect(), outline(detail)))
    });
    let (body, detail) = &PATHS[piece.kind.index()];
    let fill = Some(piece.color.pick(palette.white_body, palette.black_body));
    let stroke = Some(Stroke { color: palette.outline, width: OUTLINE_WIDTH });
    let detail = Shape::stroked(detail.clone(), piece.color.pick(palette.outline, palette.black_detail), DETAIL_WIDTH);
    body.iter().map(|path| Shape { path: path.clone(), fill, stroke }).chain([detail]).collect()
}
