//! The rated opponent's manner, the coach, the adaptive level, pondering and the book.

use std::time::Duration;

use crate::app::core::Search;
use crate::app::tests::keys::*;
use crate::app::tests::{App, answer};
use crate::engine::book::tests::book_bytes;
use crate::engine::{Level, Line, Manner, Score, SearchResult};

const SECOND: Duration = Duration::from_secs(1);

fn against(level: &str) -> App {
    let mut app = App::new();
    app.hold::<Search>().keys(PLAY_COMPUTER).choose("Level", level).keys("⏎");
    app
}

/// Answers the latest search with a line of moves.
fn find<'a>(app: &'a mut App, line: &str, manner: Option<Manner>) -> &'a mut App {
    let (job, Search { request, .. }) = app.last_job();
    let mut position = request.moves.iter().fold(request.start, |position, &mv| position.after(mv));
    let mut play = |san| position.parse_move(san).inspect(|&mv| position = position.after(mv)).unwrap();
    let line = Line { score: Score::Cp(0), depth: 1, moves: line.split(' ').map(&mut play).collect() };
    app.send(answer::<Search>(
        job,
        Ok(SearchResult { score: line.score, lines: vec![line], nodes: 1, elapsed: SECOND, manner }),
    ))
}

fn exchange<'a>(app: &'a mut App, pairs: &[(&str, &str)]) -> &'a mut App {
    pairs.iter().fold(app, |app, (ours, theirs)| find(app.play(ours), theirs, None).pass(SECOND))
}

#[test]
fn a_first_timer_is_offered_the_lowest_level_and_later_the_last_one_chosen() {
    let mut app = App::new();
    app.keys(PLAY_COMPUTER).shows("First game (level 1, rated 400)").choose("Level", "Casual").keys("⏎");
    assert_eq!(app.shows("level 4, rated 1000").model.core.settings.engine.level, Level::new(4).unwrap());
}

#[test]
fn any_rating_can_be_typed() {
    let mut app = App::new();
    app.hold::<Search>().keys(PLAY_COMPUTER).choose("Level", "Any rating").fill("Rating", "3000").keys("⏎");
    app.shows("from 400 to 2400").keys(ERASE_LINE).enter("1350").shows("Computer, rated 1350").play("e4");
    assert_eq!(app.last_job::<Search>().1.request.level.rating(), Some(1350));
}

#[test]
fn a_rated_opponent_survives_a_crash() {
    let mut app = App::new();
    app.keys(PLAY_COMPUTER)
        .choose("Level", "Any rating")
        .fill("Rating", "1350")
        .keys("⏎")
        .play("e4")
        .until("White to move");
    let seats = app.crash_and_restart().model.core.tab.document.sheet().seats;
    assert_eq!(seats.black.level(), Level::new(1350));
}

#[test]
fn a_hard_move_takes_longer_than_taking_back() {
    let wait = |thought_percent| {
        let mut app = against("Casual");
        find(app.play("e4"), "e5", Some(Manner { thought_percent, resigns: false })).model.deadline().unwrap()
    };
    assert!(wait(0) < SECOND / 2 && wait(200) > 2 * SECOND, "{:?} {:?}", wait(0), wait(200));
}

#[test]
fn asked_to_move_now_it_does_not_sit_out_its_thought() {
    let mut app = against("Casual");
    find(app.play("e4"), "e5", Some(Manner { thought_percent: 300, resigns: false }));
    assert_eq!(app.run("move-now").movetext(), "1. e4 e5 *");
}

#[test]
fn a_resignation_can_be_taken_back_and_is_not_repeated() {
    let (mut app, resigns) = (against("Casual"), Some(Manner { thought_percent: 0, resigns: true }));
    find(app.play("e4"), "e5", resigns).pass(SECOND).shows("White wins");
    assert_eq!(find(app.keys(UNDO).keys(PAUSE), "e5", resigns).pass(SECOND).movetext(), "1. e4 e5 *");
}

