//! DEC's sixel graphics: a palette, and then bands six pixels high, each written one colour at a time.
//!
//! A board is a few flat colours and the blends along their edges. The general encoders dither, which would make a
//! square that is sent alone differ from its neighbours, so the palette is chosen here.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use ratatui::layout::Size;
use tiny_skia::{Pixmap, PremultipliedColorU8};

use crate::settings::CellPixels;

pub(super) const MOST_COLORS: usize = 256;
/// Colours whose squared distance is no more than this look alike along an edge, and share an entry of the palette.
const ALIKE: u32 = 150;
/// A colour with this many pixels is a flat area, and must look the same in every image.
const FLAT_AREA: usize = 24;
/// In pixels. xterm cuts off anything wider or higher, unless it is set up otherwise.
const LONGEST_SIDE: u16 = 1000;

type Rgb = [u8; 3];

/// The most cells that one image may cover.
pub(super) fn largest_in_cells(cell: CellPixels) -> Size {
    Size::new(LONGEST_SIDE / cell.width, LONGEST_SIDE / cell.height)
}

/// Writes `pixels`, which must all be solid, at the cursor.
pub(super) fn write(pixels: &Pixmap, out: &mut Vec<u8>) -> io::Result<()> {
    let (width, height) = (pixels.width() as usize, pixels.height());
    let (palette, entries) = quantize(pixels.pixels());
    // The 1 leaves unpainted pixels as they are, so that a last band that is not full spares the row below.
    write!(out, "\x1bP0;1;0q\"1;1;{width};{height}")?;
    for (entry, color) in palette.iter().enumerate() {
        let [red, green, blue] = color.map(|level| (u32::from(level) * 100 + 127) / 255);
        write!(out, "#{entry};2;{red};{green};{blue}")?;
    }
    let mut strips = vec![Vec::new(); palette.len()];
    for (index, band) in entries.chunks(6 * width).enumerate() {
        if index > 0 {
            out.push(b'-');
        }
        split_by_color(band, width, &mut strips);
        for (entry, strip) in strips.iter_mut().enumerate().filter(|(_, strip)| !strip.is_empty()) {
            write!(out, "#{entry}")?;
            write_strip(strip, out)?;
            out.push(b'$');
            strip.clear();
        }
    }
    out.write_all(b"\x1b\\")
}

/// Gives each colour the columns of the band in which it appears, from left to right, with a bit for each row.
fn split_by_color(band: &[u8], width: usize, strips: &mut [Vec<(usize, u8)>]) {
    for x in 0..width {
        for (row, &entry) in band[x..].iter().step_by(width).enumerate() {
            let strip = &mut strips[usize::from(entry)];
            match strip.last_mut() {
                Some((column, bits)) if *column == x => *bits |= 1 << row,
                _ => strip.push((x, 1 << row)),
            }
        }
    }
}

fn write_strip(strip: &[(usize, u8)], out: &mut Vec<u8>) -> io::Result<()> {
    let mut x = 0;
    for run in strip.chunk_by(|left, right| (left.0 + 1, left.1) == *right) {
        let (start, bits) = run[0];
        write_run(0, start - x, out)?;
        write_run(bits, run.len(), out)?;
        x = start + run.len();
    }
    Ok(())
}

fn write_run(bits: u8, length: usize, out: &mut Vec<u8>) -> io::Result<()> {
    let symbol = b'?' + bits;
    if length > 3 {
        write!(out, "!{length}")?;
        out.push(symbol);
    } else {
        out.extend(std::iter::repeat_n(symbol, length));
    }
    Ok(())
}

/// Returns a palette and each pixel's entry in it. The commonest colours choose first, so flat areas stay exact.
fn quantize(pixels: &[PremultipliedColorU8]) -> (Vec<Rgb>, Vec<u8>) {
    let runs = || pixels.chunk_by(PartialEq::eq).map(|run| ([run[0].red(), run[0].green(), run[0].blue()], run.len()));
    let mut counts = HashMap::<Rgb, usize>::new();
    runs().for_each(|(color, length)| *counts.entry(color).or_default() += length);
    let mut colors = Vec::from_iter(counts);
    colors.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

    let (mut palette, mut entry_of) = (Vec::new(), HashMap::new());
    for (color, count) in colors {
        let nearest = palette.iter().map(|&other| distance(color, other)).zip(0..=u8::MAX).min();
        let entry = match nearest {
            Some((distance, entry)) if distance <= ALIKE && count < FLAT_AREA || palette.len() == MOST_COLORS => entry,
            _ => {
                palette.push(color);
                (palette.len() - 1) as u8
            }
        };
        entry_of.insert(color, entry);
    }
    let mut entries = Vec::with_capacity(pixels.len());
    runs().for_each(|(color, length)| entries.resize(entries.len() + length, entry_of[&color]));
    (palette, entries)
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
