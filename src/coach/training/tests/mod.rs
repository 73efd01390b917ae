mod drills;
mod goals;
mod lessons;
mod schedule;

use std::sync::atomic::AtomicBool;

use super::*;
use crate::game::files::Problem;

const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";
/// After 1...Kh8, either rook mates.
const MATE: &str = "m1,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 a1a8,600,80,90,10,backRankMate mate mateIn1,,\n";
const FORK: &str = "f1,r4k2/5ppp/8/3N4/8/8/5PPP/6K1 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1100,80,90,10,fork short,,\n";

fn today() -> Day {
    Day::of("2026.03.09")
}

fn batch(text: &str, filter: &Filter, progress: &Progress) -> Result<Batch, Problem> {
    read_batch(text.as_bytes(), filter, progress, today(), &AtomicBool::new(false))
}

fn drills_with(text: &str, filter: &Filter, progress: &Progress) -> Vec<Exercise> {
    match batch(text, filter, progress).unwrap() {
        Batch::Drills { exercises, .. } => exercises,
        other => panic!("{other:?}"),
    }
}

fn drills(text: &str) -> Vec<Exercise> {
    drills_with(text, &Filter::default(), &Progress::default())
}
