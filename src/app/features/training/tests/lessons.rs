use std::time::Duration;

use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::coach::training::{Ruling, Stage};

fn first_lesson() -> App {
    let mut app = App::new();
    app.click_on("Learn to play").until("The board").keys("⏎");
    app
}

#[test]
fn a_newcomer_makes_a_first_move_as_the_lesson_says() {
    let mut app = first_lesson();
    app.select("e2").select("e3").tells("That is one square").shows("try again");
    app.keys("⏎ ↑ ↑ ⏎").tells("Well done! That was your first move").click_on("next step").shows("2/4 The board");
    app.keys(HINT)
        .tells("Hint: Move the pawn on d2")
        .keys(HINT)
        .tells("The answer is d3")
        .drag("d2", "d3")
        .tells("Well done");
}

#[test]
fn every_lesson_is_played_to_its_end_and_is_whole_at_80x24() {
    let mut app = first_lesson();
    while app.model.features.training.run.is_some() {
        app.pass(Duration::from_secs(1));
        let (text, position) = (app.task().attempt.text(), *app.task().attempt.position());
        let advice = app.task().attempt.screen_advice();
        app.tells(&text).tells(&advice);
        if app.task().attempt.stage() == Stage::Solved {
            app.keys("⏎");
            continue;
        }
        if app.task().attempt.exercise.goal.is_some() {
            let prompt = app.task().attempt.first_text();
            app.tells(&prompt).keys("S");
            continue;
        }
        let answer = app.task().attempt.answer().unwrap();
        let attempt = &app.task().attempt;
        let wrong_moves = position.legal_moves().filter_map(|mv| match attempt.clone().try_move(mv) {
            Some(Ruling::Wrong(rebuke)) => Some((rebuke.why, mv)),
            _ => None,
        });
        if let Some((why, mv)) = wrong_moves.max_by_key(|wrong| wrong.0.len()) {
            app.play(&position.san(mv)).tells(&why);
        }
        app.play(&position.san(answer));
    }
    app.shows("Back at your game").resize(80, 60).keys(LESSONS).until("Starting a game");
    let (screen, is_done) = (app.keys("↑").screen(), |line: &&str| line.contains(" done "));
    let is_listed_as_done = |title: &str| screen.lines().filter(is_done).any(|line| line.contains(title));
    assert!(is_listed_as_done("Starting a game") && is_listed_as_done("Skewers"), "{screen}");
}

#[test]
fn the_users_game_waits_untouched_during_a_lesson() {
    let mut app = App::new();
    app.play("e4 e5 Nf3").keys(UNDO).keys(FLIP);
    let before = app.keys("⎋").screen();
    app.keys(LESSONS).until("The rook").keys("↓ ⏎").play("Rd7").keys(SAVE).shows("Not during an exercise");
    app.paste("1. d4 d5").shows("Not during an exercise").keys("⎋ ⎋");
    assert_eq!(app.screen(), before);
    assert_eq!(app.keys(REDO).movetext(), "1. e4 e5 2. Nf3 *");
}

#[test]
fn the_users_game_survives_a_crash_during_a_lesson() {
    let mut app = App::new();
    app.play("e4 e5 Nf3").keys(LESSONS).until("The rook").keys("⏎").play("e4");
    assert_eq!(app.crash_and_restart().movetext(), "1. e4 e5 2. Nf3 *");
}

#[test]
fn a_long_note_in_a_coachs_lesson_can_be_read_whole() {
    let mut app = App::new();
    app.write("long.pgn", format!("[Lesson \"Ours\"]\n\n{{{} finally}} 1. e4 *", "word ".repeat(150)));
    app.train("long.pgn").keys("⏎").until("1/1 Ours").hides("finally").keys("⇥ ⏎").shows("finally");
}

#[test]
fn the_cursor_follows_a_typed_move() {
    let mut app = App::new();
    const SKIP: &str = "S";
    app.keys(LESSONS).until("The rook").keys("↓ ⏎").keys(SKIP).play("Rg2").keys("⏎ ↑↑↑↑ ⏎").tells("Well done");
}

#[test]
fn in_the_dialogue_no_lesson_speaks_of_keys_or_the_mouse() {
    let mut app = first_lesson();
    app.model.core.keymap = crate::app::core::Keymap::of_names();
    let line = |app: &mut App, text: &str| _ = app.send(crate::app::Msg::Line(text.into()));
    line(&mut app, "undo");
    line(&mut app, "e3");
    while app.model.features.training.run.is_some() {
        let said = app.panel_text() + &app.model.core.message.text;
        for word in ["Enter", "arrow", "click", "mouse", "Pick it up", "Press", "select"] {
            assert!(!said.contains(word), "{said}");
        }
        let attempt = &app.pass(Duration::from_secs(1)).task().attempt;
        let answer = attempt.answer().filter(|_| attempt.stage() == Stage::Asking);
        let text = answer.map_or("next".into(), |mv| attempt.position().san(mv));
        line(&mut app, &text);
    }
}
