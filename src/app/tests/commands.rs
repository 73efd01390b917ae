//! The command table, and the page that is generated from it.

use std::collections::HashSet;
use std::fmt::Write;

use super::App;
use super::keys::*;
use crate::app::core::{Command, Commands, Group, Keymap, Permission, Request, Scope, Search, command};
use crate::storage::Folders;

fn table() -> Commands {
    App::new().model.core.commands.clone()
}

#[test]
fn no_two_commands_share_a_name() {
    let mut names = HashSet::new();
    assert!(table().all().all(|command| names.insert(command.id)));
}

#[test]
fn no_two_commands_share_a_key_and_no_key_hides_a_move() {
    let mut keymap = Keymap::of_names();
    for command in table().all() {
        assert_eq!(command.default_keys.iter().try_for_each(|&key| keymap.bind(key, command)), Ok(()));
    }
}

#[test]
fn every_shared_id_names_a_command() {
    let table = table();
    assert_eq!(Vec::from_iter(command::SHARED.iter().filter(|&&id| table.get(id).is_err())), [&command::QUIT; 0]);
}

#[test]
fn the_menu_reaches_every_command() {
    for command in table().all().filter(|command| command.group != Group::Panes) {
        let mut app = App::new();
        app.resize(120, 50).keys(if command.scope == Scope::Editor { SET_UP } else { "" }).keys(MENU);
        app.keys(&command.group.menu_key().unwrap().to_string()).shows(command.group.title()).shows(command.title);
    }
}

#[test]
fn no_two_groups_share_a_key_in_the_menu() {
    let mut keys: HashSet<char> = "prsoen".chars().collect();
    assert!(Group::ALL.iter().filter_map(|group| group.menu_key()).all(|key| keys.insert(key)));
}

/// A declaration cannot be left out, so this checks that it is true.
#[test]
fn a_command_that_declares_that_it_only_controls_or_reads_changes_no_game_and_starts_no_engine() {
    let is_harmless = |command: &&Command| matches!(command.permission, Permission::Controls | Permission::Reads);
    for command in table().all().filter(is_harmless) {
        let mut app = App::new();
        app.paste("1. e4 e5 (1... c5) 2. Nf3 {Usual.} Nc6 *").keys(BACK);
        let (tab, revision) = (app.model.core.tab.id, app.model.core.tab.document.revision());
        _ = app.model.carry_out(Request::Command(command.id));
        app.keys("⎋");
        let now = app.model.core.find_tab(tab).map(|tab| tab.document.revision());
        assert_eq!(now, Some(revision), "{}", command.id.name());
        assert!(!app.started().any(|order| order.job.is::<Search>()), "{}", command.id.name());
    }
}

#[test]
fn every_command_of_the_engine_the_coach_and_the_library_declares_that_it_assists() {
    let table = table();
    let helpers =
        table.all().filter(|command| matches!(command.group, Group::Analysis | Group::Learning | Group::Library));
    let others: Vec<&str> =
        helpers.filter(|command| command.permission != Permission::Assists).map(|command| command.id.name()).collect();
    assert_eq!(others, ["append"]);
}

fn with_keys(lines: &str) -> Result<App, (usize, String)> {
    let mut app = App::new();
    app.write(".config/tabiya/config.toml", format!("[keys]\n{lines}"));
    let chosen = crate::settings::load(&Folders::under(&app.path(""))).0.keys;
    app.model.core.keymap = Keymap::with(&app.model.core.commands, &chosen)?;
    Ok(app)
}

#[test]
fn the_settings_rebind_keys() {
    let new_keys_of_undo = ["v", "^B"];
    let mut app = with_keys("undo = [\"v\", \"ctrl-b\"]\nflip = \"F5\"").unwrap();
    app.shows("v undo")
        .play("e4 e5")
        .keys(&new_keys_of_undo.concat())
        .keys(UNDO)
        .shows("u does nothing")
        .hides("1. e4");
}

#[test]
fn a_mistake_in_the_keys_names_its_line() {
    for (line, words) in [
        ("undo = 'e'", "needed for typing"),
        ("undo = 'v'", "belongs to flip"),
        ("undo = 'hyper-x'", "not a key"),
        ("unto = 'z'", "no command"),
    ] {
        let (number, mistake) = with_keys(line).err().unwrap();
        assert!(number == 2 && mistake.contains(words), "{mistake}");
    }
}

#[test]
fn a_key_that_a_user_bound_before_it_had_a_default_stays_theirs() {
    with_keys("flip = 'ctrl-t'").unwrap().keys(NEW_TAB).shows("Black is at the bottom");
}

#[test]
fn every_command_answers() {
    for command in table().all().filter(|command| command.scope != Scope::Panel && command.id != command::QUIT) {
        let mut app = App::new();
        let reply = app.model.carry_out(Request::Command(command.id));
        let core = &app.model.core;
        let has_answered = reply.is_err() || !core.message.text.is_empty() || !core.dialogs.is_empty();
        assert!(has_answered, "{} is silent", command.id.name());
    }
}

const INTRODUCTION: &str = "# Keys

This page is generated from the command table: `TABIYA_BLESS=1 cargo test --lib keys_page` rewrites it.

A letter that can start a move (`a` to `h`, `k q r n o`, their capitals, or a digit) opens the entry line;
[Playing](playing.md) has the forms that it takes. Every command is in the menu (`m`), and runs by name after `:`.
";

#[test]
fn keys_page_is_current() {
    let (mut page, table) = (String::from(INTRODUCTION), table());
    for &group in Group::ALL {
        write!(page, "\n## {}\n\n| keys | name | does |\n| --- | --- | --- |\n", group.title()).unwrap();
        for command in table.in_group(group) {
            let keys: Vec<String> = command.default_keys.iter().map(|key| format!("`{key}`")).collect();
            writeln!(page, "| {} | `{}` | {} |", keys.join(" "), command.id.name(), command.title).unwrap();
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
