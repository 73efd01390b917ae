//! Test positions: lines of `FEN bm MOVE...;`.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tabiya::Position;
use tabiya::internal::engine::{Engine, EngineChoice, Limit, SearchRequest};

use crate::Outcome;

pub fn run(path: &Path, choice: &EngineChoice, time: Duration) -> Outcome {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (mut engine, mut solved, mut total) = (Engine::start(choice, 1, 32)?, 0, 0);
    for (fen, operations) in text.lines().filter_map(|line| line.split_once(" bm ")) {
        // Other operations may stand between the four fields of the position and `bm`.
        let position: Position = fen.split_whitespace().take(4).collect::<Vec<_>>().join(" ").parse()?;
        let answers = operations.split(';').take(1).flat_map(str::split_whitespace);
        let answers = answers.map(|san| position.parse_move(san)).collect::<Result<Vec<_>, _>>()?;
        engine.new_game();
        let result =
            engine.search(&SearchRequest::new(position, Limit::time(time)), &AtomicBool::new(false), |_| {})?;
        solved += usize::from(result.best_move().is_some_and(|mv| answers.contains(&mv)));
        total += 1;
    }
    println!("{} solved {solved} of {total}", engine.name());
    Ok(())
}
