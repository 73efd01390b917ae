//! What the index keeps of annotated games: the trees of those with variations, and the words of their comments.

use std::ops::Range;

use super::Error;
use super::block::{Block, Column, TextTable};
use super::column::{Numbers, Texts};
use super::encode::BlockEncoder;
use crate::chess::Move;
use crate::game::{Game, NodeId, Notes};
use crate::library::query::fold_into;
use crate::library::search::Spot;

/// Where the ply stands in a step, and the node in a comment's spot. The low bits are the move, or the ply.
const STEP_SHIFT: u32 = 16;
const SPOT_SHIFT: u32 = 24;

impl BlockEncoder<'_> {
    /// Returns how many steps it has stored for `game`, the block's `number`th: none unless it has a variation.
    pub(super) fn add_annotations(&mut self, number: usize, game: &Game) -> u64 {
        let has_variations = game.subtree(NodeId::ROOT).any(|node| game.next_sibling(node).is_some());
        let (mut way, mut steps, mut folded) = (Vec::new(), 0, String::new());
        for (node, place) in game.subtree(NodeId::ROOT).zip(0..) {
            while way.last().is_some_and(|&last| Some(last) != game.parent(node)) {
                way.pop();
            }
            let spot = Spot::in_tree(place, way.len() as u32);
            way.push(node);
            if has_variations && node != NodeId::ROOT {
                self.set(Column::Steps, u64::from(spot.ply) << STEP_SHIFT | u64::from(game.mv(node).to_bits()));
                steps += 1;
            }
            let notes = game.notes(node);
            for comment in [&notes.lead_in, &notes.comment].into_iter().filter(|comment| !comment.is_empty()) {
                fold_into(&Notes::prose_of(comment), &mut folded);
                if !folded.trim().is_empty() {
                    self.set(Column::CommentGame, number as u64);
                    self.set(Column::CommentSpot, u64::from(spot.node) << SPOT_SHIFT | u64::from(spot.ply));
                    self.tables[TextTable::Comments as usize].push(folded.trim());
                }
            }
        }
        steps
    }
}

impl Block {
    pub fn trees(&self) -> Result<Trees, Error> {
        let (lengths, steps) = (self.column(Column::TreeLength)?, self.column(Column::Steps)?);
        let mut bounds = vec![0];
        for game in 0..self.games() {
            bounds.push((lengths.get(game) as usize).saturating_add(bounds[game]).min(steps.count()));
        }
        Ok(Trees { steps, bounds })
    }

    pub fn comments(&self) -> Result<BlockComments, Error> {
        let (games, spots) = (self.column(Column::CommentGame)?, self.column(Column::CommentSpot)?);
        Ok(BlockComments { games, spots, texts: self.table(TextTable::Comments)? })
    }
}

/// The trees of a block's games.
pub(in crate::library) struct Trees {
    steps: Numbers,
    bounds: Vec<usize>,
}

impl Trees {
    /// None for a game with no variations.
    #[inline]
    pub fn get(&self, game: usize) -> Option<Tree<'_>> {
        let range = self.bounds[game]..self.bounds[game + 1];
        (!range.is_empty()).then_some(Tree { steps: &self.steps, range })
    }
}

/// Every move of a game, in the order of `Game::subtree`.
pub(in crate::library) struct Tree<'a> {
    steps: &'a Numbers,
    range: Range<usize>,
}

impl Tree<'_> {
    /// Each move with the spot that it leads to.
    pub fn steps(&self) -> impl Iterator<Item = (Move, Spot)> {
        let steps = self.range.clone().map(|at| self.steps.get(at)).zip(1..);
        steps.map(|(step, place)| (Move::from_bits(step as u16), Spot::in_tree(place, (step >> STEP_SHIFT) as u32)))
    }

    /// The main continuation.
    pub fn move_from(&self, spot: Spot) -> Option<Move> {
        let (mv, next) = self.steps().nth(spot.place_in_tree())?;
        (next.ply > spot.ply).then_some(mv)
    }

    pub fn moves_to(&self, spot: Spot) -> Vec<Move> {
        let mut moves = Vec::new();
        for (mv, Spot { ply, .. }) in self.steps().take(spot.place_in_tree()) {
            moves.truncate(ply.saturating_sub(1) as usize);
            moves.push(mv);
        }
        moves
    }
}

pub(in crate::library) struct BlockComments {
    games: Numbers,
    spots: Numbers,
    texts: Texts,
}

impl BlockComments {
    /// Each with its game's place in the block, and its words as `fold_into` leaves them.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Spot, &str)> {
        self.texts.iter().skip(1).enumerate().map(|(at, text)| {
            let spot = self.spots.get(at);
            let spot = Spot { ply: (spot & ((1 << SPOT_SHIFT) - 1)) as u32, node: (spot >> SPOT_SHIFT) as u32 };
            (self.games.get(at) as usize, spot, text)
        })
    }
}
