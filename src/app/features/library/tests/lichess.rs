//! Lichess's explorer as the reference, against the stand-in.

use super::GAMES;
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::app::tests::online::Fault;
use crate::settings::OnlineExplorer;

#[test]
fn it_is_asked_only_once_it_is_turned_on_and_only_once_for_a_position() {
    let (mut app, sites) = App::logged_in();
    app.write("club.pgn", GAMES).keys(EXPLORER).enter("club.pgn").until("Explorer: 3 games");
    app.run("lichess-explorer").shows("it sends Lichess each position");
    assert!(sites.requests("").is_empty());
    app.keys("m").until("Lichess masters: 2.0M games").click_on("1.5M").until("c5").keys(UNDO).shows("1.5M");
    app.keys(EXPLORER).play("d4").keys(UNDO).play("c4");
    assert!(!app.model.is_busy() && sites.requests("").len() == 2);
}

#[test]
fn turning_it_off_or_choosing_a_file_brings_the_file_back() {
    let (mut app, _sites) = App::logged_in();
    app.write("club.pgn", GAMES).run("lichess-explorer").keys("l").until("Lichess players: 2.0M");
    app.run("reference").enter("club.pgn").until("Explorer: 3 games");
    assert_eq!(app.model.core.settings.online.explorer, OnlineExplorer::Off);
    app.run("lichess-explorer").keys("l").until("2.0M").run("lichess-explorer").until("Explorer: 3 games");
}

#[test]
fn it_says_that_it_needs_a_login() {
    let (mut app, sites) = App::online();
    app.run("lichess-explorer").keys("l").until("Log in").tells("You are not logged in");
    assert!(sites.requests("").is_empty());
}

#[test]
fn a_fault_is_told_and_the_question_can_be_asked_again() {
    let (mut app, sites) = App::logged_in();
    sites.fail("masters", Fault::Instead(503, String::new()));
    app.run("lichess-explorer").keys("m").until("having trouble").click_on("Ask again").until("2.0M games");
}

#[test]
fn its_figures_stand_beside_an_opponents() {
    let (mut app, _sites) = App::logged_in();
    app.model.core.settings.online.explorer = OnlineExplorer::Masters;
    app.write("club.pgn", GAMES).run("prepare").enter("club.pgn").enter("Reti").until("Réti: 1 game").until("Ref");
    app.tells("e4 1 100% 1910 75%").tells("d4 <1%");
}
