//! Runs the binary in a folder of its own, which is also its home, and on Linux under caps on memory and CPU time.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// Far more than any test needs, but work that grows with the square of an input passes it. A busy machine does not.
const CPU_SECONDS: usize = 30;

pub struct Sandbox {
    folder: tempfile::TempDir,
    megabytes: usize,
}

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
        Sandbox { folder: tempfile::tempdir().expect("a temporary folder"), megabytes: 512 }
    }

    pub fn capped_at(self, megabytes: usize) -> Sandbox {
        Sandbox { megabytes, ..self }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes);
        sandbox
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().expect("a folder")).and_then(|()| fs::write(path, bytes)).expect("a new file");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).expect("a UTF-8 file")
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(b"", arguments)
    }

    pub fn pipe(&self, input: &[u8], arguments: &[&str]) -> Run {
        self.finish(self.program(), input, arguments)
    }

    /// Runs a line of shell, in which `tabiya` is the program.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let script = format!("tabiya() {{ \"$0\" \"$@\"; }}; {line}");
        self.finish(assert_cmd::Command::new("sh"), b"", &["-c", &script, env!("CARGO_BIN_EXE_tabiya")])
    }

    fn finish(&self, mut command: assert_cmd::Command, input: &[u8], arguments: &[&str]) -> Run {
        // Each thread's stack counts as memory.
        command.current_dir(self.path()).env("HOME", self.path()).env("RAYON_NUM_THREADS", "2");
        for variable in ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.path());
        }
        // An engine that is a script may start the program by its name.
        let own_folder = Path::new(env!("CARGO_BIN_EXE_tabiya")).with_file_name("");
        let folders = env::var_os("PATH").unwrap_or_default();
        let folders = env::join_paths([own_folder].into_iter().chain(env::split_paths(&folders)));
        command.env("PATH", folders.expect("folders that were in a PATH"));
        let output = command.args(arguments).write_stdin(input).output().expect("the binary runs");
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8 output");
        let (out, err) = (text(output.stdout), text(output.stderr));
        Run {
            status: output.status.code().unwrap_or_else(|| panic!("{arguments:?}: {}\n{err}", output.status)),
            out,
            err,
        }
    }

    fn program(&self) -> assert_cmd::Command {
        let program = env!("CARGO_BIN_EXE_tabiya");
        if !cfg!(target_os = "linux") {
            return assert_cmd::Command::new(program);
        }
        let caps = format!("ulimit -c 0 && ulimit -t {CPU_SECONDS} && ulimit -d {}", self.megabytes << 10);
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &format!("{caps} && exec \"$0\" \"$@\""), program]);
        shell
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
