//! The marks that forums and chat programs put around PGN: `[pgn]`, `[code]`, `[quote]`, `<pre>` and a fence of backticks.

const NAMES: [&[u8]; 5] = [b"pgn", b"pgn_compat", b"code", b"quote", b"pre"];
/// In bytes, with its attributes.
const LONGEST: usize = 500;

/// The end of the opening or closing mark that starts at `at`.
#[inline(always)]
pub(super) fn end_of_wrapper(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes[at..] {
        [b'[', b'/' | b'p' | b'P' | b'c' | b'C' | b'q' | b'Q', ..] => end_of_markup(bytes, at, b']'),
        [b'<', ..] => end_of_markup(bytes, at, b'>'),
        [b'`', b'`', b'`', ..] => Some(end_of_fence(bytes, at)),
        _ => None,
    }
}

#[inline(never)]
fn end_of_markup(bytes: &[u8], at: usize, closing: u8) -> Option<usize> {
    let length = bytes[at..].iter().take(LONGEST).position(|&byte| byte == closing)?;
    let inside = &bytes[at + 1..at + length];
    let inside = inside.strip_prefix(b"/").unwrap_or(inside);
    let (name, rest) = inside.split_at(inside.iter().position(|byte| b" =".contains(byte)).unwrap_or(inside.len()));
    // `[Code "x"]` is a tag, and `[pgn layout="top"]` is not.
    let has_only_attributes = rest.is_empty() || rest.iter().find(|byte| b"=\"".contains(byte)) == Some(&b'=');
    let is_wrapper = has_only_attributes && NAMES.iter().any(|known| known.eq_ignore_ascii_case(name));
    is_wrapper.then_some(at + length + 1)
}

/// A word that fills the rest of the fence's line names a language, and belongs to it.
#[cold]
fn end_of_fence(bytes: &[u8], at: usize) -> usize {
    let after = |from: usize, belongs: fn(&u8) -> bool| {
        from + bytes[from..].iter().take(LONGEST).take_while(|byte| belongs(byte)).count()
    };
    let ticks = after(at, |&byte| byte == b'`');
    let language = after(after(ticks, |&byte| byte == b' '), u8::is_ascii_alphabetic);
    let ends_line = matches!(bytes.get(after(language, |&byte| byte == b' ')), None | Some(b'\n' | b'\r'));
    if ends_line { language } else { ticks }
}
