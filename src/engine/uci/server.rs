//! The built-in engine, served to other programs.
//!
//! One thread reads commands and answers those that cannot wait. Another carries out the rest in order, so a command
//! that arrives during a search takes effect after it.

use std::io::{self, Read, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use super::orders::Server;
use super::process;
use crate::text::excerpt;

const COMMANDS: [&str; 10] =
    ["uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "quit", "debug", "ponderhit"];

/// How the reader steers one search.
#[derive(Default)]
pub(super) struct Signal {
    pub stop: AtomicBool,
    pub is_answered: AtomicBool,
    /// Set from `go ponder` until `ponderhit`.
    pub is_pondering: AtomicBool,
    /// The search ends only when told to.
    pub is_endless: bool,
}

impl Signal {
    /// Whether only a command can bring the search's answer.
    pub fn is_waiting(&self) -> bool {
        self.is_endless || self.is_pondering.load(SeqCst)
    }
}

/// Whole lines from either thread. The first failure is kept.
pub(super) struct SharedOutput<W>(Mutex<(W, io::Result<()>)>);

impl<W: Write> SharedOutput<W> {
    pub fn say(&self, line: &str) -> bool {
        let (writer, outcome) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if outcome.is_ok() {
            *outcome = writer.write_all(format!("{line}\n").as_bytes()).and_then(|()| writer.flush());
        }
        outcome.is_ok()
    }
}

/// Serves until `quit`. At the end of the input, a search that has a limit is finished first.
pub fn serve(input: impl Read, output: impl Write + Send) -> io::Result<()> {
    let output = SharedOutput(Mutex::new((output, Ok(()))));
    thread::scope(|scope| {
        let (queue, commands) = mpsc::channel::<(String, Arc<Signal>)>();
        let mut server = Server::new(&output);
        let worker = scope.spawn(move || commands.into_iter().for_each(|(line, signal)| server.obey(&line, &signal)));
        let mut searches: Vec<Arc<Signal>> = Vec::new();
        let stop = |search: &Arc<Signal>| {
            search.stop.store(true, SeqCst);
            worker.thread().unpark();
        };
        for line in process::lines(input, 1 << 20) {
            searches.retain(|search| !search.is_answered.load(SeqCst));
            // The protocol has unknown words before a command skipped.
            let words: Vec<&str> = line.split_whitespace().skip_while(|word| !COMMANDS.contains(word)).collect();
            let mut signal = Arc::default();
            match words.first().copied() {
                Some("stop") => searches.iter().for_each(stop),
                Some("ponderhit") => {
                    searches.iter().for_each(|search| search.is_pondering.store(false, SeqCst));
                    worker.thread().unpark();
                }
                Some("quit") => return searches.iter().for_each(stop),
                Some("isready") if !searches.is_empty() => {
                    output.say("readyok");
                    continue;
                }
                Some("go") => {
                    searches.iter().filter(|search| search.is_waiting()).for_each(stop);
                    let limits = ["wtime", "btime", "movetime", "depth", "nodes", "mate"];
                    let is_endless = words.contains(&"infinite") || !words.iter().any(|word| limits.contains(word));
                    signal = Arc::new(Signal {
                        is_endless,
                        is_pondering: words.contains(&"ponder").into(),
                        ..Signal::default()
                    });
                    searches.push(Arc::clone(&signal));
                }
                None if !line.is_empty() => {
                    output.say(&format!("info string Unknown command: {}", excerpt(&line)));
                }
                _ => {}
            }
            let _ = queue.send((words.join(" "), signal));
        }
        searches.iter().filter(|search| search.is_waiting()).for_each(stop);
    });
    output.0.into_inner().unwrap_or_else(PoisonError::into_inner).1
}
