//! Ann: a home folder whose settings point at a stand-in of her own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::stand_in::{Archived, StandIn, TOKEN_START};

pub struct User {
    pub sites: StandIn,
    home: TempDir,
    pub variables: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    /// Standard output, and then standard error.
    pub text: String,
}

impl Run {
    pub fn of(child: Child) -> Run {
        let output = child.wait_with_output().expect("an end");
        let text = String::from_utf8([output.stdout, output.stderr].concat()).expect("UTF-8");
        assert!(!text.contains(TOKEN_START) && !text.contains('\x1b'), "{text}");
        Run { status: output.status.code().expect("an exit status"), text }
    }

    #[track_caller]
    pub fn says(&self, status: i32, words: &str) -> &Run {
        assert!(self.status == status && self.text.contains(words), "wanted {status} and {words}: {self:#?}");
        self
    }
}

impl User {
    /// She has played so many games.
    pub fn with_games(count: usize) -> User {
        let user =
            User { sites: StandIn::start(), home: TempDir::new().expect("a home folder"), variables: Vec::new() };
        user.sites.world().archive = (1..=count).map(Archived::numbered).collect();
        user.set("");
        user
    }

    pub fn logged_in() -> User {
        let user = User::with_games(3);
        user.pipe(&format!("{TOKEN_START}ann\n"), "login").says(0, "Logged in to Lichess as Ann");
        user
    }

    /// Writes the settings, with more lines under `[online]`.
    pub fn set(&self, more: &str) {
        self.write(
            ".config/tabiya/config.toml",
            format!("[online]\nlichess = \"{0}\"\nchess_com = \"{0}\"\n{more}", self.sites.address),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).and_then(|()| fs::write(path, bytes)).expect("a file");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The numbers of the archive's games in a file, in its order.
    pub fn games_in(&self, name: &str) -> Vec<usize> {
        self.read(name)
            .lines()
            .filter_map(|line| line.strip_prefix("[Event \"Game ")?.strip_suffix("\"]")?.parse().ok())
            .collect()
    }

    /// It has no proxy and no browser but those in `variables`.
    pub fn start(&self, arguments: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.env_clear().env("HOME", self.home.path()).envs(self.variables.clone()).current_dir(self.home.path());
        command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().expect("the binary runs")
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut child = self.start(arguments);
        _ = child.stdin.take().expect("a pipe").write_all(input.as_bytes());
        Run::of(child)
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }
}
