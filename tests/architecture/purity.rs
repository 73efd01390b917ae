//! `app` and `ui` do no I/O. What they may use from outside is listed in `allowed.txt`, and all else is refused.

use std::sync::LazyLock;

use crate::paths::{child_of, is_within, paths};
use crate::source::{SourceFile, assert_allows, assert_finds, assert_program_keeps};
use crate::tokens::tokens;

const CHECKED_LAYERS: [&str; 2] = ["app", "ui"];

/// These only compute, so anything in them may be used.
const PURE_LAYERS: [&str; 7] = ["text", "chess", "notation", "game", "picture", "app", "ui"];

/// I/O that needs no path, and that a list of allowed paths therefore cannot see: the methods by which `Path` asks the
/// file system, and the macros that print.
const PATHLESS_IO: &str = ".exists( .try_exists( .is_dir( .is_file( .is_symlink( .metadata( .symlink_metadata( \
    .canonicalize( .read_dir( .read_link( println! eprintln! print! eprint! dbg!";

static ALLOWED: LazyLock<Vec<String>> = LazyLock::new(|| paths("crate", &tokens(include_str!("allowed.txt"))));

/// The standard library, and each crate that the manifest names.
static OUTSIDE_CRATES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let tables = include_str!("../../Cargo.toml").split("\n[").filter_map(|table| table.split_once(']'));
    let lines = tables.filter(|(title, _)| title.ends_with("dependencies")).flat_map(|(_, lines)| lines.lines());
    let names = lines.filter_map(|line| line.split_once(" = ")).map(|(name, _)| name.replace('-', "_"));
    names.chain(["std", "core", "alloc"].map(String::from)).collect()
});

fn needs_permission(path: &str) -> bool {
    match child_of("crate", path) {
        Some(layer) => !PURE_LAYERS.contains(&layer),
        None => OUTSIDE_CRATES.iter().any(|name| is_within(path, name)),
    }
}

fn allows(entry: &str, path: &str) -> bool {
    let is_variant = child_of(entry, path).is_some_and(|name| name.starts_with(char::is_uppercase));
    let is_in_glob = entry.strip_suffix("::*").is_some_and(|module| is_within(path, module));
    // The module that holds an entry may be imported, because each use of it is checked in turn.
    is_within(entry, path) || is_variant || is_in_glob
}

fn impure_uses(file: &SourceFile) -> Vec<String> {
    if !child_of("crate", &file.module).is_some_and(|layer| CHECKED_LAYERS.contains(&layer)) {
        return Vec::new();
    }
    let is_refused = |path: &&String| needs_permission(path) && !ALLOWED.iter().any(|entry| allows(entry, path));
    let refused = file.paths.iter().filter(is_refused);
    let is_called = |call: &&str| {
        let call = tokens(call);
        file.tokens.windows(call.len()).any(|run| run == call)
    };
    let called = PATHLESS_IO.split_whitespace().filter(is_called);
    let refused = refused.map(|path| format!("uses {path}, which is not in tests/architecture/allowed.txt"));
    refused.chain(called.map(|call| format!("calls {call}"))).collect()
}

#[test]
fn app_and_ui_use_only_what_is_allowed() {
    assert_program_keeps(impure_uses);
}

#[test]
fn a_part_of_the_standard_library_that_is_not_listed_is_found() {
    assert_finds(impure_uses, "app/a.rs", "use std::{fmt, fs::File};", "uses std::fs::File");
    assert_finds(impure_uses, "ui/a.rs", "use std::time; fn f() { time::Instant::now(); }", "std::time::Instant::now");
}

#[test]
fn a_crate_that_is_not_listed_is_found() {
    assert_finds(impure_uses, "app/a.rs", "fn f() { same_file::is_same_file(a, b); }", "uses same_file");
    assert_finds(impure_uses, "app/a.rs", "fn f() { libc::getpid(); }", "uses libc");
}

#[test]
fn an_item_of_a_layer_that_does_io_is_found_unless_it_is_listed() {
    assert_finds(impure_uses, "app/a.rs", "use crate::storage::{Origin, save};", "uses crate::storage::save");
}

#[test]
fn a_glob_cannot_bring_in_what_is_not_listed() {
    assert_finds(impure_uses, "app/a.rs", "use crate::storage::*;", "uses crate::storage::*");
}

#[test]
fn a_function_of_a_listed_type_is_found_unless_it_is_listed_too() {
    assert_finds(impure_uses, "app/a.rs", "use fastrand::Rng as Dice; fn f() { Dice::new(); }", "fastrand::Rng::new");
}

#[test]
fn io_that_needs_no_path_is_found() {
    assert_finds(impure_uses, "ui/a.rs", "fn f<'a>(path: &'a Path) -> bool { path.exists() }", "calls .exists(");
    assert_finds(impure_uses, "app/a.rs", "fn f() { println!() }", "calls println!");
}

#[test]
fn plain_data_and_its_variants_are_allowed() {
    let source = "use {std::time::Duration, crate::storage::SaveTarget}; fn f() { (Duration::ZERO, SaveTarget::New) }";
    assert_allows(impure_uses, "app/a.rs", source);
}

#[test]
fn other_layers_may_do_io() {
    assert_allows(impure_uses, "runtime/a.rs", "use std::fs;");
}
