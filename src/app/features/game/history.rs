//! Undo and redo.

use crate::app::core::{Core, Reply, clocks, command};
use crate::game::{GameResult, NodeId};
use crate::text::join_words;

pub(super) fn undo(core: &mut Core) -> Reply {
    let (was, labels) = (standing(core), core.tab.document.undo());
    clocks::rewind(core, was);
    let verb = if core.tab.document.is_taking_back() { "Stepped back over" } else { "Undid" };
    report(core, verb, labels, "Nothing to undo")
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
