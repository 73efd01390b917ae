//! One tag pair, found without decoding or copying it.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr3};

use super::lines::{end_of_line, is_blank, is_line_end, skip_blanks};

pub(super) struct TagPair {
    pub name: Range<usize>,
    pub value: Range<usize>,
    pub end: usize,
    pub form: TagForm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TagForm {
    Sound,
    /// A quote or the closing bracket is missing or curly, but the value is plain to see.
    Ragged,
    Broken,
}

#[inline(always)]
fn skip(bytes: &[u8], mut at: usize, passes: impl Fn(u8) -> bool) -> usize {
    while at < bytes.len() && passes(bytes[at]) {
        at += 1;
    }
    at
}

#[inline(always)]
fn name_after(bytes: &[u8], bracket: usize) -> Range<usize> {
    let start = skip(bytes, bracket + 1, is_blank);
    let end = skip(bytes, start, |byte| byte > b'"' && byte != b']' && byte != b'[');
    match bytes[start..end] {
        // A no-break space, in UTF-8 or a Windows encoding, is no part of the name.
        [.., 0xc2, 0xa0] => start..end - 2,
        [.., 0..=127, 0xa0] => start..end - 1,
        _ => start..end,
    }
}

/// Whether the `[` at `at` is followed by a name and a quote, straight or curly.
pub(super) fn starts_tag(bytes: &[u8], at: usize) -> bool {
    let name = name_after(bytes, at);
    // Not `skip_blanks`: from every `[` in a run of `%` lines, it would pass over the rest of the run.
    let quote = skip(bytes, name.end, |byte| is_blank(byte) || matches!(byte, 0xc2 | 0xa0));
    bytes.get(name.start).is_some_and(u8::is_ascii_alphabetic)
        && matches!(bytes[quote..], [b'"' | 0x84 | 0x93, ..] | [0xe2, 0x80, 0x9c..=0x9e, ..])
}

const EACH_BYTE: u64 = u64::MAX / 255;

/// The lowest bit that this sets is in the first of the eight bytes that is below `limit`.
#[inline(always)]
fn bytes_below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(EACH_BYTE * u64::from(limit)) & !word & EACH_BYTE << 7
}

/// The first offset from `at` on that `marks` finds, eight bytes at a time. None if the bytes run short first.
#[inline(always)]
fn first_marked(bytes: &[u8], mut at: usize, marks: impl Fn(u64) -> u64) -> Option<usize> {
    loop {
        match marks(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?)) {
            0 => at += 8,
            found => return Some(at + found.trailing_zeros() as usize / 8),
        }
    }
}

/// A tag as programs write it: a name of letters, one space, and a value with no quote in it. `any_tag` reads it alike.
#[inline(always)]
fn usual_tag(bytes: &[u8], at: usize) -> Option<TagPair> {
    // In small letters, the brackets come after `z`. What comes before `a` ends the name too.
    let is_no_letter = |word: u64| {
        let small = word | (EACH_BYTE * 0x20);
        bytes_below(small, b'a') | (small.wrapping_add(EACH_BYTE * u64::from(127 - b'z')) | small) & EACH_BYTE << 7
    };
    let ends_value = |word: u64| bytes_below(word ^ (EACH_BYTE * u64::from(b'"')), 1) | bytes_below(word, b' ');
    let space = first_marked(bytes, at + 1, is_no_letter)?;
    if space == at + 1 || bytes.get(space..space + 2)? != b" \"" {
        return None;
    }
    let close = first_marked(bytes, space + 2, ends_value)?;
    let is_closed = matches!(bytes.get(close - 1..close + 2)?, [before, b'"', b']'] if *before != b'\\');
    is_closed.then_some(TagPair { name: at + 1..space, value: space + 2..close, end: close + 2, form: TagForm::Sound })
}

/// The tag whose `[` is at `at`. Its value never runs past the end of its line.
#[inline(always)]
pub(super) fn read_tag(bytes: &[u8], at: usize) -> TagPair {
    usual_tag(bytes, at).unwrap_or_else(|| any_tag(bytes, at))
}

