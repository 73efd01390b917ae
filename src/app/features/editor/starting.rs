//! Going into the editor, and coming out of it to a game, a free board or what was there before.

use crate::app::core::document::Sheet;
use crate::app::core::{Core, Reply, command, dated};
use crate::app::widgets::{Page, Tone, paragraph};
use crate::chess::Setup;
use crate::game::{Content, EditKind};
use crate::notation::MalformedPosition;
use crate::text::counted;

pub(super) fn open(core: &mut Core) -> Reply {
    core.tab.start_editing();
    core.say(match core.tab.activity.draft() {
        Some(draft) if draft.is_changed() => "Your draft is back".into(),
        Some(draft) if draft.can_undo() => {
            format!("The board's position. Your draft lies under it ({})", core.label(command::UNDO))
        }
        _ => "Place pieces by their letters, K Q R B N P: capitals are White".into(),
    })
}

pub(super) fn leave(core: &mut Core) -> Reply {
    if core.tab.view.hand.selected.take().is_some() {
        return core.say("Put it back");
    }
    core.tab.shelve_draft();
    core.say(match core.tab.unsaved_draft() {
        Some(_) => format!("Back to the game. {} returns to your draft", core.label(command::SET_UP)),
        None => "Back to the game".into(),
    })
}

pub(super) fn play(core: &mut Core) -> Reply {
    let setup = core.tab.shown_setup();
    if core.tab.unsaved_draft().is_none() && core.tab.document.game().is_some() {
        return leave(core);
    }
    let faults = setup.faults();
    let Some(first) = faults.first() else {
        core.tab.discard_draft();
        return play_from(core, &setup);
    };
    // The panel has room for a few; more get a page.
    if faults.len() > 2 {
        let rows = faults.iter().flat_map(|fault| paragraph(Tone::Bad, &fault.to_string(), Page::WIDTH));
        core.open(Page::new(counted(faults.len(), "fault"), rows.collect()))?;
    }
    Err(format!("Play cannot start: {first}").into())
}

pub(super) fn play_free(core: &mut Core) -> Reply {
    let setup = core.tab.shown_setup();
    core.tab.discard_draft();
    free_board(core, Sheet::unsaved(Content::free(setup)))
}

pub(super) fn toggle_rules(core: &mut Core) -> Reply {
    let setup = core.tab.document.setup();
    match core.tab.document.content() {
        Content::Game(_) => free_board(core, Sheet::clean(Content::free(setup))),
        Content::Free(_) => play_from(core, &setup).or_else(|_| open(core)),
    }
}

/// Starts a game from `setup` if the rules allow it.
fn play_from(core: &mut Core, setup: &Setup) -> Reply {
    let start = setup.validate().map_err(|faults| MalformedPosition::from_faults(&faults))?;
    let game = dated(start, setup.variant(), &core.today);
    core.tab.lay(EditKind::Cover, "the new position", Sheet::unsaved(Content::Game(game)));
    core.say(format!("{} to move. {} adds a computer or a clock", start.turn(), core.label(command::PLAY_ON)))
}

fn free_board(core: &mut Core, sheet: Sheet) -> Reply {
    core.tab.lay(EditKind::Cover, "the free board", sheet);
    core.say("The rules are off: any piece goes to any square")
}
