//! `fetch URL`.

use crate::stand_in::{Archived, Fault};
use crate::user::User;

const STUDY: &str = "fetch https://lichess.org/study/abcd1234 -o study.pgn";

pub fn publish(ann: &User, path: &str, moves: &[&str], is_private: bool) {
    let chapter = |moves: &&str| {
        format!("[Event \"Caro\"]\n[Result \"*\"]\n\n{{ A comment that\n[looks like a tag] 1-0\n}} {moves} *\n\n\n")
    };
    ann.sites.world().pages.insert(path.into(), (moves.iter().map(chapter).collect(), is_private));
}

#[test]
fn a_game_goes_to_standard_output_or_once_into_a_file() {
    let ann = User::with_games(0);
    ann.sites.world().pages.insert("/game/export/game0007".into(), (Archived::numbered(7).on_lichess(), false));
    ann.run("fetch https://lichess.org/game0007/black#3").says(0, "4. Qxf7# 1-0");
    ann.run("fetch lichess.org/game0007abcd -o my.pgn").says(0, "Added the game");
    ann.run("fetch lichess.org/game0007 -o my.pgn").says(0, "already in");
    assert_eq!(ann.games_in("my.pgn"), [7]);
}

#[test]
fn a_variant_game_is_refused_by_name() {
    let ann = User::with_games(0);
    let horde = Archived { variant: "Horde", ..Archived::numbered(7) };
    ann.sites.world().pages.insert("/game/export/game0007".into(), (horde.on_lichess(), false));
    ann.run("fetch lichess.org/game0007").says(1, "the variant Horde");
}

#[test]
fn a_refresh_replaces_a_study_and_keeps_a_copy_only_of_the_users_own_work() {
    let ann = User::with_games(0);
    publish(&ann, "/api/study/abcd1234.pgn", &["1. e4 c6"], false);
    ann.run(STUDY).says(0, "Wrote 1 chapter");
    publish(&ann, "/api/study/abcd1234.pgn", &["1. e4 c6", "1. d4 c6"], false);
    assert!(!ann.run(STUDY).says(0, "Wrote 2 chapters").text.contains("kept"));
    let annotated = ann.read("study.pgn").replace("d4", "d4 {Mine}");
    ann.write("study.pgn", &annotated);
    ann.run(STUDY).says(0, "kept in study-before-1.pgn");
    assert_eq!(ann.read("study-before-1.pgn"), annotated);
}

#[test]
fn half_a_study_replaces_nothing() {
    let ann = User::with_games(0);
    publish(&ann, "/api/study/abcd1234.pgn", &["1. e4 c6", "1. d4 c6"], false);
    ann.write("study.pgn", "1. c4 *");
    ann.sites.fail("study", Fault::CutAfter(120));
    ann.run(STUDY).says(1, "was cut");
    assert_eq!(ann.read("study.pgn"), "1. c4 *");
}

#[test]
fn a_private_study_needs_a_login() {
    let (stranger, ann) = (User::with_games(0), User::logged_in());
    [&stranger, &ann].into_iter().for_each(|user| publish(user, "/api/study/abcd1234.pgn", &["1. e4"], true));
    stranger.run(STUDY).says(1, "needs the login");
    ann.run(STUDY).says(0, "Wrote 1 chapter");
}

#[test]
fn a_broadcast_round_is_fetched() {
    let ann = User::with_games(0);
    publish(&ann, "/api/broadcast/round/round001.pgn", &["1. e4", "1. d4"], false);
    ann.run("fetch https://lichess.org/broadcast/open/round-1/round001 -o round.pgn").says(0, "Wrote 2 games");
}

#[test]
fn a_study_serves_as_a_repertoire() {
    let ann = User::with_games(2);
    publish(&ann, "/api/study/abcd1234.pgn", &["1. e4 c6"], false);
    ann.run("fetch lichess ann -o my.pgn");
    ann.run("repertoire lichess.org/study/abcd1234 --color black --games my.pgn --player Ann --json")
        .says(0, "\"expected\":[\"c6\"]");
}

#[test]
fn other_links_get_advice_and_no_request() {
    let ann = User::with_games(0);
    ann.run("fetch https://www.chess.com/game/live/123").says(1, "Export it there");
    ann.run("fetch https://games.example/1.pgn").says(1, "Export or download the PGN");
    assert!(ann.sites.requests("").is_empty());
}

#[test]
fn a_game_in_progress_is_withheld_only_from_its_player() {
    let game = Archived { is_finished: false, ..Archived::numbered(7) }.on_lichess();
    for (user, status, words) in [(User::logged_in(), 1, "still playing"), (User::with_games(0), 0, "1. e4 *")] {
        user.sites.world().pages.insert("/game/export/game0007".into(), (game.clone(), false));
        user.run("fetch lichess.org/game0007").says(status, words);
    }
}
