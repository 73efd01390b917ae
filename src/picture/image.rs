//! A scene as an image file.

use std::io::{self, Write};
use std::path::Path;

use tiny_skia::Rect;

use super::{BOARD, Palette, Scene, draw, rasterize, svg_elements};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    /// The format that a file's extension names, in capitals or not.
    pub fn from_path(path: &Path) -> Option<ImageFormat> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(ImageFormat::Svg),
            "png" => Some(ImageFormat::Png),
            _ => None,
        }
    }

    /// Writes an image that is `size` pixels wide and high.
    pub fn write(self, scene: &Scene, palette: &Palette, size: u32, out: &mut dyn Write) -> io::Result<()> {
        let shapes = draw(scene, palette);
        match self {
            ImageFormat::Svg => {
                let frame = format!(r#"width="{size}" height="{size}" viewBox="0 0 {BOARD} {BOARD}""#);
                writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} role="img">"#)?;
                writeln!(out, "<desc>{}</desc>\n{}\n</svg>", scene.pieces_in_words(), svg_elements(&shapes))
            }
            ImageFormat::Png => {
                let area = Rect::from_xywh(0.0, 0.0, BOARD, BOARD);
                let pixels = area.and_then(|area| rasterize(&shapes, area, size, size));
                let pixels = pixels.ok_or_else(|| io::Error::other("no picture can have that size"))?;
                out.write_all(&pixels.encode_png().map_err(io::Error::other)?)
            }
        }
    }
}

impl Scene {
    /// "white king e1, black king e8", for a reader who cannot see the picture.
    pub fn pieces_in_words(&self) -> String {
        Vec::from_iter(self.pieces.iter().map(|(square, piece)| format!("{piece} {square}"))).join(", ")
    }
}
