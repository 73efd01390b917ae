//! The explorer among chosen games, preparing for an opponent, and the rows of statistics.

use super::{GAMES, STATISTICS, with_list, with_list_of};
use crate::app::tests::App;
use crate::app::tests::keys::*;

const PREPARE: &str = "^P";
const FINDINGS: &str = "^D";

fn prepared_for_reti_as_black() -> App {
    let mut app = with_list();
    app.keys("⎋").keys(PREPARE).types("Reti").keys("⇥ → ⏎").until("Réti: 1 game");
    app
}

#[test]
fn a_name_and_three_keys_put_the_opponents_tree_beside_the_reference() {
    let mut app = prepared_for_reti_as_black();
    app.until("Ref").tells("d4 1 50% 1922 33%").tells("e4 67%");
    assert_eq!(app.movetext(), "1. d4 c6 2. e4 g6 3. c4 *");
    assert!(!app.model.core.tab.has_unsaved_work());
}

#[test]
fn a_finding_leads_to_its_position_and_the_page_is_printed() {
    let mut app = prepared_for_reti_as_black();
    app.keys(FINDINGS).shows("Where they score badly").keys("⏎").shows("3.c4: 1 game");
    app.keys(FINDINGS).keys("p ⏎").enter("reti.html").until("Wrote the preparation");
    assert!(app.read("reti.html").contains("Réti, Richard as Black"));
}

#[test]
fn an_unknown_opponent_brings_the_form_back_with_the_reason() {
    with_list().keys("^O").enter("Quist").until("No player is called").shows("Prepare for an opponent");
}

#[test]
fn only_the_games_of_a_row_of_the_statistics_are_prepared_from() {
    let game = |year, moves| format!("[White \"Berg\"]\n[Black \"Lind\"]\n[Date \"{year}\"]\n\n{moves} 1-0\n\n");
    let mut app = with_list_of(game(2020, "1. e4") + &game(2024, "1. d4"));
    app.until("2 games").keys(STATISTICS).until("Year").keys("⇲ ⏎").until("1 of 2 games");
    app.keys("^O").enter("Berg").until("Berg as White: 1 game");
    assert_eq!(app.movetext(), "1. d4 *");
}

#[test]
fn a_file_is_explored_beside_the_reference_which_it_does_not_replace() {
    let mut app = with_list();
    let masters = Some(app.write("masters.pgn", "1. c4 1-0\n").path("masters.pgn"));
    app.model.core.settings.library.reference.clone_from(&masters);
    app.in_list("explore").until("club.pgn: 3 games").until("Ref").tells("c4 100%");
    assert_eq!(app.model.core.settings.library.reference, masters);
}

#[test]
fn the_explorer_keeps_the_search_and_starts_from_the_start() {
    let mut app = with_list();
    app.keys("⏎").until("Opened game 1").keys(LIST_GAMES).keys(SEARCH).fill("Player", "Tartakower").keys("⏎");
    app.until("2 of 3 games").keys("⇥ explore ⏎").until("The search: 2 games").hides("d4 ");
    app.play("e4 c6")
        .until("The search: 1 game")
        .run("find-position")
        .until("1 of 3 games")
        .shows("Tartakower, a position");
}

#[test]
fn the_move_that_leaves_the_reference_is_named_and_can_be_marked() {
    let mut app = App::new();
    app.write("club.pgn", GAMES).play("e4 c6 d4 h5 h4").keys(EXPLORER).enter("club.pgn").until("leaves it at 2...h5");
    app.run("novelty").until("Marked where");
    assert!(
        app.movetext().contains("h5 $146 {2...h5 leaves club.pgn, where 2 games had the position."),
        "{}",
        app.movetext()
    );
}

#[test]
fn a_row_of_the_statistics_opens_its_games_and_the_rest_can_be_followed() {
    let games = (10..30).map(|number| format!("[White \"Berg\"]\n[Black \"p_{number}\"]\n\n1. e4 1-0\n\n"));
    let mut app = with_list_of(String::from_iter(games));
    app.until("20 games")
        .keys(SEARCH)
        .fill("Player", "Berg")
        .keys("⏎")
        .until("20 of 20")
        .keys(STATISTICS)
        .until("Opponent");
    app.keys("↓ ↓ ⏎").until("1 of 20 games").shows("Opponent: p_10").keys("⎋ ⇲ ↑ ⏎").shows("Every opponent");
    app.enter("p_29").until("Opponent: p_29").until("1 of 20 games").keys("⏎").until("Opened game 20");
}

#[test]
fn the_rows_of_the_statistics_are_chosen_by_number_line_by_line() {
    let mut app = with_list();
    app.says("statistics").until("from White's side").says("99").shows("no such row").says("1").until("Colour: White");
}
