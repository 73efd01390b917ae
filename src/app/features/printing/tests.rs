use super::WritePrintout;
use crate::app::tests::{App, progress};

const GAMES: &str = "[White \"Ann\"]\n\n1. e4 *\n\n[White \"Ben\"]\n\n1. d4 *\n\n[White \"Ben\"]\n\n1. e5 *\n";

#[test]
fn the_picture_is_of_the_position_on_the_board() {
    let mut app = App::new();
    app.play("e4 e5").keys(": back ⏎ : diagram ⏎ here.svg ⏎").until("Wrote a picture to here.svg");
    assert!(app.read("here.svg").contains("white pawn e4") && app.read("here.svg").contains("black pawn e7"));
}

#[test]
fn a_printout_replaces_a_file_only_when_asked_to() {
    let mut app = App::new();
    app.write("game.html", "old").play("e4").keys(": print ⏎ ⏎ game.html ⏎").until("exists already");
    assert_eq!(app.read("game.html"), "old");
    app.keys("r").until("Wrote 1 game to game.html");
    assert!(app.read("game.html").contains("data-m=e2e4"));
}

#[test]
fn the_file_dialog_names_the_formats_of_a_picture_and_not_those_of_games() {
    App::new().keys(": diagram ⏎").until("The ending picks the format: .png or .svg");
}

#[test]
fn homework_from_a_game_with_no_exercise_says_how_to_get_some() {
    let mut app = App::new();
    app.play("e4").keys(": print ⏎ → ⏎ ⏎").until("There are no exercises");
    assert!(!app.path("homework.pdf").exists());
}

#[test]
fn the_listed_games_are_printed_without_the_broken_one() {
    let mut app = App::new();
    app.write("club.pgn", GAMES).keys("L club.pgn ⏎").until("3 games").keys("ben").until("2 of 3 games");
    app.keys("⇥ print ⏎").until("Print the listed games").keys("⏎ some.html ⏎").until("Left out 1 broken game");
    assert!(app.read("some.html").contains("<h2>Ben</h2>") && !app.read("some.html").contains("Ann"));
}

#[test]
fn a_long_printout_shows_its_progress_and_can_be_cancelled() {
    let mut app = App::new();
    app.hold::<WritePrintout>().keys(": print ⏎ ⏎ ⏎");
    let job = app.last_job::<WritePrintout>().0;
    app.send(progress::<WritePrintout>(job, 40)).shows("Printing: 40%").keys("⎋").hides("Printing: 40%");
    assert!(app.has_stopped::<WritePrintout>());
}
