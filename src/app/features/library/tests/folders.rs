//! Keeping the files of a folder from its list.

use crate::app::tests::App;
use crate::app::tests::keys::*;

const ANN: &str = "[White \"Berg, Anna\"]\n[Black \"Lind\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
const BO: &str = "[White \"Lind\"]\n[Black \"Roos\"]\n\n1. d4 1-0\n";
const COPY: &str = "[White \"Berg,A\"]\n[Black \"Lind\"]\n\n1. f3 {Bold} e5 2. g4 Qh4# 0-1\n";

fn texts(app: &App) -> [String; 2] {
    ["club/a.pgn", "club/old/b.pgn"].map(|name| app.read(name))
}

fn at_first() -> [String; 2] {
    [format!("{ANN}\n{BO}"), format!("{BO}\n{COPY}").replace("d4", "c4")]
}

fn with_folder() -> App {
    let (mut app, [a, b]) = (App::new(), at_first());
    std::fs::create_dir_all(app.path("club/old")).expect("a folder");
    app.write("club/a.pgn", a).write("club/old/b.pgn", b).keys(OPEN).enter("club/*").until("club: 4 games");
    app
}

#[test]
fn games_are_deleted_from_their_own_files_and_come_back() {
    let mut app = with_folder();
    app.shows("in a.pgn").keys("␣ ↓ ↓ ␣ ⌦").agree_to("Delete 2 games from 2 files of club?", "club: 2 games");
    assert_eq!(texts(&app), [BO.into(), BO.replace("d4", "c4") + "\n"]);
    assert_eq!(texts(app.keys("^Z").agree_to("Undo it?", "Undone")), at_first());
}

#[test]
fn a_rename_is_undone_in_the_files_that_have_not_changed_since() {
    let mut app = with_folder();
    app.in_list("rename").fill("New name", "Berg, Anne").keys("⏎").agree_to("2 games of 2 files", "Renamed");
    app.write("club/a.pgn", BO).keys("^Z").agree_to("since: a.pgn", "Undone");
    assert_eq!(texts(&app), [BO.into(), at_first()[1].clone()]);
    app.keys("^Z").until("It cannot be undone");
}

#[test]
fn moved_games_stay_in_their_new_file_unless_all_can_go_back() {
    let mut app = with_folder();
    app.keys("␣ ↓ ↓ ␣").in_list("move").enter("~/out.pgn").agree_to("Move 2 games", "Moved");
    app.write("club/a.pgn", "1. h4 *\n").keys("^Z").agree_to("since: a.pgn", "Undone");
    assert_eq!((app.read("out.pgn"), &texts(&app)[1]), (format!("{ANN}\n{COPY}"), &at_first()[1]));
}

#[test]
fn games_are_not_copied_or_exported_to_a_file_that_they_come_from() {
    let mut app = with_folder();
    app.in_list("copy").enter("~/club/a.pgn").until("come from this file").keys("⎋");
    app.keys("^E").enter("~/club/a.pgn").until("exists already").keys("r").until("come from this file");
    assert_eq!(texts(&app), at_first());
}

#[test]
fn ticks_go_when_a_file_deep_in_the_folder_changes() {
    let mut app = with_folder();
    app.keys("⇲ ␣").write("club/old/b.pgn", [COPY, BO, BO].join("\n")).keys("⌦").until("has changed since");
    app.until("5 games").hides("ticked");
}

#[test]
fn duplicates_across_files_go_only_into_a_new_file() {
    let mut app = with_folder();
    app.keys("^D").until("1 of 4 games only repeats").hides("Merge them").keys("w").enter("~/all.pgn");
    app.agree_to("Write 3 games", "Wrote 3 games");
    assert!(app.read("all.pgn").ends_with(COPY) && texts(&app) == at_first());
}

#[test]
fn a_review_goes_into_the_games_own_file() {
    let mut app = with_folder();
    app.keys("⇲").until("4 of 4").in_list("review").agree_to("Review 1 game", "Reviewed 1 game of b.pgn");
    assert!(texts(&app)[0] == at_first()[0] && texts(&app)[1].contains("[%eval"));
}

#[test]
fn an_opponent_is_prepared_for_from_all_the_files() {
    let mut app = with_folder();
    app.keys("^O").enter("Lind").until("Lind: 2 games").run("findings").shows("They open 1.c4 (1), 1.d4 (1).");
}
