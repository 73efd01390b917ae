//! Paints shapes as pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Rect, Transform};

use super::{Rgba, Shape};

/// Paints the part of a drawing that lies in `area`, stretched to `width` by `height` pixels. What no shape covers is
/// transparent. Gives none if the picture would be empty or too large to hold.
pub(crate) fn rasterize<'a>(
    shapes: impl IntoIterator<Item = &'a Shape>,
    area: Rect,
    width: u32,
    height: u32,
) -> Option<Pixmap> {
    let mut pixels = Pixmap::new(width, height)?;
    let transform = Transform::from_translate(-area.left(), -area.top())
        .post_scale(width as f32 / area.width(), height as f32 / area.height());
    for shape in shapes {
        if let Some(color) = shape.fill {
            pixels.fill_path(&shape.path, &paint(color), FillRule::EvenOdd, transform, None);
        }
        if let Some(stroke) = shape.stroke {
            let pen = tiny_skia::Stroke {
                width: stroke.width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Default::default()
            };
            pixels.stroke_path(&shape.path, &paint(stroke.color), &pen, transform, None);
        }
    }
    Some(pixels)
}

fn paint(color: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.red, color.green, color.blue, color.alpha);
    paint
}
