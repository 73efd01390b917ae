//! Fits the network that gives each move its chance before any calculation.

use std::fs;
use std::path::Path;

use tabiya::Move;
use tabiya::internal::engine::tuning::human::instinct::{Activity, Attention, BOARD_ROWS, Inputs, LANES, Row, rows};

use super::decisions::{self, Decision, Purpose};
use crate::adam::{Adam, Schedule};
use crate::{Outcome, games_in};

const BATCH: usize = 512;
const PEAK_RATE: f32 = 0.002;
const SMALL_SLOPE: f32 = 0.02;
/// One position in so many is shown as to a player who only glances.
const GLANCES: u8 = 16;

/// `master_share` of the masters' moves are used. They teach what chess looks like, and the amateurs' come last.
pub fn run(amateurs: &Path, masters: &Path, master_share: f32, output: &Path) -> Outcome {
    let (mut dice, mut online, mut kept) = (fastrand::Rng::with_seed(1), Vec::new(), Vec::new());
    for (purpose, game, players) in decisions::online_games(amateurs)? {
        let all = decisions::decisions(&game, players);
        match purpose {
            Purpose::Instinct => online.extend(all),
            Purpose::Check => kept.extend(all.filter(Decision::is_audited).step_by(2)),
            Purpose::Judgement => {}
        }
    }
    let mut lessons = Vec::new();
    for game in games_in(masters)? {
        lessons.extend(
            decisions::decisions(&game, decisions::tournament_players(&game)).filter(|_| dice.f32() < master_share),
        );
    }
    eprintln!("{} amateurs' moves, {} masters', {} kept back", online.len(), lessons.len(), kept.len());
    if online.len() < BATCH {
        return Err(format!("{} holds too few rated games", amateurs.display()).into());
    }
    dice.shuffle(&mut lessons);
    let mut last = lessons.split_off(lessons.len().saturating_sub(online.len() / 2));
    last.extend(&online);
    lessons.extend(online.iter().chain(&online));
    dice.shuffle(&mut lessons);
    dice.shuffle(&mut last);

    let (mut weights, mut slopes) = (random_weights(&mut dice), vec![Row::ZERO; rows::COUNT]);
    let mut optimisers: Vec<Adam> = (0..rows::COUNT).map(|_| Adam::new(LANES)).collect();
    let schedule = Schedule { peak: PEAK_RATE, steps: lessons.len() / BATCH + last.len() / BATCH };
    for (step, batch) in lessons.chunks_exact(BATCH).chain(last.chunks_exact(BATCH)).enumerate() {
        for decision in batch {
            let attention = if dice.u8(..GLANCES) == 0 { Attention::Glancing } else { Attention::Careful };
            let (inputs, played) = inputs(decision, attention);
            add_slopes(&weights, &inputs, played, &mut slopes, &mut dice);
        }
        for ((weights, slopes), optimiser) in weights.iter_mut().zip(&mut slopes).zip(&mut optimisers) {
            optimiser.step(&mut weights.0, &mut slopes.0, schedule.rate(step));
        }
        if schedule.is_milestone(step) {
            eprintln!("{:3}%: {}", 100 * (step + 1) / schedule.steps, check(&weights, &kept));
        }
    }
    let upper_half = |weight: f32| (((weight.to_bits() + 0x8000) >> 16) as u16).to_le_bytes();
    Ok(fs::write(output, weights.iter().flat_map(|row| row.0).flat_map(upper_half).collect::<Vec<u8>>())?)
}

fn random_weights(dice: &mut fastrand::Rng) -> Vec<Row> {
    let size = |row: usize| match row {
        ..rows::SECOND_LAYER => 0.08,
        rows::SECOND_LAYER..rows::BOARD => 0.15,
        rows::BOARD..rows::LIKING => 0.08,
        _ => 0.02,
    };
    (0..rows::COUNT).map(|row| Row(std::array::from_fn(|_| (2.0 * dice.f32() - 1.0) * size(row)))).collect()
}

/// The inputs, and the place of the move that was played.
fn inputs(decision: &Decision, attention: Attention) -> (Inputs, usize) {
    let moves: Vec<Move> = decision.position.legal_moves().collect();
    let played = moves.iter().position(|&mv| mv == decision.played).unwrap_or(0);
    (Inputs::new(&decision.position, decision.recent, decision.player, attention, &moves), played)
}

fn where_lit(slopes: &Row, values: &Row) -> Row {
    Row(std::array::from_fn(|at| if values.0[at] > 0.0 { slopes.0[at] } else { 0.0 }))
}

/// The slopes of the surprise at the move that was played.
fn add_slopes(weights: &[Row], inputs: &Inputs, played: usize, slopes: &mut [Row], dice: &mut fastrand::Rng) {
    let activity = Activity::new(weights, inputs);
    let (mut of_common, mut of_board) = (Row::ZERO, [Row::ZERO; BOARD_ROWS]);
    for (place, (mv, [first, second])) in inputs.moves.iter().zip(&activity.layers).enumerate() {
        let mut slope = activity.chances[place] - f32::from(place == played);
        // Most moves are already out of the question. A few of them, drawn by chance, stand for all.
        if slope.abs() < SMALL_SLOPE {
            if dice.f32() * SMALL_SLOPE >= slope.abs() {
                continue;
            }
            slope = SMALL_SLOPE.copysign(slope);
        }
        for (part, sums) in activity.board.iter().enumerate() {
            for liking in mv.likings {
                slopes[liking + part].add(sums, slope);
                of_board[part].add(&weights[liking + part], slope);
            }
        }
        slopes[rows::SCORE].add(first, slope);
        slopes[rows::SCORE + 1].add(second, slope);
        let (mut of_first, mut of_second) = (Row::ZERO, Row::ZERO);
        of_second.add(&where_lit(&weights[rows::SCORE + 1], second), slope);
        slopes[rows::SECOND_BIAS].add(&of_second, 1.0);
        for at in first.lit() {
            slopes[rows::SECOND_LAYER + at].add(&of_second, first.0[at]);
            let mut onward = Row::ZERO;
            onward.add_product(&of_second, &weights[rows::SECOND_LAYER + at]);
            of_first.0[at] = onward.total() + slope * weights[rows::SCORE].0[at];
        }
        for row in mv.features.iter() {
            slopes[row].add(&of_first, 1.0);
        }
        of_common.add(&of_first, 1.0);
    }
    inputs.common.iter().for_each(|&(row, factor)| slopes[row].add(&of_common, factor));
    for (part, sums) in activity.board.iter().enumerate() {
        let of_sums = where_lit(&of_board[part], sums);
        inputs.board.iter().for_each(|&(row, factor)| slopes[row + part].add(&of_sums, factor));
    }
}

fn check(weights: &[Row], kept: &[Decision]) -> String {
    let (mut surprise, mut guessed) = (0.0, 0);
    for decision in kept {
        let (inputs, played) = inputs(decision, Attention::Careful);
        let chances = Activity::new(weights, &inputs).chances;
        surprise -= chances[played].ln();
        guessed += usize::from(chances.iter().all(|&chance| chance <= chances[played]));
    }
    let count = kept.len() as f32;
    format!(
        "mean surprise {:.3}, and {:.1}% guessed, of those kept back",
        surprise / count,
        100.0 * guessed as f32 / count
    )
}
