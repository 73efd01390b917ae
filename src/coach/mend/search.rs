//! Finding the readings of a sheet that are legal to the end.
//!
//! Every single correction at or before the illegal move is tried. Those that get further but not to the end are
//! corrected again, the most promising first, until the budget is spent.

use std::collections::HashSet;

use super::clues::Clues;
use super::long_gap::likely_runs;
use super::slip::{self, SheetMove};
use super::word::{Style, WrittenWord, step};
use crate::chess::{Move, Position};

const MOST_SLIPS: usize = 4;
/// Moves that may be played in all.
const BUDGET: u64 = 12_000_000;
/// How many half-moves before the illegal one a slip is looked for.
const REACH: usize = 200;
/// A reading that costs this much more than the best is not worth ranking.
const MARGIN: f32 = 18.0;
const MOST_KEPT: usize = 20_000;
/// Stands in for the surprise of an inserted move until the ranking measures it.
const USUAL_SURPRISE: f32 = 2.5;
/// What each further half-move that can be played is worth to an unfinished reading.
const PROGRESS: f32 = 0.6;

/// A sheet with some corrections.
#[derive(Clone)]
pub(super) struct CorrectedSheet {
    pub entries: Vec<SheetMove>,
    /// Of the slips alone.
    slips_cost: f32,
    slips: usize,
    /// Of the slips, and of the marks as far as the reading is legal.
    pub cost: f32,
    /// How many entries are left from the first illegal one on.
    unread: usize,
}

impl CorrectedSheet {
    /// The cost with a guess at what the ranking will add.
    pub fn estimate(&self) -> f32 {
        let inserted = self.entries.iter().filter(|entry| matches!(entry, SheetMove::Inserted(_))).count();
        self.cost + USUAL_SURPRISE * inserted as f32
    }

    fn promise(&self) -> f32 {
        self.estimate() + PROGRESS * self.unread as f32
    }
}

/// The move of an entry that is not dropped, if it is legal.
pub(super) fn move_of(entry: SheetMove, words: &[WrittenWord], position: &Position) -> Option<Move> {
    match entry {
        SheetMove::Written(index) | SheetMove::Moved(index) => words[index].resolve(position),
        SheetMove::Corrected(_, mv, _) | SheetMove::Inserted(mv) => position.is_legal(mv).then_some(mv),
        SheetMove::Dropped(_) => None,
    }
}

struct Search<'a> {
    start: Position,
    words: &'a [WrittenWord<'a>],
    clues: &'a Clues,
    style: Style,
    work: u64,
    whole: Vec<CorrectedSheet>,
    /// The least estimate among `whole`.
    best: f32,
    unfinished: Vec<CorrectedSheet>,
}

/// Where a correction is being tried.
struct CorrectionPoint<'a> {
    reading: &'a CorrectedSheet,
    at: usize,
    position: Position,
    marks_before: f32,
}

