//! What stands out in an opponent's openings.

use std::collections::HashSet;

use super::tree::{Fork, ForkExit, OpeningTree};
use crate::chess::{Color, Move, Position};
use crate::coach::training::repertoire::Repertoire;
use crate::library::{games, grouped};

const MOST_LINES: usize = 6;
const MOST_FIRST_MOVES: usize = 4;
const MAIN_LINE_PLIES: usize = 12;
/// With fewer games than this in a position, the reference has nothing to say about it.
const FEWEST_IN_REFERENCE: usize = 10;
/// A move that fewer than one in so many of the reference's games have is not theory, unless it is `WELL_TRIED`.
const RARE: usize = 50;
const WELL_TRIED: usize = 100;
/// By how many points of percent a score must fall short of the player's own.
const BAD_SCORE: usize = 10;

/// A line, the games that have it, and what there is to say beyond their figures.
pub(super) struct Observation<'a> {
    pub moves: Vec<Move>,
    pub games: &'a [usize],
    pub remark: String,
}

fn commonest(mut found: Vec<Observation>, most: usize) -> Vec<Observation> {
    found.sort_by_key(|it| (usize::MAX - it.games.len(), it.moves.len()));
    found.truncate(most);
    found
}

/// "1.e4 (21), 1.c4 (2).", or for Black "Against 1.e4: 1...c5 (12), 1...e5 (3). Against 1.d4: 1...Nf6 (7)."
pub(super) fn first_moves(tree: &OpeningTree) -> String {
    let choices = |fork: &Fork| {
        let choice =
            |exit: &ForkExit| format!("{} ({})", fork.position.numbered_san(exit.mv), grouped(exit.games.len()));
        Vec::from_iter(fork.exits.iter().take(MOST_FIRST_MOVES).map(choice)).join(", ")
    };
    let start = &tree.forks[0];
    if tree.color == Color::White {
        return format!("They open {}.", choices(start));
    }
    let answers = |exit: &ForkExit| {
        let fork = Some(&tree.forks[exit.to?]).filter(|fork| !fork.exits.is_empty())?;
        Some(format!("Against {}: {}.", start.position.numbered_san(exit.mv), choices(fork)))
    };
    Vec::from_iter(start.exits.iter().take(MOST_FIRST_MOVES).filter_map(answers)).join(" ")
}

/// Each line is followed for as long as a fair share of the games stay together: as small a share as leaves few lines.
pub(super) fn main_lines(tree: &OpeningTree) -> Vec<Observation<'_>> {
    let least = (tree.count() / 20).max(if tree.count() < 6 { 1 } else { 2 });
    let shares = std::iter::successors(Some(least), |least| Some(least + 1 + least / 10));
    shares.map(|least| lines_of_at_least(tree, least)).find(|lines| lines.len() <= MOST_LINES).unwrap_or_default()
}

/// In the order of a book, in which the commonest choice comes first at each move.
fn lines_of_at_least(tree: &OpeningTree, least: usize) -> Vec<Observation<'_>> {
    let (mut waiting, mut seen, mut found) = (vec![0], HashSet::new(), Vec::new());
    while let Some(at) = waiting.pop() {
        let fork = &tree.forks[at];
        let onward = fork.exits.iter().filter(|exit| exit.games.len() >= least && fork.way.len() < MAIN_LINE_PLIES);
        let onward = Vec::from_iter(onward.filter_map(|exit| exit.to));
        if onward.is_empty() && at > 0 {
            found.push(Observation { moves: fork.way.clone(), games: &fork.games, remark: String::new() });
        }
        waiting.extend(onward.into_iter().rev().filter(|&to| seen.insert(to)));
    }
    found
}

