//! Live engine lines, which follow the user through the game.

use super::{Purpose, Search, may_help, place};
use crate::app::overlays::{Item, Picker};
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone};
use crate::app::{Action, Model, Reply, commands};
use crate::coach::review::win_percent;
use crate::engine::{Line, Score, SearchResult};
use crate::game::{Ink, Mark};

/// The tail of a long line is the engine's least careful work.
const MOVES_KEPT: usize = 12;

pub(crate) fn toggle_lines(model: &mut Model) -> Reply {
    model.engines.shows_lines ^= true;
    let key = model.keymap.label(&commands::ADD_LINE);
    model.say(if model.engines.shows_lines {
        format!("Engine lines, scored for White. {key} or a click adds one to the game")
    } else {
        "Engine lines are off".into()
    })
}

fn search(model: &Model) -> Option<&Search> {
    model
        .engines
        .search
        .as_ref()
        .filter(|search| matches!(search.task.purpose, Purpose::Lines(_)) && Some(search.task.place) == place(model))
}

fn result(model: &Model) -> Option<&SearchResult> {
    search(model)?.result.as_ref()
}

fn score_for_white(model: &Model, line: &Line) -> Score {
    line.score.for_white(model.document.setup().turn)
}

/// White's part of the evaluation bar, from 0 to 1.
pub(crate) fn white_share(model: &Model) -> Option<f64> {
    Some(win_percent(score_for_white(model, result(model)?.lines.first()?)) / 100.0)
}

pub(super) fn mark(model: &Model) -> Option<Mark> {
    result(model)?.best_move().map(|mv| Mark::along(Ink::Blue, mv))
}

pub(crate) fn panels(model: &Model) -> Vec<Panel> {
    let depth = result(model)
        .and_then(|result| result.lines.first())
        .map(|line| format!(", depth {}", line.depth))
        .unwrap_or_default();
    let name = if model.engines.name.is_empty() {
        String::new()
    } else {
        format!(": {}", crate::app::rich::cut(&model.engines.name, 12).trim_end())
    };
    Vec::from_iter(
        (model.engines.shows_lines && may_help(model)).then(|| Panel { title: format!("Engine{name}{depth}"), rows }),
    )
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    let mut rows = match (result(model), model.document.position()) {
        (Some(result), Some(position)) => {
            let row = |line: &Line| {
                let score = Row::of(Tone::Strong, format!("{:>6} ", score_for_white(model, line).to_string()));
                score.add(Tone::Plain, position.numbered_line(kept(line))).fit(width).on_click(add(line))
            };
            result.lines.iter().map(row).collect()
        }
        _ if super::is_thinking(model) => vec![Row::of(Tone::Dim, "Waiting for the computer's move")],
        _ => vec![Row::of(
            Tone::Dim,
            commands::need::play(model).map_or_else(|refused| refused.0, |()| "Thinking…".into()),
        )],
    };
    // A steady height keeps the Moves pane from jumping at every step.
    rows.resize_with(model.settings.engine.lines, Row::default);
    rows
}

fn kept(line: &Line) -> &[crate::chess::Move] {
    &line.moves[..line.moves.len().min(MOVES_KEPT)]
}

/// The line is the one that the user saw, whatever the engine has found since.
fn add(line: &Line) -> Action {
    let moves = kept(line).to_vec();
    Action::new(move |model| {
        let (position, here) = (model.position()?, model.document.current());
        if position.along(&moves).count() < moves.len() {
            return Err("The position has changed since that line was found".into());
        }
        let is_new = model.document.add_variation(here, &moves);
        let line = position.numbered_line(&moves[..moves.len().min(3)]);
        model.say(if is_new {
            format!("Added {line} ... as a variation")
        } else {
            format!("The game has {line} ... already")
        })
    })
}

pub(crate) fn add_line(model: &mut Model) -> Reply {
    let position = model.position()?;
    let result = result(model)
        .ok_or_else(|| format!("There are no lines yet. {} shows them", model.keymap.label(&commands::LINES)))?;
    let item = |line: &Line| {
        let action = add(line);
        Item::new(position.numbered_line(kept(line)), move |model| action.run(model))
            .detail(score_for_white(model, line).to_string())
    };
    model.open(Picker::new("Add as a variation", result.lines.iter().map(item)))
}