pub(super) fn readings(start: Position, words: &[WrittenWord], clues: &Clues) -> Vec<CorrectedSheet> {
    let (style, whole, unfinished) = (Style::of(words), Vec::new(), Vec::new());
    let mut search = Search { start, words, clues, style, work: 0, whole, best: f32::INFINITY, unfinished };
    let entries: Vec<SheetMove> = (0..words.len()).map(SheetMove::Written).collect();
    let unread = entries.len() - search.legal_length(start, entries.iter());
    let cost = clues.cost_of_gaps();
    let as_written = CorrectedSheet { entries, slips_cost: cost, slips: 0, cost, unread };
    if unread == 0 {
        search.fill_gaps(as_written);
    } else {
        search.unfinished.push(as_written);
    }
    let mut tried = HashSet::new();
    while let Some(reading) = search.most_promising() {
        if tried.insert(search.dead_end(&reading)) {
            search.correct(&reading);
        }
    }
    let limit = search.best + MARGIN;
    search.whole.retain(|reading| reading.estimate() < limit);
    // One reading may have been reached as several kinds of slip, of which the likeliest counts.
    search.whole.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut seen = HashSet::new();
    search.whole.retain(|reading| seen.insert(reading.entries.clone()));
    search.whole
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        self.work > BUDGET
    }

    fn most_promising(&mut self) -> Option<CorrectedSheet> {
        // One more slip must leave it a chance against the best whole reading.
        let limit = self.best + MARGIN / 3.0 - slip::SLIP;
        self.unfinished.retain(|reading| reading.estimate() < limit);
        self.unfinished.sort_by_cached_key(|reading| (reading.promise() * 100.0) as i64);
        self.unfinished.truncate(MOST_KEPT / 100);
        (!self.unfinished.is_empty() && !self.is_spent()).then(|| self.unfinished.remove(0))
    }

    /// Readings that stick at the same word in the same position have the same future.
    fn dead_end(&self, reading: &CorrectedSheet) -> (u64, usize) {
        let legal = &reading.entries[..reading.entries.len() - reading.unread];
        let play = |position: Position, &entry: &SheetMove| {
            move_of(entry, self.words, &position).map_or(position, |mv| step(&position, mv))
        };
        (legal.iter().fold(self.start, play).hash(), reading.unread)
    }

    /// How many of `entries` can be played.
    fn legal_length<'e>(&mut self, mut position: Position, entries: impl Iterator<Item = &'e SheetMove>) -> usize {
        let mut length = 0;
        for &entry in entries {
            if !matches!(entry, SheetMove::Dropped(_)) {
                let Some(mv) = move_of(entry, self.words, &position) else { break };
                position = step(&position, mv);
            }
            length += 1;
        }
        self.work += length as u64 + 1;
        length
    }

    /// Plays a legal entry, and gives the cost of its marks.
    fn play(&self, entry: SheetMove, position: &mut Position) -> f32 {
        let Some(mv) = move_of(entry, self.words, position) else { return 0.0 };
        let before = std::mem::replace(position, step(position, mv));
        match entry {
            SheetMove::Written(index) | SheetMove::Moved(index) => {
                self.style.disagreement(&self.words[index], &before, mv, position)
            }
            _ => 0.0,
        }
    }

    /// Each place of `reading` up to its first illegal move.
    fn sites<'r>(&self, reading: &'r CorrectedSheet) -> Vec<CorrectionPoint<'r>> {
        let illegal = reading.entries.len() - reading.unread;
        let (mut position, mut marks_before, mut sites) = (self.start, 0.0, Vec::new());
        for (at, &entry) in reading.entries.iter().enumerate().take(illegal + 1) {
            sites.push(CorrectionPoint { reading, at, position, marks_before });
            marks_before += self.play(entry, &mut position);
        }
        sites
    }

    /// Every move of `reading` is legal, so either only its spelling or numbers are at fault, or a gap hides moves.
    fn fill_gaps(&mut self, mut reading: CorrectedSheet) {
        let sites = self.sites(&reading);
        let marks = sites.last().map_or(0.0, |site| site.marks_before);
        for site in &sites {
            if self.clues.missing_before(site.at) == Some(2) {
                self.insert_pairs(site);
            }
            self.insert_run(site);
        }
        reading.cost += marks;
        self.best = self.best.min(reading.cost);
        self.whole.push(reading);
    }

    /// Tries every single correction that could cure the first illegal move of `reading`.
    fn correct(&mut self, reading: &CorrectedSheet) {
        let sites = self.sites(reading);
        // The nearest sites first, and the costly pairs last, in case the budget runs out.
        let sites = || sites.iter().rev().take(REACH);
        for site in sites() {
            self.change_words(site);
            if reading.slips == 0 {
                self.insert_run(site);
            }
        }
        for site in sites() {
            self.insert_pairs(site);
        }
    }

    fn change_words(&mut self, site: &CorrectionPoint) {
        let entries = &site.reading.entries;
        let written = |at: usize| match entries.get(at) {
            Some(&SheetMove::Written(index)) => Some(index),
            _ => None,
        };
        if self.is_spent() {
            return;
        }
        let Some(first) = written(site.at) else { return };
        let (words, word) = (self.words, &self.words[first]);
        let as_written = word.resolve(&site.position);
        for mv in site.position.move_list() {
            self.attempt(site, 0, &[SheetMove::Inserted(mv)], slip::SKIPPED);
            if Some(mv) != as_written {
                let (misreading, cost) = slip::misreading(word, &site.position, mv);
                self.attempt(site, 1, &[SheetMove::Corrected(first, mv, misreading)], cost);
            }
        }
        let signals = self.clues.result_signals.clone();
        if signals.contains(&first)
            && entries[site.at..].iter().copied().eq((first..signals.end).map(SheetMove::Written))
        {
            let dropped: Vec<SheetMove> = (first..signals.end).map(SheetMove::Dropped).collect();
            self.attempt(site, dropped.len(), &dropped, slip::SIGNAL * dropped.len() as f32 - slip::SLIP);
        }
        let repeats = |index: usize, back: usize| index >= back && words[index - back].meaning == words[index].meaning;
        let cost = if repeats(first, 1) || repeats(first, 2) { slip::DOUBLED } else { slip::STRAY };
        self.attempt(site, 1, &[SheetMove::Dropped(first)], cost);

        let Some(second) = written(site.at + 1) else { return };
        let cost = if repeats(first, 2) && repeats(second, 2) { slip::DOUBLED } else { 2.0 * slip::STRAY };
        self.attempt(site, 2, &[SheetMove::Dropped(first), SheetMove::Dropped(second)], cost);
        self.attempt(site, 2, &[second, first].map(SheetMove::Moved), slip::SWAPPED);

        let Some(third) = written(site.at + 2) else { return };
        self.attempt(
            site,
            3,
            &[SheetMove::Moved(third), SheetMove::Written(second), SheetMove::Moved(first)],
            slip::SWAPPED,
        );
        if let Some(fourth) = written(site.at + 3) {
            self.attempt(site, 4, &[third, fourth, first, second].map(SheetMove::Moved), slip::SWAPPED);
        }
    }

    fn insert_pairs(&mut self, site: &CorrectionPoint) {
        for first in site.position.move_list() {
            if self.is_spent() {
                return;
            }
            for second in site.position.after(first).move_list() {
                self.attempt(site, 0, &[first, second].map(SheetMove::Inserted), slip::SKIPPED);
            }
        }
    }

    /// Fills a gap of more than two half-moves. No entry of the site's reading may have been corrected yet.
    fn insert_run(&mut self, site: &CorrectionPoint) {
        /// What guessing one half-move counts for against the budget.
        const WORK: u64 = 250_000;
        let Some(missing @ 3..) = self.clues.missing_before(site.at) else { return };
        if self.is_spent() {
            return;
        }
        self.work += WORK * missing as u64;
        for run in likely_runs(site.position, missing) {
            self.attempt(site, 0, &Vec::from_iter(run.into_iter().map(SheetMove::Inserted)), slip::SKIPPED);
        }
    }

    /// Puts `new` in place of `replaced` entries at the site, and keeps the result if it reads further.
    fn attempt(&mut self, site: &CorrectionPoint, replaced: usize, new: &[SheetMove], cost: f32) {
        let old = site.reading;
        let slips_cost = old.slips_cost + slip::SLIP + cost - self.clues.refund(&old.entries, site.at, new);
        if slips_cost + site.marks_before > self.best + MARGIN {
            return;
        }
        let rest = &old.entries[site.at + replaced..];
        let length = self.legal_length(site.position, new.iter().chain(rest));
        let unread = new.len() + rest.len() - length;
        let may_go_on = old.slips + 1 < MOST_SLIPS && unread < old.unread && length >= new.len();
        if unread > 0 && !may_go_on {
            return;
        }
        let mut position = site.position;
        let marks: f32 = new.iter().chain(rest).take(length).map(|&entry| self.play(entry, &mut position)).sum();
        let entries = [&old.entries[..site.at], new, rest].concat();
        self.work += (2 * length + entries.len() / 4) as u64;
        let cost = slips_cost + site.marks_before + marks;
        let reading = CorrectedSheet { entries, slips_cost, slips: old.slips + 1, cost, unread };
        if unread == 0 {
            self.best = self.best.min(reading.estimate());
            keep(&mut self.whole, reading, CorrectedSheet::estimate);
        } else {
            keep(&mut self.unfinished, reading, CorrectedSheet::promise);
        }
    }
}

/// Adds `reading`, and drops the worse half of a list that has grown too long.
fn keep(readings: &mut Vec<CorrectedSheet>, reading: CorrectedSheet, cost: fn(&CorrectedSheet) -> f32) {
    readings.push(reading);
    if readings.len() > MOST_KEPT {
        readings.sort_by_cached_key(|reading| (cost(reading) * 100.0) as i64);
        readings.truncate(MOST_KEPT / 2);
    }
}
