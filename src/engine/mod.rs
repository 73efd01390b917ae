//! The built-in engine, and the dialogue with outside ones.

mod choice;
mod error;
mod eval;
pub(crate) mod exchange;
pub(crate) mod habits;
mod level;
mod report;
mod request;
mod score;
mod search;
pub mod tuning;
pub(crate) mod uci;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use choice::{EngineChoice, EngineCommand};
pub(crate) use choice::{EngineSpec, installed_stockfish};
pub use error::EngineError;
pub use level::Level;
pub use report::{Line, SearchResult};
pub use request::{Clocks, Limit, SearchRequest};
pub use score::Score;
pub use uci::Deadlines;
pub(crate) use uci::Loading;

use search::BuiltIn;
use uci::{Client, LoadingListener};

/// An engine of either kind. It does nothing between searches, and dropping it ends its process.
pub struct Engine(Backend);

enum Backend {
    BuiltIn(BuiltIn),
    Outside(Box<Client>),
}

impl Engine {
    /// Blocks until an outside engine has introduced itself. Any thread may call it, even one that ends soon after.
    pub fn start(choice: &EngineChoice, threads: usize, hash_megabytes: usize) -> Result<Engine, EngineError> {
        Engine::start_with(choice, threads, hash_megabytes, Deadlines::default())
    }

    pub fn start_with(
        choice: &EngineChoice,
        threads: usize,
        hash_megabytes: usize,
        deadlines: Deadlines,
    ) -> Result<Engine, EngineError> {
        let spec = EngineSpec { choice: choice.clone(), threads, hash: hash_megabytes };
        Engine::open(&spec, deadlines, Arc::new(drop), &AtomicBool::new(false))
    }

    /// Starts an engine for a user who is waiting, and who may cancel.
    ///
    /// An outside engine can take minutes to load: here, in its first `search`, or in a `search` that has to start it
    /// again after a failure. The engine therefore keeps `on_loading`, and calls it from whichever of those calls is
    /// blocked: with `Loading::Began` after a second's delay, and with `Loading::Ended` when the wait is over.
    ///
    /// Setting the `stop` flag of the blocked call cancels the wait. That call then ends the engine's process and
    /// returns `EngineError::Stopped`, within moments here and within two seconds in `search`.
    pub(crate) fn start_reporting(
        spec: &EngineSpec,
        stop: &AtomicBool,
        on_loading: impl Fn(Loading) + Send + Sync + 'static,
    ) -> Result<Engine, EngineError> {
        Engine::open(spec, Deadlines::default(), Arc::new(on_loading), stop)
    }

    fn open(
        spec: &EngineSpec,
        deadlines: Deadlines,
        listener: LoadingListener,
        stop: &AtomicBool,
    ) -> Result<Engine, EngineError> {
        Ok(Engine(match &spec.choice {
            EngineChoice::BuiltIn => Backend::BuiltIn(BuiltIn::new(spec.threads, spec.hash)),
            EngineChoice::Outside(command) => {
                Backend::Outside(Box::new(Client::start(command, spec.threads, spec.hash, deadlines, listener, stop)?))
            }
        }))
    }

    /// What the engine calls itself, safe to display.
    pub fn name(&self) -> &str {
        match &self.0 {
            Backend::BuiltIn(_) => BuiltIn::NAME,
            Backend::Outside(client) => client.name(),
        }
    }

    /// Forgets what earlier searches learned.
    pub fn new_game(&mut self) {
        match &mut self.0 {
            Backend::BuiltIn(engine) => engine.new_game(),
            Backend::Outside(client) => client.new_game(),
        }
    }

    /// Frees the built-in engine's tables, which the next search makes again.
    pub(crate) fn rest(&mut self) {
        if let Backend::BuiltIn(engine) = &mut self.0 {
            engine.free_memory();
        }
    }

    /// Searches until the limit is reached, `stop` is set, or there is nothing left to find, which can end even an
    /// infinite search. Every move reported is legal. After an error the engine can be asked again: an outside one
    /// is restarted.
    pub fn search(
        &mut self,
        request: &SearchRequest,
        stop: &AtomicBool,
        mut on_progress: impl FnMut(&SearchResult),
    ) -> Result<SearchResult, EngineError> {
        let root = request.root()?;
        if root.state().is_over() {
            return Ok(SearchResult::finished(&root.position));
        }
        match &mut self.0 {
            Backend::BuiltIn(engine) => Ok(engine.search(request, &root, stop, &mut on_progress)),
            Backend::Outside(client) => client.search(request, &root, stop, &mut on_progress),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_engine_that_never_answers_is_not_waited_for_after_a_stop() {
        let spec = EngineSpec { choice: "sleep 60".parse().unwrap(), threads: 1, hash: 1 };
        assert_eq!(Engine::start_reporting(&spec, &AtomicBool::new(true), drop).err(), Some(EngineError::Stopped));
    }

    #[test]
    fn a_loading_engine_is_announced_and_can_be_cancelled_wherever_it_loads() {
        for fault in ["mute", "unready", "hang"] {
            let folder = tempfile::tempdir().unwrap();
            let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/scripted.sh");
            let arguments = vec![script.into(), fault.into(), folder.path().join("log").display().to_string()];
            let choice = EngineChoice::Outside(EngineCommand { program: "sh".into(), arguments });
            let (stop, (sender, news)) = (Arc::new(AtomicBool::new(false)), std::sync::mpsc::channel());
            let cancel = stop.clone();
            let on_loading = move |loading| {
                cancel.store(true, std::sync::atomic::Ordering::Relaxed);
                sender.send(loading).unwrap();
            };
            let request = SearchRequest::new(Default::default(), Limit::INFINITE);
            let outcome = Engine::start_reporting(&EngineSpec { choice, threads: 1, hash: 1 }, &stop, on_loading)
                .and_then(|mut engine| engine.search(&request, &stop, |_| {}));
            assert_eq!(outcome.err(), Some(EngineError::Stopped), "{fault}");
            assert!(matches!(news.try_iter().collect::<Vec<_>>()[..], [Loading::Began(_), Loading::Ended]), "{fault}");
        }
    }
}
