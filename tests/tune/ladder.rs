//! Matches between neighbouring levels. They are seeded and limited by nodes, so every machine gets the same scores.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use tabiya::internal::engine::{Engine, EngineChoice, Level, Limit, SearchRequest};
use tabiya::{Color, Game, Move, Position, State};

use crate::Outcome;

/// Only full strength reaches this; given time, it searches far more.
const LIMIT: Limit = Limit::nodes(50_000);

pub fn run(games: u64, top: u8) -> Outcome {
    for level in Level::all().take(top.into()) {
        let below = Level::new(level.number() - 1);
        let points: Vec<f64> =
            (0..games).into_par_iter().map(|round| play(level, below, round)).collect::<Outcome<_>>()?;
        let [wins, draws, losses] = [1.0, 0.5, 0.0].map(|kind| points.iter().filter(|&&got| got == kind).count());
        let opponent = below.map_or("a novice".into(), |below| below.to_string());
        let percent = 100.0 * points.iter().sum::<f64>() / games as f64;
        println!("{level:24} against {opponent:20} {percent:5.1}%  +{wins} ={draws} -{losses}");
    }
    Ok(())
}

/// The points of `level`. With no level below, its opponent is the novice. Draws are claimed at once.
fn play(level: Level, below: Option<Level>, round: u64) -> Outcome<f64> {
    let side = if round.is_multiple_of(2) { Color::White } else { Color::Black };
    let mut dice = fastrand::Rng::with_seed(round << 8 | u64::from(level.number()));
    let (mut game, mut engine) = (Game::default(), Engine::start(&EngineChoice::BuiltIn, 1, 8)?);
    while matches!(game.state(), State::Ongoing | State::Check) {
        let position = game.end_position();
        let mv = match if position.turn() == side { Some(level) } else { below } {
            Some(level) => {
                let mut request = SearchRequest::at_end(&game, LIMIT);
                (request.level, request.seed) = (level, Some(dice.u64(..)));
                engine.search(&request, &AtomicBool::new(false), |_| {})?.best_move()
            }
            None => novice_move(&position, &mut dice),
        };
        game.push(mv.ok_or("no move in an unfinished game")?)?;
    }
    Ok(if game.state() == State::Checkmate { f64::from(game.end_position().turn() != side) } else { 0.5 })
}

/// Knows only the rules: mates if it can, else takes the biggest piece on offer, guarded or not, else moves at random.
fn novice_move(position: &Position, dice: &mut fastrand::Rng) -> Option<Move> {
    position.legal_moves().max_by_key(|&mv| {
        let mates = position.play(mv).is_ok_and(|next| next.is_check() && next.legal_moves().next().is_none());
        let victim = position.piece_at(mv.to()).filter(|piece| piece.color != position.turn());
        (mates, victim.map(|piece| piece.kind), mv.promotion(), dice.u32(..))
    })
}
