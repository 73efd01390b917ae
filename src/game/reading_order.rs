//! The order in which a game is written: a move, then its variations, then the rest of its line.
//!
//! Both directions are found from the node alone, so a pane can show its few rows of a huge tree.

use super::{Game, NodeId};

impl Game {
    /// Whether variations stand between the node's move and the next one of its line.
    pub(crate) fn has_alternatives(&self, node: NodeId) -> bool {
        !self.starts_variation(node) && self.next_sibling(node).is_some()
    }

    pub(crate) fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.children(self.parent(node)?).take_while(|&child| child != node).last()
    }

    /// The first move of the variation that holds `node`; none on the main line.
    pub(crate) fn variation_start(&self, node: NodeId) -> Option<NodeId> {
        self.variation_starts(node).next()
    }

    pub(crate) fn written_after(&self, node: NodeId) -> Option<NodeId> {
        if self.has_alternatives(node) {
            return self.next_sibling(node);
        }
        let mut node = node;
        loop {
            if let Some(next) = self.next(node) {
                return Some(next);
            }
            let start = self.variation_start(node)?;
            if let Some(next) = self.next_sibling(start) {
                return Some(next);
            }
            node = self.next(self.parent(start)?)?;
        }
    }

    pub(crate) fn written_before(&self, node: NodeId) -> Option<NodeId> {
        let mut start = match (self.previous_sibling(node), self.parent(node)?) {
            (Some(elder), _) if self.starts_variation(elder) => elder,
            (Some(elder), _) => return Some(elder),
            (None, parent) if self.has_alternatives(parent) => self.last_sibling(parent),
            (None, parent) => return Some(parent),
        };
        loop {
            let end = self.line_end(start);
            if !self.has_alternatives(end) {
                return Some(end);
            }
            start = self.last_sibling(end);
        }
    }

    fn last_sibling(&self, node: NodeId) -> NodeId {
        std::iter::successors(Some(node), |&node| self.next_sibling(node)).last().unwrap_or(node)
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    #[test]
    fn both_directions_visit_every_node_of_a_random_tree_once() {
        let mut dice = fastrand::Rng::with_seed(5);
        let (mut game, mut nodes) = (Game::default(), vec![NodeId::ROOT]);
        while nodes.len() < 400 {
            let parent = nodes[dice.usize(..nodes.len())];
            if let Some(mv) = dice.choice(game.position(parent).move_list()) {
                nodes.push(game.add_move(parent, mv).unwrap());
            }
        }
        let mut forward: Vec<_> = successors(Some(NodeId::ROOT), |&node| game.written_after(node)).collect();
        let backward: Vec<_> = successors(forward.last().copied(), |&node| game.written_before(node)).collect();
        assert!(forward.iter().eq(backward.iter().rev()));
        forward.sort();
        assert_eq!(forward, nodes);
    }
}
