//! Ticking games, and changing their file.

use super::{EXPORT, GAMES, with_list, with_list_of};
use crate::app::Msg;
use crate::app::tests::App;
use crate::app::tests::keys::*;

const TICK_ALL: &str = "^G";
const DUPLICATES: &str = "^D";
const UNDO_CHANGE: &str = "^Z";

impl App {
    /// Chooses from the list's menu.
    pub(super) fn in_list(&mut self, word: &str) -> &mut App {
        self.keys("⇥").enter(word)
    }

    pub(super) fn agree_to(&mut self, question: &str, outcome: &str) -> &mut App {
        self.until(question).keys(YES).until(outcome)
    }

    /// Says a line of the line-by-line dialogue.
    pub(super) fn says(&mut self, line: &str) -> &mut App {
        self.send(Msg::Line(line.into()))
    }
}

fn games() -> Vec<&'static str> {
    GAMES.split_inclusive("\n\n[").map(|part| part.trim_matches(['[', '\n'])).collect()
}

#[test]
fn ticked_games_are_deleted_after_a_question_and_come_back_after_a_restart() {
    let mut app = with_list();
    app.keys("␣ ↓ ␣").shows("2 ticked").keys("⌦").until("Delete 2 games from club.pgn?").shows("3: Alekhine");
    assert_eq!(app.keys("⏎").read("club.pgn"), GAMES);
    app.keys("⌦").agree_to("Delete 2 games", "club.pgn: 1 game ");
    assert_eq!(app.read("club.pgn"), format!("[{}\n\n", games()[1]));
    let mut app = app.crash_and_restart();
    assert_eq!(app.run("undo-change").agree_to("Deleted 2 games", "Undone").read("club.pgn"), GAMES);
}

#[test]
fn a_space_within_the_filter_is_typed_and_ticks_outlast_the_filter() {
    let mut app = with_list();
    app.types("reti 1922")
        .until("1 of 3 games")
        .hides("ticked")
        .keys("↑ ␣ ^L")
        .until("3 games, 1 ticked")
        .shows("x 3 Alekhine");
}

#[test]
fn ticks_are_not_acted_on_once_something_else_has_changed_the_file() {
    let (mut app, changed) = (with_list(), format!("[White \"New\"]\n\n1. c4 *\n\n{GAMES}"));
    app.keys("␣").write("club.pgn", &changed).keys("⌦").until("has changed since").until("4 games").hides("ticked");
    assert_eq!(app.read("club.pgn"), changed);
}

#[test]
fn a_tab_whose_game_is_moved_saves_to_the_other_file_and_after_undo_to_its_own() {
    let mut app = with_list();
    app.keys("⇲ ⏎").until("Opened game 3").play("d5").write("old.pgn", "1. a4 *\n").keys(LIST_GAMES).until("3 of 3");
    app.in_list("move")
        .enter("old.pgn")
        .agree_to("after its 1", "Moved 1 game")
        .keys(UNDO_CHANGE)
        .agree_to("Undo it?", "Undone");
    assert_eq!(app.model.core.tab.document.sheet().origin.as_ref().unwrap().path, app.path("club.pgn"));
    app.until("3 games").keys("⇲").in_list("move").enter("old.pgn").agree_to("3: Alekhine", "Moved 1 game");
    app.keys("⎋").keys(SAVE).until("Saved old.pgn as game 2 of 2");
    assert!(app.read("old.pgn").contains("3. c4 d5") && !app.read("club.pgn").contains("Alekhine"));
}

#[test]
fn a_tab_with_unsaved_work_takes_a_new_name_and_saves_in_its_place() {
    let mut app = with_list();
    app.keys("⇲ ⏎").until("Opened game 3").play("d5").keys(LIST_GAMES).until("3 of 3").in_list("rename");
    app.fill("Player", "Richard Reti").fill("New name", "Reti, R.").keys("⏎").agree_to("Réti, Richard (2)", "Renamed");
    assert_eq!(app.read("club.pgn"), GAMES.replace("Réti, Richard", "Reti, R."));
    let text = app.keys("⎋").keys(SAVE).until("as game 3 of 3").read("club.pgn");
    assert!(text.contains("3. c4 d5") && !text.contains("Réti"));
}

