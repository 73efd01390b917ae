//! The replies that a repertoire has no answer to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Repertoire;
use crate::chess::{Move, Position};
use crate::library::{Error, Index, Query};
use crate::storage::FileError;

/// Lines that arise in a smaller share of games are not looked into.
const LEAST_SHARE: f64 = 0.0002;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gap {
    /// The game of the file in which an answer would go, from 1.
    pub chapter: usize,
    pub start: Position,
    /// From that game's start, the reply last.
    pub moves: Vec<Move>,
    /// Those of the reference that have the reply in that position.
    pub games: usize,
    /// The share of the learner's games in which it would come, from 0 to 1.
    pub share: f64,
    /// The share of the replies in its position.
    pub share_here: f64,
}

impl Gap {
    pub const USUAL_COUNT: usize = 100;
}

impl Repertoire {
    /// The likeliest `most`, by the games of `reference`.
    pub fn gaps(&self, reference: &Index, most: usize, stop: &AtomicBool) -> Result<Vec<Gap>, Error> {
        let (mut reach, mut found) = (vec![0.0; self.spots.len()], Vec::new());
        self.roots.iter().for_each(|&root| reach[root] = 1.0);
        // The `most` greatest shares so far, in millionths. A line that is far rarer than all of them can add nothing.
        let (mut greatest, mut has_met_games) = (BinaryHeap::<Reverse<u32>>::new(), false);
        for (spot, _) in self.spread(&self.roots, |_| true) {
            let (position, exits, here) = (self.position(spot), &self.spots[spot].exits, reach[spot]);
            let bar = greatest.peek().filter(|_| greatest.len() == most).map_or(0.0, |least| f64::from(least.0) / 2e6);
            if position.turn() == self.file.color {
                exits.iter().for_each(|&link| reach[self.links[link].to] += here / exits.len() as f64);
            } else if here >= LEAST_SHARE.max(bar) && !stop.load(Relaxed) {
                let played = reference.explore(position, &Query::default())?.moves.into_iter();
                let replies =
                    Vec::from_iter(played.filter(|it| position.is_legal(it.mv)).map(|it| (it.mv, it.tally.games)));
                has_met_games |= !replies.is_empty();
                let total = replies.iter().map(|reply| reply.1).sum::<usize>().max(1) as f64;
                for (mv, games) in replies {
                    let (after, share_here) = (position.after(mv), games as f64 / total);
                    match self.spot_at(&after).filter(|&next| !self.spots[next].exits.is_empty()) {
                        Some(next) => reach[next] += here * share_here,
                        None if after.has_legal_move() => {
                            found.push((spot, mv, games, share_here));
                            greatest.push(Reverse((1e6 * here * share_here) as u32));
                            if greatest.len() > most {
                                greatest.pop();
                            }
                        }
                        None => {}
                    }
                }
            }
        }
        if !has_met_games {
            return Err(FileError::new(reference.path(), "No game here reaches a position of the repertoire").into());
        }
        // By now a position has the share of every way to it.
        let share = |&(spot, _, _, share_here): &(usize, Move, usize, f64)| reach[spot].min(1.0) * share_here;
        found.sort_by(|a, b| share(b).total_cmp(&share(a)));
        let gap = |found @ &(spot, mv, games, share_here)| {
            let (start, mut moves) = self.way_to(spot);
            moves.push(mv);
            Gap { chapter: self.spots[spot].first.chapter + 1, start, moves, games, share: share(found), share_here }
        };
        Ok(found.iter().take(most).map(gap).collect())
    }
}
