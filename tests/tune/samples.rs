//! Quiet positions from games, each with its game's result.

use std::fs::File;
use std::path::Path;

use tabiya::engine::tuning::{self, Trace};
use tabiya::{Game, Position};

use crate::Outcome;

/// The first moves are too few and too often repeated to learn from.
const SKIPPED_PLIES: usize = 6;
/// A shorter game was usually agreed or forfeited, not played.
const SHORTEST_GAME: usize = 36;

pub struct Sample {
    pub trace: Trace,
    /// White's points.
    pub result: f32,
    /// White's rating less Black's. Fitted beside the weights, it takes the credit that is the player's, not the
    /// position's.
    pub rating_lead: f32,
}

pub struct Data {
    /// Shuffled.
    pub samples: Vec<Sample>,
    /// Some of the positions, in which to measure what a pawn is worth.
    pub probes: Vec<Position>,
}

fn label(game: &Game) -> Option<(f32, f32)> {
    let result = match game.tag("Result")? {
        "1-0" => 1.0,
        "1/2-1/2" => 0.5,
        "0-1" => 0.0,
        _ => return None,
    };
    let rating = |tag| game.tag(tag)?.parse::<f32>().ok().filter(|&rating| rating >= 1000.0);
    Some((result, rating("WhiteElo").zip(rating("BlackElo")).map_or(0.0, |(white, black)| white - black)))
}

pub fn collect(path: &Path, per_game: usize) -> Outcome<Data> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (mut dice, mut chosen, mut games) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
    for game in tuning::sound_games(file)? {
        let mut turns: Vec<_> = tuning::turns(&game).collect();
        let Some(label) = label(&game).filter(|_| turns.len() >= SHORTEST_GAME) else { continue };
        // Long games give more, or endings would be rare.
        let wanted = per_game * turns.len().min(140) / 100;
        dice.shuffle(&mut turns[SKIPPED_PLIES..]);
        let quiet = turns[SKIPPED_PLIES..].iter().filter(|&&(position, played)| tuning::is_quiet(position, played));
        chosen.extend(quiet.take(wanted).map(|&(position, _)| (*position, label)));
        games += 1;
    }
    dice.shuffle(&mut chosen);
    let sample = |(position, (result, rating_lead)): &(Position, (f32, f32))| {
        Some(Sample { trace: Trace::of(position)?, result: *result, rating_lead: *rating_lead })
    };
    let samples: Vec<Sample> = chosen.iter().filter_map(sample).collect();
    if samples.is_empty() {
        return Err(format!("{} holds no finished game to learn from", path.display()).into());
    }
    eprintln!("{} positions from {games} games", samples.len());
    Ok(Data { samples, probes: chosen.iter().take(10_000).map(|&(position, _)| position).collect() })
}
