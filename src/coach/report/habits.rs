//! The habits that kinds of mistake come from, and which of them cost a player most.

use std::sync::Arc;

use super::played::Played;
use crate::coach::review::{Finding, Kind, Motif};
use crate::coach::training::Exercise;
use crate::game::Game;

const MOST_HABITS: usize = 3;
/// For each habit: the costliest are kept.
const MOST_EXAMPLES: usize = 30;
const RESAMPLES: usize = 200;

/// What a player does wrong, and what to do about it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Failing {
    pub key: &'static str,
    pub title: &'static str,
    pub advice: &'static str,
}

macro_rules! failings {
    ($($kinds:pat => $key:literal $title:literal $advice:literal;)*) => {
        const FAILINGS: &[Failing] = &[$(Failing { key: $key, title: $title, advice: $advice }),*];

        /// The place in `FAILINGS`; none for a mistake whose cause was not found.
        fn failing_of(kind: Kind) -> Option<usize> {
            use Kind::*;
            let key = match kind {
                $($kinds => $key,)*
                LostMaterial | MissedMaterial | Positional => return None,
            };
            FAILINGS.iter().position(|failing| failing.key == key)
        }
    };
}

failings! {
    Allowed(Motif::HangingPiece) | HangingPawn | DefenderMoved => "loose-pieces" "Leaving pieces and pawns to be taken"
        "Before you move, ask two things: can the piece be taken where it is going, and what was it guarding?";
    IgnoredThreat => "ignored-threats" "Ignoring what the last move attacked"
        "After each of your opponent's moves, name everything that it attacks. Only then go on with your own plan.";
    AllowedThreat | LostTime | Invasion => "strong-replies" "Not looking at the opponent's best reply"
        "With your move chosen, picture it played and find your opponent's most annoying answer. Pawn moves count.";
    MiscountedExchange => "miscounting" "Miscounting exchanges"
        "Count attackers and defenders, then play the captures out in your head, cheapest piece first, to the very end.";
    Allowed(Motif::Fork | Motif::DoubleAttack) => "forks" "Walking into forks"
        "Forks feed on unguarded pieces and an open king. Keep your pieces guarded, and try every enemy check first.";
    Allowed(Motif::Pin | Motif::Skewer | Motif::DiscoveredAttack) => "lines" "Walking into pins and discovered attacks"
        "Look along the whole line of each enemy bishop, rook and queen, through whatever stands in the way.";
    Allowed(Motif::TrappedPiece) => "trapped-pieces" "Letting pieces be trapped"
        "Before a piece goes forward or to the edge, find the square that it can go back to if a pawn attacks it.";
    Allowed(Motif::Deflection | Motif::Attraction | Motif::CapturingDefender | Motif::Intermezzo | Motif::Overloading)
        => "weak-defenders" "Trusting a defender too much"
        "When one piece does the guarding, ask whether it can be taken, chased off or made to take something else.";
    Allowed(Motif::Mate | Motif::BackRankMate) | OpenKing | KingInCentre => "king-safety" "Leaving the king exposed"
        "Castle early, leave the pawns in front of the king alone, and look at every check that your move allows.";
    MissedCapture | Missed(Motif::HangingPiece) => "missed-captures" "Missing good captures"
        "On every move, list all your captures before anything else, and count each one out, even the unlikely ones.";
    Missed(Motif::Mate | Motif::BackRankMate) => "missed-mates" "Missing checkmates"
        "When the enemy king has few squares, try every check, sacrifices too, before you take material.";
    Allowed(Motif::Promotion) | Missed(Motif::Promotion) | PassedPawn | PawnRace => "passed-pawns" "Misjudging passed pawns"
        "Count the moves that each passed pawn needs to promote, and who can stop it. Push yours; block theirs early.";
    Missed(_) => "missed-tactics" "Missing forks, pins and other tactics"
        "Look for enemy pieces that are unguarded or stand on one line, and for a move that attacks two things at once.";
    MissedAttack | MissedBreak => "passive-play" "Playing a quiet move when there was a forcing one"
        "Look at your checks, captures and threats first, pawn moves too. Play a quiet move only when none of them works.";
    Opposition | IdleKing => "king-in-endings" "Misplaying the king in endings"
        "Once the queens are off, bring the king to the centre. With only pawns left, work out each king move to the end.";
    BadTrade => "trades" "Making bad trades"
        "Before you trade, picture the board after the recapture. Trade when you are ahead, or for a better piece.";
    Development | PassivePiece => "development" "Leaving pieces out of play"
        "Bring every knight and bishop out once before you move one twice, and put each where it has most squares.";
    Weakness => "weaknesses" "Making lasting weaknesses"
        "Pawns cannot go back. Before one moves or takes, look at the squares and the pawns that it stops guarding.";
    AllowedDraw | MissedDraw => "draws" "Overlooking draws"
        "When far ahead, check that your opponent has a move and no endless checks. When behind, look for just those.";
}

