//! What to search, and for how long.

use std::time::Duration;

use super::{EngineError, Level};
use crate::chess::{Move, Position, State, Variant};
use crate::game::{Game, NodeId};

/// The clocks as the side to move sees them. Give a delay as an increment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clocks {
    pub own: Duration,
    pub opponent: Duration,
    pub own_increment: Duration,
    pub opponent_increment: Duration,
    /// Moves until more time is added, if any ever is.
    pub moves_to_go: Option<u32>,
}

/// A search ends at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limit {
    pub time: Option<Duration>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub clocks: Option<Clocks>,
}

impl Limit {
    pub const INFINITE: Limit = Limit { time: None, depth: None, nodes: None, clocks: None };

    pub const fn time(time: Duration) -> Limit {
        Limit { time: Some(time), ..Limit::INFINITE }
    }

    pub const fn depth(depth: u8) -> Limit {
        Limit { depth: Some(depth), ..Limit::INFINITE }
    }

    pub const fn nodes(nodes: u64) -> Limit {
        Limit { nodes: Some(nodes), ..Limit::INFINITE }
    }

    pub const fn clocks(clocks: Clocks) -> Limit {
        Limit { clocks: Some(clocks), ..Limit::INFINITE }
    }
}

/// The lesser of two limits, either of which may be absent.
pub(super) fn tighter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRequest {
    pub start: Position,
    /// From `start` to the position to search. A null move is a pass: push one to ask for the threat.
    pub moves: Vec<Move>,
    pub(crate) variant: Variant,
    pub limit: Limit,
    /// How many best lines to report.
    pub lines: usize,
    /// The first moves to consider; all if empty.
    pub only: Vec<Move>,
    pub level: Level,
    /// Set it, afresh for each move, when the engine plays a game: it varies the openings and a level's errors.
    /// None asks for analysis, with no opening book, or of a rated level for the likeliest move.
    pub seed: Option<u64>,
}

impl SearchRequest {
    /// One line at full strength from a position with no history.
    pub fn new(start: Position, limit: Limit) -> SearchRequest {
        let variant = start.to_setup().variant();
        let (moves, only) = (Vec::new(), Vec::new());
        SearchRequest { start, moves, variant, limit, lines: 1, only, level: Level::FULL, seed: None }
    }

    /// One line at full strength from the position after `node`.
    pub(crate) fn at(game: &Game, node: NodeId, limit: Limit) -> SearchRequest {
        let bare = SearchRequest::new(game.start_position(), limit);
        SearchRequest { moves: game.moves_to(node), variant: game.variant(), ..bare }
    }

    /// The same at the end of the main line.
    pub fn at_end(game: &Game, limit: Limit) -> SearchRequest {
        SearchRequest::at(game, game.end(), limit)
    }

    pub(super) fn root(&self) -> Result<Root, EngineError> {
        let refuse = |mv: Move| {
            EngineError::IllegalRequest(if mv.is_null() { "a pass in check".into() } else { format!("{mv:?}") })
        };
        let mut root = Root::new(self.start);
        for &mv in &self.moves {
            if mv.is_null() {
                root = Root::new(root.position.after_null().ok_or_else(|| refuse(mv))?);
            } else {
                root.position = root.position.play(mv).map_err(|_| refuse(mv))?;
                root.moves.push(mv);
                root.hashes.push(root.position.hash());
            }
        }
        match self.only.iter().find(|&&mv| !root.position.is_legal(mv)) {
            Some(&mv) => Err(refuse(mv)),
            None => Ok(root),
        }
    }
}

/// The position to search, with its history since the last pass.
pub(super) struct Root {
    pub start: Position,
    pub moves: Vec<Move>,
    pub position: Position,
    /// Of every position from `start` to `position`, both included.
    pub hashes: Vec<u64>,
}

impl Root {
    pub fn new(start: Position) -> Root {
        Root { start, moves: Vec::new(), position: start, hashes: vec![start.hash()] }
    }

    pub fn state(&self) -> State {
        self.position.state(self.hashes.iter().filter(|&&hash| hash == self.position.hash()).count())
    }
}
