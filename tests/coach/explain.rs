use serde_json::json;
use tempfile::TempDir;

use crate::{json_lines, outside_engine, tabiya, text};

const BACK_RANK: &str = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1";

#[test]
fn either_engine_finds_the_mate() {
    let home = TempDir::new().unwrap();
    for engine in ["built-in", &outside_engine()] {
        let output = tabiya(&home, &["explain", "--fen", BACK_RANK, "a8a2", "--engine", engine, "--json"]);
        let answer = json_lines(&output).remove(0);
        assert_eq!((&answer["judgement"], &answer["refutation"]), (&json!("blunder"), &json!(["Rd8#"])));
        assert_eq!((&answer["motifs"], &answer["eval"]), (&json!(["backRankMate", "mate"]), &json!({"mate": 1})));
    }
}

#[test]
fn a_mating_move_is_not_faulted() {
    let fen = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1";
    let output = tabiya(&TempDir::new().unwrap(), &["explain", "--fen", fen, "Rd8", "--movetime", "20"]);
    assert_eq!(text(&output.stdout), "Rd8# is checkmate. Played mate 1.Rd8#");
}

#[test]
fn bad_input_is_refused_with_its_reason() {
    let home = TempDir::new().unwrap();
    let illegal = tabiya(&home, &["explain", "--fen", BACK_RANK, "a8b7", "--json"]);
    assert_eq!((illegal.status.code(), &json_lines(&illegal)[0]["error"]["reason"]), (Some(1), &json!("unreachable")));
    assert!(text(&tabiya(&home, &["explain", "--fen", "8/8", "e4"]).stderr).starts_with("--fen: "));
    assert_eq!(tabiya(&home, &["explain", "e4", "--movetime", "0"]).status.code(), Some(2));
}

#[test]
fn the_engine_in_the_settings_is_the_default() {
    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join("tabiya")).unwrap();
    std::fs::write(home.path().join("tabiya/config.toml"), "[engine]\ncommand = \"no-such-engine\"\n").unwrap();
    assert!(text(&tabiya(&home, &["explain", "e4"]).stderr).contains("There is no program no-such-engine"));
    assert!(tabiya(&home, &["explain", "e4", "--engine", "built-in", "--movetime", "10"]).status.success());
}
