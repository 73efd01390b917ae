//! In Shift_JIS, GBK and Big5 the second byte of a character can be that of a brace, a bracket or a backslash.

use super::{CodePage, Encoding, lines};

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'[' | b']' | b'\\')
}

/// Whether it could matter to PGN's syntax that `bytes` are in such a code page. It is quick to ask.
pub(in crate::notation::pgn) fn has_punctuation_after_high_byte(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && bytes.windows(2).any(|pair| !pair[0].is_ascii() && is_punctuation(pair[1]))
}

/// `bytes` with `_` for each second byte that looks like punctuation. None if `encoding` has no such characters.
pub(in crate::notation::pgn) fn hide_second_bytes(bytes: &[u8], encoding: Encoding) -> Option<Vec<u8>> {
    use encoding_rs::{BIG5, GB18030, GBK, SHIFT_JIS};
    let Encoding::Other(CodePage(table)) = encoding else { return None };
    if ![SHIFT_JIS, GBK, GB18030, BIG5].contains(&table) {
        return None;
    }
    let starts_pair = |byte| byte > 0x80 && !(table == SHIFT_JIS && matches!(byte, 0xa0..=0xdf));
    let mut hidden = Vec::with_capacity(bytes.len());
    for line in lines(bytes) {
        let (is_utf8, mut is_second) = (str::from_utf8(line).is_ok(), false);
        for &byte in line {
            hidden.push(if is_second && is_punctuation(byte) { b'_' } else { byte });
            is_second = !is_utf8 && !is_second && starts_pair(byte);
        }
    }
    Some(hidden)
}
