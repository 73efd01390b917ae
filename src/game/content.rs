//! What the workbench holds and a file stores.

use super::{Game, Notes, Tags};
use crate::chess::Setup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Game(Game),
    Free(FreeBoard),
}

/// An arrangement with the rules off, such as a pawn skeleton, and what was written about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FreeBoard {
    pub setup: Setup,
    pub tags: Tags,
    pub notes: Notes,
}

impl Content {
    /// A free board with no tags and no comment.
    pub fn free(setup: Setup) -> Content {
        Content::Free(FreeBoard { setup, ..FreeBoard::default() })
    }

    /// A free board that shows `setup`. If this is a free board already, its tags and comment are kept.
    pub fn rearranged(&self, setup: Setup) -> Content {
        match self {
            Content::Free(board) => Content::Free(FreeBoard { setup, ..board.clone() }),
            Content::Game(_) => Content::free(setup),
        }
    }
}
