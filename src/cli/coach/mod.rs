//! The subcommands of the coach.

mod explain;
mod puzzles;
mod report;
mod review;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use super::failure::{Failure, tell};
use crate::coach::review::{Effort, Evaluation};
use crate::engine::tablebases::Tablebases;
use crate::engine::{Engine, EngineSpec, Loading, Score};
use crate::settings;
use crate::storage::Folders;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Mark and explain the mistakes of every game in a file, and write annotated PGN
    Review(review::ReviewFile),
    /// Say what is wrong with a move, and what was better
    Explain(explain::Explain),
    /// Say what a player should work on, from their games
    Report(report::ReportOnPlayer),
    /// Find puzzles in games, and write them as PGN
    Puzzles(puzzles::FindPuzzles),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Review(review) => review.run(),
            Command::Explain(explain) => explain.run(),
            Command::Report(report) => report.run(),
            Command::Puzzles(puzzles) => puzzles.run(),
        }
    }
}

#[derive(clap::Args)]
struct EngineFlag {
    /// A UCI engine and its arguments, or built-in [default: the engine in the settings]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// A folder of Syzygy endgame tables [default: the one in the settings]
    #[arg(long, value_name = "DIR")]
    tablebases: Option<PathBuf>,
}

impl EngineFlag {
    fn choose(&self) -> Result<EngineSpec, Failure> {
        let (settings, problems) = settings::load(&Folders::of_user());
        problems.iter().for_each(tell);
        let command = self.engine.as_deref().or(settings.engine.command.as_deref()).unwrap_or_default();
        let choice = command.parse().map_err(Failure::refused)?;
        let spec = EngineSpec { book: None, ..settings.engine_spec(choice) };
        let Some(folder) = &self.tablebases else { return Ok(spec) };
        Tablebases::open(folder).map_err(Failure::refused)?;
        Ok(EngineSpec { tablebases: Some(folder.clone()), ..spec })
    }
}

/// Starts the engine, and says so on standard error if it is slow to load.
fn start_engine(spec: &EngineSpec) -> Result<Engine, Failure> {
    // A review starts one engine for each core, and one message does for all.
    static TOLD: std::sync::Once = std::sync::Once::new();
    let on_loading = |loading| {
        if let Loading::Began(message) = loading {
            TOLD.call_once(|| tell(format_args!("{message}. Ctrl-C cancels")));
        }
    };
    Engine::start_reporting(spec, &AtomicBool::new(false), on_loading).map_err(Failure::refused)
}

/// Says on standard error what an engine has had to do without, once however many engines meet it.
fn tell_warnings(engine: &mut Engine) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
    for warning in engine.take_warnings().into_iter().filter(|warning| told.insert(warning.clone())) {
        tell(format_args!("{warning}. The engine does without it"));
    }
}

fn milliseconds(text: &str) -> Result<Duration, String> {
    const HOUR: u64 = 3_600_000;
    let count = text.trim().parse().ok().filter(|count| (1..=HOUR).contains(count));
    count.map(Duration::from_millis).ok_or_else(|| format!("give a number of milliseconds from 1 to {HOUR}"))
}

fn effort_of(movetime: Option<Duration>) -> Effort {
    movetime.map_or(Effort::Usual, Effort::Time)
}

/// From White's side.
fn evaluation_json(evaluation: Evaluation) -> Value {
    match evaluation.for_white() {
        Score::Cp(centipawns) => json!({"cp": centipawns}),
        Score::Mate(moves) => json!({"mate": moves}),
    }
}

fn to_one_decimal(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}
