//! Removing one kind of annotation from the whole game. Each command is one undoable edit.

use super::STRIP_REVIEW;
use crate::app::core::{Core, Reply, command};
use crate::coach::review;
use crate::game::{Content, Game, NodeId};

pub(super) fn comments(core: &mut Core) -> Reply {
    strip(core, "the comments", remove_comments)?;
    if review::is_reviewed(core.game()?) {
        return core.say(format!("{}. {} removes the review's", core.message.text, core.label(STRIP_REVIEW)));
    }
    Ok(())
}

pub(super) fn variations(core: &mut Core) -> Reply {
    strip(core, "the variations", remove_variations)
}

pub(super) fn review(core: &mut Core) -> Reply {
    strip(core, "the review", review::erase)
}

pub(super) fn everything(core: &mut Core) -> Reply {
    strip(core, "the annotations", |game| {
        remove_variations(game);
        for node in Vec::from_iter(game.subtree(NodeId::ROOT)) {
            *game.notes_mut(node) = Default::default();
        }
    })
}

fn remove_comments(game: &mut Game) {
    for node in Vec::from_iter(game.subtree(NodeId::ROOT)) {
        let explanation = review::own_explanation(game.notes(node)).unwrap_or_default();
        let notes = game.notes(node);
        if !notes.lead_in.is_empty() || notes.prose() != explanation {
            let notes = game.notes_mut(node);
            notes.lead_in.clear();
            notes.set_prose(&explanation);
        }
    }
}

fn remove_variations(game: &mut Game) {
    let main_line = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT));
    for start in Vec::from_iter(main_line.flat_map(|node| game.children(node).skip(1))) {
        game.detach(start);
    }
}

fn strip(core: &mut Core, what: &str, remove: impl FnOnce(&mut Game)) -> Reply {
    let mut game = core.game()?.clone();
    remove(&mut game);
    if game == *core.game()? {
        return Err("There is nothing of the kind to remove".into());
    }
    // The board may stand in a line that has gone.
    let standing = game.nearest_attached(core.here());
    core.tab.document.rewrite_at(format!("removing {what}"), Content::Game(game), standing);
    core.say(format!("Removed {what}. {} undoes that", core.label(command::UNDO)))
}
