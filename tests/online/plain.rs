//! The whole way through the line-by-line dialogue.

use crate::stand_in::TOKEN_START;
use crate::user::User;

#[test]
fn games_are_fetched_and_the_newest_is_reviewed() {
    let ann = User::with_games(3);
    // A short game keeps the review short.
    ann.sites.world().archive[2].moves = "1. e4 g5 2. d4 f6 3. Qh5# 1-0";
    ann.pipe("fetch\nann\n\n\nnext-mistake\n", "plain")
        .says(0, "Added 3 games to ~/Tabiya/lichess-ann.pgn")
        .says(0, "f6??");
}

#[test]
fn a_link_opens_its_study() {
    let ann = User::with_games(0);
    crate::links::publish(&ann, "/api/study/abcd1234.pgn", &["1. e4 c6"], false);
    ann.pipe("https://lichess.org/study/abcd1234\n", "plain")
        .says(0, "The study is kept as ~/Tabiya/study-abcd1234.pgn");
}

#[test]
fn a_newcomer_logs_in_plays_the_computer_and_finds_the_game_saved() {
    let ann = User::with_games(0);
    let lines = format!("{TOKEN_START}ann\nlichess-computer\n\n\n\ne4\nresign\ny\n");
    ann.pipe(&lines, "lichess --plain")
        .says(0, "You play White against Stockfish level 1, at 10+5")
        .says(0, "White resigned");
    assert!(ann.read("Tabiya/lichess-ann.pgn").contains("[Site \"https://lichess.org/live0001\"]"));
}
