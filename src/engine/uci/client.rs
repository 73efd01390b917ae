//! An outside engine: started once, set up for each search, and started again after it fails.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::go::Go;
use super::info::Findings;
use super::loading::LoadingListener;
use super::moves;
use super::options::{EngineOption, WantedValue};
use super::session::UciConnection;
use crate::chess::Variant;
use crate::engine::request::{Root, tighter};
use crate::engine::search::BuiltIn;
use crate::engine::{Clocks, EngineCommand, EngineError, EngineSpec, Level, Limit, Line, SearchRequest, SearchResult};
use crate::text::excerpt;

pub struct Client {
    command: EngineCommand,
    spec: EngineSpec,
    listener: LoadingListener,
    name: String,
    pub options: Vec<EngineOption>,
    /// What is wrong with the user's values for those.
    pub warnings: Vec<String>,
    session: Option<UciConnection>,
    is_new_game: bool,
    ignores_searchmoves: bool,
}

impl Client {
    pub fn start(
        command: &EngineCommand,
        spec: &EngineSpec,
        listener: LoadingListener,
        stop: &AtomicBool,
    ) -> Result<Client, EngineError> {
        let mut client = Client {
            command: command.clone(),
            spec: spec.clone(),
            listener,
            name: String::new(),
            options: Vec::new(),
            warnings: Vec::new(),
            session: None,
            is_new_game: true,
            ignores_searchmoves: false,
        };
        client.session = Some(client.open(stop)?);
        Ok(client)
    }

