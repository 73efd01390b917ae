//! What the workbench holds and a file stores.

use super::Game;
use crate::chess::Setup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Game(Game),
    /// An arrangement with the rules off.
    Free(Setup),
}
