//! The file dialog, its questions, and recovery.

use std::sync::Arc;

use super::App;
use crate::storage::failing::{FAILURE, FailingDisk};

const THREE: &str = "[White \"One\"]\r\n\r\n1.e4   *\r\n\r\n[White \"Two\"]\r\n\r\n1. d4 *\r\n\r\n[White \"Broken\"]\r\n\r\n1. c4 Ke3 2. g3 *\r\n";

#[test]
fn a_saved_game_of_ten_moves_replays_identically_in_every_format() {
    for name in ["g.pgn", "g.json", "g.txt"] {
        let mut app = App::new();
        app.play("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5 Nbd7 O-O-O");
        let (moves, fen) = (app.movetext(), app.fen());
        app.keys("^S").shows("game-2026-03-09.pgn").play(name).shows("Saved g.");
        app.keys("m r ^O").play(name).shows("Opened g.");
        assert_eq!((app.movetext(), app.fen()), (moves, fen), "{name}");
    }
}

#[test]
fn save_asks_for_a_name_once_and_adds_the_ending() {
    let mut app = App::new();
    app.play("e4")
        .keys("^S club⏎")
        .shows("Saved club.pgn")
        .play("e5")
        .shows("*club.pgn")
        .keys("^S")
        .shows("Saved")
        .hides("*club");
    assert!(app.read("club.pgn").contains("1. e4 e5 *"));
}

#[test]
fn the_dialog_filters_completes_previews_and_walks_folders() {
    let mut app = App::new();
    app.write("spring/round1.pgn", "[White \"Ann\"]\n\n1. b3 *").write("summer.pgn", "1. g3 *").write("notes.doc", "");
    app.keys("^O").shows("spring/").shows("summer.pgn").shows("The Opera Game").hides("notes.doc");
    app.keys("~/sp").hides("summer").keys("⇥ r").shows("Ann - ?").keys("⏎").shows("1. b3");
    app.keys("^O")
        .shows("recent")
        .keys("..⏎ missing⏎")
        .shows("missing:")
        .shows("Name")
        .keys("^U opera⏎ .")
        .shows("1.e4");
}

#[test]
fn a_file_that_is_no_game_leaves_the_dialog_open_and_the_game_untouched() {
    let mut app = App::new();
    app.write("page.pgn", "<html>Not found</html>").play("e4").keys("^O page⏎").shows("page.pgn:1").shows("Name");
    assert_eq!(app.movetext(), "1. e4 *");
}

#[test]
fn saving_one_game_of_many_leaves_the_others_byte_for_byte() {
    let mut app = App::new();
    app.write("all.pgn", THREE)
        .keys("^O all⏎")
        .until("Broken")
        .keys("↓ ⏎")
        .until("Opened game 2")
        .play("d5")
        .keys("^S")
        .shows("game 2 of 3");
    let (saved, (first, rest)) = (app.read("all.pgn"), THREE.split_once("[White \"Two\"]\r\n\r\n1. d4 *").unwrap());
    assert!(saved.starts_with(first) && saved.ends_with(rest) && saved.contains("1. d4 d5 *\r\n"), "{saved}");
}

#[test]
fn a_broken_game_opens_up_to_its_bad_move_and_is_replaced_only_after_a_question() {
    let mut app = App::new();
    app.write("g.pgn", "[White \"Broken\"]\n\n1. c4 Ke3 *\n").keys("^O g.pgn⏎").shows("line 3").shows("1. c4");
    app.model.core.close_dialogs(None);
    app.play("e5").keys("^S").shows("only partly read");
    assert!(app.keys("⎋").read("g.pgn").contains("Ke3"));
    assert!(app.keys("^S r").read("g.pgn").contains("1. c4 e5"));
}

