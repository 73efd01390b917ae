use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::coach::report::tests::GAMES;

const MATE: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# {The weak square.} 1-0";

#[test]
fn the_position_on_the_board_is_added_to_a_set_that_can_be_drilled() {
    let mut app = App::new();
    app.paste(MATE).keys(BACK).run("add-exercise").enter("Finish it").until("to exercises.pgn");
    app.train("exercises.pgn").keys("⏎").until("Finish it").play("Qxf7").tells("Solved! The weak square.");
}

#[test]
fn a_position_with_no_line_is_added_with_a_goal() {
    let mut app = App::from_fen("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1");
    app.run("add-exercise").choose("Answer", "played out, for a mate").keys("⏎").until("to exercises.pgn");
    assert!(app.read("exercises.pgn").contains("[Termination \"mate\"]"));
}

#[test]
fn a_pupils_games_become_printed_homework_in_under_ten_keys() {
    let mut app = App::new();
    app.write("club.pgn", GAMES).keys("P").until("Homework").keys("r").enter("club.pgn").until("Whose report?");
    app.keys("⏎").until("3 games").until("g update").keys("h ⏎ ⏎").until("Wrote 3 exercises");
    assert!(app.path("homework-pupil.pdf").is_file());
}

#[test]
fn puzzles_on_a_theme_are_saved_as_pgn() {
    let mut app = App::new();
    app.run("homework").keys("p").choose("Theme", "pin").fill("How many", "5").keys("⏎");
    app.choose("As", "PGN, to drill").keys("⏎ ⏎").until("Wrote 5 exercises to pin.pgn");
    assert_eq!(
        app.read("pin.pgn").lines().filter(|line| line.starts_with("[Themes") && line.contains("pin")).count(),
        5
    );
}

#[test]
fn puzzles_are_found_in_games_and_solved() {
    let mut app = App::new();
    app.write("mine.pgn", MATE).run("find-puzzles").enter("mine.pgn").keys("⏎").until("Found 1 puzzle in 1 game");
    app.keys("⏎").play("Qxf7").tells("Solved!");
}
