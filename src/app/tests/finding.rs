//! What a newcomer meets: the first screen, the focus, and the end of a game.

use super::App;
use super::keys::*;
use crate::app::core::Focus;
use crate::app::{Key, Msg};

const FOOLS_MATE: &str = "f3 e5 g4 Qh4";
const FINISHED: &str = "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0";

#[test]
fn each_choice_of_the_first_screen_can_be_clicked() {
    for (choice, opened) in [
        ("Learn to play", "The board"),
        ("Play the computer", "Opponent"),
        ("Open a game", "The Opera Game"),
        ("Set up a position", "Setting up"),
        ("Everything else", "Learn and practise"),
    ] {
        App::new().click_on(choice).until(opened);
    }
}

#[test]
fn the_arrows_step_through_a_finished_game_that_is_opened_or_pasted() {
    App::new().write("won.pgn", FINISHED).open("won.pgn").keys("←").shows("2.Nf3: White");
    App::new().paste(FINISHED).keys("←").shows("2.Nf3: White");
}

#[test]
fn the_arrows_move_the_cursor_in_an_unfinished_game() {
    App::new().paste("1. e4 e5 *").keys("←").shows("d2: white pawn");
}

#[test]
fn enter_goes_from_the_moves_back_to_the_board() {
    assert_eq!(App::new().paste(FINISHED).keys("⏎").model.core.tab.view.focus, Focus::Board);
}

#[test]
fn shift_with_an_arrow_steps_from_the_board() {
    let mut app = App::new();
    app.play("e4 e5").send(Msg::Key(Key::ShiftLeft)).shows("1.e4: White");
    app.send(Msg::Key(Key::ShiftRight)).shows("1...e5: Black");
}

#[test]
fn shift_with_an_arrow_is_a_plain_arrow_in_a_dialog() {
    App::new().keys(NEW_GAME).send(Msg::Key(Key::ShiftRight)).shows("The computer");
}

#[test]
fn the_end_of_a_game_says_who_won_and_how_and_offers_a_review() {
    App::new().play(FOOLS_MATE).shows("Black wins 0-1  CHECKMATE").click_on("Review the game").shows("Reviewing");
}

#[test]
fn a_rematch_changes_the_colours_and_undo_brings_the_old_game_back() {
    let mut app = App::new();
    app.keys(NEW_GAME).fill("White's name", "Ann").fill("Black's name", "Bo").keys("⏎").play(FOOLS_MATE);
    let game = app.click_on("Rematch").hides("Game over").model.core.game().unwrap();
    assert_eq!((game.tag("White"), game.tag("Black"), game.moves().count()), (Some("Bo"), Some("Ann"), 0));
    app.keys(UNDO).shows("Qh4#");
}

#[test]
fn a_game_from_a_file_offers_no_rematch() {
    App::new().paste(FINISHED).shows("by resignation or on time").hides("Rematch");
}

#[test]
fn a_new_game_from_the_position_has_none_of_the_earlier_moves() {
    let mut app = App::new();
    let fen = app.play("e4 e5").fen();
    app.keys(NEW_GAME).keys(DISCARD).choose("Start", "The position").keys("⏎");
    assert_eq!((app.fen(), app.movetext().as_str()), (fen, "*"));
}

#[test]
fn a_move_in_words_that_names_no_square_is_told_what_it_lacks() {
    App::new().enter("bishop takes knight").shows("the square that it goes to");
}

#[test]
fn no_key_in_the_help_touches_its_text() {
    let mut app = App::new();
    let screen = app.resize(100, 300).keys(HELP).screen();
    for command in app.model.core.commands.all() {
        let start: String = command.title.chars().take(20).collect();
        assert!(screen.contains(&format!("  {start}")), "{}", command.title);
    }
}

#[test]
fn the_usual_values_are_a_setting_that_the_pane_and_the_lesson_follow() {
    let mut app = App::new();
    app.run("settings").choose("Piece values", "The usual").keys("⏎").shows("White  39");
    app.keys(LESSONS)
        .until("What the pieces")
        .click_on("What the pieces")
        .tells("a knight as 3, a rook as 5 and a queen as 9");
}

#[test]
fn the_file_dialog_knows_a_table_of_puzzles() {
    let table = "PuzzleId,FEN,Moves,Rating\n1,7k/8/8/8/8/8/R7/KR6 b - - 0 1,h8g8 a2a7,900\n";
    App::new().write("tactics.csv", table).keys(OPEN).types("tactics").shows("A table of 1 puzzle");
}
