//! iTerm2's inline images.

use std::io::{self, Write};

use data_encoding::BASE64;
use ratatui::layout::Size;
use tiny_skia::Pixmap;

/// Writes `pixels` at the cursor, stretched to fill `cells` exactly.
pub(super) fn write(pixels: &Pixmap, cells: Size, out: &mut Vec<u8>) -> io::Result<()> {
    let (file, Size { width, height }) = (pixels.encode_png()?, cells);
    write!(out, "\x1b]1337;File=inline=1;size={};width={width};height={height};preserveAspectRatio=0:", file.len())?;
    write!(out, "{}\x07", BASE64.encode(&file))
}
