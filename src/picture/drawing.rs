//! Turns a scene into a list of shapes, from back to front.

use tiny_skia::{Path, PathBuilder, Transform};

use super::lettering::strokes;
use super::shape::outline;
use super::{Badge, Drag, Palette, Rgba, Scene, Shape, Stroke, piece_shapes};
use crate::chess::Square;
use crate::game::Mark;

/// The side of one square, in the units of the shapes.
pub(crate) const SQUARE: f32 = 100.0;
/// The side of the board, in the units of the shapes.
pub(crate) const BOARD: f32 = 8.0 * SQUARE;

const WHOLE_SQUARE: &str = "M0 0 H100 V100 H0 Z";
const DOT: &str = "O50 50 14";
/// A destination that holds a piece has its corners filled, as a dot would be hidden.
const CORNERS: &str =
    "M0 0 H26 Q8 8 0 26 Z M100 0 V26 Q92 8 74 0 Z M100 100 H74 Q92 92 100 74 Z M0 100 V74 Q8 92 26 100 Z";
const RING: &str = "O50 50 45";
const CURSOR: &str = "M4 26 V4 H26 M74 4 H96 V26 M96 74 V96 H74 M26 96 H4 V74";
const WHITE: Rgba = Rgba::solid(0xffffff);

/// The parts of a picture, from back to front. A renderer that stores the squares and each piece only once asks for
/// them one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Squares,
    UnderPieces,
    Pieces,
    OverPieces,
}

/// The shapes that make up `scene`, to be painted in order. They cover a square from the origin to [`BOARD`].
pub(crate) fn draw(scene: &Scene, palette: &Palette) -> Vec<Shape> {
    let layers = [Layer::Squares, Layer::UnderPieces, Layer::Pieces, Layer::OverPieces];
    layers.into_iter().flat_map(|layer| draw_layer(scene, palette, layer)).collect()
}

pub(crate) fn draw_layer(scene: &Scene, palette: &Palette, layer: Layer) -> Vec<Shape> {
    let mut drawing = Drawing { scene, palette, shapes: Vec::new() };
    match layer {
        Layer::Squares => drawing.squares(),
        Layer::UnderPieces => drawing.under_pieces(),
        Layer::Pieces => drawing.pieces(),
        Layer::OverPieces => drawing.over_pieces(),
    }
    drawing.shapes
}

struct Drawing<'a> {
    scene: &'a Scene,
    palette: &'a Palette,
    shapes: Vec<Shape>,
}

