//! A bare board that replays moves known to be legal, several times faster than `Position` can.

use crate::chess::{Board, Color, Move, Piece, PieceKind, Setup, Square};

/// What stands on a square: 0 for nothing, else the kind's index plus 1, and 8 more for Black.
pub(super) type Code = u8;

pub(super) const fn code(piece: Piece) -> Code {
    piece.kind as u8 + 1 + 8 * piece.color.index() as u8
}

/// Placement and side to move. Any move at all can be played on it, with no panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Replay {
    /// First, so that most comparisons end here.
    occupied: u64,
    turn: Color,
    squares: [Code; 64],
}

impl Replay {
    pub fn new(board: &Board, turn: Color) -> Replay {
        let mut squares = [0; 64];
        board.iter().for_each(|(square, piece)| squares[square.index()] = code(piece));
        Replay { occupied: board.occupied().0, turn, squares }
    }

    /// One letter a square, then the side to move: the form in the index.
    pub fn to_text(self) -> String {
        self.squares.iter().map(|code| char::from(b'a' + code)).chain([self.turn.pick('w', 'b')]).collect()
    }

    pub fn from_text(text: &str) -> Option<Replay> {
        let (letters, turn) = text.as_bytes().split_first_chunk::<64>()?;
        let squares = letters.map(|letter| letter.wrapping_sub(b'a') & 15);
        let occupied = squares.iter().rev().fold(0, |bits, &code| bits << 1 | u64::from(code != 0));
        Some(Replay { occupied, turn: if turn == b"w" { Color::White } else { Color::Black }, squares })
    }

    pub fn to_setup(self) -> Setup {
        let mut setup = Setup { turn: self.turn, ..Setup::default() };
        for (square, code) in Square::all().zip(self.squares) {
            let kind = PieceKind::ALL.get(usize::from(code & 7).wrapping_sub(1));
            setup.board.set(square, kind.map(|kind| kind.of(if code < 8 { Color::White } else { Color::Black })));
        }
        setup
    }

    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.squares.into_iter()
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    pub fn men(&self) -> u32 {
        self.occupied.count_ones()
    }

    /// Returns what was taken.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Code {
        self.play_noting(mv, &mut ())
    }

    /// Like `play`, and tells `changes` of each square that changes.
    #[inline(always)]
    pub fn play_noting(&mut self, mv: Move, changes: &mut impl SquareChanges) -> Code {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        self.turn = !us;
        if mv.is_castling() | mv.is_en_passant() | mv.promotion().is_some() | mv.is_null() {
            return self.play_unusual(us, mv, changes);
        }
        let moved = std::mem::take(&mut self.squares[from.index() & 63]);
        self.occupied = self.occupied & !from.bit().0 | to.bit().0;
        let taken = std::mem::replace(&mut self.squares[to.index() & 63], moved);
        changes.carry(moved, from, to);
        changes.remove(taken, to);
        taken
    }

    #[inline(always)]
    fn play_unusual(&mut self, us: Color, mv: Move, changes: &mut impl SquareChanges) -> Code {
        if mv.is_null() {
            return 0;
        }
        self.put(mv.from(), 0, changes);
        if let Some(side) = mv.castling_side() {
            self.put(mv.to(), 0, changes);
            self.put(side.king_target(us), code(PieceKind::King.of(us)), changes);
            self.put(side.rook_target(us), code(PieceKind::Rook.of(us)), changes);
            return 0;
        }
        let taken = self.put(mv.to(), code(mv.promotion().unwrap_or(PieceKind::Pawn).of(us)), changes);
        if mv.is_en_passant() { self.put(Square::new(mv.to().file(), mv.from().rank()), 0, changes) } else { taken }
    }

    #[inline(always)]
    fn put(&mut self, square: Square, code: Code, changes: &mut impl SquareChanges) -> Code {
        self.occupied = self.occupied & !square.bit().0 | u64::from(code != 0) << square.index();
        let old = std::mem::replace(&mut self.squares[square.index() & 63], code);
        changes.remove(old, square);
        changes.add(code, square);
        old
    }
}

/// Keeps some other account of a `Replay` in step with it. Code 0, which is no piece, is passed on like any other.
#[allow(unused_variables)]
pub(super) trait SquareChanges {
    fn add(&mut self, code: Code, square: Square) {}
    fn remove(&mut self, code: Code, square: Square) {}
    fn carry(&mut self, code: Code, from: Square, to: Square) {}
}

impl SquareChanges for () {}

/// A main line as the index holds it.
#[derive(Clone, Copy)]
pub(super) struct PackedLine<'a> {
    pub start: Replay,
    pub moves: &'a [[u8; 2]],
}

impl PackedLine<'_> {
    #[inline(always)]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.moves.iter().map(|&bytes| Move::from_bits(u16::from_le_bytes(bytes)))
    }

    pub fn move_at(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply).map(|&bytes| Move::from_bits(u16::from_le_bytes(bytes)))
    }
}
