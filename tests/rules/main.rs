//! The rules, through the public API: known move counts, random games beside another library, and single pieces.

mod perft;
mod pieces;
mod portable;
mod random_games;

use tabiya::Position;

fn position(fen: &str) -> Position {
    fen.parse().expect(fen)
}
