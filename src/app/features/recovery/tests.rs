use std::time::Duration;

use super::KeepWork;
use crate::app::Msg;
use crate::app::core::Search;
use crate::app::tests::keys::*;
use crate::app::tests::{App, answer};

const VERSION_1: &str = include_str!("../../../../tests/fixtures/stored/recovery-1.json");

#[test]
fn every_unsaved_tab_comes_back_with_the_same_one_in_front() {
    let mut app = App::new();
    app.play("e4").keys(NEW_TAB).play("d4").keys(NEW_TAB).play("c4").keys(PREVIOUS_TAB);
    let mut app = app.crash_and_restart();
    assert_eq!(app.shows("in 3 tabs").movetext(), "1. d4 *");
    assert_eq!(app.keys(NEXT_TAB).movetext(), "1. c4 *");
}

#[test]
fn undo_and_redo_come_back() {
    let mut app = App::new();
    app.play("e4 e5 Nf3").comment("Good").keys(BACK).keys(CUT).play("f4").keys(UNDO);
    let mut app = app.crash_and_restart();
    assert_eq!(app.keys(REDO).movetext(), "1. e4 e5 2. f4 *");
    assert_eq!(app.repeat(UNDO, 2).shows("Undid deleting").movetext(), "1. e4 e5 2. Nf3 {Good} *");
}

#[test]
fn undoing_back_to_the_saved_game_leaves_nothing_to_save() {
    let mut app = App::new();
    app.play("e4").save_under("g").play("e5");
    app.crash_and_restart().shows("*g.pgn").keys(UNDO).shows("g.pgn").hides("*g.pgn");
}

#[test]
fn a_covered_game_comes_back_with_its_file() {
    let mut app = App::new();
    app.play("e4").save_under("g").play("e5").keys(RESTART);
    assert!(app.crash_and_restart().keys(UNDO).keys(SAVE).shows("Saved g.pgn").read("g.pgn").contains("1. e4 e5"));
}

#[test]
fn a_covered_game_comes_back_with_its_opponent() {
    let mut app = App::new();
    app.hold::<Search>().keys(PLAY_COMPUTER).keys("⏎").play("e4").paste("4k3/8/8/8/8/8/4P3/4K3 w - -");
    app.crash_and_restart().keys(UNDO).shows("The computer waits").keys(PAUSE).until("White to move");
}

#[test]
fn a_comment_that_was_being_typed_comes_back_in_its_box() {
    let mut app = App::new();
    app.play("e4 e5").save_under("g").keys(BACK).keys(COMMENT).types("Half a");
    let mut app = app.crash_and_restart();
    assert_eq!(app.shows("Comment on 1.e4").enter(" thought").movetext(), "1. e4 {Half a thought} 1... e5 *");
}

#[test]
fn a_form_that_was_being_filled_in_comes_back() {
    let mut app = App::new();
    app.keys(TAGS).fill("White", "Ann").fill("Black", "Bo");
    app.crash_and_restart().shows("Players and tags").keys("⏎").shows("● Ann").shows("○ Bo");
}

#[test]
fn a_form_behind_a_question_is_filled_in_once_that_is_answered() {
    let mut app = App::new();
    app.play("e4").keys(NEW_GAME).keys(DISCARD).fill("White's name", "Ann");
    app.crash_and_restart().shows("unsaved changes").keys(DISCARD).keys("⏎").shows("● Ann");
}

#[test]
fn a_form_that_was_cancelled_leaves_nothing_to_recover() {
    let mut app = App::new();
    app.keys(TAGS).fill("White", "Ann").keys("⎋");
    app.crash_and_restart().hides("Recovered");
}

#[test]
fn a_file_of_the_first_release_opens_whole() {
    let mut app = App::new();
    app.write(".local/state/tabiya/recovery/1.json", VERSION_1);
    let mut app = app.crash_and_restart();
    assert_eq!(app.shows("Recovered").shows("Set up").fen(), "8/8/8/8/8/8/8/4K3 w - - 0 1");
    assert_eq!(app.keys("⎋").shows("paused").shows("*club.pgn").shows("09:41").movetext(), "1. e4 e5 *");
    assert!(app.keys(UNDO).fen().starts_with("8/8/8/8/8/8/8/QQ5p"));
    assert!(app.keys(UNDO).movetext().contains("White wins."));
}

#[test]
fn recovering_by_hand_adds_tabs_and_leaves_no_copy_waiting() {
    let mut earlier = App::new();
    earlier.play("e4");
    let mut app = App::in_home(earlier.home.clone(), earlier.workers.disk.clone());
    drop(earlier);
    assert_eq!(app.play("d4").run("recover").shows("1 *New game").movetext(), "1. e4 *");
    app.crash_and_restart().shows("in 2 tabs").hides("waiting");
}

fn with_a_failed_write() -> App {
    let mut app = App::new();
    let (write, _) = app.hold::<KeepWork>().play("e4").last_job::<KeepWork>();
    app.send(answer::<KeepWork>(write, Err("The disk is full".into()))).shows("NOT PROTECTED");
    app
}

#[test]
fn a_failed_write_is_tried_again_at_rest() {
    let mut app = with_a_failed_write();
    let (failed, due) = (app.last_job::<KeepWork>().0, app.model.deadline().unwrap());
    let (retry, _) = app.pass(due).last_job::<KeepWork>();
    assert_ne!(retry, failed);
    app.send(answer::<KeepWork>(retry, Ok(()))).shows("protected again").pass(Duration::from_secs(60));
    assert_eq!(app.model.deadline(), None);
}

#[test]
fn a_failed_write_is_tried_again_as_the_program_ends() {
    let mut app = with_a_failed_write();
    let (failed, _) = app.last_job::<KeepWork>();
    let (retry, KeepWork(work)) = app.send(Msg::Ending).last_job();
    assert!(retry != failed && work.is_some());
}