/// The first move in each game by which the player leaves the reference, whose moves are given for each fork.
pub(super) fn departures<'a>(tree: &'a OpeningTree, reference: &[Vec<(Move, usize)>]) -> Vec<Observation<'a>> {
    let (mut is_theory, mut found) = (vec![false; tree.forks.len()], Vec::new());
    is_theory[0] = true;
    for (at, (fork, played)) in tree.forks.iter().zip(reference).enumerate() {
        let total: usize = played.iter().map(|it| it.1).sum();
        if !is_theory[at] || total < FEWEST_IN_REFERENCE {
            continue;
        }
        for exit in &fork.exits {
            let theirs = played.iter().find(|it| it.0 == exit.mv).map_or(0, |it| it.1);
            if fork.position.turn() != tree.color || theirs * RARE >= total || theirs >= WELL_TRIED {
                exit.to.into_iter().for_each(|to| is_theory[to] = true);
                continue;
            }
            let usual = fork.position.numbered_san(played[0].0);
            let share = if theirs == 0 { "none".into() } else { grouped(theirs) };
            let remark = format!("Reference: {share} of {}; mostly {usual}.", games(total));
            found.push(Observation { moves: fork.way_through(exit.mv), games: &exit.games, remark });
        }
    }
    commonest(found, MOST_LINES)
}

/// The lines whose score is furthest below the player's own, given how many games it rests on.
pub(super) fn weak_lines(tree: &OpeningTree) -> Vec<Observation<'_>> {
    let Some(usual) = tree.figures(&tree.forks[0].games).tally.score() else { return Vec::new() };
    let least = (tree.count() / 100).max(if tree.count() < 30 { 2 } else { 3 });
    let weigh = |fork: &Fork| {
        let tally = tree.figures(&fork.games).tally;
        let (finished, shortfall) = (tally.wins + tally.draws + tally.losses, usual.checked_sub(tally.score()?)?);
        (finished >= least && shortfall >= BAD_SCORE).then_some(shortfall * shortfall * finished)
    };
    let mut weak = Vec::from_iter(tree.forks.iter().filter_map(|fork| Some((weigh(fork)?, fork))));
    weak.sort_by_key(|it| usize::MAX - it.0);
    let (mut told, mut found) = (HashSet::<usize>::new(), Vec::new());
    for (_, fork) in weak {
        // The same games would come again under every later move of their line.
        if found.len() < MOST_LINES
            && 3 * fork.games.iter().filter(|game| told.contains(*game)).count() < fork.games.len()
        {
            told.extend(&fork.games);
            found.push(Observation { moves: fork.way.clone(), games: &fork.games, remark: String::new() });
        }
    }
    found
}

/// How far the player's games go along with the user's lines, and who turns off first.
pub(super) fn meetings<'a>(tree: &'a OpeningTree, repertoires: &[Repertoire]) -> Vec<Observation<'a>> {
    let prepared = |position: &Position| {
        let mut seen = HashSet::new();
        Vec::from_iter(repertoires.iter().flat_map(|it| it.moves_in(position)).filter(|&mv| seen.insert(mv)))
    };
    let (mut waiting, mut seen, mut found) = (vec![0], HashSet::new(), Vec::new());
    while let Some(at) = waiting.pop() {
        let (fork, known) = (&tree.forks[at], prepared(&tree.forks[at].position));
        let mut note = |moves, games, remark| found.push(Observation { moves, games, remark });
        let mut onward = Vec::new();
        if fork.exits.is_empty() || known.is_empty() && at > 0 {
            let remark = match fork.exits.first() {
                Some(next) => format!("Your line ends here. They go on {}.", fork.position.numbered_san(next.mv)),
                None => "They follow your line this far.".into(),
            };
            note(fork.way.clone(), &fork.games, remark);
        } else if fork.position.turn() == tree.color {
            for exit in &fork.exits {
                if prepared(&fork.position.after(exit.mv)).is_empty() {
                    let remark = format!("You have no answer to {}.", fork.position.numbered_san(exit.mv));
                    note(fork.way_through(exit.mv), &exit.games, remark);
                } else {
                    onward.extend(exit.to);
                }
            }
        } else {
            for mv in known {
                match fork.exits.iter().find(|exit| exit.mv == mv) {
                    Some(exit) => onward.extend(exit.to),
                    None => {
                        let remark = format!("They have not faced your {} here.", fork.position.numbered_san(mv));
                        note(fork.way_through(mv), &fork.games, remark);
                    }
                }
            }
        }
        waiting.extend(onward.into_iter().rev().filter(|&to| seen.insert(to)));
    }
    commonest(found, MOST_LINES + 2)
}
