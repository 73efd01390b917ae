mod drills;
mod lessons;
mod random;
mod repairs;

use super::session::Task;
use crate::app::tests::App;

impl App {
    fn task(&self) -> &Task {
        &self.model.training.session.as_ref().unwrap().task
    }

    /// What the first panel shows, on one line.
    fn panel_text(&self) -> String {
        let area = crate::app::layout::inside(crate::app::layout::layout(&self.model).panels[0]);
        let buffer = self.buffer();
        let rows = area.rows().map(|row| row.positions().map(|cell| buffer[cell].symbol()).collect::<String>());
        rows.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn tells(&mut self, words: &str) -> &mut App {
        assert!(self.panel_text().contains(words), "not in the panel: {words}\n{}", self.screen());
        self
    }
}
