//! Turns text, boards and shapes into PDF's drawing operators, and keeps what they refer to.

use std::collections::BTreeSet;
use std::io;

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str};
use tiny_skia::{PathSegment, Point};

use super::embedding::{FONT_UNITS, Subset};
use super::file::{PdfFile, deflated};
use super::signs::{SIGN_UNITS, Sign};
use super::typeface::{Glyph, STYLES, Typeface};
use crate::chess::{Board, Color, Piece};
use crate::picture::{BOARD, Layer, Palette, Rgba, SQUARE, Scene, Shape, draw_layer, piece_shapes};
use crate::print::book::Style;

/// A drawing that is stored once, and used wherever it appears.
#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Squares,
    Piece(Piece),
    Sign(Sign, Style),
}

impl Stamp {
    fn shapes(self) -> Vec<Shape> {
        match self {
            Stamp::Squares => draw_layer(&Scene::new(Board::default(), Color::White), &Palette::PRINT, Layer::Squares),
            Stamp::Piece(piece) => piece_shapes(piece, &Palette::PRINT),
            Stamp::Sign(sign, style) => sign.shapes(style),
        }
    }
}

/// It paints on pages whose y axis has been turned to point down.
pub(super) struct Painter {
    subsets: [Subset; 3],
    stamps: Vec<Stamp>,
    opacities: BTreeSet<u8>,
}

/// A hundredth of a point is finer than any printer, and the shorter numbers halve the file.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn resource_name(kind: char, number: usize) -> String {
    format!("{kind}{number}")
}

impl Painter {
    pub fn new() -> Painter {
        Painter { subsets: STYLES.map(|_| Subset::new()), stamps: Vec::new(), opacities: BTreeSet::new() }
    }

