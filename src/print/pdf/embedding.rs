//! Puts into the file the part of a font that was used.

use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::file::{PdfFile, deflated};
use super::typeface::{Glyph, Typeface, font_file};
use crate::print::book::Style;

/// PDF measures a font in thousandths of its size.
pub(super) const FONT_UNITS: f32 = 1000.0;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs of one font that have been used. Each is given the next code when it first appears.
pub(super) struct Subset {
    codes: GlyphRemapper,
    /// The character of each code. Code 0 is the font's own sign for a missing glyph.
    symbols: Vec<char>,
}

impl Subset {
    pub fn new() -> Subset {
        Subset { codes: GlyphRemapper::new(), symbols: vec![char::REPLACEMENT_CHARACTER] }
    }

    pub fn code(&mut self, glyph: &Glyph) -> u16 {
        let code = self.codes.remap(glyph.id.0);
        if usize::from(code) == self.symbols.len() {
            self.symbols.push(glyph.symbol);
        }
        code
    }

    pub fn embed(&self, style: Style, typeface: &Typeface, file: &mut PdfFile) -> io::Result<Ref> {
        let name = self.name(style);
        let name = Name(name.as_bytes());
        let descriptor = self.describe(name, style, typeface, file)?;
        let widths = self.codes.remapped_gids().map(|id| typeface.natural_advance(style, GlyphId(id)) * FONT_UNITS);
        let glyphs = file.add(|chunk, id| {
            let mut font = chunk.cid_font(id);
            font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            font.cid_to_gid_map_predefined(Name(b"Identity")).widths().consecutive(0, widths);
        })?;
        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (code, &symbol) in (0u16..).zip(&self.symbols) {
            characters.pair(code, symbol);
        }
        let characters = file.add(|chunk, id| drop(chunk.cmap(id, &characters.finish())))?;
        file.add(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(name).encoding_predefined(Name(b"Identity-H"));
            font.descendant_font(glyphs).to_unicode(characters);
        })
    }

    /// The six letters before the plus sign tell different subsets of a font apart, when files are joined.
    fn name(&self, style: Style) -> String {
        let seed = self.codes.remapped_gids().fold(0u64, |seed, id| seed.wrapping_mul(31).wrapping_add(id.into()));
        let mut dice = fastrand::Rng::with_seed(seed);
        format!("{}+DejaVuSerifCondensed-{style:?}", String::from_iter((0..6).map(|_| dice.uppercase())))
    }

    fn describe(&self, name: Name, style: Style, typeface: &Typeface, file: &mut PdfFile) -> io::Result<Ref> {
        let program = subsetter::subset(font_file(style), 0, &self.codes).map_err(io::Error::other)?;
        let packed = deflated(&program)?;
        let program = file.add(|chunk, id| {
            chunk.stream(id, &packed).filter(Filter::FlateDecode).pair(Name(b"Length1"), program.len() as i32);
        })?;
        let face = typeface.face(style);
        let scaled = |units: i16| f32::from(units) * FONT_UNITS / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        let bounds = Rect::new(scaled(bounds.x_min), scaled(bounds.y_min), scaled(bounds.x_max), scaled(bounds.y_max));
        let mut flags = FontFlags::SERIF | FontFlags::SYMBOLIC;
        flags.set(FontFlags::ITALIC, style == Style::Italic);
        file.add(|chunk, id| {
            let mut descriptor = chunk.font_descriptor(id);
            descriptor.name(name).flags(flags).bbox(bounds).italic_angle(face.italic_angle()).font_file2(program);
            descriptor.ascent(scaled(face.ascender())).descent(scaled(face.descender()));
            descriptor.cap_height(scaled(face.capital_height().unwrap_or(face.ascender())));
            descriptor.stem_v(if style == Style::Bold { 160.0 } else { 90.0 });
        })
    }
}
