//! The one thing that a renderer has to paint: a path with a fill, an outline or both.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::Rgba;

/// A path and its colours. The fill is painted first, by the even-odd rule, and then the stroke.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    /// Its y axis points down. `Path::segments` gives the lines and curves.
    pub path: Path,
    pub fill: Option<Rgba>,
    pub stroke: Option<Stroke>,
}

/// A line along a path. Its ends and corners are always round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Rgba,
    pub width: f32,
}

impl Shape {
    pub fn filled(path: Path, color: Rgba) -> Shape {
        Shape { path, fill: Some(color), stroke: None }
    }

    pub fn stroked(path: Path, color: Rgba, width: f32) -> Shape {
        Shape { path, fill: None, stroke: Some(Stroke { color, width }) }
    }

    /// Enlarges the shape by `scale`, and then moves its origin to `(x, y)`. Gives none if a number is not finite.
    pub fn placed(self, (x, y): (f32, f32), scale: f32) -> Option<Shape> {
        let path = self.path.transform(Transform::from_row(scale, 0.0, 0.0, scale, x, y))?;
        let stroke = self.stroke.map(|stroke| Stroke { width: stroke.width * scale, ..stroke });
        Some(Shape { path, stroke, ..self })
    }

    /// Whether any of the shape's paint may fall inside `area`.
    pub fn may_touch(&self, area: Rect) -> bool {
        let (bounds, reach) = (self.path.bounds(), self.stroke.map_or(0.0, |stroke| stroke.width / 2.0));
        bounds.left() - reach < area.right()
            && bounds.right() + reach > area.left()
            && bounds.top() - reach < area.bottom()
            && bounds.bottom() + reach > area.top()
    }
}

/// Builds one of the program's own outlines. They are written as SVG path data, with the absolute commands `M`, `L`,
/// `H`, `V`, `Q`, `C` and `Z`, and with `O x y radius` for a circle.
pub(super) fn outline(data: &'static str) -> Path {
    let mut builder = PathBuilder::new();
    for (start, command) in data.match_indices(char::is_alphabetic) {
        let arguments = data[start + 1..].split(char::is_alphabetic).next().unwrap_or_default();
        let numbers: Vec<f32> = arguments.split_whitespace().map_while(|number| number.parse().ok()).collect();
        let last = builder.last_point().unwrap_or_default();
        match (command, &numbers[..]) {
            ("M", &[x, y]) => builder.move_to(x, y),
            ("L", &[x, y]) => builder.line_to(x, y),
            ("H", &[x]) => builder.line_to(x, last.y),
            ("V", &[y]) => builder.line_to(last.x, y),
            ("Q", &[x1, y1, x, y]) => builder.quad_to(x1, y1, x, y),
            ("C", &[x1, y1, x2, y2, x, y]) => builder.cubic_to(x1, y1, x2, y2, x, y),
            ("O", &[x, y, radius]) => builder.push_circle(x, y, radius),
            ("Z", []) => builder.close(),
            _ => unreachable!("{command}{arguments} is not path data"),
        }
    }
    builder.finish().expect("a built-in outline is not empty")
}