impl Drawing<'_> {
    fn corner_of(&self, square: Square) -> (f32, f32) {
        let (column, row) = self.scene.place_of(square);
        (f32::from(column) * SQUARE, f32::from(row) * SQUARE)
    }

    /// Adds a shape that is drawn as if `square` were at the origin.
    fn add(&mut self, square: Square, shape: Shape) {
        self.shapes.extend(shape.placed(self.corner_of(square), 1.0));
    }

    fn fill(&mut self, squares: impl IntoIterator<Item = Square>, data: &'static str, color: Rgba) {
        let shape = Shape::filled(outline(data), color);
        for square in squares {
            self.add(square, shape.clone());
        }
    }

    /// The light squares are one shape beneath the dark ones, so that no renderer leaves a seam between them.
    fn squares(&mut self) {
        self.shapes.extend(Shape::filled(outline(WHOLE_SQUARE), self.palette.light).placed((0.0, 0.0), 8.0));
        self.fill(Square::all().filter(|square| !square.is_light()), WHOLE_SQUARE, self.palette.dark);
        if let Some(color) = self.palette.border {
            self.shapes.push(Shape::filled(outline("M0 0 H800 V800 H0 Z M3 3 H797 V797 H3 Z"), color));
        }
    }

    fn under_pieces(&mut self) {
        let Drawing { scene, palette, .. } = *self;
        self.highlights();
        if scene.has_coordinates {
            self.coordinates();
        }
        for mark in scene.visible_marks().iter().filter(|mark| !mark.is_arrow()) {
            self.add(mark.to, Shape::stroked(outline(RING), palette.ink(mark.ink), 7.0));
        }
    }

    fn over_pieces(&mut self) {
        let Drawing { scene, palette, .. } = *self;
        if let Some(cursor) = scene.cursor {
            self.add(cursor, Shape::stroked(outline(CURSOR), palette.cursor, 7.0));
        }
        for mark in scene.visible_marks().iter().filter(|mark| mark.is_arrow()) {
            self.arrow(mark);
        }
        if let Some(badge) = scene.badge {
            self.badge(badge);
        }
        if let Some(drag) = scene.drag {
            self.dragged_piece(drag);
        }
    }

    fn highlights(&mut self) {
        let Drawing { scene, palette, .. } = *self;
        self.fill(scene.last_move & !scene.selected, WHOLE_SQUARE, palette.last_move);
        self.fill(scene.selected, WHOLE_SQUARE, palette.selected);
        self.fill(scene.culprits, WHOLE_SQUARE, palette.culprit);
        self.fill(scene.destinations & !scene.pieces.occupied(), DOT, palette.destination);
        self.fill(scene.destinations & scene.pieces.occupied(), CORNERS, palette.destination);
        if let Some(king) = scene.check {
            // Faint discs, one inside the other, make a glow that needs no gradient of the renderer.
            let faint = Rgba { alpha: palette.check.alpha / 6, ..palette.check };
            for disc in (0..12u8).filter_map(|step| PathBuilder::from_circle(50.0, 50.0, 50.0 - 1.5 * f32::from(step)))
            {
                self.add(king, Shape::filled(disc, faint));
            }
        }
    }

    fn coordinates(&mut self) {
        for square in Square::all() {
            let (column, row) = self.scene.place_of(square);
            let color =
                if square.is_light() { self.palette.light_square_label } else { self.palette.dark_square_label };
            let mut write = |symbol: char, place: (f32, f32)| {
                if let Some(shape) =
                    strokes(symbol).and_then(|path| Shape::stroked(path, color, 1.6).placed(place, 1.35))
                {
                    self.add(square, shape);
                }
            };
            if column == 0 {
                write(square.rank().char(), (6.0, 6.5));
            }
            if row == 7 {
                write(square.file().char(), (86.0, 78.5));
            }
        }
    }

    fn pieces(&mut self) {
        for (square, piece) in self.scene.pieces.iter() {
            let is_carried = self.scene.drag.is_some_and(|drag| drag.from == square);
            for shape in piece_shapes(piece, self.palette) {
                self.add(square, if is_carried { faded(shape) } else { shape });
            }
        }
    }

    fn arrow(&mut self, mark: &Mark) {
        let ((x0, y0), (x1, y1)) = (self.corner_of(mark.from), self.corner_of(mark.to));
        let length = (x1 - x0).hypot(y1 - y0);
        let (cos, sin) = ((x1 - x0) / length, (y1 - y0) / length);
        let onto_board = Transform::from_row(cos, sin, -sin, cos, x0 + SQUARE / 2.0, y0 + SQUARE / 2.0);
        let path = arrow_outline(length).and_then(|path| path.transform(onto_board));
        self.shapes.extend(path.map(|path| Shape::filled(path, self.palette.ink(mark.ink))));
    }

    fn badge(&mut self, Badge { square, judgement }: Badge) {
        const CENTRE: (f32, f32) = (78.5, 21.5);
        const SCALE: f32 = 2.1;
        const ADVANCE: f32 = 14.5;
        let Some(color) = self.palette.badge(judgement) else { return };
        let stroke = Some(Stroke { color: WHITE, width: 2.0 });
        let disc = Shape { path: outline("O0 0 20.5"), fill: Some(color), stroke };
        let symbols = judgement.to_string();
        let first = CENTRE.0 - 3.0 * SCALE - ADVANCE * (symbols.len() - 1) as f32 / 2.0;
        let letters = (0u8..).zip(symbols.chars()).filter_map(|(index, symbol)| {
            let place = (first + ADVANCE * f32::from(index), CENTRE.1 - 5.0 * SCALE);
            Shape::stroked(strokes(symbol)?, WHITE, 2.1).placed(place, SCALE)
        });
        for shape in disc.placed(CENTRE, 1.0).into_iter().chain(letters) {
            self.add(square, shape);
        }
    }

    fn dragged_piece(&mut self, Drag { from, pointer: (x, y) }: Drag) {
        let Some(piece) = self.scene.pieces.piece_at(from) else { return };
        let corner = |centre: f32| ((centre - 0.5) * SQUARE).clamp(0.0, BOARD - SQUARE);
        let shapes = piece_shapes(piece, self.palette).into_iter();
        self.shapes.extend(shapes.filter_map(|shape| shape.placed((corner(x), corner(y)), 1.0)));
    }
}

/// What is left on the square of a piece that is being carried.
fn faded(shape: Shape) -> Shape {
    let stroke = shape.stroke.map(|stroke| Stroke { color: stroke.color.at(20), ..stroke });
    Shape { fill: shape.fill.map(|color| color.at(30)), stroke, ..shape }
}

/// An arrow along the x axis, between the centres of two squares that are `length` apart. It starts at the edge of the
/// piece and stops short of the far centre, so that both pieces can still be recognised.
fn arrow_outline(length: f32) -> Option<Path> {
    const TAIL: f32 = 26.0;
    const HALF_SHAFT: f32 = 7.5;
    const HALF_HEAD: f32 = 24.0;
    let tip = length - 4.0;
    let neck = tip - 38.0;
    let mut builder = PathBuilder::new();
    builder.move_to(TAIL, -HALF_SHAFT);
    let corners = [(neck, -HALF_SHAFT), (neck, -HALF_HEAD), (tip, 0.0), (neck, HALF_HEAD), (neck, HALF_SHAFT)];
    for (x, y) in corners.into_iter().chain([(TAIL, HALF_SHAFT)]) {
        builder.line_to(x, y);
    }
    builder.cubic_to(TAIL - 10.0, HALF_SHAFT, TAIL - 10.0, -HALF_SHAFT, TAIL, -HALF_SHAFT);
    builder.close();
    builder.finish()
}
