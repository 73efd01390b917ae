//! What the moves that lead to the board add up to. Several panes need it in every frame, so the game is walked once
//! for each position that is shown.

use super::{Document, Revision};
use crate::chess::{ByColor, PieceKind};
use crate::game::{Game, NodeId};

/// No table of openings names a position that is more moves into a game.
const OPENING_MOVES: u16 = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lineage {
    /// How many variations deep the current move is.
    pub depth: usize,
    /// The first move of the outermost of those variations. There is none on the main line.
    pub fork: Option<NodeId>,
    /// How many pieces of each kind a side has captured, by `PieceKind::index`.
    pub captures: ByColor<[u8; PieceKind::ALL.len()]>,
    /// The last node on the way that could still belong to an opening.
    pub end_of_opening: Option<NodeId>,
}

/// A lineage, and the state and the node of which it is true.
pub(super) type KnownLineage = ((Revision, NodeId), Lineage);

impl Lineage {
    fn of(game: &Game, current: NodeId) -> Lineage {
        let deepest = game.start_position().move_number().saturating_add(OPENING_MOVES);
        let (mut lineage, mut child) = (Lineage::default(), None);
        for node in game.ancestry(current) {
            let position = game.position(node);
            if position.move_number() <= deepest {
                lineage.end_of_opening.get_or_insert(node);
            }
            let Some(child) = child.replace(node) else { continue };
            if game.next(node) != Some(child) {
                (lineage.depth, lineage.fork) = (lineage.depth + 1, Some(child));
            }
            if let Some(kind) = position.captured(game.mv(child)) {
                let count = &mut lineage.captures[position.turn()][kind.index()];
                *count = count.saturating_add(1);
            }
        }
        lineage
    }
}

impl Document {
    /// On a free board it is empty.
    pub fn lineage(&self) -> Lineage {
        let place = (self.revision(), self.current());
        if let Some((known_place, lineage)) = self.known_lineage.get()
            && known_place == place
        {
            return lineage;
        }
        let lineage = self.game().map(|game| Lineage::of(game, self.current())).unwrap_or_default();
        self.known_lineage.set(Some((place, lineage)));
        lineage
    }
}
