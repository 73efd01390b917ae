use crate::app::features::review::ReviewGame;
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::app::tests::online::{Archived, Fault, StandIn, TOKEN_START};
use crate::chess::Color;

const FILE: &str = "Tabiya/lichess-ann.pgn";

fn with_games(count: usize) -> (App, StandIn) {
    let (mut app, sites) = App::online();
    app.hold::<ReviewGame>();
    sites.world().archive = (1..=count).map(Archived::numbered).collect();
    (app, sites)
}

fn publish_study(sites: &StandIn, chapters: &[&str]) {
    let chapter =
        |(index, moves)| format!("[ChapterURL \"https://lichess.org/study/abcd1234/chapter{index}\"]\n\n{moves} *\n\n");
    sites
        .world()
        .pages
        .insert("/api/study/abcd1234.pgn".into(), (chapters.iter().enumerate().map(chapter).collect(), false));
}

#[test]
fn the_newest_game_is_reviewed_while_the_rest_are_still_coming() {
    let (mut app, sites) = with_games(5);
    sites.fail("games", Fault::StallAfter(Archived::numbered(1).on_lichess().len() * 2));
    app.click_on("Your online games").enter("ann").until("Reviewing").until("2 new games so far");
    assert_eq!(
        (app.model.core.game().unwrap().tag("Event"), app.model.core.tab.view.bottom_side),
        (Some("Game 5"), Color::Black)
    );
    app.click_on("2 new games so far").until("Added 2 games");
}

#[test]
fn the_first_game_is_saved_into_its_place_after_the_file_has_grown() {
    let (mut app, _sites) = with_games(3);
    app.run("fetch").enter("ann").until("Added 3 games").shows("Reviewing");
    app.keys(";").enter("Ouch").keys(SAVE).shows("as game 1 of 3");
    assert_eq!(["[Event ", "Ouch"].map(|words| app.read(FILE).matches(words).count()), [3, 1]);
}

#[test]
fn with_nothing_new_the_games_are_listed() {
    let (mut app, _sites) = with_games(2);
    app.write(FILE, [1, 2].map(|number| Archived::numbered(number).on_lichess()).concat());
    app.run("fetch").enter("ann").until("No new games").until("2 games");
}

#[test]
fn a_wrong_name_is_offered_again_and_not_remembered() {
    let (mut app, _sites) = with_games(1);
    app.run("fetch").enter("anm").until("Lichess has no user named anm").shows("User name");
    assert_eq!(app.model.core.settings.online.player, None);
}

#[test]
fn a_stalled_site_holds_up_no_key() {
    let (mut app, sites) = with_games(1);
    sites.fail("", Fault::Stall);
    app.run("fetch").enter("ann").play("e4 e5").shows("1...e5").keys("⎋").until("Stopped");
}

#[test]
fn after_a_429_nothing_is_sent_for_a_minute() {
    let (mut app, sites) = with_games(1);
    sites.fail("", Fault::Instead(429, String::new()));
    app.run("fetch").enter("ann").until("too many requests");
    app.paste("lichess.org/game0001").shows("Fetching the game").until("too many requests");
    assert_eq!(sites.requests("").len(), 1);
}

#[test]
fn a_pasted_link_opens_its_game_at_its_move_and_from_its_side() {
    let (mut app, sites) = App::online();
    sites.world().pages.insert("/game/export/game0001".into(), (Archived::numbered(1).on_lichess(), false));
    app.paste("https://lichess.org/game0001/black#2\n").until("Opened the Lichess game");
    assert!(
        app.fen().starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/") && app.model.core.tab.view.bottom_side == Color::Black
    );
}

#[test]
fn a_link_to_a_chapter_opens_that_chapter() {
    let (mut app, sites) = App::online();
    publish_study(&sites, &["1. e4", "1. d4"]);
    app.paste("https://lichess.org/study/abcd1234/chapter1").until("Opened game 2");
    assert_eq!(app.movetext(), "1. d4 *");
}

#[test]
fn another_link_gets_advice_and_a_token_is_not_repeated() {
    let (mut app, sites) = App::online();
    app.paste("https://www.chess.com/game/live/123").shows("Export it there");
    app.paste(&format!("{TOKEN_START}ann")).shows("looks like a Lichess token").hides(TOKEN_START);
    assert!(sites.requests("").is_empty());
}

#[test]
fn a_study_becomes_a_repertoire_and_is_refreshed() {
    let (mut app, sites) = App::online();
    publish_study(&sites, &["1. e4 c6"]);
    app.run("study").enter("lichess.org/study/abcd1234").until("Which side").keys("b").until("0 due, 1 new");
    publish_study(&sites, &["1. e4 c6 2. d4 d5"]);
    app.keys("r").until("0 due, 2 new").shows("The study is up to date");
}

#[test]
fn lichesss_tables_are_asked_only_about_endings() {
    let (mut app, sites) = App::online();
    app.run("lichess-tables").until("32 pieces");
    assert!(sites.requests("").is_empty());
    app.paste("7k/8/6K1/8/8/8/8/R7 w - - 0 1").until("White wins").tells("Ra8# mates Rb1 wins 5 Rg1 draws");
}

#[test]
fn the_open_dialog_takes_a_link() {
    let (mut app, sites) = App::online();
    sites.world().pages.insert("/game/export/game0001".into(), (Archived::numbered(1).on_lichess(), false));
    app.run("open").paste("https://lichess.org/game0001").keys("⏎").until("Opened the Lichess game");
}

#[test]
fn a_link_to_a_players_page_serves_as_the_name_and_tells_the_site() {
    with_games(2).0.run("fetch").enter("https://www.chess.com/member/Ann").until("Tabiya/chess.com-ann.pgn");
}
