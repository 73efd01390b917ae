//! Keeping the recovery file in step with unsaved work, and bringing such work back.

mod restoring;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::app::core::document::Revision;
use crate::app::core::{
    Command, CommandId, Core, Effect, Feature, Job, Pending, Reply, Tab, TabId, UnsavedWork, commands, need,
};
use crate::app::widgets::Tone;
use crate::chess::{Color, Setup};
use crate::storage::{Abandoned, Origin, Snapshot, TabSnapshot, Typing};

const RECOVER: CommandId = CommandId::new("recover");
/// A failed write is tried again after this long, though nothing has changed.
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// Writes the recovery file or, given nothing, removes it.
#[derive(Clone)]
pub(crate) struct KeepWork(pub Option<Snapshot>);

impl Job for KeepWork {
    type Progress = ();
    type Answer = ();
}

/// Looks for the work that other copies of the program left behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FindWork {
    TakeNewest,
    OnlyCount,
}

impl Job for FindWork {
    type Progress = ();
    type Answer = Abandoned;
}

#[derive(Default)]
pub(crate) struct Recovery {
    /// What the last write was asked to hold.
    kept: Stamp,
    /// The user has exited and discarded the work, so the file is to hold nothing.
    is_discarded: bool,
    writing: Option<Pending>,
    /// Why the last write failed.
    failure: Option<String>,
    retry_at: Option<Duration>,
    looking: Option<Pending>,
}

/// Tells one state of the unsaved work from another.
#[derive(Default, PartialEq)]
struct Stamp {
    tabs: Vec<TabStamp>,
    front: Option<TabId>,
    typing: Option<Typing>,
}

#[derive(PartialEq)]
struct TabStamp {
    revision: Revision,
    is_modified: bool,
    origin: Option<Origin>,
    draft: Option<Setup>,
    bottom_side: Color,
}

impl Feature for Recovery {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Files {
                RECOVER "Recover unsaved work that is waiting" Replaces Game [] need::nothing => Recovery::recover;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        // The file that is being taken over must not be overwritten before its work is in the tabs.
        if self.is_looking() {
            return Ok(());
        }
        let now = stamp(core);
        if now != self.kept {
            self.kept = now;
            self.write(core);
        } else if self.retry_at.is_some_and(|due| due <= core.now) {
            self.write(core);
        }
        Ok(())
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.is_looking()
    }

    fn deadline(&self, _: &Core) -> Option<Duration> {
        if self.is_looking() { None } else { self.retry_at }
    }
}

impl Recovery {
    pub fn is_looking(&self) -> bool {
        self.looking.as_ref().is_some_and(Pending::is_running)
    }

    /// Returns why there is unsaved work that is not in the recovery file, if there is.
    pub fn failure(&self) -> Option<&str> {
        if self.has_work() { self.failure.as_deref() } else { None }
    }

    /// Returns whether there is unsaved work that the recovery file should hold.
    fn has_work(&self) -> bool {
        !self.is_discarded && !self.kept.tabs.is_empty()
    }

    /// A disk that stays full is reported once, and then by the Moves pane's border.
    fn write(&mut self, core: &mut Core) {
        let job = KeepWork(self.has_work().then(|| snapshot(core)));
        (self.writing, self.retry_at) = (None, None);
        self.writing = Some(core.start(job, |recovery: &mut Recovery, core, outcome| {
            let was_failing = std::mem::replace(&mut core.is_unprotected, outcome.is_err());
            recovery.retry_at = outcome.is_err().then(|| core.now + RETRY_AFTER);
            recovery.failure = outcome.err();
            match (&recovery.failure, was_failing) {
                (Some(error), false) => Err(format!("Unsaved work is not protected, so save it: {error}").into()),
                (None, true) if recovery.has_work() => core.say_in(Tone::Good, "Unsaved work is protected again"),
                _ => Ok(()),
            }
        }));
    }

    /// Gives a write that has failed one last try, as the program ends.
    pub fn write_again(&mut self, core: &mut Core) -> Reply {
        if core.is_unprotected {
            self.write(core);
        }
        Ok(())
    }

    pub fn exit(&mut self, core: &mut Core, work: UnsavedWork) -> Reply {
        if work == UnsavedWork::Discarded {
            (self.kept, self.is_discarded) = (stamp(core), true);
            self.write(core);
        }
        core.emit(Effect::Quit);
        Ok(())
    }
}

/// Text that is being typed needs the tab that it is about, even if that is saved.
fn tabs_to_keep<'a>(core: &'a Core, typing: Option<&Typing>) -> impl Iterator<Item = &'a Tab> + use<'a> {
    let typed_in = typing.map(|_| core.tab.id);
    core.tabs().filter(move |tab| tab.has_unsaved_work() || Some(tab.id) == typed_in)
}

fn stamp(core: &Core) -> Stamp {
    let of_tab = |tab: &Tab| TabStamp {
        revision: tab.document.revision(),
        is_modified: tab.document.sheet().is_modified(),
        origin: tab.document.sheet().origin.clone(),
        draft: tab.unsaved_draft(),
        bottom_side: tab.view.bottom_side,
    };
    let typing = core.dialogs.typing();
    let tabs = tabs_to_keep(core, typing.as_ref()).map(of_tab).collect();
    let front = tabs_to_keep(core, typing.as_ref()).map(|tab| tab.id).find(|&id| id == core.tab.id);
    Stamp { tabs, front, typing }
}

fn snapshot(core: &Core) -> Snapshot {
    let of_tab = |tab: &Tab| TabSnapshot {
        document: tab.document.snapshot(),
        is_flipped: tab.view.bottom_side == Color::Black,
        draft: tab.unsaved_draft().map(|draft| draft.to_string()),
    };
    let typing = core.dialogs.typing();
    Snapshot {
        tabs: tabs_to_keep(core, typing.as_ref()).map(of_tab).collect(),
        front: tabs_to_keep(core, typing.as_ref()).position(|tab| tab.id == core.tab.id).unwrap_or(0),
        typing,
    }
}
