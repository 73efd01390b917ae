//! Comments, symbols and marks. Each change is one undoable edit.

use super::{ARROW, LEAD_IN};
use crate::app::core::document::SheetId;
use crate::app::core::{CommandId, Core, Focus, Refused, Reply, Request, command};
use crate::app::widgets::{Item, Picker, TextBox, action};
use crate::chess::Square;
use crate::game::{EditKind, Nag, NodeId, Notes};
use crate::text::capitalized;

/// The move that a dialog was opened for. The game may move on while the dialog is open, or leave the board.
#[derive(Clone, Copy)]
struct Subject {
    sheet: SheetId,
    node: NodeId,
}

impl Subject {
    fn on_the_board(core: &Core) -> Subject {
        Subject { sheet: core.tab.document.sheet_id(), node: core.here() }
    }

    /// Changes its notes, and stays where the user is. Returns whether anything changed.
    fn change(self, core: &mut Core, what: &str, change: impl FnOnce(&mut Notes)) -> Result<bool, Refused> {
        if core.tab.document.sheet_id() != self.sheet {
            return Err("Another game has come on the board meanwhile".into());
        }
        let here = core.here();
        Ok(core.tab.document.edit(EditKind::Note, format!("the {what}"), |edit| {
            edit.change_notes(self.node, change);
            here
        }))
    }
}

fn ask_text(core: &mut Core, command: CommandId, title: String, old: &str, write: fn(&mut Notes, &str)) -> Reply {
    let subject = Subject::on_the_board(core);
    let submit = move |text: String| {
        action(move |core: &mut Core| {
            let has_changed = subject.change(core, "comment", |notes| write(notes, &text))?;
            core.say(match (has_changed, text.trim().is_empty()) {
                (false, _) => "The comment is as it was",
                (true, true) => "Removed the comment",
                (true, false) => "Wrote the comment",
            })
        })
    };
    core.open_for_typing(command, TextBox::new(title, old, submit))
}

pub(super) fn comment(core: &mut Core) -> Reply {
    let (game, node) = (core.game()?, core.here());
    let subject = if node == NodeId::ROOT { "the game".into() } else { game.numbered_san(node) };
    let old = game.notes(node).prose();
    ask_text(core, command::COMMENT, format!("Comment on {subject}"), &old, Notes::set_prose)
}

pub(super) fn lead_in(core: &mut Core) -> Reply {
    let (game, node) = (core.game()?, core.here());
    let (title, old) = (format!("Comment before {}", game.numbered_san(node)), game.notes(node).lead_in.clone());
    ask_text(core, LEAD_IN, title, &old, |notes, text| notes.lead_in = text.trim().into())
}

pub(super) fn symbol(core: &mut Core) -> Reply {
    let (game, subject) = (core.game()?, Subject::on_the_board(core));
    let item = |&(nag, symbol, meaning): &(Nag, &'static str, &'static str)| {
        let is_set = game.notes(subject.node).nags.contains(&nag);
        let toggle = move |core: &mut Core| {
            subject.change(core, "symbol", |notes| {
                notes.nags.retain(|other| !nag.excludes(*other));
                notes.nags.extend((!is_set).then_some(nag));
            })?;
            core.say(if is_set { format!("Removed {symbol}") } else { format!("Marked {symbol}: {meaning}") })
        };
        let label = format!("{symbol:<4}{}", capitalized(meaning));
        Item::new(label, toggle).named(symbol).detail(if is_set { "set" } else { "" })
    };
    let clear = Item::new("    No symbols", move |core: &mut Core| {
        let had_any = subject.change(core, "symbols", |notes| notes.nags.clear())?;
        core.say(if had_any { "Removed the symbols" } else { "This move has no symbols" })
    });
    let title = format!("Symbol for {}", game.numbered_san(subject.node));
    core.open(Picker::new(title, Nag::KNOWN.iter().map(item).chain([clear])).with_filter())
}

pub(super) fn mark(core: &mut Core) -> Reply {
    core.tab.view.focus = Focus::Board;
    cycle_mark(core, core.tab.view.cursor, core.tab.view.cursor)
}

pub(super) fn arrow(core: &mut Core) -> Reply {
    core.tab.view.focus = Focus::Board;
    let (cursor, hand) = (core.tab.view.cursor, &mut core.tab.view.hand);
    if let Some(from) = hand.arrow_from.take() {
        return cycle_mark(core, from, cursor);
    }
    (hand.arrow_from, hand.selected) = (Some(cursor), None);
    core.say(format!("An arrow from {cursor}: move to its end and press {}", core.label(ARROW)))
}

/// The button is up, so the arrow is let go even if it may not be drawn.
pub(super) fn finish_dragged_arrow(core: &mut Core) -> Reply {
    let let_go = |core: &mut Core, why: Refused| {
        core.tab.view.hand.arrow_from = None;
        Err(why)
    };
    core.post(Request::Attempt(action(ARROW), Box::new(let_go)))
}

fn cycle_mark(core: &mut Core, from: Square, to: Square) -> Reply {
    let what = if from == to { format!("mark on {to}") } else { format!("arrow from {from} to {to}") };
    let mut ink = None;
    Subject::on_the_board(core).change(core, &what, |notes| ink = notes.cycle_mark(from, to))?;
    core.say(match ink {
        Some(ink) => format!("A {} {what}. Again changes or removes it", ink.name()),
        None => format!("Removed the {what}"),
    })
}

pub(super) fn clear_marks(core: &mut Core) -> Reply {
    let had_any = Subject::on_the_board(core).change(core, "clearing of marks", Notes::clear_marks)?;
    core.say(if had_any { "Cleared the marks and arrows" } else { "There are no marks here" })
}
