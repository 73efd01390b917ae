//! Key-level tests of the list, the searches and the explorer, with the real worker.

mod folders;
mod keeping;
mod late;
mod lichess;
mod preparing;

use crate::app::tests::App;
use crate::app::tests::keys::*;

pub(crate) const GAMES: &str = "[White \"Réti, Richard\"]\n[Black \"Tartakower\"]\n[Date \"1910.??.??\"]\n\n1. e4 c6 2. d4 d5 1-0\n\n\
    [White \"Tartakower\"]\n[Black \"Lasker\"]\n[Result \"0-1\"]\n\n1. e4 e5\n2. Ke3 0-1\n\n\
    [White \"Alekhine\"]\n[Black \"Réti, Richard\"]\n[Date \"1922\"]\n\n1. d4 c6 2. e4 g6 3. c4 1/2-1/2\n";
pub(crate) const HOSTILE: &str = "[White \"\x1b[2JTartakower\"]\n[Black \"B\u{9b}\x07\"]\n[Event \"\x1b]0;E\"]\n[ECO \"\x1b[m\"]\n\
    [Opening \"\u{202e}O\x1b\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n\n1. e4 1-0\n";

// These keys are the list's own.
const EXPORT: &str = "^E";
const APPEND: &str = "^A";
const STATISTICS: &str = "^T";
const SPELLINGS: &str = "^N";
const SORT_BY_WHITE: &str = "→";
const ACTIONS: &str = "⇥";

fn with_list_of(bytes: impl AsRef<[u8]>) -> App {
    let mut app = App::new();
    app.write("club.pgn", bytes).open("club.pgn");
    app
}

/// The count of broken games shows once the file is indexed.
fn with_list() -> App {
    let mut app = with_list_of(GAMES);
    app.until("! 1 broken");
    app
}

#[test]
fn the_list_marks_a_broken_game_and_says_why_on_opening() {
    let mut app = with_list();
    app.shows("club.pgn: 3 games").shows("2!Tartakower").shows("Caro-Kann").keys("↓").shows("Broken");
    app.keys("⏎").until("only up to line 12");
}

#[test]
fn keys_that_outrun_the_answers_still_open_the_right_game() {
    let mut app = with_list_of(GAMES);
    app.types("RETI").keys("↓ ⏎").until("Opened game 3").keys(LIST_GAMES).until("2 of 3 games");
    app.keys("⎋").keys(PREVIOUS_GAME).until("match 1 of 2").keys(PREVIOUS_GAME).until("This is the first game");
}

#[test]
fn next_and_previous_follow_the_order_of_the_list() {
    let mut app = with_list();
    app.keys(SORT_BY_WHITE)
        .keys("⏎")
        .until("Opened game 3")
        .keys(NEXT_GAME)
        .until("Opened game 1")
        .keys(LIST_GAMES)
        .until("2 of 3")
        .shows("White↑");
    app.click_on("Date").keys("⏎").until("Opened game 3").repeat(NEXT_GAME, 2).until("game 2 of club.pgn");
}

#[test]
fn a_long_list_fetches_the_rows_that_come_into_sight() {
    let games: String = (1..=700).map(|number| format!("[White \"P{number}\"]\n\n1. e4 *\n\n")).collect();
    let mut app = with_list_of(games);
    app.until("700 games").keys("⇲").until("White  P700").keys("⇱").until("White  P1 ");
    // The window of rows is worked out again at each size.
    for (width, height) in [(200, 55), (60, 20), (30, 12), (3, 3), (80, 24)] {
        app.resize(width, height).keys("↓ ←").screen();
    }
}

#[test]
fn the_form_searches_and_a_match_opens_where_it_matched() {
    let mut app = with_list();
    app.keys("⎋").play("e4 c6 d4").keys(SEARCH).fill("From", "May").keys("⏎").shows("is not a date");
    app.keys(ERASE_LINE).field("Position").keys("→ ⏎");
    app.until("2 of 3 games").shows("a position").keys("↓ ⏎");
    app.until("Opened game 3 in a new tab, after 2.e4");
    assert!(app.fen().starts_with("rnbqkbnr/pp1ppppp/2p5/8/3PP3/8/PPP2PPP/RNBQKBNR b"));
}

#[test]
fn an_error_in_the_form_goes_to_its_own_field_though_another_holds_the_same_words() {
    let mut app = with_list();
    app.keys(SEARCH).fill("Event", "Olympiad").fill("From", "Olympiad").field("Opponent");
    app.keys("⏎").shows("is not a date").keys(ERASE_LINE).enter("1922").shows("Olympiad, from 1922");
}

fn exporting_over_a_file() -> App {
    let mut app = with_list();
    app.write("matches.pgn", "old").types("lasker").keys(EXPORT).keys("⏎").until("exists already");
    app
}

#[test]
fn an_export_replaces_nothing_unasked() {
    assert_eq!(exporting_over_a_file().keys("⏎").read("matches.pgn"), "old");
}

#[test]
fn matches_are_not_exported_over_the_file_that_they_come_from() {
    exporting_over_a_file().keys("⏎").enter("club.pgn").until("come from this file");
}

#[test]
fn matches_are_exported_byte_for_byte() {
    let mut app = exporting_over_a_file();
    app.keys(REPLACE).until("Exported 1 game to matches.pgn");
    assert!(GAMES.contains(&app.read("matches.pgn")) && app.read("matches.pgn").contains("Ke3"));
}

