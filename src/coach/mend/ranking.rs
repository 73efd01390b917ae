//! Ordering the legal readings by how sensible their games are, and putting each into words.

use std::collections::{BTreeMap, HashMap};

use super::Repair;
use super::clues::Clues;
use super::search::{CorrectedSheet, move_of};
use super::slip::{Misreading, SheetMove};
use super::word::{WrittenWord, step};
use crate::chess::{Move, Position};
use crate::engine::human::{self, Recent};
use crate::text::{capitalized, excerpt, join_words};

/// More than the usual number are offered only if each has a chance of one in a hundred.
const USUAL_REPAIRS: usize = 3;
const MOST_REPAIRS: usize = 8;
/// Positions whose moves may be weighed in all.
const BUDGET: usize = 50_000;
/// A reading is given up once it trails the best by this much at the same written move.
const HOPELESS: f32 = 22.0;
/// A repair this much less likely than the best is not offered.
const NEGLIGIBLE: f32 = 12.0;

struct Ranker<'a> {
    start: Position,
    words: &'a [WrittenWord<'a>],
    surprises: HashMap<(u64, Recent), Vec<(Move, f32)>>,
    /// The running cost of the best reading so far at each written move, and its total.
    pace: Vec<f32>,
    best: f32,
}

impl Ranker<'_> {
    /// The whole cost of `reading`, and the hash of the board that it ends with.
    fn weigh(&mut self, reading: &CorrectedSheet) -> Option<(f32, u64)> {
        let (mut position, mut recent, mut cost) = (self.start, Recent::NONE, reading.cost);
        let mut pace = vec![f32::INFINITY; self.words.len()];
        for &entry in &reading.entries {
            let Some(mv) = move_of(entry, self.words, &position) else { continue };
            let known = self.surprises.entry((position.hash(), recent));
            let surprises = known.or_insert_with(|| human::surprises(&position, recent).collect());
            // A pass is not among them, and costs nothing.
            cost += surprises.iter().find(|&&(legal, _)| legal == mv).map_or(0.0, |&(_, surprise)| surprise);
            (position, recent) = (step(&position, mv), recent.then(mv));
            if let SheetMove::Written(index) = entry {
                pace[index] = cost;
                if cost > self.pace[index] + HOPELESS {
                    return None;
                }
            }
        }
        if cost < self.best {
            (self.best, self.pace) = (cost, pace);
        }
        Some((cost, position.board().hash()))
    }
}

/// Readings that end with the same board count together, and the likeliest of them speaks for all.
pub(super) fn best(
    start: Position,
    words: &[WrittenWord],
    clues: &Clues,
    mut readings: Vec<CorrectedSheet>,
) -> Vec<Repair> {
    let (pace, surprises) = (vec![f32::INFINITY; words.len()], HashMap::new());
    let mut judge = Ranker { start, words, surprises, pace, best: f32::INFINITY };
    readings.sort_by_cached_key(|reading| (reading.estimate() * 100.0) as i64);
    let mut outcomes: BTreeMap<u64, Vec<(f32, &CorrectedSheet)>> = BTreeMap::new();
    for reading in &readings {
        if judge.surprises.len() > BUDGET {
            break;
        }
        if let Some((cost, board)) = judge.weigh(reading) {
            outcomes.entry(board).or_default().push((cost, reading));
        }
    }
    let mut ranked: Vec<(f32, &CorrectedSheet)> = Vec::new();
    for members in outcomes.values() {
        let likelihood = members.iter().map(|member| (judge.best - member.0).exp()).sum();
        ranked.extend(members.iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|member| (likelihood, member.1)));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let total: f32 = ranked.iter().map(|outcome| outcome.0).sum();
    ranked.retain(|outcome| outcome.0 > (-NEGLIGIBLE).exp());
    let likely = ranked.iter().filter(|outcome| outcome.0 >= total / 100.0).count();
    ranked.truncate(likely.clamp(USUAL_REPAIRS, MOST_REPAIRS));
    ranked.into_iter().map(|(likelihood, reading)| repair(start, words, clues, reading, likelihood / total)).collect()
}

