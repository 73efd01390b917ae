//! The rows of the endgame panel.

use super::CHOOSE_TABLES;
use crate::app::core::{Core, play};
use crate::app::widgets::{Row, Tone, paragraph};
use crate::chess::Position;
use crate::engine::tablebases::{Lookup, Probe, TableMove};

/// `answer` may still be for the position before the one `on_the_board`.
pub(super) fn of(
    core: &Core,
    answer: Option<&(Position, Result<Lookup, String>)>,
    on_the_board: &Position,
    width: usize,
) -> Vec<Row> {
    match answer {
        None => vec![Row::of(Tone::Dim, "Looking…")],
        Some((_, Err(why))) => {
            let other = Row::of(Tone::Accent, "Choose another folder").on_click(CHOOSE_TABLES);
            core.settings
                .engine
                .tablebases
                .as_ref()
                .map(|_| other)
                .into_iter()
                .chain(paragraph(Tone::Bad, why, width))
                .collect()
        }
        Some((_, Ok(Err(beyond)))) => paragraph(Tone::Dim, &beyond.to_string(), width),
        Some((position, Ok(Ok(probe)))) => found(position, probe, position == on_the_board, width),
    }
}

fn found(position: &Position, probe: &Probe, is_current: bool, width: usize) -> Vec<Row> {
    let tone = |tone| if is_current { tone } else { Tone::Dim };
    let move_row = |known: &TableMove| {
        let outcome = [Tone::Bad, Tone::Plain, Tone::Good][(known.sign_with_clock(probe.clock) + 1) as usize];
        let distance = known.distance().map(|distance| format!(" {distance:>3}")).unwrap_or_default();
        let (asked, mv) = (*position, known.mv);
        let play = move |core: &mut Core| {
            if core.position()? == asked {
                play::user_move(core, mv)
            } else {
                core.say("The tables are still being read")
            }
        };
        let row = Row::of(tone(Tone::Strong), format!("{:<7} ", position.san(mv)));
        row.add(tone(outcome), format!("{:<5}", known.verdict(probe.clock)))
            .add(Tone::Dim, distance)
            .fit(width)
            .on_click(play)
    };
    let mut rows = vec![Row::of(tone(Tone::Strong), probe.verdict(position.turn()))];
    rows.extend(probe.moves.iter().map(move_row));
    if probe.moves.iter().any(|known| known.distance().is_some()) {
        rows.extend(paragraph(Tone::Dim, Probe::DISTANCES, width));
    }
    rows
}
