//! The layout, the marks on the board, and input of every kind at every size.

use std::time::Duration;

use ratatui::layout::Position as Cell;
use ratatui::style::Color;

use super::App;
use crate::app::{ColorDepth, Effect, Gesture, Key, Msg, commands, update};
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
        app.holds_engine = true;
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
    app.model.colors = ColorDepth::None;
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
    app.play("e4 d5 exd5 Qxd5").hides("\u{265f}").keys("t Zoë⏎").model.settings.board.pieces = PieceStyle::Ascii;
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
    assert_eq!(app.keys("⎋").model.game().unwrap().tag("White"), Some("A\x1b[31mB"));
}

/// Effects are dropped, so that no random name is ever written and nothing listens on a socket.
#[test]
fn a_hundred_thousand_random_inputs_break_nothing_and_are_all_undone() {
    let mut dice = fastrand::Rng::with_seed(11);
    let keys: Vec<Key> = commands::all()
        .flat_map(|command| command.default_keys.iter().copied())
        .chain("abcdefgh12345678KQnrpO dy".chars().map(Key::Char))
        .collect();
    let pastes =
        [CHECK, "e4 e5", "8/8/8/8/8/8/8/K6k w - -", "White: Ka1", "\x1b[2J\n好", "4k3/P7/8/8/8/8/8/R3K2R w KQ -"];
    let gestures = [
        Gesture::Press,
        Gesture::Press,
        Gesture::Drag,
        Gesture::Release,
        Gesture::RightPress,
        Gesture::RightRelease,
        Gesture::Scroll(3),
        Gesture::Scroll(-3),
    ];
    let mut undone = 0;
    for _ in 0..50 {
        let mut app = App::new();
        let (first_sheet, start) = (app.model.document.save_ticket(), app.model.document.content().clone());
        let mut asked: Vec<Effect> = Vec::new();
        for step in 0..2000 {
            let size = app.model.size;
            let messages = match dice.u8(..100) {
                0 => vec![Msg::Resize(ratatui::layout::Size::new(dice.u16(..170), dice.u16(..60)))],
                1 => vec![Msg::Paste(pastes[dice.usize(..pastes.len())].into())],
                2..5 => vec![Msg::Time(app.model.now + Duration::from_millis(dice.u64(..5000)))],
                5..10 => Vec::from_iter(
                    dice.choice(&asked)
                        .and_then(|effect| super::engine::any_answer(effect, &mut dice))
                        .map(Msg::Engine),
                ),
                10..25 => vec![Msg::Mouse(crate::app::Mouse {
                    gesture: gestures[dice.usize(..8)],
                    cell: Cell::new(dice.u16(..=size.width), dice.u16(..=size.height)),
                })],
                25..40 => {
                    let typed = app
                        .model
                        .document
                        .position()
                        .and_then(|position| Some(position.san(dice.choice(position.move_list())?)));
                    [Key::Esc]
                        .into_iter()
                        .chain(typed.unwrap_or_default().chars().map(Key::Char))
                        .chain([Key::Enter])
                        .map(Msg::Key)
                        .collect()
                }
                40..43 => {
                    let name = dice.choice(commands::all().collect::<Vec<_>>()).unwrap().name;
                    [Key::Esc, Key::Char(':')]
                        .into_iter()
                        .chain(name.chars().map(Key::Char))
                        .chain([Key::Enter])
                        .map(Msg::Key)
                        .collect()
                }
                _ => vec![Msg::Key(keys[dice.usize(..keys.len())])],
            };
            for msg in messages {
                asked.extend(
                    update(&mut app.model, msg).into_iter().filter(|effect| matches!(effect, Effect::Engine(_))),
                );
                asked.drain(..asked.len().saturating_sub(3));
            }
            assert!(app.model.document.position().is_none_or(|position| position.to_setup().faults().is_empty()));
            if step % 10 == 0 {
                app.buffer();
            }
        }
        while !app.model.document.undo().is_empty() {}
        // Opening a famous game or a lesson gives another document, with a start of its own.
        if app.model.document.shows_sheet_of(first_sheet) {
            assert!(*app.model.document.content() == start);
            undone += 1;
        }
    }
    assert!(undone >= 10);
}
