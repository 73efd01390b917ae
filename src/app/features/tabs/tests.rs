use std::time::Duration;

use crate::app::tests::App;
use crate::app::tests::keys::*;

const OPEN_OPERA_GAME: &str = "^O opera⏎";
const MERGE_THE_OTHER_TAB: &str = ":merge⏎ ⏎";

fn two_unsaved_tabs() -> App {
    let mut app = App::new();
    app.play("e4 e5").keys(NEW_TAB).play("d4");
    app
}

#[test]
fn the_strip_shows_only_with_two_tabs() {
    let mut app = App::new();
    app.hides("1 New game").keys(NEW_TAB).shows("1 New game").shows("2 New game").keys(CLOSE_TAB).hides("1 New game");
}

#[test]
fn opening_over_unsaved_work_takes_a_new_tab() {
    let mut app = App::new();
    app.play("e4").keys(OPEN_OPERA_GAME).shows("1 *New game").shows("Morphy");
    assert_eq!(app.keys(NEXT_TAB).movetext(), "1. e4 *");
}

#[test]
fn opening_over_saved_work_stays_in_the_tab() {
    let mut app = App::new();
    app.play("e4").save_under("mine").keys(OPEN_OPERA_GAME).shows("Morphy");
    assert_eq!(app.model.core.tab_count(), 1);
}

#[test]
fn a_game_from_the_explorer_opens_beside_even_saved_preparation() {
    let mut app = App::new();
    app.write("masters.pgn", "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 c5 1-0\n\n1. d4 *")
        .play("e4")
        .save_under("prep");
    app.keys(EXPLORER)
        .types("c")
        .enter("masters.pgn")
        .until("Ann - Bo")
        .click_on("Ann - Bo")
        .until("in a new tab")
        .shows("1 prep.pgn");
}

#[test]
fn each_tab_has_its_own_undo() {
    let mut app = two_unsaved_tabs();
    assert_eq!(app.keys(NEXT_TAB).keys(UNDO).movetext(), "1. e4 *");
    assert_eq!(app.keys(NEXT_TAB).keys(REDO).shows("Nothing to redo").movetext(), "1. d4 *");
}

#[test]
fn each_tab_saves_to_its_own_file() {
    let mut app = two_unsaved_tabs();
    app.save_under("queen").keys(NEXT_TAB).save_under("king").keys(NEXT_TAB).play("d5").keys(SAVE);
    assert!(app.read("queen.pgn").contains("1. d4 d5") && app.read("king.pgn").contains("1. e4 e5"));
}

#[test]
fn a_click_on_the_strip_brings_a_tab_forward() {
    assert_eq!(two_unsaved_tabs().click_on("1 *New game").movetext(), "1. e4 e5 *");
}

#[test]
fn the_tab_in_front_is_in_the_strip_however_many_there_are() {
    let mut app = App::new();
    app.keys(&NEW_TAB.repeat(29)).shows("30 New game").keys(NEXT_TAB).shows(" 1 New game");
}

#[test]
fn closing_a_tab_asks_about_its_unsaved_work() {
    let mut app = two_unsaved_tabs();
    assert_eq!(app.keys(CLOSE_TAB).shows("unsaved changes").keys(DISCARD).movetext(), "1. e4 e5 *");
}

#[test]
fn closing_the_last_tab_leaves_an_empty_board() {
    assert_eq!(App::new().keys(OPEN_OPERA_GAME).keys(CLOSE_TAB).hides("● Morphy").movetext(), "*");
}

#[test]
fn a_clock_stands_still_behind_another_tab() {
    let mut app = App::new();
    app.keys(NEW_GAME)
        .fill("Clock", "1")
        .keys("⏎")
        .play("e4")
        .pass(Duration::from_secs(10))
        .keys(NEW_TAB)
        .pass(Duration::from_secs(600));
    app.keys(NEXT_TAB).shows("00:50");
}

#[test]
fn a_draft_waits_in_its_tab() {
    let mut app = App::new();
    app.keys(SET_UP)
        .keys(CLEAR_BOARD)
        .types("K")
        .keys(NEW_TAB)
        .hides("Setting up")
        .play("e4")
        .keys(NEXT_TAB)
        .shows("Set up")
        .shows("no king");
}

#[test]
fn quitting_names_every_tab_that_is_unsaved() {
    two_unsaved_tabs().keys(NEW_TAB).keys(QUIT).shows("Tab 1, New game").shows("Tab 2, New game").hides("Tab 3,");
}

#[test]
fn quitting_can_save_each_tab_in_turn() {
    let mut app = two_unsaved_tabs();
    assert!(!app.keys(QUIT).keys(SAVE_FIRST).enter("king").has_quit());
    assert!(app.enter("queen").has_quit());
    assert!(app.read("king.pgn").contains("1. e4 e5") && app.read("queen.pgn").contains("1. d4"));
}

