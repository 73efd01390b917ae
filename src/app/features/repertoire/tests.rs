use crate::app::tests::App;
use crate::app::tests::keys::*;

const SHORT: &str = "[Event \"Caro\"]\n\n1. e4 c6 {Solid.} 2. d4 d5 *\n";

fn at_the_menu(text: &str) -> App {
    let mut app = App::new();
    app.write("black.pgn", text).run("repertoire").until("a PGN with variations").enter("black.pgn");
    app.until("Which side").keys("b").until("black.pgn, as Black");
    app
}

#[test]
fn a_line_is_shown_then_asked_and_a_slip_comes_back_tomorrow() {
    let mut app = at_the_menu(SHORT);
    app.keys("⏎").shows("New line").until("Your move").tells("Your repertoire has c6 here").play("c6").tells("Solid.");
    app.until("Your move").play("d5").keys("⏎").until("Your move").hides("Solid").hides("c6");
    app.play("e5").until("try again").tells("e5 is sound. Your repertoire has c6 here.");
    app.play("c6")
        .until("Your move")
        .play("d5")
        .keys("⏎")
        .shows("Once more")
        .keys("⎋")
        .shows("1 of 2 right first time");
    app.model.core.today = "2026.03.10".into();
    app.run("today").until("Start: 2 moves, about 1 minute").keys("⏎").until("Your move").play("c6");
    app.until("Your move").play("d5").keys("⏎").until("Done for today");
}

#[test]
fn a_line_is_paused_from_the_board_and_taken_up_from_the_list() {
    let mut app = at_the_menu(SHORT);
    app.keys("⏎").until("Your move").keys("p").shows("Paused all from 1.e4 on");
    app.run("repertoire").until("2 paused").keys("⏎").until("Lines:").keys("l ⏎").shows("Take it up again");
    app.keys("p").until("2 new");
}

#[test]
fn a_gap_opens_in_the_file_with_its_reply_played() {
    let mut app = at_the_menu(SHORT);
    app.write("all.pgn", "1. e4 c6 2. Nc3 *\n\n1. e4 c6 2. Nc3 *\n\n1. e4 c6 2. d4 d5 *\n\n1. d4 *\n")
        .keys("g")
        .enter("all.pgn");
    app.until("50.0%, 2 games").keys("⏎").until("Play your move for Black").play("d5").keys(SAVE).until("Saved");
    assert!(app.read("black.pgn").contains("2. d4 (2. Nc3 d5)"), "{}", app.read("black.pgn"));
}

#[test]
fn the_users_own_slips_become_due() {
    let mut app = at_the_menu(SHORT);
    app.write("mine.pgn", "[Black \"Me\"]\n\n1. e4 c6 2. d4 e6 *\n")
        .keys("y")
        .enter("mine.pgn")
        .until("Your name")
        .enter("Me");
    app.until("You played 2...e6").keys("⎋").run("drill-due").until("Your move").tells("1.e4 c6 2.d4");
}

#[test]
fn a_file_that_has_gone_is_named_and_can_be_forgotten() {
    let mut app = at_the_menu(SHORT);
    std::fs::remove_file(app.path("black.pgn")).unwrap();
    app.keys("⎋")
        .run("repertoire")
        .until("cannot be read")
        .keys("⏎ f")
        .run("repertoire")
        .until("a PGN with variations");
}
