//! Keeping the document, and its clock, the image of the ledger's table.

use std::time::Duration;

use super::acts::CHAT_TITLE;
use crate::app::document::{EditKind, Seat, Sheet};
use crate::app::overlays::{self, Input, Overlay};
use crate::app::screens::editor;
use crate::app::screens::game::{ending, new_game};
use crate::app::{Key, Model, Reply, training};
use crate::chess::{ByColor, Color, Variant};
use crate::game::{Clock, Content, Game, NodeId, Step, Transaction};
use crate::net::{Ledger, Role};

/// Puts a sheet for the table's game on the board. Work that the user has not given up stays under it.
pub(super) fn lay(model: &mut Model) {
    // Closing it writes the comment, on the game that it is about.
    if let Some(Overlay::TextBox(_)) = model.overlays.last() {
        _ = overlays::update(model, Input::Key(Key::Esc));
    }
    training::leave(model);
    let (Some(meeting), Some(ledger)) = (&model.net.meeting, model.net.ledger()) else { return };
    let (table, own) = (ledger.referee(), ledger.referee().color(ledger.role));
    let mut game = new_game::dated(table.game.start_position(), Variant::Standard, &model.today);
    game.tags.set("Event", "Network game");
    game.tags.set("Round", table.round.to_string());
    Color::ALL.into_iter().for_each(|color| game.tags.set(&color.to_string(), &table.names[color]));
    table.control.into_iter().for_each(|control| game.tags.set_time_control(control));
    let mut sheet = Sheet::clean(Content::Game(game));
    sheet.seats = ByColor::from_fn(|color| if color == own { Seat::Person } else { Seat::Remote });
    sheet.clock = table.clock();
    let kind = if meeting.given_up == model.document.revision() { EditKind::Replace } else { EditKind::Cover };

    // The other dialogs are about the game that is leaving the board.
    model.overlays.retain(|overlay| overlay.dialog().title() == CHAT_TITLE);
    editor::shelve(model);
    new_game::lay(model, kind, "the network game", sheet);
    if let Some(meeting) = &mut model.net.meeting {
        meeting.sheet = Some(model.document.save_ticket());
    }
}

/// Puts the game back if something that was already under way, such as opening a file, has taken the board.
pub(super) fn hold(model: &mut Model) {
    let sheet = model.net.meeting.as_ref().and_then(|meeting| meeting.sheet);
    if !sheet.is_some_and(|sheet| model.document.shows_sheet_of(sheet)) {
        lay(model);
        _ = follow(model);
    }
}

/// Brings the moves, the result and the clock into line. A finished game is handed over to the user.
pub(super) fn follow(model: &mut Model) -> Reply {
    let Some(table) = model.net.ledger().map(Ledger::shown) else { return Ok(()) };
    let (shown, wanted) = (model.game()?, &table.game);
    if !shown.moves().eq(wanted.moves()) {
        let (kind, label) = if wanted.moves().count() > shown.moves().count() {
            (EditKind::Move, wanted.numbered_san(wanted.end()))
        } else {
            (EditKind::Other, "the takeback".into())
        };
        model.document.edit(kind, label, |edit| copy_line(edit, wanted));
    } else if table.is_over() && shown.time_left(shown.end()) != wanted.time_left(wanted.end()) {
        // No later move will bring the host's time for the guest's last one.
        model.document.edit(EditKind::Other, "the host's time for the last move", |edit| copy_line(edit, wanted));
    }
    set_clock(model);
    if model.net.playing().is_none() {
        release(model);
    }
    table.ending.map_or(Ok(()), |end| ending::finish(model, &end))
}

/// Makes the main line that of `wanted`, with the host's times in place of any that the guest had guessed.
fn copy_line(edit: &mut Transaction<'_>, wanted: &Game) -> NodeId {
    let cut_after = |edit: &mut Transaction<'_>, node| {
        while let Some(next) = edit.game().next(node) {
            edit.apply(Step::Detach(next));
        }
    };
    let mut node = NodeId::ROOT;
    for twin in wanted.line_after(NodeId::ROOT) {
        let same = edit.game().next(node).filter(|&next| edit.game().mv(next) == wanted.mv(twin));
        node = same.unwrap_or_else(|| {
            cut_after(edit, node);
            edit.add_move(node, wanted.mv(twin)).unwrap_or(node)
        });
        edit.change_notes(node, |notes| wanted.notes(twin).clock().into_iter().for_each(|left| notes.set_clock(left)));
    }
    cut_after(edit, node);
    node
}

pub(super) fn release(model: &mut Model) {
    model.document.sheet_mut().seats = ByColor::default();
}

pub(super) fn set_clock(model: &mut Model) {
    model.document.sheet_mut().clock = model.net.ledger().and_then(|ledger| ledger.shown().clock());
}

/// The game's clock as it stands now.
pub(super) fn stopped_clock(model: &Model) -> Option<Clock> {
    let mut clock = model.net.playing().and(model.document.sheet().clock)?;
    clock.run(None, model.now);
    Some(clock)
}

/// Gives the guest back the part of this turn that passed before the host noticed that the link was dead.
pub(super) fn refund(model: &mut Model, silence: Duration) {
    let (Some(clock), Some(table)) = (stopped_clock(model), model.net.ledger().map(Ledger::shown)) else { return };
    let (Some(at_the_start), guest) = (table.clock(), table.color(Role::Guest)) else { return };
    let mut left = ByColor::from_fn(|color| clock.left(color, model.now));
    left[guest] = at_the_start.left(guest, model.now).min(left[guest] + silence);
    model.document.sheet_mut().clock = Some(at_the_start.with_times(left));
}
