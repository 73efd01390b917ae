//! The runs of numbers and short moves that make up nearly all of a game with no notes.
//!
//! Games are written with a few thousand words, so each is decoded once and then looked up.

use std::cell::Cell;

use super::Visitor;
use super::language::ENGLISH;
use super::lines::is_blank;
use super::short_move::short_move;
use crate::chess::{Color, Move, Position, PreparedMove, Skim};

const KNOWN_BITS: u32 = 12;

/// Words with their meanings. One takes the place of another that has the same hash.
pub(super) struct KnownWords(Box<[(u64, PreparedMove); 1 << KNOWN_BITS]>);

thread_local!(static KNOWN_WORDS: Cell<Option<KnownWords>> = const { Cell::new(None) });

impl KnownWords {
    /// Lends those that this thread has met.
    pub fn with<T>(work: impl FnOnce(&mut KnownWords) -> T) -> T {
        let mut known = KNOWN_WORDS.take().unwrap_or_else(KnownWords::none);
        let outcome = work(&mut known);
        KNOWN_WORDS.set(Some(known));
        outcome
    }

    #[cold]
    fn none() -> KnownWords {
        KnownWords(Box::new([(0, PreparedMove::NONE); 1 << KNOWN_BITS]))
    }

    /// `word` is up to seven bytes, and zeros after them.
    #[inline(always)]
    fn meaning(&mut self, word: u64) -> &PreparedMove {
        let known = &mut self.0[(word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - KNOWN_BITS)) as usize];
        if known.0 != word {
            *known = (word, decode(word));
        }
        &known.1
    }
}

#[cold]
fn decode(word: u64) -> PreparedMove {
    let bytes = word.to_le_bytes();
    // A longer word has been cut to seven bytes, and no short move has that many.
    let short = short_move(bytes, &ENGLISH).filter(|short| short.length < 7 && bytes[short.length] == 0);
    short.map_or(PreparedMove::NONE, |short| PreparedMove::new(short.kind, short.origins, short.to))
}

/// The bytes of "1.", "2." and so on, and how many they are. 0 is no move number, and passing it passes nothing.
static WRITTEN_NUMBERS: [(u32, u8); 256] = {
    let (mut table, mut number) = ([(0, 0); 256], 1);
    while number < table.len() {
        let (mut written, mut length, mut rest) = (b'.' as u32, 1, number as u32);
        while rest > 0 {
            (written, length, rest) = (written << 8 | (b'0' as u32 + rest % 10), length + 1, rest / 10);
        }
        table[number] = (written, length);
        number += 1;
    }
    table
};

/// The text that is left. Its last few bytes are never looked at.
struct Unread<'a>(&'a [u8]);

impl Unread<'_> {
    /// Passes over the blank that is left of a CRLF, or that follows a number, and returns the eight bytes after it.
    #[inline(always)]
    fn next_bytes(&mut self) -> Option<u64> {
        let bytes = self.0.first_chunk::<10>()?;
        self.0 = &self.0[usize::from(is_blank(bytes[0]))..];
        Some(u64::from_le_bytes(*self.0.first_chunk()?))
    }

    #[inline(always)]
    fn pass_number(&mut self, number: u32) {
        if let Some(bytes) = self.next_bytes()
            && let Some(&(written, length)) = WRITTEN_NUMBERS.get(number as usize)
            && (bytes ^ u64::from(written)).trailing_zeros() >= 8 * u32::from(length)
        {
            self.0 = self.0.get(usize::from(length)..).unwrap_or_default();
        }
    }

    /// Plays the next word, if it is a short move, and passes over it and the blank that ends it.
    #[inline(always)]
    fn play(&mut self, known: &mut KnownWords, skim: &mut Skim, us: Color) -> Option<Move> {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let bytes = self.next_bytes()?;
        // The lowest bit that this sets is in the first blank, or else in the last byte.
        let blanks = bytes.wrapping_sub(EACH_BYTE * u64::from(b'!')) & !bytes & EACH_BYTE << 7 | 1 << 63;
        let rest = self.0.get(blanks.trailing_zeros() as usize / 8 + 1..)?;
        let mv = skim.play(us, known.meaning(bytes & (blanks ^ (blanks - 1)) >> 8))?;
        self.0 = rest;
        Some(mv)
    }
}

