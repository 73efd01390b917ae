//! The commonest moves of all, such as `e4`, `Nxf3+` and `Rad1`, read with no branch on their shape.
//!
//! A processor cannot guess the shape of the next move, and its wrong guesses would cost more than all the rest.

use std::hint::select_unpredictable;

use super::language::Language;
use super::lines::is_blank;
use crate::chess::{Bitboard, File, PieceKind, Rank, Square};

/// A piece of `kind` goes from one of `origins` to `to`.
pub(super) struct ShortMove {
    pub kind: PieceKind,
    pub origins: Bitboard,
    pub to: Square,
    /// In bytes, with any check sign.
    pub length: usize,
}

/// The squares of the file or rank that a byte names.
static NAMED_SQUARES: [Bitboard; 256] = {
    let (mut table, mut index) = ([Bitboard::EMPTY; 256], 0);
    while index < 8 {
        table[(b'a' + index) as usize] = File::at(index).squares();
        table[(b'1' + index) as usize] = Rank::at(index).squares();
        index += 1;
    }
    table
};

/// None for every other form. Where there is an answer, `plain_move` gives the same.
#[inline(always)]
pub(super) fn short_move(bytes: [u8; 8], language: &Language) -> Option<ShortMove> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(bytes);
    let byte = |at: usize| (word >> (8 * (at % 8))) as u8;
    // The lowest bit that this sets is in the first byte below a comma: a blank, a check sign or a bracket.
    let end = (word.wrapping_sub(EACH_BYTE * u64::from(b',')) & !word & EACH_BYTE << 7).trailing_zeros() as usize / 8;
    let length = end + usize::from(byte(end) == b'+');
    let (file, rank) = (byte(end + 6).wrapping_sub(b'a'), byte(end + 7).wrapping_sub(b'1'));
    let to = Square::new(File::at(file), Rank::at(rank));

    let named = language.kind_of(bytes[0]);
    let (kind, letters) = (named.unwrap_or(PieceKind::Pawn), usize::from(named.is_some()));
    let captures = (end > 2) & (byte(end + 5) == b'x');
    let hints = end.wrapping_sub(2 + letters + usize::from(captures));
    let unhinted = select_unpredictable(
        kind == PieceKind::Pawn,
        select_unpredictable(captures, Bitboard::EMPTY, to.file().squares()),
        Bitboard::ALL,
    );
    let origins = select_unpredictable(hints == 1, NAMED_SQUARES[usize::from(byte(letters))], unhinted);

    let is_whole = is_blank(byte(length)) | (byte(length) == b')');
    (is_whole & (hints <= 1) & ((file | rank) < 8) & (bytes[0] > b'9')).then_some(ShortMove {
        kind,
        origins,
        to,
        length,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::notation::pgn::language::{ENGLISH, OTHERS};
    use crate::notation::pgn::move_word::{plain_move, window};

    #[test]
    fn whatever_it_reads_the_general_reader_reads_alike() {
        let (mut dice, mut position, mut read) = (fastrand::Rng::with_seed(3), Position::default(), 0);
        for _ in 0..100_000 {
            let Some(mv) = dice.choice(position.move_list()).filter(|_| position.move_number() < 60) else {
                position = Position::default();
                continue;
            };
            let mut word = format!("{} e5 2.d4 ", position.san(mv)).into_bytes();
            for _ in 0..dice.u8(..3) {
                let (at, byte) = (dice.usize(..5), dice.choice(*b"abh18x-+#!)( KNBPS=\0\xc3").unwrap());
                match dice.u8(..3) {
                    0 => word[at] = byte,
                    1 => word.insert(at, byte),
                    _ => _ = word.remove(at),
                }
            }
            let language = if dice.bool() { &ENGLISH } else { dice.choice(&OTHERS).unwrap() };
            if let Some(short) = short_move(*word.first_chunk().unwrap(), language)
                && let Some(quick) = position.find_ordinary(short.kind, short.origins, short.to)
            {
                let (pattern, length) = plain_move(&window(&word), language).unwrap();
                let general = (position.find(&pattern), length + usize::from(word[length] == b'+'));
                assert_eq!(general, (Some(quick), short.length), "{} in {position}", word.escape_ascii());
                read += 1;
            }
            position = position.after(mv);
        }
        assert!(read > 20_000);
    }
}
