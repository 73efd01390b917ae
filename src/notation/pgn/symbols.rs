//! Results and evaluation symbols.

use crate::text::plain_typography;

/// The closing marker that `bytes` start with, in its plain form, and its length as written. The bytes may be in
/// UTF-8 or a Windows encoding.
pub(super) fn result_at(bytes: &[u8]) -> Option<(&'static str, usize)> {
    if bytes.first() == Some(&b'*') {
        return Some(("*", 1));
    } else if bytes.starts_with(b"=-=") {
        return Some(("1/2-1/2", 3));
    }
    let (white, rest) = score(bytes)?;
    let (marker, rest) = match (white, dash(rest).and_then(score)) {
        (2, Some((0, rest))) => ("1-0", rest),
        (0, Some((2, rest))) => ("0-1", rest),
        (1, Some((1, rest))) => ("1/2-1/2", rest),
        (1, None) => ("1/2-1/2", rest),
        _ => return None,
    };
    (!rest.first().is_some_and(u8::is_ascii_digit)).then_some((marker, bytes.len() - rest.len()))
}

/// The result that a tag's value or a typed word gives, in its plain form, and the remark that follows it.
pub(crate) fn leading_result(text: &str) -> Option<(&'static str, String)> {
    let plain: String = text.chars().map(plain_typography).collect();
    let plain = plain.trim();
    let (marker, length) = result_at(plain.as_bytes())?;
    let remark = plain.get(length..)?;
    let stands_apart = remark.starts_with([' ', '(']) && remark.contains(char::is_alphabetic);
    (remark.is_empty() || stands_apart).then(|| (marker, remark.trim().into()))
}

/// In half points.
fn score(bytes: &[u8]) -> Option<(u8, &[u8])> {
    match bytes {
        [b'1', b'/', b'2', rest @ ..]
        | [b'0', b'.' | b',', b'5', rest @ ..]
        | [0xc2, 0xbd, rest @ ..]
        | [0xbd, rest @ ..] => Some((1, rest)),
        [b'1', rest @ ..] => Some((2, rest)),
        [b'0', rest @ ..] => Some((0, rest)),
        _ => None,
    }
}

fn dash(bytes: &[u8]) -> Option<&[u8]> {
    match bytes.strip_prefix(b" ").unwrap_or(bytes) {
        [b'-' | b':' | 0x96 | 0x97, rest @ ..]
        | [0xe2, 0x80, 0x90..=0x95, rest @ ..]
        | [0xe2, 0x88, 0x92, rest @ ..] => Some(rest.strip_prefix(b" ").unwrap_or(rest)),
        _ => None,
    }
}

/// Each symbol with its NAG. None marks one that says only what the board shows anyway.
#[rustfmt::skip]
const GLYPHS: &[(&str, Option<u8>)] = &[
    ("!", Some(1)), ("?", Some(2)), ("!!", Some(3)), ("??", Some(4)), ("!?", Some(5)), ("?!", Some(6)),
    ("!!!", Some(3)), ("???", Some(4)), ("‼", Some(3)), ("⁇", Some(4)), ("⁉", Some(5)), ("⁈", Some(6)),
    ("□", Some(7)), ("=", Some(10)), ("∞", Some(13)), ("~", Some(13)),
    ("+=", Some(14)), ("+/=", Some(14)), ("⩲", Some(14)), ("=+", Some(15)), ("=/+", Some(15)), ("-/=", Some(15)), ("⩱", Some(15)),
    ("+/-", Some(16)), ("±", Some(16)), ("-/+", Some(17)), ("∓", Some(17)),
    ("+-", Some(18)), ("-+", Some(19)), ("+--", Some(20)), ("--+", Some(21)),
    ("⊙", Some(22)), ("⨀", Some(22)), ("○", Some(26)), ("⟳", Some(32)), ("↑", Some(36)), ("→", Some(40)),
    ("=/∞", Some(44)), ("=∞", Some(44)), ("=/~", Some(44)), ("~/=", Some(44)), ("∞/=", Some(44)), ("⯹", Some(44)),
    ("⇆", Some(132)), ("⇄", Some(132)), ("⊕", Some(138)), ("⨁", Some(138)),
    ("∆", Some(140)), ("Δ", Some(140)), ("∇", Some(141)), ("⌓", Some(142)), ("≥", Some(142)), ("≤", Some(143)),
    ("RR", Some(145)), ("N", Some(146)), ("TN", Some(146)),
    ("+", None), ("#", None), ("†", None), ("‡", None), ("ch", None), ("mate", None),
    ("e.p.", None), ("e.p", None), ("ep.", None), ("ep", None), ("e. p.", None), ("(ep)", None), ("(e.p.)", None),
];

/// The longest symbol that `text` starts with, and its length. `text` has plain dashes.
pub(super) fn glyph_at(text: &str) -> Option<(Option<u8>, usize)> {
    let is_alphanumeric = |symbol: char| symbol.is_alphanumeric();
    let fits = |glyph: &str| {
        text.strip_prefix(glyph)
            .is_some_and(|rest| !(glyph.ends_with(is_alphanumeric) && rest.starts_with(is_alphanumeric)))
    };
    GLYPHS
        .iter()
        .filter(|glyph| glyph.0.as_bytes().first() == text.as_bytes().first() && fits(glyph.0))
        .map(|&(glyph, nag)| (nag, glyph.len()))
        .max_by_key(|glyph| glyph.1)
}
