//! Fits the weights to the moves of a PGN file, in one pass of AdaGrad:
//! `TABIYA_GAMES=games.pgn cargo test --lib fit_habits -- --ignored --nocapture`.

use std::fs::{self, File};

use super::features::{COUNT, Features, Survey};
use super::{Recent, UNIT};
use crate::engine::tuning::{sound_games, turns};

const GAMES: usize = 12_000;
const RATE: f32 = 0.12;

#[test]
#[ignore = "rewrites weights.rs from a file of games"]
fn fit_habits() {
    let file = File::open(std::env::var("TABIYA_GAMES").unwrap()).unwrap();
    let (mut weights, mut squares, mut slopes) = (vec![0.0_f32; COUNT], vec![1.0_f32; COUNT], vec![0.0_f32; COUNT]);
    let mut surprises = Vec::new();
    for game in sound_games(file).unwrap().take(GAMES) {
        let mut recent = Recent::NONE;
        for (position, played) in turns(&game).take_while(|turn| !turn.1.is_null()) {
            let (survey, moves) = (Survey::new(position, recent), position.move_list());
            let features: Vec<Features> = moves.iter().map(|&mv| survey.features(mv)).collect();
            let odds: Vec<f32> =
                features.iter().map(|it| it.iter().map(|&at| weights[at]).sum::<f32>().exp()).collect();
            let total: f32 = odds.iter().sum();
            for ((&mv, features), odds) in moves.iter().zip(&features).zip(odds) {
                features.iter().for_each(|&at| slopes[at] += f32::from(mv == played) - odds / total);
                surprises.extend((mv == played).then(|| -(odds / total).ln()));
            }
            for &at in features.iter().flatten() {
                let slope = std::mem::take(&mut slopes[at]);
                squares[at] += slope * slope;
                weights[at] += RATE * slope / squares[at].sqrt();
            }
            recent = recent.then(played);
        }
    }
    let last = &surprises[surprises.len() * 9 / 10..];
    let mean = last.iter().sum::<f32>() / last.len() as f32;
    println!("{} moves; the mean surprise of the last tenth is {mean:.3}", surprises.len());
    assert!(mean < 3.0, "no better than a random choice");

    let row = |row: &[f32]| row.iter().map(|it| format!(" {},", (it * UNIT).round() as i16)).collect::<String>();
    let rows: String = weights.chunks(16).map(|chunk| format!("   {}\n", row(chunk))).collect();
    let head = "//! Written by `fit.rs`, in the order of the tables in `features.rs`.\n\n#[rustfmt::skip]\n";
    let source = format!("{head}pub(super) static WEIGHTS: [i16; super::features::COUNT] = [\n{rows}];\n");
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/coach/mend/habits/weights.rs"), source).unwrap();
}
