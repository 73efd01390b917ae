//! Undo and redo.

use crate::app::core::{Core, Reply, clocks, command};
use crate::app::widgets::Confirm;
use crate::game::{Content, GameResult, NodeId};
use crate::text::join_words;

pub(super) fn undo(core: &mut Core) -> Reply {
    if core.tab.document.awaits_first_move() {
        return undo_the_start(core);
    }
    let (was, labels) = (standing(core), core.tab.document.undo());
    clocks::rewind(core, was);
    let verb = if core.tab.document.is_taking_back() { "Stepped back over" } else { "Undid" };
    report(core, verb, labels, "Nothing to undo")
}

/// The computer's opening move is not the user's to take back. The game that was on the board before can return.
fn undo_the_start(core: &mut Core) -> Reply {
    let beneath = core.tab.document.sheet_beneath().filter(|sheet| match &**sheet.content() {
        Content::Game(game) => sheet.is_modified() || game.next(NodeId::ROOT).is_some(),
        Content::Free(_) => true,
    });
    if beneath.is_none() {
        return core.say("Nothing to undo: you have not moved yet");
    }
    let uncover = |core: &mut Core| {
        let labels = Vec::from_iter(core.tab.document.uncover());
        report(core, "Undid", labels, "Nothing to undo")
    };
    let question = Confirm::new("Undo", "You have not moved yet. Go back to the game before this one?");
    core.open(question.answer('y', "Yes, bring it back", uncover))
}

pub(super) fn redo(core: &mut Core) -> Reply {
    let (was, labels) = (standing(core), core.tab.document.redo());
    clocks::rewind(core, was);
    report(core, "Redid", labels, "Nothing to redo")
}

fn standing(core: &Core) -> (NodeId, GameResult) {
    core.tab.document.game().map_or((NodeId::ROOT, GameResult::Unfinished), |game| (game.end(), game.tags.result()))
}

fn report(core: &mut Core, verb: &str, labels: Vec<String>, nothing: &str) -> Reply {
    if labels.is_empty() {
        return core.say(nothing);
    }
    let mut words = format!("{verb} {}", join_words(labels, "and"));
    // A computer that moved at once would wipe out the redo, and make the next undo a race.
    let document = &mut core.tab.document;
    if document.position().is_some_and(|position| document.sheet().seats[position.turn()].level().is_some()) {
        document.sheet_mut().is_paused = true;
        words += &format!(". The computer waits: {} resumes", core.label(command::PAUSE));
    }
    core.say(words)
}
