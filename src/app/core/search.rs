//! The engine's work that several features ask for: a search, and the verdict on a move.

use super::document::SheetId;
use super::{Job, Tab};
use crate::chess::{Move, Position};
use crate::coach::review::{Effort, Verdict};
use crate::engine::{EngineSpec, SearchRequest, SearchResult};
use crate::game::{Game, NodeId};

#[derive(Clone)]
pub(crate) struct Search {
    pub engine: EngineSpec,
    pub request: SearchRequest,
}

pub(crate) enum SearchNews {
    /// The engine has started, and calls itself this.
    Name(String),
    Deeper(SearchResult),
}

impl Job for Search {
    type Progress = SearchNews;
    type Answer = SearchResult;

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.engine)
    }
}

/// Weighs `mv` in the position after `node`.
#[derive(Clone)]
pub(crate) struct JudgeMove {
    pub engine: EngineSpec,
    pub game: Game,
    pub node: NodeId,
    pub mv: Move,
    pub effort: Effort,
}

impl Job for JudgeMove {
    type Progress = String;
    type Answer = Verdict;

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.engine)
    }
}

/// A place in a game. Notes and other lines can change without making a search of it stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    sheet: SheetId,
    pub node: NodeId,
    pub position: Position,
}

impl Tab {
    pub fn place_of(&self, node: NodeId) -> Option<Place> {
        Some(Place { sheet: self.document.sheet_id(), node, position: *self.document.game()?.position(node) })
    }

    /// Returns the place that is on the board.
    pub fn place(&self) -> Option<Place> {
        self.place_of(self.document.current())
    }
}
