//! Correcting a game that was entered: going to a move, replacing it, passing, and removing annotations.

use super::App;
use super::keys::*;

const MISCOPIED: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 {Usual.} a6 (3... Nf6 4. O-O) 4. O-O Nf6 *";
const REVIEWED: &str = include_str!("../../../tests/fixtures/progress/reviewed.pgn");

fn at_move(pgn: &str, number: &str) -> App {
    let mut app = App::new();
    app.paste(pgn).keys("^G").enter(number);
    app
}

#[test]
fn a_number_goes_to_whites_move_and_dots_or_a_b_to_blacks() {
    for (number, shown) in
        [("2", "2.Nf3"), (" 2. ", "2.Nf3"), ("2...", "2...Nc6"), ("2 B", "2...Nc6"), ("0", "The start")]
    {
        assert!(at_move(MISCOPIED, number).model.core.message.text.starts_with(shown), "{number}");
    }
}

#[test]
fn a_number_that_the_game_lacks_is_refused_with_its_range() {
    at_move(MISCOPIED, "40").shows("1.e4 to 4...Nf6");
}

#[test]
fn a_number_is_first_looked_for_in_the_variation_on_the_board() {
    let mut app = at_move("1. e4 e5 (1... c5 2. Nc3) 2. Nf3 *", "1b");
    app.keys(NEXT_LINE).keys("^G").enter("2").shows("2.Nc3: White");
}

#[test]
fn a_replaced_move_keeps_the_later_moves_comments_and_variations() {
    let mut app = at_move(MISCOPIED, "3");
    app.run("replace-move").enter("Bb5").shows("kept the rest");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 {Usual.} 3... a6 (3... Nf6 4. O-O) 4. O-O Nf6 *");
}

#[test]
fn a_replacement_is_one_edit() {
    let mut app = at_move(MISCOPIED, "3");
    let before = app.movetext();
    assert_eq!(app.run("replace-move").enter("Bb5").keys(UNDO).movetext(), before);
}

#[test]
fn a_later_move_of_the_replaced_piece_is_read_as_it_was_written() {
    let mut app = at_move("1. e4 e5 2. Bc4 a6 3. Be2 d6 *", "2");
    app.run("replace-move").enter("Bb5");
    assert_eq!(app.movetext(), "1. e4 e5 2. Bb5 a6 3. Be2 d6 *");
}

#[test]
fn the_old_line_stays_if_a_later_move_no_longer_fits() {
    let mut app = at_move(MISCOPIED, "3");
    app.run("replace-move").enter("d3").shows("4.O-O is no longer legal");
    assert_eq!(
        app.movetext(),
        "1. e4 e5 2. Nf3 Nc6 3. d3 {Usual.} (3. Bc4 {Usual.} 3... a6 (3... Nf6 4. O-O) 4. O-O Nf6) 3... a6 (3... Nf6) *"
    );
}

#[test]
fn a_replacement_carries_no_verdict_over_to_the_new_positions() {
    let mut app = at_move(REVIEWED, "1");
    app.run("replace-move").enter("e3");
    assert!(app.movetext().contains("1. e3 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5"), "{}", app.movetext());
}

#[test]
fn four_zeros_pass_the_turn() {
    assert_eq!(App::new().play("e4 0000").shows("Black passes").play("d4").movetext(), "1. e4 -- 2. d4 *");
}

#[test]
fn nobody_passes_in_check() {
    App::new().play("e4 f5 Qh5").run("null-move").shows("cannot pass while in check");
}

#[test]
fn nobody_passes_against_the_computer() {
    App::new().keys(PLAY_COMPUTER).keys("⏎").run("null-move").shows("Nobody may pass");
}

#[test]
fn each_kind_of_annotation_is_removed_alone() {
    let annotated = "{Start.} 1. e4 $1 {[%clk 0:03:00] Best.} ({Or} 1. d4) 1... e5 *";
    for (command, left) in [
        ("strip-comments", "1. e4 $1 {[%clk 0:03:00]} (1. d4) 1... e5 *"),
        ("strip-variations", "{Start.} 1. e4 $1 {[%clk 0:03:00] Best.} 1... e5 *"),
        ("strip-all", "1. e4 e5 *"),
    ] {
        assert_eq!(App::new().paste(annotated).run(command).movetext(), left);
    }
}

#[test]
fn removing_the_review_leaves_what_the_user_wrote_and_brings_back_older_evaluations() {
    let own = REVIEWED.replacen("[%eval -0.50] [%verdict", "Too early. [%oldeval -0.3] [%eval -0.50] [%verdict", 1);
    let movetext = App::new().paste(&own).run("strip-review").hides("Review").movetext();
    assert_eq!(movetext, "1. e4 e5 2. Qh5 {[%eval -0.3] Too early.} 2... Nc6 3. Qxe5+ Nxe5 0-1");
}

#[test]
fn the_board_leaves_a_variation_that_is_removed() {
    let mut app = at_move(MISCOPIED, "3b");
    app.keys(NEXT_LINE).keys(FORWARD).run("strip-variations").keys(FORWARD).shows("3...a6: Black");
}

#[test]
fn removing_nothing_is_no_edit() {
    App::new().play("e4").run("strip-review").shows("nothing of the kind").keys(UNDO).shows("Undid 1.e4");
}

#[test]
fn the_tag_form_takes_ratings_and_refuses_words() {
    let mut app = App::new();
    app.keys(TAGS).fill("Black's rating", "strong").keys("⏎").shows("not a rating");
    app.fill("Black's rating", "1620").keys("⏎");
    assert_eq!(app.model.core.game().unwrap().tag("BlackElo"), Some("1620"));
}
