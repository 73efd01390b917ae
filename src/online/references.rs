//! Lichess's opening explorer and its endgame tables.

use serde::Deserialize;

use super::address::Service;
use super::board::read_move;
use super::client::{Call, Credentials, JSON};
use super::{Client, OnlineError, Site};
use crate::chess::{Move, Position, Variant};

/// Whose games the explorer counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ExplorerGames {
    Lichess,
    Masters,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct ExplorerAnswer {
    white: u64,
    draws: u64,
    black: u64,
    moves: Vec<ListedMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedMove {
    uci: String,
    white: u64,
    draws: u64,
    black: u64,
    average_rating: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ExplorerMove {
    pub mv: Move,
    /// White's wins, the draws, and Black's wins.
    pub results: [u64; 3],
    pub games: u64,
    pub rating: Option<u32>,
}

fn sum(results: [u64; 3]) -> u64 {
    results.into_iter().fold(0, u64::saturating_add)
}

impl ExplorerAnswer {
    pub fn games(&self) -> u64 {
        sum([self.white, self.draws, self.black])
    }

    /// Those that are legal in `position`, the commonest first.
    pub fn moves(&self, position: &Position) -> Vec<ExplorerMove> {
        let read = |listed: &ListedMove| {
            let results = [listed.white, listed.draws, listed.black];
            Some(ExplorerMove {
                mv: read_move(position, &listed.uci)?,
                results,
                games: sum(results),
                rating: listed.average_rating,
            })
        };
        let mut moves: Vec<ExplorerMove> = self.moves.iter().take(256).filter_map(read).collect();
        moves.sort_by_key(|known| std::cmp::Reverse(known.games));
        moves
    }
}

/// For the side to move. A win that the 50-move rule may spoil counts as one, and one that it does spoil is cursed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TablebaseCategory {
    #[serde(alias = "syzygy-win", alias = "maybe-win")]
    Win,
    CursedWin,
    Draw,
    BlessedLoss,
    #[serde(alias = "syzygy-loss", alias = "maybe-loss")]
    Loss,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct TablebaseAnswer {
    pub category: TablebaseCategory,
    pub dtz: Option<i16>,
    moves: Vec<TablebaseMove>,
}

#[derive(Clone, Debug, Deserialize)]
struct TablebaseMove {
    uci: String,
    category: TablebaseCategory,
    dtz: Option<i16>,
}

impl TablebaseAnswer {
    /// Each legal move, best first, with the category and the distance of the position that it leads to.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, TablebaseCategory, Option<i16>)>, OnlineError> {
        let read = |listed: &TablebaseMove| Some((read_move(position, &listed.uci)?, listed.category, listed.dtz));
        let moves: Option<Vec<_>> = self.moves.iter().map(read).collect();
        moves.ok_or(OnlineError::Malformed(Site::Lichess, "it lists an illegal move".into()))
    }
}

impl Client {
    pub fn explore(&self, games: ExplorerGames, position: &Position) -> Result<ExplorerAnswer, OnlineError> {
        let get = |path| Call::get(Service::Explorer, path, JSON).with("fen", position).with("topGames", 0);
        let call = match games {
            ExplorerGames::Masters => get("/masters"),
            ExplorerGames::Lichess if position.to_setup().variant() == Variant::Chess960 => {
                get("/lichess").with("recentGames", 0).with("variant", "chess960")
            }
            ExplorerGames::Lichess => get("/lichess").with("recentGames", 0),
        };
        self.json(&call.signed(Credentials::Stored))
    }

    pub fn look_up_ending(&self, position: &Position) -> Result<TablebaseAnswer, OnlineError> {
        self.json(&Call::get(Service::Tablebase, "/standard", JSON).with("fen", position))
    }
}
