//! Reshaping the tree. Each command is one undoable edit.

use crate::app::document::EditKind;
use crate::app::{Model, Refused, Reply, commands};
use crate::game::{Game, NodeId};
use crate::text::counted;

fn variation_here(model: &Model) -> Result<NodeId, Refused> {
    Ok(model.game()?.variation_start(model.document.current()).ok_or("This is the main line, not a variation")?)
}

fn place_of(game: &Game, node: NodeId) -> usize {
    game.parent(node).and_then(|parent| game.children(parent).position(|child| child == node)).unwrap_or(0)
}

fn reorder(model: &mut Model, verb: [&str; 2], moves: &[(NodeId, usize)]) -> Reply {
    let (here, name) = (
        model.document.current(),
        moves
            .first()
            .map(|first| first.0)
            .zip(model.document.game())
            .map(|(node, game)| game.numbered_san(node))
            .unwrap_or_default(),
    );
    model.document.edit(EditKind::Other, format!("{} {name}", verb[0]), |edit| {
        moves.iter().for_each(|&(node, place)| edit.reorder(node, place));
        here
    });
    let standing = if model.game()?.is_main_line(here) { "the main line" } else { "a variation" };
    model.say(format!("{} {name}. This is {standing}", verb[1]))
}

pub(crate) fn promote(model: &mut Model) -> Reply {
    let start = variation_here(model)?;
    reorder(model, ["promoting", "Promoted"], &[(start, place_of(model.game()?, start).saturating_sub(1))])
}

pub(crate) fn make_main(model: &mut Model) -> Reply {
    let (game, start) = (model.game()?, variation_here(model)?);
    let forks: Vec<_> = game.ancestry(start).filter(|&up| game.starts_variation(up)).map(|up| (up, 0)).collect();
    reorder(model, ["promoting", "Promoted"], &forks)
}

/// At the nearest fork above, the line changes places with the one after it.
pub(crate) fn demote(model: &mut Model) -> Reply {
    let game = model.game()?;
    let fork =
        game.ancestry(model.document.current()).find(|&up| game.starts_variation(up) || game.has_alternatives(up));
    let fork = fork.filter(|&fork| game.next_sibling(fork).is_some()).ok_or("There is no line below this one")?;
    reorder(model, ["demoting", "Demoted"], &[(fork, place_of(game, fork) + 1)])
}

pub(crate) fn delete(model: &mut Model) -> Reply {
    let start = variation_here(model)
        .map_err(|_| format!("This is the main line. {} cuts the rest of it", model.keymap.label(&commands::CUT)))?;
    let game = model.game()?;
    remove(
        model,
        &[start],
        game.parent(start).unwrap_or(NodeId::ROOT),
        format!("the variation {}", game.numbered_san(start)),
    )
}

pub(crate) fn cut_rest(model: &mut Model) -> Reply {
    let (game, here) = (model.game()?, model.document.current());
    let first = game.next(here).ok_or("This is the end of the line: there is nothing to cut")?;
    remove(model, &game.children(here).collect::<Vec<_>>(), here, format!("the line from {}", game.numbered_san(first)))
}

fn remove(model: &mut Model, nodes: &[NodeId], then_show: NodeId, what: String) -> Reply {
    let game = model.game()?;
    let count = nodes.iter().map(|&node| game.subtree(node).count()).sum();
    // A resignation or a flag fall belongs to the move at which it happened.
    let takes_ending = model.document.was_ended_here() && game.ancestry(game.end()).any(|node| nodes.contains(&node));
    model.document.edit(EditKind::Other, format!("deleting {what}"), |edit| {
        nodes.iter().for_each(|&node| edit.apply(crate::game::Step::Detach(node)));
        if takes_ending {
            edit.change_tags(|tags| {
                tags.remove("Result");
                tags.remove_ending_cause();
            });
        }
        then_show
    });
    model.say(format!(
        "Deleted {what} ({}). {} brings it back",
        counted(count, "move"),
        model.keymap.label(&commands::UNDO)
    ))
}
