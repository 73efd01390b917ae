//! Random keys, clicks, pastes, resizes and late replies, through `update` and `view`.

use std::time::Duration;

use ratatui::layout::{Position as Cell, Size};

use super::{RandomRun, typed};
use crate::app::core::Tab;
use crate::app::core::document::{Document, SheetId};
use crate::app::{Gesture, Key, Mouse, Msg};
use crate::game::Content;
use crate::storage::{Snapshot, TabSnapshot};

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

fn next_input(run: &mut RandomRun) -> Vec<Msg> {
    let (core, dice) = (&run.app.model.core, &mut run.dice);
    let command = dice.choice(Vec::from_iter(core.commands.all())).unwrap();
    vec![match dice.u8(..100) {
        0 => Msg::Resize(Size::new(dice.u16(..140), dice.u16(..45))),
        1 => Msg::Paste(dice.choice(PASTES).unwrap().into()),
        2..5 => Msg::Time(core.now + Duration::from_millis(dice.u64(..5000))),
        5..25 => return run.any_reply(),
        25..37 => {
            let cell = Cell::new(dice.u16(..=core.size.width), dice.u16(..=core.size.height));
            Msg::Mouse(Mouse { gesture: dice.choice(GESTURES).unwrap(), cell })
        }
        37..47 => return run.any_legal_move(),
        47..51 => return typed(&[Key::Esc, Key::Char(':')], command.id.name()),
        51..65 => Msg::Key(Key::Char(dice.choice(Vec::from_iter("abcdefgh12345678KQnrpO dy".chars())).unwrap())),
        _ => Msg::Key(dice.choice(command.default_keys).copied().unwrap_or(Key::Enter)),
    }]
}

/// Returns the tab's document as it would come back from the recovery file.
fn recovered(tab: &Tab) -> Document {
    let tabs = vec![TabSnapshot { document: tab.document.snapshot(), is_flipped: false, draft: None }];
    let mut bytes = Vec::new();
    Snapshot { tabs, front: 0, typing: None }.write(&mut bytes).unwrap();
    Document::restored(Snapshot::read(&bytes).unwrap().tabs.remove(0).document)
}

/// Undoes every edit of the tab, and of its recovered twin in step with it.
fn undo_everything(tab: &mut Tab, seed: u64) {
    let (mut twin, document) = (recovered(tab), &mut tab.document);
    loop {
        assert!(document.content() == twin.content(), "seed {seed}");
        assert_eq!(document.sheet().is_modified(), twin.sheet().is_modified(), "seed {seed}");
        let undone = document.undo();
        assert_eq!(undone, twin.undo(), "seed {seed}");
        if undone.is_empty() {
            return;
        }
    }
}

/// Returns how many tabs ended on a game whose start is known, and so were compared with it.
fn run_session(seed: u64) -> usize {
    let mut run = RandomRun::new(seed);
    run.app.write("a.pgn", PASTES[0]).write("b.pgn", [PASTES[1], PASTES[0]].join("\n\n"));
    run.app.model.core.settings.library.reference = Some("b.pgn".into());
    // Each sheet as it first came on the board; none if it came with edits already made.
    let mut starts: Vec<(SheetId, Option<Content>)> = Vec::new();
    let mut note_start = |document: &Document| {
        if !starts.iter().any(|start| start.0 == document.sheet_id()) {
            starts.push((document.sheet_id(), (!document.sheet().is_modified()).then(|| document.content().clone())));
        }
    };
    note_start(&run.app.model.core.tab.document);
    for _ in 0..INPUTS_EACH {
        for msg in next_input(&mut run) {
            run.send(msg);
            note_start(&run.app.model.core.tab.document);
        }
        run.check_the_model(seed);
        run.check_the_screen(seed);
    }
    let (core, mut compared) = (&mut run.app.model.core, 0);
    for id in Vec::from_iter(core.tabs().map(|tab| tab.id)) {
        core.switch_to(id);
        undo_everything(&mut core.tab, seed);
        if let Some((_, Some(start))) = starts.iter().find(|start| start.0 == core.tab.document.sheet_id()) {
            assert!(core.tab.document.content() == start, "seed {seed}");
            compared += 1;
        }
    }
    compared
}

#[test]
fn a_hundred_thousand_random_inputs_break_nothing_and_are_all_undone() {
    let half = |first| (first..SESSIONS).step_by(2).map(run_session).sum::<usize>();
    let compared = std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        half(0) + odd.join().unwrap()
    });
    assert!(compared >= 70, "{compared}");
}
