//! The program in a pseudo-terminal with the moment at which each frame ends.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{Outcome, PROGRAM};

/// The end of a synchronized update.
const FRAME_END: &[u8] = b"\x1b[?2026l";
const SIZE: PtySize = PtySize { rows: 55, cols: 200, pixel_width: 0, pixel_height: 0 };

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    _master: Box<dyn MasterPty + Send>,
    frames: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    pub started: Instant,
}

impl Terminal {
    pub fn start(home: &Path, arguments: &[&str]) -> Outcome<Terminal> {
        Terminal::start_sized(home, arguments, SIZE)
    }

    pub fn start_sized(home: &Path, arguments: &[&str], size: PtySize) -> Outcome<Terminal> {
        let pair = native_pty_system().openpty(size)?;
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(arguments);
        command.cwd(home);
        command.env_clear();
        command.env("HOME", home);
        command.env("TERM", "xterm-256color");
        let (mut output, (sender, frames)) = (pair.master.try_clone_reader()?, mpsc::channel());
        // This thread only stamps frames. Drawing them is a terminal's work, and is not timed.
        std::thread::spawn(move || {
            let (mut chunk, mut pending) = ([0; 1 << 16], Vec::new());
            while let Ok(count @ 1..) = output.read(&mut chunk) {
                let now = Instant::now();
                pending.extend_from_slice(&chunk[..count]);
                while let Some(at) = memchr::memmem::find(&pending, FRAME_END) {
                    _ = sender.send((now, pending.drain(..at + FRAME_END.len()).collect()));
                }
            }
        });
        let (keyboard, parser) = (pair.master.take_writer()?, vt100::Parser::new(size.rows, size.cols, 0));
        let started = Instant::now();
        let child = pair.slave.spawn_command(command)?;
        Ok(Terminal { child, keyboard, _master: pair.master, frames, parser, started })
    }

    pub fn process_id(&self) -> Option<u32> {
        self.child.process_id()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Returns the moment just before they were sent.
    pub fn press(&mut self, keys: &str) -> Outcome<Instant> {
        let now = Instant::now();
        self.keyboard.write_all(keys.as_bytes())?;
        Ok(now)
    }

    /// Draws the frames that have come.
    pub fn catch_up(&mut self) {
        self.frames.try_iter().for_each(|(_, frame)| self.parser.process(&frame));
    }

    /// When the first frame ended that makes `is_so` true of the screen.
    pub fn until(&mut self, is_so: impl Fn(&vt100::Screen) -> bool) -> Outcome<Instant> {
        let deadline = Instant::now() + Duration::from_secs(10);
        while let Ok((ended, frame)) = self.frames.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            self.parser.process(&frame);
            if is_so(self.parser.screen()) {
                return Ok(ended);
            }
        }
        Err(format!("The frame that was waited for never came:\n{}", self.screen().contents()).into())
    }

    /// When the next frame that holds the bytes of `code` ended, and how many bytes it had in all.
    pub fn until_frame_with(&mut self, code: &str) -> Outcome<(Instant, usize)> {
        loop {
            let (ended, frame) = self.frames.recv_timeout(Duration::from_secs(10))?;
            self.parser.process(&frame);
            if memchr::memmem::find(&frame, code.as_bytes()).is_some() {
                return Ok((ended, frame.len()));
            }
        }
    }

    pub fn until_words(&mut self, words: &str) -> Outcome<Instant> {
        self.until(|screen| screen.contents().contains(words))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
