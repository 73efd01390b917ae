//! Undo, redo, variations and annotation.

use super::App;

#[test]
fn undo_with_no_moves_says_so() {
    App::new().keys("u").shows("Nothing to undo").keys("U").shows("Nothing to redo");
}

#[test]
fn five_undos_restore_the_start_and_five_redos_the_game() {
    let mut app = App::new();
    let start = app.model.core.tab.document.content().clone();
    let played = app.play("e4 d5 exd5 Qxd5 Ke2").model.core.tab.document.content().clone();
    assert_eq!(*app.keys("uuuuu").hides("unsaved").model.core.tab.document.content(), start);
    assert_eq!(*app.keys("UUUUU").shows("unsaved").model.core.tab.document.content(), played);
}

#[test]
fn in_random_games_undo_is_the_inverse_of_a_move_and_redo_repeats_it() {
    let mut dice = fastrand::Rng::with_seed(7);
    for round in 0..6 {
        let mut app = App::new();
        app.keys(if round % 2 == 1 { ":chess960⏎" } else { "" });
        for _ in 0..80 {
            let position = app.model.core.position().unwrap();
            let Some(mv) = dice.choice(position.move_list()) else { break };
            let state = |app: &App| (app.model.core.tab.document.content().clone(), app.fen());
            let (before, after) = (state(&app), state(app.play(&position.san(mv))));
            assert_eq!(after.1, position.after(mv).to_string());
            assert_eq!(state(app.keys("u")), before);
            assert_eq!(state(app.keys("U")), after);
        }
    }
}

#[test]
fn one_undone_move_was_a_slip_but_two_stay_as_a_variation() {
    assert_eq!(App::new().play("e4 e5").keys("u").play("c5").movetext(), "1. e4 c5 *");
    let mut app = App::new();
    app.play("e4 e5 Nf3").keys(";Good⏎ uuu").play("c5").shows("stay as a variation");
    assert_eq!(app.movetext(), "1. e4 c5 (1... e5 2. Nf3 {Good}) *");
    assert_eq!(app.keys("u").movetext(), "1. e4 *");
    assert_eq!(App::new().play("e4 e5 Nf3").keys("uu").play("e5").keys("U").movetext(), "1. e4 e5 2. Nf3 *");
}

#[test]
fn stepping_back_and_playing_another_move_adds_a_variation() {
    let mut app = App::new();
    app.play("e4 e5 Nf3").keys(",,").play("c5 c3").shows("└ 1…c5 2.c3").shows("variation");
    assert_eq!(app.movetext(), "1. e4 e5 (1... c5 2. c3) 2. Nf3 *");
    app.keys("⌫")
        .shows("1...e5")
        .keys("/")
        .shows("1...c5")
        .keys("⇱ ,")
        .shows("start of the game")
        .keys("⇲")
        .shows("2.Nf3");
    app.keys("⇥ ← ↓").shows("1...c5").keys("→").shows("2.c3").keys("↑").shows("1...e5");
}

#[test]
fn in_an_opened_game_undo_steps_back_and_only_an_unfinished_one_changes_its_main_line() {
    for (result, expected) in [("*", "1. e4 c5 (1... e5) *"), ("1-0", "1. e4 e5 (1... c5) 1-0")] {
        let mut app = App::new();
        app.write("g.pgn", format!("[Event \"x\"]\n\n1. e4 e5 {result}\n"))
            .keys("^O g.pgn⏎ uu")
            .shows("Stepped back over 1.e4");
        assert_eq!(app.keys("U").play("c5").movetext(), expected);
    }
}

#[test]
fn playing_on_after_a_finished_game_leaves_its_main_line_alone() {
    let mut app = App::new();
    app.paste("[Event \"x\"]\n\n1. e4 e5 1-0").play("Nf3 Nc6");
    assert_eq!(app.movetext(), "1. e4 e5 (1... e5 2. Nf3 Nc6) 1-0");
}

