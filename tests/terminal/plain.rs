//! `tabiya plain` on a pipe.

use std::path::Path;

use tempfile::TempDir;

/// The lines are parted by `|`.
fn dialogue(home: &Path, lines: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.arg("plain").env_clear().env("HOME", home).current_dir(home).timeout(std::time::Duration::from_secs(120));
    let output = command.write_stdin(lines.replace('|', "\n") + "\n").assert().success().get_output().stdout.clone();
    let text = String::from_utf8(output).expect("UTF-8");
    assert!(
        !text.contains(
            |symbol: char| symbol != '\n' && symbol.is_control() || ('\u{2500}'..='\u{259f}').contains(&symbol)
        ),
        "{text}"
    );
    text
}

#[track_caller]
fn assert_says(text: &str, in_order: &[&str]) {
    in_order
        .iter()
        .fold(text, |rest, words| rest.split_once(words).unwrap_or_else(|| panic!("never said: {words}\n{text}")).1);
}

#[test]
fn a_game_is_played_undone_saved_and_reopened() {
    let home = TempDir::new().unwrap();
    let first = dialogue(home.path(), "e4|f6|d4|a6|undo|g5|Qh5|4|fool|6");
    let menu = "1 Play, 2 Move, 3 Restart, 4 Save, 5 Open, 6 Exit";
    assert_says(&first, &[menu, "White pawn to e4", "Undid 2...a6", "White queen to h5, checkmate", "Saved fool.pgn"]);
    let second = dialogue(home.path(), "open|missing|fool.pgn|history|status");
    assert_says(&second, &["missing", "Opened fool.pgn", "1.e4 f6 2.d4 g5 3.Qh5#", "White wins by checkmate"]);
    assert!(!second.contains("Recovered"));
}

#[test]
fn move_asks_for_two_squares_and_asks_again_after_bad_input() {
    let text = dialogue(TempDir::new().unwrap().path(), "2|z9|e4|g1|g3|f3|9|lunch");
    let (piece, destination) = ("The square of the piece", "Its destination");
    assert_says(
        &text,
        &[piece, "no square z9", piece, "no piece on e4", piece, destination, "cannot reach g3", destination],
    );
    assert_says(&text, &["White knight to f3", "no choice 9", "not a move"]);
}

#[test]
fn the_end_of_input_keeps_unsaved_work_for_the_next_start() {
    let home = TempDir::new().unwrap();
    dialogue(home.path(), "d4|d5");
    assert_says(&dialogue(home.path(), "last|exit|d"), &["Recovered", "Black pawn to d5", "unsaved changes"]);
    assert!(!dialogue(home.path(), "").contains("Recovered"));
}

#[test]
fn the_position_is_told_on_request() {
    let text = dialogue(
        TempDir::new().unwrap().path(),
        "e4 d5|board|rank 4|file d|square d5|where black knights|attacks d5|moves e4|material|clocks",
    );
    assert_says(
        &text,
        &[
            "White: king on e1; queen on d1; rooks on a1 and h1",
            "Rank 4: white pawn on e4",
            "black pawn on d5, black queen on d8",
        ],
    );
    assert_says(
        &text,
        &[
            "d5: black pawn",
            "Black knights on b8 and g8",
            "White attacks d5 with the pawn on e4",
            "exd5",
            "White 41, Black 41",
            "no clock",
        ],
    );
}

#[test]
fn rows_and_free_moves_work_here_too() {
    let rows = "rows|-----k--|---|--------|---n----|--------|--------|----K---|--------|---Q----";
    let text = dialogue(TempDir::new().unwrap().path(), &format!("{rows}|free|e3d6|a1a2|undo|material"));
    assert_says(
        &text,
        &[
            "Lower case is White",
            "Rank 7",
            "has 3",
            "Rank 7",
            "Black leads by 6.5",
            "replacing the white knight",
            "no piece on a1",
            "White 3.5",
        ],
    );
}

#[test]
fn the_computer_answers_before_the_next_line_is_read() {
    let text = dialogue(TempDir::new().unwrap().path(), "new|2|1|white|||standard|e4|status");
    assert_says(&text, &["You play White against level 1", "White pawn to e4", "1...", "White to move"]);
}

#[test]
fn a_review_and_a_lesson_are_told_in_words() {
    let text =
        dialogue(TempDir::new().unwrap().path(), "f3 e5 g4 Qh4|review|start|next-mistake|next-mistake|lessons|1|e4");
    assert_says(&text, &["The review marked", "Qh4#", "Lessons:", "Move the pawn on e2", "Right: White pawn to e4"]);
}

#[test]
fn a_move_is_taken_in_the_words_in_which_it_is_told() {
    let text =
        dialogue(TempDir::new().unwrap().path(), "knight to f3|Black pawn to e5|knight takes pawn on e5|history");
    assert_says(&text, &["1.Nf3 e5 2.Nxe5"]);
}

#[test]
fn a_review_says_each_thing_once_and_nothing_of_pictures() {
    let home = TempDir::new().unwrap();
    let reviewed = include_str!("../fixtures/progress/reviewed.pgn").split_inclusive("0-1\n\n[").next().unwrap();
    std::fs::write(home.path().join("game.pgn"), reviewed.trim_end_matches('[')).unwrap();
    let text = dialogue(home.path(), "open|game.pgn|previous-mistake|back|back|forward").to_lowercase();
    assert_eq!(["white: ", "loses the queen"].map(|words| text.matches(words).count()), [1, 1], "{text}");
    assert!(![" green", " red ", "arrow", "? ?"].iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn the_help_says_how_to_play_the_computer() {
    assert_says(&dialogue(TempDir::new().unwrap().path(), "help"), &["computer: plays"]);
}

#[test]
fn a_game_is_picked_from_a_file_of_many() {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("all.pgn"), "[White \"One\"]\n\n1. e4 *\n\n[White \"Two\"]\n\n1. d4 *\n").unwrap();
    assert_says(&dialogue(home.path(), "open|all.pgn|two|1|history"), &["1: One", "2: Two", "1: Two", "1.d4"]);
}

#[test]
fn work_that_no_recovery_file_can_hold_ends_the_dialogue_with_a_warning_and_a_failure() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(".local"), "a file where the folder should be").unwrap();
    let mut program = assert_cmd::cargo::cargo_bin_cmd!("tabiya");
    program.env_clear().env("HOME", home.path()).current_dir(home.path()).arg("plain").write_stdin("e4\n");
    let output = program.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Unsaved work is lost"));
}
