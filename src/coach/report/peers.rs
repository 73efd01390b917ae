//! The accuracy that players of a rating reach, by the built-in engine's reviews of online games.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::played::Played;
use crate::chess::Color;
use crate::coach::fitting::least_squares;
use crate::coach::review::{Phase, has_current_review};
use crate::game::Game;

/// The ratings that the figures were fitted to. Beyond them there is no comparison.
const RATINGS: std::ops::RangeInclusive<u16> = 800..=2500;

/// Some of a player's moves in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Slice {
    Whole,
    Opening,
    Middlegame,
    Endgame,
    /// With over half of the time left.
    MuchTime,
    SomeTime,
    /// With under a tenth.
    LittleTime,
}

impl Slice {
    pub const OF_CLOCK: [Slice; 3] = [Slice::MuchTime, Slice::SomeTime, Slice::LittleTime];

    pub fn of_phase(phase: Phase) -> Slice {
        [Slice::Opening, Slice::Middlegame, Slice::Endgame][phase as usize]
    }

    pub fn of_clock(share_left: f64) -> Slice {
        Slice::OF_CLOCK[usize::from(share_left <= 0.5) + usize::from(share_left < 0.1)]
    }
}

/// A straight line through the accuracies of one slice.
#[derive(Serialize, Deserialize)]
struct PeerLine {
    slice: Slice,
    /// How many sides of games it was fitted to.
    sides: usize,
    at_1500: f64,
    per_100: f64,
    in_bullet: f64,
}

/// What `at_1500`, `per_100` and `in_bullet` are multiplied by.
fn terms(game: &Played) -> Option<[f64; 3]> {
    let rating = game.rating.filter(|rating| RATINGS.contains(rating))?;
    Some([1.0, (f64::from(rating) - 1500.0) / 100.0, f64::from(game.is_bullet)])
}

/// What others of the player's rating would reach in such a game.
pub(super) fn expected_accuracy(game: &Played, slice: Slice) -> Option<f64> {
    static LINES: LazyLock<Vec<PeerLine>> =
        LazyLock::new(|| serde_json::from_str(include_str!("../../../assets/peers.json")).unwrap_or_default());
    let (line, [_, rating, bullet]) = (LINES.iter().find(|line| line.slice == slice)?, terms(game)?);
    Some((line.at_1500 + line.per_100 * rating + line.in_bullet * bullet).clamp(0.0, 100.0))
}

/// Fits the lines to reviewed games by least squares, and gives the text of `assets/peers.json`. The player called
/// `left_out` is not counted, as one who is in most of the games would stand for everybody.
pub fn fit(games: impl Iterator<Item = Game>, left_out: &str) -> serde_json::Result<String> {
    let sides = |game: Game| {
        let colors = Color::ALL.into_iter().filter(|&color| game.tags.player(color) != Some(left_out));
        Vec::from_iter(colors.map(|color| Played::new(0, game.clone(), color, None)))
    };
    let played: Vec<Played> = games.filter(has_current_review).flat_map(sides).collect();
    let line = |slice: Slice| {
        let points: Vec<([f64; 3], f64)> = played.iter().filter_map(|it| terms(it).zip(it.accuracy(slice))).collect();
        let [at_1500, per_100, in_bullet] = least_squares(&points).map(|weight| (weight * 100.0).round() / 100.0);
        PeerLine { slice, sides: points.len(), at_1500, per_100, in_bullet }
    };
    let slices = [Slice::Whole].into_iter().chain(Phase::ALL.map(Slice::of_phase)).chain(Slice::OF_CLOCK);
    serde_json::to_string_pretty(&Vec::from_iter(slices.map(line)))
}
