//! Where a player's real games left their repertoire for good.

use super::Repertoire;
use crate::chess::{Color, Move, Position};
use crate::coach::players::{Career, CareerGame};
use crate::coach::training::Record;
use crate::game::{Game, NodeId};
use crate::storage::fnv64;
use crate::text::{counted, excerpt, join_words};

#[derive(Clone, Debug)]
pub(crate) struct Deviation {
    /// Of the game in its file, from 1.
    pub number: usize,
    pub opponent: Option<String>,
    /// From 1.
    pub ply: usize,
    /// The last position of the game that the repertoire has.
    pub position: Position,
    pub played: Move,
    pub is_own: bool,
    /// Empty where the repertoire's line ends.
    pub expected: Vec<Move>,
    /// The game of the repertoire's file that has the position, from 1, and its moves to there.
    pub chapter: usize,
    pub way: Vec<Move>,
    slip: Option<SlipKeys>,
}

/// One game, and the move that the player did not make in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SlipKeys {
    pub occasion: String,
    pub card: String,
}

pub(crate) struct Departures {
    pub found: Vec<Deviation>,
    /// The player's with the repertoire's colour.
    games: usize,
    color: Color,
    pub notes: Vec<String>,
}

impl Deviation {
    pub fn is_slip(&self) -> bool {
        self.slip.is_some()
    }

    /// "You played 5...e6; the repertoire has c6".
    pub fn words(&self) -> String {
        let (who, played) = (if self.is_own { "You" } else { "The opponent" }, self.position.numbered_san(self.played));
        match join_words(self.expected.iter().map(|&mv| self.position.san(mv)), "or") {
            expected if expected.is_empty() => format!("{who} played {played}, after the line's end"),
            expected if self.is_own => format!("{who} played {played}; the repertoire has {expected}"),
            expected => format!("{who} played {played}; you prepared for {expected}"),
        }
    }
}

impl Departures {
    /// Makes the player's own slips due.
    pub fn record(&self) -> Option<Record> {
        let slips = Vec::from_iter(self.found.iter().filter_map(|it| it.slip.clone()));
        (!slips.is_empty()).then_some(Record::Slips(slips))
    }

    pub fn summary(&self) -> String {
        let slips = counted(self.found.iter().filter(|it| it.is_slip()).count(), "slip");
        format!(
            "{} of {} as {} left the repertoire, with {slips} of yours",
            self.found.len(),
            counted(self.games, "game"),
            self.color
        )
    }
}

impl Repertoire {
    /// A game that ends within the repertoire, or never was in it, has none.
    pub fn departures(&self, career: &Career) -> Departures {
        let games = Vec::from_iter(career.games.iter().filter(|game| game.color == self.file.color));
        let found = games.iter().filter_map(|game| self.deviation(game)).collect();
        Departures { found, games: games.len(), color: self.file.color, notes: career.notes.clone() }
    }

    fn deviation(&self, played: &CareerGame) -> Option<Deviation> {
        let game = played.entry.read().game;
        let nodes = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).enumerate();
        let (ply, node, spot) =
            nodes.filter_map(|(ply, node)| Some((ply, node, self.spot_at(game.position(node))?))).last()?;
        let (position, exits) = (*game.position(node), &self.spots[spot].exits);
        let is_own = position.turn() == self.file.color;
        let slip = |&link: &usize| SlipKeys { occasion: occasion(&game, ply), card: self.links[link].key.clone() };
        Some(Deviation {
            number: played.number,
            opponent: game.tags.player(!played.color).map(excerpt),
            ply: ply + 1,
            position,
            played: game.mv(game.next(node)?),
            is_own,
            expected: exits.iter().map(|&link| self.links[link].mv).collect(),
            chapter: self.spots[spot].first.chapter + 1,
            way: self.way_to(spot).1,
            slip: exits.first().filter(|_| is_own).map(slip),
        })
    }
}

/// The same in any file that has the game.
fn occasion(game: &Game, ply: usize) -> String {
    let moves: String = game.line_after(NodeId::ROOT).map(|node| game.san(node)).collect();
    format!("{:016x}", fnv64(format!("{moves} {ply} {}", game.tags.known("Date").unwrap_or_default()).as_bytes()))
}
