//! The adaptive level, which follows the user's results so that they win about half their games.

use super::Opponent;
use crate::app::core::document::SheetId;
use crate::app::core::{Core, Place};
use crate::chess::Color;
use crate::engine::Level;
use crate::game::GameResult;

/// A game that ends sooner was given up, not played.
const FEWEST_PLIES: usize = 6;

/// A game whose result will move the level.
pub(super) struct Stake {
    sheet: SheetId,
    user: Color,
    level: Level,
}

/// `points` are the user's, from 0 to 1, and `games` is how many have counted before. The first ones count for most.
fn adapted(rating: u16, points: f64, games: u64) -> Level {
    let step = (1_500.0 / (games as f64 + 3.0)).max(80.0);
    Level::rated(((f64::from(rating) + step * (points - 0.5)) / 10.0).round() as i64 * 10)
}

impl Opponent {
    /// Is called at each of the computer's moves. A game counts if it was played from its first move with all the pieces.
    pub(super) fn note_stake(&mut self, core: &Core, place: Place, level: Level) {
        let (sheet, user) = (core.tab.document.sheet_id(), !place.position.turn());
        let is_adaptive = core.settings.play.adaptive && level == core.settings.adaptive_level();
        let is_beginning = place.position.move_number() == 1 && place.position.board().occupied().len() == 32;
        let is_new = !self.counted.contains(&sheet) && self.stakes.iter().all(|stake| stake.sheet != sheet);
        if is_adaptive && is_beginning && is_new && core.tab.document.sheet().seats[user].level().is_none() {
            self.stakes.push(Stake { sheet, user, level });
        }
    }

    /// Only a game's first result counts, whatever is taken back afterwards.
    pub(super) fn adapt_to_result(&mut self, core: &mut Core) {
        let sheet = core.tab.document.sheet_id();
        let Some(at) = self.stakes.iter().position(|stake| stake.sheet == sheet) else { return };
        let Some(game) = core.tab.document.game() else { return };
        let points = match game.tags.result() {
            GameResult::Unfinished => return,
            GameResult::Draw => 0.5,
            GameResult::Win(winner) => f64::from(winner == self.stakes[at].user),
        };
        if game.moves().count() < FEWEST_PLIES {
            return;
        }
        let next = adapted(self.stakes.remove(at).level.number(), points, core.settings.play.adaptive_games);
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
