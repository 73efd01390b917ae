//! What the Moves pane offers before the first move.

use crate::app::core::{Core, command};
use crate::app::widgets::{Row, Tone, paragraph};

pub(super) fn rows(core: &Core, width: usize) -> Vec<Row> {
    let example = core.tab.document.position().and_then(|position| {
        position.parse_move("e4").ok().or_else(|| position.legal_moves().next()).map(|mv| position.san(mv))
    });
    let words = example.map_or("There is no move to play.".into(), |san| {
        format!("Type a move such as {san} and press Enter, or pick up a piece with the arrows and Enter, or click it.")
    });
    let mut rows = paragraph(Tone::Dim, &words, width);
    if !core.may_assist() {
        return rows;
    }
    rows.push(Row::default());
    for (command, words) in [
        (command::LESSONS, "never played? Lessons"),
        (command::COMPUTER, "play the computer"),
        (command::OPEN, "open a famous game"),
        (command::HELP, "all the keys"),
    ] {
        let key = Row::of(Tone::Accent, core.label(command)).pad_to(7);
        rows.push(key.add(Tone::Plain, format!(" {words}")).on_click(command));
    }
    rows
}