    fn open(&mut self, stop: &AtomicBool) -> Result<UciConnection, EngineError> {
        let mut session = UciConnection::open(&self.command, self.spec.deadlines, self.listener.clone(), stop)?;
        for name in ["Threads", "Number of Threads"] {
            session.set(name, WantedValue::Number(self.spec.threads));
        }
        session.set("Hash", WantedValue::Number(self.spec.hash));
        session.set("Ponder", WantedValue::Switch(false));
        let tablebases =
            self.spec.tablebases.iter().map(|folder| ("SyzygyPath".into(), folder.to_string_lossy().into()));
        for (name, value) in tablebases.chain(self.spec.options.clone()) {
            match session.options.prefer(&name, &value) {
                Ok(()) => session.set(&name, WantedValue::Usual),
                Err(wanted) => {
                    self.warnings.push(format!("{}'s option {} should be {wanted}", session.name, excerpt(&name)))
                }
            }
        }
        self.options = session.options.offered();
        session.wait_until_ready(stop)?;
        (self.name, self.is_new_game) = (session.name.clone(), true);
        Ok(session)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn new_game(&mut self) {
        self.is_new_game = true;
    }

    pub fn search(
        &mut self,
        request: &SearchRequest,
        root: &Root,
        stop: &AtomicBool,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, EngineError> {
        let is_allowed = |line: &Line| request.only.is_empty() || request.only.contains(&line.moves[0]);
        if request.only.is_empty() || !self.ignores_searchmoves {
            let mut report = |progress: &SearchResult| {
                if progress.lines.iter().all(is_allowed) {
                    on_progress(progress);
                }
            };
            match self.search_once(request, root, stop, &mut report) {
                Ok(result) if !result.lines.iter().all(is_allowed) => {}
                outcome => return outcome,
            }
            self.ignores_searchmoves = true;
        }
        self.search_each(request, stop)
    }

    /// For an engine that cannot be held to some moves: searches the position after each of them.
    fn search_each(&mut self, request: &SearchRequest, stop: &AtomicBool) -> Result<SearchResult, EngineError> {
        let (began, mut lines, mut nodes) = (Instant::now(), Vec::new(), 0);
        let on_clock = request.limit.clocks.map(|clocks| clocks.own / 30);
        let time = tighter(request.limit.time, on_clock).map(|time| time / request.only.len() as u32);
        for &mv in &request.only {
            if stop.load(Relaxed) && !lines.is_empty() {
                break;
            }
            let limit = Limit { time, clocks: None, ..request.limit };
            let mut reply = SearchRequest { limit, lines: 1, only: Vec::new(), ..request.clone() };
            reply.moves.push(mv);
            let root = reply.root()?;
            let result = match root.state().is_over() {
                true => SearchResult::finished(&root.position),
                false => self.search_once(&reply, &root, stop, &mut |_| {})?,
            };
            nodes += result.nodes;
            let (depth, rest) = result.lines.first().map_or((1, &[][..]), |line| (line.depth, &line.moves));
            lines.push(Line { score: result.score.for_previous_mover(), depth, moves: [&[mv], rest].concat() });
        }
        lines.sort_by_key(|line| Reverse(line.score.centipawns()));
        lines.truncate(request.lines.max(1));
        Ok(SearchResult::new(lines, nodes, began.elapsed()))
    }

    fn search_once(
        &mut self,
        request: &SearchRequest,
        root: &Root,
        stop: &AtomicBool,
        on_progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, EngineError> {
        // The session is put back only while it is sound; an early return ends its process.
        let mut session = self.session.take().map_or_else(|| self.open(stop), Ok)?;
        let Some((position, variant)) = describe(&session, root, request.variant) else {
            self.session = Some(session);
            return Err(EngineError::NoChess960(self.name.clone()));
        };
        session.set("UCI_Chess960", WantedValue::Switch(variant == Variant::Chess960));
        session.set("MultiPV", WantedValue::Number(request.lines.max(1)));
        session.set("OwnBook", if request.seed.is_some() { WantedValue::Usual } else { WantedValue::Switch(false) });
        session.set("UCI_AnalyseMode", WantedValue::Switch(request.seed.is_none()));
        let depth = tighter(request.limit.depth, weaken(&mut session, request));
        if std::mem::take(&mut self.is_new_game) {
            session.send("ucinewgame");
        }
        session.wait_until_ready(stop)?;

        let go = Go {
            limit: Limit { depth, clocks: request.limit.clocks.map(with_reserve), ..request.limit },
            only: request.only.clone(),
        };
        session.send(&position);
        session.send(&go.spell(root.position.turn(), variant));
        let (began, mut findings) = (Instant::now(), Findings::new(root.position, request.lines));
        let lines = match session.follow(&go.limit, &mut findings, stop, on_progress) {
            // A clock has run on meanwhile, so there the hurried move must do.
            Ok(answer) if answer.was_cut_short_by_loading && go.limit.clocks.is_none() && !stop.load(Relaxed) => {
                self.session = Some(session);
                return self.search_once(request, root, stop, on_progress);
            }
            Ok(answer) => {
                let chosen = moves::read(&root.position, &answer.best_move).ok_or_else(|| {
                    EngineError::IllegalAnswer { engine: self.name.clone(), answer: excerpt(&answer.best_move) }
                })?;
                self.session = Some(session);
                let ranked = findings.lines();
                // With several lines, Glaurung names the one that it searched last.
                if request.level == Level::FULL && ranked.iter().any(|line| line.moves[0] == chosen) {
                    ranked
                } else {
                    findings.conclude(chosen, || BuiltIn::estimate(root, chosen))
                }
            }
            // It would not stop, but what it found until then still holds.
            Err(EngineError::Hung(_)) if !findings.lines().is_empty() => findings.lines(),
            Err(error) => return Err(error),
        };
        Ok(SearchResult::new(lines, findings.nodes, began.elapsed()))
    }
}

/// The `position` command and the spelling of castling. An engine without Chess960 can take over once nobody may
/// castle in a way that it does not know.
fn describe(session: &UciConnection, root: &Root, variant: Variant) -> Option<(String, Variant)> {
    let is_usual = |root: &Root| root.start.to_setup().variant() == Variant::Standard;
    if session.options.has("UCI_Chess960") && (variant == Variant::Chess960 || !is_usual(root)) {
        return Some((moves::position_command(root, Variant::Chess960), Variant::Chess960));
    }
    let usual = [root, &Root::new(root.position)]
        .into_iter()
        .find(|root| is_usual(root))
        .map(|root| moves::position_command(root, Variant::Standard));
    Some((usual?, Variant::Standard))
}

/// Hides a second of the engine's clock from it. Each move loses a few milliseconds that the engine knows nothing of,
/// and Ethereal runs its clock so low in a long game that those lose on time.
fn with_reserve(clocks: Clocks) -> Clocks {
    let reserve = Duration::from_secs(1).min(clocks.own / 10 * 9);
    Clocks { own: clocks.own - reserve, ..clocks }
}

/// Sets whichever strength option the engine has, and returns the depth to hold it to.
fn weaken(session: &mut UciConnection, request: &SearchRequest) -> Option<u8> {
    // The user's own values for those options weaken an opponent, and never a judge.
    let (usual_skill, usual_limit) = match request.seed {
        Some(_) => (WantedValue::Usual, WantedValue::Usual),
        None => (WantedValue::Share(1.0), WantedValue::Switch(false)),
    };
    let level = request.level;
    let numbered = level.numbered().number();
    let share = WantedValue::Share(f64::from(numbered - 1) / f64::from(Level::FULL.number() - 1));
    let is_tabiya = session.name.starts_with(BuiltIn::NAME);
    // An engine's own idea of a rating is the best that can be had, where one was asked for.
    let rating = level.rating().filter(|&rating| !level.is_numbered() && session.options.allows("UCI_Elo", rating));
    let (skill, elo) = match rating {
        Some(rating) => (None, Some(WantedValue::Number(rating.into()))),
        None if is_tabiya || level == Level::FULL => (None, None),
        None if session.options.has("Skill Level") => (Some(share), None),
        None => (None, Some(share)),
    };
    session.set("Skill Level", skill.unwrap_or(usual_skill));
    session.set("UCI_LimitStrength", if elo.is_some() { WantedValue::Switch(true) } else { usual_limit });
    session.set("UCI_Elo", elo.unwrap_or(WantedValue::Usual));
    if is_tabiya {
        session.set("Level", WantedValue::Number(numbered.into()));
    }
    level.depth().filter(|_| !is_tabiya && rating.is_none())
}
