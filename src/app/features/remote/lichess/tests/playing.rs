use std::time::Duration;

use serde_json::json;

use super::{GAME, LichessTable, RAPID};
use crate::app::features::review::ReviewGame;
use crate::app::tests::keys::*;
use crate::app::tests::online::TOKEN_START;

#[test]
fn a_finished_game_is_saved_with_its_clocks_and_one_key_reviews_it() {
    let mut table = LichessTable::new();
    let saved = table.play("e4 e7e5 Qh5 b8c6 Bc4 g8f6 Qxf7").saved();
    for words in ["[Result \"1-0\"]", "[BlackElo \"1500\"]", "[TimeControl \"600+5\"]", "Qxf7# {[%clk 0:09:56]}"] {
        assert!(saved.replace("{ ", "{").replace(" }", "}").replace('\n', " ").contains(words), "{words}\n{saved}");
    }
    table.ann.hold::<ReviewGame>().keys(REVIEW).shows("Reviewing");
    table.ann.keys(";").enter("Ouch").keys(SAVE).shows("Saved lichess-ann.pgn");
}

#[test]
fn the_clocks_start_once_both_sides_have_moved_and_follow_the_site() {
    let mut table = LichessTable::new();
    table.play("e4").ann.pass(Duration::from_secs(20)).shows("10:00");
    table.bob("move/e7e5").wait_for(super::is_anns_turn).pass(Duration::from_millis(29_500)).shows("09:29");
    table.play("Nf3").ann.shows("09:58");
}

#[test]
fn only_the_site_rules_on_time() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").ann.pass(Duration::from_secs(700)).shows("00:00").hides("ran out");
    let mut world = table.sites.world();
    (world.games[0].status, world.games[0].winner) = ("outoftime", Some(1));
    world.announce(0);
    drop(world);
    assert!(table.saved().contains("[Termination \"time forfeit\"]"));
}

#[test]
fn castling_is_sent_as_the_kings_move_and_read_as_king_takes_rook() {
    let mut table =
        LichessTable::with_terms(&format!("{RAPID}&variant=fromPosition&fen=r3k3/p7/8/8/8/8/P7/4K2R w Kq - 0 1"));
    table.play("O-O e8a8").ann.shows("O-O-O");
    assert_eq!(table.sites.requests("/move/")[0].path.rsplit('/').next(), Some("e1g1"));
}

#[test]
fn a_premove_is_played_when_the_reply_allows_it() {
    let mut table = LichessTable::new();
    table.play("e4").ann.play("exd5").shows("Premove: exd5");
    table.bob("move/d7d5").until("Your premove").until_idle().drag("g1", "f3").shows("Premove: Nf3");
    table.bob("move/d8d5").until("3. Nf3").until_idle();
    assert_eq!(table.line(), "e2e4 d7d5 e4d5 d8d5 g1f3");
}

#[test]
fn a_premove_that_no_longer_fits_or_is_withdrawn_is_never_sent() {
    let mut table = LichessTable::new();
    table.play("e4").ann.play("Ra5").shows("no reply would let you").keys("⎋").play("exd5");
    table.bob("move/e7e5").until("Your premove exd5 was not played");
    table.play("Nf3").ann.play("d4").keys("⎋").shows("withdrawn");
    table.bob("move/b8c6").wait_for(super::is_anns_turn).until_idle();
    assert_eq!(table.sites.requests("/move/").len(), 2);
}

#[test]
fn a_draw_is_declined_and_then_agreed() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").bob("draw/yes").until("Bob offers a draw").run("decline").until("You declined the draw");
    table.ann.run("draw").until("You offer a draw");
    table.bob("draw/no").until("Bob declined the draw");
    table.bob("draw/yes").until("Bob offers a draw").run("accept");
    assert!(table.saved().contains("1/2-1/2"));
}

#[test]
fn a_takeback_is_asked_for_and_allowed() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5 Qh5").ann.keys(UNDO).until("You ask to take back 2.Qh5");
    table.bob("takeback/yes").until("Took back 2.Qh5");
    table.bob("takeback/yes").until("Bob asks to take back 1...e5").run("accept").until("Took back 1...e5");
    assert_eq!(table.line(), "e2e4");
}

#[test]
fn chat_goes_both_ways_as_text_and_spectators_are_not_heard() {
    let mut table = LichessTable::new();
    table.ann.run("chat").enter("Hi & good luck").until("You said: Hi & good luck");
    table.bob("chat?room=spectator&text=Play Qh5");
    table.bob("chat?room=player&text=%1b[2JThanks").until("Thanks").hides("\x1b").hides("Play Qh5");
}

#[test]
fn an_aborted_game_is_not_saved_and_leaves_nothing_to_save() {
    let mut table = LichessTable::new();
    table.play("e4").ann.run("abort").until("The game was aborted").until_idle();
    assert!(!table.ann.path("Tabiya").exists() && !table.ann.model.core.tab.has_unsaved_work());
}

#[test]
fn the_win_is_claimed_from_an_opponent_who_has_left() {
    let mut table = LichessTable::new();
    table
        .play("e4 e7e5 Nf3")
        .sites
        .world()
        .tell(GAME, json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": 30}));
    table.ann.until("in 30 seconds").run("claim-win").until("Lichess refused");
    table.sites.world().games[0].is_claimable = true;
    table.ann.pass(Duration::from_secs(30)).shows("Type :claim-win").run("claim-win");
    assert!(table.saved().contains("[Termination \"abandoned\"]"));
}

#[test]
fn leaving_a_game_on_the_clock_means_resigning() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").ann.keys(CLOSE_TAB).shows("your clock with it").keys(YES).until("White resigned");
}

#[test]
fn chat_after_the_game_is_answered_and_brings_what_was_said_since() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").bob("resign").until("Saved in");
    table.bob("chat?room=player&text=Well played").resize(120, 40);
    table.ann.run("chat").enter("Thanks").until("You said: Thanks").until("Bob: Well played");
}

#[test]
fn a_token_is_not_sent_as_chat() {
    let mut table = LichessTable::new();
    table.ann.run("chat").enter(&format!("Hi {TOKEN_START}ann")).shows("so it is not sent");
    assert!(table.sites.requests("chat").is_empty());
}

#[test]
fn the_time_for_a_first_move_is_shown_until_it_is_made() {
    let mut table = LichessTable::new();
    table.ann.shows("Begin within 30 s");
    table.play("e4 e7e5").ann.hides("Begin within");
}
