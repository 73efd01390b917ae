use super::{LichessTable, RAPID};
use crate::app::tests::App;
use crate::app::tests::online::TOKEN_START;

#[test]
fn the_lobby_asks_for_a_login_and_never_shows_or_stores_the_token_elsewhere() {
    let (mut ann, _sites) = App::online();
    ann.run("lichess").until("Make a token").enter("lip_wrong").until("does not accept");
    ann.paste(&format!("{TOKEN_START}ann")).hides(TOKEN_START);
    assert!(ann.model.core.dialogs.typing().is_none());
    ann.keys("⏎").until("Seek an opponent");
}

#[test]
fn an_expired_token_leads_to_the_login() {
    let (mut ann, sites) = App::logged_in();
    sites.world().revoked.push("ann".into());
    ann.run("seek").until("Make a token").shows("expired or been revoked");
}

#[test]
fn a_seek_follows_the_accounts_stream_and_becomes_a_game() {
    let (mut ann, sites) = App::logged_in();
    ann.run("seek").until("Clock").keys("⏎");
    sites.until(|world| world.open_seeks() == 1);
    sites.act("bob", "/api/board/seek?time=10&increment=5");
    ann.until("You play White against Bob, at 10+5");
    let paths = Vec::from_iter(sites.requests("").into_iter().map(|request| request.path));
    assert_eq!(paths[1..3], ["/api/stream/event", "/api/board/seek"]);
}

#[test]
fn esc_withdraws_a_seek_and_a_challenge() {
    let LichessTable { mut ann, sites } = LichessTable::in_the_lobby();
    ann.keys("s⏎");
    sites.until(|world| world.open_seeks() == 1);
    ann.keys("⎋").shows("Withdrawn");
    sites.until(|world| world.open_seeks() == 0);
    ann.run("challenge")
        .enter("bob")
        .wait_for(|app| app.model.features.remote.lobby.connection.iter().any(|it| !it.awaited.is_empty()));
    ann.hides("challenges you").keys("⎋");
    sites.until(|world| world.open_challenges() == 0);
}

#[test]
fn a_clock_that_lichess_forbids_is_refused_in_the_form() {
    let LichessTable { mut ann, sites } = LichessTable::in_the_lobby();
    ann.keys("s").enter("3+2").shows("only rapid or slower");
    assert!(sites.requests("seek").is_empty());
}

#[test]
fn a_friend_declines_a_challenge_and_accepts_the_next() {
    let LichessTable { mut ann, sites } = LichessTable::in_the_lobby();
    ann.keys("f").enter("bob");
    sites.until(|world| world.open_challenges() == 1);
    sites.act("bob", "/api/challenge/live0001/decline");
    ann.until("was declined").run("challenge").choose("You play", "Black").keys("⏎");
    sites.until(|world| world.open_challenges() == 1);
    sites.act("bob", "/api/challenge/live0002/accept");
    ann.until("You play Black against Bob");
}

#[test]
fn a_challenge_to_a_variant_can_only_be_declined() {
    let LichessTable { mut ann, sites } = LichessTable::in_the_lobby();
    sites.act("bob", &format!("/api/challenge/ann?variant=atomic&{RAPID}"));
    ann.keys("⎋")
        .until("challenges you")
        .run("accept")
        .shows("does not play Atomic")
        .run("decline")
        .until("You declined");
}

#[test]
fn a_game_whose_clock_runs_is_taken_up_on_connecting() {
    let (mut ann, sites) = App::logged_in();
    sites.act("ann", &format!("/api/challenge/ai?level=1&color=black&{RAPID}"));
    ann.run("lichess").until("You play Black against Stockfish level 1");
}

#[test]
fn a_correspondence_game_is_left_without_a_trace_and_taken_up_again() {
    let mut table = LichessTable::with_terms("days=3");
    table.play("e4").ann.tells("3 days a move").run("leave").shows("goes on at Lichess");
    assert!(table.ann.model.core.tab.is_blank() && table.ann.model.core.may_assist());
    table.bob("move/c7c5").run("ongoing").until("your move, correspondence").keys("⏎").until("Your move");
    assert_eq!(table.ann.movetext(), "1. e4 c5 *");
}

#[test]
fn a_rematch_is_a_challenge_with_the_colours_swapped() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5").bob("resign").until("Saved in").run("rematch");
    table.sites.until(|world| world.open_challenges() == 1);
    table.sites.act("bob", "/api/challenge/live0002/accept");
    assert_eq!(table.ann.until("You play Black against Bob, at 10+5").model.core.tab_count(), 1);
}

#[test]
fn a_challenge_by_correspondence_from_an_earlier_run_is_withdrawn() {
    let (mut ann, sites) = App::logged_in();
    sites.act("ann", "/api/challenge/bob?days=3&color=black");
    ann.run("lichess")
        .until("Seek an opponent")
        .wait_for(|app| app.model.features.remote.lobby.connection.iter().any(|it| !it.own_challenges.is_empty()));
    ann.keys("a").shows("To Bob").shows("3 days, casual, Ann has Black").keys("⏎y").until("You withdrew");
    assert_eq!(sites.world().open_challenges(), 0);
    ann.run("challenges").shows("Nobody has challenged you");
}
