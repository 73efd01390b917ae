//! Comments, symbols and marks. Each change is one undoable edit.

use crate::app::document::{EditKind, SaveTicket};
use crate::app::overlays::{Item, Picker, TextBox};
use crate::app::{Model, Reply, commands};
use crate::chess::Square;
use crate::game::{Nag, NodeId, Notes};
use crate::text::capitalized;

/// Changes the notes of `node`, and stays where the user is: the game may have moved on while a dialog was open.
fn change_notes(model: &mut Model, node: NodeId, what: &str, change: impl FnOnce(&mut Notes)) -> bool {
    let here = model.document.current();
    model.document.edit(EditKind::Note, format!("the {what}"), |edit| {
        edit.change_notes(node, change);
        here
    })
}

/// A node means nothing in another game, and a worker's reply can bring one while a dialog is open.
fn ensure_same_game(model: &Model, sheet: SaveTicket) -> Reply {
    if model.document.shows_sheet_of(sheet) {
        Ok(())
    } else {
        Err("Another game has come on the board meanwhile".into())
    }
}

fn ask_text(model: &mut Model, title: String, old: &str, write: fn(&mut Notes, &str)) -> Reply {
    let (node, sheet) = (model.document.current(), model.document.save_ticket());
    model.open(TextBox::new(title, old, move |model, text| {
        ensure_same_game(model, sheet)?;
        let has_changed = change_notes(model, node, "comment", |notes| write(notes, text));
        model.say(match (has_changed, text.trim().is_empty()) {
            (false, _) => "The comment is as it was",
            (true, true) => "Removed the comment",
            (true, false) => "Wrote the comment",
        })
    }))
}

pub(crate) fn comment(model: &mut Model) -> Reply {
    let (game, node) = (model.game()?, model.document.current());
    let title = if node == NodeId::ROOT {
        "Comment on the game".into()
    } else {
        format!("Comment on {}", game.numbered_san(node))
    };
    ask_text(model, title, &game.notes(node).prose(), Notes::set_prose)
}

pub(crate) fn lead_in(model: &mut Model) -> Reply {
    let (game, node) = (model.game()?, model.document.current());
    let title = format!("Comment before {}", game.numbered_san(node));
    ask_text(model, title, &game.notes(node).lead_in.clone(), |notes, text| notes.lead_in = text.trim().into())
}

pub(crate) fn symbol(model: &mut Model) -> Reply {
    let (game, node) = (model.game()?, model.document.current());
    let (name, sheet) = (game.numbered_san(node), model.document.save_ticket());
    let item = |&(nag, symbol, meaning): &(Nag, &'static str, &'static str)| {
        let is_set = game.notes(node).nags.contains(&nag);
        let toggle = move |model: &mut Model| {
            ensure_same_game(model, sheet)?;
            change_notes(model, node, "symbol", |notes| {
                notes.nags.retain(|other| !nag.excludes(*other));
                notes.nags.extend((!is_set).then_some(nag));
            });
            model.say(if is_set { format!("Removed {symbol}") } else { format!("Marked {symbol}: {meaning}") })
        };
        Item::new(format!("{symbol:<4}{}", capitalized(meaning)), toggle).named(symbol).detail(if is_set {
            "set"
        } else {
            ""
        })
    };
    let clear = Item::new("    No symbols", move |model| {
        ensure_same_game(model, sheet)?;
        let had_any = change_notes(model, node, "symbols", |notes| notes.nags.clear());
        model.say(if had_any { "Removed the symbols" } else { "This move has no symbols" })
    });
    model.open(Picker::new(format!("Symbol for {name}"), Nag::KNOWN.iter().map(item).chain([clear])).with_filter())
}

pub(crate) fn mark(model: &mut Model) -> Reply {
    cycle_mark(model, model.board.cursor, model.board.cursor)
}

pub(crate) fn arrow(model: &mut Model) -> Reply {
    let cursor = model.board.cursor;
    if let Some(from) = model.board.arrow_from.take() {
        return cycle_mark(model, from, cursor);
    }
    (model.board.arrow_from, model.board.selected) = (Some(cursor), None);
    model.say(format!("An arrow from {cursor}: move to its end and press {}", model.keymap.label(&commands::ARROW)))
}

fn cycle_mark(model: &mut Model, from: Square, to: Square) -> Reply {
    let what = if from == to { format!("mark on {to}") } else { format!("arrow from {from} to {to}") };
    let mut ink = None;
    change_notes(model, model.document.current(), &what, |notes| ink = notes.cycle_mark(from, to));
    model.say(ink.map_or_else(
        || format!("Removed the {what}"),
        |ink| format!("A {} {what}. Again changes or removes it", ink.name()),
    ))
}

pub(crate) fn clear_marks(model: &mut Model) -> Reply {
    let had_any = change_notes(model, model.document.current(), "clearing of marks", Notes::clear_marks);
    model.say(if had_any { "Cleared the marks and arrows" } else { "There are no marks here" })
}
