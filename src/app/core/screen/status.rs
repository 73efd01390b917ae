//! The Status pane: turn, check and result.

use ratatui::layout::Size;

use crate::app::core::{Core, Decorations, ending, file_name, play};
use crate::app::widgets::{Row, Tone};
use crate::chess::State;
use crate::game::GameResult;
use crate::text::capitalized;

pub(super) fn rows(core: &Core, decorations: &Decorations) -> Vec<Row> {
    let (Some(game), here) = (core.tab.document.game(), core.here()) else {
        return vec![Row::of(Tone::Strong, "Free moves"), Row::of(Tone::Dim, "the rules are off")];
    };
    let (position, state) = (game.position(here), game.state_at(here));
    let checkers = || Row::of(Tone::Dim, format!("by {}", position.board().describe(position.checkers())));
    let result = game.result_at(here);
    if result != GameResult::Unfinished {
        let verdict = Row::of(Tone::Strong, format!("{} {result} ", ending::verdict(result)));
        let cause = game.tags.ending_cause().unwrap_or_else(|| ending::likely_cause(result).into());
        return match state {
            State::Checkmate => vec![verdict.add(Tone::Alarm, " CHECKMATE "), checkers()],
            _ if state.is_over() => vec![verdict, Row::of(Tone::Dim, format!("by {}", state.words()))],
            _ => vec![verdict, Row::of(Tone::Dim, cause)],
        };
    }
    let mut turn = Row::of(Tone::Plain, format!("{} to move ", position.turn()));
    if position.is_check() {
        turn = turn.add(Tone::Alarm, " CHECK ").add(Tone::Plain, " ");
    }
    if core.tab.document.sheet().is_paused {
        turn = turn.add(Tone::Warning, "paused");
    } else if play::is_computers_turn(core) {
        turn = turn.add(Tone::Warning, "thinking…");
    } else if core.tab.activity.shows_moves() && core.tab.document.lineage().fork.is_some() {
        turn = turn.add(Tone::Warning, "variation");
    }
    let detail = match (state, &decorations.opening) {
        _ if state.is_claimable() => Row::of(Tone::Warning, format!("{}: draw claim", capitalized(state.words()))),
        (State::Check, _) => checkers(),
        (_, Some(opening)) => Row::of(Tone::Dim, opening),
        (_, None) => Row::of(Tone::Dim, format!("move {}", position.move_number())),
    };
    vec![turn, detail]
}

/// A pane of one line shows the detail after the first row, as far as a useful part of it fits.
pub(super) fn fitted(mut rows: Vec<Row>, size: Size) -> Vec<Row> {
    const SHORTEST_DETAIL: usize = 12;
    if size.height != 1 || rows.len() < 2 {
        return rows;
    }
    let (detail, first) = (rows.remove(1), rows.remove(0).trim_end());
    let spare = usize::from(size.width).saturating_sub(first.width() + 2);
    if spare < detail.width().min(SHORTEST_DETAIL) {
        return vec![first];
    }
    vec![first.add(Tone::Plain, "  ").join(detail.fit_within(spare))]
}

/// Returns the file that the game belongs to, and whether it is saved.
pub(super) fn file_label(core: &Core) -> String {
    let sheet = core.tab.document.sheet();
    match (&sheet.origin, sheet.is_modified()) {
        (_, true) if core.is_unprotected => "NOT PROTECTED".into(),
        (None, true) => "unsaved".into(),
        (None, false) => String::new(),
        (Some(origin), is_modified) => {
            let number = if origin.count == Some(1) { String::new() } else { format!("#{} ", origin.locator.number) };
            format!("{}{number}{}", if is_modified { "*" } else { "" }, file_name(&origin.path))
        }
    }
}
