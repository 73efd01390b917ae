//! Boards as inline SVG. What every board needs is defined once, at the top of the page.

use crate::chess::{Board, Color, PieceKind, Square};
use crate::picture::{
    BOARD, Layer, Palette, SQUARE, Scene, Shape, draw_layer, piece_shapes, svg_elements, svg_path_data,
};

/// Defines the squares for the screen and for paper, from each side; each piece, named by its FEN letter; its figurine;
/// and the tints of a move and a check, as they look on the top left square.
pub(super) fn definitions() -> String {
    let mut svg = String::from("<svg class=definitions aria-hidden=true><defs>");
    let mut define = |id: &str, shapes: &[Shape]| svg += &format!("<g id={id}>{}</g>\n", svg_elements(shapes));
    for side in Color::ALL {
        for (medium, palette) in [("screen", &Palette::WOOD), ("paper", &Palette::PRINT)] {
            let scene = Scene { has_coordinates: true, ..Scene::new(Board::default(), side) };
            let layers = [Layer::Squares, Layer::UnderPieces].map(|layer| draw_layer(&scene, palette, layer));
            define(&format!("{medium}-{}", side.adjective()), &layers.concat());
        }
        for piece in PieceKind::ALL.map(|kind| kind.of(side)) {
            define(&piece.letter().to_string(), &piece_shapes(piece, &Palette::WOOD));
        }
    }
    let (empty, corner) = (Scene::new(Board::default(), Color::White), Square::at(56));
    let moved = Scene { last_move: corner.bit(), ..empty.clone() };
    for (id, scene) in [("moved", moved), ("check", Scene { check: Some(corner), ..empty })] {
        define(id, &draw_layer(&scene, &Palette::WOOD, Layer::UnderPieces));
    }
    for kind in PieceKind::ALL {
        svg += &format!("<symbol id=f{} viewBox='10 2 80 92'>", kind.letter());
        for shape in piece_shapes(kind.of(Color::White), &Palette::PRINT) {
            let fill = if shape.fill.is_some() { "" } else { " fill=none" };
            svg += &format!("<path{fill} d='{}'/>", svg_path_data(&shape.path));
        }
        svg += "</symbol>\n";
    }
    svg + "</defs></svg>\n"
}

fn mark_shapes(scene: &Scene) -> String {
    let marks = scene.clone().without_highlights();
    svg_elements(
        &[Layer::UnderPieces, Layer::OverPieces].map(|layer| draw_layer(&marks, &Palette::WOOD, layer)).concat(),
    )
}

/// The scene's arrows and marked squares, hidden until the script lays them over its board.
pub(super) fn marks(scene: &Scene) -> String {
    if scene.marks.is_empty() { String::new() } else { format!("<svg class=marks>{}</svg>", mark_shapes(scene)) }
}

/// A board that needs no script.
pub(super) fn diagram(scene: &Scene) -> String {
    let side = scene.bottom_side.adjective();
    let pieces = scene.pieces_in_words();
    let mut svg = format!("<svg class=board viewBox='0 0 {BOARD} {BOARD}' role=img aria-label='{pieces}'>");
    svg += &format!("<use class=screen href=#screen-{side} /><use class=paper href=#paper-{side} />");
    for (square, piece) in scene.pieces.iter() {
        let (column, row) = scene.place_of(square);
        let (x, y) = (f32::from(column) * SQUARE, f32::from(row) * SQUARE);
        svg += &format!("<use href=#{} x={x} y={y} />", piece.letter());
    }
    svg + &mark_shapes(scene) + "</svg>"
}
