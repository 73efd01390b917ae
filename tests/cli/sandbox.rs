//! Runs the binary in a folder of its own, which is also its home.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes);
        sandbox
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().expect("a folder")).and_then(|()| fs::write(path, bytes)).expect("a new file");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).expect("a UTF-8 file")
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(b"", arguments)
    }

    pub fn pipe(&self, input: &[u8], arguments: &[&str]) -> Run {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        for variable in ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.0.path());
        }
        let output = command.args(arguments).write_stdin(input).output().expect("the binary runs");
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8 output");
        Run { status: output.status.code().expect("no signal"), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect("one JSON object a line")).collect()
    }

    /// Checks the exit status, and that the one row holds `wanted`.
    #[track_caller]
    pub fn assert_row(&self, status: i32, wanted: &Value) {
        assert!(
            self.status == status && matches!(&self.rows()[..], [row] if holds(row, wanted)),
            "{wanted}\n{self:#?}"
        );
    }
}

/// Like equality, but an object may have more keys than are wanted.
pub fn holds(found: &Value, wanted: &Value) -> bool {
    match wanted {
        Value::Object(fields) => {
            fields.iter().all(|(key, value)| found.get(key).is_some_and(|found| holds(found, value)))
        }
        _ => found == wanted,
    }
}
