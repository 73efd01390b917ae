//! Results and accuracy by phase, opening, colour and time left.

use std::collections::BTreeMap;

use super::peers::{Slice, expected_accuracy};
use super::played::Played;
use super::trend::Estimate;
use crate::chess::Color;
use crate::coach::review::Phase;
use crate::text::capitalized;

const MOST_OPENINGS: usize = 6;

/// Of the games in which the player made some moves of one slice.
#[derive(Clone, Debug)]
pub(super) struct Results {
    pub games: usize,
    /// Won, drawn and lost.
    pub outcomes: [usize; 3],
    /// The percentage of the points that the two ratings foretold, if every game with a result has them.
    pub expected_score: Option<f64>,
    pub accuracy: Option<Estimate>,
    /// The accuracy of others of the same rating, if most of the games give one.
    pub peers: Option<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Breakdown {
    /// Its name in JSON.
    pub key: &'static str,
    pub title: &'static str,
    pub rows: Vec<(String, Results)>,
}

impl Results {
    pub fn of(played: &[&Played], slice: Slice) -> Results {
        let games: Vec<&Played> = played.iter().copied().filter(|game| game.accuracy(slice).is_some()).collect();
        let foretold = |game: &&Played| {
            let gap = f64::from(game.opponents_rating?) - f64::from(game.rating?);
            Some(100.0 / (1.0 + 10_f64.powf(gap / 400.0)))
        };
        let foretold: Option<Vec<f64>> = games.iter().filter(|game| game.points.is_some()).map(foretold).collect();
        let peers: Vec<f64> = games.iter().filter_map(|game| expected_accuracy(game, slice)).collect();
        Results {
            games: games.len(),
            outcomes: [1.0, 0.5, 0.0].map(|points| games.iter().filter(|game| game.points == Some(points)).count()),
            expected_score: foretold.and_then(|scores| Estimate::of(&scores)).map(|estimate| estimate.mean),
            accuracy: Estimate::of(&Vec::from_iter(games.iter().filter_map(|game| game.accuracy(slice)))),
            peers: Estimate::of(&peers).filter(|_| 2 * peers.len() > games.len()).map(|estimate| estimate.mean),
        }
    }

    /// The percentage of the points that were won.
    pub fn score(&self) -> Option<f64> {
        let [won, drawn, lost] = self.outcomes.map(|count| count as f64);
        (won + drawn + lost > 0.0).then(|| 100.0 * (won + drawn / 2.0) / (won + drawn + lost))
    }

    /// By how much the accuracy lies above the peers', if that is more than chance would explain.
    pub fn lead_over_peers(&self) -> Option<f64> {
        let accuracy = self.accuracy?;
        let lead = accuracy.mean - self.peers?;
        (lead.abs() > accuracy.margin?).then_some(lead)
    }
}

/// Those that have any rows.
pub(super) fn all(played: &[&Played]) -> Vec<Breakdown> {
    let of_slice = |name: &str, slice| (capitalized(name), Results::of(played, slice));
    let of_color = |color: Color| {
        let games = Vec::from_iter(played.iter().copied().filter(|game| game.color == color));
        (color.to_string(), Results::of(&games, Slice::Whole))
    };
    let times = ["over half", "a tenth to half", "under a tenth"].into_iter().zip(Slice::OF_CLOCK);
    let breakdowns = [
        ("phases", "By phase", Phase::ALL.map(|phase| of_slice(phase.name(), Slice::of_phase(phase))).into()),
        ("colors", "By colour", Color::ALL.map(of_color).into()),
        ("time_left", "By time left", times.map(|(name, slice)| of_slice(name, slice)).collect()),
        ("openings", "By opening", openings(played)),
    ];
    let with_games = |(key, title, mut rows): (_, _, Vec<(String, Results)>)| {
        rows.retain(|row| row.1.games > 0);
        (!rows.is_empty()).then_some(Breakdown { key, title, rows })
    };
    breakdowns.into_iter().filter_map(with_games).collect()
}

/// The commonest, each with the side that the player had.
fn openings(played: &[&Played]) -> Vec<(String, Results)> {
    let mut groups: BTreeMap<String, Vec<&Played>> = BTreeMap::new();
    for &game in played {
        if let Some(name) = &game.opening {
            groups.entry(format!("{name}, as {}", game.color)).or_default().push(game);
        }
    }
    let mut rows: Vec<_> = groups.into_iter().map(|(name, games)| (name, Results::of(&games, Slice::Whole))).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.1.games));
    rows.truncate(MOST_OPENINGS);
    rows
}
