//! The view of the engine that its tuner needs.

use std::io::{self, Read};

pub use super::eval::terms::{MATERIAL, TERMS, Term, WEIGHT_COUNT};
use super::eval::{self, FULL_PHASE, Tally, endgame};
use super::exchange::{exchange, immediate_gain, piece_value};
use super::habits::Recent;
pub use super::habits::UNIT as HABIT_UNIT;
pub use super::habits::features::COUNT as HABIT_COUNT;
use super::habits::features::{Features, PositionFacts};
use crate::chess::{Color, Move, MoveList, PieceKind, Position};
use crate::game::files::Reader;
use crate::game::{Game, NodeId};

/// The evaluation of one position as a linear function of the weights.
pub struct Trace {
    /// A weight's index and White's count less Black's.
    pub counts: Vec<(u16, i16)>,
    /// The share of the middlegame values, from 0 to 1.
    pub phase: f32,
    /// The factor on the sum if White leads, and if Black does.
    pub scales: [f32; 2],
}

impl Tally for Trace {
    fn add(&mut self, side: Color, weight: usize, count: i32) {
        if count != 0 {
            self.counts.push((weight as u16, side.pick(count, -count) as i16));
        }
    }
}

impl Trace {
    /// None in the endings where rules, not weights, decide the evaluation.
    pub fn of(position: &Position) -> Option<Trace> {
        if endgame::is_ruled(position) {
            return None;
        }
        let scales = Color::ALL.map(|side| endgame::winnability(position, side) as f32 / endgame::WINNABLE as f32);
        let phase = eval::phase(position) as f32 / FULL_PHASE as f32;
        let mut trace = Trace { counts: Vec::with_capacity(256), phase, scales };
        eval::count_features(position, &mut trace);
        trace.counts.sort_unstable_by_key(|&(weight, _)| weight);
        trace.counts.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        trace.counts.retain(|&(_, count)| count != 0);
        trace.counts.shrink_to_fit();
        Some(trace)
    }
}

/// The games of a file that read without a fault.
pub fn sound_games(source: impl Read + 'static) -> io::Result<impl Iterator<Item = Game>> {
    let games = Reader::new(source)?.map_while(Result::ok).map(|entry| entry.read());
    Ok(games.filter(|read| read.problem.is_none()).map(|read| read.game))
}

/// Each position of the main line, with the move played in it.
pub fn turns(game: &Game) -> impl Iterator<Item = (&Position, Move)> {
    game.line_after(NodeId::ROOT).map(|node| (game.position_before(node), game.mv(node)))
}

/// For each turn of the main line, the habit features of every legal move, and whether it is the one played.
pub fn choices(game: &Game) -> impl Iterator<Item = Vec<(Features, bool)>> {
    turns(game).take_while(|turn| !turn.1.is_null()).scan(Recent::NONE, |recent, (position, played)| {
        let survey = PositionFacts::new(position, std::mem::replace(recent, recent.then(played)));
        Some(position.move_list().iter().map(|&mv| (survey.features(mv), mv == played)).collect())
    })
}

/// Whether no check or capture is pending, so that the position is what it looks like.
pub fn is_quiet(position: &Position, played: Move) -> bool {
    let mut captures = MoveList::new();
    position.push_forcing_moves(&mut captures);
    !position.is_check()
        && immediate_gain(position, played) == 0
        && captures.iter().all(|&capture| exchange(position, capture) <= 0)
}

/// White's material less Black's, at textbook values.
pub fn material_lead(position: &Position) -> i32 {
    let count = |side, kind| position.board().pieces(side, kind).len() as i32;
    PieceKind::ALL.iter().map(|&kind| piece_value(kind) * (count(Color::White, kind) - count(Color::Black, kind))).sum()
}

/// Every valid position that lacks one of Black's pawns.
pub fn less_a_black_pawn(position: &Position) -> impl Iterator<Item = Position> {
    position.board().pieces(Color::Black, PieceKind::Pawn).into_iter().filter_map(|square| {
        let mut setup = position.to_setup();
        setup.board.set(square, None);
        setup.validate().ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::weights::WEIGHTS;

    #[test]
    fn a_trace_adds_up_to_the_evaluation() {
        for position in eval::tests::random_positions() {
            let Some(trace) = Trace::of(&position) else { continue };
            let blend = |(middlegame, endgame): (i16, i16)| {
                f32::from(middlegame) * trace.phase + f32::from(endgame) * (1.0 - trace.phase)
            };
            let sum: f32 = trace.counts.iter().map(|&(at, n)| blend(WEIGHTS[usize::from(at)]) * f32::from(n)).sum();
            let traced = sum * trace.scales[usize::from(sum < 0.0)] * position.turn().pick(1.0, -1.0);
            assert!((traced - eval::evaluate(&position) as f32).abs() <= 2.0, "{position}");
        }
    }
}
