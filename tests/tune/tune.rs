//! Fits the weights of the evaluation and of the model of move choice, and measures the engine.

mod fit;
mod habits;
mod ladder;
mod samples;
mod solve;
mod source;

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use tabiya::Game;
use tabiya::internal::engine::{EngineChoice, tuning};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Parser)]
enum Task {
    /// Fit every weight to the results of the games in a PGN file
    Fit {
        games: PathBuf,
        #[arg(long, default_value = "src/engine/eval/weights.rs")]
        output: PathBuf,
        /// Positions to take from a game of fifty moves
        #[arg(long, default_value_t = 16)]
        per_game: usize,
        #[arg(long, default_value_t = 50)]
        epochs: usize,
    },
    /// Fit the model of move choice to the moves of the games in a PGN file
    Habits {
        games: PathBuf,
        #[arg(long, default_value = "src/engine/habits/weights.rs")]
        output: PathBuf,
        /// Games to learn from
        #[arg(long, default_value_t = 12_000)]
        most: usize,
    },
    /// Play each level against the one below
    Ladder {
        #[arg(long, default_value_t = 40)]
        games: u64,
        /// The last level to try
        #[arg(long, default_value_t = 10)]
        top: u8,
    },
    /// Count the positions of an EPD file in which an engine finds a best move
    Solve {
        positions: PathBuf,
        #[arg(long, default_value = "built-in")]
        engine: EngineChoice,
        #[arg(long, default_value_t = 60)]
        movetime: u64,
    },
}

fn games_in(path: &Path) -> Outcome<impl Iterator<Item = Game> + use<>> {
    Ok(File::open(path).and_then(tuning::sound_games).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn main() -> Outcome {
    match Task::parse() {
        Task::Fit { games, output, per_game, epochs } => {
            let data = samples::collect(&games, per_game)?;
            let model = fit::fit(&data.samples, epochs);
            Ok(fs::write(output, source::write(&model.in_centipawns(&data.probes)))?)
        }
        Task::Habits { games, output, most } => Ok(fs::write(output, habits::fit(&games, most)?)?),
        Task::Ladder { games, top } => ladder::run(games, top),
        Task::Solve { positions, engine, movetime } => solve::run(&positions, &engine, Duration::from_millis(movetime)),
    }
}
