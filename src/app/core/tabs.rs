//! The row of tabs. There is always one in front, so no code has to ask whether there is.

use super::document::{SaveTicket, SheetId};
use super::{Core, Reply, Tab, TabId, blank_document};
use crate::storage::Origin;

/// The tabs on either side of the one in front, from left to right.
#[derive(Default)]
pub(super) struct OtherTabs {
    left: Vec<Tab>,
    right: Vec<Tab>,
}

/// When a new tab may take the place of the one in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reuse {
    Never,
    /// The tab in front has no moves and no file.
    IfBlank,
    /// The tab in front has no unsaved work.
    IfSaved,
}

impl Core {
    /// Returns every tab, from left to right.
    pub fn tabs(&self) -> impl Iterator<Item = &Tab> {
        self.other_tabs.left.iter().chain([&self.tab]).chain(&self.other_tabs.right)
    }

    pub(super) fn tabs_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.other_tabs.left.iter_mut().chain([&mut self.tab]).chain(&mut self.other_tabs.right)
    }

    pub fn tab_count(&self) -> usize {
        self.other_tabs.left.len() + 1 + self.other_tabs.right.len()
    }

    /// Returns the place of the tab in front, from 0.
    pub fn tab_index(&self) -> usize {
        self.other_tabs.left.len()
    }

    /// Returns the number that the strip shows for a tab. It changes when tabs to its left open or close.
    pub fn tab_number(&self, id: TabId) -> Option<usize> {
        self.tabs().position(|tab| tab.id == id).map(|index| index + 1)
    }

    pub fn find_tab(&self, id: TabId) -> Option<&Tab> {
        self.tabs().find(|tab| tab.id == id)
    }

    /// Returns the tab that has this sheet on its board.
    pub fn tab_showing(&self, sheet: SheetId) -> Option<TabId> {
        self.tabs().find(|tab| tab.document.sheet_id() == sheet).map(|tab| tab.id)
    }

    /// Brings a tab to the front. Returns false if it has been closed.
    pub fn switch_to(&mut self, id: TabId) -> bool {
        let Some(index) = self.tabs().position(|tab| tab.id == id) else { return false };
        let OtherTabs { left, right } = &mut self.other_tabs;
        while left.len() > index
            && let Some(tab) = left.pop()
        {
            right.insert(0, std::mem::replace(&mut self.tab, tab));
        }
        while left.len() < index {
            left.push(std::mem::replace(&mut self.tab, right.remove(0)));
        }
        true
    }

    /// Says which tab is in front.
    pub fn announce_tab(&mut self) -> Reply {
        let unsaved = if self.tab.has_unsaved_work() { ", unsaved" } else { "" };
        self.say(format!("Tab {} of {}: {}{unsaved}", self.tab_index() + 1, self.tab_count(), self.tab.name()))
    }

    /// Runs `work` as if that tab were in front, for news that belongs to it. Returns none if it has been closed.
    pub fn in_tab<T>(&mut self, id: TabId, work: impl FnOnce(&mut Core) -> T) -> Option<T> {
        let front = self.tab.id;
        if !self.switch_to(id) {
            return None;
        }
        let outcome = work(self);
        self.switch_to(front);
        Some(outcome)
    }

    /// Puts `tab` in front: in place of the one that is there if `reuse` allows, and otherwise to its right.
    pub fn open_tab(&mut self, tab: Tab, reuse: Reuse) {
        self.close_dialogs(None);
        let is_spare = match reuse {
            _ if self.tab.activity.keeps_its_tab() => false,
            Reuse::Never => false,
            Reuse::IfBlank => self.tab.is_blank(),
            Reuse::IfSaved => !self.tab.has_unsaved_work(),
        };
        let old = std::mem::replace(&mut self.tab, tab);
        if !is_spare {
            self.other_tabs.left.push(old);
        }
    }

    /// Closes a tab with whatever is in it. Its left neighbour comes forward; the last tab gives way to a blank one.
    pub fn close_tab(&mut self, id: TabId) {
        let OtherTabs { left, right } = &mut self.other_tabs;
        left.retain(|tab| tab.id != id);
        right.retain(|tab| tab.id != id);
        if self.tab.id == id {
            self.tab = match left.pop() {
                Some(tab) => tab,
                None if right.is_empty() => Tab::new(blank_document(&self.today)),
                None => right.remove(0),
            };
        }
    }

    /// Notes that a sheet is on disk, in whichever tab it is by now.
    pub fn mark_saved(&mut self, ticket: SaveTicket, origin: &Origin) {
        for tab in self.tabs_mut() {
            tab.document.mark_saved(ticket, origin);
        }
    }
}
