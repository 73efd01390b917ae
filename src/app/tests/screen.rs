//! The layout, and the marks on the board.

use ratatui::style::Color;

use super::App;
use crate::app::ColorDepth;
use crate::settings::PieceStyle;

const CHECK: &str = "1. e4 d5 2. Bb5+ {[%csl Ra1][%cal Gg1f3] Early.} (2. exd5) *";

#[test]
fn the_four_panes_are_whole_at_80_by_24_and_the_pieces_are_drawn_above_that() {
    let mut app = App::new();
    for words in ["Board", "Status", "Material", "Moves", "? help", "[ ♙ ]", "a    b    c    d    e    f    g    h"] {
        app.shows(words);
    }
    for (width, height) in [(120, 30), (120, 40), (160, 56)] {
        app.resize(width, height).shows("█").shows("Moves");
    }
    app.resize(50, 24)
        .shows("Board")
        .hides("Moves")
        .resize(26, 10)
        .shows("♜")
        .hides("Board")
        .resize(25, 9)
        .shows("Too small");
}

#[test]
fn no_size_panics_whatever_is_open() {
    for keys in ["", "N", "m", "?", "^O", "^S", "^Q", "t", ";", "s", ":rows⏎", "l", "⇥", "^N d"] {
        let mut app = App::new();
        app.hold::<crate::app::core::Search>();
        app.paste(CHECK).keys(keys);
        for width in [0, 1, 4, 25, 26, 29, 45, 59, 75, 80, 133, 300] {
            for height in [0, 1, 3, 9, 10, 11, 13, 14, 21, 24, 29, 53, 90] {
                assert_eq!(app.resize(width, height).buffer().content.len(), usize::from(width * height));
            }
        }
    }
}

#[test]
fn each_highlight_has_its_own_colour() {
    let mut app = App::new();
    let buffer = app.paste(CHECK).play("b8").buffer();
    let shades = ["b8", "c6", "e8", "b5", "a3", "a4"].map(|square| buffer[app.cell_of(square)].bg);
    assert_eq!(shades.iter().collect::<std::collections::HashSet<_>>().len(), 6);
    assert_eq!(
        [buffer[app.cell_of("a1")].fg, buffer[app.cell_of("a8")].fg],
        [Color::Rgb(255, 255, 255), Color::Rgb(0, 0, 0)]
    );
}

#[test]
fn without_colour_each_highlight_has_its_own_mark() {
    let mut app = App::new();
    app.model.core.colors = ColorDepth::None;
    app.paste(CHECK)
        .play("b8")
        .keys("↓")
        .shows("<n>")
        .shows("!k!")
        .shows("'B'")
        .shows("•")
        .shows("[ p ]")
        .shows("{ R }");
    assert!(app.keys("m").buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn ascii_mode_draws_only_ascii_and_no_mode_draws_the_emoji_pawn() {
    let mut app = App::new();
    app.play("e4 d5 exd5 Qxd5").hides("\u{265f}").keys("t Zoë⏎").model.core.settings.board.pieces = PieceStyle::Ascii;
    assert!(app.resize(120, 40).shows("Zoe").keys("m").screen().is_ascii());
}

#[test]
fn the_settings_screen_applies_at_once_and_is_saved() {
    let mut app = App::new();
    app.keys(":settings⏎ → ⇥⇥⇥ → ⇥ 9⏎").shows("from 1 to 5").keys("⌫2⏎").hides("♜");
    let (home, file) = (app.home.clone(), ".config/tabiya/config.toml");
    drop(app);
    let saved = std::fs::read_to_string(home.path().join(file)).unwrap();
    assert!(saved.contains("theme = \"forest\"") && saved.contains("blindfold = true"), "{saved}");
}

#[test]
fn the_menu_the_palette_and_the_help_reach_the_commands() {
    let mut app = App::new();
    let menu = app.keys("m").screen();
    assert!(
        ["Play", "Restart", "Save", "Open", "Exit"].map(|word| menu.find(&format!("  {word} ")).unwrap()).is_sorted()
    );
    app.click_on("View and program").click_on("other side").shows("Black is at the bottom");
    app.keys(": vw␣othr").shows("View from the other side").hides("Restart").keys("⏎").shows("White is at the bottom");
    app.keys(":promote⏎").shows("Go to a move first").keys("z").shows("z does nothing here");
    app.keys("?").shows("Three ways to move").keys("⇲").shows("Suspend").keys("⎋").hides("Help");
}

#[test]
fn text_from_a_file_never_reaches_the_terminal_as_control_codes() {
    let mut app = App::new();
    app.write("\x1b[2J.pgn", "[White \"A\x1b[31mB\"]\n\n1. e4 {x\x07\u{9b}y} *").keys("^O 2J");
    for keys in ["", "⏎", "t", "⎋ ;"] {
        assert!(!app.keys(keys).screen().replace('\n', "").contains(char::is_control), "{keys}");
    }
    assert_eq!(app.keys("⎋").model.core.game().unwrap().tag("White"), Some("A\x1b[31mB"));
}

#[test]
fn the_menu_and_the_help_are_offered_at_every_width() {
    let mut app = App::new();
    for width in [26, 45, 80, 200] {
        app.paste(CHECK).keys(",").resize(width, 24).shows("m menu  ? help");
    }
}

#[test]
fn the_moves_pane_is_full_wherever_a_long_game_is_shown() {
    let mut app = App::new();
    app.paste(&format!("[White \"A\"]\n{}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(15))).keys("⇱");
    for _ in 0..60 {
        let window =
            crate::app::core::screen::moves::window(&app.keys(".").model.core, ratatui::layout::Size::new(30, 11));
        assert!(window.rows.len() == 11 && (0..11).contains(&window.current_row));
    }
}

#[test]
fn a_question_that_the_other_answers_make_idle_is_passed_over() {
    let mut app = App::new();
    app.keys("^N").hides("(level").keys("↓ Ann ↑ →").shows("(level 3)").keys("↓↓ → ↓ Bo ⏎").shows("You play Black");
    let game = app.model.core.game().unwrap();
    assert_eq!([game.tag("White"), game.tag("Black")], [Some("Computer, level 3"), Some("Bo")]);
}
