//! Fits the weights by which a player chooses among candidates, and shows how people spend their time and give up.

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use tabiya::internal::engine::tuning::{self, human::RatedPlayer, human::judgement};
use tabiya::{Color, Game, State};

use super::decisions::{self, Purpose};
use crate::Outcome;
use crate::adam::{Adam, Schedule};
use judgement::{FACTORS, SIGNS, Weights};

const BATCH: usize = 256;
const PASSES: usize = 30;
const HEADER: &str = "\
//! The weights of the signs in `judgement.rs`. Written by the trainer: see `docs/training-the-engine.md`.

#[rustfmt::skip]
pub(super) const WEIGHTS: super::judgement::Weights = [
";

struct Choice {
    signs: Vec<[f32; SIGNS]>,
    player: RatedPlayer,
    /// None if the move played was not a candidate.
    played: Option<usize>,
    is_audited: bool,
    takes_back: bool,
    seconds: Option<f32>,
    /// In centipawns, at sight or after calculation, whichever is less.
    deficit: f32,
}

fn deficit(candidates: &[judgement::ConsideredMove]) -> f32 {
    let [at_sight, _, calculated] = judgement::best_values(candidates);
    -at_sight.max(calculated)
}

fn choices(game: &Game, players: [RatedPlayer; 2], stride: usize) -> Vec<Choice> {
    let unhurried =
        decisions::decisions(game, players).filter(|decision| decisions::is_unhurried(decision.player.pace));
    let choice = |decision: decisions::Decision| {
        let deliberation = tuning::deliberate(game, decision.ply, decision.player)?;
        Some(Choice {
            signs: judgement::signs(&deliberation.candidates),
            player: decision.player,
            played: deliberation.candidates.iter().position(|candidate| candidate.mv == decision.played),
            is_audited: decision.is_audited(),
            takes_back: deliberation.takes_back(decision.played),
            seconds: decision.seconds,
            deficit: deficit(&deliberation.candidates),
        })
    };
    unhurried.step_by(stride).filter_map(choice).collect()
}

/// Every `stride`th move is used.
pub fn run(amateurs: &Path, stride: usize, output: &Path) -> Outcome {
    let games = decisions::online_games(amateurs)?;
    let of = |purpose: Purpose| games.par_iter().filter(move |game| game.0 == purpose);
    let gathered =
        |purpose, stride| of(purpose).flat_map(|(_, game, players)| choices(game, *players, stride)).collect();
    let (mut taught, kept): (Vec<Choice>, Vec<Choice>) =
        (gathered(Purpose::Judgement, stride), gathered(Purpose::Check, 5));
    if taught.len() < BATCH {
        return Err(format!("{} holds too few rated games", amateurs.display()).into());
    }
    let weights = fit(&mut taught);
    let guess = |choice: &&Choice| {
        let chances = chances(&weights, choice);
        choice.played.is_some_and(|played| chances.iter().all(|&chance| chance <= chances[played]))
    };
    let audited = || kept.iter().filter(|choice| choice.is_audited);
    let percent = |count: usize| 100.0 * count as f32 / audited().count() as f32;
    println!("Fitted to {} moves. Of {} kept back,", taught.len(), audited().count());
    println!("{:.1}% were candidates", percent(audited().filter(|choice| choice.played.is_some()).count()));
    println!("{:.1}% were guessed", percent(audited().filter(guess).count()));
    show_times(&weights, &taught);
    let resignations: Vec<_> =
        of(Purpose::Judgement).filter_map(|(_, game, players)| resignation(game, *players)).collect();
    show_resignations(&taught, stride, &resignations);

    let row = |parts: &[f32; FACTORS]| format!("    [{}],\n", parts.map(|part| format!("{part:7.4}")).join(", "));
    Ok(fs::write(output, format!("{HEADER}{}];\n", weights.iter().map(row).collect::<String>()))?)
}

fn chances(weights: &Weights, choice: &Choice) -> Vec<f32> {
    judgement::chances_by(weights, &choice.signs, judgement::factors(choice.player))
}

fn fit(choices: &mut [Choice]) -> Weights {
    let [mut weights, mut slopes] = [[[0.0; FACTORS]; SIGNS]; 2];
    let (mut optimiser, mut dice, batches) =
        (Adam::new(SIGNS * FACTORS), fastrand::Rng::with_seed(1), choices.len() / BATCH);
    let schedule = Schedule { peak: 0.01, steps: PASSES * batches };
    for step in 0..schedule.steps {
        if step % batches == 0 {
            dice.shuffle(choices);
        }
        for choice in &choices[step % batches * BATCH..][..BATCH] {
            let Some(played) = choice.played else { continue };
            let factors = judgement::factors(choice.player);
            for (place, (signs, chance)) in choice.signs.iter().zip(chances(&weights, choice)).enumerate() {
                let slope = chance - f32::from(place == played);
                for (slopes, sign) in slopes.iter_mut().zip(signs) {
                    (0..FACTORS).for_each(|at| slopes[at] += slope * sign * factors[at]);
                }
            }
        }
        optimiser.step(weights.as_flattened_mut(), slopes.as_flattened_mut(), schedule.rate(step));
    }
    weights
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f32::NAN)
}

