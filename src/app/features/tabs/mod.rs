//! The commands for tabs.

mod merge;
#[cfg(test)]
mod tests;

use crate::app::core::command::{MERGE, NEXT_TAB, PREVIOUS_TAB};
use crate::app::core::{
    Command, Core, Feature, Features, Reply, Request, Reuse, Tab, TabId, blank_document, commands, need,
};
use crate::app::widgets::Key::{Char, Ctrl};
use crate::app::widgets::{Item, Picker, action};
use crate::game::NodeId;

#[derive(Default)]
pub(crate) struct TabCommands;

impl Feature for TabCommands {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Tabs {
                "new-tab" "New tab" Controls Anywhere [Ctrl('t')] need::nothing => open;
                NEXT_TAB "Next tab" Controls Anywhere [Char(')')] need_another => next;
                PREVIOUS_TAB "Previous tab" Controls Anywhere [Char('(')] need_another => previous;
                "tabs" "List the tabs" Controls Anywhere [] need::nothing => list;
                "close-tab" "Close the tab" Controls Anywhere [Ctrl('w')] need::nothing => close;
                MERGE "Merge another tab's game into this one" Edits Game [] merge::need => merge::ask;
            }
        }
    }
}

fn need_another(core: &Core) -> Reply {
    if core.tab_count() > 1 { Ok(()) } else { Err("There is no other tab".into()) }
}

fn open(core: &mut Core) -> Reply {
    core.open_tab(Tab::new(blank_document(&core.today)), Reuse::Never);
    core.announce_tab()
}

fn show(core: &mut Core, id: TabId) -> Reply {
    core.switch_to(id);
    core.announce_tab()
}

fn show_at(core: &mut Core, index: usize) -> Reply {
    let id = core.tabs().nth(index % core.tab_count()).map_or(core.tab.id, |tab| tab.id);
    show(core, id)
}

fn next(core: &mut Core) -> Reply {
    show_at(core, core.tab_index() + 1)
}

fn previous(core: &mut Core) -> Reply {
    show_at(core, core.tab_index() + core.tab_count() - 1)
}

/// Returns what tells a tab from another of the same name, such as `to 12...Nf6, unsaved, tab 3`.
fn particulars(core: &Core, tab: &Tab) -> String {
    let mut words = Vec::new();
    if let Some(game) = tab.shown_game()
        && tab.activity.shows_moves()
        && game.end() != NodeId::ROOT
    {
        words.push(format!("to {}", game.numbered_san(game.end())));
    }
    if tab.has_unsaved_work() {
        words.push("unsaved".into());
    }
    words.extend(core.tab_number(tab.id).map(|number| format!("tab {number}")));
    words.join(", ")
}

fn list(core: &mut Core) -> Reply {
    let item = |tab: &Tab| {
        let id = tab.id;
        Item::new(tab.name(), move |core: &mut Core| show(core, id)).detail(particulars(core, tab))
    };
    let picker = Picker::new("Tabs", core.tabs().map(item)).starting_at(core.tab_index());
    core.open(picker)
}

fn close(core: &mut Core, features: &dyn Features) -> Reply {
    if let Some(leave) = features.board_owner(&core.tab.activity).leave() {
        return core.run(leave);
    }
    let id = core.tab.id;
    core.post(Request::WhenSafe(action(move |core: &mut Core| {
        let name = core.find_tab(id).map(Tab::name).unwrap_or_default();
        core.close_tab(id);
        core.say(format!("Closed {name}"))
    })))
}
