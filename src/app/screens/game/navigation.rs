//! Stepping through the game. None of this is an edit.

use ratatui::layout::Rect;

use crate::app::move_list::{Scroll, window};
use crate::app::rich::hit;
use crate::app::{Gesture, Model, Mouse, Reply, commands};
use crate::game::NodeId;
use crate::text::join_words;

/// Puts `node` on the board, and names its move and the choices after it.
pub(crate) fn show(model: &mut Model, node: NodeId) -> Reply {
    model.document.go_to(node);
    let game = model.game()?;
    let place = match node {
        NodeId::ROOT => "The start position".into(),
        _ => format!("{}: {}", game.numbered_san(node), game.position_before(node).describe_move(game.mv(node))),
    };
    let others: Vec<String> = game
        .parent(node)
        .into_iter()
        .flat_map(|parent| game.children(parent))
        .filter(|&other| other != node)
        .take(5)
        .map(|other| game.san(other))
        .collect();
    let alternatives = if others.is_empty() {
        String::new()
    } else {
        format!(". Also {} ({} switches)", join_words(others, "and"), model.keymap.label(&commands::NEXT_LINE))
    };
    model.say(place + &alternatives)
}

fn go(model: &mut Model, node: Option<NodeId>, otherwise: &str) -> Reply {
    match node.filter(|&node| node != model.document.current()) {
        Some(node) => show(model, node),
        None => model.say(otherwise),
    }
}

pub(crate) fn back(model: &mut Model) -> Reply {
    go(model, model.game()?.parent(model.document.current()), "This is the start of the game")
}

pub(crate) fn forward(model: &mut Model) -> Reply {
    go(model, model.game()?.next(model.document.current()), "This is the end of the line")
}

pub(crate) fn start(model: &mut Model) -> Reply {
    go(model, Some(NodeId::ROOT), "This is the start of the game")
}

pub(crate) fn end(model: &mut Model) -> Reply {
    go(model, Some(model.game()?.line_end(model.document.current())), "This is the end of the line")
}

pub(crate) fn main_line(model: &mut Model) -> Reply {
    let game = model.game()?;
    let outermost = game.ancestry(model.document.current()).filter(|&up| game.starts_variation(up)).last();
    go(model, outermost.and_then(|start| game.next(game.parent(start)?)), "This is the main line")
}

pub(crate) fn next_alternative(model: &mut Model) -> Reply {
    let (game, here) = (model.game()?, model.document.current());
    go(model, game.next_sibling(here).or_else(|| game.next(game.parent(here)?)), "This move has no alternative")
}

/// The variation that is written next, or else the next row of the main line.
pub(crate) fn line_below(model: &mut Model) -> Reply {
    let (game, here) = (model.game()?, model.document.current());
    let mut onward = std::iter::successors(Some(here), |&node| game.written_after(node)).enumerate().skip(1);
    let is_main = game.is_main_line(here);
    let starts_line =
        |node| game.starts_variation(node) || game.parent(node).is_some_and(|parent| game.has_alternatives(parent));
    let found = onward.find(|&(steps, node)| starts_line(node) || is_main && steps == 2).map(|found| found.1);
    go(model, game.next_sibling(here).or(found).or(Some(game.line_end(here))), "There is no line below")
}

/// The line above this variation, or else the row above in the main line.
pub(crate) fn line_above(model: &mut Model) -> Reply {
    let (game, here) = (model.game()?, model.document.current());
    let above = match game.variation_start(here) {
        Some(start) => game.previous_sibling(start),
        None => game.ancestry(here).take(3).last(),
    };
    go(model, above, "There is no line above")
}

/// The wheel over the board.
pub(crate) fn scroll_through(model: &mut Model, rows: isize) -> Reply {
    if rows < 0 { &commands::BACK } else { &commands::FORWARD }.run(model)
}

pub(crate) fn on_mouse(model: &mut Model, Mouse { gesture, cell }: Mouse, area: Rect) -> Reply {
    let shown = window(model, area.as_size());
    let row = match (gesture, hit(&shown.rows, area, cell)) {
        (Gesture::Scroll(rows), _) => shown.current_row - rows,
        (_, Some(action)) => {
            action.run(model)?;
            // The list stays still under the pointer.
            (cell.y - area.y) as isize
        }
        _ => return Ok(()),
    };
    model.scroll = Some(Scroll { node: model.document.current(), row });
    Ok(())
}
