//! The fonts, and turning text into glyphs with their widths.

use std::collections::{BTreeSet, HashMap};

use ttf_parser::{Face, FaceParsingError, GlyphId};

use super::signs::Sign;
use crate::print::book::Style;

pub(super) const STYLES: [Style; 3] = [Style::Regular, Style::Bold, Style::Italic];
/// Stands for a character that the font lacks.
const REPLACEMENT: char = '\u{fffd}';
const NARROW_SPACE: f32 = 0.14;

/// One character, ready to be set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glyph {
    /// What a reader who copies or searches the text gets.
    pub symbol: char,
    pub id: GlyphId,
    pub style: Style,
    /// The distance to the next glyph, as a fraction of the font's size.
    pub advance: f32,
    /// If set, it is drawn in place of the font's glyph.
    pub sign: Option<Sign>,
    /// Whether it is a space at which a line may end.
    pub is_gap: bool,
}

pub(super) struct Typeface {
    faces: [Face<'static>; 3],
    kerning: HashMap<(Style, GlyphId, GlyphId), f32>,
    /// The characters that were asked for and are not in the font.
    pub missing: BTreeSet<char>,
}

pub(super) fn font_file(style: Style) -> &'static [u8] {
    match style {
        Style::Regular => dejavu::serif_condensed::regular(),
        Style::Bold => dejavu::serif_condensed::bold(),
        Style::Italic => dejavu::serif_condensed::italic(),
    }
}

/// The width of some glyphs, as a multiple of the font's size.
pub(super) fn width(glyphs: &[Glyph]) -> f32 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

impl Typeface {
    pub fn new() -> Result<Typeface, FaceParsingError> {
        let [regular, bold, italic] = STYLES.map(|style| Face::parse(font_file(style), 0));
        Ok(Typeface { faces: [regular?, bold?, italic?], kerning: HashMap::new(), missing: BTreeSet::new() })
    }

    pub fn face(&self, style: Style) -> &Face<'static> {
        &self.faces[style as usize]
    }

    /// The advance that the font itself gives a glyph, before kerning and justifying.
    pub fn natural_advance(&self, style: Style, id: GlyphId) -> f32 {
        let face = self.face(style);
        f32::from(face.glyph_hor_advance(id).unwrap_or(0)) / f32::from(face.units_per_em())
    }

    pub fn shape(&mut self, text: &str, style: Style) -> Vec<Glyph> {
        let mut glyphs: Vec<Glyph> = Vec::with_capacity(text.len());
        for symbol in text.chars() {
            let glyph = self.glyph(symbol, style);
            if let Some(previous) = glyphs.last_mut()
                && previous.sign.or(glyph.sign).is_none()
            {
                previous.advance += self.kerning(style, previous.id, glyph.id);
            }
            glyphs.push(glyph);
        }
        glyphs
    }

    fn glyph(&mut self, written: char, style: Style) -> Glyph {
        let sign = Sign::of(written);
        let mut symbol = match (sign, written) {
            (Some(sign), _) => sign.letter(),
            (None, '\u{a0}' | '\u{202f}' | '\u{3000}') => ' ',
            (None, _) => written,
        };
        let face = &self.faces[style as usize];
        if face.glyph_index(symbol).is_none() {
            self.missing.insert(symbol);
            symbol = REPLACEMENT;
        }
        let id = face.glyph_index(symbol).unwrap_or_default();
        let advance = match (sign, written) {
            (Some(sign), _) => sign.advance(style),
            (None, '\u{202f}') => NARROW_SPACE,
            (None, _) => self.natural_advance(style, id),
        };
        Glyph { symbol, id, style, advance, sign, is_gap: written == ' ' }
    }

    fn kerning(&mut self, style: Style, left: GlyphId, right: GlyphId) -> f32 {
        let face = &self.faces[style as usize];
        *self.kerning.entry((style, left, right)).or_insert_with(|| {
            let mut tables = face.tables().kern.into_iter().flat_map(|table| table.subtables);
            let units = tables.find_map(|table| table.glyphs_kerning(left, right)).unwrap_or(0);
            f32::from(units) / f32::from(face.units_per_em())
        })
    }
}
