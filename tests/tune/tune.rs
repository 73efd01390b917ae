//! Trains the evaluation and the model of people's moves, and measures the engine.

mod adam;
mod evaluation;
mod excerpts;
mod human;
mod ladder;
mod puzzles;
mod scale;
mod solve;
mod table;

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use tabiya::Game;
use tabiya::internal::engine::{EngineChoice, tuning};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Of the logistic curve by which Lichess turns centipawns into winning chances.
const LICHESS_SLOPE: f32 = 0.003_682_08;

/// The shares of the positions that are labelled. Amateurs' games are fewer, and more often lopsided.
const AMATEURS_SHARE: f32 = 0.5;
const MASTERS_SHARE: f32 = 0.15;

#[derive(Parser)]
enum Task {
    /// Label positions from two files of games, and train the evaluation on them. Run it again to go on
    Evaluation {
        amateurs: PathBuf,
        masters: PathBuf,
        /// The folder for the labelled positions
        shards: PathBuf,
        /// The outside engine that gives the labels
        #[arg(long, default_value = "stockfish")]
        engine: EngineChoice,
        /// Millions of positions to show it, counting each time that one is shown
        #[arg(long, default_value_t = 1000)]
        visits: usize,
        #[arg(long, default_value = "assets/networks/evaluation.bin")]
        output: PathBuf,
    },
    /// Find the scale on which the scores mean what Lichess's do
    Scale { amateurs: PathBuf },
    /// Fit the network of the moves that occur to people
    Instinct {
        /// Rated online games
        amateurs: PathBuf,
        masters: PathBuf,
        /// The share of the masters' moves to learn from
        #[arg(long, default_value_t = 0.2)]
        share: f32,
        #[arg(long, default_value = "assets/networks/instinct.bin")]
        output: PathBuf,
    },
    /// Fit the weights by which people choose among those moves
    Judgement {
        amateurs: PathBuf,
        /// Learn from one move in so many
        #[arg(long, default_value_t = 1)]
        stride: usize,
        #[arg(long, default_value = "src/engine/human/weights.rs")]
        output: PathBuf,
    },
    /// Compare the errors of the rated levels with people's, in the same positions
    Levels {
        amateurs: PathBuf,
        /// The judge
        #[arg(long, default_value = "stockfish")]
        engine: EngineChoice,
        /// Positions for each band of ratings
        #[arg(long, default_value_t = 2000)]
        count: usize,
        /// Show what other temperaments would do, in games that the plain run does not use
        #[arg(long)]
        calibrate: bool,
    },
    /// Fit the accuracy that players of each rating reach, for the player's report
    Peers {
        /// Rated online games, as `tabiya review` writes them
        reviewed: PathBuf,
        /// A player who is in too many of them to be counted
        #[arg(long, default_value = "")]
        without: String,
        #[arg(long, default_value = "assets/peers.json")]
        output: PathBuf,
    },
    /// Fit the ratings of puzzles to Lichess's, and measure the error
    Difficulty {
        /// A Lichess table with all ratings. Half of it is kept for the measure
        table: PathBuf,
        /// More tables to fit to
        more: Vec<PathBuf>,
        #[arg(long, default_value = "assets/puzzles/difficulty.json")]
        output: PathBuf,
    },
    /// Print the stretches of games in which a combination was likely played
    Excerpts { games: PathBuf },
    /// Have an outside engine confirm what `tabiya puzzles` has found, and choose the built-in puzzles
    Puzzles {
        found: PathBuf,
        #[arg(long, default_value = "stockfish")]
        engine: EngineChoice,
        #[arg(long, default_value_t = 3200)]
        count: usize,
        /// assets/puzzles/built-in.tsv.zst; without it, only the share that is confirmed is told
        #[arg(long)]
        output: Option<PathBuf>,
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
        Task::Evaluation { amateurs, masters, shards, engine, visits, output } => {
            let EngineChoice::Outside(teacher) = engine else {
                return Err("The labels come from an outside engine, such as stockfish".into());
            };
            evaluation::label::run(&amateurs, &shards, &teacher, AMATEURS_SHARE)?;
            evaluation::label::run(&masters, &shards, &teacher, MASTERS_SHARE)?;
            evaluation::train::run(&shards, visits * 1_000_000, &output)
        }
        Task::Scale { amateurs } => scale::run(&amateurs),
        Task::Instinct { amateurs, masters, share, output } => {
            human::instinct::run(&amateurs, &masters, share, &output)
        }
        Task::Judgement { amateurs, stride, output } => human::judgement::run(&amateurs, stride.max(1), &output),
        Task::Levels { amateurs, engine, count, calibrate } => human::levels::run(&amateurs, &engine, count, calibrate),
        Task::Peers { reviewed, without, output } => {
            Ok(std::fs::write(output, tabiya::internal::fit_peers(games_in(&reviewed)?, &without)? + "\n")?)
        }
        Task::Difficulty { table, more, output } => puzzles::fit_ratings(&table, &more, &output),
        Task::Excerpts { games } => Ok(excerpts::write(games_in(&games)?, &mut std::io::stdout().lock())?),
        Task::Puzzles { found, engine, count, output } => puzzles::collect(&found, &engine, count, output.as_deref()),
        Task::Ladder { games, top } => ladder::run(games, top),
        Task::Solve { positions, engine, movetime } => solve::run(&positions, &engine, Duration::from_millis(movetime)),
    }
}
