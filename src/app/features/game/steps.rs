//! Stepping through the game. None of this is an edit.

use crate::app::core::navigation::show;
use crate::app::core::{Core, Reply};
use crate::game::NodeId;

fn go(core: &mut Core, node: Option<NodeId>, otherwise: &str) -> Reply {
    match node.filter(|&node| node != core.here()) {
        Some(node) => show(core, node),
        None => core.say(otherwise),
    }
}

pub(super) fn back(core: &mut Core) -> Reply {
    go(core, core.game()?.parent(core.here()), "This is the start of the game")
}

pub(super) fn forward(core: &mut Core) -> Reply {
    go(core, core.game()?.next(core.here()), "This is the end of the line")
}

pub(super) fn start(core: &mut Core) -> Reply {
    go(core, Some(NodeId::ROOT), "This is the start of the game")
}

pub(super) fn end(core: &mut Core) -> Reply {
    go(core, Some(core.game()?.line_end(core.here())), "This is the end of the line")
}

pub(super) fn main_line(core: &mut Core) -> Reply {
    let game = core.game()?;
    let outermost = core.tab.document.lineage().fork;
    go(core, outermost.and_then(|start| game.next(game.parent(start)?)), "This is the main line")
}

pub(super) fn next_alternative(core: &mut Core) -> Reply {
    let (game, here) = (core.game()?, core.here());
    go(core, game.next_sibling(here).or_else(|| game.next(game.parent(here)?)), "This move has no alternative")
}

/// The variation that is written next, or else the next row of the main line.
pub(super) fn line_below(core: &mut Core) -> Reply {
    let (game, here) = (core.game()?, core.here());
    let mut onward = std::iter::successors(Some(here), |&node| game.written_after(node)).enumerate().skip(1);
    let is_main = game.is_main_line(here);
    let starts_line =
        |node| game.starts_variation(node) || game.parent(node).is_some_and(|parent| game.has_alternatives(parent));
    let found = onward.find(|&(steps, node)| starts_line(node) || is_main && steps == 2).map(|found| found.1);
    go(core, game.next_sibling(here).or(found).or(Some(game.line_end(here))), "There is no line below")
}

/// The line above this variation, or else the row above in the main line.
pub(super) fn line_above(core: &mut Core) -> Reply {
    let (game, here) = (core.game()?, core.here());
    let above = match game.variation_start(here) {
        Some(start) => game.previous_sibling(start),
        None => game.ancestry(here).take(3).last(),
    };
    go(core, above, "There is no line above")
}
