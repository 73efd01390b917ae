//! The built-in engine, and the dialogue with outside ones.

pub(crate) mod book;
mod choice;
mod error;
mod eval;
pub(crate) mod exchange;
pub(crate) mod human;
mod level;
mod report;
mod request;
mod score;
mod search;
pub(crate) mod tablebases;
pub mod tuning;
pub(crate) mod uci;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use choice::installed_stockfish;
pub use choice::{EngineChoice, EngineCommand, EngineSpec};
pub use error::EngineError;
pub use level::Level;
pub use report::{Line, Manner, SearchResult};
pub use request::{Clocks, Limit, SearchRequest};
pub use score::Score;
pub(crate) use uci::Loading;
pub use uci::{Deadlines, EngineOption, OptionKind};

use book::Book;
use request::Root;
use search::{BuiltIn, Controls};
use tablebases::Tablebases;
use uci::{Client, LoadingListener};

/// An engine of either kind. It does nothing between searches, and dropping it ends its process.
pub struct Engine {
    backend: Backend,
    book: Option<Book>,
    warnings: Vec<String>,
    /// Those that have been taken, which are not given again.
    told: Vec<String>,
}

enum Backend {
    BuiltIn(BuiltIn),
    Outside(Box<Client>),
}

impl Engine {
    /// Blocks until an outside engine has introduced itself. Any thread may call it, even one that ends soon after.
    pub fn start(choice: &EngineChoice, threads: usize, hash_megabytes: usize) -> Result<Engine, EngineError> {
        Engine::start_with(&EngineSpec::new(choice.clone(), threads, hash_megabytes))
    }

    pub fn start_with(spec: &EngineSpec) -> Result<Engine, EngineError> {
        Engine::start_reporting(spec, &AtomicBool::new(false), drop)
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
        let mut warnings = Vec::new();
        let backend = match &spec.choice {
            EngineChoice::BuiltIn => {
                let mut engine = BuiltIn::new(spec.threads, spec.hash);
                let opened = spec.tablebases.as_deref().map(Tablebases::open);
                let tables = opened.and_then(|tables| tables.map_err(|why| warnings.push(why.to_string())).ok());
                engine.tablebases = tables.map(Arc::new);
                Backend::BuiltIn(engine)
            }
            EngineChoice::Outside(command) => {
                let listener: LoadingListener = Arc::new(on_loading);
                Backend::Outside(Box::new(Client::start(command, spec, listener, stop)?))
            }
        };
        let book =
            spec.book.as_deref().and_then(|path| Book::open(path).map_err(|why| warnings.push(why.to_string())).ok());
        Ok(Engine { backend, book, warnings, told: Vec::new() })
    }

    /// A built-in engine with one thread and a table of a fixed size. After `new_game`, its answers to searches that are
    /// limited by nodes depend on nothing but those searches.
    pub(crate) fn repeatable() -> Engine {
        let backend = Backend::BuiltIn(BuiltIn::new(1, 2));
        Engine { backend, book: None, warnings: Vec::new(), told: Vec::new() }
    }

    /// A repeatable engine with the same endgame tables; none of an outside one.
    pub(crate) fn repeatable_copy(&self) -> Option<Engine> {
        let (Backend::BuiltIn(original), mut copy) = (&self.backend, Engine::repeatable()) else { return None };
        if let Backend::BuiltIn(engine) = &mut copy.backend {
            engine.tablebases.clone_from(&original.tablebases);
        }
        Some(copy)
    }

    /// What has been found wrong with its tables, book or options. It does without those, and tells of each only once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        match &mut self.backend {
            Backend::BuiltIn(engine) => self.warnings.extend(engine.take_table_fault()),
            Backend::Outside(client) => self.warnings.append(&mut client.warnings),
        }
        let fresh: Vec<String> = self.warnings.drain(..).filter(|warning| !self.told.contains(warning)).collect();
        self.told.extend_from_slice(&fresh);
        fresh
    }

    /// Those of its own that the user may set. The built-in engine has only Tabiya's settings.
    pub fn options(&self) -> &[EngineOption] {
        match &self.backend {
            Backend::BuiltIn(_) => &[],
            Backend::Outside(client) => &client.options,
        }
    }

    /// What the engine calls itself, safe to display.
    pub fn name(&self) -> &str {
        match &self.backend {
            Backend::BuiltIn(_) => BuiltIn::NAME,
            Backend::Outside(client) => client.name(),
        }
    }

    /// Forgets what earlier searches learned.
    pub fn new_game(&mut self) {
        match &mut self.backend {
            Backend::BuiltIn(engine) => engine.new_game(),
            Backend::Outside(client) => client.new_game(),
        }
    }

    /// Frees the built-in engine's tables, which the next search makes again.
    pub(crate) fn rest(&mut self) {
        if let Backend::BuiltIn(engine) = &mut self.backend {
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
        if let Some(result) = self.play_from_book(request, &root) {
            return Ok(result);
        }
        match &mut self.backend {
            Backend::BuiltIn(engine) => Ok(engine.search(request, &root, Controls::stopped_by(stop), &mut on_progress)),
            Backend::Outside(client) => client.search(request, &root, stop, &mut on_progress),
        }
    }

    fn play_from_book(&mut self, request: &SearchRequest, root: &Root) -> Option<SearchResult> {
        let (book, seed) = self.book.as_mut().zip(request.seed).filter(|_| request.only.is_empty())?;
        let mv = book.choose(&root.position, seed).map_err(|why| self.warnings.push(why.to_string())).ok()??;
        let line = Line { score: BuiltIn::estimate(root, mv), depth: 0, moves: vec![mv] };
        Some(SearchResult::new(vec![line], 0, Duration::ZERO))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_engine_that_never_answers_is_not_waited_for_after_a_stop() {
        let spec = EngineSpec::new("sleep 60".parse().unwrap(), 1, 1);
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
            let outcome = Engine::start_reporting(&EngineSpec::new(choice, 1, 1), &stop, on_loading)
                .and_then(|mut engine| engine.search(&request, &stop, |_| {}));
            assert_eq!(outcome.err(), Some(EngineError::Stopped), "{fault}");
            assert!(matches!(news.try_iter().collect::<Vec<_>>()[..], [Loading::Began(_), Loading::Ended]), "{fault}");
        }
    }
}
