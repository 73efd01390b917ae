use ratatui::layout::Position as Cell;

use super::{CompareMoves, ReviewGame};
use crate::app::tests::keys::*;
use crate::app::tests::{App, answer};
use crate::app::widgets::{Gesture, inside};
use crate::game::Ink;

const SCHOLARS_MATE: &str = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7";

fn reviewed() -> App {
    let mut app = App::new();
    app.play(SCHOLARS_MATE).keys(REVIEW).shows("Reviewing").until("The review marked");
    app
}

/// Puts the board on 3...Nf6, the last mistake.
fn at_the_blunder() -> App {
    let mut app = reviewed();
    app.keys(PREVIOUS_MISTAKE).shows("Review: 3...Nf6??");
    app
}

#[test]
fn an_empty_game_is_not_reviewed() {
    App::new().keys(REVIEW).shows("no moves to review");
}

#[test]
fn a_review_is_one_edit_that_keeps_what_was_written_meanwhile() {
    let mut app = App::new();
    app.play(SCHOLARS_MATE).keys(REVIEW).keys(BACK).comment("Oops");
    let (before, place) = (app.movetext(), app.fen());
    assert!(before.contains("{Oops}"), "{before}");
    app.until("The review marked");
    assert!(app.movetext().contains("Oops Nf6 allows mate in 1"), "{}", app.movetext());
    assert_eq!(app.fen(), place);
    app.keys(UNDO).hides("Review");
    assert_eq!(app.movetext(), before);
}

#[test]
fn a_stopped_review_changes_nothing_whatever_still_arrives() {
    let mut app = App::new();
    let before = app.play(SCHOLARS_MATE).movetext();
    app.keys(REVIEW).keys(REVIEW).shows("was stopped").hides("Reviewing");
    assert!(app.has_stopped::<ReviewGame>());
    app.send(answer::<ReviewGame>(app.last_job::<ReviewGame>().0, Err("late".into()))).hides("late");
    assert_eq!(app.movetext(), before);
    app.keys(NEXT_MISTAKE).shows("has not been reviewed");
}

#[test]
fn a_review_stops_when_its_game_leaves_the_board() {
    let mut app = App::new();
    app.play("e4 e5").keys(REVIEW).paste("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").hides("Reviewing");
    assert!(app.has_stopped::<ReviewGame>());
}

#[test]
fn a_review_goes_on_behind_another_tab() {
    let mut app = App::new();
    app.play(SCHOLARS_MATE).keys(REVIEW).keys(NEW_TAB).hides("Reviewing").until("has been reviewed");
    assert_eq!(app.movetext(), "*");
    app.keys(NEXT_TAB).keys(PREVIOUS_MISTAKE).shows("Review: 3...Nf6??");
}

#[test]
fn the_figures_follow_an_edit_of_the_reviewed_game() {
    let mut app = reviewed();
    app.keys(START)
        .keys(FORWARD)
        .tells("blunders 0 1")
        .repeat(FORWARD, 4)
        .keys(CUT)
        .tells("blunders 0 0")
        .keys(UNDO)
        .keys(END)
        .tells("blunders 0 1");
}

#[test]
fn a_missing_engine_is_reported() {
    let mut app = App::new();
    app.model.core.settings.engine.command = Some("no-such-engine".into());
    app.play("e4").keys(REVIEW).until("There is no program no-such-engine").hides("Reviewing");
    app.keys(WHAT_ELSE).until("There is no program no-such-engine").hides("Instead of");
}

#[test]
fn a_mistake_is_explained_in_full_and_shown_by_arrows() {
    let mut app = at_the_blunder();
    app.shows("Nf6 allows mate in 1").shows("escape.");
    let marks = app.model.screen().board.unwrap().scene.marks;
    let reply = marks.iter().find(|mark| mark.ink == Ink::Red).unwrap();
    assert_eq!(format!("{}{}", reply.from, reply.to), "h5f7");
    assert!(marks.iter().any(|mark| mark.ink == Ink::Green));
}

#[test]
fn a_click_on_a_count_goes_to_such_a_move() {
    let mut app = reviewed();
    let area = inside(app.model.screen().panels[0].area);
    let blacks_blunders = Cell::new(area.x + 24, area.bottom() - 1);
    app.mouse(Gesture::Press, blacks_blunders).shows("Review: 3...Nf6??");
}

#[test]
fn a_click_on_the_graph_goes_to_that_move() {
    let mut app = App::new();
    app.play("e4 e5 Nf3 Qh4 Nxh4").keys(REVIEW).until("The review marked");
    app.resize(120, 40).keys(START).keys(FORWARD).click_on("?──").shows("Review: 2...Qh4??");
}

#[test]
fn a_review_is_drawn_at_any_size() {
    let mut app = reviewed();
    for (width, height) in [(26, 10), (80, 13), (75, 18), (120, 40), (250, 70)] {
        app.resize(width, height).keys(NEXT_MISTAKE).keys(END).screen();
    }
    app.shows("3...Nf6??    allowed a mate");
}

