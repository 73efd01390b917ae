//! Fits the model of move choice that ranks scoresheet repairs, in one pass of AdaGrad.

use std::path::Path;

use tabiya::internal::engine::tuning::{self, HABIT_COUNT, HABIT_UNIT};

use crate::{Outcome, games_in};

const RATE: f32 = 0.12;
const HEADER: &str = "\
//! In the order of the tables in `features.rs`. Written by the tuner: see `docs/engine.md`.

#[rustfmt::skip]
pub(super) static WEIGHTS: [i16; super::features::COUNT] = [
";

/// The weights as Rust source.
pub fn fit(path: &Path, games: usize) -> Outcome<String> {
    let [mut weights, mut squares, mut slopes] = [0.0_f32, 1.0, 0.0].map(|start| vec![start; HABIT_COUNT]);
    let mut surprises = Vec::new();
    for game in games_in(path)?.take(games) {
        for moves in tuning::choices(&game) {
            let odds: Vec<f32> =
                moves.iter().map(|(features, _)| features.iter().map(|&at| weights[at]).sum::<f32>().exp()).collect();
            let total: f32 = odds.iter().sum();
            for ((features, is_played), odds) in moves.iter().zip(odds) {
                features.iter().for_each(|&at| slopes[at] += f32::from(*is_played) - odds / total);
                surprises.extend(is_played.then(|| -(odds / total).ln()));
            }
            for &at in moves.iter().flat_map(|(features, _)| features) {
                let slope = std::mem::take(&mut slopes[at]);
                squares[at] += slope * slope;
                weights[at] += RATE * slope / squares[at].sqrt();
            }
        }
    }
    if surprises.is_empty() {
        return Err(format!("{} holds no move to learn from", path.display()).into());
    }
    let last = &surprises[surprises.len() * 9 / 10..];
    let mean = last.iter().sum::<f32>() / last.len() as f32;
    eprintln!("{} moves; the mean surprise of the last tenth is {mean:.3}", surprises.len());

    let row = |row: &[f32]| row.iter().map(|it| format!(" {},", (it * HABIT_UNIT).round() as i16)).collect::<String>();
    let rows: String = weights.chunks(16).map(|chunk| format!("   {}\n", row(chunk))).collect();
    Ok(format!("{HEADER}{rows}];\n"))
}
