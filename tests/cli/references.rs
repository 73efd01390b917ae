//! Endgame tables and opening books on the command line.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, in_project};

fn tables() -> String {
    in_project("tests/fixtures/syzygy").display().to_string()
}

fn probe(fen: &str) -> Value {
    serde_json::from_str(&Sandbox::new().run(&["probe", "--fen", fen, "--tablebases", &tables(), "--json"]).out)
        .expect("JSON")
}

#[test]
fn a_probe_gives_the_position_and_each_move_for_the_side_to_move() {
    let found = probe("k7/8/1K6/8/8/8/8/2Q5 w");
    assert_eq!((&found["wdl"], &found["dtz"]), (&json!(2), &json!(1)));
    assert_eq!(found["moves"][0], json!({"san": "Qc8#", "wdl": 2, "dtz": 1}));
    assert_eq!(found["moves"].as_array().and_then(|moves| moves.last()).map(|last| &last["wdl"]), Some(&json!(0)));
    assert_eq!(probe("k7/8/1K6/8/8/8/8/2Q5 b")["wdl"], -2);
}

#[test]
fn a_probe_that_cannot_be_answered_says_why() {
    let sandbox = Sandbox::with("tb/KQvK.rtbw", "<html>Not found</html>");
    for (fen, folder, words) in [
        ("k7/8/1K6/8/8/8/8/2Q5 w", "tb", "KQvK.rtbw: This is not the Syzygy table"),
        ("k7/8/1K6/8/8/8/8/2R5 w", "tb", "KRvK.rtbw: This table is not in the folder"),
        ("k7/8/1K6/8/8/8/8/2QR4 w", "tb", "4 pieces on the board"),
        ("k7/8/8/8/8/8/8/4K2R w K", "tb", "may still castle"),
        ("k7/8/1K6/8/8/8/8/2Q5 w", "gone", "gone: "),
    ] {
        let run = sandbox.run(&["probe", "--fen", fen, "--tablebases", folder]);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn a_review_with_tables_marks_the_move_that_gives_up_the_win() {
    let sandbox = Sandbox::with("a.pgn", "[FEN \"8/4k3/8/8/3KP3/8/8/8 w - - 0 1\"]\n\n1. e5 Ke6 *");
    let run = sandbox.run(&["review", "a.pgn", "--tablebases", &tables(), "--movetime", "1", "--json"]);
    let review: Value = serde_json::from_str(&run.out).expect("JSON");
    assert_eq!((&review["moves"][0]["judgement"], &review["moves"][0]["loss"]), (&json!("blunder"), &json!(50.0)));
}

#[test]
fn a_book_is_explored_by_position_alone() {
    // The start position, with e2e4 weighing 3 and d2d4 weighing 1.
    let entry = |mv: u128, weight: u128| (0x463b_9618_1691_fc9c << 64 | mv << 48 | weight << 32).to_be_bytes();
    let sandbox = Sandbox::with("b.bin", [entry(0o1333, 1), entry(0o1434, 3)].concat());
    assert_eq!(
        sandbox.run(&["explore", "b.bin"]).out,
        "Move     Weight  Share\ne4            3    75%\nd4            1    25%\n"
    );
    assert_eq!(sandbox.run(&["explore", "b.bin", "--moves", "e4", "--json"]).out, "");
    assert_eq!(sandbox.run(&["explore", "b.bin", "--player", "Tal"]).status, 1);
}

#[test]
fn the_dialogue_says_once_that_the_tables_have_gone() {
    let sandbox = Sandbox::with("tabiya/config.toml", "[engine]\ntablebases = \"gone\"\n");
    let run = sandbox.pipe(b"hint\nhint\n", &["plain"]);
    assert_eq!(run.out.matches("The engine does without it").count(), 1, "{run:?}");
}
