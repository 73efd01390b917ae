//! Holding lines against a file's games: what is played along them, and where a game leaves them all.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::index::Block;
use super::replay::{PackedLine, Replay};
use super::search::BlockMatch;
use super::subset::Sieve;
use super::{Continuation, Error, GameFacts, GameRow, Hit, Index, Query};
use crate::chess::{Move, Position};

/// A game that has been away from some lines for so many half-moves is taken not to transpose back into them.
const LONGEST_DETOUR: usize = 8;

/// The first moves of a game from the usual start.
pub(crate) struct PlayedOpening {
    pub moves: Vec<Move>,
    pub facts: GameFacts,
}

/// The first move after which no game of the reference has the position again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Novelty {
    /// How many half-moves come before it.
    pub ply: usize,
    /// How many games had the position before it, what most of them played, and the strongest of them.
    pub games: usize,
    pub usual: Option<Continuation>,
    pub predecessor: Option<GameRow>,
}

/// The moves of `line` up to any pass, or none if it starts from a set position.
fn from_usual_start<'a>(line: &'a Option<PackedLine>, usual: &Replay) -> impl Iterator<Item = Move> + use<'a> {
    let line = line.as_ref().filter(|line| line.start == *usual);
    line.into_iter().flat_map(PackedLine::moves).take_while(|mv| !mv.is_null())
}

fn usual_start() -> Replay {
    Replay::new(Position::default().board(), Position::default().turn())
}

impl Index {
    /// Up to `plies` of each game. One that starts from a set position has no moves here.
    pub fn openings_of(&self, hits: &[Hit], plies: usize) -> Result<Vec<PlayedOpening>, Error> {
        let usual = usual_start();
        self.map_hits(hits, |block, hits| {
            let (lines, facts) = (block.lines()?, block.facts()?);
            let moves = |game| from_usual_start(&lines.get(game), &usual).take(plies).collect();
            Ok(hits.iter().map(|&(game, _)| PlayedOpening { moves: moves(game), facts: facts(game) }).collect())
        })
    }

    /// How often each move was played in each of `positions`, commonest first, in one pass over all the games but
    /// `skipped`. The positions must lead on from one another, from the usual start.
    pub fn moves_in(&self, positions: &[Position], skipped: &[Hit]) -> Result<Vec<Vec<(Move, usize)>>, Error> {
        let places: HashMap<u64, usize> = positions.iter().map(Position::hash).zip(0..).collect();
        let (usual, skipped) = (usual_start(), Sieve::of(Some(skipped.iter().map(|hit| hit.game)), self));
        let counts = Mutex::new(vec![Vec::<(Move, usize)>::new(); positions.len()]);
        self.scan(&Query::default(), |block: &Block, games: Vec<BlockMatch>| {
            let (lines, mut played) = (block.lines()?, Vec::new());
            for BlockMatch { game, .. } in games.into_iter().filter(|it| !skipped.has(block.anchor.game + it.game)) {
                let (line, mut position, mut away, first) = (lines.get(game), Position::default(), 0, played.len());
                for mv in from_usual_start(&line, &usual) {
                    match places.get(&position.hash()) {
                        Some(&place) if played[first..].iter().any(|&(known, _)| known == place) => {}
                        Some(&place) => (away, ()) = (0, played.push((place, mv))),
                        None if away == LONGEST_DETOUR => break,
                        None => away += 1,
                    }
                    position = position.after(mv);
                }
            }
            let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
            for (place, mv) in played {
                match counts[place].iter_mut().find(|known| known.0 == mv) {
                    Some(known) => known.1 += 1,
                    None => counts[place].push((mv, 1)),
                }
            }
            Ok(())
        })?;
        let mut counts = counts.into_inner().unwrap_or_else(PoisonError::into_inner);
        counts.iter_mut().for_each(|moves| moves.sort_by_key(|&(mv, games)| (usize::MAX - games, mv.to_bits())));
        Ok(positions.iter().map(|position| counts[places[&position.hash()]].clone()).collect())
    }

    /// Where a game leaves these games, given its start and the position after each of its moves. Copies of the game
    /// itself do not count. None if another game has its last position, or none has its first.
    pub fn novelty(&self, positions: &[Position]) -> Result<Option<Novelty>, Error> {
        let reaching = |ply: usize| self.search(&Query { position: Some(positions[ply]), ..Query::default() });
        let Some(last) = positions.len().checked_sub(1).filter(|&last| last > 0) else { return Ok(None) };
        let mut finishers = reaching(last)?;
        finishers.retain(|hit| hit.ply() == Some(last));
        let ends_there = self.map_hits(&finishers, |block, hits| {
            let lines = block.lines()?;
            Ok(hits.iter().map(|hit| lines.get(hit.0).is_some_and(|line| line.moves.len() == last)).collect())
        })?;
        let copies = finishers.iter().zip(ends_there).filter(|it| it.1).map(|it| it.0.game);
        let copies = Sieve::of(Some(copies), self);
        let others = |ply| reaching(ply).map(|hits| hits.into_iter().filter(|hit| !copies.has(hit.game as usize)));
        let is_known = |ply| Ok::<_, Error>(others(ply)?.next().is_some());
        if is_known(last)? || !is_known(0)? {
            return Ok(None);
        }
        // Halving finds a move that leaves the games. It is the one, unless the game soon transposes back.
        let (mut known, mut unknown) = (0, last);
        'halving: loop {
            while unknown - known > 1 {
                let middle = known.midpoint(unknown);
                *if is_known(middle)? { &mut known } else { &mut unknown } = middle;
            }
            for later in unknown + 1..last.min(unknown + LONGEST_DETOUR) {
                if is_known(later)? {
                    (known, unknown) = (later, last);
                    continue 'halving;
                }
            }
            break;
        }
        let before = self.explore_within(&positions[known], &Query::default(), Some(&self.subset(others(known)?)))?;
        let (usual, predecessor) = (before.moves.into_iter().next(), before.top_games.into_iter().next());
        Ok(Some(Novelty { ply: known, games: before.total.games, usual, predecessor }))
    }
}
