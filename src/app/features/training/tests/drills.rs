use super::{PUZZLES, REVIEWED};
use crate::app::features::training::ReadBatch;
use crate::app::tests::keys::*;
use crate::app::tests::{App, answer};
use crate::coach::training::{Batch, lessons};

const PRACTISE: &str = "P";
const RETRY: &str = "Y";

fn with_puzzles() -> App {
    let mut app = App::new();
    app.write("puzzles.csv", PUZZLES);
    app
}

#[test]
fn a_missed_puzzle_comes_again_at_the_end_and_on_the_next_day() {
    let mut app = with_puzzles();
    app.train("puzzles.csv").keys("⏎").until("Your move").shows("Drill 1/2").play("Rb8").tells("Any mate is right");
    app.keys("⏎").until("Your move").play("Nf6").until("try again").tells("gxf6");
    app.repeat(FORWARD, 2).shows("Black pawn takes knight").play("Nc7 Nxa8").tells("Solved! Themes: fork");
    app.keys("⏎").shows("Once more").play("Nc7 Nxa8").keys("⏎").shows("1 of 2 right first time");
    app.run("drill-due").until("comes back on 2026-03-10");
    app.model.core.today = "2026.03.10".into();
    app.keys(PRACTISE).until("1 due").keys("⏎").until("Puzzle f1");
}

#[test]
fn a_packed_table_is_read_and_is_waited_for() {
    let mut app = App::new();
    app.write("puzzles.csv.zst", zstd::encode_all(PUZZLES.as_bytes(), 0).unwrap()).train("puzzles.csv.zst").keys("⏎");
    assert!(app.model.is_busy());
    assert!(!app.until("Your move").model.is_busy());
}

#[test]
fn a_rating_that_is_no_number_is_explained_and_the_mended_filter_is_applied() {
    let mut app = with_puzzles();
    app.train("puzzles.csv").fill("Lowest rating", "hard").keys("⏎").shows("\"hard\" is not a rating");
    app.keys(ERASE_LINE).enter("1000").until("Drill 1/1");
}

#[test]
fn a_theme_that_no_puzzle_has_is_reported() {
    with_puzzles().train("puzzles.csv").fill("Theme", "frok").keys("⏎").until("No exercise has");
}

#[test]
fn a_retry_hides_the_answer_until_it_is_asked_for() {
    let mut app = App::new();
    app.paste(REVIEWED).keys(ENGINE_LINES).keys(BACK);
    let (fen, moves) = (app.fen(), app.movetext());
    app.run("retry").until("Your move").tells("White played 3.Qxe5+ here, a blunder").hides("Qe2").hides("Moves");
    assert_eq!(app.model.screen().panels.len(), 1);
    app.play("Qxf7").until("try again").tells("Kxf7").hides("Qe2");
    app.keys(HINT).tells("left a piece hanging").keys(HINT).keys(HINT).tells("The answer is Qe2");
    app.play("Qe2").tells("Solved! In the game: Qxe5+ loses the queen").keys("⏎");
    assert_eq!((app.fen(), app.movetext()), (fen, moves));
}

#[test]
fn a_move_of_an_unreviewed_game_can_be_retried_if_it_is_bad() {
    let mut app = App::new();
    app.run("retry").shows("Go to the move").play("f3 e5 g4 Qh4").run("retry").until("nothing to retry");
    app.keys(BACK).run("retry").until("Your move").tells("White played 2.g4 here, a blunder");
}

#[test]
fn after_the_last_mistake_a_retry_starts_from_the_first() {
    let mut app = App::new();
    app.paste(REVIEWED).keys(RETRY).until("Your move").shows("Retry 1/2").tells("White played 2.Qh5 here");
}

#[test]
fn drills_that_arrive_under_a_dialog_wait_for_it() {
    let mut app = with_puzzles();
    app.play("e4").train("puzzles.csv").keys("⏎").keys(COMMENT).types("Mine");
    let (job, _) = app.last_job::<ReadBatch>();
    app.send(answer::<ReadBatch>(job, Ok(Batch::Lesson(lessons()[0].clone())))).hides("The board");
    assert!(!app.model.is_busy());
    assert_eq!(app.keys("⏎").shows("The board").keys("⎋").movetext(), "1. e4 {Mine} *");
}

#[test]
fn themes_are_told_in_words() {
    let mut app = with_puzzles();
    app.train("puzzles.csv")
        .fill("Theme", "mate in 1")
        .keys("⏎")
        .until("Your move")
        .play("Ra8")
        .tells("Themes: mate, mate in 1");
}
