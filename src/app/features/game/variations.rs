//! Reshaping the tree. Each command is one undoable edit.

use super::CUT;
use crate::app::core::{Core, Refused, Reply, command, play};
use crate::chess::Move;
use crate::game::{EditKind, GameResult, NodeId, Step};
use crate::text::counted;

fn variation_here(core: &Core) -> Result<NodeId, Refused> {
    Ok(core.game()?.variation_start(core.here()).ok_or("This is the main line, not a variation")?)
}

fn reorder(core: &mut Core, verb: [&str; 2], moves: &[(NodeId, usize)]) -> Reply {
    let (game, here) = (core.game()?, core.here());
    let name = moves.first().map(|&(node, _)| game.numbered_san(node)).unwrap_or_default();
    core.tab.document.edit(EditKind::Other, format!("{} {name}", verb[0]), |edit| {
        moves.iter().for_each(|&(node, place)| edit.reorder(node, place));
        here
    });
    let standing = if core.game()?.is_main_line(here) { "the main line" } else { "a variation" };
    core.say(format!("{} {name}. This is {standing}", verb[1]))
}

pub(super) fn promote(core: &mut Core) -> Reply {
    let start = variation_here(core)?;
    reorder(core, ["promoting", "Promoted"], &[(start, core.game()?.place_of(start).unwrap_or(0).saturating_sub(1))])
}

pub(super) fn make_main(core: &mut Core) -> Reply {
    let (game, start) = (core.game()?, variation_here(core)?);
    let forks: Vec<_> = game.variation_starts(start).map(|up| (up, 0)).collect();
    reorder(core, ["promoting", "Promoted"], &forks)
}

/// At the nearest fork above, the line changes places with the one after it.
pub(super) fn demote(core: &mut Core) -> Reply {
    let game = core.game()?;
    let fork = game.ancestry(core.here()).find(|&up| game.starts_variation(up) || game.has_alternatives(up));
    let fork = fork.filter(|&fork| game.next_sibling(fork).is_some()).ok_or("There is no line below this one")?;
    reorder(core, ["demoting", "Demoted"], &[(fork, game.place_of(fork).unwrap_or(0) + 1)])
}

/// A pass shows a threat in analysis. It has no place in a game that is being played.
pub(super) fn null_move(core: &mut Core) -> Reply {
    let is_timed = core.tab.document.sheet().clock.is_some();
    let is_unfinished = core.game()?.tags.result() == GameResult::Unfinished;
    if is_unfinished && (is_timed || core.tab.activity.has_opponent()) {
        return Err("Nobody may pass in a game that is being played".into());
    }
    play::ensure_users_move(core)?;
    play::make(core, Move::NULL)
}

pub(super) fn delete(core: &mut Core) -> Reply {
    let start =
        variation_here(core).map_err(|_| format!("This is the main line. {} cuts the rest of it", core.label(CUT)))?;
    let game = core.game()?;
    remove(
        core,
        &[start],
        game.parent(start).unwrap_or(NodeId::ROOT),
        format!("the variation {}", game.numbered_san(start)),
    )
}

pub(super) fn cut_rest(core: &mut Core) -> Reply {
    let (game, here) = (core.game()?, core.here());
    let first = game.next(here).ok_or("This is the end of the line: there is nothing to cut")?;
    remove(core, &game.children(here).collect::<Vec<_>>(), here, format!("the line from {}", game.numbered_san(first)))
}

fn remove(core: &mut Core, nodes: &[NodeId], then_show: NodeId, what: String) -> Reply {
    let game = core.game()?;
    let count = nodes.iter().map(|&node| game.subtree(node).count()).sum();
    // A resignation or a flag fall belongs to the move at which it happened.
    let takes_ending =
        core.tab.document.was_ended_here() && game.ancestry(game.end()).any(|node| nodes.contains(&node));
    core.tab.document.edit(EditKind::Other, format!("deleting {what}"), |edit| {
        nodes.iter().for_each(|&node| edit.apply(Step::Detach(node)));
        if takes_ending {
            edit.change_tags(|tags| {
                tags.remove("Result");
                tags.remove_ending_cause();
            });
        }
        then_show
    });
    core.say(format!("Deleted {what} ({}). {} brings it back", counted(count, "move"), core.label(command::UNDO)))
}
