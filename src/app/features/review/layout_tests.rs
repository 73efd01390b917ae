//! How a review shares the screen.

use ratatui::style::Color;

use crate::app::core::{Focus, Search};
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::app::widgets::inside;

const REVIEWED: &str = include_str!("../../../../tests/fixtures/progress/reviewed.pgn");
const SIZES: [(u16, u16); 4] = [(80, 24), (100, 30), (120, 40), (200, 55)];

fn at_the_blunder(pgn: &str) -> App {
    let mut app = App::new();
    app.paste(pgn).keys(PREVIOUS_MISTAKE);
    app
}

#[test]
fn the_sentence_stands_once_and_moves_keeps_five_lines() {
    for (width, height) in SIZES {
        let mut app = at_the_blunder(REVIEWED);
        assert_eq!(app.resize(width, height).tells("Blunder. Qxe5+ loses").screen().matches("loses").count(), 1);
        assert!(inside(app.model.screen().moves.area).height >= 5);
    }
}

#[test]
fn the_users_own_words_stay_in_moves() {
    let mut app = at_the_blunder(&REVIEWED.replace("Qxe5+ loses the queen", "Careless: it drops the queen"));
    assert_eq!(app.resize(120, 40).tells("Blunder. Better: Qe2").screen().matches("Careless").count(), 1);
}

#[test]
fn a_better_line_is_in_moves_only_while_the_board_is_in_it() {
    let mut app = at_the_blunder(REVIEWED);
    app.shows("2. Qh5?!     Nc6").shows("3. Qxe5+??   Nxe5").hides("Nd4");
    app.keys(NEXT_LINE).keys(FORWARD).shows("3.Qe2 Nd4").keys(MAIN_LINE).hides("Nd4");
}

#[test]
fn a_better_line_that_the_user_has_written_in_stays_in_moves() {
    at_the_blunder(REVIEWED).keys(NEXT_LINE).comment("Mine").keys(MAIN_LINE).shows("3.Qe2 Mine");
}

#[test]
fn with_the_panel_hidden_the_sentence_is_in_moves() {
    at_the_blunder(REVIEWED).run("review-panel").hides("Blunder.").shows("loses the queen");
}

#[test]
fn the_counts_have_words_at_every_size() {
    for (width, height) in SIZES {
        App::new().paste(REVIEWED).resize(width, height).tells("inaccuracies").tells("mistakes").tells("blunders");
    }
}

#[test]
fn the_review_makes_room_for_the_engines_lines_and_stays_whole() {
    let mut app = at_the_blunder(REVIEWED);
    app.hold::<Search>().resize(120, 40).keys(ENGINE_LINES).shows("Engine").tells("Qe2 was better").tells("Black 100%");
}

#[test]
fn a_wide_screen_lists_the_marked_moves_to_click() {
    App::new().paste(REVIEWED).resize(200, 55).click_on("chose a weaker plan").tells("Qh5 is met by Nc6");
}

#[test]
fn status_and_material_shrink_to_a_line_before_moves_gives_way() {
    at_the_blunder(REVIEWED).shows("│ 41 to 40, White leads by 1 ").shows("Black to move  CHECK");
}

#[test]
fn going_to_a_mistake_lets_the_arrows_step() {
    let mut app = App::new();
    app.paste(REVIEWED).keys("⎋").keys(PREVIOUS_MISTAKE);
    assert_eq!(app.model.core.tab.view.focus, Focus::Moves);
}

/// Returns the graph's cells, for 120 half-moves that are level but for one at which White is winning.
fn graph_at(half_move: usize) -> Vec<ratatui::buffer::Cell> {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(120).enumerate();
    let moves = moves.map(|(index, san)| format!("{san} {{[%eval {}]}} ", if index == 60 { 20 } else { 0 }));
    let mut app = App::new();
    app.paste(&format!("{{[%review 1] [%eval 0]}} {} *", moves.collect::<String>()));
    let buffer = app.keys(START).repeat(FORWARD, half_move).buffer();
    let graph = inside(app.model.screen().panels[0].area).rows().next().unwrap();
    graph.positions().map(|cell| buffer[cell].clone()).collect()
}

#[test]
fn a_merged_column_has_the_height_of_the_move_on_the_board() {
    let is_raised = |half_move| graph_at(half_move).iter().any(|cell| cell.symbol() == "▇");
    assert_eq!([59, 60, 61].map(is_raised), [false, false, true]);
}

#[test]
fn whites_share_is_lighter_than_blacks_whatever_the_terminals_own_colours() {
    for cell in graph_at(0) {
        let (Color::Rgb(_, filled, _), Color::Rgb(_, rest, _)) = (cell.fg, cell.bg) else { panic!("{cell:?}") };
        assert!(filled > 160 && rest < 96);
    }
}
