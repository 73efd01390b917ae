use std::time::Duration;

use serde_json::json;

use super::{GAME, LichessTable};
use crate::app::tests::online::Fault;

#[test]
fn a_dropped_stream_catches_up_on_moves_offers_and_chat() {
    let mut table = LichessTable::new();
    table.play("e4").sites.fail("stream", Fault::Instead(502, String::new()));
    table.sites.world().hang_up(GAME);
    table.ann.until("The link dropped");
    ["move/e7e5", "chat?room=player&text=Still there", "draw/yes"].into_iter().for_each(|act| _ = table.bob(act));
    table.ann.until("Reconnected. 1...e5").shows("Bob offers a draw").until("Bob: Still there");
}

#[test]
fn a_game_that_ended_while_the_stream_was_down_is_saved() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").sites.world().hang_up(GAME);
    table.bob("resign");
    assert!(table.saved().contains("Black resigned"));
}

#[test]
fn a_move_whose_answer_is_lost_is_not_sent_again() {
    let mut table = LichessTable::new();
    table.sites.world().mute(GAME);
    table.sites.fail("move", Fault::LoseAnswer);
    table.play("e4 e7e5");
    assert_eq!((table.line(), table.sites.requests("/move/").len()), ("e2e4 e7e5".into(), 1));
}

#[test]
fn a_move_that_never_arrived_leaves_the_board() {
    for (fault, words) in [
        (Fault::LoseRequest, "did not get your move"),
        (Fault::Instead(500, String::new()), "did not get your move"),
        (
            Fault::Instead(400, json!({"error": "Not now"}).to_string()),
            "Your move was not played. Lichess refused: Not now",
        ),
    ] {
        let mut table = LichessTable::new();
        table.sites.fail("move", fault);
        assert_eq!(table.ann.play("e4").until(words).movetext(), "*");
        assert_eq!((table.play("d4").line(), table.sites.requests("/move/").len()), ("d2d4".into(), 2));
    }
}

#[test]
fn a_stream_that_does_not_show_a_move_is_opened_again() {
    let mut table = LichessTable::new();
    table.sites.world().mute(GAME);
    table.ann.play("e4");
    table.sites.until(|world| world.games[0].moves.len() == 1);
    table.bob("move/e7e5").wait_for(|app| app.model.deadline().is_some()).pass(Duration::from_secs(3)).until("1...e5");
}

#[test]
fn a_resignation_is_waited_for_until_a_stream_shows_it() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").sites.world().mute(GAME);
    table.ann.run("resign").keys("y");
    table.sites.until(|world| world.games[0].status == "resign");
    assert!(table.ann.model.is_busy());
    assert!(table.saved().contains("White resigned"));
}

#[test]
fn the_sites_position_wins() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5");
    let mut world = table.sites.world();
    world.games[0].moves = ["d2d4", "d7d5"].map(|mv| mv.parse().unwrap()).into();
    world.announce(0);
    drop(world);
    assert!(table.ann.until("1...d5").movetext().starts_with("1. d4 d5"));
}

#[test]
fn unknown_events_and_a_malformed_line_do_not_end_the_game() {
    let mut table = LichessTable::new();
    for topic in [GAME, "ann"] {
        table.sites.world().tell(topic, json!({"type": "somethingNew", "moves": 7}));
    }
    table.play("e4 e7e5").ann.hides("link");
    table.sites.world().tell(GAME, "{\"type\": ");
    table.ann.until("Reconnected");
    assert_eq!(table.play("Nf3").line(), "e2e4 e7e5 g1f3");
}

#[test]
fn a_token_that_is_revoked_during_a_game_is_named() {
    let mut table = LichessTable::new();
    table.sites.world().revoked.push("ann".into());
    table.ann.play("e4").until("token has expired");
    table.sites.world().hang_up(GAME);
    table.ann.until("The game goes on");
}
