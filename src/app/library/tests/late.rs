//! Answers that come when the user has turned to something else.

use super::{GAMES, with_list};
use crate::app::library::{LibraryMsg, Search, any_reply};
use crate::app::tests::App;
use crate::app::{Msg, net};

/// The game that the worker would send for the request that is waiting.
fn fetched_game(app: &App) -> Msg {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut replies = std::iter::repeat_with(|| any_reply(&app.model, &mut dice));
    replies.find(|reply| matches!(reply, Msg::Library(LibraryMsg::Opened { .. }))).unwrap()
}

#[test]
fn a_slow_game_does_not_close_a_dialog_that_was_opened_since() {
    let mut app = with_list();
    let game = fetched_game(app.keys("↓ ⏎"));
    app.keys("⎋ ; half␣a␣thought").send(game).shows("half a thought");
}

#[test]
fn a_slow_game_does_not_take_the_board_from_a_network_game() {
    let mut app = with_list();
    let game = fetched_game(app.keys("⎋ ]"));
    net::host(&mut app.model, Default::default()).unwrap();
    // No socket is opened.
    app.model.effects.clear();
    app.keys("→").send(game).hides("Opened");
}

#[test]
fn no_question_about_replacing_a_file_takes_the_keys_of_the_filter() {
    let mut app = with_list();
    let job = app.write("matches.pgn", "old").keys("^E ⏎").model.library.exporting.unwrap();
    let (search, to) = (Box::new(Search::all_of(app.path("club.pgn"))), app.path("matches.pgn"));
    app.keys("⎋").send(LibraryMsg::Exists { job, search, to }).shows("Nothing was exported");
    assert_eq!(app.keys("reti").until("2 of 3 games").read("matches.pgn"), "old");
}

#[test]
fn an_append_that_fails_is_not_waited_for() {
    let mut app = App::new();
    app.write("club.pgn", GAMES).play("e4").keys(":append⏎ club.pgn/more.pgn ⏎").until("Not appended");
    assert!(!crate::app::library::is_busy(&app.model));
}
