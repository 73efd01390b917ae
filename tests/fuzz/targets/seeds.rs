//! The inputs that a search starts from: the other tests' fixtures, where there are some.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Target;

pub(super) enum Seeds {
    /// A folder of fixtures.
    Files(&'static str),
    /// A table of cases among the fixtures, and the field that holds a text or several.
    Cases(&'static str, &'static str),
    Made(fn() -> Vec<Vec<u8>>),
}

impl Target {
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let borrowed = self.seeds.iter().flat_map(|seeds| match *seeds {
            Seeds::Files(folder) => files_in(&fixture(folder)),
            Seeds::Cases(table, field) => {
                cases(table).iter().flat_map(|case| texts(&case[field])).map(Vec::from).collect()
            }
            Seeds::Made(make) => make(),
        });
        // A target that has found no fault has no folder of inputs.
        let faults = fixture("../fuzz/inputs").join(self.name);
        borrowed.chain(if faults.exists() { files_in(&faults) } else { Vec::new() }).collect()
    }
}

/// A FEN, and moves from it on the next line.
pub(super) fn typed_lines() -> Vec<Vec<u8>> {
    let line = |case: &Value| format!("{}\n{}", texts(&case["fen"]).concat(), texts(&case["moves"]).join(" ")).into();
    cases("rules.json").iter().map(line).collect()
}

pub(super) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn files_in(folder: &Path) -> Vec<Vec<u8>> {
    let files = fs::read_dir(folder).expect("a folder of seeds");
    files.map(|file| fs::read(file.expect("an entry").path()).expect("a seed")).collect()
}

fn cases(table: &str) -> Vec<Value> {
    serde_json::from_slice(&fs::read(fixture(table)).expect("a fixture")).expect("a list of cases")
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        Value::Object(fields) => fields.values().filter_map(Value::as_str).collect(),
        other => other.as_str().into_iter().collect(),
    }
}
