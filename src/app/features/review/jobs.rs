//! What the feature asks of the engine.

use crate::app::core::Job;
use crate::chess::Move;
use crate::coach::review::{Alternative, Review, ReviewNews};
use crate::engine::EngineSpec;
use crate::game::{Game, NodeId};

#[derive(Clone)]
pub(crate) struct ReviewGame {
    pub engine: EngineSpec,
    pub game: Game,
}

impl Job for ReviewGame {
    type Progress = ReviewNews;
    type Answer = Review;

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.engine)
    }
}

/// Finds the best `count` moves after `node`, and weighs `played` with them.
#[derive(Clone)]
pub(crate) struct CompareMoves {
    pub engine: EngineSpec,
    pub game: Game,
    pub node: NodeId,
    pub played: Option<Move>,
    pub count: usize,
}

impl Job for CompareMoves {
    type Progress = ();
    type Answer = Vec<Alternative>;

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.engine)
    }
}
