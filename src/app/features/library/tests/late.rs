//! Answers that come when the user has turned to something else.

use super::{EXPORT, GAMES, with_list};
use crate::app::Msg;
use crate::app::features::library::{ExportGames, Exported, FetchGame, Fetched};
use crate::app::tests::keys::*;
use crate::app::tests::{App, answer};
use crate::library::Hit;

/// Returns the game that the index service would send for the last request.
fn fetched_game(app: &App) -> Msg {
    let opened = crate::storage::open_game(&app.path("club.pgn"), 3).unwrap();
    answer::<FetchGame>(app.last_job::<FetchGame>().0, Ok(Fetched { opened, hit: Hit::whole_game(3), place: None }))
}

#[test]
fn a_slow_game_does_not_close_a_dialog_that_was_opened_since() {
    let mut app = with_list();
    let game = fetched_game(app.keys("↓ ⏎"));
    app.keys("⎋").keys(COMMENT).types("half a thought").send(game).shows("half a thought");
}

#[test]
fn a_slow_game_does_not_follow_the_user_to_another_tab() {
    let mut app = with_list();
    let game = fetched_game(app.keys("⏎").until("Opened game 1").keys(NEXT_GAME));
    app.keys(NEW_TAB).send(game).hides("Opened");
}

#[test]
fn no_question_about_replacing_a_file_takes_the_keys_of_the_filter() {
    let mut app = with_list();
    let (job, _) =
        app.hold::<ExportGames>().write("matches.pgn", "old").keys(EXPORT).keys("⏎").last_job::<ExportGames>();
    app.keys("⎋").send(answer::<ExportGames>(job, Ok(Exported::FileExists))).shows("Nothing was exported");
    assert_eq!(app.types("reti").until("2 of 3 games").read("matches.pgn"), "old");
}

#[test]
fn an_append_that_fails_is_not_waited_for() {
    let mut app = App::new();
    app.write("club.pgn", GAMES).play("e4").run("append").enter("club.pgn/more.pgn").until("Not appended");
    assert!(!app.model.is_busy());
}