#[test]
fn an_existing_file_is_replaced_or_appended_to_only_after_a_question() {
    let mut app = App::new();
    app.write("all.pgn", THREE).play("a3").keys("^S all⏎").shows("with 3 games").keys("⏎").shows("Name");
    assert_eq!(app.read("all.pgn"), THREE);
    assert!(app.keys("⏎ a").shows("game 4 of 4").read("all.pgn").starts_with(THREE));
    assert!(!app.keys(":save-as⏎ all⏎ r").read("all.pgn").contains("Two"));
}

#[test]
fn a_file_changed_by_someone_else_is_never_overwritten_unasked() {
    let mut app = App::new();
    app.play("e4")
        .keys("^S g⏎")
        .play("e5")
        .write("g.pgn", "[White \"Other\"]\n\n1. d4 *\n")
        .keys("^S")
        .shows("The file has changed");
    assert!(app.keys("r").shows("1. d4").read("g.pgn").contains("Other"));
    assert_eq!(app.keys("u").movetext(), "1. e4 e5 *");
}

#[test]
fn a_format_that_drops_something_says_so_first() {
    let mut app = App::new();
    app.play("e4").keys(";Note⏎ ^S g.txt⏎").shows("drops").shows("comments").keys("⎋");
    assert!(!app.path("g.txt").exists());
}

#[test]
fn a_failure_at_any_step_of_a_save_is_on_screen_and_loses_nothing() {
    for step in 0.. {
        let (mut app, disk) = (App::new(), Arc::new(FailingDisk::from(step)));
        let old = app.play("e4").keys("^S g⏎").play("e5").read("g.pgn");
        app.workers.disk = disk.clone();
        app.keys("^S");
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
        .keys("^Q")
        .hides("next time");
}

#[test]
fn quitting_asks_only_about_unsaved_work() {
    assert!(App::new().play("q").has_quit() && App::new().keys("m e").has_quit());
    let mut app = App::new();
    assert!(!app.play("e4").keys("^Q").shows("unsaved changes").keys("⎋ ⎋").has_quit());
    assert!(app.keys("^C s g⏎").has_quit() && app.read("g.pgn").contains("1. e4"));
    app.crash_and_restart().hides("Recovered");
    for (answer, expected) in [("d", "*"), ("k", "1. e4 *"), ("^C", "1. e4 *")] {
        let mut app = App::new();
        assert!(app.play("e4 quit").keys(answer).has_quit());
        assert_eq!(app.crash_and_restart().movetext(), expected);
    }
}

#[test]
fn starting_another_game_asks_about_unsaved_work() {
    let mut app = App::new();
    app.play("e4").keys("^N").shows("unsaved changes").keys("s mine⏎ ⏎").shows("New game").hides("1. e4");
    assert!(app.read("mine.pgn").contains("1. e4"));
}

#[test]
fn recovery_brings_back_the_place_the_file_the_covered_game_and_the_draft() {
    let mut app = App::new();
    app.play("e4 e5").keys("^S g⏎ ,").play("c5");
    let mut app = app.crash_and_restart();
    app.shows("Recovered").shows("variation").keys("^S").shows("Saved g.pgn");
    app.play("Nf3").paste("4k3/8/8/8/8/8/4P3/4K3 w - -").keys("s Q");
    let mut app = app.crash_and_restart();
    assert_eq!(app.shows("Set up").fen(), "4k3/8/8/8/8/8/4Q3/4K3 w - - 0 1");
    assert_eq!(app.keys("⎋ u").movetext(), "1. e4 e5 (1... c5 2. Nf3) *");
}

#[test]
fn quitting_names_all_that_would_be_lost() {
    App::new().play("e4").keys("m r ^Q").shows("An earlier game is unsaved");
    App::new().play("e4").keys("s c ⎋ ^Q").shows("unsaved changes").shows("A position that");
    let mut app = App::new();
    assert!(!app.play("e4").keys("^S g⏎ ;Note ^Q").has_quit());
    assert_eq!(app.crash_and_restart().movetext(), "1. e4 {Note} *");
}
