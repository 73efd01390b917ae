//! `mend` and `train`, run as a user runs them.

use serde_json::{Value, json};

const SOUND: &str = "[Event \"Sound\"]\n\n1. e4 e5 *\n\n";
const BROKEN: &str = "[Event \"Broken\"]\n\n1. e4 e5 2. Nf3 Nc6\n3. Bc4 {Usual} a6 4. Ba4 Nf6 5. O-O *\n\n";

/// The exit status, standard output and standard error.
fn mend(flags: &[&str], input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
    let output = command.args(["mend", "-"]).args(flags).env_clear().write_stdin(input).output().expect("a run");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (output.status.code().expect("a status"), text(output.stdout), text(output.stderr))
}

#[test]
fn each_broken_game_gets_its_suggestions_best_first() {
    let (status, out, errors) = mend(&["--json"], &[SOUND, BROKEN].concat());
    let best: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
    assert_eq!((status, &best["game"]), (0, &json!(2)));
    assert_eq!(best["description"], "3.Bc4 should be Bb5 (a misread square)");
    assert_eq!(best["moves"], json!(["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O"]));
    assert!(errors.starts_with("standard input:8: 4.Ba4: "), "{errors}");
}

#[test]
fn a_repair_is_printed_as_pgn_only_when_it_is_asked_for() {
    assert!(mend(&[], BROKEN).1.starts_with("Game 1, the likeliest repair first:\n  1) "));
    assert!(mend(&["--apply", "1"], BROKEN).1.contains("3. Bb5 {Usual} 3... a6 4. Ba4 Nf6 5. O-O *"));
    let (status, out, errors) = mend(&["--apply", "9"], BROKEN);
    assert!(status == 1 && out.is_empty() && errors.contains("--apply 9: found"), "{errors}");
}

#[test]
fn sound_and_hopeless_games_are_told_apart() {
    let (status, out, errors) = mend(&["--game", "1"], &[SOUND, BROKEN].concat());
    assert!(status == 0 && out.is_empty() && errors.contains("Nothing to mend in 1 game"), "{errors}");
    let (status, _, errors) = mend(&[], "[Event \"?\"]\n\n1. e4 e5 (1... e4) *");
    assert!(status == 1 && errors.contains("main line"), "{errors}");
    let (status, _, errors) = mend(&[], "");
    assert!(status == 1 && errors.contains("no game"), "{errors}");
}

#[test]
fn an_unreadable_word_cannot_reach_the_terminal() {
    let (status, out, errors) = mend(&[], &BROKEN.replace("Bc4", "B\u{1b}c5"));
    assert!(status == 0 && out.contains("should be") && !(out + &errors).contains('\u{1b}'));
}

#[test]
fn train_refuses_a_bad_file_before_the_screen_opens() {
    let home = tempfile::tempdir().expect("a folder");
    for (name, text, words) in [
        ("gone.csv", None, "gone.csv: "),
        ("games.pgn", Some(SOUND), "No exercises"),
        ("bad.pgn", Some(BROKEN), "bad.pgn:4: "),
    ] {
        text.inspect(|text| std::fs::write(home.path().join(name), text).expect("a file"));
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.args(["train", name]).current_dir(home.path()).env_clear().env("HOME", home.path());
        let output = command.output().expect("a run");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && errors.contains(words), "{errors}");
    }
}

mod week;
