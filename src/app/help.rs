//! The help page: how to play, then every key of the command table.

use super::commands::{self, Group};
use super::overlays::Page;
use super::rich::{Row, Tone, wrap};
use super::{Model, Reply};

const KEY_COLUMN: usize = 21;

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
    let lines = wrap(text, Page::WIDTH - KEY_COLUMN).into_iter().zip(keys);
    lines.map(|(line, key)| Row::of(Tone::Accent, format!("  {key}")).pad_to(KEY_COLUMN).add(Tone::Plain, line))
}

pub(super) fn show(model: &mut Model) -> Reply {
    let mut rows = vec![Row::of(Tone::Strong, "Three ways to move")];
    rows.extend(WAYS_TO_MOVE.iter().flat_map(|(way, how)| entry(way, how)));
    let essentials = [
        &commands::UNDO,
        &commands::REDO,
        &commands::NEW_GAME,
        &commands::SAVE,
        &commands::OPEN,
        &commands::MENU,
        &commands::PALETTE,
        &commands::QUIT,
    ];
    let groups = Group::ALL.map(|(group, title)| (title, group.commands().collect::<Vec<_>>()));
    for (title, commands) in
        [("To begin with", essentials.to_vec())].into_iter().chain(groups).filter(|group| !group.1.is_empty())
    {
        rows.extend([Row::default(), Row::of(Tone::Strong, title)]);
        for command in commands {
            rows.extend(
                entry(&model.keymap.all_labels(command), command.title).map(|row| row.on_click(command.action())),
            );
        }
    }
    model.open(Page::new("Help", rows))
}
