//! A player's report: what many reviewed games say about one person.
//!
//! `PlayersGames` finds the player's games in a file, `review_selection` reviews those that need it, `Report` adds them up,
//! and `Report::parts` puts that into words for every medium.

mod breakdown;
mod habits;
mod json;
mod kept;
pub mod peers;
mod played;
mod reviewing;
mod selection;
#[cfg(test)]
pub(crate) mod tests;
mod trend;
mod wording;

pub(crate) use habits::{Example, Habit};
pub(crate) use kept::KeptReviews;
pub(crate) use reviewing::{ReportProgress, review_selection};
pub(crate) use selection::{PlayersGames, Wanted};
pub(crate) use wording::ReportPart;

use breakdown::{Breakdown, Results};
use played::Played;
use trend::Trend;

#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub player: String,
    /// How many games it rests on, and how many the player has in the file.
    pub games: usize,
    games_in_file: usize,
    /// The mean of the player's ratings.
    rating: Option<u16>,
    overall: Results,
    /// The costliest first; three at most.
    pub habits: Vec<Habit>,
    /// The share of all that the mistakes cost for which no cause was found.
    unexplained: f64,
    breakdowns: Vec<Breakdown>,
    /// Of the mistakes that have a clock time: all, those made in haste, and those made in time trouble.
    timed_mistakes: [usize; 3],
    trend: Option<Trend>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

impl Report {
    /// `played` are in the order in which they were played.
    fn new(selection: &PlayersGames, played: &[&Played]) -> Report {
        let ratings: Vec<u32> = played.iter().filter_map(|game| game.rating.map(u32::from)).collect();
        let (habits, unexplained) = habits::costliest(played);
        let times = played.iter().flat_map(|game| game.mistake_times());
        let count = |[all, hasty, pressed]: [usize; 3], time: crate::coach::review::TimeSpent| {
            [all + 1, hasty + usize::from(time.is_hasty()), pressed + usize::from(time.is_in_time_trouble())]
        };
        Report {
            player: selection.player.clone(),
            games: played.len(),
            games_in_file: selection.games_in_file,
            rating: ratings.iter().sum::<u32>().checked_div(ratings.len() as u32).map(|mean| mean as u16),
            overall: Results::of(played, peers::Slice::Whole),
            habits,
            unexplained,
            breakdowns: breakdown::all(played),
            timed_mistakes: times.fold([0; 3], count),
            trend: Trend::of(played),
            notes: selection.notes.clone(),
        }
    }
}
