//! Whole screens, pinned. After a change that is meant, `INSTA_UPDATE=always cargo test --lib snapshots` writes them
//! again, and the diff is there to be read.

use super::App;

const ANNOTATED: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[WhiteElo \"1850\"]\n\n\
    1. e4 d5 2. Bb5+ {[%csl Ra1][%cal Gg1f3] Early.} (2. exd5 Qxd5 3. Nc3 $1) *";
const REVIEWED: &str = include_str!("../../../tests/fixtures/progress/reviewed.pgn");
const BROKEN: &str = "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 4. Ba4 Nf6 5. O-O *";
const CLUB: &str = "[White \"Réti, Richard\"]\n[Black \"Tartakower\"]\n[Date \"1910.??.??\"]\n\n1. e4 c6 2. d4 d5 1-0\n\n\
    [White \"Alekhine\"]\n[Black \"Réti, Richard\"]\n[Date \"1922\"]\n\n1. d4 c6 2. e4 g6 3. c4 1/2-1/2\n";

/// Pins the screen in the smallest usual terminal and in a roomy one.
#[track_caller]
fn pin(name: &str, app: &mut App) {
    let screens = [(80, 24), (120, 40)].map(|(width, height)| app.resize(width, height).screen());
    let lines: Vec<&str> = screens.iter().flat_map(|screen| screen.lines().map(str::trim_end)).collect();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, lines.join("\n"));
    });
}

#[test]
fn the_first_screen() {
    pin("first", &mut App::new());
}

#[test]
fn an_annotated_game() {
    pin("annotated", App::new().paste(ANNOTATED));
}

#[test]
fn a_move_being_typed() {
    pin("typing", App::new().play("e4 e5").keys("N"));
}

#[test]
fn a_refused_move() {
    pin("refused", App::new().play("d4 e6 Nc3 Bb4 Ne4"));
}

#[test]
fn a_checkmate() {
    pin("checkmate", App::new().play("f3 e5 g4 Qh4"));
}

#[test]
fn the_menu() {
    pin("menu", App::new().keys("m"));
}

#[test]
fn the_help() {
    pin("help", App::new().keys("?"));
}

#[test]
fn the_new_game_form() {
    pin("new-game", App::new().keys("V"));
}

#[test]
fn the_settings_form() {
    pin("settings", App::new().keys(":settings⏎"));
}

#[test]
fn the_question_before_quitting() {
    pin("quit", App::new().play("e4").keys("^Q"));
}

#[test]
fn the_file_dialog() {
    pin("open", App::new().write("club.pgn", CLUB).keys("^O club"));
}

#[test]
fn the_position_editor() {
    pin("editor", App::new().keys("s c K"));
}

#[test]
fn a_reviewed_game_at_a_mistake() {
    pin("review", App::new().paste(REVIEWED).keys("{"));
}

#[test]
fn a_lesson() {
    pin("lesson", App::new().keys("I").until("The board").keys("⏎"));
}

#[test]
fn an_offer_of_repair() {
    pin("repair", App::new().paste(BROKEN).until("Likeliest"));
}

#[test]
fn the_list_of_games() {
    pin("list", App::new().write("club.pgn", CLUB).keys("^O club.pgn⏎").until("2 games").until("final position"));
}

#[test]
fn the_explorer() {
    pin("explorer", App::new().write("club.pgn", CLUB).keys("X club.pgn⏎").until("Explorer: 2 games"));
}
