//! Undo, redo, variations and annotation.

use super::App;
use super::keys::*;

#[test]
fn undo_with_no_moves_says_so() {
    App::new().keys(UNDO).shows("Nothing to undo").keys(REDO).shows("Nothing to redo");
}

#[test]
fn five_undos_restore_the_start_and_five_redos_the_game() {
    let mut app = App::new();
    let start = app.model.core.tab.document.content().clone();
    let played = app.play("e4 d5 exd5 Qxd5 Ke2").model.core.tab.document.content().clone();
    assert_eq!(*app.repeat(UNDO, 5).hides("unsaved").model.core.tab.document.content(), start);
    assert_eq!(*app.repeat(REDO, 5).shows("unsaved").model.core.tab.document.content(), played);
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
            assert_eq!(state(app.keys(UNDO)), before);
            assert_eq!(state(app.keys(REDO)), after);
        }
    }
}

#[test]
fn one_undone_move_was_a_slip() {
    assert_eq!(App::new().play("e4 e5").keys(UNDO).play("c5").movetext(), "1. e4 c5 *");
}

#[test]
fn two_undone_moves_stay_as_a_variation() {
    let mut app = App::new();
    app.play("e4 e5 Nf3").comment("Good").repeat(UNDO, 3).play("c5").shows("stay as a variation");
    assert_eq!(app.movetext(), "1. e4 c5 (1... e5 2. Nf3 {Good}) *");
    assert_eq!(app.keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn playing_an_undone_move_again_keeps_the_rest_to_redo() {
    assert_eq!(App::new().play("e4 e5 Nf3").repeat(UNDO, 2).play("e5").keys(REDO).movetext(), "1. e4 e5 2. Nf3 *");
}

fn in_a_variation() -> App {
    let mut app = App::new();
    app.play("e4 e5 Nf3").repeat(BACK, 2).play("c5 c3");
    app
}

#[test]
fn stepping_back_and_playing_another_move_adds_a_variation() {
    let mut app = in_a_variation();
    assert_eq!(app.shows("└ 1…c5 2.c3").shows("variation").movetext(), "1. e4 e5 (1... c5 2. c3) 2. Nf3 *");
}

#[test]
fn keys_step_between_the_lines_and_to_both_ends() {
    let mut app = in_a_variation();
    app.keys(MAIN_LINE).shows("1...e5").keys(NEXT_LINE).shows("1...c5");
    app.keys(START).keys(BACK).shows("start of the game").keys(END).shows("2.Nf3");
}

#[test]
fn the_arrows_walk_the_tree_in_the_moves_pane() {
    let mut app = in_a_variation();
    app.keys(START).keys(END).keys("⇥ ← ↓").shows("1...c5").keys("→").shows("2.c3").keys("↑").shows("1...e5");
}

#[test]
fn in_an_opened_game_undo_steps_back_and_only_an_unfinished_one_changes_its_main_line() {
    for (result, expected) in [("*", "1. e4 c5 (1... e5) *"), ("1-0", "1. e4 e5 (1... c5) 1-0")] {
        let mut app = App::new();
        app.write("g.pgn", format!("[Event \"x\"]\n\n1. e4 e5 {result}\n"))
            .open("g.pgn")
            .repeat(UNDO, 2)
            .shows("Stepped back over 1.e4");
        assert_eq!(app.keys(REDO).play("c5").movetext(), expected);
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
    let (promote, demote, make_main, delete) = ("+", "-", ":make-main⏎", "⌦");
    let (symbol, mark, arrow, new_line) = ("!", "*", ">", "^N");
    for (keys, expected) in [
        (&[BACK, NEXT_LINE, promote][..], "1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. Nf3 (2. c3) *"),
        (&[BACK, NEXT_LINE, demote], "1. e4 e5 (1... e6) (1... c5 2. Nf3 (2. c3)) 2. Nf3 *"),
        (&[BACK, NEXT_LINE, FORWARD, NEXT_LINE, make_main], "1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. c3 (2. Nf3) *"),
        (&[BACK, NEXT_LINE, FORWARD, delete], "1. e4 e5 (1... e6) 2. Nf3 *"),
        (&[BACK, BACK, CUT], "1. e4 *"),
        (&[symbol, "??⏎"], "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 $4 *"),
        (&[COMMENT, "Тихо", new_line, "好⏎"], "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 {Тихо 好} *"),
        (&[mark], "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 {[%csl Ge2]} *"),
        (&[arrow, "↑ ↑", arrow], "1. e4 e5 (1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 {[%cal Ge2e4]} *"),
    ] {
        let (mut app, keys) = (App::new(), keys.join(" "));
        assert_eq!(app.paste(GAME).keys(&keys).movetext(), expected, "{keys}");
        assert_eq!(app.keys(UNDO).movetext(), GAME, "{keys}");
        assert_eq!(app.keys(REDO).movetext(), expected, "{keys}");
    }
}

#[test]
fn a_comment_keeps_its_clock_and_escape_keeps_the_text() {
    let mut app = App::new();
    app.paste("[Event \"x\"]\n\n1. e4 {[%clk 0:02:58] Old} *")
        .shows("02:58")
        .hides("%clk")
        .keys(COMMENT)
        .types(" news")
        .keys("⎋")
        .shows("Old news");
    assert_eq!(app.movetext(), "1. e4 {[%clk 0:02:58] Old news} *");
}

#[test]
fn players_and_a_new_tag_are_set_in_a_form_that_refuses_a_bad_name() {
    let mut app = App::new();
    app.keys(TAGS).fill("White", "Ann").fill("Black", "Bo").fill("New tag", "Bad-Name 1");
    app.keys("⏎").shows("cannot name a tag");
    app.keys(ERASE_LINE).enter("WhiteElo 1850").shows("● Ann 1850").shows("○ Bo");
}

#[test]
fn a_tag_that_is_changed_by_hand_loses_its_details() {
    let mut app = App::new();
    app.paste(
        "[Termination \"normal\"] [TerminationDetails \"Black resigned\"]
         [TimeControl \"600+0\"] [TimeControlDetails \"600d5\"] 1. e4 1-0",
    );
    app.keys(TAGS).fill("New tag", "Termination abandoned").keys("⏎");
    let tags = &app.model.core.tab.document.game().unwrap().tags;
    assert_eq!(tags.ending_cause().as_deref(), Some("Abandoned"));
    assert_eq!(tags.get("TimeControlDetails"), Some("600d5"));
}

#[test]
fn a_restart_keeps_the_players_and_is_undone() {
    let mut app = App::new();
    app.keys(TAGS).enter("Ann").play("e4");
    app.keys(RESTART).shows("Restarted").shows("● Ann").hides("1. e4");
    app.keys(UNDO).shows("1. e4").repeat(UNDO, 2).shows("● White");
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
        let window = crate::app::core::screen::moves::window(
            &app.model.core,
            &Default::default(),
            ratatui::layout::Size::new(31, 11),
        );
        let selected = window.rows[window.current_row as usize]
            .spans
            .iter()
            .find(|span| span.tone == crate::app::widgets::Tone::Selected);
        assert!(selected.unwrap().text().trim().ends_with(&game.san(node)));
    }
}

#[test]
fn undone_moves_outlast_other_edits() {
    let mut app = App::new();
    app.play("e4 e5").keys(TAGS).enter("Ann").play("Nf3 Nc6").repeat(UNDO, 4).comment("Hm").play("c5");
    assert_eq!(app.movetext(), "1. e4 {Hm} 1... c5 (1... e5 2. Nf3 Nc6) *");
}

#[test]
fn undone_moves_come_back_only_where_they_are_replaced() {
    let mut app = App::new();
    assert_eq!(app.play("e4 e5 Nf3 Nc6").repeat(UNDO, 2).keys(BACK).play("c5").movetext(), "1. e4 e5 (1... c5) *");
    assert_eq!(app.keys(MAIN_LINE).play("d4").movetext(), "1. e4 e5 (1... c5) 2. d4 (2. Nf3 Nc6) *");
}

#[test]
fn a_result_that_contradicts_a_checkmate_is_refused() {
    App::new().play("f3 e5 g4 Qh4").keys(TAGS).choose("Result", "1-0").keys("⏎").shows("Result must be 0-1");
}

#[test]
fn cutting_the_end_of_a_game_takes_its_result_away() {
    assert_eq!(
        App::new().play("e4 e5 Nf3 resign").keys("⏎").keys(BACK).keys(CUT).play("Nc3").movetext(),
        "1. e4 e5 2. Nc3 *"
    );
}
