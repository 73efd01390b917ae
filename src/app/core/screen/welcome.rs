//! What the Moves pane offers before the first move.

use crate::app::core::{CommandId, Core, command};
use crate::app::widgets::{Row, Tone, paragraph};

const CHOICES: [(CommandId, &str); 7] = [
    (command::LESSONS, "Learn to play"),
    (command::PUZZLES, "Solve puzzles"),
    (command::COMPUTER, "Play the computer"),
    (command::FETCH, "Your online games"),
    (command::OPEN, "Open a game"),
    (command::SET_UP, "Set up a position"),
    (command::MENU, "Everything else"),
];

/// On a wider pane, a key would stand too far from its words.
const WIDEST_CHOICE: usize = 34;

pub(super) fn rows(core: &Core, width: usize) -> Vec<Row> {
    let example = core.tab.document.position().and_then(|position| {
        position.parse_move("e4").ok().or_else(|| position.legal_moves().next()).map(|mv| position.san(mv))
    });
    let words = example.map_or("There is no move to play.".into(), |san| {
        format!("Type a move such as {san} and press Enter, or pick up a piece with Enter or a click.")
    });
    let mut rows = paragraph(Tone::Dim, &words, width);
    if core.may_assist() && !core.tab.activity.has_opponent() {
        rows.push(Row::default());
        rows.extend(choice_rows(core, &CHOICES, width));
    }
    rows
}

/// Returns a row to click for each command: what it does, and its key at the right.
pub(crate) fn choice_rows(core: &Core, choices: &[(CommandId, &str)], width: usize) -> Vec<Row> {
    let row = |&(command, words): &(CommandId, &str)| {
        let key = Row::of(Tone::Accent, core.keymap.spelled_label(command));
        Row::of(Tone::Accent, "▸ ").add(Tone::Plain, words).spread(key, width.min(WIDEST_CHOICE)).on_click(command)
    };
    choices.iter().map(row).collect()
}
