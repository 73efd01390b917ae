//! Finds the scale on which a score foretells the results of good players as Lichess's curve says that it does.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use tabiya::internal::engine::{Engine, EngineChoice, Limit, SearchRequest, tuning};
use tabiya::{Color, Game, Position};

use crate::human::decisions;
use crate::{LICHESS_SLOPE, Outcome};

/// Lichess fitted its curve to rapid games from 2300 up. There are too few of those to go by.
const LOWEST_RATING: u16 = 2000;
const LIMIT: Limit = Limit::nodes(3_000);

/// White's score in every third position, with White's points for the game.
fn forecasts(game: &Game) -> Outcome<Vec<(f32, f32)>> {
    let Some(halves) = ["0-1", "1/2-1/2", "1-0"].iter().position(|&marker| game.tag("Result") == Some(marker)) else {
        return Ok(Vec::new());
    };
    let mut engine = Engine::start(&EngineChoice::BuiltIn, 1, 1)?;
    let forecast = |(&position, _): (&Position, _)| {
        let result = engine.search(&SearchRequest::new(position, LIMIT), &AtomicBool::new(false), |_| {})?;
        let sign = if position.turn() == Color::White { 1.0 } else { -1.0 };
        Ok((sign * result.score.centipawns().clamp(-1000, 1000) as f32, halves as f32 / 2.0))
    };
    tuning::turns(game).step_by(3).map(forecast).collect()
}

pub fn run(amateurs: &Path) -> Outcome {
    let mut games = decisions::online_games(amateurs)?;
    games.retain(|(_, game, players)| {
        let is_good = players.iter().all(|it| it.rating >= LOWEST_RATING && it.pace == tuning::human::Pace::Slow);
        is_good && game.tag("Termination") != Some("Time forfeit")
    });
    let all = games.par_iter().map(|(_, game, _)| forecasts(game)).collect::<Outcome<Vec<_>>>()?.concat();
    let error = |percent: &i32| {
        let slope = LICHESS_SLOPE * *percent as f32 / 100.0;
        all.iter().map(|(score, points)| f64::from(1.0 / (1.0 + (-slope * score).exp()) - points).powi(2)).sum::<f64>()
    };
    let best = (25..400).min_by(|one, other| error(one).total_cmp(&error(other))).unwrap_or_default();
    println!("By {} positions of {} games, the scores should be {best}% of what they are", all.len(), games.len());
    Ok(())
}
