//! The computer, its advice, and the clocks.

use std::time::Duration;

use super::App;
use super::keys::*;
use crate::app::Msg;
use crate::app::core::{JobEvent, JobReply, Search};
use crate::app::features::analysis::ListOptions;
use crate::engine::{EngineOption, Level, Limit, Line, OptionKind, Score, SearchResult};

const SECOND: Duration = Duration::from_secs(1);

/// The test plays the engine's part.
fn against_the_computer() -> App {
    let mut app = App::new();
    app.hold::<Search>();
    app.keys(NEW_GAME).choose("Opponent", "The computer").keys("⏎").shows("You play White against level 1");
    app
}

/// The answer that the engine would give to the latest search.
fn answer(app: &App, text: &str) -> Msg {
    let (job, Search { request, .. }) = app.last_job();
    let position = request.moves.iter().fold(request.start, |position, &mv| position.after(mv));
    let line = Line { score: Score::Cp(0), depth: 1, moves: vec![position.parse_move(text).unwrap()] };
    super::answer::<Search>(
        job,
        Ok(SearchResult { score: line.score, lines: vec![line], nodes: 1, elapsed: SECOND, manner: None }),
    )
}

fn reply(app: &mut App, text: &str) {
    let msg = answer(app, text);
    app.send(msg).pass(SECOND);
}

#[test]
fn undo_as_black_leaves_the_computers_first_move() {
    let mut app = App::new();
    app.hold::<Search>().keys(PLAY_COMPUTER).choose("You play", "Black").keys("⏎");
    reply(&mut app, "e4");
    reply(app.play("e5"), "Nf3");
    assert_eq!(app.repeat(UNDO, 2).shows("you have not moved yet").movetext(), "1. e4 *");
}

#[test]
fn undo_as_black_offers_the_game_that_a_restart_covered() {
    let mut app = App::new();
    app.hold::<Search>().keys(PLAY_COMPUTER).choose("You play", "Black").keys("⏎");
    reply(&mut app, "e4");
    reply(app.play("e5").keys(RESTART), "d4");
    assert_eq!(app.keys(UNDO).keys(YES).movetext(), "1. e4 e5 *");
}

#[test]
fn a_line_added_at_the_end_of_an_unfinished_game_continues_it() {
    let mut app = App::new();
    app.hold::<Search>().play("e4").keys(ENGINE_LINES);
    reply(&mut app, "c5");
    assert_eq!(app.keys("= ⏎").movetext(), "1. e4 c5 {[%eval 0.00,1] 0.00, depth 1} *");
}

/// The user has played 1.e4 and 2.Nf3, and the computer 1...e5 and 2...d6.
fn after_two_moves() -> App {
    let mut app = against_the_computer();
    reply(app.play("e4"), "e5");
    reply(app.play("Nf3"), "d6");
    app
}

#[test]
fn the_user_cannot_move_while_the_computer_thinks() {
    against_the_computer().play("e4").shows("thinking").play("d4").shows("computer's move");
}

#[test]
fn undo_stops_the_search_and_its_stale_reply_is_never_played() {
    let mut app = against_the_computer();
    reply(app.play("e4"), "e5");
    let stale = answer(app.play("Nf3"), "Nc6");
    assert!(app.keys(UNDO).has_stopped::<Search>());
    assert_eq!(app.play("Nf3").send(stale).pass(SECOND).movetext(), "1. e4 e5 2. Nf3 *");
}

#[test]
fn undo_and_redo_go_to_the_users_turn() {
    let mut app = after_two_moves();
    assert_eq!(app.keys(UNDO).shows("Undid 2.Nf3 and 2...d6").movetext(), "1. e4 e5 *");
    assert_eq!(app.keys(REDO).movetext(), "1. e4 e5 2. Nf3 d6 *");
    assert_eq!(app.model.deadline(), None);
}

#[test]
fn the_computer_answers_another_move_that_is_played_at_an_earlier_position() {
    let mut app = after_two_moves();
    reply(app.repeat(BACK, 2).play("f4"), "exf4");
    assert_eq!(app.movetext(), "1. e4 e5 2. f4 (2. Nf3 d6) 2... exf4 *");
}

#[test]
fn an_engine_that_fails_pauses_the_game_and_costs_nothing() {
    let mut app = App::new();
    app.model.core.engine_by_flag = Some("no-such-engine-anywhere".parse().unwrap());
    app.keys(NEW_GAME).choose("Opponent", "The computer").keys("⏎").play("e4").until("no-such-engine").shows("paused");
    app.run("engine").until("Built-in").keys("⏎");
    app.until("The engine is").keys(PAUSE).until("White to move");
    assert_eq!(app.model.core.game().unwrap().moves().count(), 2);
}

#[test]
fn the_computer_opens_when_the_user_takes_black_and_survives_a_crash() {
    let mut app = App::new();
    app.keys(NEW_GAME).choose("Opponent", "The computer").choose("You play", "Black");
    app.keys("⏎").until("Black to move");
    app.crash_and_restart().shows("Computer, level 1").play("Nf6").until("2.").shows("Black to move");
}

#[test]
fn the_opponents_threat_is_told() {
    const THREAT: &str = "x";
    App::new().play("e4 e5 Bc4 Nc6 Qh5").keys(THREAT).until("White threatens mate with Qxf7#");
}

#[test]
fn a_hint_names_the_piece_and_then_the_move() {
    let mut app = App::new();
    app.play("e4 e5 Bc4 Nc6 Qh5 Nf6").keys(HINT).until("Hint: move the queen on h5").hides("Qxf7");
    app.keys(HINT).shows("Hint: Qxf7#");
}