fn repair(start: Position, words: &[WrittenWord], clues: &Clues, reading: &CorrectedSheet, share: f32) -> Repair {
    let (mut position, mut moves, mut sources, mut slips) = (start, Vec::new(), Vec::new(), Vec::new());
    let mut rest = &reading.entries[..];
    while !rest.is_empty() {
        let (run, later) = rest.split_at(run_length(rest));
        let (before, first) = (position, moves.len());
        for &entry in run {
            if let Some(mv) = move_of(entry, words, &position) {
                position = step(&position, mv);
                moves.push(mv);
                sources.push(match entry {
                    SheetMove::Written(index) | SheetMove::Moved(index) | SheetMove::Corrected(index, ..) => {
                        Some(index)
                    }
                    SheetMove::Inserted(_) | SheetMove::Dropped(_) => None,
                });
            }
        }
        slips.extend(describe(run, words, clues, &before, &moves[first..]));
        rest = later;
    }
    if slips.is_empty() && !clues.gaps.is_empty() {
        slips.push("keep the moves as written, and take the move numbers to be wrong".into());
    } else if slips.is_empty() {
        slips.push("only the spelling is at fault, such as b for B, the bishop".into());
    }
    let untouched = reading.entries.iter().take_while(|entry| matches!(entry, SheetMove::Written(_))).count();
    let (description, percent) = (capitalized(&slips.join("; ")), (share * 100.0).round() as u8);
    Repair { description, moves, percent, sources, untouched }
}

/// How many of the first entries belong to one slip.
fn run_length(entries: &[SheetMove]) -> usize {
    match entries {
        [SheetMove::Moved(later), SheetMove::Written(_), SheetMove::Moved(earlier), ..] if *later == earlier + 2 => 3,
        [SheetMove::Written(_) | SheetMove::Corrected(..), ..] => 1,
        _ => entries.iter().take_while(|it| std::mem::discriminant(*it) == std::mem::discriminant(&entries[0])).count(),
    }
}

/// `moves` are what the entries of `run` play from `before`.
fn describe(
    run: &[SheetMove],
    words: &[WrittenWord],
    clues: &Clues,
    before: &Position,
    moves: &[Move],
) -> Option<String> {
    let number = format!("{}{}", before.move_number(), before.turn().pick(".", "..."));
    let line = before.numbered_line(moves);
    Some(match *run.first()? {
        SheetMove::Written(_) => return None,
        SheetMove::Corrected(index, mv, misreading) => {
            let (text, san) = (excerpt(words[index].text), before.san(mv));
            match misreading.words(mv) {
                Some(why) => format!("{number}{text} should be {san} ({why})"),
                None if misreading == Misreading::Unreadable => format!("\"{text}\" should be {line}"),
                None => format!("{number}{text} should be {san}"),
            }
        }
        SheetMove::Inserted(_) => format!("{line} {} left out", if run.len() == 1 { "was" } else { "were" }),
        SheetMove::Moved(_) => format!("the order should be {line}"),
        SheetMove::Dropped(first) => {
            let texts = words[first..].iter().take(run.len()).map(|word| format!("\"{}\"", excerpt(word.text)));
            let is_doubled = words[first.saturating_sub(2)..first].iter().any(|it| it.meaning == words[first].meaning);
            let verb = if run.len() == 1 { "was" } else { "were" };
            let what = if clues.result_signals.contains(&first) && first + run.len() == words.len() {
                "never played (the kings were set in the centre to show the result)"
            } else if is_doubled {
                "written twice"
            } else {
                "never played"
            };
            format!("{} at move {} {verb} {what}", join_words(texts, "and"), before.move_number())
        }
    })
}