#[derive(Clone, Debug)]
pub(crate) struct Habit {
    pub failing: &'static Failing,
    pub mistakes: usize,
    /// In how many games it showed.
    pub games: usize,
    /// Its part of all that the player's mistakes cost, from 0 to 1.
    pub share: f64,
    /// How often it stays among the costliest when the games are drawn again by lot, from 0 to 1.
    pub firmness: f64,
    /// The costliest first.
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// Of the game in the file, from 1.
    pub number: usize,
    pub game: Arc<Game>,
    pub finding: Finding,
}

impl Habit {
    pub fn drills(&self) -> Vec<Exercise> {
        self.examples.iter().filter_map(|example| Exercise::of_finding(&example.game, &example.finding)).collect()
    }
}

impl super::Report {
    /// Two pages of the costliest mistakes, taken from each habit in turn.
    pub fn homework(&self) -> Vec<Exercise> {
        const COUNT: usize = 12;
        // A later diagram would show how an earlier one went on.
        const LEAST_APART: usize = 7;
        let mut ranked = Vec::from_iter(self.habits.iter().flat_map(|habit| habit.examples.iter().enumerate()));
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut places: Vec<(usize, usize)> = Vec::new();
        let is_apart = |example: &&Example| {
            let ply = example.game.moves_to(example.finding.node).len();
            let is_apart =
                places.iter().all(|&(game, other)| game != example.number || ply.abs_diff(other) >= LEAST_APART);
            places.extend(is_apart.then_some((example.number, ply)));
            is_apart
        };
        let examples = ranked.into_iter().map(|(_, example)| example).filter(is_apart);
        examples.filter_map(|example| Exercise::of_finding(&example.game, &example.finding)).take(COUNT).collect()
    }
}

impl Example {
    /// "Game 12 against Smith, 14...Nf6??".
    pub fn title(&self) -> String {
        let Example { number, game, finding } = self;
        let opponent = game.tags.player(!finding.mover).map(|name| format!(" against {}", crate::text::excerpt(name)));
        format!(
            "Game {number}{}, {}{}",
            opponent.unwrap_or_default(),
            game.numbered_san(finding.node),
            finding.judgement.nag()
        )
    }
}

/// The places of the failings that cost most in `games`, each of which has a cost for every failing.
fn ranking<'a>(games: impl Iterator<Item = &'a Vec<f64>>) -> Vec<usize> {
    let mut totals = vec![0.0; FAILINGS.len()];
    games.for_each(|costs| totals.iter_mut().zip(costs).for_each(|(total, cost)| *total += cost));
    let mut places: Vec<usize> = (0..totals.len()).filter(|&place| totals[place] > 0.0).collect();
    places.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    places.truncate(MOST_HABITS);
    places
}

/// The costliest habits, and the share of the cost that has no known cause and so belongs to none.
pub(super) fn costliest(played: &[&Played]) -> (Vec<Habit>, f64) {
    let of = |game: &Played, place: Option<usize>| -> Vec<Finding> {
        game.mistakes.iter().filter(|finding| failing_of(finding.kind) == place).cloned().collect()
    };
    let cost = |game: &Played, place: Option<usize>| -> f64 {
        game.mistakes.iter().filter(|finding| failing_of(finding.kind) == place).map(|finding| finding.loss).sum()
    };
    let costs: Vec<Vec<f64>> =
        played.iter().map(|game| (0..FAILINGS.len()).map(|it| cost(game, Some(it))).collect()).collect();
    let total = played.iter().flat_map(|game| &game.mistakes).map(|finding| finding.loss).sum::<f64>().max(1.0);
    let mut dice = fastrand::Rng::with_seed(0);
    let redrawn: Vec<Vec<usize>> =
        (0..RESAMPLES).map(|_| ranking((0..costs.len()).map(|_| &costs[dice.usize(..costs.len())]))).collect();
    let habit = |place: usize| {
        let in_game = |game: &&Played| {
            let example = |finding| Example { number: game.number, game: game.game.clone(), finding };
            Vec::from_iter(of(game, Some(place)).into_iter().map(example))
        };
        let mut examples: Vec<Example> = played.iter().flat_map(in_game).collect();
        let mistakes = examples.len();
        examples.sort_by(|a, b| b.finding.loss.total_cmp(&a.finding.loss));
        examples.truncate(MOST_EXAMPLES);
        Habit {
            failing: &FAILINGS[place],
            mistakes,
            games: costs.iter().filter(|costs| costs[place] > 0.0).count(),
            share: costs.iter().map(|costs| costs[place]).sum::<f64>() / total,
            firmness: redrawn.iter().filter(|top| top.contains(&place)).count() as f64 / RESAMPLES as f64,
            examples,
        }
    };
    let unexplained = played.iter().map(|game| cost(game, None)).sum::<f64>() / total;
    (ranking(costs.iter()).into_iter().map(habit).collect(), unexplained)
}