    pub fn text(&mut self, page: &mut Content, typeface: &Typeface, (x, y): (f32, f32), size: f32, glyphs: &[Glyph]) {
        page.begin_text().set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(x), rounded(y)]);
        let mut style = None;
        for run in glyphs.chunk_by(|a, b| a.style == b.style && a.sign.or(b.sign).is_none()) {
            let Glyph { style: run_style, sign, .. } = run[0];
            if style.replace(run_style) != Some(run_style) {
                page.set_font(Name(resource_name('F', run_style as usize).as_bytes()), size);
            }
            if sign.is_some() {
                self.hidden_letter(page, typeface, run[0]);
            } else {
                self.run(page, typeface, run);
            }
        }
        page.end_text();
        let mut x = x;
        for glyph in glyphs {
            if let Some(sign) = glyph.sign {
                self.stamp(page, Stamp::Sign(sign, glyph.style), (x, y), size / SIGN_UNITS);
            }
            x += glyph.advance * size;
        }
    }

    /// The letter is stretched to the width of its sign, as a viewer would take a gap after it for a space.
    fn hidden_letter(&mut self, page: &mut Content, typeface: &Typeface, glyph: Glyph) {
        let advance = typeface.natural_advance(glyph.style, glyph.id);
        page.set_text_rendering_mode(TextRenderingMode::Invisible);
        page.set_horizontal_scaling(rounded(100.0 * glyph.advance / advance));
        self.run(page, typeface, &[Glyph { advance, ..glyph }]);
        page.set_horizontal_scaling(100.0).set_text_rendering_mode(TextRenderingMode::Fill);
    }

    fn run(&mut self, page: &mut Content, typeface: &Typeface, glyphs: &[Glyph]) {
        let mut operation = page.show_positioned();
        let (mut items, mut codes) = (operation.items(), Vec::new());
        for glyph in glyphs {
            codes.extend(self.subsets[glyph.style as usize].code(glyph).to_be_bytes());
            let correction = ((typeface.natural_advance(glyph.style, glyph.id) - glyph.advance) * FONT_UNITS).round();
            if correction != 0.0 {
                items.show(Str(&std::mem::take(&mut codes))).adjust(correction);
            }
        }
        items.show(Str(&codes));
    }

    pub fn board(&mut self, page: &mut Content, (x, y): (f32, f32), side: f32, scene: &Scene) {
        let scale = side / BOARD;
        page.save_state().transform([scale, 0.0, 0.0, scale, rounded(x), rounded(y)]);
        self.stamp(page, Stamp::Squares, (0.0, 0.0), 1.0);
        self.shapes(page, &draw_layer(scene, &Palette::PRINT, Layer::UnderPieces));
        for (square, piece) in scene.pieces.iter() {
            let (column, row) = scene.place_of(square);
            self.stamp(page, Stamp::Piece(piece), (f32::from(column) * SQUARE, f32::from(row) * SQUARE), 1.0);
        }
        self.shapes(page, &draw_layer(scene, &Palette::PRINT, Layer::OverPieces));
        page.restore_state();
    }

    fn stamp(&mut self, page: &mut Content, stamp: Stamp, (x, y): (f32, f32), scale: f32) {
        let number = self.stamps.iter().position(|&known| known == stamp).unwrap_or_else(|| {
            self.stamps.push(stamp);
            self.stamps.len() - 1
        });
        page.save_state().transform([scale, 0.0, 0.0, scale, rounded(x), rounded(y)]);
        page.x_object(Name(resource_name('X', number).as_bytes())).restore_state();
    }

    pub fn shapes(&mut self, page: &mut Content, shapes: &[Shape]) {
        let parts = |color: Rgba| [color.red, color.green, color.blue].map(|part| rounded(f32::from(part) / 255.0));
        for shape in shapes {
            if let Some(color) = shape.fill {
                let [red, green, blue] = parts(color);
                self.begin_path(page, color).set_fill_rgb(red, green, blue);
                trace(page, shape).fill_even_odd().restore_state();
            }
            if let Some(stroke) = shape.stroke {
                let [red, green, blue] = parts(stroke.color);
                self.begin_path(page, stroke.color).set_stroke_rgb(red, green, blue).set_line_width(stroke.width);
                page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
                trace(page, shape).stroke().restore_state();
            }
        }
    }

    fn begin_path<'p>(&mut self, page: &'p mut Content, color: Rgba) -> &'p mut Content {
        page.save_state();
        if color.alpha < u8::MAX {
            self.opacities.insert(color.alpha);
            page.set_parameters(Name(resource_name('G', color.alpha.into()).as_bytes()));
        }
        page
    }

    /// Writes the fonts, drawings and opacities that the pages have used, and the list of them as the object `id`.
    pub fn finish(mut self, id: Ref, typeface: &Typeface, file: &mut PdfFile) -> io::Result<()> {
        let (mut fonts, mut stamps, mut opacities) = (Vec::new(), Vec::new(), Vec::new());
        for style in STYLES {
            fonts
                .push((resource_name('F', style as usize), self.subsets[style as usize].embed(style, typeface, file)?));
        }
        for (number, stamp) in std::mem::take(&mut self.stamps).into_iter().enumerate() {
            let mut drawing = Content::new();
            self.shapes(&mut drawing, &stamp.shapes());
            let packed = deflated(&drawing.finish())?;
            let extent = if stamp == Stamp::Squares { BOARD } else { SQUARE };
            let object = file.add(|chunk, id| {
                let mut form = chunk.form_xobject(id, &packed);
                form.bbox(Rect::new(-10.0, -SIGN_UNITS, extent + 10.0, extent + 10.0)).filter(Filter::FlateDecode);
                form.resources();
            })?;
            stamps.push((resource_name('X', number), object));
        }
        for &alpha in &self.opacities {
            let share = f32::from(alpha) / 255.0;
            let object =
                file.add(|chunk, id| _ = chunk.ext_graphics(id).non_stroking_alpha(share).stroking_alpha(share))?;
            opacities.push((resource_name('G', alpha.into()), object));
        }
        fn named(objects: &[(String, Ref)]) -> impl Iterator<Item = (Name<'_>, Ref)> {
            objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id))
        }
        file.write(id, |chunk, id| {
            let mut resources = chunk.indirect(id).start::<Resources>();
            resources.fonts().pairs(named(&fonts));
            resources.x_objects().pairs(named(&stamps));
            resources.ext_g_states().pairs(named(&opacities));
        })
    }
}

fn trace<'p>(page: &'p mut Content, shape: &Shape) -> &'p mut Content {
    let mut pen = Point::zero();
    let curve = |page: &mut Content, [a, b, end]: [Point; 3]| {
        page.cubic_to(rounded(a.x), rounded(a.y), rounded(b.x), rounded(b.y), rounded(end.x), rounded(end.y));
        end
    };
    for segment in shape.path.segments() {
        pen = match segment {
            PathSegment::MoveTo(end) => {
                page.move_to(rounded(end.x), rounded(end.y));
                end
            }
            PathSegment::LineTo(end) => {
                page.line_to(rounded(end.x), rounded(end.y));
                end
            }
            // PDF has only cubic curves. This one has the same course.
            PathSegment::QuadTo(control, end) => {
                let towards =
                    |from: Point| Point::from_xy((from.x + 2.0 * control.x) / 3.0, (from.y + 2.0 * control.y) / 3.0);
                curve(page, [towards(pen), towards(end), end])
            }
            PathSegment::CubicTo(a, b, end) => curve(page, [a, b, end]),
            PathSegment::Close => {
                page.close_path();
                pen
            }
        };
    }
    page
}
