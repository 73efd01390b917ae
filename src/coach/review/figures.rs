//! Winning chances, judgements and accuracy. The formulas are Lichess's, so that players can compare.

use std::fmt;

use crate::chess::{ByColor, Color};
use crate::engine::Score;
use crate::game::Nag;

pub(super) fn chances(centipawns: i32) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp())
}

/// The chances, from 0 to 100, of the side whose score it is. Accuracy and graphs count no lead beyond ten pawns.
pub(crate) fn win_percent(score: Score) -> f64 {
    chances(score.centipawns().clamp(-1000, 1000))
}

/// The points of win% that a move gave away. Both scores are the mover's, and here the whole of a lead counts.
pub(super) fn loss(before: Score, after: Score) -> f64 {
    (chances(before.centipawns()) - chances(after.centipawns())).max(0.0)
}

/// What a position is worth. It displays from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// For the side to move.
    pub score: Score,
    pub turn: Color,
}

impl Evaluation {
    pub fn for_white(self) -> Score {
        self.score.for_white(self.turn)
    }

    pub fn win_percent(self, color: Color) -> f64 {
        if color == self.turn { win_percent(self.score) } else { 100.0 - win_percent(self.score) }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.score == Score::Mate(0) { f.pad("mate") } else { self.for_white().fmt(f) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    /// Both scores are the mover's: with the best move, and with the one played.
    pub fn of(before: Score, after: Score) -> Option<Judgement> {
        let softened = |centipawns| match centipawns {
            1000.. => Judgement::Inaccuracy,
            701.. => Judgement::Mistake,
            _ => Judgement::Blunder,
        };
        match (before, after) {
            (Score::Cp(before), Score::Mate(..=0)) => Some(softened(-before)),
            (Score::Mate(1..), Score::Cp(after)) => Some(softened(after)),
            _ => match loss(before, after) {
                15.0.. => Some(Judgement::Blunder),
                10.0.. => Some(Judgement::Mistake),
                5.0.. => Some(Judgement::Inaccuracy),
                _ => None,
            },
        }
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn nag(self) -> Nag {
        [Nag::INACCURACY, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }
}

fn move_accuracy(loss: f64) -> f64 {
    (103.1668 * (-0.043_544 * loss).exp() - 2.1669).clamp(0.0, 100.0)
}

/// A move's part in an accuracy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MoveScore {
    pub mover: Color,
    accuracy: f64,
    /// How much the winning chances swing around it.
    weight: f64,
}

impl MoveScore {
    /// One for each move between consecutive positions.
    pub(super) fn between(positions: &[Evaluation]) -> Vec<MoveScore> {
        let chances: Vec<f64> = positions.iter().map(|position| position.win_percent(Color::White)).collect();
        let window = (positions.len().saturating_sub(1) / 10).clamp(2, 8);
        let score = |(ply, pair): (usize, &[Evaluation])| {
            // The window ends with the position after the move; the opening moves share the first one.
            let (mover, start) = (pair[0].turn, (ply + 2).saturating_sub(window));
            let accuracy = move_accuracy((pair[0].win_percent(mover) - pair[1].win_percent(mover)).max(0.0));
            MoveScore { mover, accuracy, weight: deviation(&chances[start..start + window]).clamp(0.5, 12.0) }
        };
        positions.windows(2).enumerate().map(score).collect()
    }

    /// The accuracy of some moves of one game; none if there are none.
    pub fn accuracy(moves: impl IntoIterator<Item = MoveScore>) -> Option<f64> {
        let (mut count, mut inverses, mut weights, mut weighted) = (0.0, 0.0, 0.0, 0.0);
        for MoveScore { accuracy, weight, .. } in moves {
            count += 1.0;
            inverses += 1.0 / accuracy.max(1.0);
            weights += weight;
            weighted += weight * accuracy;
        }
        (count > 0.0).then(|| f64::midpoint(count / inverses, weighted / weights))
    }
}

/// Each side's accuracy over consecutive positions; none for a side that made no move.
pub(super) fn game_accuracy(positions: &[Evaluation]) -> ByColor<Option<f64>> {
    let scores = MoveScore::between(positions);
    ByColor::from_fn(|color| MoveScore::accuracy(scores.iter().copied().filter(|score| score.mover == color)))
}

fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Blunder, Inaccuracy, Mistake};
    use super::*;
    use crate::engine::Score::{Cp, Mate};

    #[test]
    fn the_published_figures_are_reproduced() {
        let figures = [win_percent(Cp(100)), win_percent(Cp(300)), move_accuracy(10.0), move_accuracy(0.0)];
        assert_eq!(figures.map(|figure| format!("{figure:.2}")), ["59.10", "75.11", "64.58", "100.00"]);
        assert_eq!(win_percent(Mate(7)), win_percent(Cp(4000)));
    }

    #[test]
    fn mates_are_judged_by_what_else_there_was() {
        for (before, after, judgement) in [
            (Cp(0), Cp(-54), None),
            (Cp(0), Cp(-55), Some(Inaccuracy)),
            (Cp(0), Cp(-111), Some(Mistake)),
            (Cp(0), Cp(-170), Some(Blunder)),
            (Cp(-700), Mate(-3), Some(Blunder)),
            (Cp(-701), Mate(-3), Some(Mistake)),
            (Cp(-1000), Mate(-3), Some(Inaccuracy)),
            (Mate(2), Cp(700), Some(Blunder)),
            (Mate(2), Cp(999), Some(Mistake)),
            (Mate(2), Cp(1000), Some(Inaccuracy)),
            (Mate(2), Mate(-1), Some(Blunder)),
            (Mate(2), Mate(9), None),
            (Mate(-9), Mate(-1), None),
        ] {
            assert_eq!(Judgement::of(before, after), judgement, "{before} to {after}");
        }
    }

    #[test]
    fn a_lead_beyond_ten_pawns_counts_when_a_move_is_judged() {
        assert_eq!(Judgement::of(Cp(1500), Cp(700)), Some(Inaccuracy));
        assert_eq!(Judgement::of(Cp(-700), Cp(-1500)), Some(Inaccuracy));
        assert_eq!(Judgement::of(Cp(1000), Cp(700)), None);
    }

    #[test]
    fn accuracy_falls_only_for_the_side_that_erred() {
        let at = |ply: usize, white| {
            let turn = Color::ALL[ply % 2];
            Evaluation { score: Cp(white).for_white(turn), turn }
        };
        let accuracy = game_accuracy(&[at(0, 0), at(1, 0), at(2, 0), at(3, 0), at(4, 300)]);
        // Black's moves score 100 and 32.40, and weigh 0.5 and 12.
        assert_eq!(format!("{:.1} {:.1}", accuracy.white.unwrap(), accuracy.black.unwrap()), "100.0 42.0");
        assert_eq!(game_accuracy(&[at(0, 0), at(1, 0)]).black, None);
        assert_eq!(game_accuracy(&[]).white, None);
    }
}
