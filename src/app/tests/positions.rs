//! The editor, row-by-row entry, free moves, paste and copy.

use super::App;
use super::keys::*;
use crate::app::Effect;

const CHANGE_TURN: &str = "t";
const EN_PASSANT: &str = "e";
const REMOVE_PIECE: &str = "x";
const WHITE_CASTLES_SHORT: &str = "1";
const BLACK_CASTLES_LONG: &str = "4";

#[test]
fn the_editor_lists_every_fault_and_will_not_play_from_the_position() {
    let mut app = App::new();
    app.keys(SET_UP)
        .keys(CLEAR_BOARD)
        .shows("White has no king")
        .shows("Black has no king")
        .keys("⏎")
        .shows("Play cannot start");
}

#[test]
fn a_position_that_is_set_up_is_played_from_and_covers_the_game() {
    let mut app = App::new();
    app.play("e4").keys(SET_UP).keys(CLEAR_BOARD);
    app.cursor_to("e1").types("K").cursor_to("h1").types("R").shows("White leads by 5").shows("[x] O-O");
    app.cursor_to("h8").types("k").shows("Black is in check, but it is");
    app.keys(CHANGE_TURN).keys("⏎").shows("Black to move").shows("CHECK");
    assert_eq!(app.fen(), "7k/8/8/8/8/8/8/4K2R b K - 0 1");
    assert_eq!(app.keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn the_editor_sets_the_rights_to_castle_and_to_take_en_passant() {
    let mut app = App::new();
    app.play("e4 a6 e5 d5").keys(SET_UP).keys(WHITE_CASTLES_SHORT).keys(BLACK_CASTLES_LONG);
    app.keys(EN_PASSANT).shows("No en passant").keys(EN_PASSANT);
    assert_eq!(app.fen(), "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w Qk d6 0 1");
}

#[test]
fn the_editor_undoes_a_change() {
    let mut app = App::new();
    let before = app.keys(SET_UP).fen();
    assert_ne!(app.keys(REMOVE_PIECE).fen(), before);
    assert_eq!(app.keys(UNDO).fen(), before);
}

#[test]
fn the_editor_keeps_its_draft_when_it_is_left() {
    let mut app = App::new();
    let draft = app.keys(SET_UP).keys(WHITE_CASTLES_SHORT).fen();
    assert_eq!(app.keys("⎋").shows("returns to your draft").keys(SET_UP).fen(), draft);
}

#[test]
fn the_mouse_places_moves_and_removes_in_the_editor() {
    let mut app = App::new();
    app.keys(SET_UP)
        .keys(CLEAR_BOARD)
        .click_on(" K ")
        .drag("a1", "a1")
        .click_on(" k ")
        .drag("h8", "h8")
        .drag("h7", "h7")
        .drag("h7", "h7");
    app.click_on("hand").drag("a1", "b2");
    assert_eq!(app.fen(), "7k/8/8/8/8/8/1K6/8 w - - 0 1");
}

#[test]
fn a_bad_row_is_explained_and_asked_for_again() {
    let mut app = App::new();
    app.run("rows")
        .shows("capitals are Black")
        .shows("Row 1 of 8")
        .play("-----k--")
        .play("---")
        .shows("Row 2 of 8")
        .shows("has 3");
    app.keys(ERASE_LINE).play("---X----").shows("Row 2 of 8").shows("X").keys(ERASE_LINE);
    app.play("-------- ---n---- -------- -------- ----K--- -------- ---Q----").shows("Black leads by 6.5").keys("⏎");
    assert_eq!(app.fen(), "5K2/8/3N4/8/8/4k3/8/3q4 w - - 0 1");
}

#[test]
fn free_moves_replace_anything_and_are_undone() {
    let mut app = App::new();
    app.run("free").play("e2e8").shows("replacing the black king").drag("a8", "d1").shows("Black leads by 10");
    assert_eq!(app.keys(UNDO).fen(), "rnbqPbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR w KQ - 0 1");
}

#[test]
fn a_free_move_needs_a_piece_and_real_squares() {
    App::new().run("free").play("e4e5").shows("There is no piece on e4").play("e9e5").shows("There is no square e9");
}

#[test]
fn a_free_board_is_saved_and_opened_again() {
    let mut app = App::new();
    app.run("free")
        .play("e2e8")
        .keys(SAVE)
        .keys("⏎")
        .shows("Saved position.txt")
        .repeat(UNDO, 2)
        .open("position")
        .shows("Free moves");
    assert!(app.fen().starts_with("rnbqPbnr/"));
}

fn pasted_after_e4(text: &str) -> App {
    let mut app = App::new();
    app.play("e4").paste(text);
    app
}

#[test]
fn pasted_moves_are_undone_in_one_step() {
    assert_eq!(pasted_after_e4("e5 Nf3 Nc6").shows("Pasted 3 moves").keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn pasted_moves_that_end_the_game_bring_their_result() {
    assert_eq!(App::new().paste("1. e4 e5 1-0").movetext(), "1. e4 e5 1-0");
    let mut app = pasted_after_e4("e5 nf3 ½-½");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 1/2-1/2");
    assert_eq!(app.keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn the_result_of_a_pasted_variation_is_said_to_be_left_out() {
    let mut app = App::new();
    app.play("e4").keys(",").paste("d4 d5 0-1").shows("0-1, is not this game's");
    assert_eq!(app.movetext(), "1. e4 (1. d4 d5) *");
}

#[test]
fn a_pasted_position_is_undone_in_one_step() {
    let mut app = pasted_after_e4("4k3/8/8/8/8/8/4P3/4K3 b - -");
    assert_eq!(app.shows("Pasted a position").keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn a_pasted_game_that_is_broken_names_its_line_and_is_undone_in_one_step() {
    let mut app = pasted_after_e4("[White \"Ann\"]\r\r1. d4 d5 2. Ke3 *");
    app.shows("Ann").shows("line 3").model.core.close_dialogs(None);
    assert_eq!(app.keys(UNDO).movetext(), "1. e4 *");
}

#[test]
fn a_paste_that_is_not_chess_changes_nothing() {
    assert_eq!(pasted_after_e4("lunch").shows("Nothing was loaded").movetext(), "1. e4 *");
}

#[test]
fn a_pasted_scoresheet_with_a_slip_is_offered_a_repair() {
    pasted_after_e4("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg6 Be7 5. Bxf6").shows("4.Bg6").until("Bg5");
}

#[test]
fn a_pasted_position_with_a_fault_opens_in_the_editor() {
    pasted_after_e4("White: Kb8 Rc1\nBlack: Ra2").shows("Set up").shows("Black has no king");
}

#[test]
fn fen_and_pgn_are_copied_out() {
    let mut app = App::new();
    let (as_fen, as_pgn) = ("f", "p");
    let fen = app.play("e4").keys(COPY).keys(as_fen).keys(COPY).keys(as_pgn).fen();
    let copied: Vec<_> = app
        .effects
        .iter()
        .filter_map(|effect| if let Effect::Copy(text) = effect { Some(text) } else { None })
        .collect();
    assert!(*copied[0] == fen && copied[1].contains("1. e4 *"));
}

#[test]
fn a_typed_date_is_saved_as_pgn_has_it() {
    let mut app = App::new();
    app.keys(TAGS).fill("Date", "31/2/2026").keys("⏎").shows("is not a date");
    app.keys(ERASE_LINE).enter("20/12/2026").shows("Date is 20 December 2026");
    assert_eq!(app.model.core.tab.document.game().unwrap().tag("Date"), Some("2026.12.20"));
}

#[test]
fn a_diagram_with_no_kings_shows_its_comment_and_keeps_it_through_a_move() {
    let mut app = App::new();
    app.paste("[FEN \"8/pp6/8/8/8/8/PP6/8 w - - 0 1\"] {Two against two} *").shows("Two against two");
    app.drag("a2", "a4").shows("pawn to a4").shows("Two against two");
}
