use crate::app::tests::App;
use crate::app::tests::keys::*;

const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/syzygy");
const ENDGAME: &str = "Z";
const OPPOSITION: &str = "8/4k3/8/8/3KP3/8/8/8 w - - 0 1";

fn with_tables(fen: &str) -> App {
    let mut app = App::from_fen(fen);
    app.keys(ENDGAME).shows("Syzygy tables").paste(TABLES).keys("⏎").until("Found 10 tables, of up to 3 pieces");
    app
}

#[test]
fn each_move_is_listed_with_its_outcome_and_a_click_plays_it() {
    let mut app = with_tables(OPPOSITION);
    app.resize(120, 40).until("White wins").tells("Ke5 wins").tells("e5 draws");
    assert_eq!(app.click_on("Ke5 ").until("loses").movetext(), "1. Ke5 *");
}

#[test]
fn a_position_with_too_many_pieces_says_how_far_the_tables_go() {
    with_tables("8/4k3/8/8/3KPP2/8/8/8 w").until("There are 4").tells("the endgame tables go up to 3");
}

#[test]
fn a_folder_without_tables_is_not_kept() {
    let mut app = App::new();
    app.keys(ENDGAME).enter("~").until("Syzygy tables, which").shows("Empty for no tables");
    assert_eq!(app.model.core.settings.engine.tablebases, None);
}

#[test]
fn a_table_that_is_cut_short_is_named_and_the_others_still_serve() {
    let mut app = App::from_fen(OPPOSITION);
    for entry in std::fs::read_dir(TABLES).unwrap().flatten() {
        app.write(&format!("tb/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
    }
    app.write("tb/KQvK.rtbz", [0xd7, 0x66, 0x0c, 0xa5]).resize(120, 40);
    app.keys(ENDGAME).enter("tb").until("1 cannot be used").shows("KQvK.rtbz").until("White wins");
}

#[test]
fn an_engine_whose_tables_have_gone_says_so_and_works_without() {
    let mut app = App::from_fen(OPPOSITION);
    app.model.core.settings.engine.tablebases = Some("no-such-folder".into());
    app.keys(HINT).until("Hint:").shows("no-such-folder").keys("⎋ ⎋").hides("no-such-folder");
}
