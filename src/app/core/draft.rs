//! A position that is being set up, with an undo of its own.

use super::{Activity, Hand, Tab};
use crate::chess::Setup;

pub(crate) struct Draft {
    setup: Setup,
    /// What was on the board when the draft began.
    started_from: Setup,
    earlier: Vec<Setup>,
    later: Vec<Setup>,
}

impl Draft {
    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn is_changed(&self) -> bool {
        self.setup != self.started_from
    }

    /// Puts `setup` on the board as one undoable step.
    pub fn replace(&mut self, setup: Setup) {
        if setup != self.setup {
            self.earlier.push(std::mem::replace(&mut self.setup, setup));
            self.later.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Returns false if there was nothing to undo.
    pub fn undo(&mut self) -> bool {
        let Some(setup) = self.earlier.pop() else { return false };
        self.later.push(std::mem::replace(&mut self.setup, setup));
        true
    }

    /// Returns false if there was nothing to redo.
    pub fn redo(&mut self) -> bool {
        let Some(setup) = self.later.pop() else { return false };
        self.earlier.push(std::mem::replace(&mut self.setup, setup));
        true
    }
}

impl Tab {
    /// Starts setting up from the position on the board, unless that is under way. A shelved draft of that position
    /// comes back, and a draft of another lies one undo away.
    pub fn start_editing(&mut self) {
        if self.activity.draft().is_some() {
            return;
        }
        let setup = self.document.setup();
        let draft = match self.shelved_draft.take() {
            Some(shelved) if shelved.started_from == setup => shelved,
            shelved => {
                let earlier = shelved.iter().map(|shelved| shelved.setup).collect();
                Box::new(Draft { setup, started_from: setup, earlier, later: Vec::new() })
            }
        };
        self.activity = Activity::Editing(draft);
        self.view.hand = Hand::default();
        self.view.entry.clear();
    }

    /// Puts `setup` in the editor as one undoable step.
    pub fn edit_setup(&mut self, setup: Setup) {
        self.start_editing();
        if let Some(draft) = self.activity.draft_mut() {
            draft.replace(setup);
        }
    }

    /// Goes back to the game, and keeps the draft if it holds any work.
    pub fn shelve_draft(&mut self) {
        match std::mem::replace(&mut self.activity, Activity::Studying) {
            Activity::Editing(draft) => self.shelved_draft = Some(draft).filter(|draft| draft.is_changed()),
            other => self.activity = other,
        }
    }

    pub fn discard_draft(&mut self) {
        self.shelve_draft();
        self.shelved_draft = None;
    }

    /// Returns the arrangement that is being set up or was left for later, if it holds any work.
    pub fn unsaved_draft(&self) -> Option<Setup> {
        let draft = self.activity.draft().or(self.shelved_draft.as_deref())?;
        draft.is_changed().then_some(draft.setup)
    }
}
