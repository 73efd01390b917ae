//! The layout, and the marks on the board.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::App;
use super::keys::*;
use crate::app::ColorDepth;
use crate::app::Msg;
use crate::app::widgets::Gesture;
use crate::settings::{Abilities, PieceStyle, Protocol};
use crate::ui::{BoardPicture, view};

const CHECK: &str = "1. e4 d5 2. Bb5+ {[%csl Ra1][%cal Gg1f3] Early.} (2. exd5) *";

#[test]
fn the_four_panes_are_whole_at_80_by_24() {
    let mut app = App::new();
    for words in ["Board", "Status", "Material", "Moves", "? help", "[ ♙ ]", "a    b    c    d    e    f    g    h"] {
        app.shows(words);
    }
}

#[test]
fn a_larger_terminal_draws_the_pieces() {
    let mut app = App::new();
    for (width, height) in [(120, 30), (120, 40), (160, 56)] {
        app.resize(width, height).shows("█").shows("Moves");
    }
}

#[test]
fn a_smaller_terminal_drops_the_panes_then_the_frame_then_the_board() {
    App::new()
        .resize(50, 24)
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
    let (begun_move, rows, new_game) = ("N", ":rows⏎", [NEW_GAME, DISCARD].concat());
    let dialogs = [MENU, HELP, OPEN, SAVE, QUIT, TAGS, COMMENT, rows, &new_game];
    for keys in dialogs.into_iter().chain(["", begun_move, SET_UP, ENGINE_LINES, "⇥"]) {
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
    assert!(app.keys(MENU).buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn ascii_mode_draws_only_ascii() {
    let mut app = App::new();
    app.play("e4 d5 exd5 Qxd5").keys(TAGS).enter("Zoë").model.core.settings.board.pieces = PieceStyle::Ascii;
    assert!(app.resize(120, 40).shows("Zoe").keys(MENU).screen().is_ascii());
}

#[test]
fn blacks_pawn_is_filled_and_asks_not_to_be_an_emoji() {
    let app = App::new();
    let symbols = ["e7", "e2"].map(|square| app.buffer()[app.cell_of(square)].symbol().to_owned());
    assert_eq!(symbols, ["\u{265f}\u{fe0e}", "♙"]);
}

fn with_pictures() -> App {
    let mut app = App::new();
    app.send(Msg::Terminal(Abilities { protocol: Some(Protocol::Sixel), ..Abilities::default() }));
    app
}

fn picture(app: &App) -> BoardPicture {
    view(&app.model, &mut Buffer::empty(app.model.core.size.into())).expect("a picture")
}

#[test]
fn a_picture_of_the_board_is_square_and_takes_clicks() {
    let mut app = with_pictures();
    assert_eq!(picture(&app).area.as_size(), (32, 16).into());
    app.drag("g1", "f3").shows("1.Nf3");
}

#[test]
fn a_dragged_piece_follows_the_pointer_until_it_is_let_go() {
    let mut app = with_pictures();
    let (from, over) = (app.cell_of("b1"), app.cell_of("c3"));
    assert_eq!(picture(app.mouse(Gesture::Press, from)).scene.drag, None);
    let drag = picture(app.mouse(Gesture::Drag, over)).scene.drag.unwrap();
    assert_eq!((drag.from.to_string(), drag.pointer), ("b1".into(), (2.625, 5.25)));
    assert_eq!(picture(app.mouse(Gesture::Release, over)).scene.drag, None);
}

#[test]
fn the_settings_screen_applies_at_once_and_is_saved() {
    let mut app = App::new();
    app.run("settings").choose("Theme", "forest").field("Blindfold").keys("→");
    app.fill("Engine lines", "9").keys("⏎").shows("from 1 to 5").keys("⌫").enter("2").hides("♜");
    let (home, file) = (app.home.clone(), ".config/tabiya/config.toml");
    drop(app);
    let saved = std::fs::read_to_string(home.path().join(file)).unwrap();
    assert!(saved.contains("theme = \"forest\"") && saved.contains("blindfold = true"), "{saved}");
}

#[test]
fn the_menu_starts_with_the_five_basic_commands_in_order() {
    let menu = App::new().keys(MENU).screen();
    let places = ["Play", "Restart", "Save", "Open", "Exit"].map(|word| menu.find(&format!("  {word} ")).unwrap());
    assert!(places.is_sorted());
}

#[test]
fn a_command_is_clicked_in_the_menu() {
    App::new().keys(MENU).click_on("Change the view").click_on("other side").shows("Black is at the bottom");
}

#[test]
fn the_palette_finds_a_command_by_some_of_its_letters() {
    let mut app = App::new();
    app.keys(FLIP).keys(":").types("vw othr").shows("View from the other side").hides("Restart");
    app.keys("⏎").shows("White is at the bottom");
}

#[test]
fn a_command_that_cannot_run_says_what_it_needs() {
    App::new().run("promote").shows("Go to a move first");
}

#[test]
fn a_key_with_no_command_says_so() {
    App::new().types("%").shows("% does nothing here");
}

#[test]
fn the_help_scrolls_to_its_end_and_closes() {
    App::new().keys(HELP).shows("Three ways to move").keys("⇲").shows("Suspend").keys("⎋").hides("Help");
}

#[test]
fn text_from_a_file_never_reaches_the_terminal_as_control_codes() {
    let mut app = App::new();
    app.write("\x1b[2J.pgn", "[White \"A\x1b[31mB\"]\n\n1. e4 {x\x07\u{9b}y} *").keys(OPEN).types("2J");
    for keys in ["", "⏎", TAGS, "⎋", COMMENT] {
        assert!(!app.keys(keys).screen().replace('\n', "").contains(char::is_control), "{keys}");
    }
    assert_eq!(app.keys("⎋").model.core.game().unwrap().tag("White"), Some("A\x1b[31mB"));
}

#[test]
fn the_menu_and_the_help_are_offered_at_every_width() {
    let mut app = App::new();
    for width in [26, 45, 80, 200] {
        app.paste(CHECK).keys(BACK).resize(width, 24).shows("m menu  ? help");
    }
}

#[test]
fn the_moves_pane_is_full_wherever_a_long_game_is_shown() {
    let mut app = App::new();
    app.paste(&format!("[White \"A\"]\n{}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(15))).keys(START);
    for _ in 0..60 {
        let window = crate::app::core::screen::moves::window(
            &app.keys(FORWARD).model.core,
            &Default::default(),
            ratatui::layout::Size::new(30, 11),
        );
        assert!(window.rows.len() == 11 && (0..11).contains(&window.current_row));
    }
}

#[test]
fn a_question_that_the_other_answers_make_idle_is_passed_over() {
    let mut app = App::new();
    app.keys(NEW_GAME).hides("(level").keys("↓").types("Ann");
    app.choose("Opponent", "The computer").shows("(level 1, rated 400)");
    app.choose("You play", "Black").keys("↓").enter("Bo").shows("You play Black");
    let game = app.model.core.game().unwrap();
    assert_eq!([game.tag("White"), game.tag("Black")], [Some("Computer, level 1"), Some("Bo")]);
}
