//! How the levels err, and how games vary.

use std::collections::HashSet;

use tabiya::internal::engine::Level;

use super::*;

/// The move chosen with each of sixty seeds.
fn choices(level: u8, request: &SearchRequest) -> Vec<String> {
    let (mut engine, mut request) = (built_in(), request.clone());
    request.level = Level::new(level).unwrap();
    let choose = |seed| {
        request.seed = Some(seed);
        first_moves(&mut engine, &request).remove(0)
    };
    (0..60).map(choose).collect()
}

fn times_played(san: &str, level: u8, fen: &str) -> usize {
    choices(level, &from_fen(fen, Limit::nodes(3_000))).iter().filter(|&choice| choice == san).count()
}

#[test]
fn a_weak_level_sees_a_near_capture_more_often_than_a_long_backward_one() {
    let (near, far) = ("6k1/1B3ppp/8/8/3r4/4P3/5PPP/6K1 w - - 0 30", "6k1/1B3ppp/8/8/8/4P3/2K2P1P/7r w - - 0 30");
    let seen = |level| (times_played("exd4", level, near), times_played("Bxh1", level, far));
    let (beginner, strong) = (seen(1), seen(8));
    assert!(beginner.0 > 20 && beginner.1 < beginner.0 / 2, "{beginner:?}");
    assert_eq!(strong, (60, 60));
}

#[test]
fn a_seed_fixes_the_move_and_openings_vary_at_every_level() {
    let request = from_start(Limit::nodes(2_000));
    for level in [1, 5, 10] {
        assert!(HashSet::<String>::from_iter(choices(level, &request)).len() >= 3, "level {level}");
    }
    assert_eq!(choices(3, &request), choices(3, &request));
}

#[test]
fn a_weak_game_leaves_no_trace_in_analysis() {
    let (mut engine, analysis) = (built_in(), from_start(Limit::depth(6)));
    let mut play = analysis.clone();
    play.level = Level::WEAKEST;
    search(&mut engine, &play).unwrap();
    assert_eq!(search(&mut engine, &analysis).unwrap().lines, search(&mut built_in(), &analysis).unwrap().lines);
}
