use crate::app::tests::App;
use crate::app::tests::keys::*;

const SHEET: &str = "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 4. Ba4 Nf6 5. O-O *";

#[test]
fn a_repair_is_offered_and_not_applied_unless_it_is_chosen() {
    let mut app = App::new();
    app.paste(SHEET).until("Likeliest").tells("3.Bc4 should be Bb5").keys("⏎ ⎋").keys(REPAIR).keys("⎋");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 *");
}

#[test]
fn a_chosen_repair_is_undone_in_one_step() {
    let mut app = App::new();
    app.paste(SHEET).until("Likeliest").keys(REPAIR).keys("⏎").shows("Repaired").hides("Likeliest");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O *");
    assert_eq!(app.keys(UNDO).shows("Likeliest").movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 *");
}

#[test]
fn an_opened_file_is_not_changed_by_a_repair() {
    let mut app = App::new();
    app.write("sheet.pgn", SHEET).open("sheet.pgn").until("Likeliest").click_on("see ").keys("⏎").shows("Repaired");
    assert_eq!(app.read("sheet.pgn"), SHEET);
}

#[test]
fn a_scoresheet_that_is_being_typed_is_repaired_with_its_notes() {
    let mut app = App::new();
    app.play("e4 e5 Nf3 Nc6")
        .comment("Solid")
        .keys(REPAIR)
        .shows("from White's move 3")
        .paste("bc4 a6 ba4 nf6 oo be7 re1 b5 bb3");
    app.keys("⏎").shows("cannot reach a4").until("Likeliest").keys(REPAIR).keys("⏎").shows("Repaired");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 {Solid} 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 *");
    assert_eq!(app.keys(UNDO).fen(), App::new().play("e4 e5 Nf3 Nc6").fen());
}

#[test]
fn a_refused_line_of_moves_need_not_be_typed_again_for_its_repair() {
    let mut app = App::new();
    app.enter("e5").hides("to repair").keys("⎋").enter("e4 e5 Nf3 Nc6 Bc4 a6 Ba4 Nf6").shows("Esc and M to repair");
    app.keys("⎋").keys(REPAIR).enter(" O-O").until("Likeliest").keys(REPAIR).keys("⏎").shows("Repaired");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O *");
}

#[test]
fn moves_with_no_repair_can_be_typed_again() {
    let mut app = App::new();
    app.keys(REPAIR)
        .keys("⏎")
        .shows("Type the moves")
        .paste("e4 Zz Zz Zz Zz Zz Zz Zz Zz Zz Zz")
        .keys("⏎")
        .until("retype the rest");
    app.keys(REPAIR).shows("Zz Zz").keys(ERASE_LINE).enter("e5 Nf3").shows("Added 2 moves").hides("Repair");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 *");
}

#[test]
fn a_repair_keeps_the_result_that_was_typed() {
    let mut app = App::new();
    app.keys(REPAIR).paste("e4 e5 Nf3 Nc6 Bc4 a6 Ba4 Nf6 O-O 1:0").keys("⏎").until("Likeliest").keys(REPAIR).keys("⏎");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O 1-0");
}
