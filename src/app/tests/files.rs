//! The file dialog, its questions, and recovery.

use std::sync::Arc;

use super::App;
use super::keys::*;
use crate::storage::failing::{FAILURE, FailingDisk};

const THREE: &str = "[White \"One\"]\r\n\r\n1.e4   *\r\n\r\n[White \"Two\"]\r\n\r\n1. d4 *\r\n\r\n[White \"Broken\"]\r\n\r\n1. c4 Ke3 2. g3 *\r\n";

#[test]
fn a_saved_game_of_ten_moves_replays_identically_in_every_format() {
    for name in ["g.pgn", "g.json", "g.txt"] {
        let mut app = App::new();
        app.play("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5 Nbd7 O-O-O");
        let (moves, fen) = (app.movetext(), app.fen());
        app.keys(SAVE).shows("game-2026-03-09.pgn").play(name).shows("Saved g.");
        app.keys(RESTART).keys(OPEN).play(name).shows("Opened g.");
        assert_eq!((app.movetext(), app.fen()), (moves, fen), "{name}");
    }
}

#[test]
fn save_asks_for_a_name_once_and_adds_the_ending() {
    let mut app = App::new();
    app.play("e4")
        .save_under("club")
        .shows("Saved club.pgn")
        .play("e5")
        .shows("*club.pgn")
        .keys(SAVE)
        .shows("Saved")
        .hides("*club");
    assert!(app.read("club.pgn").contains("1. e4 e5 *"));
}

fn with_a_folder_of_games() -> App {
    let mut app = App::new();
    app.write("spring/round1.pgn", "[White \"Ann\"]\n\n1. b3 *").write("summer.pgn", "1. g3 *").write("notes.doc", "");
    app
}

#[test]
fn the_dialog_lists_only_folders_and_games() {
    with_a_folder_of_games().keys(OPEN).shows("spring/").shows("summer.pgn").shows("The Opera Game").hides("notes.doc");
}

#[test]
fn a_path_is_filtered_completed_and_previewed_as_it_is_typed() {
    let mut app = with_a_folder_of_games();
    app.keys(OPEN).types("~/sp").hides("summer").keys("⇥").types("r").shows("Ann - ?").keys("⏎").shows("1. b3");
}

#[test]
fn the_dialog_offers_a_recent_file() {
    with_a_folder_of_games().open("spring/round1.pgn").keys(OPEN).shows("recent");
}

#[test]
fn after_a_name_that_is_missing_another_can_be_typed() {
    let mut app = with_a_folder_of_games();
    app.open("spring/round1.pgn").keys(OPEN).enter("..").enter("missing").shows("missing:").shows("Name");
    app.keys(ERASE_LINE).enter("opera").keys(FORWARD).shows("1.e4");
}

#[test]
fn a_file_that_is_no_game_leaves_the_dialog_open_and_the_game_untouched() {
    let mut app = App::new();
    app.write("page.pgn", "<html>Not found</html>").play("e4").open("page").shows("page.pgn:1").shows("Name");
    assert_eq!(app.movetext(), "1. e4 *");
}

#[test]
fn saving_one_game_of_many_leaves_the_others_byte_for_byte() {
    let mut app = App::new();
    app.write("all.pgn", THREE)
        .open("all")
        .until("Broken")
        .keys("↓ ⏎")
        .until("Opened game 2")
        .play("d5")
        .keys(SAVE)
        .shows("game 2 of 3");
    let (saved, (first, rest)) = (app.read("all.pgn"), THREE.split_once("[White \"Two\"]\r\n\r\n1. d4 *").unwrap());
    assert!(saved.starts_with(first) && saved.ends_with(rest) && saved.contains("1. d4 d5 *\r\n"), "{saved}");
}

#[test]
fn a_broken_game_opens_up_to_its_bad_move_and_is_replaced_only_after_a_question() {
    let mut app = App::new();
    app.write("g.pgn", "[White \"Broken\"]\n\n1. c4 Ke3 *\n").open("g.pgn").shows("line 3").shows("1. c4");
    app.model.core.close_dialogs(None);
    app.play("e5").keys(SAVE).shows("only partly read");
    assert!(app.keys("⎋").read("g.pgn").contains("Ke3"));
    assert!(app.keys(SAVE).keys(REPLACE).read("g.pgn").contains("1. c4 e5"));
}

fn saving_over_three_games() -> App {
    let mut app = App::new();
    app.write("all.pgn", THREE).play("a3").save_under("all").shows("with 3 games");
    app
}

#[test]
fn enter_at_the_question_about_an_existing_file_returns_to_the_name_and_leaves_the_file() {
    assert_eq!(saving_over_three_games().keys("⏎").shows("Name").read("all.pgn"), THREE);
}

#[test]
fn a_game_is_appended_to_an_existing_file_when_that_is_the_answer() {
    const APPEND: &str = "a";
    assert!(saving_over_three_games().keys(APPEND).shows("game 4 of 4").read("all.pgn").starts_with(THREE));
}

#[test]
fn save_as_replaces_an_existing_file_when_that_is_the_answer() {
    let mut app = App::new();
    app.write("all.pgn", THREE).play("a3").run("save-as").enter("all").keys(REPLACE);
    assert!(!app.read("all.pgn").contains("Two"));
}

