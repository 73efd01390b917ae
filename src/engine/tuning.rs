//! The view of the engine that its trainer needs.

use std::io::{self, Read};
use std::time::Duration;

pub use super::eval::network;
use super::{Limit, SearchRequest, exchange, uci};
use crate::chess::{Bitboard, Color, Move, Position, Setup};
use crate::game::files::Reader;
use crate::game::{Game, NodeId};

pub mod human {
    pub use crate::engine::human::*;
}

/// What `player` makes of the position after the first `plies` half-moves of the game, if there is a move to make.
pub fn deliberate(game: &Game, plies: usize, player: human::RatedPlayer) -> Option<human::Deliberation> {
    let moves = game.moves().take(plies).collect();
    let root = SearchRequest { moves, ..SearchRequest::new(game.start_position(), Limit::INFINITE) }.root().ok()?;
    root.position.has_legal_move().then(|| human::Deliberation::new(&root, &[], player))
}

/// The games of a file that read without a fault.
pub fn sound_games(source: impl Read + 'static) -> io::Result<impl Iterator<Item = Game>> {
    let games = Reader::new(source)?.map_while(Result::ok).map(|entry| entry.read());
    Ok(games.filter(|read| read.problem.is_none()).map(|read| read.game))
}

/// Each position of the main line, with the move played in it.
pub fn turns(game: &Game) -> impl Iterator<Item = (&Position, Move)> {
    game.line_after(NodeId::ROOT).map(|node| (game.position_before(node), game.mv(node)))
}

/// The mover's time after each move of the main line.
pub fn clocks(game: &Game) -> impl Iterator<Item = Option<Duration>> {
    game.line_after(NodeId::ROOT).map(|node| game.notes(node).clock())
}

/// Each piece and its square. The mover's pieces are 0 to 5, from pawn to king, and start on squares 0 to 15.
pub fn pieces_for_mover(position: &Position) -> impl Iterator<Item = (usize, usize)> {
    let us = position.turn();
    position.board().iter().map(move |(square, piece)| {
        (usize::from(piece.color != us) * 6 + piece.kind.index(), square.index() ^ us.pick(0, 56))
    })
}

pub fn is_in_play(position: &Position) -> bool {
    position.has_legal_move() && !position.is_insufficient_material()
}

/// Whether no check or capture is pending, so that the position is what it looks like.
pub fn is_quiet(position: &Position) -> bool {
    !position.is_check() && exchange::best_capture(position) == 0
}

/// The position as it would be just after a capture, where the 50-move rule has no say in its value.
pub fn with_fresh_clock(position: &Position) -> Position {
    Setup { halfmove_clock: 0, ..position.to_setup() }.validate().unwrap_or(*position)
}

/// A Chess960 start in which nobody may castle, so that any engine takes it.
pub fn shuffled_start(number: u16) -> Position {
    let setup = Setup { castling: Bitboard::EMPTY, turn: Color::White, ..Setup::chess960(number) };
    setup.validate().unwrap_or_default()
}

/// The legal moves at the start of a line in UCI's notation.
pub fn read_line(position: &Position, line: &str) -> Vec<Move> {
    uci::read_line(position, line.split_whitespace())
}
