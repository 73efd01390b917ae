//! The adaptive level, which follows the user's results so that they win about half their games.

use super::Opponent;
use crate::app::core::{Core, play};
use crate::chess::Color;
use crate::engine::Level;
use crate::game::GameResult;

/// A game that is given up sooner was not played.
const FEWEST_PLIES: usize = 6;

/// `points` are the user's, from 0 to 1, and `games` is how many have counted before. The first ones count for most.
fn adapted(rating: u16, points: f64, games: u64) -> Level {
    let step = (1_500.0 / (games as f64 + 3.0)).max(80.0);
    Level::rated(((f64::from(rating) + step * (points - 0.5)) / 10.0).round() as i64 * 10)
}

/// Returns the user's points, if the game on the board is a finished one at the present adaptive level.
fn points(core: &Core) -> Option<f64> {
    let game = core.tab.document.game().filter(|game| game.tag("Event") == Some(play::ADAPTIVE_EVENT))?;
    let (seats, level) = (core.tab.document.sheet().seats, core.settings.adaptive_level());
    let user = Color::ALL.into_iter().find(|&side| [side, !side].map(|it| seats[it].level()) == [None, Some(level)])?;
    let points = match game.tags.result() {
        GameResult::Unfinished => return None,
        GameResult::Draw => 0.5,
        GameResult::Win(winner) => f64::from(winner == user),
    };
    (game.moves().nth(FEWEST_PLIES - 1).is_some() || game.end_position().is_checkmate()).then_some(points)
}

impl Opponent {
    /// Only a game's first result counts, whatever is taken back afterwards.
    pub(super) fn adapt_to_result(&mut self, core: &mut Core) {
        let sheet = core.tab.document.sheet_id();
        let Some(points) = points(core).filter(|_| !self.counted.contains(&sheet)) else { return };
        let next = adapted(core.settings.adaptive_level().number(), points, core.settings.play.adaptive_games);
        self.counted.push(sheet);
        core.change_settings(|settings| {
            settings.play.adaptive_rating = next.number();
            settings.play.adaptive_games += 1;
        });
        core.message.text += &format!(". Your next opponent is {next}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_finds_a_players_strength_within_a_dozen_games() {
        let (mut dice, strength) = (fastrand::Rng::with_seed(1), 1300.0);
        let mut after_a_dozen = || {
            (0..12).fold(400, |rating, games| {
                let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(rating) - strength) / 400.0));
                adapted(rating, f64::from(dice.f64() < chance), games).number()
            })
        };
        let mean = (0..100).map(|_| f64::from(after_a_dozen())).sum::<f64>() / 100.0;
        assert!((mean - strength).abs() < 150.0, "{mean}");
    }

    #[test]
    fn the_level_stays_within_the_ratings() {
        assert_eq!([adapted(400, 0.0, 0), adapted(2400, 1.0, 0)].map(Level::number), [400, 2400]);
    }
}
