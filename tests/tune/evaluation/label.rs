//! Turns games into shards of labelled positions. A shard that exists is kept, so a run can be stopped and taken up.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use tabiya::internal::engine::{EngineCommand, tuning};
use tabiya::{Color, Game, Position};

use super::sample::Sample;
use super::teacher::{BATCH, ScoredLine, Teacher};
use crate::{Outcome, games_in};

const GAMES_IN_A_SHARD: usize = 4_000;
/// How many random moves are played before a position is labelled: one of these, by chance.
const RANDOM_MOVES: [usize; 10] = [0, 0, 0, 0, 1, 1, 2, 2, 3, 5];
/// People resign before the ending and the mate, so some games are played on, by the engine's shallow choices.
const PLAYED_ON_PLIES: usize = 24;

/// A position whose best lines are to be labelled.
struct Question {
    position: Position,
    /// White's half points, if the position stood in a game.
    result: Option<u8>,
    /// Half-moves to play on from here, asking at each.
    more_plies: usize,
}

/// `share` of the positions of each game are asked about.
pub fn run(games: &Path, folder: &Path, engine: &EngineCommand, share: f32) -> Outcome {
    fs::create_dir_all(folder)?;
    let name = games.file_stem().unwrap_or_default().to_string_lossy();
    let path_of = |number: usize| folder.join(format!("{name}-{number:04}.shard"));
    let mut games = games_in(games)?.peekable();
    let mut numbers = 0..;
    while games.peek().is_some() {
        let batch: Vec<(usize, Vec<Game>)> = (numbers.by_ref().take(rayon::current_num_threads()))
            .map(|number| (number, games.by_ref().take(GAMES_IN_A_SHARD).collect()))
            .filter(|(number, games): &(usize, Vec<Game>)| !games.is_empty() && !path_of(*number).exists())
            .collect();
        batch.par_iter().try_for_each(|(number, games)| -> Outcome {
            let samples = label(games, *number as u64, engine, share)?;
            let (path, draft) = (path_of(*number), path_of(*number).with_extension("draft"));
            fs::write(&draft, samples.iter().flat_map(|sample| sample.0).collect::<Vec<u8>>())?;
            fs::rename(draft, &path)?;
            eprintln!("{}: {} positions", path.display(), samples.len());
            Ok(())
        })?;
    }
    Ok(())
}

fn label(games: &[Game], seed: u64, engine: &EngineCommand, share: f32) -> Outcome<Vec<Sample>> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut questions: VecDeque<Question> = games.iter().flat_map(|game| questions(game, share, &mut dice)).collect();
    let (mut teacher, mut samples) = (Teacher::start(engine)?, Vec::new());
    while !questions.is_empty() {
        let mut batch: Vec<Question> = questions.drain(..BATCH.min(questions.len())).collect();
        batch.retain(|question| tuning::is_in_play(&question.position));
        let answers = teacher.ask(&batch.iter().map(|question| question.position).collect::<Vec<_>>())?;
        for (question, lines) in batch.iter().zip(answers) {
            // The game's result speaks only for the best line.
            let results = std::iter::once(question.result).chain(std::iter::repeat(None));
            samples.extend(lines.iter().zip(results).filter_map(|(line, result)| sample(question, line, result)));
            questions.extend(played_on(question, &lines, &mut dice));
        }
    }
    Ok(samples)
}

fn questions(game: &Game, share: f32, dice: &mut fastrand::Rng) -> Vec<Question> {
    let result = ["0-1", "1/2-1/2", "1-0"].iter().position(|&marker| game.tag("Result") == Some(marker));
    let mut questions = Vec::new();
    for (&position, _) in tuning::turns(game) {
        if dice.f32() < share {
            let count = RANDOM_MOVES[dice.usize(..RANDOM_MOVES.len())];
            let position = (0..count).fold(position, |position, _| after_random_move(position, dice));
            questions.push(Question {
                position,
                result: result.filter(|_| count == 0).map(|it| it as u8),
                more_plies: 0,
            });
        }
    }
    if dice.f32() < share * 1.4 {
        questions.push(Question { position: game.end_position(), result: None, more_plies: PLAYED_ON_PLIES });
    }
    if dice.f32() < share / 8.0 {
        let position = tuning::shuffled_start(dice.u16(..960));
        questions.push(Question { position, result: None, more_plies: PLAYED_ON_PLIES });
    }
    questions
}

fn after_random_move(position: Position, dice: &mut fastrand::Rng) -> Position {
    let moves: Vec<_> = position.legal_moves().collect();
    dice.choice(moves).and_then(|mv| position.play(mv).ok()).unwrap_or(position)
}

fn end_of(position: Position, line: &ScoredLine) -> Option<Position> {
    line.moves.iter().try_fold(position, |position, &mv| position.play(mv).ok())
}

fn sample(question: &Question, line: &ScoredLine, white_result: Option<u8>) -> Option<Sample> {
    // Stockfish cuts a line short where its hash table knows the rest, and the score is then of a later position.
    let end = end_of(question.position, line).filter(|end| tuning::is_in_play(end) && tuning::is_quiet(end))?;
    let score = if end.turn() == question.position.turn() { line.centipawns } else { -line.centipawns };
    Some(Sample::new(&end, score, white_result.map(|it| if end.turn() == Color::White { it } else { 2 - it })))
}

/// One of the best lines, and then a random move now and again, so that the play does not go round in circles.
fn played_on(question: &Question, lines: &[ScoredLine], dice: &mut fastrand::Rng) -> Option<Question> {
    let more_plies = question.more_plies.checked_sub(1)?;
    let best = lines.first()?.centipawns;
    let good: Vec<&ScoredLine> = lines.iter().filter(|line| best - line.centipawns <= 25).collect();
    let mut position = end_of(question.position, dice.choice(good)?)?;
    if dice.u8(..6) == 0 {
        position = after_random_move(position, dice);
    }
    Some(Question { position, result: None, more_plies })
}
