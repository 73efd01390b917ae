//! Games in the line-by-line dialogue.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tempfile::TempDir;

use crate::player::Player;

/// A program on a pipe.
struct Dialogue {
    process: Child,
    lines: Receiver<String>,
    _home: TempDir,
}

impl Dialogue {
    fn start(arguments: &[&str]) -> Dialogue {
        let (home, mut command) = (TempDir::new().expect("a home folder"), Command::new(env!("CARGO_BIN_EXE_tabiya")));
        command.args(arguments).env_clear().env("HOME", home.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut process, (sender, lines)) = (command.spawn().expect("a process"), mpsc::channel());
        let output = BufReader::new(process.stdout.take().expect("its output"));
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Dialogue { process, lines, _home: home }
    }

    fn types(&mut self, lines: &str) -> &mut Dialogue {
        writeln!(self.process.stdin.as_ref().expect("its input"), "{lines}").expect("an open pipe");
        self
    }

    /// The next line that has `words`.
    #[track_caller]
    fn hears(&self, words: &str) -> String {
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(60)).ok());
        let mut lines = lines.inspect(|line| assert!(!line.contains(char::is_control), "{line:?}"));
        lines.find(|line| line.contains(words)).unwrap_or_else(|| panic!("never said: {words}"))
    }

    fn ends(mut self) {
        drop(self.process.stdin.take());
        assert!(self.process.wait().expect("a status").success());
    }
}

#[test]
fn a_guest_joins_from_the_plain_dialogue() {
    let (mut ann, mut bob) = (Player::host(&["--color", "white"]), Dialogue::start(&["plain"]));
    bob.types(&format!("join\ntabiya join {}\nBob\n", ann.invitation())).hears("You play Black against Ann");
    ann.moves("e4");
    bob.hears("White pawn to e4");
    bob.ends();
    ann.program.until("Bob left");
}

#[test]
fn both_sides_play_line_by_line() {
    let mut ann = Dialogue::start(&["host", "--plain", "--listen", "127.0.0.1:0", "--color", "white"]);
    let line = ann.hears("tabiya join ");
    ann.types("board\nmaterial").hears("White to move");
    assert!(!ann.hears("").contains("tabiya join"));
    let mut bob = Dialogue::start(&["join", &line["tabiya join ".len()..], "--plain", "--name", "\x1b[2JBob"]);
    ann.hears("You play White against [2JBob");
    bob.hears("You play Black against Host");
    ann.types("e4\ndraw");
    bob.hears("White pawn to e4");
    bob.hears("Host offers a draw. Type \"accept\"");
    bob.types("chat\nNo\x07 thanks\ne5");
    ann.hears("says: No thanks");
    ann.hears("Black pawn to e5");
    bob.ends();
    ann.hears("Bob left");
    ann.ends();
}
