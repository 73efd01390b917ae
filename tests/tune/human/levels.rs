//! Holds the rated levels against people. In the same positions, another engine judges the move that the person played
//! and every move that a level of that person's rating might.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use tabiya::Game;
use tabiya::internal::engine::tuning::{self, human::Deliberation, human::RatedPlayer, human::Temperament};
use tabiya::internal::engine::{Engine, EngineChoice, Limit, Score, SearchRequest};

use super::decisions::{self, Decision, Purpose};
use crate::{LICHESS_SLOPE, Outcome};

const BANDS: [Range<u16>; 6] = [0..1250, 1250..1500, 1500..1750, 1750..2000, 2000..2200, 2200..2600];
/// Too few people are rated so low. These are tried in the positions of the lowest band.
const EXTRAPOLATED: [u16; 3] = [400, 600, 800];
/// Temperaments, from the most careless to the most careful.
const TRIED: [(f32, f32, f32); 9] = [
    (1.25, 0.3, 0.0),
    (1.0, 0.1, 0.0),
    (1.0, 0.0, 0.0),
    (0.9, 0.0, 0.0),
    (0.9, 0.0, 0.015),
    (0.9, 0.0, 0.03),
    (0.9, 0.0, 0.06),
    (0.9, 0.0, 0.12),
    (0.9, 0.0, 0.25),
];
const JUDGES_DEPTH: u8 = 8;
/// In points of win%.
const BLUNDER: f32 = 15.0;

struct Trial {
    /// The person's rating and then the extrapolated ones, each with what a level makes of the position.
    levels: Vec<(u16, Deliberation, Vec<f32>)>,
    persons_loss: f32,
}

/// The mean loss in points of win%, and the percentage of blunders.
#[derive(Clone, Copy)]
struct Errors(f32, f32);

impl std::fmt::Display for Errors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "loss {:.2}, blunders {:.1}%", self.0, self.1)
    }
}

fn errors(losses_and_chances: impl Iterator<Item = (f32, f32)>) -> Errors {
    let add = |(loss, blunders, total), (lost, chance): (f32, f32)| {
        (loss + lost * chance, blunders + f32::from(lost >= BLUNDER) * chance, total + chance)
    };
    let (loss, blunders, total) = losses_and_chances.fold((0.0, 0.0, 0.0), add);
    Errors(loss / total, 100.0 * blunders / total)
}

fn errors_of_level(trials: &[Trial], which: usize, temperament: impl Fn(u16) -> Temperament) -> Errors {
    errors(trials.iter().map(|trial| &trial.levels[which]).flat_map(|(rating, deliberation, losses)| {
        losses.iter().copied().zip(deliberation.chances(temperament(*rating)))
    }))
}

fn win_percent(score: Score) -> f32 {
    100.0 / (1.0 + (-LICHESS_SLOPE * score.centipawns().clamp(-1000, 1000) as f32).exp())
}

fn trial(judge: &mut Engine, game: &Game, decision: &Decision, others: &[u16]) -> Outcome<Trial> {
    let ratings = std::iter::once(decision.player.rating.min(2400)).chain(others.iter().copied());
    let deliberate =
        |rating| Some((rating, tuning::deliberate(game, decision.ply, RatedPlayer { rating, ..decision.player })?));
    let deliberations: Vec<_> = ratings.filter_map(deliberate).collect();
    let mut request = SearchRequest::new(decision.position, Limit::depth(JUDGES_DEPTH));
    for mv in deliberations.iter().flat_map(|it| &it.1.candidates).map(|it| it.mv).chain([decision.played]) {
        request.only.extend((!request.only.contains(&mv)).then_some(mv));
    }
    request.lines = request.only.len();
    let lines = judge.search(&request, &AtomicBool::new(false), |_| {})?.lines;
    let best = lines.iter().map(|line| win_percent(line.score)).fold(0.0, f32::max);
    let loss = |mv| lines.iter().find(|line| line.moves[0] == mv).map_or(0.0, |line| best - win_percent(line.score));
    let with_losses = |(rating, deliberation): (u16, Deliberation)| {
        let losses = deliberation.candidates.iter().map(|candidate| loss(candidate.mv)).collect();
        (rating, deliberation, losses)
    };
    Ok(Trial { levels: deliberations.into_iter().map(with_losses).collect(), persons_loss: loss(decision.played) })
}

/// With `calibrates`, it uses the games that the judgement was fitted to and shows what other temperaments would do.
/// Otherwise it uses games that nothing was fitted to.
pub fn run(amateurs: &Path, judge: &EngineChoice, count: usize, calibrates: bool) -> Outcome {
    let games = decisions::online_games(amateurs)?;
    let purpose = if calibrates { Purpose::Judgement } else { Purpose::Check };
    let of_games = games.iter().filter(|game| game.0 == purpose);
    let mut all: Vec<(&Game, Decision)> = of_games
        .flat_map(|(_, game, players)| decisions::decisions(game, *players).map(move |it| (game, it)))
        .collect();
    all.retain(|(_, decision)| decision.is_audited());
    fastrand::Rng::with_seed(1).shuffle(&mut all);
    for band in BANDS {
        let chosen: Vec<_> = all.iter().filter(|(_, it)| band.contains(&it.player.rating)).take(count).collect();
        let others = if band.start == 0 { &EXTRAPOLATED[..] } else { &[] };
        let judge_all = |part: &[&(&Game, Decision)]| {
            let mut judge = Engine::start(judge, 1, 4)?;
            part.iter().map(|(game, decision)| trial(&mut judge, game, decision, others)).collect::<Outcome<Vec<_>>>()
        };
        let trials: Vec<Trial> =
            chosen.par_chunks(500).map(judge_all).collect::<Outcome<Vec<_>>>()?.into_iter().flatten().collect();
        let people = errors(trials.iter().map(|trial| (trial.persons_loss, 1.0)));
        let mean = chosen.iter().map(|(_, it)| usize::from(it.player.rating)).sum::<usize>() / chosen.len().max(1);
        println!("{} moves by people rated {mean} on average: {people}", trials.len());
        println!("  levels of their ratings: {}", errors_of_level(&trials, 0, Temperament::at));
        for (which, rating) in (1..).zip(others) {
            println!("  a level rated {rating}: {}", errors_of_level(&trials, which, Temperament::at));
        }
        for (spread, glances, vigilance) in TRIED.into_iter().filter(|_| calibrates) {
            let temperament = Temperament { spread, glances, vigilance };
            println!("    {temperament:?}: {}", errors_of_level(&trials, 0, |_| temperament));
        }
    }
    Ok(())
}