/// Plays the English short moves that `text` starts with, and passes over White's numbers while they count up from
/// `number`. Returns how many bytes that took, and how many moves.
#[inline(always)]
pub(super) fn play_run(
    (text, mut number): (&[u8], u32),
    position: &mut Position,
    known: &mut KnownWords,
    visitor: &mut impl Visitor,
) -> (usize, usize) {
    let (mut unread, mut starts_with_white) = (Unread(text), position.turn() == Color::White);
    let mut skim = Skim::new(position);
    loop {
        if std::mem::replace(&mut starts_with_white, true) {
            unread.pass_number(number);
            let Some(mv) = unread.play(known, &mut skim, Color::White) else { break };
            visitor.play(mv, skim.unfinished(), true);
        }
        let Some(mv) = unread.play(known, &mut skim, Color::Black) else { break };
        visitor.play(mv, skim.unfinished(), true);
        number = number.wrapping_add(1);
    }
    (text.len() - unread.0.len(), skim.finish())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Setup;
    use crate::notation::pgn::walk::walk_moves;

    /// Notes each move, and the placement that it leads to.
    #[derive(Default)]
    struct Recorder<const SKIMS: bool>(Vec<(Move, u64)>);

    impl<const SKIMS: bool> Visitor for Recorder<SKIMS> {
        const CAN_SKIM: bool = SKIMS;

        fn play(&mut self, mv: Move, after: &Position, _: bool) {
            self.0.push((mv, after.placement_hash()));
        }
    }

    /// Panics unless `text` is read alike with skimming and without. Returns whether it has a fault.
    fn assert_skims_alike(text: &str, start: &Position) -> bool {
        let (mut quick, mut full) = (Recorder::<true>::default(), Recorder::<false>::default());
        let both = [walk_moves(text, start, &ENGLISH, &mut quick), walk_moves(text, start, &ENGLISH, &mut full)];
        let [skimmed, walked] = both.map(|read| {
            let state = (read.end.to_string(), read.end.hash(), read.end.move_list(), read.end.passed_square());
            (state, read.plies, read.nodes, read.marker, read.problem, read.notes, read.needs_written_moves)
        });
        let is_broken = walked.4.is_some();
        assert_eq!((skimmed, quick.0), (walked, full.0), "{text}");
        is_broken
    }

    /// Mostly legal moves, and now and then a slip: a move of an earlier position, a lost hint or a stray byte.
    fn scoresheet(dice: &mut fastrand::Rng, mut position: Position) -> String {
        let (mut text, mut earlier) = (String::new(), position);
        for _ in 0..dice.usize(..200) {
            let Some(mv) = dice.choice(position.move_list()) else { break };
            let mut word = position.san(mv);
            match dice.u16(..300) {
                0..=2 => word = dice.choice(earlier.move_list()).map_or(word, |mv| earlier.san(mv)),
                3 => _ = word.remove(dice.usize(..word.len())),
                4 => word.insert(dice.usize(..=word.len()), dice.choice(*b"ah18x+#!.N)").map_or('x', char::from)),
                5 => word += " $1",
                _ => {}
            }
            if position.turn() == Color::White && dice.u8(..20) > 0 {
                let number = position.move_number() + u16::from(dice.u16(..500) == 0);
                text += &format!("{number}.{}", ["", " "][dice.usize(..2)]);
                earlier = position;
            }
            text.extend([&word, [" ", " ", "\r\n", "\n", "   "][dice.usize(..5)]]);
            position = position.after(mv);
        }
        text + ["*", "        1/2-1/2"][dice.usize(..2)]
    }

    #[test]
    fn a_game_that_is_skimmed_is_read_as_it_is_move_by_move() {
        let (mut dice, mut broken) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..1500 {
            let start = Setup::chess960(if dice.bool() { 518 } else { dice.u16(..960) }).validate().expect("a start");
            let text = scoresheet(&mut dice, start);
            broken += usize::from(assert_skims_alike(&text, &start));
        }
        assert!((300..1200).contains(&broken), "{broken}");
    }

    #[test]
    fn any_token_may_interrupt_a_run_from_any_position() {
        const TOKENS: [&str; 18] = [
            "--", "1.", "1...", "7", "300.", "..", "1-0", "0-0", "!?", ")", "ed", "Pe4", "e4e5", "é", "\0", "\n%x\n",
            ";x\n", "ep",
        ];
        let mut dice = fastrand::Rng::with_seed(6);
        for fen in [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 7 98",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 250",
            "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1",
            "1q2k1q1/q6q/n1n2n2/8/8/N1N2N2/Q6Q/1Q2K1Q1 b - - 90 9",
        ] {
            let start: Position = fen.parse().expect("a position");
            for _ in 0..200 {
                let mut text = scoresheet(&mut dice, start);
                let token = dice.choice(TOKENS).expect("a token");
                text.insert_str(
                    dice.usize(..text.len()),
                    &if dice.bool() { format!(" {token} ") } else { token.into() },
                );
                assert_skims_alike(&text, &start);
            }
        }
    }
}
