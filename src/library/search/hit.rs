//! Which game has matched, and where.

use crate::chess::{Color, Move, Setup};
use crate::game::{Game, NodeId};
use crate::library::index::{Block, MainLines, Trees};

/// A position in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::library) struct Spot {
    /// How many half-moves lead to it.
    pub ply: u32,
    /// 0 on the main line. In a variation, its place in `Game::subtree`.
    pub node: u32,
}

impl Spot {
    pub const START: Spot = Spot { ply: 0, node: 0 };
    const NOWHERE: Spot = Spot { ply: u32::MAX, node: 0 };

    #[inline(always)]
    pub fn on_main_line(ply: usize) -> Spot {
        Spot { ply: ply as u32, node: 0 }
    }

    /// The node that is `place`th in `Game::subtree`, where the main line comes first.
    pub fn in_tree(place: u32, ply: u32) -> Spot {
        Spot { ply, node: if place == ply { 0 } else { place } }
    }

    pub fn place_in_tree(self) -> usize {
        (if self.node == 0 { self.ply } else { self.node }) as usize
    }
}

/// A game that matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    /// From 0.
    pub game: u32,
    spot: Spot,
}

impl Hit {
    /// Game `number`, counted from 1.
    pub fn whole_game(number: usize) -> Hit {
        Hit { game: u32::try_from(number.wrapping_sub(1)).unwrap_or(u32::MAX), spot: Spot::NOWHERE }
    }

    /// From 1.
    pub fn number(self) -> usize {
        self.game as usize + 1
    }

    /// After how many half-moves it has the position, move, pattern or comment that was asked for.
    pub fn ply(self) -> Option<usize> {
        (self.spot != Spot::NOWHERE).then_some(self.spot.ply as usize)
    }

    pub fn is_in_variation(self) -> bool {
        self.spot.node != 0
    }

    /// Where it matched in `game`, which is this game as its file has it.
    pub fn node_in(self, game: &Game) -> Option<NodeId> {
        self.ply().and_then(|_| game.subtree(NodeId::ROOT).nth(self.spot.place_in_tree()))
    }

    /// The board where it matched, or else at its end. `game` is its place in the block of `lines` and `trees`.
    pub(in crate::library) fn board(self, game: usize, lines: &MainLines, trees: &Trees) -> Option<Setup> {
        let line = lines.get(game)?;
        let moves = match trees.get(game) {
            Some(tree) if self.is_in_variation() => tree.moves_to(self.spot),
            _ => line.moves().take(self.spot.ply as usize).collect(),
        };
        let mut board = line.start;
        moves.into_iter().for_each(|mv| _ = board.play(mv));
        Some(board.to_setup())
    }
}

/// A game of one block that matches so far.
#[derive(Clone, Copy)]
pub(in crate::library) struct BlockMatch {
    pub game: usize,
    /// The player's side, else White.
    pub side: Color,
    pub(super) spot: Option<Spot>,
    /// What was played from the position.
    pub next: Option<Move>,
}

impl BlockMatch {
    pub fn hit(&self, block: &Block) -> Hit {
        Hit { game: (block.anchor.game + self.game) as u32, spot: self.spot.unwrap_or(Spot::NOWHERE) }
    }
}