/// The seconds that people take in slow games, by how torn the model is.
fn show_times(weights: &Weights, choices: &[Choice]) {
    let timed = || choices.iter().filter(|choice| choice.is_audited && choice.player.pace == tuning::human::Pace::Slow);
    let seconds = |is_wanted: &dyn Fn(&Choice) -> bool| {
        median(timed().filter(|it| is_wanted(it)).filter_map(|it| it.seconds).collect())
    };
    let doubt = |choice: &Choice| chances(weights, choice).iter().map(|chance| -chance * chance.ln()).sum::<f32>();
    println!(
        "Median seconds: {} for any move, {} to take back",
        seconds(&|_| true),
        seconds(&|choice| choice.takes_back)
    );
    for low in [0.0, 0.5, 1.0, 1.5, 2.0] {
        let is_in_band = |choice: &Choice| !choice.takes_back && (low..low + 0.5).contains(&doubt(choice));
        println!("  {} at a doubt of {low} to {}", seconds(&is_in_band), low + 0.5);
    }
}

/// The rating of a player who resigned on their turn or just before it, and how far behind they were.
fn resignation(game: &Game, players: [RatedPlayer; 2]) -> Option<(u16, f32)> {
    let loser =
        [("0-1", Color::White), ("1-0", Color::Black)].into_iter().find(|it| game.tag("Result") == Some(it.0))?.1;
    let player = players[usize::from(loser == Color::Black)];
    if game.tag("Termination")? != "Normal" || game.state() == State::Checkmate || !decisions::is_unhurried(player.pace)
    {
        return None;
    }
    let candidates = tuning::deliberate(game, usize::MAX, player)?.candidates;
    let is_to_move = game.end_position().turn() == loser;
    Some((player.rating, if is_to_move { deficit(&candidates) } else { judgement::best_values(&candidates)[2] }))
}

fn show_resignations(choices: &[Choice], stride: usize, resignations: &[(u16, f32)]) {
    println!("The share of turns on which people resign, by their rating and how far they are behind:");
    for ratings in [0..1400, 1400..1800, 1800..3000] {
        let shares = [200.0..400.0, 400.0..600.0, 600.0..900.0, 900.0..2000.0, 2000.0..4000.0].map(|deficits| {
            let holds = |rating: u16, deficit: f32| ratings.contains(&rating) && deficits.contains(&deficit);
            let resigned = resignations.iter().filter(|&&(rating, deficit)| holds(rating, deficit)).count();
            let played_on =
                stride * choices.iter().filter(|choice| holds(choice.player.rating, choice.deficit)).count();
            format!("{deficits:?} {:.1}%", 100.0 * resigned as f32 / (resigned + played_on) as f32)
        });
        println!("  {ratings:?}: {}", shares.join(", "));
    }
}
