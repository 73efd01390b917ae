//! Setting up a pattern of pieces to search for. It need be no position: a few pawns will do.

use super::Editor;
use crate::app::core::{Core, Reply, Request, TabId, command};
use crate::chess::Setup;

#[derive(Default)]
pub(super) struct PatternDraft {
    /// The last one that was set up, so that it can be changed and tried again.
    last: Setup,
    /// The tab whose editor is open for a pattern, and not for a position to play from.
    tab: Option<TabId>,
}

impl PatternDraft {
    pub fn is_open(&self, core: &Core) -> bool {
        self.tab == Some(core.tab.id)
    }

    pub fn settle(&mut self, core: &Core) {
        self.tab.take_if(|tab| *tab == core.tab.id && core.tab.activity.draft().is_none());
    }
}

impl Editor {
    pub(super) fn start_pattern(&mut self, core: &mut Core) -> Reply {
        // A position that was being set up is still work, and goes back on the shelf afterwards.
        if core.tab.unsaved_draft().is_some() {
            core.tab.start_editing();
            return core.say(format!("Your draft is back. {} looks for its pieces", core.label(super::FIND)));
        }
        self.pattern.tab = Some(core.tab.id);
        core.tab.edit_setup(self.pattern.last);
        let undo = core.label(command::UNDO);
        core.say(format!("Place only the pieces that matter. {undo} starts from the game's position"))
    }

    pub(super) fn find_pattern(&mut self, core: &mut Core) -> Reply {
        let board = core.tab.shown_setup().board;
        if board.occupied().is_empty() {
            return Err("Place a piece first: the games are those that have every piece on its square".into());
        }
        self.put_away(core);
        core.post(Request::FindPattern(board))
    }

    pub(super) fn leave_pattern(&mut self, core: &mut Core) -> Reply {
        if core.tab.view.hand.selected.take().is_some() {
            return core.say("Put it back");
        }
        self.put_away(core);
        core.say(format!("Back to the game. {} returns to the pattern", core.label(super::PATTERN)))
    }

    /// A pattern is no unsaved work, to be asked about on leaving.
    fn put_away(&mut self, core: &mut Core) {
        if self.pattern.is_open(core) {
            self.pattern.last = core.tab.shown_setup();
            core.tab.discard_draft();
        } else {
            core.tab.shelve_draft();
        }
    }
}
