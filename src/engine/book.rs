//! Polyglot opening books: sorted entries of sixteen bytes, each with a position's key, a move and its weight.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::chess::{CastlingSide, Color, Move, PieceKind, Position, Square, attacks};
use crate::text::{describe, printable};

const ENTRY_BYTES: u64 = 16;
/// So many entries, evenly spread, must be in order for a file to pass as a book.
const SAMPLED_ENTRIES: u64 = 64;
/// More than any position has moves, even in a book that repeats them.
const MOST_ENTRIES_OF_A_KEY: usize = 1_024;

/// The 781 numbers that the format fixes, big-endian: the pieces on their squares, castling, en passant and the turn.
static KEYS: &[u8; 781 * 8] = include_bytes!("../../assets/polyglot-keys.bin");

/// It displays as `PATH: what is wrong`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
pub struct BookError {
    place: String,
    fault: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// How often it is to be played, beside the position's other moves.
    pub weight: u32,
}

impl BookMove {
    /// Its share of the weight of `all` the position's moves.
    pub fn percent_of(&self, all: &[BookMove]) -> u32 {
        let total: f64 = all.iter().map(|known| f64::from(known.weight)).sum();
        (100.0 * f64::from(self.weight) / total).round() as u32
    }
}

pub struct Book {
    path: PathBuf,
    file: File,
    entries: u64,
}

fn key_of(position: &Position) -> u64 {
    let (board, us) = (position.board(), position.turn());
    let pieces =
        board.iter().map(|(square, piece)| (2 * piece.kind.index() + piece.color.pick(1, 0)) * 64 + square.index());
    let rights = Color::ALL.into_iter().flat_map(|side| [(side, CastlingSide::King), (side, CastlingSide::Queen)]);
    let rights = rights.zip(768..).filter(|&((side, wing), _)| position.castling_rook(side, wing).is_some());
    // Here a pawn beside the one that has stepped is enough, even if it is pinned.
    let can_be_taken = |&square: &Square| (attacks::pawn(!us, square) & board.pieces(us, PieceKind::Pawn)).any();
    let en_passant = position.passed_square().filter(can_be_taken).map(|square| 772 + square.file().index());
    let all = pieces.chain(rights.map(|(_, number)| number)).chain(en_passant).chain(us.pick(Some(780), None));
    all.fold(0, |key, number| key ^ u64::from_be_bytes(KEYS.as_chunks().0[number]))
}

