//! The squares that a piece attacks, from tables built at compile time.
//!
//! A slider is looked up one line at a time: a multiplication gathers the line's six inner squares into an index.
//! Those tables take 8 KB, so they stay in the first-level cache and cost nothing at start-up.

use super::{Bitboard, Color, File, Piece, PieceKind, Square};

const A_FILE: u64 = File::A.squares().0;
const B_FILE: u64 = A_FILE << 1;
/// Multiplying by this gathers a2..a7 into the top six bits, a2 lowest.
const FILE_GATHER: u64 = 0x0004_0810_2040_8000;

macro_rules! table {
    ($length:literal, $empty:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$empty; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// Walks each direction until it leaves the board or meets a square of `blockers`, which is included.
const fn walk(from: usize, directions: &[(i8, i8)], blockers: u64) -> u64 {
    let (mut reached, mut direction) = (0, 0);
    while direction < directions.len() {
        let mut square = Square::at(from as u8);
        while let Some(next) = square.offset(directions[direction].0, directions[direction].1) {
            reached |= next.bit().0;
            if blockers & next.bit().0 != 0 {
                break;
            }
            square = next;
        }
        direction += 1;
    }
    reached
}

const ALONG_RANK: [(i8, i8); 2] = [(1, 0), (-1, 0)];
const ALONG_FILE: [(i8, i8); 2] = [(0, 1), (0, -1)];
const RISING: [(i8, i8); 2] = [(1, 1), (-1, -1)];
const FALLING: [(i8, i8); 2] = [(1, -1), (-1, 1)];
const JUMPS: [(i8, i8); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const STEPS: [(i8, i8); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The four lines through a square, without the square itself.
#[derive(Clone, Copy)]
struct SliderMasks {
    rank: u64,
    file: u64,
    rising: u64,
    falling: u64,
}

static LINES: [SliderMasks; 64] =
    table!(64, SliderMasks { rank: 0, file: 0, rising: 0, falling: 0 }, |at| SliderMasks {
        rank: walk(at, &ALONG_RANK, 0),
        file: walk(at, &ALONG_FILE, 0),
        rising: walk(at, &RISING, 0),
        falling: walk(at, &FALLING, 0),
    });
static PAWN: [[u64; 64]; 2] =
    [table!(64, 0, |at| walk(at, &[(-1, 1), (1, 1)], !0)), table!(64, 0, |at| walk(at, &[(-1, -1), (1, -1)], !0))];

/// In the order of `PieceKind`. A pawn's row is empty: its attacks depend on its colour.
static ON_EMPTY_BOARD: [[u64; 64]; 6] = [
    [0; 64],
    table!(64, 0, |at| walk(at, &JUMPS, !0)),
    table!(64, 0, |at| LINES[at].rising | LINES[at].falling),
    table!(64, 0, |at| LINES[at].rank | LINES[at].file),
    table!(64, 0, |at| LINES[at].rising | LINES[at].falling | LINES[at].rank | LINES[at].file),
    table!(64, 0, |at| walk(at, &STEPS, !0)),
];

/// By the slider's file and the occupied inner files: the files it reaches, on every rank.
static FILES_REACHED: [[u64; 64]; 8] =
    table!(8, [0; 64], |file| table!(64, 0, |inner| walk(file, &ALONG_RANK, (inner as u64) << 1) * A_FILE));
/// By the slider's rank and the occupied inner ranks: the ranks it reaches, on every file.
static RANKS_REACHED: [[u64; 64]; 8] =
    table!(8, [0; 64], |rank| table!(64, 0, |inner| walk(8 * rank, &ALONG_FILE, spread_up_a_file(inner)) * 0xff));

const fn spread_up_a_file(inner: usize) -> u64 {
    let (mut squares, mut rank) = (0, 1);
    while rank < 7 {
        squares |= ((inner as u64) >> (rank - 1) & 1) << (8 * rank);
        rank += 1;
    }
    squares
}

static LINE: [[u64; 64]; 64] = table!(64, [0; 64], |a| table!(64, 0, |b| line_through(a, b)));
static BETWEEN: [[u64; 64]; 64] =
    table!(64, [0; 64], |a| table!(64, 0, |b| line_through(a, b) & ((!0 << a) ^ (!0 << b)) & !(1 << a | 1 << b)));

const fn line_through(a: usize, b: usize) -> u64 {
    let SliderMasks { rank, file, rising, falling } = LINES[a];
    let (lines, mut index) = ([rank, file, rising, falling], 0);
    while index < 4 {
        if lines[index] >> b & 1 != 0 {
            return lines[index] | 1 << a;
        }
        index += 1;
    }
    0
}

/// For a line with at most one square on each file.
#[inline(always)]
fn slide_across(from: Square, line: u64, occupied: Bitboard) -> u64 {
    let inner = (occupied.0 & line).wrapping_mul(B_FILE) >> 58;
    FILES_REACHED[from.file().index()][inner as usize] & line
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from.index()];
    Bitboard(slide_across(from, lines.rising, occupied) | slide_across(from, lines.falling, occupied))
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from.index()];
    let inner = (occupied.0 >> from.file().index() & A_FILE & !Bitboard::BACK_RANKS.0).wrapping_mul(FILE_GATHER) >> 58;
    Bitboard(slide_across(from, lines.rank, occupied) | RANKS_REACHED[from.rank().index()][inner as usize] & lines.file)
}

#[inline(always)]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

/// For any kind but a pawn.
#[inline(always)]
pub fn on_empty_board(kind: PieceKind, from: Square) -> Bitboard {
    Bitboard(ON_EMPTY_BOARD[kind.index()][from.index()])
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonals(from: Square) -> Bitboard {
    on_empty_board(PieceKind::Bishop, from)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straights(from: Square) -> Bitboard {
    on_empty_board(PieceKind::Rook, from)
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    on_empty_board(PieceKind::Knight, from)
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    on_empty_board(PieceKind::King, from)
}

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][from.index()])
}

/// Every square that one of these pawns attacks.
#[inline(always)]
pub fn pawns(color: Color, from: Bitboard) -> Bitboard {
    (from & !File::A.squares()).shifted(color.forward() - 1) | (from & !File::H.squares()).shifted(color.forward() + 1)
}

#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind {
        PieceKind::Pawn => pawn(piece.color, from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => queen(from, occupied),
        PieceKind::King => king(from),
    }
}

/// The whole rank, file or diagonal through both squares; empty if they share none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINE[a.index()][b.index()])
}

/// The squares strictly between two squares of one line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slider_tables_agree_with_walking_the_board() {
        let mut dice = fastrand::Rng::with_seed(1);
        for from in Square::all() {
            for _ in 0..500 {
                let occupied = dice.u64(..) & dice.u64(..);
                let walked = |a: &[_], b: &[_]| walk(from.index(), a, occupied) | walk(from.index(), b, occupied);
                assert_eq!(rook(from, Bitboard(occupied)).0, walked(&ALONG_RANK, &ALONG_FILE));
                assert_eq!(bishop(from, Bitboard(occupied)).0, walked(&RISING, &FALLING));
            }
        }
    }
}
