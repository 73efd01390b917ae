//! The search with the endgame tables of three pieces.

use tabiya::internal::engine::{EngineSpec, Score};
use tabiya::{Game, State};

use super::*;

pub const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/syzygy");
const CERTAIN_WIN: Score = Score::Cp(10_000);

fn with_tables() -> Engine {
    Engine::start_with(&EngineSpec { tablebases: Some(TABLES.into()), ..EngineSpec::new(EngineChoice::BuiltIn, 1, 4) })
        .unwrap()
}

#[test]
fn the_shallowest_search_knows_the_outcome_of_every_move() {
    let mut request = from_fen("8/4k3/8/8/3KP3/8/8/8 w", Limit::depth(1));
    request.lines = 99;
    let result = search(&mut with_tables(), &request).unwrap();
    let scores: Vec<Score> = result.lines.iter().map(|line| line.score).collect();
    assert_eq!((&spelled(&request, &result)[0][..3], scores[0]), ("Ke5", CERTAIN_WIN));
    assert!(scores.len() > 5 && scores[1..].iter().all(|&score| score == Score::Cp(0)), "{scores:?}");
}

#[test]
fn a_capture_that_leads_into_the_tables_is_seen_from_outside_them() {
    let request = from_fen("8/8/8/3k4/8/8/n7/R3K3 w", Limit::depth(3));
    assert_eq!(search(&mut with_tables(), &request).unwrap().score, CERTAIN_WIN);
    assert_ne!(search(&mut built_in(), &request).unwrap().score, CERTAIN_WIN);
}

#[test]
fn it_mates_in_time_however_little_it_may_think() {
    let (mut game, mut engine) = (Game::new("8/8/8/3k4/8/8/8/R3K3 w - - 66 90".parse().unwrap()), with_tables());
    while matches!(game.state(), State::Ongoing | State::Check) {
        let result = search(&mut engine, &SearchRequest::at_end(&game, Limit::depth(1))).unwrap();
        game.push(result.best_move().unwrap()).unwrap();
    }
    assert_eq!(game.state(), State::Checkmate);
}
