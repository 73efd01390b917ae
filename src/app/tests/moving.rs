//! The three ways to move, and what a refusal says.

use super::App;
use super::keys::*;

const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PROMOTION: &str = "8/4P3/8/8/8/k7/p7/7K w - - 0 1";

#[test]
fn the_cursor_starts_on_e2_and_enter_picks_up_and_puts_down() {
    let mut app = App::new();
    app.keys("⏎").shows("The pawn on e2 can go to e3 or e4").shows("•");
    app.keys("↑ ↑ ⏎").shows("1.e4: White pawn to e4").shows("Black to move");
}

#[test]
fn on_a_turned_board_the_arrows_follow_the_screen_and_space_moves_too() {
    let mut app = App::new();
    app.select("e2").select("e4").keys(FLIP).keys("↓ ↓ ↓ ␣ ↑ ␣");
    assert_eq!(app.movetext(), "1. e4 e6 *");
}

#[test]
fn the_cursor_explains_a_wrong_piece_and_a_wrong_square() {
    let mut app = App::new();
    app.select("e3").shows("There is no piece on e3");
    app.select("e7").shows("It is White's move");
    app.select("e2").select("e5").shows("The pawn on e2 cannot reach e5");
    app.keys("⎋").shows("Cancelled").keys("⎋").shows("Nothing to cancel");
    assert_eq!(app.fen(), START_FEN);
}

#[test]
fn every_typed_form_plays() {
    for form in ["Nf3", "nf3", "g1f3", "g1-f3", "G1␣F3", "1g3f", "1.Nf3", "1.␣Nf3", "NF3", "Ng1-f3", "g1⏎f3"] {
        assert_eq!(App::new().play(form).movetext(), "1. Nf3 *", "{form}");
    }
}

#[test]
fn every_typed_form_of_castling_plays() {
    for form in ["O-O", "0-0", "oo", "e1g1", "e1h1"] {
        assert_eq!(App::from_fen("4k3/8/8/8/8/8/8/4K2R w K -").play(form).movetext(), "1. O-O *", "{form}");
    }
}

#[test]
fn several_moves_are_typed_on_one_line() {
    assert_eq!(App::new().enter("1. e4 d5 2. ed5 qd5").movetext(), "1. e4 d5 2. exd5 Qxd5 *");
}

#[test]
fn the_entry_line_lists_what_still_fits() {
    let mut app = App::new();
    app.types("N").shows("Na3  Nc3  Nf3  Nh3").types("f").shows(" Nf3").hides("Nc3");
    assert_eq!(app.keys("⏎").shows("only the start of a move").enter("3").movetext(), "1. Nf3 *");
}

#[test]
fn tab_completes_a_typed_move_to_each_candidate_in_turn() {
    assert_eq!(App::new().play("Nf3").types("n").keys("⇥ ⇥ ⏎").movetext(), "1. Nf3 Nc6 *");
}

#[test]
fn a_capital_q_is_the_queen_and_does_not_quit() {
    assert!(!App::new().play("Nf3 Q").keys("⎋").has_quit());
}

#[test]
fn escape_empties_the_entry_line() {
    App::new().play("Nf3 Nc6").types("e").shows("> e").keys("⎋").hides("> e");
}

#[test]
fn a_refusal_keeps_the_text_and_changes_nothing() {
    let mut app = App::new();
    let before = app.play("d4 e6 Nc3 Bb4").fen();
    app.play("Ne4").shows("The knight on c3 is pinned to your king by the bishop on b4").shows("> Ne4");
    app.keys("⌫ ⌫").enter("f3 Nf6 Ke3").shows("Ke3: The king on e1 cannot reach e3");
    assert_eq!(app.fen(), before);
    assert_eq!(app.keys("⎋").play("Ne4 Nf3").movetext(), "1. d4 e6 2. Nc3 Bb4 3. Nf3 *");
}

#[test]
fn a_refusal_names_the_piece_that_cannot_get_there() {
    App::new().play("Nf6").shows("The knight on g1 cannot reach f6");
}

#[test]
fn an_ambiguous_move_is_answered_with_both_readings() {
    App::new().play("d4 d5 Nf3 Nf6 Nd2").shows("Either knight can go there: Nbd2 or Nfd2");
}

#[test]
fn the_mouse_clicks_and_drags() {
    let mut app = App::new();
    app.drag("e2", "e2").drag("e4", "e4").drag("e7", "e5");
    app.drag("b1", "b1").drag("g1", "g1").drag("f3", "f3");
    app.drag("d8", "d7").shows("Your own pawn is on d7");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 *");
}