/// As ours do, a book's castling move goes to the rook's square.
fn bits_of(mv: Move) -> u16 {
    (mv.promotion().map_or(0, PieceKind::index) << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

fn error_in(path: &Path, fault: impl Into<String>) -> BookError {
    BookError { place: printable(&path.to_string_lossy()).into(), fault: fault.into() }
}

impl Book {
    pub fn open(path: &Path) -> Result<Book, BookError> {
        let failed = |error: io::Error| error_in(path, describe(&error));
        // Opening a pipe would wait for ever.
        let metadata = path.metadata().map_err(failed)?;
        if !metadata.is_file() {
            return Err(error_in(path, "This is not a file"));
        }
        let (file, entries) = (File::open(path).map_err(failed)?, metadata.len() / ENTRY_BYTES);
        let (mut book, samples) = (Book { path: path.into(), file, entries }, entries.min(SAMPLED_ENTRIES));
        let sampled = (0..samples).map(|sample| book.entry(sample * entries / samples).map(|(key, ..)| key));
        let keys: Vec<u64> = sampled.collect::<Result<_, _>>().map_err(failed)?;
        match () {
            () if keys.is_empty() || !keys.is_sorted() => Err(error_in(path, "This is not a Polyglot opening book")),
            () if metadata.len() % ENTRY_BYTES != 0 => {
                Err(error_in(path, "This is cut short, or is not a Polyglot opening book"))
            }
            () => Ok(book),
        }
    }

    /// Its key, move and weight.
    fn entry(&mut self, number: u64) -> io::Result<(u64, u16, u16)> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        self.file.seek(SeekFrom::Start(number * ENTRY_BYTES))?;
        self.file.read_exact(&mut bytes)?;
        let all = u128::from_be_bytes(bytes);
        Ok(((all >> 64) as u64, (all >> 48) as u16, (all >> 32) as u16))
    }

    /// The legal moves that it has for the position, heaviest first. A weight of zero marks a move as deleted.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let mut moves: Vec<BookMove> = position.legal_moves().map(|mv| BookMove { mv, weight: 0 }).collect();
        for (bits, weight) in
            self.entries_of(key_of(position)).map_err(|error| error_in(&self.path, describe(&error)))?
        {
            moves
                .iter_mut()
                .filter(|known| bits_of(known.mv) == bits)
                .for_each(|known| known.weight += u32::from(weight));
        }
        moves.retain(|known| known.weight > 0);
        moves.sort_by_key(|known| std::cmp::Reverse(known.weight));
        Ok(moves)
    }

    fn entries_of(&mut self, wanted: u64) -> io::Result<Vec<(u16, u16)>> {
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            (first, end) = if self.entry(middle)?.0 < wanted { (middle + 1, end) } else { (first, middle) };
        }
        let later = (first..self.entries).take(MOST_ENTRIES_OF_A_KEY).map(|number| self.entry(number));
        let own = later.take_while(|entry| !entry.as_ref().is_ok_and(|&(key, ..)| key != wanted));
        own.map(|entry| entry.map(|(_, bits, weight)| (bits, weight))).collect()
    }

    /// One of its moves, drawn by weight.
    pub(super) fn choose(&mut self, position: &Position, seed: u64) -> Result<Option<Move>, BookError> {
        let moves = self.moves(position)?;
        let total: u32 = moves.iter().map(|known| known.weight).sum();
        let mut left = fastrand::Rng::with_seed(seed).u32(..total.max(1));
        let is_drawn = |known: &&BookMove| left.checked_sub(known.weight).map(|rest| left = rest).is_none();
        Ok(moves.iter().find(is_drawn).map(|known| known.mv))
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    fn after(moves: &str) -> Position {
        moves.split_whitespace().fold(Position::default(), |at, san| at.after(at.parse_move(san).unwrap()))
    }

    /// Each entry is the moves to a position, a move there, and its weight.
    pub fn book_bytes(entries: &[(&str, &str, u16)]) -> Vec<u8> {
        let entry = |&(moves, san, weight): &(&str, &str, u16)| {
            let (key, bits) = (key_of(&after(moves)), bits_of(after(moves).parse_move(san).unwrap()));
            u128::from(key) << 64 | u128::from(bits) << 48 | u128::from(weight) << 32
        };
        let mut entries: Vec<u128> = entries.iter().map(entry).collect();
        entries.sort_unstable();
        entries.into_iter().flat_map(u128::to_be_bytes).collect()
    }

    fn open(bytes: &[u8]) -> Result<Book, BookError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Book::open(file.path())
    }

    #[test]
    fn the_keys_are_those_that_the_format_gives_as_examples() {
        for (moves, key) in [
            ("", 0x463b_9618_1691_fc9c),
            ("e4 d5", 0x0756_b944_61c5_0fb0),
            ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
            ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
            ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
        ] {
            assert_eq!(key_of(&after(moves)), key, "{moves}");
        }
    }

    #[test]
    fn moves_come_heaviest_first_without_the_deleted_ones() {
        let ready = "e4 e5 Nf3 Nf6 Bc4 Bc5";
        let mut book =
            open(&book_bytes(&[(ready, "d3", 2), (ready, "O-O", 9), (ready, "h4", 0), ("", "e4", 1)])).unwrap();
        let moves = book.moves(&after(ready)).unwrap();
        let spelled: Vec<_> = moves.iter().map(|known| (after(ready).san(known.mv), known.weight)).collect();
        assert_eq!(spelled, [("O-O".to_owned(), 9), ("d3".to_owned(), 2)]);
        assert_eq!(book.moves(&after("e4")), Ok(Vec::new()));
    }

    #[test]
    fn moves_are_drawn_by_weight() {
        let mut book = open(&book_bytes(&[("", "e4", 30), ("", "d4", 10)])).unwrap();
        let e4 = Position::default().parse_move("e4").ok();
        let count = (0..400).filter(|&seed| book.choose(&Position::default(), seed).unwrap() == e4).count();
        assert!((260..340).contains(&count), "{count}");
    }

    #[test]
    fn another_kind_of_file_or_half_a_book_is_refused() {
        let whole = book_bytes(&[("", "e4", 1), ("e4", "c5", 1)]);
        for bytes in [&b""[..], &whole[..20], "1. e4 e5 2. Nf3 Nc6 *\n".repeat(16).as_bytes()] {
            assert!(open(bytes).err().unwrap().to_string().contains("Polyglot"));
        }
    }
}
