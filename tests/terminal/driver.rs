//! Runs the real program in a pseudo-terminal, types at it, and reads its screen.
#![allow(dead_code, reason = "each test binary that includes this file uses a part of it")]

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    terminal: Box<dyn MasterPty + Send>,
    screen: Arc<Mutex<vt100::Parser>>,
    written: Arc<Mutex<Vec<u8>>>,
}

/// The program that was built for the tests, unless `TABIYA_INSTALLED` names another copy.
pub fn program() -> std::ffi::OsString {
    std::env::var_os("TABIYA_INSTALLED").unwrap_or(env!("CARGO_BIN_EXE_tabiya").into())
}

/// Polls until `is_so`, and says whether it came to be.
pub fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

impl Program {
    /// At 80x24, with `home` as its home and working folder. It returns once the board is drawn.
    pub fn start(home: &Path, arguments: &[&str]) -> Program {
        let mut program = Program::spawn(home, arguments);
        program.until("╭");
        program
    }

    pub fn spawn(home: &Path, arguments: &[&str]) -> Program {
        Program::spawn_other(&program(), home, arguments, &[])
    }

    /// Runs any program, with `variables` added to its environment.
    pub fn spawn_other(file: &std::ffi::OsStr, home: &Path, arguments: &[&str], variables: &[(&str, &str)]) -> Program {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .expect("a pseudo-terminal");
        let mut command = CommandBuilder::new(file);
        command.args(arguments);
        command.cwd(home);
        command.env_clear();
        command.env("HOME", home);
        command.env("TERM", "xterm-256color");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).expect("the program starts");
        let screen = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, shared) = (pair.master.try_clone_reader().expect("a reader"), screen.clone());
        let written = Arc::new(Mutex::new(Vec::new()));
        let record = written.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().expect("the screen").process(&bytes[..count]);
                record.lock().expect("the record").extend(&bytes[..count]);
            }
        });
        Program {
            child,
            keyboard: pair.master.take_writer().expect("a writer"),
            terminal: pair.master,
            screen,
            written,
        }
    }

    /// Sends the bytes as they are: `\r` is Enter and `\x13` is Ctrl-S.
    pub fn keys(&mut self, keys: &str) -> &mut Program {
        self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush()).expect("the program reads");
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Program {
        self.screen.lock().expect("the screen").screen_mut().set_size(rows, cols);
        self.terminal.resize(PtySize { rows, cols, ..PtySize::default() }).expect("a new size");
        self
    }

    pub fn cells(&self) -> Vec<vt100::Cell> {
        let parser = self.screen.lock().expect("the screen");
        let (rows, columns) = parser.screen().size();
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        places.filter_map(|(row, column)| parser.screen().cell(row, column).cloned()).collect()
    }

    pub fn text(&self) -> String {
        let parser = self.screen.lock().expect("the screen");
        parser.screen().rows(0, parser.screen().size().1).map(|row| row + "\n").collect()
    }

    #[track_caller]
    pub fn until(&mut self, words: &str) -> &mut Program {
        assert!(eventually(|| self.text().contains(words)), "never on the screen: {words}\n{}", self.text());
        self
    }

    /// Everything that the program has written so far, control codes and all.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.written.lock().expect("the record")).into()
    }

    /// `name` is as `kill` takes it: `TERM`, `KILL`.
    pub fn signal(&mut self, name: &str) -> &mut Program {
        let id = self.child.process_id().expect("a process id");
        let status = std::process::Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status();
        assert!(status.expect("a shell").success());
        self
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        assert!(eventually(|| self.child.try_wait().expect("a status").is_some()), "still running:\n{}", self.text());
        self.child.wait().expect("a status").exit_code()
    }

    /// Whether the terminal is as a shell expects it: the main screen, a cursor, no mouse or paste modes, and echo.
    pub fn is_restored(&self) -> bool {
        let parser = self.screen.lock().expect("the screen");
        let screen = parser.screen();
        let is_cooked = self.terminal.get_termios().is_some_and(|modes| modes.local_flags.bits() & libc::ECHO != 0);
        is_cooked
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
