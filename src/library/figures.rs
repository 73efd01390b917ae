//! What some games add up to for one of their sides.

use std::ops::AddAssign;

use super::index::{Block, Column, Error};
use super::{Date, Tally};
use crate::chess::{ByColor, Color};
use crate::game::GameResult;

/// What a clean sweep is worth above the opponents' rating, as in FIDE's table.
const WIDEST_GAP: f64 = 800.0;

/// How a game ended, who played it and when. A rating of 0 is unknown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameFacts {
    pub result: GameResult,
    pub ratings: ByColor<u16>,
    pub date: Date,
}

impl Block {
    pub(super) fn facts(&self) -> Result<impl Fn(usize) -> GameFacts + use<>, Error> {
        let (result, ratings, dates) = (self.results()?, self.ratings()?, self.column(Column::Date)?);
        Ok(move |game| GameFacts {
            result: result(game),
            ratings: ByColor::from_fn(|side| ratings[side].get(game) as u16),
            date: Date(dates.get(game) as u32),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn add(&mut self, sum: u64, count: u64) {
        *self = Mean { sum: self.sum + sum, count: self.count + count };
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideFigures {
    pub tally: Tally,
    pub last_played: Date,
    rating: Mean,
    /// Both of the finished games against rated opponents.
    opposition: Mean,
    half_points: Mean,
}

impl SideFigures {
    pub fn add(&mut self, GameFacts { result, ratings, date }: GameFacts, side: Color) {
        self.tally.add(result, side);
        self.last_played = self.last_played.max(date);
        self.rating.add(ratings[side].into(), (ratings[side] > 0).into());
        if ratings[!side] > 0 && result != GameResult::Unfinished {
            self.opposition.add(ratings[!side].into(), 1);
            self.half_points
                .add(u64::from(result != GameResult::Win(!side)) + u64::from(result == GameResult::Win(side)), 1);
        }
    }

    /// The mean, in the games that give one.
    pub fn rating(&self) -> Option<u16> {
        self.rating.get().map(|mean| mean.round() as u16)
    }

    /// The rating at which the score against the rated opponents would be the expected one.
    pub fn performance(&self) -> Option<u16> {
        let score = self.half_points.get()? / 2.0;
        let gap = (400.0 * (score / (1.0 - score)).log10()).clamp(-WIDEST_GAP, WIDEST_GAP);
        Some((self.opposition.get()? + gap).round() as u16)
    }
}

impl AddAssign for SideFigures {
    fn add_assign(&mut self, other: SideFigures) {
        self.tally += other.tally;
        self.last_played = self.last_played.max(other.last_played);
        self.rating.add(other.rating.sum, other.rating.count);
        self.opposition.add(other.opposition.sum, other.opposition.count);
        self.half_points.add(other.half_points.sum, other.half_points.count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn for_black(games: &[(GameResult, u16, u16)]) -> SideFigures {
        let mut figures = SideFigures::default();
        for &(result, white, black) in games {
            figures.add(GameFacts { result, ratings: ByColor { white, black }, date: Date::default() }, Color::Black);
        }
        figures
    }

    #[test]
    fn unrated_players_and_unfinished_games_are_left_out_of_the_means() {
        let (win, loss) = (GameResult::Win(Color::Black), GameResult::Win(Color::White));
        let figures = for_black(&[
            (win, 1900, 1800),
            (GameResult::Draw, 2100, 0),
            (loss, 0, 1900),
            (GameResult::Unfinished, 2800, 0),
        ]);
        // Three quarters of the points is 191 above the opposition.
        assert_eq!(
            (figures.rating(), figures.performance(), figures.tally.score()),
            (Some(1850), Some(2191), Some(50))
        );
    }

    #[test]
    fn all_or_nothing_is_800_from_the_opposition() {
        let performance = |winner| for_black(&[(GameResult::Win(winner), 1500, 0)]).performance();
        assert_eq!(Color::ALL.map(performance), [Some(700), Some(2300)]);
    }
}
