//! Random keys, clicks, pastes, resizes and late replies, through `update` and `view`.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use ratatui::layout::{Position as Cell, Size};

use super::App;
use crate::app::document::SaveTicket;
use crate::app::files::{FileEffect, FileMsg};
use crate::app::{Effect, Gesture, Key, Model, Mouse, Msg, coach, commands, library, net, training, update};
use crate::game::Content;
use crate::runtime::workers::files::carry_out;
use crate::storage::{FileError, Folders, RealDisk};

const SESSIONS: u64 = 100;
const INPUTS_EACH: usize = 1000;
const PASTES: [&str; 7] = [
    "1. e4 d5 2. Bb5+ {[%csl Ra1][%cal Gg1f3] Early.} (2. exd5) *",
    "[White \"A\x1b[31m\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 4. Ba4 Nf6 *",
    "e4 e5",
    "8/8/8/8/8/8/8/K6k w - -",
    "White: Ka1",
    "\x1b[2J\n好",
    "4k3/P7/8/8/8/8/8/R3K2R w KQ -",
];
const GESTURES: [Gesture; 8] = [
    Gesture::Press,
    Gesture::Press,
    Gesture::Drag,
    Gesture::Release,
    Gesture::RightPress,
    Gesture::RightRelease,
    Gesture::Scroll(3),
    Gesture::Scroll(-3),
];

/// No worker runs. Effects wait in `asked`, to be answered late, out of order, twice or never.
struct Session {
    app: App,
    dice: Rng,
    asked: Vec<Effect>,
}

fn typed(lead: &[Key], text: &str) -> Vec<Msg> {
    lead.iter().copied().chain(text.chars().map(Key::Char)).chain([Key::Enter]).map(Msg::Key).collect()
}

impl Session {
    fn next_input(&mut self) -> Vec<Msg> {
        let (model, dice) = (&self.app.model, &mut self.dice);
        let command = dice.choice(Vec::from_iter(commands::all())).unwrap();
        vec![match dice.u8(..100) {
            0 => Msg::Resize(Size::new(dice.u16(..140), dice.u16(..45))),
            1 => Msg::Paste(dice.choice(PASTES).unwrap().into()),
            2..5 => Msg::Time(model.now + Duration::from_millis(dice.u64(..5000))),
            5..8 => library::any_reply(model, dice),
            8..11 => net::any_reply(model, dice),
            11..14 => return Vec::from_iter(coach::any_reply(model, dice)),
            14..17 => return Vec::from_iter(training::any_reply(model, dice)),
            17..25 => return Vec::from_iter(self.late_reply()),
            25..37 => {
                let cell = Cell::new(dice.u16(..=model.size.width), dice.u16(..=model.size.height));
                Msg::Mouse(Mouse { gesture: dice.choice(GESTURES).unwrap(), cell })
            }
            37..47 => {
                let position = model.document.position();
                let san = position.and_then(|position| Some(position.san(dice.choice(position.move_list())?)));
                return typed(&[Key::Esc], &san.unwrap_or_default());
            }
            47..51 => return typed(&[Key::Esc, Key::Char(':')], command.name),
            51..65 => Msg::Key(Key::Char(dice.choice(Vec::from_iter("abcdefgh12345678KQnrpO dy".chars())).unwrap())),
            _ => Msg::Key(dice.choice(command.default_keys).copied().unwrap_or(Key::Enter)),
        }]
    }

    fn late_reply(&mut self) -> Option<Msg> {
        match self.dice.choice(&self.asked)?.clone() {
            Effect::File(effect) => self.file_reply(effect).map(Msg::File),
            effect => super::engine::any_answer(&effect, &mut self.dice).map(Msg::Engine),
        }
    }

    /// Random typing can name any path, so only those in the session's own folder are touched.
    fn file_reply(&mut self, effect: FileEffect) -> Option<FileMsg> {
        let home = self.app.home.path();
        let is_ours = |path: &Path| path.starts_with(home) && path.parent().is_some_and(|up| up.starts_with(home));
        let refusal = |path: &Path| FileError::new(path, "Permission denied");
        match effect {
            FileEffect::Keep(_) => {
                Some(FileMsg::Kept(if self.dice.u8(..9) == 0 { Err("Full".into()) } else { Ok(()) }))
            }
            FileEffect::Recover { .. } => Some(FileMsg::Recovered(Box::default())),
            FileEffect::List(folder) if !folder.starts_with(home) => {
                Some(FileMsg::Listed { entries: Err(refusal(&folder)), folder })
            }
            FileEffect::Preview(path) if !is_ours(&path) => None,
            FileEffect::Open { job, path, .. } if !is_ours(&path) => {
                Some(FileMsg::Opened { job, outcome: Err(refusal(&path)) })
            }
            FileEffect::Save { job, target, .. } if !is_ours(target.path()) => {
                Some(FileMsg::Saved { job, outcome: Err(refusal(target.path()).into()) })
            }
            effect => carry_out(effect, &RealDisk, &Folders::under(home)),
        }
    }
}

/// Returns whether the session ended on a game whose start is known, and so was compared with it.
fn run_session(seed: u64) -> bool {
    let mut session = Session { app: App::new(), dice: Rng::with_seed(seed), asked: Vec::new() };
    session.app.write("a.pgn", PASTES[0]).write("b.pgn", [PASTES[1], PASTES[0]].join("\n\n"));
    session.app.model.settings.library.reference = Some("b.pgn".into());
    // Each sheet as it first came on the board; none if it came with edits already made.
    let mut starts: Vec<(SaveTicket, Option<Content>)> = Vec::new();
    let mut note_start = |model: &Model| {
        let document = &model.document;
        if !starts.iter().any(|start| document.shows_sheet_of(start.0)) {
            starts
                .push((document.save_ticket(), (!document.sheet().is_modified()).then(|| document.content().clone())));
        }
    };
    note_start(&session.app.model);
    for _ in 0..INPUTS_EACH {
        for msg in session.next_input() {
            session.asked.extend(update(&mut session.app.model, msg));
            session.asked.drain(..session.asked.len().saturating_sub(5));
            note_start(&session.app.model);
        }
        let model = &session.app.model;
        assert!(model.document.position().is_none_or(|position| position.to_setup().faults().is_empty()), "{seed}");
        assert!(session.app.buffer().content.iter().all(|cell| !cell.symbol().contains(char::is_control)), "{seed}");
    }
    training::leave(&mut session.app.model);
    let document = &mut session.app.model.document;
    while !document.undo().is_empty() {}
    let start = starts.into_iter().find(|start| document.shows_sheet_of(start.0)).and_then(|start| start.1);
    start.inspect(|start| assert!(document.content() == start, "seed {seed}")).is_some()
}

#[test]
fn a_hundred_thousand_random_inputs_break_nothing_and_are_all_undone() {
    let half = |first| (first..SESSIONS).step_by(2).filter(|&seed| run_session(seed)).count();
    let compared = std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        half(0) + odd.join().unwrap()
    });
    assert!(compared >= 70, "{compared}");
}
