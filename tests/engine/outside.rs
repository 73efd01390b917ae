//! The client against engines that work.

use std::sync::atomic::Ordering::Relaxed;

use tabiya::internal::engine::{Clocks, EngineCommand, Level, Score};

use super::*;

/// What every kind of search must do, whatever engine is behind it.
fn put_through_its_paces(choice: &EngineChoice) -> Engine {
    let mut engine = Engine::start(choice, 1, 16).unwrap();
    let mate = from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w", Limit::depth(4));
    assert_eq!(first_moves(&mut engine, &mate), ["Ra8#"]);
    assert!(search(&mut engine, &mate).unwrap().score.centipawns() > 1_000);
    assert_eq!(search(&mut engine, &after("Ra8", mate)).unwrap().score, Score::Mate(0));

    engine.new_game();
    let clocks = Clocks { own: millis(400), ..Clocks::default() };
    for limit in [Limit::time(millis(40)), Limit::nodes(5_000), Limit::clocks(clocks)] {
        let request = after("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Qh4", from_start(limit));
        assert_eq!(first_moves(&mut engine, &request).len(), 1);
    }

    let mut request = after("e4 e5 Nf3 Qh4", from_start(Limit::depth(5)));
    request.lines = 3;
    assert_eq!(first_moves(&mut engine, &request)[0], "Nxh4");
    request.lines = 1;
    request.only = ["Ke2", "Nc3"].map(|san| end_of(&request).parse_move(san).unwrap()).into();
    assert_eq!(first_moves(&mut engine, &request), ["Nc3"]);

    for stop in [true, false].map(AtomicBool::new) {
        let result = engine.search(&from_start(Limit::INFINITE), &stop, |_| stop.store(true, Relaxed));
        assert!(result.map_or_else(|error| error == EngineError::Stopped, |result| result.best_move().is_some()));
    }

    let mut weak = from_start(Limit::time(millis(200)));
    (weak.level, weak.seed) = (Level::WEAKEST, Some(1));
    assert_eq!(first_moves(&mut engine, &weak).len(), 1);

    let mut shuffled = from_fen("4k3/pppppppp/8/8/8/8/PPPPPPPP/5KR1 w G", Limit::depth(3));
    shuffled.only = vec![shuffled.start.parse_move("O-O").unwrap()];
    match search(&mut engine, &shuffled) {
        Ok(result) => assert!(spelled(&shuffled, &result)[0].starts_with("O-O")),
        Err(error) => assert!(matches!(error, EngineError::NoChess960(_)), "{error}"),
    }
    engine
}

#[test]
fn the_built_in_engine_directly() {
    assert_eq!(put_through_its_paces(&EngineChoice::BuiltIn).name(), "Tabiya");
}

#[test]
fn the_built_in_engine_over_uci() {
    let command = EngineCommand { program: env!("CARGO_BIN_EXE_tabiya").into(), arguments: vec!["uci".into()] };
    let mut engine = put_through_its_paces(&EngineChoice::Outside(command));
    assert!(engine.name().starts_with("Tabiya 0."));
    let mut request = after("d4", from_start(Limit::depth(6)));
    request.lines = 3;
    engine.new_game();
    let mut direct = Engine::start(&EngineChoice::BuiltIn, 1, 16).unwrap();
    assert_eq!(search(&mut engine, &request).unwrap().lines, search(&mut direct, &request).unwrap().lines);
}

#[test]
#[ignore = "needs an outside engine: name its command in TABIYA_TEST_ENGINE"]
fn the_engine_that_the_environment_names() {
    let command = std::env::var("TABIYA_TEST_ENGINE").expect("TABIYA_TEST_ENGINE names an engine");
    assert!(!put_through_its_paces(&command.parse().unwrap()).name().starts_with("Tabiya"));
}

#[test]
fn a_missing_program_is_named() {
    let error = Engine::start(&"no-such-engine --uci".parse().unwrap(), 1, 1).err().unwrap();
    assert_eq!(error.to_string(), "There is no program no-such-engine: install it, or give its full path");
}