#[test]
fn an_appended_game_is_saved_and_joins_the_list() {
    let mut app = with_list();
    app.keys("⎋")
        .play("f4")
        .keys(LIST_GAMES)
        .keys(APPEND)
        .enter("club.pgn")
        .until("Appended to club.pgn as game 4")
        .until("4 games");
    assert!(app.read("club.pgn").starts_with(GAMES) && !app.model.core.tab.document.sheet().is_modified());
}

#[test]
fn the_explorer_follows_the_board_and_remembers_its_file() {
    let mut app = App::new();
    app.write("club.pgn", GAMES).keys(EXPLORER).enter("club.pgn").until("Explorer: 3 games").click_on("e4       2");
    app.until("Explorer: 2 games").play("c6 d4").until("g6       1").keys(EXPLORER).hides("Explorer:").keys(EXPLORER);
    app.until("Explorer: 2 games").play("h5").until("No game of club.pgn");
    assert_eq!(app.model.core.settings.library.reference, Some(app.path("club.pgn")));
}

#[test]
fn a_reference_file_that_is_gone_is_reported() {
    let mut app = App::new();
    app.model.core.settings.library.reference = Some(app.path("gone.pgn"));
    app.keys(EXPLORER).until("Choose another file").keys(LIST_GAMES).until("No such file");
}

#[test]
fn statistics_are_of_a_player_or_of_the_matches() {
    let mut app = with_list();
    app.types("tart")
        .keys(STATISTICS)
        .until("2 games, from White's side")
        .shows("club.pgn: tart")
        .keys("⎋")
        .keys(HELP)
        .click_on("Statistics of Réti");
    app.until("2 games of Réti, Richard").shows("Opponent").shows("1922");
}

#[test]
fn a_compressed_file_is_listed_but_saved_elsewhere() {
    let mut app = with_list_of(zstd::encode_all(GAMES.as_bytes(), 1).expect("bytes"));
    app.enter("alekhine").until("Opened game 3").play("d5").keys(SAVE).shows("read-only").shows("another name");
}

#[test]
fn status_names_the_opening_from_either_table() {
    let mut app = App::new();
    app.play("Nf3 Nc6 e4 e5 Bb5 h6").shows("C60 Ruy Lopez").write("own.tsv", "X00\tMine\t1. Nf3\n");
    app.model.core.settings.library.openings = Some(app.path("own.tsv"));
    app.until("X00 Mine");
    app.model.core.settings.library.openings = Some(app.path("none.tsv"));
    app.until("none.tsv").shows("C60 Ruy Lopez");
}

#[test]
fn tags_are_only_ever_text() {
    let mut app = with_list_of([HOSTILE, &HOSTILE.replace("[FEN", "[Was")].join("\n"));
    app.until("2 games").resize(160, 40);
    for (keys, words) in [
        ("", "]0;E"),
        (ACTIONS, "Statistics of [2JTartakower"),
        ("of␣[2J⏎", "Opponent"),
        ("⎋ ⇥ explore⏎ ⇱", "Top games"),
    ] {
        let screen = app.keys(keys).until(words).screen().replace('\n', "");
        assert!(!screen.contains(|symbol: char| symbol.is_control() || symbol == '\u{202e}'), "{screen}");
    }
}

#[test]
fn the_export_is_in_the_order_of_the_list() {
    for bytes in [GAMES.into(), zstd::encode_all(GAMES.as_bytes(), 1).expect("bytes")] {
        let mut app = with_list_of(bytes);
        let text = app
            .until("! 1 broken")
            .keys(SORT_BY_WHITE)
            .keys(EXPORT)
            .keys("⏎")
            .until("Exported 3 games")
            .read("matches.pgn");
        let whites: Vec<_> = text.lines().filter(|line| line.starts_with("[White")).map(|line| &line[8..9]).collect();
        assert_eq!((whites, text.len()), (vec!["A", "R", "T"], GAMES.len()));
    }
}

#[test]
fn the_list_is_sorted_and_searched_line_by_line() {
    let mut app = with_list();
    let say = |app: &mut App, line: &str| _ = app.send(crate::app::Msg::Line(line.into()));
    say(&mut app, "sort");
    app.shows("Type sort and then number, white");
    ["Sort by white", "1"].into_iter().for_each(|line| say(&mut app, line));
    app.until("Opened game 3").keys(LIST_GAMES);
    ["more", "statistics of these"].into_iter().for_each(|line| say(&mut app, line));
    app.until("from White's side");
}

#[test]
fn the_spellings_of_a_name_are_shown_and_one_can_be_unticked() {
    let game = |white| format!("[White \"{white}\"]\n[Black \"Quist\"]\n\n1. e4 1-0\n\n");
    let mut app = with_list_of(["Tervola, Matti", "Tervola, Matti", "Tervola,M", "Tervola,Mi"].map(game).concat());
    app.keys(SEARCH)
        .fill("Player", "Matti Tervola")
        .keys("⏎")
        .until("3 of 4 games")
        .shows("Tervola, Matti (2); Tervola,M (1)");
    app.keys(SPELLINGS).keys("↓ ⏎").shows("[x] Tervola, Matti").shows("[ ] Tervola,M").keys("⎋").until("2 of 4 games");
    app.shows("1 left out").keys(STATISTICS).until("2 games of Tervola, Matti");
    app.keys("⎋").keys(SPELLINGS).keys("↓ ⏎ ⎋").until("3 of 4 games");
}
