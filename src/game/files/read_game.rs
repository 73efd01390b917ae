//! What came of reading one game.

use super::Problem;
use crate::chess::{Position, Setup, Variant};
use crate::game::{Content, FreeBoard, Game, NodeId};
use crate::notation::MalformedPosition;
use crate::notation::pgn::WrittenMove;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadGame {
    /// Up to the problem, if there is one.
    pub game: Game,
    /// Stands in place of the game: a free board or, with a problem, an arrangement that is not a valid position.
    /// Its tags and its comment are then those of `game`.
    pub setup: Option<Setup>,
    /// If set, the file holds more than was read, and writing `game` over it would lose that.
    pub problem: Option<Problem>,
    /// What was assumed, to be told to the user.
    pub notes: Vec<String>,
    /// If a main-line move or its number is at fault: all the main line's words, with English piece letters.
    pub written_moves: Vec<WrittenMove>,
}

impl ReadGame {
    pub(super) fn broken(problem: impl Into<Problem>) -> ReadGame {
        ReadGame { problem: Some(problem.into()), ..ReadGame::default() }
    }

    /// A game with no moves from `start`, or else the arrangement that it was to be made of, and its faults.
    pub(super) fn of_start(start: Result<Position, MalformedPosition>, setup: Setup, variant: Variant) -> ReadGame {
        match start {
            Ok(start) => ReadGame { game: Game::of_variant(start, variant), ..ReadGame::default() },
            Err(malformed) => ReadGame { setup: Some(setup), ..ReadGame::broken(malformed) },
        }
    }

    pub fn into_content(self) -> Content {
        let ReadGame { mut game, setup: Some(setup), .. } = self else { return Content::Game(self.game) };
        let notes = std::mem::take(game.notes_mut(NodeId::ROOT));
        Content::Free(FreeBoard { setup, tags: game.tags, notes })
    }
}