#[test]
fn each_change_of_the_tree_is_one_undoable_edit() {
    const GAME: &str = "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 *";
    for (keys, expected) in [
        (", / +", "1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. Nf3 (2. c3) *"),
        (", / -", "1. e4 e5 (1... e6) (1... c5 2. Nf3 (2. c3)) 2. Nf3 *"),
        (", / . / :make-main⏎", "1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. c3 (2. Nf3) *"),
        (", / . ⌦", "1. e4 e5 (1... e6) 2. Nf3 *"),
        (",, ^K", "1. e4 *"),
        ("! ?? ⏎", "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 $4 *"),
        ("; Тихо ^N 好 ⏎", "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 {Тихо 好} *"),
        ("*", "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 {[%csl Ge2]} *"),
        ("> ↑ ↑ >", "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 {[%cal Ge2e4]} *"),
    ] {
        let mut app = App::new();
        assert_eq!(app.paste(GAME).keys(keys).movetext(), expected, "{keys}");
        assert_eq!(app.keys("u").movetext(), GAME, "{keys}");
        assert_eq!(app.keys("U").movetext(), expected, "{keys}");
    }
}

#[test]
fn a_comment_keeps_its_clock_and_escape_keeps_the_text() {
    let mut app = App::new();
    app.paste("[Event \"x\"]\n\n1. e4 {[%clk 0:02:58] Old} *")
        .shows("02:58")
        .hides("%clk")
        .keys("; ␣news ⎋")
        .shows("Old news");
    assert_eq!(app.movetext(), "1. e4 {[%clk 0:02:58] Old news} *");
}

#[test]
fn players_and_tags_are_edited_in_a_form() {
    let mut app = App::new();
    app.keys("t Ann ⇥ Bo ⇥ ⇥ ⇥ ⇥ ⇥ ⇥ Bad-Name␣1 ⏎")
        .shows("cannot name a tag")
        .keys("^U WhiteElo␣1850 ⏎")
        .shows("● Ann 1850")
        .shows("○ Bo");
    app.play("e4")
        .keys("m r")
        .shows("Restarted")
        .shows("● Ann")
        .hides("1. e4")
        .keys("u")
        .shows("1. e4")
        .keys("uu")
        .shows("● White");
}

#[test]
fn a_huge_repertoire_shows_the_rows_round_the_current_move() {
    use crate::app::core::document::{Document, Sheet};
    use crate::game::{Content, Game, NodeId};
    let (mut game, mut nodes, mut dice) = (Game::default(), vec![NodeId::ROOT], fastrand::Rng::with_seed(3));
    while nodes.len() < 50_000 {
        let parent = nodes[if dice.u8(..8) == 0 { dice.usize(..nodes.len()) } else { nodes.len() - 1 }];
        nodes.extend(dice.choice(game.position(parent).move_list()).map(|mv| game.add_move(parent, mv).unwrap()));
    }
    let mut app = App::new();
    app.model.core.tab.document = Document::new(Sheet::clean(Content::Game(game.clone())));
    for &node in nodes.iter().skip(1).step_by(499) {
        app.model.core.tab.document.go_to(node);
        let window = crate::app::core::screen::moves::window(&app.model.core, ratatui::layout::Size::new(31, 11));
        let selected = window.rows[window.current_row as usize]
            .spans
            .iter()
            .find(|span| span.tone == crate::app::widgets::Tone::Selected);
        assert!(selected.unwrap().text().trim().ends_with(&game.san(node)));
    }
}

#[test]
fn undone_moves_outlast_other_edits_and_come_back_only_where_they_are_replaced() {
    let mut app = App::new();
    app.play("e4 e5").keys("t Ann⏎").play("Nf3 Nc6").keys("uuuu ;Hm⏎").play("c5");
    assert_eq!(app.movetext(), "1. e4 {Hm} 1... c5 (1... e5 2. Nf3 Nc6) *");
    let mut app = App::new();
    assert_eq!(app.play("e4 e5 Nf3 Nc6").keys("uu ,").play("c5").movetext(), "1. e4 e5 (1... c5) *");
    assert_eq!(app.keys("⌫").play("d4").movetext(), "1. e4 e5 (1... c5) 2. d4 (2. Nf3 Nc6) *");
}

#[test]
fn a_result_never_contradicts_the_moves() {
    App::new().play("f3 e5 g4 Qh4").keys("t ⇥⇥ ← ⏎").shows("Result must be 0-1");
    assert_eq!(App::new().play("e4 e5 Nf3 resign").keys("⏎ , ^K").play("Nc3").movetext(), "1. e4 e5 2. Nc3 *");
}
