//! What a network game does to the work in the other tabs.

use super::{Pair, RESIGN};
use crate::app::core::JudgeMove;
use crate::app::core::Search;
use crate::app::features::training::tests::PUZZLES;
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::chess::Color::White;

/// The network game is in tab 2, and the computer owes a move in tab 1, which is in front.
fn with_a_game_against_the_computer() -> Pair {
    let mut ann = App::new();
    ann.hold::<Search>().keys(PLAY_COMPUTER).fill("Clock", "1").keys("⏎").play("e4");
    let mut pair = Pair::of(ann, White, "", "Bob");
    pair.ann(PREVIOUS_TAB);
    pair
}

#[test]
fn the_computers_clock_stands_still_while_it_may_not_think() {
    let mut pair = with_a_game_against_the_computer();
    assert_eq!(pair.pass(120).ann.hides("ran out of time").model.core.game().unwrap().tags.result().marker(), "*");
}

#[test]
fn the_computers_pieces_stay_its_own_while_it_waits() {
    with_a_game_against_the_computer().ann.play("e5").shows("It is the computer's move, and it waits");
}

#[test]
fn a_review_that_was_cut_short_starts_again_after_the_game() {
    let mut ann = App::new();
    ann.play("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7").keys(REVIEW);
    let mut pair = Pair::of(ann, White, "", "Bob");
    assert!(!pair.ann(PREVIOUS_TAB).ann.model.is_busy());
    pair.bob(RESIGN).ann.until("The review marked");
}

#[test]
fn a_drill_asks_no_engine_about_a_move() {
    let mut ann = App::new();
    ann.write("puzzles.csv", PUZZLES.lines().nth(1).unwrap()).run("train").enter("puzzles.csv").keys("⏎");
    ann.until("Your move");
    let mut pair = Pair::of(ann, White, "", "Bob");
    pair.ann(PREVIOUS_TAB).ann.play("h3").shows("Help is off");
    assert!(!pair.ann.started().any(|order| order.job.is::<JudgeMove>()));
}

#[test]
fn another_tab_says_when_it_is_the_users_move() {
    let mut pair = Pair::new(White, "");
    pair.play("e4").ann(NEW_TAB).ann.hides("your move against");
    pair.bob("e5⏎").ann.play("d4").shows("It is your move against Bob, in tab 1");
    pair.ann(NEXT_TAB).ann.hides("your move against");
}
