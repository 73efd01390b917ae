//! An engine's process, as lines of text in both directions. No call here blocks on the engine.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::lifeline;
use crate::engine::EngineCommand;
use crate::notation::pgn::decode;
use crate::text::printable;

/// How long an engine has to obey `quit`, or to finish its last words.
const FAREWELL: Duration = Duration::from_millis(200);
const LAST_LINES: usize = 3;

/// The lines of `source` in any encoding. One longer than `longest` bytes is cut there.
pub fn lines(source: impl Read, longest: u64) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(source);
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        reader.by_ref().take(longest).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
        if bytes.last() != Some(&b'\n') {
            reader.skip_until(b'\n').ok()?;
        }
        Some(decode(&bytes).trim().to_owned())
    })
}

pub struct Process {
    /// None once it has been reaped.
    child: Option<Child>,
    input: Sender<String>,
    output: Receiver<String>,
    complaints: Arc<Mutex<VecDeque<String>>>,
    /// Disconnects when standard error has been read to its end.
    complaints_end: Receiver<()>,
}

fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("engine pipe".into()).spawn(work).map(drop)
}

impl Process {
    pub fn spawn(command: &EngineCommand) -> io::Result<Process> {
        let (program, arguments) = command.resolve();
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        lifeline::tie(&mut command);

        // The child dies with the thread that spawns it, so that is the writer, which lives as long as `input`.
        let ((input, to_write), (report, spawned)) = (mpsc::channel::<String>(), mpsc::channel());
        in_background(move || {
            let mut child = command.spawn();
            let mut stdin = child.as_mut().ok().and_then(|child| child.stdin.take());
            let _ = report.send(child);
            for line in to_write {
                // A dead engine is noticed by the end of its output.
                let _ = stdin.as_mut().map(|stdin| stdin.write_all(line.as_bytes()));
            }
        })?;
        let mut child = spawned.recv().map_err(io::Error::other)??;
        lifeline::register(&child);
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        // The bound keeps an engine that floods us from filling memory.
        let ((heard, output), (ended, complaints_end)) = (mpsc::sync_channel(256), mpsc::channel());
        let process = Process { child: Some(child), input, output, complaints: Arc::default(), complaints_end };

        in_background(move || {
            let _ = stdout.into_iter().flat_map(|pipe| lines(pipe, 1 << 14)).try_for_each(|line| heard.send(line));
        })?;
        let complaints = Arc::clone(&process.complaints);
        in_background(move || {
            for line in stderr.into_iter().flat_map(|pipe| lines(pipe, 200)).filter(|line| !line.is_empty()) {
                let Ok(mut complaints) = complaints.lock() else { break };
                if complaints.len() == LAST_LINES {
                    complaints.pop_front();
                }
                complaints.push_back(printable(&line).into_owned());
            }
            drop(ended);
        })?;
        Ok(process)
    }

    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub fn receive(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(patience)
    }

    /// Kills and reaps it, and says how it ended.
    pub fn kill(&mut self) -> String {
        let status = self.child.take().and_then(|mut child| {
            lifeline::kill(&mut child);
            child.wait().ok()
        });
        status.map_or_else(|| "cause unknown".into(), |status| status.to_string())
    }

    /// How a process whose output has closed ended, and the last lines of its standard error.
    pub fn post_mortem(&mut self) -> (String, String) {
        let _ = self.complaints_end.recv_timeout(FAREWELL);
        let last_words =
            self.complaints.lock().map(|mut lines| lines.make_contiguous().join(" / ")).unwrap_or_default();
        (self.kill(), last_words)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.child.is_some() {
            self.send("quit");
            let deadline = Instant::now() + FAREWELL;
            while deadline.checked_duration_since(Instant::now()).is_some_and(|left| self.receive(left).is_ok()) {}
            self.kill();
        }
    }
}
