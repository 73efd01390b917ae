//! The subcommands of the coach.

mod explain;
mod review;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::failure::{Failure, tell};
use crate::coach::review::Evaluation;
use crate::engine::{Engine, EngineSpec, Loading, Score};
use crate::settings;
use crate::storage::Folders;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Mark and explain the mistakes of every game in a file, and write annotated PGN
    Review(review::ReviewFile),
    /// Say what is wrong with a move, and what was better
    Explain(explain::Explain),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Review(review) => review.run(),
            Command::Explain(explain) => explain.run(),
        }
    }
}

#[derive(clap::Args)]
struct EngineFlag {
    /// A UCI engine and its arguments, or built-in [default: the engine in the settings]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
}

impl EngineFlag {
    fn choose(&self) -> Result<EngineSpec, Failure> {
        let (settings, problems) = settings::load(&Folders::of_user());
        problems.iter().for_each(tell);
        let command = self.engine.as_deref().or(settings.engine.command.as_deref()).unwrap_or_default();
        let choice = command.parse().map_err(Failure::refused)?;
        Ok(EngineSpec { choice, threads: settings.engine.threads, hash: settings.engine.hash })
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

fn milliseconds(text: &str) -> Result<Duration, String> {
    const HOUR: u64 = 3_600_000;
    let count = text.trim().parse().ok().filter(|count| (1..=HOUR).contains(count));
    count.map(Duration::from_millis).ok_or_else(|| format!("give a number of milliseconds from 1 to {HOUR}"))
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
