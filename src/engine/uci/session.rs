//! The dialogue with one running engine. After any error the session is useless, and must be dropped.

use std::io::ErrorKind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::info::Findings;
use super::loading::{LoadingListener, Wait};
use super::options::{UciOptions, WantedValue};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// To answer `isready` once it has loaded. It has several times as long while it loads.
    pub answer: Duration,
    /// To give its move after `stop`. It has several times as long if it may still be loading.
    pub stop: Duration,
    /// To reach a depth.
    pub depth: Duration,
}

impl Default for Deadlines {
    fn default() -> Deadlines {
        Deadlines { answer: Duration::from_secs(10), stop: Duration::from_secs(2), depth: Duration::from_secs(60) }
    }
}

/// An engine may load a network or tablebases before `uciok`, before `readyok`, or at its first `go`.
impl Deadlines {
    /// The shortest of the three, because a program that is no engine at all is also waited for this long.
    fn introduction(self) -> Duration {
        self.answer.saturating_mul(3)
    }

    fn first_readiness(self) -> Duration {
        self.answer.saturating_mul(12)
    }

    fn first_move(self) -> Duration {
        self.stop.saturating_mul(15)
    }
}

pub struct UciConnection {
    process: Process,
    deadlines: Deadlines,
    listener: LoadingListener,
    /// It has begun a search, so it has nothing left to load.
    is_loaded: bool,
    pub name: String,
    pub options: UciOptions,
}

/// How a search ended.
pub struct SearchEnd {
    /// The word after `bestmove`.
    pub best_move: String,
    /// The engine spent the search's time on loading, and had none left to think.
    pub was_cut_short_by_loading: bool,
}

impl UciConnection {
    pub fn open(
        command: &EngineCommand,
        deadlines: Deadlines,
        listener: LoadingListener,
        stop: &AtomicBool,
    ) -> Result<UciConnection, EngineError> {
        let name = printable(&command.program).into_owned();
        let process = Process::spawn(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => EngineError::Missing(name.clone()),
            _ => EngineError::CannotStart { engine: name.clone(), cause: error.to_string() },
        })?;
        let mut session =
            UciConnection { process, deadlines, listener, is_loaded: false, name, options: UciOptions::default() };
        match session.ask("uci", "uciok", deadlines.introduction(), stop) {
            Err(EngineError::Hung(name)) => Err(EngineError::NotUci(name)),
            outcome => outcome.map(|()| session),
        }
    }

    pub fn send(&self, line: &str) {
        self.process.send(line);
    }

    pub fn set(&mut self, name: &str, wanted: WantedValue) {
        if let Some(command) = self.options.set(name, wanted) {
            self.send(&command);
        }
    }

    /// Also discards whatever the engine has said since its last move.
    pub fn wait_until_ready(&mut self, stop: &AtomicBool) -> Result<(), EngineError> {
        let deadline = if self.is_loaded { self.deadlines.answer } else { self.deadlines.first_readiness() };
        self.ask("isready", "readyok", deadline, stop)
    }

    fn ask(&mut self, question: &str, answer: &str, deadline: Duration, stop: &AtomicBool) -> Result<(), EngineError> {
        // An engine that answers promptly is not worth restarting for the sake of a stop.
        let prompt = self.deadlines.stop / 4;
        let mut wait = Wait::begin(&self.listener);
        self.send(question);
        loop {
            let line = self.listen()?;
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                [word] if *word == answer => return Ok(()),
                ["id", "name", name @ ..] if !name.is_empty() => self.name = excerpt(&name.join(" ")),
                ["option", ..] if question == "uci" => self.options.advertise(&line),
                _ => {}
            }
            let waited = wait.elapsed();
            if stop.load(Relaxed) && waited > prompt {
                return Err(EngineError::Stopped);
            } else if waited >= deadline {
                return Err(self.give_up());
            } else if waited >= Wait::NOTICEABLE {
                wait.announce(&self.name);
            }
        }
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

    /// Follows a search that `go` has just begun to its end, sending nothing but `stop`.
    pub fn follow(
        &mut self,
        limit: &Limit,
        findings: &mut Findings,
        stop: &AtomicBool,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchEnd, EngineError> {
        let (mut wait, allowed) = (Wait::begin(&self.listener), self.time_allowed(limit));
        let (mut first_stop, mut next_stop) = (None, STOP_INTERVAL);
        let mut was_cut_short_by_loading = false;
        loop {
            let now = wait.elapsed();
            let is_over = stop.load(Relaxed)
                || allowed.is_some_and(|allowed| now >= allowed)
                || limit.nodes.is_some_and(|nodes| findings.nodes > nodes)
                || limit.depth.is_some_and(|depth| findings.depth > depth);
            let is_due = now >= next_stop || first_stop.is_none() && findings.depth > 0;
            if is_due && (is_over || first_stop.is_some()) {
                self.send("stop");
                next_stop = now + STOP_INTERVAL;
                first_stop.get_or_insert(now);
            }
            if self.is_loaded {
                wait.end();
            } else if now >= allowed.unwrap_or_default().saturating_add(Wait::NOTICEABLE) {
                wait.announce(&self.name);
                was_cut_short_by_loading = first_stop.is_some();
            }
            if let Some(sent) = first_stop {
                self.check_obedience(now - sent, stop)?;
            }
            match self.listen()?.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["bestmove", words @ ..] => {
                    self.is_loaded = true;
                    let best_move = words.first().copied().unwrap_or_default().to_owned();
                    return Ok(SearchEnd { best_move, was_cut_short_by_loading });
                }
                ["info", words @ ..] if findings.hear(words) => {
                    on_progress(&SearchResult::new(findings.lines(), findings.nodes, wait.elapsed()));
                }
                _ => {}
            }
            if !self.is_loaded && findings.depth > 0 {
                // Only now can it obey a `stop` that was sent while it loaded.
                self.is_loaded = true;
                first_stop = first_stop.map(|_| wait.elapsed());
            }
        }
    }

    /// Fails if the engine has had long enough to obey a `stop`.
    fn check_obedience(&mut self, since_stop: Duration, stop: &AtomicBool) -> Result<(), EngineError> {
        if since_stop < self.deadlines.stop {
            Ok(())
        } else if self.is_loaded || since_stop >= self.deadlines.first_move() {
            Err(self.give_up())
        } else if stop.load(Relaxed) {
            self.process.kill();
            Err(EngineError::Stopped)
        } else {
            Ok(())
        }
    }

    /// Engines ignore some limits, so a timer stands behind each.
    fn time_allowed(&self, limit: &Limit) -> Option<Duration> {
        const GRACE: Duration = Duration::from_millis(50);
        const SLOWEST_NODE_MICROS: u64 = 10;
        let by_nodes = limit.nodes.map(|nodes| Duration::from_micros(nodes.saturating_mul(SLOWEST_NODE_MICROS)));
        let by_effort = tighter(limit.time, by_nodes).map(|time| time.saturating_add(GRACE));
        let by_clock = limit.clocks.map(|clocks| {
            // An engine that is given a depth may search to it whatever its clock says, and do so at every move.
            let shares = if limit.depth.is_some() { 20 } else { 4 };
            let shares = clocks.moves_to_go.map_or(shares, |moves| moves.clamp(1, shares));
            (clocks.own / shares).saturating_add(clocks.own_increment).min(clocks.own / 4 * 3)
        });
        tighter(by_effort, by_clock).or(limit.depth.map(|_| self.deadlines.depth))
    }
}
