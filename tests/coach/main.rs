//! `review`, `explain` and `report`, run as a user runs them.

#![allow(clippy::unwrap_used)]

mod explain;
mod report;
mod review;

use std::process::Output;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// Runs the program in `home`, which also holds its settings.
fn tabiya(home: &TempDir, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
        command.env(variable, home.path());
    }
    command.current_dir(home.path()).args(arguments).output().unwrap()
}

/// Tabiya's own UCI mode stands in for an outside engine.
fn outside_engine() -> String {
    format!("'{}' uci", env!("CARGO_BIN_EXE_tabiya"))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn json_lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