#[test]
fn a_file_changed_by_someone_else_is_never_overwritten_unasked() {
    let mut app = App::new();
    app.play("e4")
        .save_under("g")
        .play("e5")
        .write("g.pgn", "[White \"Other\"]\n\n1. d4 *\n")
        .keys(SAVE)
        .shows("The file has changed");
    const RELOAD: &str = "r";
    assert!(app.keys(RELOAD).shows("1. d4").read("g.pgn").contains("Other"));
    assert_eq!(app.keys(UNDO).movetext(), "1. e4 e5 *");
}

#[test]
fn a_format_that_drops_something_says_so_first() {
    let mut app = App::new();
    app.play("e4").comment("Note").save_under("g.txt").shows("drops").shows("comments").keys("⎋");
    assert!(!app.path("g.txt").exists());
}

#[test]
fn a_failure_at_any_step_of_a_save_is_on_screen_and_loses_nothing() {
    for step in 0.. {
        let (mut app, disk) = (App::new(), Arc::new(FailingDisk::from(step)));
        let old = app.play("e4").save_under("g").play("e5").read("g.pgn");
        app.workers.disk = disk.clone();
        app.keys(SAVE);
        let now = app.read("g.pgn");
        if app.model.core.tab.document.sheet().is_modified() {
            assert!(
                app.model.core.message.text.to_lowercase().contains(FAILURE)
                    && (now == old || now == old.replace("e4 *", "e4 e5 *")),
                "step {step}"
            );
            assert_eq!(app.shows("Not saved").keys("⎋").movetext(), "1. e4 e5 *");
        } else {
            assert!(now.contains("1. e4 e5 *") && step > 3);
            break;
        }
    }
}

#[test]
fn a_recovery_file_that_cannot_be_written_is_reported() {
    let mut app = App::in_home(Arc::new(tempfile::TempDir::new().unwrap()), Arc::new(FailingDisk::from(0)));
    app.play("e4")
        .shows("Unsaved work is not protected")
        .play("e5")
        .shows("NOT PROTECTED")
        .keys(QUIT)
        .hides("next time");
}

const INTERRUPT: &str = "^C";

#[test]
fn quitting_asks_nothing_when_nothing_is_unsaved() {
    const EXIT_BY_MENU: &str = "m e";
    assert!(App::new().play("q").has_quit() && App::new().keys(EXIT_BY_MENU).has_quit());
}

#[test]
fn escape_calls_off_quitting() {
    assert!(!App::new().play("e4").keys(QUIT).shows("unsaved changes").keys("⎋ ⎋").has_quit());
}

#[test]
fn work_that_is_saved_on_quitting_is_not_recovered() {
    let mut app = App::new();
    app.play("e4").keys(INTERRUPT).keys(SAVE_FIRST).enter("g");
    assert!(app.has_quit() && app.read("g.pgn").contains("1. e4"));
    app.crash_and_restart().hides("Recovered");
}

#[test]
fn unsaved_work_outlasts_quitting_unless_it_is_discarded() {
    const KEEP: &str = "k";
    for (answer, expected) in [(DISCARD, "*"), (KEEP, "1. e4 *"), (INTERRUPT, "1. e4 *")] {
        let mut app = App::new();
        assert!(app.play("e4 quit").keys(answer).has_quit());
        assert_eq!(app.crash_and_restart().movetext(), expected);
    }
}

#[test]
fn starting_another_game_asks_about_unsaved_work() {
    let mut app = App::new();
    app.play("e4")
        .keys(NEW_GAME)
        .shows("unsaved changes")
        .keys(SAVE_FIRST)
        .enter("mine")
        .keys("⏎")
        .shows("New game")
        .hides("1. e4");
    assert!(app.read("mine.pgn").contains("1. e4"));
}

#[test]
fn recovery_brings_back_the_place_and_the_file() {
    let mut app = App::new();
    app.play("e4 e5").save_under("g").keys(BACK).play("c5");
    app.crash_and_restart().shows("Recovered").shows("variation").keys(SAVE).shows("Saved g.pgn");
}

#[test]
fn recovery_brings_back_the_draft_and_the_covered_game() {
    let mut app = App::new();
    app.play("e4 e5").keys(BACK).play("c5").save_under("g").play("Nf3");
    app.paste("4k3/8/8/8/8/8/4P3/4K3 w - -").keys(SET_UP).types("Q");
    let mut app = app.crash_and_restart();
    assert_eq!(app.shows("Set up").fen(), "4k3/8/8/8/8/8/4Q3/4K3 w - - 0 1");
    assert_eq!(app.keys("⎋").keys(UNDO).movetext(), "1. e4 e5 (1... c5 2. Nf3) *");
}

#[test]
fn quitting_names_a_covered_game() {
    App::new().play("e4").keys(RESTART).keys(QUIT).shows("An earlier game is unsaved");
}

#[test]
fn quitting_names_a_draft_position() {
    App::new()
        .play("e4")
        .keys(SET_UP)
        .keys(CLEAR_BOARD)
        .keys("⎋")
        .keys(QUIT)
        .shows("unsaved changes")
        .shows("A position that");
}

#[test]
fn quitting_keeps_a_comment_that_is_being_typed() {
    let mut app = App::new();
    assert!(!app.play("e4").save_under("g").keys(COMMENT).types("Note").keys(QUIT).has_quit());
    assert_eq!(app.crash_and_restart().movetext(), "1. e4 {Note} *");
}
