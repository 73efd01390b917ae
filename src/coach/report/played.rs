//! One reviewed game, from the side of the player whom the report is on.

use std::sync::Arc;
use std::time::Duration;

use super::peers::Slice;
use crate::chess::Color;
use crate::coach::review::{
    Departure, Finding, Judgement, MoveScore, ScoredMove, TimeSpent, findings, scored_moves, without_repeats,
};
use crate::game::{Game, GameResult, NodeId};
use crate::library::Openings;

pub(super) struct Played {
    /// In the file, from 1.
    pub number: usize,
    pub game: Arc<Game>,
    pub color: Color,
    /// 1, a half or 0; none if the game has no result.
    pub points: Option<f64>,
    pub rating: Option<u16>,
    pub opponents_rating: Option<u16>,
    /// Whether each side had under three minutes for forty moves.
    pub is_bullet: bool,
    /// Without its variation: "Sicilian Defence".
    pub opening: Option<String>,
    /// The player's own, each with the slice of the clock that it was made in.
    moves: Vec<(ScoredMove, Option<Slice>)>,
    /// The player's mistakes and blunders. A fault that lasts is there once.
    pub mistakes: Vec<Finding>,
}

impl Played {
    /// `usual_rating` stands in for one that the game does not give.
    pub fn new(number: usize, game: Game, color: Color, usual_rating: Option<u16>) -> Played {
        let rating = |side: Color| {
            let written = game.tags.known(side.pick("WhiteElo", "BlackElo"))?;
            written.trim().trim_end_matches('?').parse().ok().filter(|rating| (100..=3500).contains(rating))
        };
        let first_time = || game.line_after(NodeId::ROOT).take(2).find_map(|node| game.time_left(node));
        let allowed = game.time_allowed().or_else(first_time).filter(|allowed| !allowed.is_zero());
        let on_clock = |node| Some(Slice::of_clock(game.time_left(node)?.div_duration_f64(allowed?)));
        let own = scored_moves(&game).into_iter().filter(|scored| scored.score.mover == color);
        let mut mistakes = without_repeats(&game, findings(&game));
        mistakes.retain(|finding| finding.mover == color && finding.judgement >= Judgement::Mistake);
        let family = |name: &str| name.split([':', ',']).next().unwrap_or(name).to_owned();
        Played {
            number,
            color,
            points: match game.tags.result() {
                GameResult::Unfinished => None,
                GameResult::Draw => Some(0.5),
                result => Some(f64::from(result == GameResult::Win(color))),
            },
            rating: rating(color).or(usual_rating),
            opponents_rating: rating(!color),
            is_bullet: game.time_allowed().is_some_and(|time| time + 40 * game.increment() < Duration::from_secs(180)),
            opening: Departure::of(&game, Openings::built_in()).map(|departure| family(&departure.opening.name)),
            moves: own.map(|scored| (scored, on_clock(scored.node))).collect(),
            mistakes,
            game: Arc::new(game),
        }
    }

    /// None if the player made too few moves in `slice` for a figure.
    pub fn accuracy(&self, slice: Slice) -> Option<f64> {
        let is_in = |(scored, clock): &&(ScoredMove, Option<Slice>)| {
            [Some(Slice::Whole), Some(Slice::of_phase(scored.phase)), *clock].contains(&Some(slice))
        };
        let scores: Vec<MoveScore> = self.moves.iter().filter(is_in).map(|(scored, _)| scored.score).collect();
        if scores.len() >= 3 { MoveScore::accuracy(scores) } else { None }
    }

    pub fn mistake_times(&self) -> impl Iterator<Item = TimeSpent> {
        self.mistakes.iter().filter_map(|finding| TimeSpent::on(&self.game, finding.node))
    }
}
