//! kitty's graphics protocol. Each square is an image with a number of its own, so that it can be replaced alone.

use std::io::{self, Write};

use crossterm::{cursor::MoveTo, queue};
use data_encoding::BASE64;
use ratatui::layout::Rect;

use super::painting::Painting;

/// The number of the top left square's image. Any would do that other programs are unlikely to use.
const FIRST_IMAGE: usize = 7_420_000;
/// The protocol allows no longer payload in one command.
const LONGEST_CHUNK: usize = 4096;

/// Replaces the square that lies in `cells`, and shows only its `parts`. `q=2` tells the terminal not to answer.
pub(super) fn replace_square(
    index: usize,
    painting: &Painting,
    cells: Rect,
    parts: &[Rect],
    out: &mut Vec<u8>,
) -> io::Result<()> {
    delete(index, out)?;
    if parts.is_empty() {
        return Ok(());
    }
    let Some(pixels) = painting.pixels_of(cells) else { return Ok(()) };
    let (image, payload) = (FIRST_IMAGE + index, BASE64.encode(&pixels.encode_png()?));
    let mut keys = format!("a=t,f=100,i={image},");
    let mut chunks = payload.as_bytes().chunks(LONGEST_CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        write!(out, "\x1b_G{}q=2,m={};", std::mem::take(&mut keys), u8::from(chunks.peek().is_some()))?;
        out.extend([chunk, b"\x1b\\"].concat());
    }
    let cell = painting.cell();
    for part in parts {
        let (x, y) = ((part.x - cells.x) * cell.width, (part.y - cells.y) * cell.height);
        let (columns, rows) = (part.width, part.height);
        let (width, height) = (columns * cell.width, rows * cell.height);
        queue!(out, MoveTo(part.x, part.y))?;
        write!(out, "\x1b_Ga=p,i={image},x={x},y={y},w={width},h={height},c={columns},r={rows},C=1,q=2\x1b\\")?;
    }
    Ok(())
}

pub(super) fn delete_all(out: &mut impl Write) -> io::Result<()> {
    (0..64).try_for_each(|index| delete(index, out))
}

/// The capital `I` frees the image's memory as well as taking it off the screen.
fn delete(index: usize, out: &mut impl Write) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", FIRST_IMAGE + index)
}
