//! What a position search knows of a game without replaying it, and the replay for the games that may match.
//!
//! A pawn never returns to its home square and a man that is taken never comes back, so a few bytes rule out most
//! games. They never rule one in: a match is always found on the board.

use std::hint::select_unpredictable;

use super::material::Counts;
use super::replay::{PackedLine, Replay};
use crate::chess::{Board, Color, PieceKind, Position};

const HOME_RANKS: [u64; 2] = [0xff << 8, 0xff << 48];

#[inline(always)]
fn home_squares(board: &Board) -> u64 {
    board.pieces(Color::White, PieceKind::Pawn).0 & HOME_RANKS[0]
        | board.pieces(Color::Black, PieceKind::Pawn).0 & HOME_RANKS[1]
}

/// The pawns that stand at home, one bit each.
#[inline(always)]
fn home_pawns(board: &Board) -> u16 {
    let squares = home_squares(board);
    (squares >> 8 | squares >> 40) as u16
}

/// The order in which the sixteen pawns left home, four bits each. Those that were never there come first.
#[derive(Clone, Copy)]
pub(super) struct Departures {
    at_home: u16,
    order: u64,
}

impl Departures {
    pub const NONE: Departures = Departures { at_home: u16::MAX, order: 0 };

    pub fn start_from(&mut self, board: &Board) {
        self.keep_only(home_pawns(board));
    }

    /// `board` is one move on, so one pawn at most has gone. A processor could not guess when.
    #[inline(always)]
    pub fn follow(&mut self, board: &Board) {
        let gone = self.at_home & !home_pawns(board);
        let longer = self.order >> 4 | u64::from(gone.trailing_zeros()) << 60;
        (self.order, self.at_home) = (select_unpredictable(gone != 0, longer, self.order), self.at_home ^ gone);
    }

    fn keep_only(&mut self, at_home: u16) {
        while self.at_home & !at_home != 0 {
            let pawn = (self.at_home & !at_home).trailing_zeros();
            self.order = self.order >> 4 | u64::from(pawn) << 60;
            self.at_home ^= 1 << pawn;
        }
    }

    /// Those that never left come last.
    pub fn finish(mut self) -> u64 {
        self.keep_only(0);
        self.order
    }
}

/// A position that is searched for.
pub(super) struct Target {
    position: Replay,
    home_pawns: u16,
    home_squares: u64,
    counts: Counts,
}

impl Target {
    pub fn new(position: &Position) -> Target {
        let board = position.board();
        let (home_pawns, home_squares, counts) = (home_pawns(board), home_squares(board), Counts::of(board));
        Target { position: Replay::new(board, position.turn()), home_pawns, home_squares, counts }
    }

    #[inline(always)]
    pub fn is(&self, board: &Replay) -> bool {
        *board == self.position
    }

    /// `fewest` is the least of each kind of man that the game ever has.
    #[inline(always)]
    pub fn may_be_in(&self, departures: u64, fewest: Counts) -> bool {
        let left = (0..self.home_pawns.count_zeros()).fold(0, |left, at| left | 1 << (departures >> (4 * at) & 15));
        (left == !self.home_pawns) & self.counts.covers(fewest)
    }

    /// The number of half-moves after which `line` first reaches it.
    #[inline(always)]
    pub fn ply_in(&self, line: &PackedLine) -> Option<usize> {
        let (mut board, men) = (line.start, self.position.men());
        for (ply, mv) in line.moves().enumerate() {
            if board == self.position {
                return Some(ply);
            } else if (mv.from().bit().0 | mv.to().bit().0) & self.home_squares != 0 || board.men() < men {
                return None;
            }
            board.play(mv);
        }
        (board == self.position).then_some(line.moves.len())
    }
}
