//! The editor, row-by-row entry, free moves, paste and copy.

use super::App;
use crate::app::Effect;

#[test]
fn the_editor_lists_every_fault_and_plays_only_a_valid_position() {
    let mut app = App::new();
    app.play("e4")
        .keys("s c")
        .shows("White has no king")
        .shows("Black has no king")
        .keys("⏎")
        .shows("Play cannot start");
    app.keys("↓ K → → → R")
        .shows("White leads by 5")
        .shows("[x] O-O")
        .keys("↑↑↑↑↑↑↑ k")
        .shows("Black is in check, but it is");
    app.keys("t ⏎").shows("Black to move").shows("CHECK");
    assert_eq!(app.fen(), "7k/8/8/8/8/8/8/4K2R b K - 0 1");
    assert_eq!(app.keys("u").movetext(), "1. e4 *");
}

#[test]
fn the_editor_sets_rights_undoes_and_keeps_its_draft() {
    let mut app = App::new();
    app.play("e4 a6 e5 d5")
        .keys("s 1 4 e")
        .shows("No en passant")
        .keys("e ← x u ⎋")
        .shows("returns to your draft")
        .keys("s");
    assert_eq!(app.fen(), "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w Qk d6 0 1");
}

#[test]
fn the_mouse_places_moves_and_removes_in_the_editor() {
    let mut app = App::new();
    app.keys("s c").click_on(" K ").drag("a1", "a1").click_on(" k ").drag("h8", "h8").drag("h7", "h7").drag("h7", "h7");
    app.click_on("hand").drag("a1", "b2");
    assert_eq!(app.fen(), "7k/8/8/8/8/8/1K6/8 w - - 0 1");
}

#[test]
fn a_bad_row_is_explained_and_asked_for_again() {
    let mut app = App::new();
    app.keys(":rows⏎")
        .shows("capitals are Black")
        .shows("Row 1 of 8")
        .play("-----k--")
        .play("---")
        .shows("Row 2 of 8")
        .shows("has 3");
    app.keys("^U").play("---X----").shows("Row 2 of 8").shows("X").keys("^U");
    app.play("-------- ---n---- -------- -------- ----K--- -------- ---Q----").shows("Black leads by 6.5").keys("⏎");
    assert_eq!(app.fen(), "5K2/8/3N4/8/8/4k3/8/3q4 w - - 0 1");
}

#[test]
fn free_moves_replace_anything_and_are_undone() {
    let mut app = App::new();
    app.keys(":free⏎").play("e2e8").shows("replacing the black king").drag("a8", "d1").shows("Black leads by 10");
    app.play("e4e5").shows("There is no piece on e4").play("e9e5").shows("There is no square e9");
    assert_eq!(app.keys("⎋ u").fen(), "rnbqPbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR w KQ - 0 1");
    app.keys("^S ⏎").shows("Saved position.txt").keys("uu ^O position⏎").shows("Free moves");
    assert!(app.fen().starts_with("rnbqPbnr/"));
}

#[test]
fn a_paste_is_recognised_and_undone_in_one_step() {
    let mut app = App::new();
    app.play("e4").paste("e5 Nf3 Nc6").shows("Pasted 3 moves").keys("u");
    app.paste("4k3/8/8/8/8/8/4P3/4K3 b - -").shows("Pasted a position").keys("u");
    app.paste("[White \"Ann\"]\r\r1. d4 d5 2. Ke3 *").shows("Ann").shows("line 3");
    app.model.core.close_dialogs(None);
    app.keys("u").paste("lunch").shows("Nothing was loaded");
    assert_eq!(app.movetext(), "1. e4 *");
    app.paste("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg6 Be7 5. Bxf6").shows("4.Bg6").until("Bg5").keys("u");
    app.paste("White: Kb8 Rc1\nBlack: Ra2").shows("Set up").shows("Black has no king");
}

#[test]
fn fen_and_pgn_are_copied_out() {
    let mut app = App::new();
    let fen = app.play("e4").keys("y f y p").fen();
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
    app.keys("t ↓ ↓ ↓ ↓ ↓ ^U 31/2/2026⏎").shows("is not a date");
    app.keys("^U 20/12/2026⏎").shows("Date is 20 December 2026");
    assert_eq!(app.model.core.tab.document.game().unwrap().tag("Date"), Some("2026.12.20"));
}

#[test]
fn a_diagram_with_no_kings_shows_its_comment_and_keeps_it_through_a_move() {
    let mut app = App::new();
    app.paste("[FEN \"8/pp6/8/8/8/8/PP6/8 w - - 0 1\"] {Two against two} *").shows("Two against two");
    app.drag("a2", "a4").shows("pawn to a4").shows("Two against two");
}
