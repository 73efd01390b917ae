//! A program in a terminal and a home folder of its own.

use tempfile::TempDir;

use crate::driver::Program;

pub struct Player {
    pub program: Program,
    pub name: &'static str,
    pub home: TempDir,
}

impl Player {
    pub fn run(name: &'static str, arguments: &[&str]) -> Player {
        let home = TempDir::new().expect("a home folder");
        Player { program: Program::spawn(home.path(), &[arguments, &["--name", name]].concat()), name, home }
    }

    /// Ann, once she is listening.
    pub fn host(options: &[&str]) -> Player {
        let mut host = Player::run("Ann", &[&["host", "--listen", "127.0.0.1:0"], options].concat());
        // The hint bar is drawn last.
        host.program.until("tabiya join").until("copy line");
        host
    }

    /// Bob, who connects to `via`.
    pub fn guest(host: &Player, via: &str) -> Player {
        Player::run("Bob", &["join", &host.invitation(), "--via", via])
    }

    fn word_after(&self, words: &str) -> String {
        let screen = self.program.text();
        let rest = screen.split_once(words).unwrap_or_else(|| panic!("no {words} on\n{screen}")).1;
        rest.split_whitespace().next().expect("a word").into()
    }

    pub fn invitation(&self) -> String {
        self.word_after("tabiya join")
    }

    pub fn address(&self) -> String {
        self.word_after("Local only:")
    }

    /// Types `line` once it is this player's turn.
    pub fn moves(&mut self, line: &str) -> &mut Program {
        self.program.until("Your move").keys(line).keys("\r")
    }

    /// Saves the game, and returns the file.
    pub fn saved(&mut self, name: &str) -> String {
        self.program.keys(&format!("\x13{name}\r")).until(&format!("Saved {name}"));
        std::fs::read_to_string(self.home.path().join(name)).expect("the saved game")
    }

    #[track_caller]
    pub fn exits_saying(mut self, words: &str) {
        assert_eq!(self.program.exit_code(), 1);
        let is_said = crate::driver::eventually(|| {
            self.program.text().replace(['\n', ' '], "").contains(&words.replace(' ', ""))
        });
        assert!(is_said && self.program.is_restored(), "not said: {words}\n{}", self.program.text());
    }
}

/// `first` has the move. Each move is seen to arrive before the next is typed.
pub fn play<'a>(mut first: &'a mut Player, mut second: &'a mut Player, moves: &str) {
    for mv in moves.split_whitespace() {
        play_one(first, second, mv, |_| {});
        std::mem::swap(&mut first, &mut second);
    }
}

/// `meanwhile` runs when the mover's screen shows the move, and before the other's has to.
pub fn play_one(mover: &mut Player, other: &mut Player, mv: &str, meanwhile: impl FnOnce([&mut Program; 2])) {
    let waiting = format!("{} to move", other.name);
    let [after_sending, after_arriving] = if mv.ends_with('#') { ["CHECKMATE"; 2] } else { [&waiting, "Your move"] };
    meanwhile([mover.moves(mv).until(after_sending), &mut other.program]);
    other.program.until(after_arriving);
}

/// The moves of a saved game and its result, without numbers or clock times.
pub fn moves_of(pgn: &str) -> String {
    let text = pgn.split_once("\n\n").expect("tags, then moves").1;
    let words = text.split(['{', '}']).step_by(2).flat_map(str::split_whitespace);
    words.filter(|word| !word.ends_with('.')).collect::<Vec<_>>().join(" ")
}
