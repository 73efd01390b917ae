//! Writes shapes as SVG.

use tiny_skia::{Path, PathSegment, Point};

use super::{Rgba, Shape};

/// The shapes as one group, which means the same in an SVG file and inside HTML.
pub(crate) fn svg_elements(shapes: &[Shape]) -> String {
    let mut svg = String::from(r#"<g fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">"#);
    for shape in shapes {
        svg += &format!(r#"<path d="{}""#, svg_path_data(&shape.path));
        svg += &shape.fill.map_or(r#" fill="none""#.into(), |color| paint("fill", color));
        if let Some(stroke) = shape.stroke {
            svg += &format!(r#"{} stroke-width="{}""#, paint("stroke", stroke.color), rounded(stroke.width));
        }
        svg += "/>";
    }
    svg + "</g>"
}

/// The value of a path's `d` attribute.
pub(crate) fn svg_path_data(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let points = points.iter().map(|point| format!("{} {}", rounded(point.x), rounded(point.y)));
        format!("{letter}{}", Vec::from_iter(points).join(" "))
    };
    let commands = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(end) => command('M', &[end]),
        PathSegment::LineTo(end) => command('L', &[end]),
        PathSegment::QuadTo(control, end) => command('Q', &[control, end]),
        PathSegment::CubicTo(first, second, end) => command('C', &[first, second, end]),
        PathSegment::Close => command('Z', &[]),
    });
    commands.collect()
}

fn paint(property: &str, Rgba { red, green, blue, alpha }: Rgba) -> String {
    let mut attributes = format!(r##" {property}="#{red:02x}{green:02x}{blue:02x}""##);
    if alpha < u8::MAX {
        attributes += &format!(r#" {property}-opacity="{}""#, rounded(f32::from(alpha) / 255.0));
    }
    attributes
}

fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
