//! One written move: SAN, long algebraic or bare coordinates.

use arrayvec::ArrayVec;

use super::language::{ENGLISH, Language};
use crate::chess::{CastlingSide, File, MovePattern, PieceKind, Rank, Square, Travel};
use crate::text::plain_typography;

/// Longer than any move. Past the end of the text it is padded with blanks, which saves every bounds check.
pub(super) type Window = [u8; 16];

#[inline(always)]
pub(super) fn window(bytes: &[u8]) -> Window {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [b' '; 16];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    })
}

/// The ASCII move that `bytes` start with, and its length, which leaves out any check sign.
#[inline(always)]
pub(super) fn plain_move(bytes: &Window, language: &Language) -> Option<(MovePattern, usize)> {
    let kind = language.kind_of(bytes[0]);
    let mut at = usize::from(kind.is_some());
    let file = |at: usize| Some(bytes[at].wrapping_sub(b'a')).filter(|&file| file < 8).map(File::at);
    let rank = |at: usize| Some(bytes[at].wrapping_sub(b'1')).filter(|&rank| rank < 8).map(Rank::at);
    let square = |at: usize| Some(Square::new(file(at)?, rank(at + 1)?));
    if let Some(to) = square(at)
        && bytes[at + 2] <= b'+'
        && bytes[at + 2] != b'('
    {
        let travel = Travel { kind, from_file: None, from_rank: None, captures: false, to, promotion: None };
        return Some((MovePattern::Travel(travel), at + 2));
    }
    let mut from_file = file(at);
    at += usize::from(from_file.is_some());
    if at == 0 {
        return castling(bytes);
    }
    let mut from_rank = rank(at);
    at += usize::from(from_rank.is_some());
    let captures = matches!(bytes[at], b'x' | b':' | b'X');
    let target = at + usize::from(captures | (bytes[at] == b'-'));
    let to = match square(target) {
        Some(to) => {
            at = target + 2;
            to
        }
        None => Square::new(from_file.take()?, from_rank.take()?),
    };
    let mut promotion = None;
    if matches!(kind, None | Some(PieceKind::Pawn)) && matches!(to.rank().index(), 0 | 7) {
        (promotion, at) = promotion_at(bytes, at, language).map_or((None, at), |(kind, end)| (Some(kind), end));
    }
    Some((MovePattern::Travel(Travel { kind, from_file, from_rank, captures, to, promotion }), at))
}

/// `=Q`, `Q`, `q`, `/Q` or `(Q)`. A lower-case letter may be English in any game, as in coordinate moves.
pub(super) fn promotion_at(bytes: &Window, at: usize, language: &Language) -> Option<(PieceKind, usize)> {
    let (letter, length) = match bytes[at..] {
        [b'(', letter, b')', ..] => (letter, 3),
        [b'=' | b'/', letter, ..] => (letter, 2),
        _ => (bytes[at], 1),
    };
    let capital = letter.to_ascii_uppercase();
    let kind = language.kind_of(capital).or(ENGLISH.kind_of(capital).filter(|_| letter != capital))?;
    Some((kind, at + length))
}

fn castling(bytes: &Window) -> Option<(MovePattern, usize)> {
    let is_ring = |at: usize| matches!(bytes[at], b'O' | b'0' | b'o');
    let step = if bytes[1] == b'-' { 2 } else { 1 };
    let is_long = is_ring(2 * step) && (step == 1 || bytes[3] == b'-');
    let (side, length) = if is_long { (CastlingSide::Queen, 2 * step + 1) } else { (CastlingSide::King, step + 1) };
    (is_ring(0) && is_ring(step)).then_some((MovePattern::Castle(side), length))
}

/// Like `plain_move`, for figurines, other scripts, typographic dashes and coordinates in capitals.
#[cold]
pub(super) fn unusual_move(text: &str, language: &Language) -> Option<(MovePattern, usize)> {
    if text.starts_with(|first: char| first.is_ascii_punctuation()) {
        return None;
    }
    // Each ASCII stand-in, and the offset in `text` that follows what it stands for.
    let (mut plain, mut ends, mut at) = (ArrayVec::<u8, 16>::new(), ArrayVec::<usize, 16>::new(), 0);
    let is_shouted = matches!(
        text.as_bytes(),
        [b'A'..=b'H', b'1'..=b'8', b'-', b'A'..=b'H', ..] | [b'A'..=b'H', b'1'..=b'8', b'A'..=b'H', ..]
    );
    while let Some(symbol) = text[at..].chars().next()
        && !plain.is_full()
    {
        let (stand_in, length) = match language.piece_at(&text[at..]) {
            _ if is_shouted => (symbol.to_ascii_lowercase(), symbol.len_utf8()),
            Some((kind, length)) => (kind.letter(), length),
            None if symbol.is_ascii_uppercase() && !matches!(symbol, 'O' | 'X') => ('?', 1),
            None => (look_alike(symbol), symbol.len_utf8()),
        };
        at += length;
        at += if text[at..].starts_with(['\u{fe0e}', '\u{fe0f}']) { 3 } else { 0 };
        plain.push(u8::try_from(stand_in).unwrap_or(b'?'));
        ends.push(at);
    }
    let skipped = usize::from(plain.first() == Some(&b'P'));
    let (pattern, length) = plain_move(&window(&plain[skipped..]), &ENGLISH)?;
    Some((pattern, *ends.get(skipped + length - 1)?))
}

/// Cyrillic and Greek letters that stand for a file, a capture or castling.
fn look_alike(symbol: char) -> char {
    const PAIRS: [(&str, &str); 2] = [("асехОо", "acexOO"), ("αβγδεζηθχΟ", "abcdefghxO")];
    let mut pairs = PAIRS.into_iter().flat_map(|(written, plain)| written.chars().zip(plain.chars()));
    pairs.find(|pair| pair.0 == symbol).map_or_else(|| plain_typography(symbol), |pair| pair.1)
}
