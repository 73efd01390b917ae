//! Breaks a paragraph into lines. Widths are multiples of the font's size.

use std::ops::Range;

use super::typeface::{Glyph, width};

/// How much of its width a space can give up.
const SHRINK: f32 = 0.2;
/// A line whose spaces would have to grow by more than this many times their width is left short.
const MOST_STRETCH: f32 = 2.2;

/// Chooses the breaks that leave the spaces of the whole paragraph most even. No line is wider than `measure`.
/// With `is_justified`, all but the last are also made that wide.
pub(super) fn break_lines(glyphs: &[Glyph], measure: f32, is_justified: bool) -> Vec<Vec<Glyph>> {
    let words = words(glyphs, measure);
    // For each count of words, the least cost of setting them, and the word that then starts their last line.
    let mut best = vec![(0.0_f64, 0); words.len() + 1];
    for end in 1..=words.len() {
        best[end] = (f64::INFINITY, end - 1);
        let (mut natural, mut gaps) = (0.0, 0.0);
        for start in (0..end).rev() {
            natural += words[start].width;
            if start + 1 < end {
                natural += words[start].gap_after;
                gaps += words[start].gap_after;
                if natural - SHRINK * gaps > measure {
                    break;
                }
            }
            let slack = measure - natural;
            let strain = match slack {
                ..0.0 => -slack / (SHRINK * gaps).max(0.01) * 0.7,
                _ if end == words.len() => 0.0,
                _ => slack / gaps.max(0.3),
            };
            let cost = best[start].0 + f64::from(0.3 + strain).powi(3);
            if cost < best[end].0 {
                best[end] = (cost, start);
            }
        }
    }
    let (mut lines, mut end) = (Vec::new(), words.len());
    while end > 0 {
        let start = best[end].1;
        let line = &glyphs[words[start].glyphs.start..words[end - 1].glyphs.end];
        lines.push(fitted(line, measure, is_justified && end < words.len()));
        end = start;
    }
    lines.reverse();
    lines
}

struct Word {
    glyphs: Range<usize>,
    width: f32,
    gap_after: f32,
}

/// A word that no line could hold, such as a long web address, is cut into parts that fit.
fn words(glyphs: &[Glyph], widest: f32) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for (index, glyph) in glyphs.iter().enumerate() {
        match words.last_mut() {
            Some(word) if glyph.is_gap => word.gap_after += glyph.advance,
            None if glyph.is_gap => {}
            Some(word) if word.glyphs.end == index && word.width + glyph.advance <= widest => {
                word.glyphs.end += 1;
                word.width += glyph.advance;
            }
            _ => words.push(Word { glyphs: index..index + 1, width: glyph.advance, gap_after: 0.0 }),
        }
    }
    words
}

fn fitted(line: &[Glyph], room: f32, may_stretch: bool) -> Vec<Glyph> {
    let mut line = line.to_vec();
    let gaps: f32 = line.iter().filter(|glyph| glyph.is_gap).map(|glyph| glyph.advance).sum();
    let change = (room - width(&line)) / gaps;
    if change < 0.0 || (may_stretch && change <= MOST_STRETCH) {
        line.iter_mut().filter(|glyph| glyph.is_gap).for_each(|glyph| glyph.advance *= 1.0 + change);
    }
    line
}
