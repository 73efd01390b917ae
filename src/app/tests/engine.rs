//! The computer, its advice, and the clocks.

use std::time::Duration;

use super::App;
use crate::app::Msg;
use crate::app::core::{JobEvent, JobReply, Search};
use crate::engine::{Line, Score, SearchResult};

const SECOND: Duration = Duration::from_secs(1);

/// The test plays the engine's part.
fn against_the_computer() -> App {
    let mut app = App::new();
    app.hold::<Search>();
    app.keys("^N → ⏎").shows("You play White against level 3");
    app
}

/// The answer that the engine would give to the latest search.
fn answer(app: &App, text: &str) -> Msg {
    let (job, Search { request, .. }) = app.last_job();
    let position = request.moves.iter().fold(request.start, |position, &mv| position.after(mv));
    let line = Line { score: Score::Cp(0), depth: 1, moves: vec![position.parse_move(text).unwrap()] };
    super::answer::<Search>(job, Ok(SearchResult { score: line.score, lines: vec![line], nodes: 1, elapsed: SECOND }))
}

fn reply(app: &mut App, text: &str) {
    let msg = answer(app, text);
    app.send(msg).pass(SECOND);
}

#[test]
fn undo_goes_back_to_the_users_turn_and_a_stale_reply_is_never_played() {
    let mut app = against_the_computer();
    app.play("e4").shows("thinking").play("d4").shows("computer's move").keys("⎋");
    reply(&mut app, "e5");
    let stale = answer(app.play("Nf3"), "Nc6");
    assert!(app.keys("u").has_stopped::<Search>());
    assert_eq!(app.play("Nf3").send(stale).pass(SECOND).movetext(), "1. e4 e5 2. Nf3 *");
    reply(&mut app, "d6");
    assert_eq!(app.keys("u").shows("Undid 2.Nf3 and 2...d6").movetext(), "1. e4 e5 *");
    assert_eq!(app.keys("U").movetext(), "1. e4 e5 2. Nf3 d6 *");
    assert_eq!(app.model.deadline(), None);
    reply(app.keys(",,").play("f4"), "exf4");
    assert_eq!(app.movetext(), "1. e4 e5 2. f4 (2. Nf3 d6) 2... exf4 *");
}

#[test]
fn an_engine_that_fails_pauses_the_game_and_costs_nothing() {
    let mut app = App::new();
    app.model.core.engine_by_flag = Some("no-such-engine-anywhere".parse().unwrap());
    app.keys("^N → ⏎").play("e4").until("no-such-engine").shows("paused").keys(":engine⏎").until("Built-in").keys("⏎");
    app.until("The engine is").keys("p").until("White to move");
    assert_eq!(app.model.core.game().unwrap().moves().count(), 2);
}

#[test]
fn the_computer_opens_when_the_user_takes_black_and_survives_a_crash() {
    let mut app = App::new();
    app.keys("^N → ⇥ ⇥ → ⏎").until("Black to move");
    app.crash_and_restart().shows("Computer, level 3").play("Nf6").until("2.").shows("Black to move");
}

#[test]
fn a_hint_names_the_piece_and_then_the_move_and_the_threat_is_told() {
    let mut app = App::new();
    app.play("e4 e5 Bc4 Nc6 Qh5").keys("x").until("White threatens mate with Qxf7#");
    app.play("Nf6").keys("i").until("Hint: move the queen on h5").hides("Qxf7").keys("i").shows("Hint: Qxf7#");
}

#[test]
fn engine_lines_follow_the_user_and_one_is_added_as_a_variation() {
    let mut app = App::new();
    app.play("f3 e5 g4 a6").keys("l").until("depth").keys(",").until("#-1 2...Qh4#").keys("= ⏎").shows("Added");
    assert_eq!(app.movetext(), "1. f3 e5 2. g4 a6 (2... Qh4#) *");
    app.keys("l").hides("Engine:");
}

#[test]
fn clocks_run_pause_are_saved_rewind_and_fall() {
    let mut app = App::new();
    app.keys("^N ⇥⇥⇥ soon⏎").shows("is not a clock").keys("^U 1+2⏎").pass(9 * SECOND).shows("01:00");
    app.play("e4").pass(10 * SECOND).shows("00:50").keys("p").pass(500 * SECOND).shows("paused");
    assert_eq!(app.model.deadline(), None);
    assert_eq!(app.keys("p").play("e5").movetext(), "1. e4 {[%clk 0:01:02]} 1... e5 {[%clk 0:00:52]} *");
    assert_eq!(
        app.keys("uu")
            .play("e4")
            .pass(10 * SECOND)
            .play("e5")
            .model
            .core
            .game()
            .unwrap()
            .subtree(crate::game::NodeId::ROOT)
            .count(),
        3
    );
    app.pass(30 * SECOND).play("Nf3").keys("u").shows("01:02").pass(61 * SECOND).hides("out of time");
    app.pass(SECOND).shows("White ran out of time").shows("Black wins 0-1");
    assert_eq!(app.model.deadline(), None);
}

#[test]
fn the_user_plays_on_from_any_position() {
    let mut app = App::new();
    app.play("f3 e5 g4 a6").keys(", :play-on⏎ ⇥ ←←← ⇥ ← ⏎").until("Black wins");
    assert_eq!(app.movetext(), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn the_wait_for_an_engine_that_loads_is_told_and_escape_ends_it() {
    let mut app = against_the_computer();
    let (id, _) = app.play("e4").last_job::<Search>();
    app.send(Msg::Job(JobReply { id, event: JobEvent::EngineLoading("Waiting for Lc0 to load".into()) }));
    app.shows("Waiting for Lc0 to load. Esc cancels").keys("⎋").shows("stopped while it loaded").shows("paused");
    assert!(app.has_stopped::<Search>());
}