#[test]
fn another_tabs_game_is_merged_as_variations_with_its_notes_and_a_credit() {
    let mut app = App::new();
    app.paste("[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"2024.01.02\"]\n\n1. e4 {[%clk 0:01:00] Best.} c5 2. c3 1-0");
    app.keys(NEW_TAB).play("e4 e5").keys(MERGE_THE_OTHER_TAB).shows("adding 2 moves");
    assert_eq!(app.movetext(), "1. e4 {Best.} 1... e5 (1... c5 2. c3 {1-0 Ann - Bo, 2024}) *");
}

#[test]
fn a_merge_is_undone_in_one_step() {
    assert_eq!(two_unsaved_tabs().keys(MERGE_THE_OTHER_TAB).shows("Merged").keys(UNDO).movetext(), "1. d4 *");
}

#[test]
fn a_merge_never_lengthens_the_main_line() {
    let mut app = App::new();
    app.play("e4 e5 Nf3").keys(NEW_TAB).play("e4 e5").keys(MERGE_THE_OTHER_TAB);
    assert_eq!(app.movetext(), "1. e4 e5 (1... e5 2. Nf3) *");
}

#[test]
fn a_game_from_a_position_is_merged_where_that_position_stands() {
    let mut app = App::from_fen("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    app.play("c5").keys(NEW_TAB).play("e4 e5").keys(MERGE_THE_OTHER_TAB);
    assert_eq!(app.movetext(), "1. e4 e5 (1... c5) *");
}

#[test]
fn a_game_with_no_position_in_common_is_not_merged() {
    let mut app = App::from_fen("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
    assert_eq!(
        app.keys(NEW_TAB).play("e4").keys(MERGE_THE_OTHER_TAB).shows("no position in common").movetext(),
        "1. e4 *"
    );
}

#[test]
fn tabs_of_one_name_are_told_apart_in_the_lists() {
    let mut app = two_unsaved_tabs();
    app.run("tabs").shows("to 1...e5, unsaved, tab 1").shows("to 1.d4, unsaved, tab 2").keys("⎋");
    app.keys(NEW_TAB).run("merge").shows("to 1...e5, unsaved, tab 1").shows("to 1.d4, unsaved, tab 2");
}

#[test]
fn a_blank_tab_is_nothing_to_merge() {
    App::new().keys(NEW_TAB).play("e4").run("merge").shows("No other tab has a game");
}

#[test]
fn a_player_with_no_name_is_called_by_colour() {
    App::new().paste("[Black \"Bo\"]\n\n1. e4 *").keys(NEW_TAB).shows("White - Bo");
}

#[test]
fn quitting_counts_the_unsaved_tabs_that_it_has_no_room_to_name() {
    let mut app = App::new();
    app.repeat(&format!("e4⏎ {NEW_TAB}"), 20).keys(QUIT);
    app.shows("unsaved work in 20 tabs").shows("Tab 12, New game.").shows("… and more").shows("Save each and exit");
}

#[test]
fn quitting_tells_of_a_covered_game_in_any_tab() {
    App::new().play("e4").keys(RESTART).keys(NEW_TAB).keys(QUIT).shows("Tab 1, New game: An earlier game is unsaved");
}

#[test]
fn saving_each_tab_says_whose_name_it_asks_for() {
    let mut app = two_unsaved_tabs();
    app.keys(QUIT).keys(SAVE_FIRST).shows("Save tab 1, New game").enter("king").shows("Save tab 2, New game");
}

#[test]
fn two_games_of_one_file_are_saved_from_two_tabs() {
    let mut app = App::new();
    app.write("both.pgn", "1. e4 *\n\n1. d4 *\n").open("both.pgn").until("2 games").keys("⏎").until("Opened game 1");
    app.play("e5").keys(NEXT_GAME).until("in a new tab").play("d5").keys(SAVE).keys(NEXT_TAB).keys(SAVE);
    assert!(app.read("both.pgn").contains("1. e4 e5") && app.read("both.pgn").contains("1. d4 d5"));
}

#[test]
fn a_game_that_another_tab_has_saved_over_points_to_that_tab() {
    let mut app = App::new();
    app.write("prep.pgn", "1. e4 *").open("prep.pgn").play("e5").open("prep.pgn").play("c5").keys(SAVE);
    app.keys(NEXT_TAB).keys(SAVE).shows("The file has changed").shows("Tab 2 has").keys("⎋");
    app.keys(NEXT_TAB).keys(MERGE_THE_OTHER_TAB).keys(SAVE);
    assert!(app.read("prep.pgn").contains("1. e4 c5 (1... e5)"));
}
