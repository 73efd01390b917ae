//! One player's openings, joined wherever they reach the same position at the same move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::chess::{Color, Move, Position};
use crate::game::{Game, NodeId};
use crate::library::{PlayedOpening, SideFigures};

/// No more positions than this are kept for each half-move, so of very many games the rarest lines go.
const WIDEST: usize = 1000;
/// How many moves the tree on the board has.
const MOST_SHOWN: usize = 120;

pub(super) struct OpeningTree {
    /// The player's side.
    pub color: Color,
    games: Vec<PlayedOpening>,
    /// The start first, and then by the number of moves that lead to them.
    pub forks: Vec<Fork>,
}

pub(super) struct Fork {
    pub position: Position,
    /// The commonest way to it.
    pub way: Vec<Move>,
    /// Sorted.
    pub games: Vec<usize>,
    /// The commonest first.
    pub exits: Vec<ForkExit>,
}

pub(super) struct ForkExit {
    pub mv: Move,
    pub games: Vec<usize>,
    /// None if the line is too rare to be followed.
    pub to: Option<usize>,
}

impl Fork {
    pub fn way_through(&self, mv: Move) -> Vec<Move> {
        [&self.way[..], &[mv]].concat()
    }
}

impl OpeningTree {
    pub fn new(color: Color, mut games: Vec<PlayedOpening>) -> OpeningTree {
        games.retain(|game| !game.moves.is_empty());
        let root = Fork {
            position: Position::default(),
            way: Vec::new(),
            games: Vec::from_iter(0..games.len()),
            exits: Vec::new(),
        };
        let (mut tree, mut start) = (OpeningTree { color, games, forks: vec![root] }, 0);
        while start < tree.forks.len() {
            let end = tree.forks.len();
            tree.grow(start..end);
            start = end;
        }
        tree
    }

    /// Adds the positions that are one move on from those of `level`.
    fn grow(&mut self, level: std::ops::Range<usize>) {
        let mut exits = Vec::new();
        for at in level {
            let (fork, mut by_move) = (&self.forks[at], HashMap::<Move, Vec<usize>>::new());
            for &game in &fork.games {
                let next = self.games[game].moves.get(fork.way.len()).filter(|&&mv| fork.position.is_legal(mv));
                next.into_iter().for_each(|&mv| by_move.entry(mv).or_default().push(game));
            }
            exits.extend(by_move.into_iter().map(|(mv, games)| (at, ForkExit { mv, games, to: None })));
        }
        exits.sort_by_key(|(at, exit)| (usize::MAX - exit.games.len(), *at, exit.mv.to_bits()));
        let mut known = HashMap::new();
        for (at, mut exit) in exits {
            let position = self.forks[at].position.after(exit.mv);
            if known.len() < WIDEST && !known.contains_key(&position.hash()) {
                known.insert(position.hash(), self.forks.len());
                let way = self.forks[at].way_through(exit.mv);
                self.forks.push(Fork { position, way, games: Vec::new(), exits: Vec::new() });
            }
            exit.to = known.get(&position.hash()).copied();
            exit.to.into_iter().for_each(|to| self.forks[to].games.extend(&exit.games));
            self.forks[at].exits.push(exit);
        }
        known.into_values().for_each(|to| self.forks[to].games.sort_unstable());
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn figures(&self, games: &[usize]) -> SideFigures {
        let mut figures = SideFigures::default();
        games.iter().for_each(|&game| figures.add(self.games[game].facts, self.color));
        figures
    }

    /// The commonest lines as one game, with the commonest of all as its main line.
    pub fn as_game(&self) -> Game {
        let (mut game, mut is_shown) = (Game::default(), vec![false; self.forks.len()]);
        let exits_of = |at: usize, node| {
            self.forks[at]
                .exits
                .iter()
                .zip(0_usize..)
                .map(move |(exit, rank)| (exit.games.len(), Reverse((at, rank)), node))
        };
        let mut waiting = BinaryHeap::from_iter(exits_of(0, NodeId::ROOT));
        for _ in 0..MOST_SHOWN {
            let Some((_, Reverse((at, rank)), parent)) = waiting.pop() else { break };
            let exit = &self.forks[at].exits[rank];
            if let (Ok(node), Some(to)) = (game.add_move(parent, exit.mv), exit.to)
                && !std::mem::replace(&mut is_shown[to], true)
            {
                waiting.extend(exits_of(to, node));
            }
        }
        game
    }
}