#[test]
fn a_tag_is_set_on_all_and_a_bad_value_is_refused() {
    let mut app = with_list();
    app.keys(TICK_ALL)
        .until("3 ticked")
        .in_list("tag")
        .fill("Tag", "date")
        .fill("Value", "soon")
        .keys("⏎")
        .shows("not a date");
    app.fill("Value", "9 March 2026").keys("⏎").agree_to("\"9 March 2026\" in 3 games", "Ctrl-Z undoes");
    assert_eq!(app.read("club.pgn").matches("[Date \"2026.03.09\"]").count(), 3);
    assert!(!app.model.core.tab.has_unsaved_work());
}

#[test]
fn ticks_outlast_a_change_of_tags_and_the_list_is_waited_for() {
    let mut app = with_list();
    app.keys("␣ ␣").in_list("tag").fill("Value", "Winter cup").keys("⏎").agree_to("in 2 games", "Ctrl-Z undoes");
    assert!(app.model.is_busy());
    app.until("1910 Winter cup").shows("2 ticked").keys("⌦").until("Delete 2 games");
}

#[test]
fn statistics_tell_of_duplicates_and_can_count_each_game_once() {
    let mut app = with_list_of([GAMES, GAMES].join("\n"));
    app.until("! 2 broken").keys("^T").until("Count only the 3 distinct").keys("⏎").until("3 games, from White's");
    app.hides("Duplicates are").keys("⎋").in_list("once").until("3 of 6 games");
}

#[test]
fn an_export_can_add_to_a_file() {
    let mut app = with_list();
    app.write("matches.pgn", "1. a4 *\r\n").keys("↓ ␣").keys(EXPORT).keys("⏎").until("exists already").keys("a");
    app.agree_to("Copy 1 game", "Copied 1 game");
    assert_eq!(app.read("matches.pgn"), format!("1. a4 *\n\n[{}\n", games()[1]).replace('\n', "\r\n"));
}

#[test]
fn duplicates_are_listed_side_by_side_and_merged() {
    let copy = "[White \"Reti,R\"]\n[Black \"Tartakower\"]\n\n1. e4 {Best by test} c6 2. d4 d5 1-0\n";
    let mut app = with_list_of(format!("{GAMES}\n{copy}"));
    app.until("4 games").keys(DUPLICATES).until("1 of 4 games only repeats").keys("l").until("2 of 4 games");
    app.keys(DUPLICATES).agree_to("Merge them", "club.pgn: 3 games");
    let text = app.read("club.pgn");
    let last = &text[text.rfind("[Event ").unwrap()..];
    assert!(last.contains("Best by test") && last.contains("1910") && text.matches("1910").count() == 1, "{text}");
}

#[test]
fn a_compressed_file_is_not_changed_but_can_be_written_without_its_duplicates() {
    let mut app = with_list_of(zstd::encode_all([GAMES, GAMES].join("\n").as_bytes(), 1).unwrap());
    app.until("! 2 broken").keys("⌦").until("read-only").keys(DUPLICATES).until("3 of 6 games").hides("Merge them");
    assert_eq!(app.keys("w").enter("once.pgn").agree_to("Write 3 games", "Wrote 3 games").read("once.pgn"), GAMES);
}

#[test]
fn reviews_go_into_the_file_and_into_the_open_tab() {
    let others = &GAMES[GAMES.find("[White \"Tart").unwrap()..];
    let mut app = with_list_of(format!("[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n{others}"));
    app.until("! 1 broken")
        .keys("⏎")
        .until("Opened game 1")
        .keys(LIST_GAMES)
        .until("1 of 3")
        .keys("␣ ␣")
        .in_list("review");
    app.agree_to("Review 2 games", "Reviewed 1 game").shows("Left out 1 game");
    assert!(app.read("club.pgn").contains("[%eval") && app.read("club.pgn").ends_with(others));
    assert!(app.movetext().contains("[%eval") && !app.model.core.tab.has_unsaved_work());
}

#[test]
fn games_are_ticked_and_deleted_line_by_line() {
    let mut app = with_list();
    app.says("tick 7").shows("from 1 to 3").says("Tick 1 – 3").until("3 ticked").says("untick 2").until("2 ticked");
    app.says("delete").until("Delete 2 games").says("y").until("club.pgn: 1 game ").says("undo").until("Undo it?");
    assert_eq!(app.says("y").until("Undone").read("club.pgn"), GAMES);
}
