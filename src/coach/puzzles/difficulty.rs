//! How hard a puzzle is, on Lichess's scale: a weighted sum of what can be seen in its solution. What counts most is
//! how unlikely a club player is to think of its moves.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Solution;
use super::themes::{has_only, is_quiet, is_sacrifice};
use crate::chess::{Move, PieceKind, Position};
use crate::coach::fitting::least_squares;
use crate::coach::review::{Motif, lead, motifs_of};
use crate::engine::exchange::{exchange, piece_value};
use crate::engine::human::{Recent, surprises};
use crate::game::Game;

const OWN_TERMS: usize = 36;
const TERMS: usize = OWN_TERMS + Motif::ALL.len();

fn terms(solution: &Solution) -> [f64; TERMS] {
    let (start, first, length, end) = (&solution.start, solution.line[0], solution.length(), solution.end());
    let surprise = |(ply, (at, mv)): (usize, (Position, Move))| {
        let recent = solution.line[..ply].iter().fold(Recent::NONE, |recent, &mv| recent.then(mv));
        surprises(&at, recent).find(|known| known.0 == mv).map_or(0.0, |known| f64::from(known.1))
    };
    let surprises: Vec<f64> = start.along(&solution.line).enumerate().step_by(2).map(surprise).collect();
    let (all, later) = (surprises.iter().sum::<f64>(), surprises[1..].iter().copied().fold(0.0, f64::max));
    // Lichess has no puzzle of one move but mates, so any other is rated as if it were one.
    let (flag, is_mate, side) = (f64::from, end.is_checkmate() || length == 1, start.turn());
    let own = |test: fn(&Position, Move) -> bool| solution.own_moves().filter(|(at, mv)| test(at, *mv)).count() as f64;
    let choices =
        |test: fn(&Position, Move) -> bool| (start.legal_moves().filter(|&mv| test(start, mv)).count() as f64).ln_1p();
    let checks: fn(&Position, Move) -> bool = |at, mv| at.after(mv).is_check();
    let takes: fn(&Position, Move) -> bool = |at, mv| at.captured(mv).is_some();
    let pawns = |centipawns: i32| f64::from(centipawns.clamp(-900, 900)) / 300.0;
    let ranks = (first.to().rank().index() as i32 - first.from().rank().index() as i32) * side.pick(1, -1);
    let own_terms: [f64; OWN_TERMS] = [
        1.0,
        all.ln_1p(),
        (all + 0.02).ln(),
        surprises[0].sqrt(),
        later.sqrt(),
        flag(length == 1),
        flag(length > 2),
        (length as f64).ln(),
        flag(is_mate),
        flag(is_mate && length == 1),
        flag(is_mate) * all.ln_1p(),
        flag(length == 1) * all.ln_1p(),
        flag(checks(start, first)),
        flag(takes(start, first)),
        flag(is_quiet(start, first)),
        flag(is_sacrifice(start, first)),
        flag(start.is_check()),
        flag(ranks < 0),
        f64::from(first.from().distance(first.to())) / 4.0,
        own(checks),
        own(takes),
        own(is_quiet),
        own(is_sacrifice),
        choices(checks),
        choices(takes),
        choices(|at, mv| exchange(at, mv) > 0),
        choices(|_, _| true),
        (start.after(first).legal_moves().count() as f64).ln_1p(),
        f64::from(start.board().occupied().len()) / 16.0,
        flag(has_only(start, PieceKind::Pawn)),
        flag(first.kind() == PieceKind::Queen),
        flag(first.kind() == PieceKind::Knight),
        flag(first.kind() == PieceKind::Rook),
        pawns(start.captured(first).map_or(0, piece_value)),
        pawns(lead(start, side)),
        flag(!is_mate) * pawns(lead(&end, side) - lead(start, side)),
    ];
    let motifs = [motifs_of(start, &solution.line), Vec::from_iter(is_mate.then_some(Motif::Mate))].concat();
    std::array::from_fn(|at| {
        own_terms.get(at).copied().unwrap_or_else(|| flag(motifs.contains(&Motif::ALL[at - OWN_TERMS])))
    })
}

fn estimate(terms: &[f64], weights: &[f64]) -> f64 {
    terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<f64>().clamp(400.0, 3000.0)
}

/// To the nearest ten.
pub(super) fn rating(solution: &Solution) -> u32 {
    static WEIGHTS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../../assets/puzzles/difficulty.json")).unwrap_or_default()
    });
    (estimate(&terms(solution), &WEIGHTS) / 10.0).round() as u32 * 10
}

/// A row of a Lichess table starts with the other side's move.
fn point_of(row: &Game) -> Option<([f64; TERMS], f64)> {
    let (mut moves, rating) = (row.moves(), row.tag("Rating")?.parse().ok()?);
    let solution = Solution { start: row.start_position().after(moves.next()?), line: moves.collect() };
    (!solution.line.is_empty()).then(|| (terms(&solution), rating))
}

/// Fits the weights to the rows of Lichess tables, and gives the text of `assets/puzzles/difficulty.json`. Every band of
/// ratings counts alike, or the estimates would huddle in the middle.
pub fn fit(rows: impl Iterator<Item = Game>) -> serde_json::Result<String> {
    const MOST_IN_BAND: usize = 600;
    let mut bands = HashMap::<u32, Vec<([f64; TERMS], f64)>>::new();
    for point in rows.filter_map(|row| point_of(&row)) {
        let band = bands.entry((point.1 as u32 / 200).min(12)).or_default();
        band.extend((band.len() < MOST_IN_BAND).then_some(point));
    }
    let evened = |band: Vec<([f64; TERMS], f64)>| {
        let share = (band.len() as f64).sqrt().recip();
        band.into_iter().map(move |(terms, rating)| (terms.map(|term| term * share), rating * share))
    };
    let points = Vec::from_iter(bands.into_values().flat_map(evened));
    serde_json::to_string(&least_squares(&points).map(|weight| weight.round() as i32)[..])
}

/// Each row's rating, and what `weights`, the text that `fit` gives, make of it.
pub fn estimates(rows: impl Iterator<Item = Game>, weights: &str) -> serde_json::Result<Vec<(f64, f64)>> {
    let weights: Vec<f64> = serde_json::from_str(weights)?;
    Ok(rows.filter_map(|row| point_of(&row)).map(|(terms, rating)| (rating, estimate(&terms, &weights))).collect())
}
