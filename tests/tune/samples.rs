//! Quiet positions from games, each with its game's result.

use std::path::Path;

use tabiya::internal::engine::tuning::{self, Trace};
use tabiya::{Game, Move, Position};

use crate::{Outcome, games_in};

/// The first moves are too few and too often repeated to learn from.
const SKIPPED_PLIES: usize = 6;
/// A shorter game was usually agreed or forfeited, not played.
const SHORTEST_GAME: usize = 36;
/// Material that comes back within this many half-moves was lent.
const LOAN_PLIES: usize = 10;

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

/// The quiet positions, but for those in which material has only been lent. Masters seldom lose material without
/// seeing it come back; a search sees that too, and learning it here would make the pieces look cheap.
fn usable_positions<'a>(turns: &[(&'a Position, Move)]) -> Vec<&'a Position> {
    let quiet: Vec<(usize, &Position, i32)> = (turns.iter().enumerate().skip(SKIPPED_PLIES))
        .filter(|&(_, &(position, played))| tuning::is_quiet(position, played))
        .map(|(ply, &(position, _))| (ply, position, tuning::material_lead(position)))
        .collect();
    let is_lasting = |ply: usize, lead: i32| {
        let later = quiet.iter().find(|later| later.0 >= ply + LOAN_PLIES).or(quiet.last());
        later.is_none_or(|&(.., later)| later * lead.signum() >= lead.abs())
    };
    quiet.iter().filter(|&&(ply, _, lead)| is_lasting(ply, lead)).map(|&(_, position, _)| position).collect()
}

pub fn collect(path: &Path, per_game: usize) -> Outcome<Data> {
    let (mut dice, mut chosen, mut games) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
    for game in games_in(path)? {
        let turns: Vec<_> = tuning::turns(&game).collect();
        let Some(label) = label(&game).filter(|_| turns.len() >= SHORTEST_GAME) else { continue };
        let mut usable = usable_positions(&turns);
        dice.shuffle(&mut usable);
        // Long games give more, or endings would be rare.
        let wanted = per_game * turns.len().min(140) / 100;
        chosen.extend(usable.into_iter().take(wanted).map(|position| (*position, label)));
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
