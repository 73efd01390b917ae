//! The list of a file's games.

use std::path::PathBuf;

use ratatui::layout::Size;

use crate::app::files::{Intent, file_name, open_path};
use crate::app::overlays::{Dialog, Input, Outcome, Selection};
use crate::app::rich::{Row, Tone, key_hints};
use crate::app::{Action, JobId, Key};
use crate::storage::{GameSummary, Which};
use crate::text::counted;

pub(crate) struct GameList {
    pub(super) job: JobId,
    pub(super) games: Vec<GameSummary>,
    path: PathBuf,
    selection: Selection,
}

impl GameList {
    pub(super) fn new(job: JobId, path: PathBuf) -> GameList {
        GameList { job, games: Vec::new(), path, selection: Selection::default() }
    }
}

impl Dialog for GameList {
    fn title(&self) -> String {
        format!("{}: {}", file_name(&self.path), counted(self.games.len(), "game"))
    }

    fn size(&self, room: Size) -> Size {
        room
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let row = |index: usize| {
            let game = &self.games[index];
            let players = Row::of(Tone::Dim, format!("{:>5} ", index + 1))
                .add(Tone::Plain, format!("{} - {}", game.players.white, game.players.black));
            let row =
                players.spread(Row::of(Tone::Dim, format!("{} {:>7}", game.date, game.result)), size.width.into());
            if index == self.selection.index { row.selected(size.width.into()) } else { row }
        };
        self.selection.visible(self.games.len(), size.height.into()).map(row).collect()
    }

    fn hints(&self) -> Row {
        key_hints(&[("↑↓", "choose"), ("⏎", "open"), ("Esc", "close")])
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let (count, height) = (self.games.len(), size.height.into());
        let is_chosen = match input {
            Input::Key(Key::Esc) => return Outcome::Cancel,
            Input::Key(Key::Enter) => true,
            Input::Click(cell) => self.selection.click(cell.y.into(), count, height),
            _ => {
                self.selection.update(input, count, height);
                false
            }
        };
        let Some(game) = self.games.get(self.selection.index).filter(|_| is_chosen) else { return Outcome::Stay };
        let (path, intent) = (self.path.clone(), Intent::Game(Which::At(game.locator)));
        Outcome::Act(Action::new(move |model| open_path(model, path.clone(), intent)))
    }
}
