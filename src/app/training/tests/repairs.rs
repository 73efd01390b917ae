use crate::app::tests::App;

const SHEET: &str = "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 4. Ba4 Nf6 5. O-O *";

#[test]
fn a_repair_is_offered_applied_only_when_chosen_and_undone() {
    let mut app = App::new();
    app.paste(SHEET).until("Likeliest").tells("3.Bc4 should be Bb5").keys("⏎ ⎋ M ⎋");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 *");
    app.keys("M ⏎").shows("Repaired").hides("Likeliest");
    assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O *");
    assert_eq!(app.keys("u").shows("Likeliest").movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 *");
}

#[test]
fn an_opened_file_is_not_changed_by_a_repair() {
    let mut app = App::new();
    app.write("sheet.pgn", SHEET).keys("^O sheet.pgn⏎").until("Likeliest").click_on("see ").keys("⏎").shows("Repaired");
    assert_eq!(app.read("sheet.pgn"), SHEET);
}
