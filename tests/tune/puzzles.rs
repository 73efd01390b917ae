//! Fits the ratings of puzzles, and chooses the built-in ones.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use tabiya::Game;
use tabiya::internal::engine::{Engine, EngineChoice, Limit, Score, SearchRequest};
use tabiya::internal::puzzle_difficulty::{estimates, fit};

use super::{LICHESS_SLOPE, Outcome, games_in};

const JUDGES_NODES: u64 = 150_000;
/// The winning chances, from 0 to 1, that every other move must give up.
const LEAST_GAP: f32 = 0.2;

/// Every second row of `table` is kept out of the fit, and the error is measured on those.
pub fn fit_ratings(table: &Path, more: &[PathBuf], output: &Path) -> Outcome {
    let held_out: Vec<Game> = games_in(table)?.skip(1).step_by(2).collect();
    let barred: HashSet<String> = held_out.iter().map(|row| row.start_position().to_string()).collect();
    let others = more.iter().map(|path| games_in(path)).collect::<Outcome<Vec<_>>>()?;
    let rows = games_in(table)?.chain(others.into_iter().flatten());
    let weights = fit(rows.filter(|row| !barred.contains(&row.start_position().to_string())))?;
    let pairs = estimates(held_out.into_iter(), &weights)?;
    let mean = |figure: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(figure).sum::<f64>() / pairs.len() as f64;
    let (centre, error) = (mean(&|pair| pair.0), mean(&|pair| (pair.1 - pair.0).abs()));
    println!("On {} puzzles that it was not fitted to, the mean error is {error:.0} points", pairs.len());
    println!(
        "It runs {:+.0} too high. Always guessing the mean is off by {:.0}",
        mean(&|it| it.1 - it.0),
        mean(&|it| (it.0 - centre).abs())
    );
    Ok(std::fs::write(output, weights + "\n")?)
}

fn chances(score: Score) -> f32 {
    1.0 / (1.0 + (-LICHESS_SLOPE * score.centipawns().clamp(-3000, 3000) as f32).exp())
}

/// Whether each of the solver's moves is the judge's first choice, wins, and stands far above its second.
fn is_confirmed(judge: &mut Engine, puzzle: &Game) -> Outcome<bool> {
    let mut at = puzzle.start_position();
    for (ply, mv) in puzzle.moves().enumerate() {
        if ply % 2 == 0 {
            let mut request = SearchRequest::new(at, Limit::nodes(JUDGES_NODES));
            request.lines = 2;
            let lines = judge.search(&request, &AtomicBool::new(false), |_| {})?.lines;
            let Some(best) = lines.first().filter(|best| best.moves[0] == mv && chances(best.score) > 0.65) else {
                return Ok(false);
            };
            let mates = |score| matches!(score, Score::Mate(1..));
            let is_rival =
                |other| mates(other) || !mates(best.score) && chances(best.score) - chances(other) < LEAST_GAP;
            if lines.get(1).is_some_and(|second| is_rival(second.score)) {
                return Ok(false);
            }
        }
        at = at.play(mv)?;
    }
    Ok(true)
}

fn rating(puzzle: &Game) -> u32 {
    puzzle.tag("Rating").and_then(|rating| rating.parse().ok()).unwrap_or(0)
}

/// The rarest kinds first: a puzzle is ranked by how many before it share its band of ratings and its rarest theme.
fn spread(puzzles: Vec<Game>) -> Vec<Game> {
    let (mut counts, mut seen) = (HashMap::<(u32, String), usize>::new(), HashSet::new());
    let place = |puzzle: Game| {
        let rank_in = |theme: &str| {
            let count = counts.entry((rating(&puzzle) / 200, theme.into())).or_default();
            std::mem::replace(count, *count + 1)
        };
        (puzzle.tag("Themes").unwrap_or_default().split(' ').map(rank_in).min(), puzzle)
    };
    let is_new = |puzzle: &Game| seen.insert(puzzle.start_position().to_string().split(' ').next().map(String::from));
    let mut ranked: Vec<_> = puzzles.into_iter().filter(is_new).map(place).collect();
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}

fn row(puzzle: &Game) -> Outcome<String> {
    let (mut at, mut sans) = (puzzle.start_position(), Vec::new());
    for mv in puzzle.moves() {
        sans.push(at.san(mv));
        at = at.play(mv)?;
    }
    let (themes, start) = (puzzle.tag("Themes").unwrap_or_default(), puzzle.start_position());
    Ok(format!("{}\t{themes}\t{start}\t{}\n", rating(puzzle), sans.join(" ")))
}

/// Takes `count` that the judge confirms. With no `output`, it only says how many of the first `count` it confirms.
pub fn collect(found: &Path, judge: &EngineChoice, count: usize, output: Option<&Path>) -> Outcome {
    let puzzles = games_in(found)?.filter(|puzzle| output.is_none() || rating(puzzle) <= 2300);
    let puzzles = if output.is_some() { spread(puzzles.collect()) } else { puzzles.take(count).collect() };
    let (mut judge, mut kept, mut tried) = (Engine::start(judge, 1, 16)?, Vec::new(), 0);
    for puzzle in &puzzles {
        if kept.len() < count {
            tried += 1;
            kept.extend(is_confirmed(&mut judge, puzzle)?.then_some(puzzle));
        }
    }
    println!("{} confirms {} of {tried}", judge.name(), kept.len());
    kept.sort_by_key(|puzzle| rating(puzzle));
    let text = kept.into_iter().map(row).collect::<Outcome<String>>()?;
    output.map_or(Ok(()), |output| Ok(std::fs::write(output, zstd::encode_all(text.as_bytes(), 19)?)?))
}
