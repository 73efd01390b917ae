//! Keeping the open games in step with a change to their file, so that each still saves to its own place.

use crate::app::core::document::Sheet;
use crate::app::core::{Activity, Core};
use crate::game::{Content, EditKind, Game, NodeId, Tags};
use crate::storage::{Origin, Relocation};

pub(super) fn origins(core: &Core) -> Vec<Origin> {
    core.tabs().filter_map(|tab| tab.document.sheet().origin.clone()).collect()
}

/// Returns a warning if a tab could not be brought into step.
pub(super) fn follow(core: &mut Core, relocations: &[Relocation]) -> Option<String> {
    let mut warning = None;
    for (id, number) in Vec::from_iter(core.tabs().map(|tab| tab.id).zip(1..)) {
        let origin = core.find_tab(id).and_then(|tab| tab.document.sheet().origin.as_ref());
        let Some(relocation) = relocations.iter().find(|it| Some(&it.was_at) == origin) else { continue };
        if core.in_tab(id, |core| follow_in_front(core, relocation)) == Some(false) {
            warning = Some(format!("Tab {number} keeps its own version of a changed game, and Save will ask about it"));
        }
    }
    warning
}

/// Returns false if the file's version and the user's have both changed, and by more than tags.
fn follow_in_front(core: &mut Core, Relocation { was, now, .. }: &Relocation) -> bool {
    let (is_saved, here) = (!core.tab.document.sheet().is_modified(), core.here());
    let is_free = matches!(core.tab.activity, Activity::Studying);
    match (was, &now.content) {
        _ if *was == now.content => {}
        (Content::Game(old), Content::Game(new)) if is_free && differ_only_in_tags(old, new) => {
            core.tab.document.edit(EditKind::Other, "the change of tags", |edit| {
                edit.change_tags(|tags| take_differences(tags, &old.tags, &new.tags));
                here
            });
            if let Some(origin) = now.origin.as_ref().filter(|_| is_saved) {
                core.mark_saved(core.tab.document.save_ticket(), origin);
            }
        }
        _ if is_free && is_saved => {
            let way = core.tab.document.game().map(|game| game.moves_to(here)).unwrap_or_default();
            let mut sheet = Sheet::clean(now.content.clone());
            sheet.is_imported = true;
            core.tab.document.lay(EditKind::Replace, "the change to the file", sheet);
            let along = |game: &Game| way.iter().try_fold(NodeId::ROOT, |node, &mv| game.child_with(node, mv));
            core.tab.document.go_to(core.tab.document.game().and_then(along).unwrap_or(NodeId::ROOT));
        }
        _ => return false,
    }
    core.tab.document.sheet_mut().origin.clone_from(&now.origin);
    true
}

fn differ_only_in_tags(old: &Game, new: &Game) -> bool {
    let mut retagged = old.clone();
    retagged.tags.clone_from(&new.tags);
    retagged == *new
}

fn take_differences(tags: &mut Tags, old: &Tags, new: &Tags) {
    old.iter().filter(|(name, _)| new.get(name).is_none()).for_each(|(name, _)| tags.remove(name));
    for (name, value) in new.iter().filter(|&(name, _)| old.get(name) != new.get(name)) {
        tags.set(name, value);
    }
}
