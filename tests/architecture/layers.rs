//! The modules at the top of `src` stand in layers.

use crate::paths::child_of;
use crate::source::{SourceFile, assert_allows, assert_finds, assert_program_keeps};

/// A module imports only from itself and from rows above it.
const LAYERS: &[&[&str]] = &[
    &["text"],
    &["chess"],
    &["notation"],
    &["game"],
    &["picture"],
    &["storage"],
    &["engine", "library", "net", "online"],
    &["coach"],
    &["settings", "print"],
    &["app"],
    &["ui"],
    &["runtime"],
    &["cli"],
];

fn row(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&layer))
}

fn imports_from_later_layers(file: &SourceFile) -> Vec<String> {
    let Some(layer) = child_of("crate", &file.module) else { return Vec::new() };
    let Some(own_row) = row(layer) else { return vec![format!("{layer} is in no layer")] };
    let is_allowed = |other: &str| other == layer || row(other).is_some_and(|their_row| their_row < own_row);
    let imported = file.paths.iter().filter_map(|path| child_of("crate", path));
    imported.filter(|other| !is_allowed(other)).map(|other| format!("{layer} imports crate::{other}")).collect()
}

#[test]
fn the_source_keeps_to_its_layers() {
    assert_program_keeps(imports_from_later_layers);
}

#[test]
fn an_import_from_a_later_layer_is_found_however_it_is_spelled() {
    for (source, words) in [
        ("use crate::game::Game;", "chess imports crate::game"),
        ("use crate::{text::excerpt, game::{Game}};", "chess imports crate::game"),
        ("use crate::Game;", "chess imports crate::Game"),
        ("fn f() { super::super::ui::view() }", "chess imports crate::ui"),
    ] {
        assert_finds(imports_from_later_layers, "chess/a.rs", source, words);
    }
}

#[test]
fn an_import_from_the_same_row_is_found() {
    assert_finds(imports_from_later_layers, "engine/mod.rs", "use super::net::Peer;", "engine imports crate::net");
}

#[test]
fn a_module_that_is_in_no_layer_is_found() {
    assert_finds(imports_from_later_layers, "extras/mod.rs", "", "extras is in no layer");
}

#[test]
fn a_layer_may_import_itself_and_earlier_ones() {
    assert_allows(imports_from_later_layers, "game/a.rs", "use {super::Tags, crate::chess::Move};");
}
