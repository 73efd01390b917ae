//! Clocks, and links that drop or end.

use std::time::Duration;

use super::{CHAT, Pair, RESIGN, hear};
use crate::app::tests::keys::*;
use crate::chess::Color::{Black, White};
use crate::net::LinkEvent;

#[test]
fn the_hosts_clock_rules() {
    let mut pair = Pair::new(White, "1+2");
    pair.pass(500).play("e4").ann.pass(Duration::from_secs(10));
    pair.play("e5").show("00:52").pass(5).play("Nf3");
    pair.have("1. e4 {[%clk 0:01:02]} 1... e5 {[%clk 0:00:52]} 2. Nf3 {[%clk 0:00:59]} *");
    pair.bob.pass(Duration::from_secs(60)).shows("00:00.0").hides("ran out");
    assert_eq!(pair.bob.model.deadline(), None);
    pair.ann.pass(Duration::from_secs(52));
    pair.bob("Nc6⏎").show("Black ran out of time. White wins");
    assert_eq!(pair.ann.movetext(), pair.bob.movetext());
}

#[test]
fn a_takeback_turns_the_clocks_back() {
    let mut pair = Pair::new(White, "3");
    pair.play("e4").pass(7).play("e5").pass(20).play("Ke2").pass(40).ann(UNDO).bob("accept⏎");
    pair.show("03:00").show("02:53");
}

#[test]
fn a_dropped_link_pauses_and_no_move_is_lost_or_doubled() {
    for color in [White, Black] {
        let mut pair = Pair::new(color, "");
        pair.play("e4 e5").both()[color.index()].enter("Nf3");
        pair.cut(Duration::ZERO).show("The link is down");
        pair.both()[(!color).index()].enter("Nc6").shows("The game is paused").keys("⎋");
        pair.connect().cut(Duration::ZERO).connect().show("Reconnected. 2.Nf3");
        pair.play("Nc6").have("1. e4 e5 2. Nf3 Nc6 *");
    }
}

#[test]
fn the_clocks_stand_still_and_the_guest_gets_back_the_time_of_the_silence() {
    let mut pair = Pair::new(White, "5");
    pair.play("e4").pass(25).cut(Duration::from_secs(10)).pass(3600).connect().show("04:45");
    pair.play("e5 Nf3").pass(3).cut(Duration::from_secs(10)).connect().show("04:45").pass(5).show("04:40");
}

#[test]
fn a_mate_that_the_guest_missed_arrives_later() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 f6 d4 g5").ann.enter("Qh5");
    pair.cut(Duration::ZERO).pass(30).connect().bob.shows("checkmate. White wins");
    pair.cut(Duration::ZERO).pass(61).ann.shows("did not come back").hides("Network");
    pair.have("1. e4 f6 2. d4 g5 3. Qh5# 1-0");
}

#[test]
fn leaving_tells_the_other_side_and_frees_both_boards() {
    let mut pair = Pair::new(White, "1");
    pair.play("e4").bob(":leave⏎").bob(YES).ann.shows("Bob left. The game stays here, unfinished");
    for app in pair.pass(600).both() {
        app.play("e5 Nf3").shows("2.Nf3").hides("Network").keys(UNDO).shows("Undid 2.Nf3");
    }
}

#[test]
fn an_illegal_move_ends_the_link_and_leaves_the_game() {
    let mut pair = Pair::new(White, "");
    let cheat = r#"{"request":{"number":0,"step":2,"act":{"move":"Qxe1"}}}"#;
    hear(&mut pair.play("e4").ann, LinkEvent::Received(serde_json::from_str(cheat).unwrap()));
    pair.ann.shows("broke the rules. \"Qxe1\" is not a legal move").hides("Network");
    pair.deliver().have("1. e4 *");
}

#[test]
fn a_killed_program_recovers_the_game_as_ordinary_work() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 e5");
    let mut again = pair.bob.crash_and_restart();
    assert_eq!(again.shows("Recovered").shows("Ann").play("Nf3 Nc6").movetext(), "1. e4 e5 2. Nf3 Nc6 *");
}

#[test]
fn a_guest_who_starts_again_is_told_all_that_happened_and_plays_on() {
    let mut pair = Pair::new(White, "5");
    pair.play("e4 e5").bob(RESIGN).bob("rematch⏎").bob(DISCARD).ann("accept⏎").ann(DISCARD);
    pair.play("d4 d5 c4").bob(CHAT).bob("hello⏎").bob(UNDO).ann("accept⏎");
    pair.cut(Duration::ZERO).connect().play("Nf3").pass(7).ann("draw⏎").cut(Duration::ZERO).bob = Pair::guest("Bob");
    pair.connect().bob.shows("Reconnected. 2.Nf3").shows("Ann offers a draw").shows("Bob: hello").shows("04:53");
    pair.play("Nf6 c4").bob(RESIGN).show("White resigned");
    assert_eq!(pair.ann.movetext(), pair.bob.movetext());
}

#[test]
fn a_recap_in_the_middle_of_a_game_is_a_breach() {
    let mut pair = Pair::new(White, "");
    hear(&mut pair.play("e4").bob, LinkEvent::Received(serde_json::from_str(r#"{"recap":{"entries":9}}"#).unwrap()));
    pair.bob.shows("broke the rules");
}

#[test]
fn the_guests_mating_move_gets_the_hosts_time() {
    let mut pair = Pair::new(White, "1");
    pair.play("f3 e5 g4").ann.pass(Duration::from_secs(3));
    assert!(pair.play("Qh4#").bob.movetext().contains("Qh4# {[%clk 0:00:57]}"));
}
