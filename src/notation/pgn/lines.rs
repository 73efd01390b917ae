//! Lines, which may end in LF, CRLF or a lone CR.

use memchr::memchr2;

use super::encoding::BYTE_ORDER_MARK;
use super::wrapper::end_of_wrapper;

const MARK: &[u8] = BYTE_ORDER_MARK.as_bytes();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LineEnd {
    #[default]
    Lf,
    CrLf,
    Cr,
}

impl LineEnd {
    /// How the first line of `bytes` ends.
    pub fn of(bytes: &[u8]) -> Option<LineEnd> {
        Some(match bytes[memchr2(b'\n', b'\r', bytes)?..] {
            [b'\r', b'\n', ..] => LineEnd::CrLf,
            [b'\r', ..] => LineEnd::Cr,
            _ => LineEnd::Lf,
        })
    }

    pub fn as_str(self) -> &'static str {
        match self {
            LineEnd::Lf => "\n",
            LineEnd::CrLf => "\r\n",
            LineEnd::Cr => "\r",
        }
    }
}

pub(crate) fn count_line_ends(bytes: &[u8]) -> usize {
    let Some(&last) = bytes.last() else { return 0 };
    // Sums that fit a byte let the compiler use vectors.
    let in_chunk = |(these, next): (&[u8], &[u8])| {
        let ends = these.iter().zip(next).map(|(&a, &b)| u8::from((a == b'\n') | ((a == b'\r') & (b != b'\n'))));
        usize::from(ends.fold(0, u8::wrapping_add))
    };
    bytes.chunks(224).zip(bytes[1..].chunks(224)).map(in_chunk).sum::<usize>() + usize::from(is_line_end(last))
}

#[inline(always)]
pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Control characters count: real files hold NULs and Ctrl-Z between games.
#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

pub(super) fn end_of_line(bytes: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

pub(super) fn starts_line(bytes: &[u8], at: usize) -> bool {
    at == 0 || is_line_end(bytes[at - 1])
}

/// Where `bytes` end, without the blanks and the next joined file's byte order mark.
pub(super) fn end_without_blanks(mut bytes: &[u8]) -> usize {
    loop {
        bytes = match (bytes, bytes.strip_suffix(MARK)) {
            ([rest @ .., last], _) if is_blank(*last) => rest,
            (_, Some(rest)) => rest,
            _ => return bytes.len(),
        };
    }
}

/// Where the next tag starts, if only one line end comes first. `skip_blanks` would stop there too, but takes longer.
#[inline(always)]
pub(super) fn tag_on_next_line(bytes: &[u8], at: usize) -> Option<usize> {
    let next = match bytes.get(at..)? {
        [b'\r', b'\n', b'[', ..] => at + 2,
        [b'\n', b'[', ..] => at + 1,
        _ => return None,
    };
    end_of_wrapper(bytes, next).is_none().then_some(next)
}

/// Passes over blanks, no-break spaces, the byte order marks of joined files, wrappers, and lines that start with `%`.
#[inline]
pub(super) fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = match bytes[at..] {
            [0..=b' ' | 0xa0, ..] => at + 1,
            [0xc2, 0xa0, ..] => at + 2,
            [0xef, ..] if bytes[at..].starts_with(MARK) => at + MARK.len(),
            [b'%', ..] if starts_line(bytes, at) || bytes[..at].ends_with(MARK) => end_of_line(bytes, at),
            _ => match end_of_wrapper(bytes, at) {
                Some(end) => end,
                None => return at,
            },
        };
    }
}
