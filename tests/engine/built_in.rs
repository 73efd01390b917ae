//! The search at full strength.

use std::sync::atomic::Ordering::Relaxed;

use tabiya::internal::engine::Score;
use tabiya::{Game, State};

use super::*;

#[test]
fn mates_are_counted_for_both_sides() {
    for (fen, score, start) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", Score::Mate(1), "Ra8#"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", Score::Mate(2), "Ra6"),
        ("kbK5/pp6/RP6/8/8/8/8/8 b", Score::Mate(-1), ""),
        ("1r5k/6pp/8/6N1/2Q5/8/5PPP/6K1 w", Score::Mate(4), "Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#"),
    ] {
        let request = from_fen(fen, Limit::depth(16));
        let result = search(&mut built_in(), &request).unwrap();
        let line = &spelled(&request, &result)[0];
        assert!(result.score == score && line.starts_with(start) && line.ends_with('#'), "{} {line}", result.score);
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", Score::Mate(0)),
        ("7k/5Q2/8/8/8/8/8/4K3 b", Score::Cp(0)),
        ("7k/8/8/8/8/8/8/4KN2 w", Score::Cp(0)),
    ] {
        let result = search(&mut built_in(), &from_fen(fen, Limit::INFINITE)).unwrap();
        assert_eq!((result.score, result.best_move()), (score, None));
    }
}

#[test]
fn a_lost_side_takes_the_third_repetition() {
    let request = after("Kg1 Ra7 Kh1 Ra8 Kg1 Ra7 Kh1 Ra8", from_fen("rq2k3/8/8/8/8/8/6PP/7K w", Limit::depth(6)));
    let result = search(&mut built_in(), &request).unwrap();
    assert_eq!((result.score, spelled(&request, &result)), (Score::Cp(0), vec!["Kg1".into()]));
}

#[test]
fn the_fifty_move_rule_is_seen_and_mate_outranks_it() {
    let score = |fen| search(&mut built_in(), &from_fen(fen, Limit::depth(6))).unwrap().score;
    assert_eq!(score("8/8/4k3/8/8/8/8/R3K3 w - - 98 90"), Score::Cp(0));
    assert_eq!(score("4k3/8/4K3/8/8/8/8/R7 w - - 99 90"), Score::Mate(1));
}

#[test]
fn it_mates_a_bare_king() {
    for (pieces, nodes) in [("Q3K3", 5_000), ("R3K3", 5_000), ("2B1KB2", 10_000), ("1N2KB2", 40_000)] {
        let mut game = Game::new(format!("8/8/8/3k4/8/8/8/{pieces} w - -").parse().unwrap());
        let mut engine = built_in();
        while matches!(game.state(), State::Ongoing | State::Check) {
            let result = search(&mut engine, &SearchRequest::at_end(&game, Limit::nodes(nodes))).unwrap();
            game.push(result.best_move().unwrap()).unwrap();
        }
        assert_eq!(game.state(), State::Checkmate, "{pieces}");
    }
}

#[test]
fn several_lines_are_distinct_and_ranked() {
    let mut request = after("e4 d5", from_start(Limit::depth(7)));
    request.lines = 99;
    let result = search(&mut built_in(), &request).unwrap();
    let distinct: std::collections::HashSet<_> = result.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((distinct.len(), spelled(&request, &result).len()), (31, 31));
    assert!(result.lines.is_sorted_by_key(|line| -line.score.centipawns()));
    assert!(result.lines.iter().all(|line| line.depth == 7));
}

#[test]
fn a_limit_or_a_stop_always_leaves_a_move() {
    let crowded = "rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w";
    for limit in [Limit::nodes(0), Limit::depth(0), Limit::time(Duration::ZERO), Limit::clocks(Default::default())] {
        assert_eq!(first_moves(&mut built_in(), &from_start(limit)).len(), 1);
        assert_eq!(first_moves(&mut built_in(), &from_fen(crowded, limit)).len(), 1);
    }
    let (mut engine, stop) = (Engine::start(&EngineChoice::BuiltIn, 3, 1).unwrap(), AtomicBool::new(false));
    let result = engine.search(&from_start(Limit::INFINITE), &stop, |so_far| {
        stop.fetch_or(so_far.lines[0].depth >= 8, Relaxed);
    });
    assert!(result.unwrap().lines[0].depth >= 8);
}

#[test]
fn a_new_game_makes_a_search_repeatable() {
    let (mut engine, request) = (built_in(), from_start(Limit::depth(9)));
    let first = search(&mut engine, &request).unwrap();
    engine.new_game();
    let second = search(&mut engine, &request).unwrap();
    assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
}

#[test]
fn an_illegal_request_is_refused() {
    let mut request = after("e4", from_start(Limit::depth(1)));
    request.only = request.moves.clone();
    assert_eq!(search(&mut built_in(), &request), Err(EngineError::IllegalRequest("e2e4".into())));
}
