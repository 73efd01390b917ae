//! How the rated levels play, and how games vary.

use std::collections::HashSet;

use tabiya::internal::engine::{Level, Manner};

use super::*;

const SEEDS: usize = 40;

/// What a level finds with each seed.
fn results(level: u16, request: &SearchRequest) -> Vec<SearchResult> {
    let (mut engine, mut request) = (built_in(), request.clone());
    request.level = Level::new(level).unwrap();
    let find = |seed| {
        request.seed = Some(seed as u64);
        search(&mut engine, &request).unwrap()
    };
    (0..SEEDS).map(find).collect()
}

fn choices(level: u16, request: &SearchRequest) -> Vec<String> {
    results(level, request).iter().map(|result| end_of(request).san(result.best_move().unwrap())).collect()
}

fn times_played(sans: &[&str], level: u16, request: &SearchRequest) -> usize {
    choices(level, request).iter().filter(|choice| sans.contains(&choice.as_str())).count()
}

fn manners(level: u16, request: &SearchRequest) -> impl Iterator<Item = Manner> {
    results(level, request).into_iter().map(|result| result.manner.unwrap())
}

fn opening(moves: &str) -> SearchRequest {
    after(moves, from_start(Limit::nodes(2_000)))
}

#[test]
fn a_weak_player_falls_for_the_scholars_mate_and_a_strong_one_does_not() {
    let (request, defences) = (opening("e4 e5 Bc4 Nc6 Qh5"), ["g6", "Qe7", "Qf6", "Nh6", "d5"]);
    assert!(times_played(&defences, 400, &request) < SEEDS * 9 / 10);
    assert_eq!(times_played(&defences, 2200, &request), SEEDS);
}

#[test]
fn even_the_lowest_level_takes_back_and_does_so_at_once() {
    let request = opening("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6");
    assert_eq!(times_played(&["dxc6", "bxc6"], 1, &request), SEEDS);
    assert!(manners(1, &request).all(|manner| manner.thought_percent == 0));
}

#[test]
fn a_piece_of_either_side_does_not_hang_for_two_moves_running() {
    assert_eq!(times_played(&["Qxg5"], 1, &opening("e4 e5 Nf3 d6 Ng5 a6 a3")), SEEDS);
    let rescues = ["Nf3", "Nh3", "d3", "d4", "h4", "f4", "Qh5", "Nxf7", "Nxh7", "Bb5+", "Qf3"];
    let request = opening("e4 e5 Nf3 d6 Ng5 a6 a3 b6");
    assert_eq!(times_played(&rescues, 1, &request), SEEDS, "{:?}", choices(1, &request));
}

#[test]
fn the_king_stays_at_home_in_the_opening() {
    for moves in ["e4 e5", "d4 d5 e3", "e4 e5 Nf3 Nc6 Be2 Nf6 d3 Bc5"] {
        assert!(choices(1, &opening(moves)).iter().all(|san| !san.starts_with('K')), "{moves}");
    }
}

#[test]
fn club_players_open_as_people_do() {
    assert!(times_played(&["e4", "d4", "Nf3", "c4"], 1500, &opening("")) >= SEEDS * 8 / 10);
    assert!(times_played(&["Bc4", "Bb5", "d4", "Nc3", "c3"], 1500, &opening("e4 e5 Nf3 Nc6")) >= SEEDS * 8 / 10);
}

#[test]
fn full_strength_gives_nothing_away_for_the_sake_of_variety() {
    assert_eq!(times_played(&["dxc6", "bxc6"], 10, &opening("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6")), SEEDS);
}

#[test]
fn an_open_choice_takes_longer_than_an_obvious_one() {
    let thought =
        |fen| manners(1500, &from_fen(fen, Limit::INFINITE)).map(|it| u32::from(it.thought_percent)).sum::<u32>();
    let open = thought("r2q1rk1/pp2bppp/2n1bn2/3p4/3P4/2NBBN2/PP3PPP/R2Q1RK1 w - - 0 20");
    assert!(open > 2 * thought("r4rk1/pp2bppp/2n1bn2/3p2q1/3P4/2NB1N2/PP3PPP/R2Q1RK1 w - - 0 20"));
}

#[test]
fn a_club_player_sometimes_resigns_a_lost_game_and_a_beginner_never() {
    let lost = from_fen("6k1/5ppp/8/8/8/2Q5/5PPP/R5K1 b - - 0 30", Limit::INFINITE);
    let resignations = |level, request| manners(level, request).filter(|manner| manner.resigns).count();
    assert!((1..SEEDS).contains(&resignations(1800, &lost)));
    assert_eq!([resignations(600, &lost), resignations(1800, &opening("e4 e5"))], [0, 0]);
}

#[test]
fn a_level_keeps_to_the_moves_that_it_is_given() {
    let mut request = opening("e4 e5");
    request.only = vec![end_of(&request).parse_move("Ke2").unwrap()];
    assert_eq!(times_played(&["Ke2"], 5, &request), SEEDS);
}

#[test]
fn a_seed_fixes_the_move_and_openings_vary_at_every_level() {
    let request = opening("");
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
