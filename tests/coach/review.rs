use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{json_lines, outside_engine, tabiya, text};

const LONG: &str = "[Event \"Long\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {Too hasty.} 4. Qxf7# 1-0\n\n";
const BROKEN: &str = "[Event \"Broken\"]\n\n1. e4 Ke7 *\n\n";
const SHORT: &str = "[Event \"Short\"]\n\n1. d4 *\n\n[Event \"Empty\"]\n\n*\n";

fn home_with(games: &[&str]) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("games.pgn"), games.concat()).unwrap();
    home
}

#[test]
fn games_come_out_in_order_and_a_broken_one_is_reported() {
    let output = tabiya(&home_with(&[LONG, BROKEN, SHORT]), &["review", "games.pgn", "--json"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).starts_with("games.pgn:7: "), "{}", text(&output.stderr));
    let games = json_lines(&output);
    assert_eq!(games.iter().map(|game| game["game"].clone()).collect::<Vec<_>>(), [1, 3, 4]);
}

#[test]
fn the_json_judges_each_move_and_each_player() {
    let games = json_lines(&tabiya(&home_with(&[LONG, SHORT]), &["review", "games.pgn", "--json"]));
    let (blunder, mate) = (&games[0]["moves"][5], &games[0]["moves"][6]);
    assert_eq!((&blunder["judgement"], &blunder["eval"]), (&json!("blunder"), &json!({"mate": 1})));
    assert_eq!((&mate["judgement"], &mate["best"]), (&json!(null), &json!("Qxf7#")));
    assert!(games[0]["accuracy"]["white"].as_f64() > games[0]["accuracy"]["black"].as_f64());
    assert!(games[1]["accuracy"]["black"].is_null());
    assert_eq!((&blunder["key"], &mate["key"], &blunder["praise"]), (&json!(true), &json!(false), &json!(null)));
}

#[test]
fn a_file_is_reviewed_in_place_without_doubling_up() {
    let home = home_with(&[LONG]);
    for engine in ["built-in", &outside_engine()] {
        assert!(tabiya(&home, &["review", "games.pgn", "-o", "games.pgn", "--engine", engine]).status.success());
        let pgn = text(&fs::read(home.path().join("games.pgn")).unwrap());
        for once in ["Nf6 $4 {", "Too hasty. Nf6 allows mate in 1", "allows mate", "(3... ", "[%review 2]"] {
            assert_eq!(pgn.matches(once).count(), 1, "{once} in {pgn}");
        }
    }
}

#[test]
fn a_diagram_with_no_kings_stays_among_the_reviewed_games() {
    let diagram = "[FEN \"8/8/8/3N4/8/8/8/8 w - - 0 1\"]\n\n{An outpost.} *\n\n";
    let home = home_with(&[diagram, LONG]);
    let output = tabiya(&home, &["review", "games.pgn", "-o", "games.pgn", "--json"]);
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert_eq!(json_lines(&output).len(), 1);
    let pgn = text(&fs::read(home.path().join("games.pgn")).unwrap());
    for kept in ["8/8/8/3N4/8/8/8/8", "{An outpost.}", "Nf6 $4"] {
        assert!(pgn.contains(kept), "{kept} in {pgn}");
    }
}

#[test]
fn a_failure_leaves_the_file_alone() {
    for (games, engine) in [(&[LONG, BROKEN][..], "built-in"), (&[LONG], "no-such-engine")] {
        let home = home_with(games);
        let output = tabiya(&home, &["review", "games.pgn", "-o", "games.pgn", "--engine", engine]);
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(fs::read_to_string(home.path().join("games.pgn")).unwrap(), games.concat());
    }
}
