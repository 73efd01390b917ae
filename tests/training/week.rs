//! `puzzles` and `repertoire`, and a profile in the dialogue.

use std::path::Path;

use serde_json::{Value, json};

const REPERTOIRE: &str = "[Event \"Caro\"]\n\n1. e4 c6 2. d4 d5 3. e5 Bf5 *\n";

/// The exit status, standard output and standard error.
fn run(home: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(arguments.split(' ')).current_dir(home).env_clear().env("HOME", home).write_stdin(input);
    let output = command.output().expect("a run");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (output.status.code().expect("a status"), text(output.stdout), text(output.stderr))
}

fn home_with_games(games: &[&str]) -> tempfile::TempDir {
    let home = tempfile::tempdir().expect("a folder");
    let games: String =
        games.iter().map(|moves| format!("[White \"Other\"]\n[Black \"Me\"]\n\n{moves} *\n\n")).collect();
    for (name, text) in [("black.pgn", REPERTOIRE), ("games.pgn", &games)] {
        std::fs::write(home.path().join(name), text).expect("a file");
    }
    home
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

#[test]
fn puzzles_are_found_past_a_broken_game_and_kept_to_a_player() {
    let home = home_with_games(&["1. e4 e4", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3", "1. f3 e5 2. g4 Qh4#"]);
    let (status, out, errors) = run(home.path(), "puzzles games.pgn", "");
    assert!(status == 1 && errors.contains("game 1 was left out"), "{errors}");
    assert!(out.contains("4. Qxf7#") && out.contains("[Rating \"") && out.contains("mateIn1"), "{out}");
    let out = run(home.path(), "puzzles games.pgn --player Me --count 5", "").1;
    assert!(out.contains("2... Qh4#") && !out.contains("Qxf7"), "{out}");
}

#[test]
fn built_in_puzzles_are_written_by_theme_and_a_wrong_theme_lists_the_right_ones() {
    let home = home_with_games(&[]);
    let (status, out, _) = run(home.path(), "puzzles --theme fork --max-rating 1400 --count 7", "");
    assert_eq!((status, out.matches("[FEN ").count()), (0, 7));
    let (status, _, errors) = run(home.path(), "train --theme frok", "");
    assert!(status == 1 && errors.contains("hangingPiece, fork"), "{errors}");
}

#[test]
fn gaps_come_likeliest_first_and_a_transposition_is_none() {
    let home =
        home_with_games(&["1. e4 c6 2. d4 d5 3. Nc3", "1. e4 c6 2. d4 d5 3. Nc3", "1. e4 c6 2. d4 d5 3. e5", "1. c4"]);
    let (status, out, _) = run(home.path(), "repertoire black.pgn --color black --gaps games.pgn --json", "");
    let gaps = Vec::from_iter(objects(&out).iter().map(|gap| json!([gap["moves"], gap["games"], gap["share"]])));
    assert_eq!((status, gaps), (0, vec![json!([["e4", "c6", "d4", "d5", "Nc3"], 2, 0.5]), json!([["c4"], 1, 0.25])]));
}

#[test]
fn a_slip_in_a_real_game_is_due_for_that_profile_alone() {
    let home = home_with_games(&["1. d4 c6 2. e4 d5 3. e5 Bf5", "1. e4 c6 2. d4 e6"]);
    let (status, out, _) =
        run(home.path(), "repertoire black.pgn --color black --games games.pgn --player Me --json --profile Ann", "");
    assert_eq!(
        (status, objects(&out)),
        (0, vec![json!({"game": 2, "ply": 4, "by": "player", "played": "e6", "expected": ["d5"]})])
    );
    assert!(run(home.path(), "plain", "drill-due\n").1.contains("Nothing is due today"));
    let dialogue = run(home.path(), "plain --profile ann", "drill-due\nd5\nnext\n").1;
    assert!(dialogue.contains("What does your repertoire play") && dialogue.contains("Done for today"), "{dialogue}");
}
