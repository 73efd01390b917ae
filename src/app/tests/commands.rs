//! The command table, and the page that is generated from it.

use std::collections::HashSet;
use std::fmt::Write;

use super::App;
use crate::app::commands::{self, Context, Group, Keymap};
use crate::storage::Folders;

#[test]
fn no_two_commands_share_a_name_or_a_key_and_no_key_hides_a_move() {
    let mut names = HashSet::new();
    assert!(commands::all().all(|command| names.insert(command.name)));
    let mut keymap = Keymap::of_names();
    for command in commands::all() {
        assert_eq!(command.default_keys.iter().try_for_each(|&key| keymap.bind(key, command)), Ok(()));
    }
}

#[test]
fn the_settings_rebind_keys_and_a_mistake_names_its_line() {
    let load = |text: &str| {
        let mut app = App::new();
        app.write(".config/tabiya/config.toml", text);
        Keymap::with(&crate::settings::load(&Folders::under(&app.path(""))).0.keys).map(|keymap| {
            app.model.keymap = keymap;
            app
        })
    };
    let mut app = load("[keys]\nundo = [\"v\", \"ctrl-b\"]\nflip = \"F5\"").unwrap();
    app.shows("v undo").play("e4 e5").keys("v ^B u").shows("u does nothing").hides("1. e4");
    for (line, words) in [
        ("undo = 'e'", "needed for typing"),
        ("undo = 'v'", "belongs to flip"),
        ("undo = 'hyper-x'", "not a key"),
        ("unto = 'z'", "no command"),
    ] {
        let (number, mistake) = load(&format!("[keys]\n{line}")).err().unwrap();
        assert!(number == 2 && mistake.contains(words), "{mistake}");
    }
}

#[test]
fn every_command_answers() {
    for command in commands::all().filter(|command| command.context != Context::Panel) {
        let mut app = App::new();
        app.holds_engine = true;
        let reply = command.run(&mut app.model);
        let has_answered = reply.is_err() || !app.model.message.text.is_empty() || !app.model.overlays.is_empty();
        assert!(has_answered || command.name == "quit", "{} is silent", command.name);
    }
}

const INTRODUCTION: &str = "# Keys

This page is generated from the command table: `TABIYA_BLESS=1 cargo test --lib keys_page` rewrites it.

A letter that can start a move (`a` to `h`, `k q r n o`, their capitals, or a digit) opens the entry line;
[Playing](playing.md) has the forms that it takes. Every command is in the menu (`m`), and runs by name after `:`.
";

#[test]
fn keys_page_is_current() {
    let mut page = String::from(INTRODUCTION);
    for (group, title) in Group::ALL.into_iter().filter(|(group, _)| group.commands().next().is_some()) {
        write!(page, "\n## {title}\n\n| keys | name | does |\n| --- | --- | --- |\n").unwrap();
        for command in group.commands() {
            let keys: Vec<String> = command.default_keys.iter().map(|key| format!("`{key}`")).collect();
            writeln!(page, "| {} | `{}` | {} |", keys.join(" "), command.name, command.title).unwrap();
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("TABIYA_BLESS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == page,
        "docs/keys.md is stale: set TABIYA_BLESS=1 and run this test"
    );
}
