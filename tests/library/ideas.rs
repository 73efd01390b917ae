//! Patterns, moves and comments as flags, and a folder in place of a file.

use serde_json::json;

use crate::Home;

#[test]
fn every_subcommand_takes_the_criteria_of_an_idea() {
    let home = Home::new();
    assert_eq!(home.text("find games.pgn --pieces 'Pd4 Pe4 !pd5' --lasting 2 --count"), "1\n");
    assert_eq!(home.text("find games.pgn --structure iqp --count"), "0\n");
    assert_eq!(home.rows("explore games.pgn --move ...g6")[0]["san"], "d4");
    assert!(home.text("stats games.pgn --pieces pc6 --move d4 --there").starts_with("1 game"));
}

#[test]
fn a_match_in_a_variation_says_so() {
    let home = Home::new();
    home.write("notes.pgn", "1. e4 e5 (1... c5 2. Nf3 {The main road}) *");
    assert!(home.rows("find notes.pgn --move Nf3").is_empty());
    for criterion in ["--move Nf3 --variations", "--text road"] {
        let row = home.rows(&format!("find notes.pgn {criterion}")).remove(0);
        assert_eq!((&row["ply"], &row["variation"]), (&json!(3), &json!(true)));
    }
}

#[test]
fn criteria_that_mean_nothing_are_refused() {
    for (flags, status, words) in [
        ("--pieces d4", 2, "not a piece and its place"),
        ("--structure hedgehog", 2, "iqp, carlsbad"),
        ("--lasting 4", 1, "Only pieces"),
        ("--move e4 --there", 1, "name the move and also pieces"),
    ] {
        let output = Home::new().run(&format!("find games.pgn {flags}"), b"");
        assert!(output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(words));
    }
}

#[test]
fn a_folder_is_searched_and_checked_as_one() {
    let home = Home::new();
    home.write("club/a.pgn", "1. e4 *\n\n1. d4 *");
    home.write("club/later/b.pgn", "1. c4 *\n\n1. d4 f5 *");
    let row = home.rows("find club --move f5").remove(0);
    assert_eq!((&row["game"], &row["game_in_file"], &row["line"]), (&json!(4), &json!(2), &json!(3)));
    assert!(row["file"].as_str().is_some_and(|file| file.ends_with("b.pgn")));
    assert_eq!(home.text("find club --moves d4"), "1. d4 *\n\n1. d4 f5 *\n\n");
    assert_eq!(home.text("check club").lines().count(), 2);
    let said = String::from_utf8(home.run("plain club", b"4\n").stdout).expect("UTF-8");
    assert!(said.contains("club: 4 games") && said.contains("game 2 of b.pgn"), "{said}");
}
