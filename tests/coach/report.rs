use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{json_lines, tabiya, text};

const GAMES: &str = "[White \"Pupil\"]\n[Black \"A \x1b[2J<b>\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Nxe5 d6 4. Qh5 Nxh5 0-1\n\n\
                     [White \"Other\"]\n[Black \"Pupil\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 1-0\n\n";

fn home_with(games: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("games.pgn"), games).unwrap();
    home
}

#[test]
fn an_unreviewed_file_is_reported_on_in_words_in_json_and_on_paper() {
    let home = home_with(GAMES);
    let report = |more: &[&str]| tabiya(&home, &[&["report", "games.pgn", "--player", "pupil"], more].concat());
    let words = text(&report(&[]).stdout);
    for part in ["Report on Pupil", "1. Leaving pieces and pawns to be taken", "By colour", "2 games prove little"] {
        assert!(words.contains(part) && !words.contains('\x1b'), "{part} in {words}");
    }
    let json = json_lines(&report(&["--json"])).remove(0);
    assert_eq!((&json["overall"]["losses"], &json["habits"][0]["habit"]), (&json!(2), &json!("loose-pieces")));
    assert!(report(&["-o", "page.pdf"]).status.success() && report(&["-o", "page.html"]).status.success());
    assert!(fs::read(home.path().join("page.pdf")).unwrap().starts_with(b"%PDF"));
    let page = fs::read_to_string(home.path().join("page.html")).unwrap();
    assert!(page.contains("Leaving pieces") && !page.contains("2J<b>"));
    assert_eq!(fs::read_to_string(home.path().join("games.pgn")).unwrap(), GAMES);
}

#[test]
fn a_broken_game_is_named_and_the_rest_are_reported_on() {
    let home = home_with(&format!("{GAMES}[White \"Pupil\"]\n\n1. e4 Ke7 *\n"));
    let output = tabiya(&home, &["report", "games.pgn", "--player", "Pupil", "--json"]);
    assert_eq!((output.status.code(), &json_lines(&output)[0]["games"]), (Some(1), &json!(2)));
    assert!(text(&output.stderr).contains("Left out 1 broken game. Line 13"), "{}", text(&output.stderr));
}

#[test]
fn a_wrong_name_or_output_is_refused_before_any_review() {
    let home = home_with(GAMES);
    let unknown = tabiya(&home, &["report", "games.pgn", "--player", "Nobody"]);
    assert!(unknown.status.code() == Some(1) && text(&unknown.stderr).contains("Nobody"));
    assert_eq!(tabiya(&home, &["report", "games.pgn", "--player", "Pupil", "-o", "a.doc"]).status.code(), Some(2));
    assert!(!home.path().join("tabiya/reviews").exists());
}
