//! Opening a ChessBase file, by keys and with the real worker.

use super::ConvertBase;
use crate::app::tests::App;
use crate::app::tests::progress;

const ARCHIVE: &[u8] = include_bytes!("../../../../tests/fixtures/chessbase/classics.cbv");

fn offered(archive: &[u8]) -> App {
    let mut app = App::new();
    app.write("classics.cbv", archive).keys(crate::app::tests::keys::OPEN).enter("classics.cbv");
    app
}

#[test]
fn opening_an_archive_offers_to_convert_it_and_lists_the_games() {
    let mut app = offered(ARCHIVE);
    app.until("Convert it to classics.pgn").keys("⏎").until("classics.pgn: 3 games");
    assert!(app.model.core.message.text.starts_with("Converted 3 games"));
    assert_eq!(std::fs::read(app.path("classics.cbv")).expect("the archive"), ARCHIVE);
}

#[test]
fn a_file_that_is_there_already_is_never_replaced() {
    let mut app = App::new();
    app.write("classics.pgn", "1. e4 *").write("classics.cbv", ARCHIVE);
    app.keys(crate::app::tests::keys::OPEN).enter("classics.cbv").until("there already").keys("n ⏎");
    app.until("exists already").enter("other.pgn").until("other.pgn: 3 games");
    assert_eq!(app.read("classics.pgn"), "1. e4 *");
}

#[test]
fn the_games_that_fail_are_named_on_a_page() {
    let mut archive = ARCHIVE.to_vec();
    let first_moves = 8 + 7 * 173 + 5 + 6 * 46 + 5 + 30;
    archive[first_moves..first_moves + 4].fill(7);
    offered(&archive).until("Convert it to").keys("⏎").until("1 game failed").shows("Game 1 (Légal, François");
}

#[test]
fn a_damaged_archive_is_refused_in_the_dialog() {
    offered(&ARCHIVE[..900]).until("archive is damaged");
}

#[test]
fn a_conversion_shows_its_progress_and_can_be_stopped() {
    let mut app = offered(ARCHIVE);
    app.hold::<ConvertBase>().until("Convert it to").keys("⏎");
    let news = progress::<ConvertBase>(app.last_job::<ConvertBase>().0, 42);
    app.send(news).shows("Converting classics.cbv").shows("42%").keys("⎋").shows("nothing was written");
    assert!(app.has_stopped::<ConvertBase>());
}
