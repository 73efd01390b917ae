//! The dialogue with one running engine. After any error the session is useless, and must be dropped.

use std::io::ErrorKind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::info::Findings;
use super::options::{Options, Wish};
use super::process::Process;
use crate::engine::request::tighter;
use crate::engine::{EngineCommand, EngineError, Limit, SearchResult};
use crate::text::{excerpt, printable};

/// How often the stop flag is read while an answer is awaited.
const POLL: Duration = Duration::from_millis(3);
/// Some engines miss a `stop` that comes on the heels of `go`. So it waits for a sign of life, at most this long, and
/// is repeated as often.
const STOP_INTERVAL: Duration = Duration::from_millis(50);

/// How long an outside engine may take.
#[derive(Clone, Copy, Debug)]
pub struct Deadlines {
    /// To answer `uci` or `isready`.
    pub answer: Duration,
    /// To give its move after `stop`.
    pub stop: Duration,
    /// To reach a depth.
    pub depth: Duration,
}

impl Default for Deadlines {
    fn default() -> Deadlines {
        Deadlines { answer: Duration::from_secs(10), stop: Duration::from_secs(2), depth: Duration::from_secs(60) }
    }
}

pub struct Session {
    process: Process,
    deadlines: Deadlines,
    pub name: String,
    pub options: Options,
}

impl Session {
    pub fn open(command: &EngineCommand, deadlines: Deadlines, stop: &AtomicBool) -> Result<Session, EngineError> {
        let name = printable(&command.program).into_owned();
        let process = Process::spawn(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => EngineError::Missing(name.clone()),
            _ => EngineError::CannotStart { engine: name.clone(), cause: error.to_string() },
        })?;
        let mut session = Session { process, deadlines, name, options: Options::default() };
        match session.ask("uci", "uciok", stop) {
            Err(EngineError::Hung(name)) => Err(EngineError::NotUci(name)),
            outcome => outcome.map(|()| session),
        }
    }

    pub fn send(&self, line: &str) {
        self.process.send(line);
    }

    pub fn set(&mut self, name: &str, wish: Wish) {
        if let Some(command) = self.options.set(name, wish) {
            self.send(&command);
        }
    }

    /// Also discards whatever the engine has said since its last move.
    pub fn wait_until_ready(&mut self, stop: &AtomicBool) -> Result<(), EngineError> {
        self.ask("isready", "readyok", stop)
    }

    fn ask(&mut self, question: &str, answer: &str, stop: &AtomicBool) -> Result<(), EngineError> {
        // An engine that answers promptly is not worth restarting for the sake of a stop.
        let (asked, prompt) = (Instant::now(), self.deadlines.stop / 4);
        self.send(question);
        while asked.elapsed() < self.deadlines.answer {
            let line = self.listen()?;
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                [word] if *word == answer => return Ok(()),
                ["id", "name", name @ ..] if !name.is_empty() => self.name = excerpt(&name.join(" ")),
                ["option", ..] if question == "uci" => self.options.advertise(&line),
                _ if stop.load(Relaxed) && asked.elapsed() > prompt => return Err(EngineError::Stopped),
                _ => {}
            }
        }
        Err(self.give_up())
    }

    /// The next line, or an empty one after a moment of silence.
    fn listen(&mut self) -> Result<String, EngineError> {
        match self.process.receive(POLL) {
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Ok(String::new()),
            Err(RecvTimeoutError::Disconnected) => {
                let (status, last_words) = self.process.post_mortem();
                Err(EngineError::Died { engine: self.name.clone(), status, last_words })
            }
        }
    }

    fn give_up(&mut self) -> EngineError {
        self.process.kill();
        EngineError::Hung(self.name.clone())
    }

    /// Follows a search that `go` has just begun, sending nothing but `stop`, and returns the word after `bestmove`.
    pub fn follow(
        &mut self,
        limit: &Limit,
        findings: &mut Findings,
        stop: &AtomicBool,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<String, EngineError> {
        let (began, allowed) = (Instant::now(), self.time_allowed(limit));
        let (mut first_stop, mut next_stop) = (None, began + STOP_INTERVAL);
        loop {
            let now = Instant::now();
            let is_over = stop.load(Relaxed)
                || allowed.is_some_and(|allowed| now - began >= allowed)
                || limit.nodes.is_some_and(|nodes| findings.nodes > nodes)
                || limit.depth.is_some_and(|depth| findings.depth > depth);
            let is_due = now >= next_stop || first_stop.is_none() && findings.depth > 0;
            if is_due && (is_over || first_stop.is_some()) {
                self.send("stop");
                next_stop = now + STOP_INTERVAL;
                first_stop.get_or_insert(now);
            }
            if first_stop.is_some_and(|sent| now - sent >= self.deadlines.stop) {
                return Err(self.give_up());
            }
            match self.listen()?.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["bestmove", words @ ..] => return Ok(words.first().copied().unwrap_or_default().to_owned()),
                ["info", words @ ..] if findings.hear(words) => {
                    on_progress(&SearchResult::new(findings.lines(), findings.nodes, began.elapsed()));
                }
                _ => {}
            }
        }
    }

    /// Engines ignore some limits, so a timer stands behind each.
    fn time_allowed(&self, limit: &Limit) -> Option<Duration> {
        const GRACE: Duration = Duration::from_millis(50);
        const SLOWEST_NODE_MICROS: u64 = 10;
        let by_nodes = limit.nodes.map(|nodes| Duration::from_micros(nodes.saturating_mul(SLOWEST_NODE_MICROS)));
        let by_effort = tighter(limit.time, by_nodes).map(|time| time.saturating_add(GRACE));
        let by_clock = limit.clocks.map(|clocks| clocks.own / 4 * 3);
        tighter(by_effort, by_clock).or(limit.depth.map(|_| self.deadlines.depth))
    }
}
