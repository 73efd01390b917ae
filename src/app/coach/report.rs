//! The panel of a reviewed game: the graph, each side's figures, and what went wrong with the current move.

use super::{NEXT_MISTAKE, PREVIOUS_MISTAKE, WHAT_ELSE, graph, mistakes, tone};
use crate::app::layout::panel_room;
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::training::RETRY;
use crate::app::{Action, Model, Reply};
use crate::chess::Color;
use crate::coach::review::{Finding, Judgement, accuracy, evaluations, finding_at, findings, is_reviewed};
use crate::game::Game;

const TALLEST: usize = 14;
const TALLEST_GRAPH: usize = 7;
/// From this width the counts are spelled out.
const WIDE: usize = 52;

pub(super) fn toggle(model: &mut Model) -> Reply {
    model.coach.is_report_hidden ^= true;
    model.say(if model.coach.is_report_hidden { "The review is hidden" } else { "The review is shown" })
}

pub(super) fn panel(model: &Model) -> Option<Panel> {
    let game = model.document.game().filter(|game| is_reviewed(game) && !model.coach.is_report_hidden)?;
    let here = model.document.current();
    let title = finding_at(game, here)
        .map_or("Review".into(), |finding| format!("Review: {} {}", game.numbered_san(here), finding.judgement.name()));
    Some(Panel { title, rows })
}

/// The height stays the same from move to move. Where room is short, the explanation comes first, then the graph.
fn rows(model: &Model, width: usize) -> Vec<Row> {
    let Some(game) = model.document.game() else { return Vec::new() };
    let (height, all) = (panel_room(model).min(TALLEST), findings(game));
    let words = match finding_at(game, model.document.current()) {
        Some(finding) => explanation(game, &finding, width, height),
        None => vec![outlook(model, game, width)],
    };
    let kept_for_words = words.len().max(if height >= 10 { 4 } else { 0 });
    let spare = height.saturating_sub(kept_for_words);
    let has_figures = spare >= 4;
    let mut rows = graph::rows(model, game, &all, width, (spare - if has_figures { 2 } else { 0 }).min(TALLEST_GRAPH));
    let percents = accuracy(game);
    rows.extend(Color::ALL.into_iter().filter(|_| has_figures).map(|side| figures(side, percents[side], &all, width)));
    rows.extend(words);
    rows.resize(height.max(rows.len()), Row::default());
    rows
}

fn explanation(game: &Game, finding: &Finding, width: usize, height: usize) -> Vec<Row> {
    let whole = paragraph(Tone::Plain, &finding.explanation, width);
    let Some((why, _)) = finding.explanation.split_once(". ").filter(|_| whole.len() > height) else { return whole };
    let best = game.position_before(finding.node).san(finding.best);
    paragraph(Tone::Plain, &format!("{why}. Better: {best}."), width)
}

/// The current move's evaluation, and the keys.
fn outlook(model: &Model, game: &Game, width: usize) -> Row {
    let here = model.document.current();
    let evaluation = evaluations(game).into_iter().find(|point| point.0 == here).and_then(|point| point.1);
    let mut row = evaluation.map_or(Row::default(), |evaluation| Row::of(Tone::Strong, format!("{evaluation}  ")));
    let keys =
        [(&PREVIOUS_MISTAKE, " "), (&NEXT_MISTAKE, " mistakes  "), (&RETRY, " retry  "), (&WHAT_ELSE, " what else")];
    for (command, word) in keys {
        let key = model.keymap.label(command);
        if row.width() + key.chars().count() + word.trim_end().len() <= width {
            row.push(Tone::Accent, key, Some(command.action()));
            row.push(Tone::Dim, word, Some(command.action()));
        }
    }
    row
}

/// A click on a count goes to the next such move.
fn figures(side: Color, accuracy: Option<f64>, all: &[Finding], width: usize) -> Row {
    let percent = accuracy.map_or("   -".into(), |accuracy| format!("{accuracy:>3.0}%"));
    let mut row = Row::of(Tone::Plain, side.to_string()).add(Tone::Strong, format!(" {percent}"));
    if (40..WIDE).contains(&width) || width >= WIDE + 10 {
        row = row.add(Tone::Dim, " accuracy");
    }
    for judgement in Judgement::ALL {
        let is_such = move |finding: &Finding| finding.mover == side && finding.judgement == judgement;
        let count = all.iter().filter(|finding| is_such(finding)).count();
        let text = match (width >= WIDE, judgement, count) {
            (false, ..) => format!("  {count:>2} {}", judgement.nag()),
            (true, Judgement::Inaccuracy, 0 | 2..) => format!("  {count:>2} inaccuracies"),
            (true, Judgement::Inaccuracy, 1) => "   1 inaccuracy  ".into(),
            (true, _, _) => format!(" {count:>2} {}{}", judgement.name(), if count == 1 { " " } else { "s" }),
        };
        let go = Action::new(move |model| mistakes::next_where(model, is_such));
        row.push(if count == 0 { Tone::Dim } else { tone(judgement) }, text, Some(go));
    }
    row
}
