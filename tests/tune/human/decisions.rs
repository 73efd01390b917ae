//! The moves of a file's games, each with who played it.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use tabiya::internal::engine::tuning::{self, human::Pace, human::RatedPlayer, human::Recent};
use tabiya::{Color, Game, Move, Position};

use crate::{Outcome, games_in};

#[derive(Clone, Copy)]
pub struct Decision {
    /// How many half-moves of the game came before.
    pub ply: usize,
    pub position: Position,
    pub recent: Recent,
    pub player: RatedPlayer,
    pub played: Move,
    /// By the clocks, if the game has them.
    pub seconds: Option<f32>,
}

/// What a game is used for. The parts of the model are fitted to different games, and checked on others again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Instinct,
    Judgement,
    Check,
}

/// The base time and the increment, in seconds.
fn time_control(game: &Game) -> Option<(u64, u64)> {
    let (base, increment) = game.tag("TimeControl")?.split_once('+')?;
    base.parse().ok().zip(increment.parse().ok())
}

/// Rated online games, each with its purpose and its two players.
pub fn online_games(path: &Path) -> Outcome<Vec<(Purpose, Game, [RatedPlayer; 2])>> {
    let games: Vec<Game> = games_in(path)?.collect();
    let mut appearances: HashMap<String, usize> = HashMap::new();
    let names = games.iter().flat_map(|game| ["White", "Black"].map(|tag| game.tag(tag))).flatten();
    names.filter(|&name| name != "?").for_each(|name| *appearances.entry(name.into()).or_default() += 1);
    let is_regular = |name: &str| appearances.get(name).is_some_and(|&count| count > 50.max(games.len() / 20));
    let players = |game: &Game| {
        let (base, increment) = time_control(game)?;
        let player = |side: &str| {
            let is_regular = game.tag(side).is_some_and(is_regular);
            let pace = if is_regular { Pace::OnePlayer } else { Pace::of(Duration::from_secs(base + 40 * increment)) };
            Some(RatedPlayer { rating: game.tag(&format!("{side}Elo"))?.parse().ok()?, pace })
        };
        Some([player("White")?, player("Black")?])
    };
    let players: Vec<_> = games.iter().map(players).collect();
    let purpose = |number: usize, players: &[RatedPlayer; 2]| match number % 20 {
        _ if !players.iter().any(|player| is_unhurried(player.pace)) => Purpose::Instinct,
        0..3 => Purpose::Judgement,
        3..5 => Purpose::Check,
        _ => Purpose::Instinct,
    };
    let numbered = games.into_iter().zip(players).enumerate();
    Ok(numbered.filter_map(|(number, (game, players))| Some((purpose(number, &players?), game, players?))).collect())
}

pub fn is_unhurried(pace: Pace) -> bool {
    matches!(pace, Pace::Slow | Pace::Blitz)
}

/// Those without a rating are taken to be ordinary masters.
pub fn tournament_players(game: &Game) -> [RatedPlayer; 2] {
    ["WhiteElo", "BlackElo"].map(|tag| {
        let rating = game.tag(tag).and_then(|rating| rating.parse().ok()).filter(|&rating| rating >= 1000);
        RatedPlayer { rating: rating.unwrap_or(2450), pace: Pace::Tournament }
    })
}

/// Every move of the game but for those made with the flag about to fall.
pub fn decisions(game: &Game, players: [RatedPlayer; 2]) -> impl Iterator<Item = Decision> {
    let increment = time_control(game).map_or(0.0, |(_, increment)| increment as f32);
    let (mut latest, mut clocks) = (Recent::NONE, [None; 2]);
    tuning::turns(game).zip(tuning::clocks(game)).enumerate().filter_map(move |(ply, ((&position, played), left))| {
        let side = usize::from(position.turn() == Color::Black);
        let (player, left) = (players[side], left.map(|left| left.as_secs_f32()));
        let seconds = std::mem::replace(&mut clocks[side], left).zip(left).map(|(had, has)| had + increment - has);
        let recent = latest;
        latest = recent.then(played);
        let is_scramble = left.is_some_and(|left| left < if is_unhurried(player.pace) { 20.0 } else { 6.0 });
        (position.is_legal(played) && !is_scramble).then_some(Decision {
            ply,
            position,
            recent,
            player,
            played,
            seconds,
        })
    })
}

impl Decision {
    /// Past the first five moves, which are easy to guess, and not in a hurry.
    pub fn is_audited(&self) -> bool {
        is_unhurried(self.player.pace) && self.ply >= 10
    }
}
