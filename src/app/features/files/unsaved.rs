//! The questions that stand between the user and a loss.

use super::Files;
use crate::app::core::{Core, Reply, Request, Tab, TabId, UnsavedWork};
use crate::app::widgets::{Action, Confirm, action, ids};
use crate::text::counted;

ids!(DialogId: QUIT_QUESTION);

/// Names everything of a tab that is not on disk.
fn unsaved_in(tab: &Tab) -> String {
    let mut sentences = Vec::new();
    if tab.document.sheet().is_modified() {
        sentences.push("The game has unsaved changes.");
    }
    if tab.document.covered_work().next().is_some() {
        sentences.push("An earlier game is unsaved: undo goes back to it.");
    }
    if tab.unsaved_draft().is_some() {
        sentences.push("A position that you were setting up is unsaved.");
    }
    sentences.join(" ")
}

/// Names everything that is not on disk, one tab to a line.
fn unsaved_anywhere(core: &Core) -> String {
    if core.tab_count() == 1 {
        return unsaved_in(&core.tab);
    }
    let mut lines = Vec::new();
    for (tab, number) in core.tabs().zip(1..).filter(|(tab, _)| tab.has_unsaved_work()) {
        // Changes to the game on the board go without saying, which leaves room for more tabs.
        let has_work_out_of_sight = tab.document.covered_work().next().is_some() || tab.unsaved_draft().is_some();
        let detail = if has_work_out_of_sight { format!(": {}", unsaved_in(tab)) } else { ".".into() };
        lines.push(format!("Tab {number}, {}{detail}", tab.name()));
    }
    if !lines.is_empty() {
        lines.insert(0, format!("There is unsaved work in {}:", counted(lines.len(), "tab")));
    }
    lines.join("\n")
}

fn save_first(tab: TabId, then: Action) -> Action {
    action(move |files: &mut Files, core: &mut Core| {
        core.switch_to(tab);
        core.tab.shelve_draft();
        files.save_then(core, Some(then.clone()))
    })
}

/// Runs `next` at once if the tab in front would lose nothing, and otherwise asks.
pub(crate) fn when_safe(core: &mut Core, next: Action) -> Reply {
    if !core.tab.has_unsaved_work() {
        return core.run(next);
    }
    let (mut confirm, is_modified) =
        (Confirm::new("Unsaved work", unsaved_in(&core.tab)), core.tab.document.sheet().is_modified());
    if is_modified {
        let next = next.clone();
        let ask_again = action(move |core: &mut Core| when_safe(core, next.clone()));
        confirm = confirm.answer('s', "Save the game first", save_first(core.tab.id, ask_again));
    }
    confirm = confirm.answer('d', "Discard what is unsaved", move |core: &mut Core| {
        core.tab.discard_draft();
        core.run(next.clone())
    });
    core.open(if is_modified { confirm } else { confirm.cautious() })
}

fn exit(work: UnsavedWork) -> impl Fn(&mut Core) -> Reply {
    move |core| core.post(Request::Exit(work))
}

pub(super) fn quit(core: &mut Core) -> Reply {
    let can_keep = !core.is_unprotected;
    // Asking twice is insisting; the work waits for the next start.
    if core.dialogs.is_on_top(QUIT_QUESTION) {
        return if can_keep { core.run(exit(UnsavedWork::Kept)) } else { Ok(()) };
    }
    core.write_open_text();
    let mut question = unsaved_anywhere(core);
    if question.is_empty() {
        return core.run(exit(UnsavedWork::Discarded));
    }
    if !can_keep {
        question += " The recovery file cannot be written.";
    }
    let mut confirm = Confirm::new("Exit", question);

    let to_save: Vec<TabId> = core.tabs().filter(|tab| tab.document.sheet().is_modified()).map(|tab| tab.id).collect();
    if !to_save.is_empty() {
        let label = if to_save.len() > 1 { "Save each and exit" } else { "Save and exit" };
        confirm = confirm.answer('s', label, save_all_and_quit);
    }
    if can_keep {
        confirm = confirm.answer('k', "Exit, and keep it for next time", exit(UnsavedWork::Kept));
    }
    confirm = confirm.answer('d', "Discard it and exit", exit(UnsavedWork::Discarded));
    core.open_as(QUIT_QUESTION, if to_save.is_empty() && !can_keep { confirm.cautious() } else { confirm })
}

/// Each save leads back here, until no game is left to save.
fn save_all_and_quit(core: &mut Core) -> Reply {
    let next = core.tabs().find(|tab| tab.document.sheet().is_modified()).map(|tab| tab.id);
    match next {
        Some(tab) => core.run(save_first(tab, action(save_all_and_quit))),
        None => quit(core),
    }
}
