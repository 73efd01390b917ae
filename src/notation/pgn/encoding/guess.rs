//! Asking chardetng for a game's code page. It knows languages and not chess, and it is made for pages of text where
//! a game may have a single name.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

use super::lines;
use crate::notation::pgn::symbols::result_at;

/// The detector is far slower than the reader, and more bytes than these seldom change its answer.
const SAMPLE_BYTES: usize = 400;
const MOST_WORDS: usize = 10_000;

pub(super) fn code_page(bytes: &[u8]) -> &'static Encoding {
    let lines = lines(bytes).filter(|line| str::from_utf8(line).is_err());
    let words = lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_ascii());
    let (notation, prose): (Vec<_>, Vec<_>) = words.take(MOST_WORDS).partition(|word| is_notation(word));
    let telling = prose.iter().filter(|word| !has_french_ending(word));
    let sample = Vec::from_iter(telling.flat_map(|word| word.iter().chain(b" ")).copied().take(SAMPLE_BYTES));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);

    // A wrong guess may misspell a name, but it must not make the moves unreadable.
    if guess != WINDOWS_1253 && notation.iter().any(|word| has_cyrillic_piece(word)) {
        return WINDOWS_1251;
    }
    if guess.is_single_byte() && notation.iter().any(|word| misreads_symbols(guess, word)) {
        return WINDOWS_1252;
    }
    // A few letters cannot speak for a rare code page against those that chess programs mostly write.
    let mut letters = Vec::from_iter(sample.into_iter().filter(|byte| !byte.is_ascii()));
    if (letters.len() < 8 || guess == WINDOWS_1252) && prose.iter().any(|word| could_be_russian(word)) {
        return WINDOWS_1251;
    }
    if guess.is_single_byte() {
        letters.sort_unstable();
        letters.dedup();
    }
    if guess != WINDOWS_1252 && letters.len() >= 3 {
        return guess;
    }
    if guess == WINDOWS_1250 || prose.iter().any(|word| is_polish(word)) { WINDOWS_1250 } else { WINDOWS_1252 }
}

/// Whether a word has an `ń` or `ł` that no Western word could have in its place: an `ñ` with no vowel after it, or
/// a `³` in a name.
fn is_polish(word: &[u8]) -> bool {
    word.windows(3).any(|three| match three {
        [b'a'..=b'z', 0xf1, next] => next.is_ascii() && !b"aeiou".contains(next),
        _ => matches!(three, [b'a'..=b'z', b'a'..=b'z', 0xb3]),
    })
}

/// Whether in Windows-1252 a word ends in `è` or `ê`, consonants and a mute `e`, as `Hélène` and `siècles` do. The
/// detector takes these for the `č` and `ę` of Windows-1250, so it is not shown them.
fn has_french_ending(word: &[u8]) -> bool {
    word.split(|&byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).any(|part| {
        let Some(stem) = part.strip_suffix(b"e").or(part.strip_suffix(b"es")) else { return false };
        let consonants = stem.iter().rev().take_while(|byte| b"bcdfghlmnpqrstuv".contains(byte)).count();
        consonants > 0 && matches!(stem[..stem.len() - consonants], [.., 0xe8 | 0xea])
    })
}

/// Moves, results and symbols, such as `e4×d5`, `½–½` or `±`, are words of no language.
fn is_notation(word: &[u8]) -> bool {
    let has_foreign_word = word.split(u8::is_ascii).any(|run| run.len() >= 3);
    let has_latin_word = word.iter().any(u8::is_ascii_alphabetic) && !word.iter().any(u8::is_ascii_digit);
    result_at(word).is_some() || !has_foreign_word && !has_latin_word
}

/// Whether in Windows-1251 this is a move such as `Кf3`, `Ф:d5` or `Крe2`.
fn has_cyrillic_piece(word: &[u8]) -> bool {
    word.split(|&byte| byte < 0xc0 && !byte.is_ascii_alphanumeric() && byte != b':').any(|part| match part {
        [0xca, 0xf0, rest @ .., _, b'1'..=b'8'] | [0xc0..=0xd6, rest @ .., _, b'1'..=b'8'] => {
            rest.is_ascii() && matches!(part[part.len() - 2], b'a'..=b'h')
        }
        _ => false,
    })
}

/// Whether `word` has only the symbols `…–—±½×` of Windows-1252, and `guess` makes something else of them.
fn misreads_symbols(guess: &'static Encoding, word: &[u8]) -> bool {
    let is_move = word.iter().any(u8::is_ascii_digit);
    let is_symbol = |&byte: &u8| matches!(byte, 0x85 | 0x96 | 0x97 | 0xb1 | 0xbd) || byte == 0xd7 && is_move;
    word.iter().all(|byte| byte.is_ascii() || is_symbol(byte))
        && guess.decode_without_bom_handling(word).0 != WINDOWS_1252.decode_without_bom_handling(word).0
}

/// No Western word is accents throughout.
fn could_be_russian(word: &[u8]) -> bool {
    word.split(|&byte| byte < 0xc0 && !byte.is_ascii_alphabetic())
        .any(|part| part.len() >= 3 && !part.iter().any(u8::is_ascii))
}
