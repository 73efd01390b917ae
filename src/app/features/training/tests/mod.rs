mod drills;
mod lessons;
mod puzzles;

use super::task::Task;
use crate::app::tests::App;

pub(crate) const REVIEWED: &str = include_str!("../../../../../tests/fixtures/progress/reviewed.pgn");
pub(crate) const PUZZLES: &str = "m1,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 a1a8,600,80,90,10,mate mateIn1,,\n\
    f1,r4k2/5ppp/8/3N4/8/8/5PPP/6K1 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1100,80,90,10,fork short,,\n";

impl App {
    /// Chooses a file to drill, which opens the form of the filter.
    pub(crate) fn train(&mut self, name: &str) -> &mut App {
        self.run("train").enter(name)
    }

    fn task(&self) -> &Task {
        &self.model.features.training.run.as_ref().unwrap().task
    }
}
