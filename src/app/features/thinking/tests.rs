use crate::app::tests::App;
use crate::app::tests::keys::*;

/// The question stands before 3...Nf6.
fn asked() -> App {
    let mut app = App::new();
    app.run("think-first").play("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7").keys(REVIEW).until("What would you play here?");
    app
}

#[test]
fn nothing_of_the_review_shows_until_the_answer_is_given() {
    let mut app = asked();
    for (width, height) in [(80, 24), (200, 55)] {
        app.resize(width, height).shows("Think first 1/1").hides("Nf6").hides("mate").hides("??").hides("g6");
    }
    assert!(app.model.screen().board.unwrap().scene.marks.is_empty());
    app.keys(FORWARD).keys(NEXT_MISTAKE).keys(ENGINE_LINES).hides("Nf6").shows("Think first 1/1");
}

#[test]
fn the_answer_is_saved_and_then_compared() {
    let mut app = asked();
    app.play("Qe7").enter("It guards {f7}").until("The game had Nf6??").tells("Qe7 is");
    assert!(app.movetext().contains("I would play Qe7: It guards (f7)."), "{}", app.movetext());
    app.keys("⏎").hides("Think first").tells("3...Nf6??");
}

#[test]
fn an_answer_outlives_the_next_review() {
    let mut app = asked();
    app.play("Nf6").enter("").until("You chose what was played").keys("⎋");
    app.run("think-first").keys(REVIEW).until("The review marked");
    let pgn = app.movetext();
    assert_eq!((pgn.matches("I would play Nf6.").count(), pgn.matches("allows mate in 1").count()), (1, 1), "{pgn}");
}

#[test]
fn a_game_has_to_be_reviewed_before_it_is_asked_about() {
    App::new().play("e4").run("think").shows("has not been reviewed");
}
