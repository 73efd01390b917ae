//! Finding by idea and in a folder, by keys and with the real worker.

use crate::app::Msg;
use crate::app::tests::App;
use crate::app::tests::keys::*;

const GAMES: &str = "[White \"Isolani\"]\n\n1. e4 c6 2. d4 d5 3. exd5 cxd5 4. c4 e6 5. Nf3 dxc4 6. Bxc4 Nf6 7. d5 *\n\n\
    [White \"Sideline\"]\n\n1. d4 d5 (1... f5 2. Bg5 {A sharp sortie}) 2. c4 *\n\n[White \"Quiet\"]\n\n1. Nf3 *\n";
const STOP_OR_GO_ON: &str = "^X";

fn with_list() -> App {
    let mut app = App::new();
    app.write("club.pgn", GAMES).open("club.pgn").until("3 games");
    app
}

#[test]
fn a_move_is_sought_in_a_structure_that_lasts() {
    let mut app = with_list();
    app.keys(SEARCH).choose("Structure", "isolated").fill("Lasting", "2").fill("Move", "d5");
    app.choose("Played", "in the pattern").keys("⏎").until("1 of 3 games").keys("⏎").until("after 7.d5");
}

#[test]
fn a_match_in_a_variation_opens_in_it() {
    let mut app = with_list();
    app.keys(SEARCH).fill("Pieces", "Bg5 pf9").keys("⏎").shows("\"pf9\" is not a piece");
    app.keys(ERASE_LINE).enter("Bg5 pf5").until("0 of 3 games");
    app.keys(SEARCH).choose("Look in", "variations too").keys("⏎").until("1 of 3 games");
    app.keys("⏎").until("after 2.Bg5 in a variation");
    assert!(app.fen().starts_with("rnbqkbnr/ppppp1pp/8/5pB1/3P4"));
}

#[test]
fn a_comment_is_found_by_its_words() {
    with_list().keys(SEARCH).fill("Comment", "sortie").keys("⏎").until("1 of 3 games").shows("Sideline");
}

#[test]
fn a_pattern_is_set_up_on_the_board_and_is_no_unsaved_work() {
    let mut app = with_list();
    app.keys("⎋").run("find-pattern").keys("⏎").shows("Place a piece first");
    app.cursor_to("c4").keys("P").cursor_to("e6").keys("p").shows("Pc4 pe6").hides("fault");
    app.keys("⏎").until("1 of 3 games").shows("Search Pc4 pe6").keys("⎋");
    assert!(!app.model.core.tab.has_unsaved_work());
    app.run("find-pattern").shows("Pc4 pe6").cursor_to("e6").keys("x ⏎").until("2 of 3 games");
}

#[test]
fn a_position_that_is_being_set_up_is_kept_when_its_pieces_are_sought() {
    let mut app = with_list();
    app.keys("⎋").keys(SET_UP).keys(CLEAR_BOARD).cursor_to("f3").keys("N").keys(SEARCH).until("2 of 3 games");
    assert!(app.model.core.tab.unsaved_draft().is_some());
}

#[test]
fn a_pattern_is_set_up_line_by_line() {
    let mut app = with_list();
    for line in ["cancel", "find-pattern", "Pd4", "pd5", "find"] {
        app.send(Msg::Line(line.into()));
    }
    app.until("2 of 3 games");
}

#[test]
fn the_dialogue_skips_to_the_criteria_that_are_named() {
    let mut app = with_list();
    for line in ["search", "structure: isolated", "Move: .d5", "done"] {
        app.send(Msg::Line(line.into()));
    }
    app.until("1 of 3 games").shows("Isolani");
}

#[test]
fn the_form_says_that_it_has_more_fields_than_fit() {
    with_list().keys(SEARCH).shows("↓ 3 more");
}

#[test]
fn a_long_search_shows_its_first_games_and_can_be_stopped() {
    use crate::app::features::library::{Indexing, ListPage, Searching, SwitchIndexing, WatchList};
    let mut app = with_list();
    app.hold::<WatchList>().hold::<SwitchIndexing>().keys(SEARCH).fill("Move", "h4").keys("⏎");
    let (indexing, searching) = (Indexing::Done(None), Searching::Running { percent: 40 });
    let page = ListPage {
        indexing,
        searching,
        games: 3,
        broken: 0,
        matches: 0,
        first: 0,
        rows: vec![],
        players: vec![],
        edition: Default::default(),
    };
    let news = crate::app::tests::progress::<WatchList>(app.last_job::<WatchList>().0, Ok(page));
    app.send(news).shows("40% searched").shows("No game matches so far").keys(STOP_OR_GO_ON);
    assert!(matches!(app.last_job().1, SwitchIndexing::Stop) && app.model.is_busy());
}

fn with_folder() -> App {
    let mut app = App::new();
    std::fs::create_dir(app.path("club")).expect("a folder");
    app.write("club/a.pgn", GAMES).write("club/b.pgn", "[White \"Lone\"]\n\n1. c4 *\n");
    app.keys(OPEN).enter("club/*").until("club: 4 games");
    app
}

#[test]
fn a_game_of_a_folder_is_saved_to_its_own_file() {
    let mut app = with_folder();
    app.enter("lone").until("Opened game 4, game 1 of b.pgn").play("e5").keys(SAVE).until("Saved");
    assert!(app.read("club/b.pgn").contains("1. c4 e5") && app.read("club/a.pgn") == GAMES);
    app.keys(LIST_GAMES).until("club: 1 of 4 games");
}

#[test]
fn next_and_previous_go_from_one_file_of_a_folder_to_another() {
    let mut app = with_folder();
    app.keys("↓ ↓ ⏎").until("game 3 of a.pgn").keys(NEXT_GAME).until("game 1 of b.pgn");
    app.keys(PREVIOUS_GAME).until("game 3 of a.pgn");
}
