//! Inside `app`, the widgets know nothing else, the core knows no feature, and no feature knows another.

use crate::paths::{child_of, is_within};
use crate::source::{SourceFile, assert_allows, assert_finds, assert_program_keeps};

const APP: &str = "crate::app";
const WIDGETS: &str = "crate::app::widgets";
const CORE: &str = "crate::app::core";
const FEATURES: &str = "crate::app::features";

/// Only these may name the types that hold every feature.
const ROOT: [&str; 3] = ["crate::app::model", "crate::app::update", "crate::app::plain"];
const ROOT_TYPES: [&str; 2] = ["Model", "AllFeatures"];

/// Returns the file's paths into `area` that lead to none of the `allowed` modules.
fn stray_imports(file: &SourceFile, area: &str, allowed: &[&str]) -> Vec<String> {
    let is_stray = |path: &&String| is_within(path, area) && !allowed.iter().any(|module| is_within(path, module));
    file.paths.iter().filter(is_stray).map(|path| format!("imports {path}, beyond {}", allowed.join(", "))).collect()
}

fn stray_imports_of_widgets(file: &SourceFile) -> Vec<String> {
    if !is_within(&file.module, WIDGETS) {
        return Vec::new();
    }
    stray_imports(file, "crate", &[WIDGETS, "crate::text"])
}

fn stray_imports_of_core(file: &SourceFile) -> Vec<String> {
    if !is_within(&file.module, CORE) {
        return Vec::new();
    }
    stray_imports(file, APP, &[CORE, WIDGETS])
}

fn stray_imports_of_features(file: &SourceFile) -> Vec<String> {
    let Some(feature) = child_of(FEATURES, &file.module) else { return Vec::new() };
    stray_imports(file, APP, &[&format!("{FEATURES}::{feature}"), CORE, WIDGETS])
}

fn root_types_below_the_root(file: &SourceFile) -> Vec<String> {
    if child_of(APP, &file.module).is_none() || ROOT.iter().any(|root| is_within(&file.module, root)) {
        return Vec::new();
    }
    let named = ROOT_TYPES.iter().filter(|name| file.tokens.contains(name));
    named.map(|name| format!("names {name}, which only the root of app may")).collect()
}

#[test]
fn the_widgets_know_no_core_no_chess_and_no_feature() {
    assert_program_keeps(stray_imports_of_widgets);
}

#[test]
fn the_core_imports_no_feature() {
    assert_program_keeps(stray_imports_of_core);
}

#[test]
fn no_feature_imports_another() {
    assert_program_keeps(stray_imports_of_features);
}

#[test]
fn only_the_root_names_the_whole_model() {
    assert_program_keeps(root_types_below_the_root);
}

#[test]
fn a_widget_that_imports_the_core_chess_or_a_feature_is_found() {
    for (source, words) in [
        ("use super::super::core::Core;", "crate::app::core::Core"),
        ("use crate::chess::Square;", "crate::chess::Square"),
        ("use crate::app::features::files::Files;", "crate::app::features::files"),
    ] {
        assert_finds(stray_imports_of_widgets, "app/widgets/form.rs", source, words);
    }
}

#[test]
fn a_feature_in_the_core_is_found() {
    let source = "fn f() { super::super::features::game::on_key() }";
    assert_finds(stray_imports_of_core, "app/core/tab.rs", source, "crate::app::features::game::on_key");
}

#[test]
fn an_import_between_features_is_found_however_it_is_spelled() {
    for (name, source) in [
        ("app/features/tabs/merge.rs", "use crate::app::features::files::Files;"),
        ("app/features/tabs/merge.rs", "use super::super::{tabs::x, files::Files};"),
        ("app/features/tabs/mod.rs", "fn f() { super::files::save() }"),
    ] {
        assert_finds(stray_imports_of_features, name, source, "imports crate::app::features::files");
    }
}

#[test]
fn a_feature_that_imports_all_its_neighbours_at_once_is_found() {
    assert_finds(stray_imports_of_features, "app/features/tabs/mod.rs", "use super::*;", "features::*");
}

#[test]
fn a_feature_may_import_itself_the_core_the_widgets_and_lower_layers() {
    let source = "use {super::Tabs, crate::app::{core::Core, widgets::Row}, crate::game::Game};";
    assert_allows(stray_imports_of_features, "app/features/tabs/merge.rs", source);
}

#[test]
fn the_whole_model_below_the_root_is_found() {
    assert_finds(root_types_below_the_root, "app/features/tabs/mod.rs", "fn f(model: &Model) {}", "names Model");
    assert_finds(root_types_below_the_root, "app/core/mod.rs", "struct S(AllFeatures);", "names AllFeatures");
}

#[test]
fn the_root_may_name_the_whole_model() {
    for name in ["app/mod.rs", "app/model.rs", "app/update.rs", "app/plain/questions.rs"] {
        assert_allows(root_types_below_the_root, name, "fn f(model: &Model) {}");
    }
}