#[test]
fn a_hint_in_the_footer_and_a_move_in_the_list_can_be_clicked() {
    App::new().play("e4 e5 Nf3").click_on("undo").shows("Undid 2.Nf3").click_on(" e4 ").shows("Black to move");
}

#[test]
fn a_promotion_asks_for_its_piece_however_it_is_moved() {
    assert_eq!(App::from_fen(PROMOTION).play("e8").shows("Promote on e8").types("n").movetext(), "1. e8=N *");
    assert_eq!(App::from_fen(PROMOTION).drag("e7", "e8").click_on("Rook").movetext(), "1. e8=R *");
    assert_eq!(App::from_fen(PROMOTION).select("e7").select("e8").keys("⏎").movetext(), "1. e8=Q *");
    assert_eq!(App::from_fen(PROMOTION).play("e8").keys("⎋").fen(), PROMOTION);
    assert_eq!(App::from_fen(PROMOTION).play("e8b").movetext(), "1. e8=B *");
}

#[test]
fn in_chess960_the_king_castles_onto_its_rook() {
    assert_eq!(
        App::from_fen("1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w HBhb -").drag("g1", "g1").drag("h1", "h1").movetext(),
        "1. O-O *"
    );
}

#[test]
fn a_new_chess960_game_is_tagged_as_one() {
    let mut app = App::new();
    app.run("chess960").shows("Chess960, start");
    assert_eq!(app.model.core.game().unwrap().tag("Variant"), Some("Chess960"));
}

#[test]
fn the_first_screen_shows_level_material_and_how_to_move() {
    App::new().shows("White  41").shows("Material is level").shows("Type a move such as e4");
}

#[test]
fn a_check_names_the_piece_that_gives_it() {
    App::new().play("e4 d5 exd5 Qxd5 Nc3 Qe5").shows("CHECK").shows("by the queen on e5");
}

#[test]
fn captures_are_counted_in_the_material_pane() {
    let mut app = App::new();
    app.play("e4 d5 exd5 Qxd5 Nc3 Qe5 Be2 Qxc3").shows("White  36.5").shows("took ♘ ♙").shows("Black leads by 3.5");
}

#[test]
fn checkmate_ends_the_game_until_it_is_undone() {
    let mut app = App::new();
    app.play("f3 e5 g4 Qh4").shows("Black wins 0-1").shows("CHECKMATE").play("a3").shows("ended by checkmate");
    assert_eq!(app.keys(UNDO).movetext(), "1. f3 e5 2. g4 *");
}

#[test]
fn resigning_ends_the_game_until_it_is_undone() {
    let mut app = App::new();
    app.play("e4 resign").shows("Black resigns").keys("⏎").shows("White wins 1-0").play("e5").shows("The game is over");
    assert_eq!(app.keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn a_draw_needs_the_other_players_consent() {
    let mut app = App::new();
    app.play("e4 draw").keys(NO).shows("declined").play("draw").keys(YES).shows("Draw agreed");
    assert_eq!(app.movetext(), "1. e4 1/2-1/2");
}

#[test]
fn a_threefold_repetition_can_be_claimed() {
    let mut app = App::new();
    app.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").shows("can be claimed");
    app.play("draw").shows("Draw claimed by threefold repetition");
}

#[test]
fn resigning_to_a_bare_king_is_a_draw() {
    let mut app = App::from_fen("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    app.play("resign").keys(YES).shows("White resigned, but Black cannot mate. Draw");
}

#[test]
fn a_draw_is_claimed_by_the_intended_move_before_the_computer_can_reply() {
    let mut app = App::new();
    app.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").shows("claims a draw with Ng8");
    app.model.core.tab.document.sheet_mut().seats.white =
        crate::app::core::document::Seat::Computer(crate::engine::Level::FULL);
    app.play("draw").shows("Ng8. Draw claimed by threefold repetition");
    assert_eq!(app.movetext(), "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2");
}

#[test]
fn undoing_the_last_move_of_a_period_takes_its_time_back() {
    let mut app = App::new();
    app.model.core.tab.document.sheet_mut().clock = Some(crate::game::Clock::new("2/10:5".parse().unwrap()));
    app.play("e4 e5 Nf3").shows("15:00").keys(UNDO).hides("15:00").play("d4").shows("15:00");
}