/// The coach has listed three better moves than 3...Nf6, and then that move.
fn asking_what_else() -> (App, String) {
    let mut app = App::new();
    let asked = app.play("e4 e5 Qh5 Nc6 Bc4 Nf6").fen();
    app.keys(WHAT_ELSE).until("best");
    (app, asked)
}

const TO_THE_PLAYED_MOVE: &str = "↓ ↓ ↓";
const TO_THE_BEST_MOVE: &str = "↑ ↑ ↑";

#[test]
fn reading_the_alternatives_changes_nothing() {
    let (mut app, asked) = asking_what_else();
    app.shows("Instead of 3...Nf6").shows("Nf6??");
    app.keys(TO_THE_PLAYED_MOVE).shows("allows mate in 1").keys("⎋").hides("Instead of");
    assert_eq!((app.fen(), app.movetext().as_str()), (asked, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *"));
}

#[test]
fn an_alternative_is_walked_through_and_left() {
    let (mut app, asked) = asking_what_else();
    app.keys(TO_THE_PLAYED_MOVE).keys("⏎ ⏎").shows("3...Nf6 4.Qxf7#").keys("⏎").shows("end of the line");
    app.keys(TO_THE_BEST_MOVE).keys("⏎").shows("is on the board");
    assert_ne!(app.fen(), asked);
    app.keys(WHAT_ELSE).hides("Instead of");
    assert_eq!(app.fen(), asked);
    assert_eq!(app.model.core.tab.document.game().unwrap().moves().count(), 6);
}

#[test]
fn a_question_is_dropped_when_the_user_moves_on() {
    let mut app = App::new();
    app.play("e4").keys(WHAT_ELSE).shows("Thinking").play("e5").hides("Instead of");
    assert!(app.has_stopped::<CompareMoves>());
}

#[test]
fn escape_stops_a_review_but_first_puts_down_a_piece() {
    let mut app = App::new();
    app.play("e4 e5")
        .keys(REVIEW)
        .play("g1")
        .keys("⎋")
        .shows("Reviewing")
        .keys("⎋")
        .shows("was stopped")
        .hides("Reviewing");
}

#[test]
fn escape_drops_a_question() {
    App::new().play("e4 e5").keys(WHAT_ELSE).shows("Thinking").keys("⎋").hides("Instead of");
}

#[test]
fn a_reviewed_game_suggests_a_retry() {
    reviewed().shows("Y retry");
}

#[test]
fn a_game_against_the_computer_suggests_a_hint_once() {
    let mut app = App::new();
    app.hold::<crate::app::core::Search>();
    app.keys(PLAY_COMPUTER).keys("⏎").shows("i hint");
    assert_eq!(app.resize(160, 50).screen().matches("i hint").count(), 1);
}

#[test]
fn a_review_opens_on_its_summary_and_a_key_moment_is_two_keys_away() {
    let mut app = reviewed();
    app.tells("The moment that decided it").tells("3...Nf6?? allowed a mate").tells("accuracy");
    app.keys("J ⏎").shows("Review: 3...Nf6??");
}

#[test]
fn the_squares_that_a_sentence_names_are_lit() {
    let marks = at_the_blunder().model.screen().board.unwrap().scene.marks;
    let lit = marks.iter().filter(|mark| mark.from == mark.to).map(|mark| mark.to.to_string());
    assert!(Vec::from_iter(lit).contains(&"e8".into()), "{marks:?}");
}

/// White hangs a bishop, and Black the queen.
const BOTH_BLUNDER: &str = "1. e4 e5 2. Ba6 Nxa6 3. Nf3 Qh4 4. Nxh4 *";

#[test]
fn the_review_keeps_to_the_side_that_played_the_computer() {
    let mut app = App::new();
    app.paste(&format!("[White \"{}, level 3\"] {BOTH_BLUNDER}", crate::app::core::document::Seat::COMPUTERS_NAME));
    app.keys(REVIEW).until("The review marked").keys(START).keys(NEXT_MISTAKE).shows("Review: 3...Qh4??");
    app.keys(START).keys("Y").until("Your move").shows("Retry").tells("Black played 3...Qh4");
}

#[test]
fn the_side_that_is_chosen_is_known_by_its_name_in_the_next_game() {
    let mut app = App::new();
    app.paste(&format!("[White \"Pupil\"] {BOTH_BLUNDER}")).keys(REVIEW).until("The review marked");
    app.run("my-side").keys("w").keys(END).keys(PREVIOUS_MISTAKE).shows("Review: 2.Ba6??");
    app.keys(NEW_TAB).paste(&format!("[Black \"pupil\"] {BOTH_BLUNDER}")).keys(REVIEW).until("you are Black");
}
