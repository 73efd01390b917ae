//! Asking chardetng for a game's code page. It knows languages and not chess, and it is made for pages of text where
//! a game may have a single name.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::lines;
use crate::notation::pgn::symbols::result_at;

/// The detector is far slower than the reader, and more bytes than these seldom change its answer.
const SAMPLE_BYTES: usize = 400;

pub(super) fn code_page(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let words = || {
        let lines = lines(bytes).filter(|line| str::from_utf8(line).is_err());
        lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_ascii())
    };
    let prose = words().filter(|word| !is_notation(word));
    let sample = Vec::from_iter(prose.flat_map(|word| word.iter().chain(b" ")).copied().take(SAMPLE_BYTES));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // A few letters cannot speak for a rare code page against those that chess programs mostly write.
    match sample.iter().filter(|byte| !byte.is_ascii()).count() {
        ..8 if words().any(is_russian) => WINDOWS_1251,
        ..3 if guess != WINDOWS_1250 => WINDOWS_1252,
        _ => guess,
    }
}

/// Moves, results and symbols, such as `e4×d5`, `½–½` or `±`, are words of no language.
fn is_notation(word: &[u8]) -> bool {
    let has_foreign_word = word.split(u8::is_ascii).any(|run| run.len() >= 3);
    let has_latin_word = word.iter().any(u8::is_ascii_alphabetic) && !word.iter().any(u8::is_ascii_digit);
    result_at(word).is_some() || !has_foreign_word && !has_latin_word
}

/// Whether in Windows-1251 this is a move with a Cyrillic piece letter, or a Cyrillic word.
fn is_russian(word: &[u8]) -> bool {
    word.split(|&byte| byte < 0xc0 && !byte.is_ascii_alphanumeric() && byte != b':')
        .any(|part| matches!(part, [0xc0..=0xd6, .., b'1'..=b'8']) || part.len() >= 3 && !part.iter().any(u8::is_ascii))
}
