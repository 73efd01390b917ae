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

/// The tag whose `[` is at `at`. Its value never runs past the end of its line.
#[inline]
pub(super) fn read_tag(bytes: &[u8], at: usize) -> TagPair {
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
