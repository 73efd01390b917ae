use super::{PUZZLES, REVIEWED};
use crate::app::features::training::ReadBatch;
use crate::app::tests::{App, answer};
use crate::coach::training::{Batch, lessons};

fn with_puzzles() -> App {
    let mut app = App::new();
    app.write("puzzles.csv", PUZZLES);
    app
}

#[test]
fn a_missed_puzzle_comes_again_at_the_end_and_on_the_next_day() {
    let mut app = with_puzzles();
    app.keys(":train⏎ puzzles.csv⏎ ⏎").until("Your move").shows("Drill 1/2").play("Rb8").tells("Any mate is right");
    app.keys("⏎").until("Your move").play("Nf6").until("try again").tells("gxf6");
    app.keys("..").shows("Black pawn takes knight").play("Nc7 Nxa8").tells("Solved! Themes: fork");
    app.keys("⏎").shows("Once more").play("Nc7 Nxa8").keys("⏎").shows("1 of 2 right first time");
    app.keys(":drill-due⏎").until("comes back on 2026-03-10");
    app.model.core.today = "2026.03.10".into();
    app.keys("P").until("1 due").keys("⏎").until("Puzzle f1");
}

#[test]
fn a_packed_table_is_read_and_is_waited_for() {
    let mut app = App::new();
    app.write("puzzles.csv.zst", zstd::encode_all(PUZZLES.as_bytes(), 0).unwrap()).keys(":train⏎ puzzles.csv.zst⏎ ⏎");
    assert!(app.model.is_busy());
    assert!(!app.until("Your move").model.is_busy());
}

#[test]
fn a_filter_is_applied_and_a_bad_one_is_explained() {
    let mut app = with_puzzles();
    app.keys(":train⏎ puzzles.csv⏎ ⇥ hard⏎").shows("\"hard\" is not a rating").keys("⌫⌫⌫⌫ 1000⏎").until("Drill 1/1");
    app.keys("⎋ :train⏎ puzzles.csv⏎ frok⏎").until("No exercise has");
}

#[test]
fn a_retry_hides_the_answer_until_it_is_asked_for() {
    let mut app = App::new();
    app.paste(REVIEWED).keys("l ,");
    let (fen, moves) = (app.fen(), app.movetext());
    app.keys(":retry⏎").until("Your move").tells("White played 3.Qxe5+ here, a blunder").hides("Qe2").hides("Moves");
    assert_eq!(app.model.screen().panels.len(), 1);
    app.play("Qxf7").until("try again").tells("Kxf7").hides("Qe2");
    app.keys("i").tells("left a piece hanging").keys("i i").tells("The answer is Qe2");
    app.play("Qe2").tells("Solved! Qxe5+ loses the queen").keys("⏎");
    assert_eq!((app.fen(), app.movetext()), (fen, moves));
}

#[test]
fn a_move_of_an_unreviewed_game_can_be_retried_if_it_is_bad() {
    let mut app = App::new();
    app.keys(":retry⏎").shows("Go to the move").play("f3 e5 g4 Qh4").keys(":retry⏎").until("nothing to retry");
    app.keys(", :retry⏎").until("Your move").tells("White played 2.g4 here, a blunder");
}

#[test]
fn each_recurring_mistake_opens_its_drill() {
    let mut app = App::new();
    app.write("club.pgn", REVIEWED).keys(":recurring⏎ club.pgn⏎").until("Junior board").keys("⏎");
    app.shows("Left a piece hanging in 2 of 3 games").keys("⏎").shows("Drill 1/2");
}

#[test]
fn after_the_last_mistake_a_retry_starts_from_the_first() {
    let mut app = App::new();
    app.paste(REVIEWED).keys("Y").until("Your move").shows("Retry 1/2").tells("White played 2.Qh5 here");
}

#[test]
fn drills_that_arrive_under_a_dialog_wait_for_it() {
    let mut app = with_puzzles();
    app.play("e4").keys(":train⏎ puzzles.csv⏎ ⏎ ; Mine");
    let (job, _) = app.last_job::<ReadBatch>();
    app.send(answer::<ReadBatch>(job, Ok(Batch::Lesson(lessons()[0].clone())))).hides("The board");
    assert!(!app.model.is_busy());
    assert_eq!(app.keys("⏎").shows("The board").keys("⎋").movetext(), "1. e4 {Mine} *");
}

#[test]
fn themes_are_told_in_words() {
    let mut app = with_puzzles();
    app.keys(":train⏎ puzzles.csv⏎ mate␣in␣1⏎").until("Your move").play("Ra8").tells("Themes: mate, mate in 1");
}