#[test]
fn engine_lines_follow_the_user_until_they_are_turned_off() {
    let mut app = App::new();
    app.play("f3 e5 g4 a6").keys(ENGINE_LINES).until("depth").keys(BACK).until("#-1 2...Qh4#");
    app.keys(ENGINE_LINES).hides("Engine:");
}

#[test]
fn an_engine_line_is_added_as_a_variation() {
    const ADD_BEST_LINE: &str = "= ⏎";
    let mut app = App::new();
    app.play("f3 e5 g4 a6").keys(BACK).keys(ENGINE_LINES).until("#-1 2...Qh4#").keys(ADD_BEST_LINE).shows("Added");
    assert_eq!(app.movetext(), "1. f3 e5 2. g4 a6 (2... Qh4#) *");
}

#[test]
fn an_added_line_keeps_its_depth_and_what_is_left_of_a_mate() {
    let mut app = App::new();
    app.hold::<Search>().play("e4").keys(ENGINE_LINES);
    let (job, _) = app.last_job::<Search>();
    let line = Line {
        score: Score::Mate(4),
        depth: 22,
        moves: vec![app.model.core.position().unwrap().parse_move("c5").unwrap()],
    };
    app.send(super::answer::<Search>(
        job,
        Ok(SearchResult { score: line.score, lines: vec![line], nodes: 1, elapsed: SECOND, manner: None }),
    ));
    assert_eq!(app.keys("= ⏎").movetext(), "1. e4 c5 {[%eval #-3,22] #-3, depth 22} *");
}

#[test]
fn lines_have_a_limit_unless_the_user_asks_for_none() {
    let limit = |app: &mut App| app.last_job::<Search>().1.request.limit;
    let mut app = App::new();
    assert!(limit(app.hold::<Search>().keys(ENGINE_LINES)).time.is_some());
    assert_eq!(limit(app.run("analyse-until-stopped").play("e4")), Limit::INFINITE);
    assert!(limit(app.repeat(ENGINE_LINES, 2)).time.is_some());
}

#[test]
fn an_outside_engines_options_are_checked_and_only_the_changed_ones_kept() {
    let mut app = App::new();
    app.model.core.engine_by_flag = Some("lc0".parse().unwrap());
    let (job, _) = app.hold::<Search>().hold::<ListOptions>().run("engine-options").last_job::<ListOptions>();
    let option = |name: &str, kind, default: &str| EngineOption { name: name.into(), kind, default: default.into() };
    let options =
        vec![option("Contempt", OptionKind::Number(-50..=50), "0"), option("Verbose", OptionKind::Switch, "false")];
    app.send(super::answer::<ListOptions>(job, Ok(("Lc0".into(), options)))).shows("Options of Lc0");
    app.enter("99").shows("from -50 to 50").keys(ERASE_LINE).enter("-20");
    assert_eq!(app.last_job::<Search>().1.engine.options, [("Contempt".to_owned(), "-20".to_owned())].into());
}

/// Each side has a minute, and two seconds more a move.
fn with_a_clock() -> App {
    let mut app = App::new();
    app.keys(NEW_GAME).fill("Clock", "1+2").keys("⏎");
    app
}

#[test]
fn a_clock_that_cannot_be_read_is_asked_for_again() {
    let mut app = App::new();
    app.keys(NEW_GAME).fill("Clock", "soon").keys("⏎").shows("is not a clock");
    app.keys(ERASE_LINE).enter("1+2").shows("01:00");
}

#[test]
fn the_clocks_start_with_the_first_move() {
    with_a_clock().pass(9 * SECOND).shows("01:00").play("e4").pass(10 * SECOND).shows("00:50");
}

#[test]
fn a_pause_costs_no_time_and_each_move_keeps_its_clock() {
    let mut app = with_a_clock();
    app.play("e4").pass(10 * SECOND).keys(PAUSE).pass(500 * SECOND).shows("paused");
    assert_eq!(app.model.deadline(), None);
    assert_eq!(app.keys(PAUSE).play("e5").movetext(), "1. e4 {[%clk 0:01:02]} 1... e5 {[%clk 0:00:52]} *");
}

#[test]
fn timed_moves_that_are_undone_and_played_again_make_no_variation() {
    let mut app = with_a_clock();
    app.play("e4").pass(10 * SECOND).play("e5").repeat(UNDO, 2);
    app.play("e4").pass(10 * SECOND).play("e5");
    assert_eq!(app.model.core.game().unwrap().subtree(crate::game::NodeId::ROOT).count(), 3);
}

#[test]
fn undo_gives_back_the_time_of_the_move() {
    let mut app = with_a_clock();
    app.play("e4").pass(10 * SECOND).play("e5").pass(30 * SECOND).play("Nf3");
    app.keys(UNDO).shows("01:02").pass(61 * SECOND).hides("out of time");
}

#[test]
fn a_player_who_runs_out_of_time_loses() {
    let mut app = with_a_clock();
    app.play("e4 e5").pass(61 * SECOND).hides("out of time");
    app.pass(SECOND).shows("White ran out of time").shows("Black wins 0-1");
    assert_eq!(app.model.deadline(), None);
}

#[test]
fn the_user_plays_on_from_any_position() {
    let mut app = App::new();
    app.play("f3 e5 g4 a6").keys(BACK).run("play-on");
    app.choose("Level", Level::FULL.name()).choose("You play", "White").keys("⏎").until("Black wins");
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