fn warned() -> App {
    let mut app = against("Casual");
    exchange(&mut app, &[("e4", "e5"), ("Nf3", "d6")]).run("coach");
    app.play("Ng5").until("Are you sure? Your knight on g5 is attacked").shows("Take it back");
    app
}

#[test]
fn the_coach_offers_a_blunder_back() {
    let mut app = warned();
    app.keys(UNDO).hides("Take it back").hides("paused").play("d4").until("thinking");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 d6 3. d4 *");
}

#[test]
fn a_blunder_stands_if_the_user_plays_on() {
    let mut app = warned();
    assert_eq!(find(app.keys(PAUSE), "Qxg5", None).pass(SECOND).movetext(), "1. e4 e5 2. Nf3 d6 3. Ng5 Qxg5 *");
}

#[test]
fn the_adaptive_level_rises_after_a_win_once_and_the_rematch_takes_it_up() {
    let mut app = against("Adaptive");
    exchange(&mut app, &[("e4", "e5"), ("Bc4", "Nc6"), ("Qh5", "Nf6")]).play("Qxf7").shows("rated 650");
    app.keys(UNDO).play("Qxf7").run("play-again").shows("Computer, rated 650");
    assert_eq!(app.model.core.settings.play.adaptive_games, 1);
}

#[test]
fn an_adaptive_game_counts_after_a_crash() {
    let mut app = against("Adaptive");
    exchange(&mut app, &[("e4", "e5"), ("Bc4", "Nc6"), ("Qh5", "Nf6")]);
    app.crash_and_restart().play("Qxf7").shows("rated 650");
}

#[test]
fn a_game_that_is_taken_up_in_the_middle_leaves_the_adaptive_level_alone() {
    let mut app = App::new();
    app.play("e4 e5 Bc4 Nc6 Qh5 Nf6").run("play-on").choose("Level", "Adaptive").keys("⏎");
    assert_eq!(app.play("Qxf7").shows("White wins").model.core.settings.play.adaptive_games, 0);
}

#[test]
fn the_coach_offers_a_stalemate_back() {
    let mut app = App::from_fen("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1");
    app.run("coach").run("play-on").keys("⏎").play("Qg6").shows("Stalemate is only").click_on("Take it back");
    app.hides("Stalemate is only").play("Qg7").shows("White wins");
}

#[test]
fn a_game_at_a_fixed_level_leaves_the_adaptive_one_alone() {
    let mut app = against("First game");
    exchange(&mut app, &[("e4", "e5"), ("Bc4", "Nc6"), ("Qh5", "Nf6")]).play("Qxf7").shows("White wins");
    assert_eq!(app.model.core.settings.play.adaptive_games, 0);
}

#[test]
fn a_pondering_engine_searches_the_expected_move_and_answers_sooner_if_it_comes() {
    let time_after = |played: &str| {
        let mut app = against("Full strength");
        app.model.core.settings.engine.ponder = true;
        find(app.play("e4"), "e5 Nf3", None).pass(SECOND);
        assert_eq!(app.last_job::<Search>().1.request.moves.len(), 3);
        app.pass(5 * SECOND).play(played).last_job::<Search>().1.request.limit.time.unwrap()
    };
    assert!(time_after("Nf3") < time_after("Nc3") / 2);
}

#[test]
fn the_computer_plays_from_the_book_that_is_chosen() {
    let mut app = App::new();
    app.write("odd.bin", book_bytes(&[("e4", "Na6", 1)])).write("notes.bin", "Not a book");
    app.run("book").enter("notes.bin").until("not a Polyglot").keys(ERASE_LINE).enter("odd.bin").until("from odd.bin");
    assert_eq!(app.keys(PLAY_COMPUTER).keys("⏎").play("e4").until("White to move").movetext(), "1. e4 Na6 *");
}
