//! The help page: how to play, then every key of the command table.

use super::PALETTE;
use crate::app::core::command::{MENU, NEW_GAME, OPEN, QUIT, REDO, SAVE, UNDO};
use crate::app::core::{Command, CommandId, Core, Group, Reply};
use crate::app::widgets::{Page, Row, Tone};
use crate::text::wrap;

const KEY_COLUMN: usize = 24;
const ESSENTIALS: [CommandId; 8] = [UNDO, REDO, NEW_GAME, SAVE, OPEN, MENU, PALETTE, QUIT];

const WAYS_TO_MOVE: [(&str, &str); 3] = [
    (
        "Type it",
        "e4, Nf3, g1f3 or O-O, then Enter. Tab completes, Esc clears. K king, Q queen, R rook, B bishop, N knight.",
    ),
    ("Cursor", "Arrows go to a piece and Enter picks it up. Dots show where it can go. Enter puts it down."),
    ("Mouse", "Click a piece and then its square, or drag it."),
];

fn entry(key: &str, text: &str) -> impl Iterator<Item = Row> {
    let keys = std::iter::once(key).chain(std::iter::repeat(""));
    // Keys that would touch the text get a row to themselves.
    let own_row = (key.chars().count() + 4 > KEY_COLUMN).then(String::new);
    let lines = own_row.into_iter().chain(wrap(text, Page::WIDTH - KEY_COLUMN)).zip(keys);
    lines.map(|(line, key)| Row::of(Tone::Accent, format!("  {key}")).pad_to(KEY_COLUMN).add(Tone::Plain, line))
}

fn section<'a>(core: &Core, title: &str, commands: impl Iterator<Item = &'a Command>) -> Vec<Row> {
    let mut rows = vec![Row::default(), Row::of(Tone::Strong, title)];
    for command in commands {
        rows.extend(entry(&core.keymap.all_labels(command.id), command.title).map(|row| row.on_click(command.id)));
    }
    rows
}

pub(super) fn show(core: &mut Core) -> Reply {
    let mut rows = vec![Row::of(Tone::Strong, "Three ways to move")];
    rows.extend(WAYS_TO_MOVE.iter().flat_map(|(way, how)| entry(way, how)));
    rows.extend(section(core, "To begin with", ESSENTIALS.into_iter().filter_map(|id| core.commands.get(id).ok())));
    for &group in Group::ALL {
        rows.extend(section(core, group.title(), core.commands.in_group(group)));
    }
    core.open(Page::new("Help", rows))
}
