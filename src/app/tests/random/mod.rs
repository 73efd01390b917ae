//! Random input, among random and late replies. No worker runs: each job is answered here, out of order, twice or never.

mod coaching;
mod everything;
mod library;
mod replies;

use std::time::Duration;

use fastrand::Rng;
use ratatui::layout::{Position as Cell, Size};

use super::App;
use crate::app::core::{Activity, JobOrder};
use crate::app::{Effect, Gesture, Key, Mouse, Msg, update};

/// The jobs that can still be answered are the newest few.
const JOBS_REMEMBERED: usize = 6;

pub(crate) struct RandomRun {
    pub app: App,
    pub dice: Rng,
    pub asked: Vec<JobOrder>,
}

pub(crate) fn typed(lead: &[Key], text: &str) -> Vec<Msg> {
    lead.iter().copied().chain(text.chars().map(Key::Char)).chain([Key::Enter]).map(Msg::Key).collect()
}

impl RandomRun {
    pub fn new(seed: u64) -> RandomRun {
        RandomRun { app: App::new(), dice: Rng::with_seed(seed), asked: Vec::new() }
    }

    pub fn send(&mut self, msg: Msg) {
        for effect in update(&mut self.app.model, msg) {
            if let Effect::Start(order) = effect {
                self.asked.retain(|older| older.name != order.name || self.dice.u8(..8) == 0);
                self.asked.push(order);
            }
        }
        self.asked.drain(..self.asked.len().saturating_sub(JOBS_REMEMBERED));
    }

    /// Returns what the worker of one of the jobs might send.
    pub fn any_reply(&mut self) -> Vec<Msg> {
        let Some(order) = self.dice.choice(&self.asked) else { return Vec::new() };
        Vec::from_iter(replies::any_reply(order, &self.app, &mut self.dice))
    }

    pub fn any_legal_move(&mut self) -> Vec<Msg> {
        let position = self.app.model.core.tab.document.position();
        let san = position.and_then(|position| Some(position.san(self.dice.choice(position.move_list())?)));
        typed(&[Key::Esc], &san.unwrap_or_default())
    }

    /// Returns a key, a click, a resize, some time, a legal move, or one of `commands`.
    pub fn any_input(&mut self, commands: &[&str]) -> Vec<Msg> {
        use Key::{Char, Ctrl, Down, End, Enter, Esc, Home, Left, PageDown, Right, Tab, Up};
        let (core, dice) = (&self.app.model.core, &mut self.dice);
        let keys = [Enter, Enter, Esc, Tab, Up, Down, Left, Right, Home, End, PageDown];
        let keys = keys.into_iter().chain("ydru,.[]LX)".chars().map(Char)).chain("flrteapxw".chars().map(Ctrl));
        let cell = Cell::new(dice.u16(..=core.size.width), dice.u16(..=core.size.height));
        match dice.u8(..100) {
            0 => vec![Msg::Resize(Size::new(dice.u16(..170), dice.u16(..50)))],
            1..6 => vec![Msg::Time(core.now + Duration::from_millis(dice.u64(..4000)))],
            6..16 => vec![Msg::Mouse(Mouse { gesture: Gesture::Press, cell })],
            16..36 => self.any_legal_move(),
            36..46 => typed(&[Esc, Char(':')], commands[dice.usize(..commands.len())]),
            _ => Vec::from_iter(dice.choice(keys.collect::<Vec<_>>()).map(Msg::Key)),
        }
    }

    #[track_caller]
    pub fn check_the_model(&self, seed: u64) {
        let (model, tab) = (&self.app.model, &self.app.model.core.tab);
        assert!(tab.document.position().is_none_or(|position| position.to_setup().faults().is_empty()), "seed {seed}");
        assert!(model.deadline().is_none_or(|at| at > model.core.now), "seed {seed}: a deadline has passed");
        let exercises = model.core.tabs().filter(|tab| matches!(tab.activity, Activity::Exercising)).count();
        assert!(exercises <= 1, "seed {seed}");
    }

    #[track_caller]
    pub fn check_the_screen(&self, seed: u64) {
        assert!(self.app.buffer().content.iter().all(|cell| !cell.symbol().contains(char::is_control)), "seed {seed}");
    }
}