#[inline(never)]
fn any_tag(bytes: &[u8], at: usize) -> TagPair {
    let name = name_after(bytes, at);
    let quote = skip_blanks(bytes, name.end);
    if name.is_empty() || bytes.get(quote) != Some(&b'"') {
        let length = memchr3(b']', b'\n', b'\r', &bytes[name.end..]);
        let end =
            length.map_or(bytes.len(), |length| name.end + length + usize::from(bytes[name.end + length] == b']'));
        return ragged_tag(bytes, name, end);
    }
    let (mut from, mut escaped_close) = (quote + 1, None);
    while let Some(next) = memchr3(b'"', b'\n', b'\r', &bytes[from..]).map(|length| from + length) {
        if is_line_end(bytes[next]) {
            break;
        }
        let bracket = skip(bytes, next + 1, is_blank);
        if bytes.get(bracket) == Some(&b']') {
            if bytes[..next].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
                return TagPair { name, value: quote + 1..next, end: bracket + 1, form: TagForm::Sound };
            }
            escaped_close = Some((next, bracket));
        }
        from = next + 1;
    }
    match escaped_close {
        // A writer that escapes nothing has ended the value with a backslash.
        Some((close, bracket)) => TagPair { name, value: quote + 1..close, end: bracket + 1, form: TagForm::Sound },
        None => ragged_tag(bytes, name, end_of_line(bytes, quote)),
    }
}

#[cold]
fn ragged_tag(bytes: &[u8], name: Range<usize>, end: usize) -> TagPair {
    let rest = bytes[name.end..end].trim_ascii_end();
    let value = name.end..name.end + rest.strip_suffix(b"]").unwrap_or(rest).len();
    let has_name = bytes[name.clone()].first().is_some_and(u8::is_ascii_alphabetic);
    let is_closed = rest.ends_with(b"]") || rest.ends_with(b"\"") && memchr(b'"', rest) != Some(rest.len() - 1);
    TagPair { name, value, end, form: if has_name && is_closed { TagForm::Ragged } else { TagForm::Broken } }
}

impl TagPair {
    /// The value that `written`, the decoded bytes of `self.value`, stands for.
    pub fn unquoted<'a>(&self, written: Cow<'a, str>) -> Cow<'a, str> {
        if self.form != TagForm::Sound {
            return written.trim().trim_matches(['"', '\'', '“', '”', '„']).to_owned().into();
        }
        if !written.contains('\\') {
            return written;
        }
        let (mut value, mut symbols) = (String::new(), written.chars().peekable());
        while let Some(symbol) = symbols.next() {
            value.push(symbols.next_if(|next| symbol == '\\' && matches!(next, '\\' | '"')).unwrap_or(symbol));
        }
        value.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_the_quick_reader_reads_the_general_one_reads_alike() {
        let (mut dice, mut read) = (fastrand::Rng::with_seed(4), 0);
        for _ in 0..50_000 {
            let mut bytes = b"[WhiteTeamCountry \"R\xc3\xa9ti, Richard\"]\r\n[Black \"\"]\n\n1. e4 e5".to_vec();
            for _ in 0..dice.u8(..4) {
                let (at, byte) = (dice.usize(1..bytes.len()), dice.choice(*b"[]\"\\ \t\r\n\0@`{Az_1\xa0\xff").unwrap());
                match dice.u8(..3) {
                    0 => bytes[at] = byte,
                    1 => bytes.insert(at, byte),
                    _ => drop(bytes.drain(at..bytes.len().min(at + dice.usize(..12)))),
                }
                bytes.push(b' ');
            }
            if let Some(quick) = usual_tag(&bytes, 0) {
                let [quick, general] =
                    [quick, any_tag(&bytes, 0)].map(|tag| (tag.name, tag.value, tag.end, tag.form == TagForm::Sound));
                assert_eq!(quick, general, "{}", bytes.escape_ascii());
                read += 1;
            }
        }
        assert!(read > 20_000);
    }
}
