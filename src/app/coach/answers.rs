//! The rows of the panel that shows what else was possible.

use super::tone;
use super::what_else::{LONGEST_WALK, Question, choose, highlighted};
use crate::app::layout::panel_room;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::{Action, Model};
use crate::coach::review::Alternative;

/// Each answer in as much detail as there is room for; at the least, the highlighted one is explained.
pub(super) fn rows(model: &Model, width: usize) -> Vec<Row> {
    let Some(question) = model.coach.question.as_ref().filter(|question| !question.answers.is_empty()) else {
        return vec![Row::of(Tone::Dim, "Thinking…")];
    };
    let (chosen, height) = (highlighted(model).unwrap_or(0), panel_room(model));
    let indented = |tone, text: &str| {
        let lines = paragraph(tone, text, width.saturating_sub(1));
        lines.into_iter().map(|line| Row::of(Tone::Plain, " ").join(line)).collect::<Vec<_>>()
    };
    let block = |index: usize, has_summary: bool, has_line: bool| {
        let answer = &question.answers[index];
        let mut rows = vec![heading(question, index, width).on_click(Action::new(move |model| choose(model, index)))];
        if has_summary {
            rows.extend(indented(Tone::Plain, &answer.summary));
        }
        let line = question.position.numbered_line(&answer.line[..answer.line.len().min(LONGEST_WALK)]);
        rows.extend(indented(Tone::Dim, &line).into_iter().take(usize::from(has_line)));
        rows
    };
    let listing = |all_summaries: bool, lines: bool| -> Vec<Row> {
        (0..question.answers.len()).flat_map(|index| block(index, all_summaries || index == chosen, lines)).collect()
    };
    let fitting = [listing(true, true), listing(true, false)].into_iter().find(|rows| rows.len() <= height);
    fitting.unwrap_or_else(|| {
        let mut rows = listing(false, false);
        rows.resize(rows.len().max(height), Row::default());
        rows
    })
}

fn heading(question: &Question, index: usize, width: usize) -> Row {
    let Alternative { line, evaluation, judgement, .. } = &question.answers[index];
    let symbol = judgement.map(|judgement| judgement.nag().to_string()).unwrap_or_default();
    let name = format!("{:<9}", question.position.san(line[0]) + &symbol);
    let remark = match (index, question.played == Some(line[0])) {
        (0, true) => "played, best",
        (0, false) => "best",
        (_, true) => "played",
        (_, false) => "",
    };
    let row = Row::of(judgement.map_or(Tone::Strong, tone), name).add(Tone::Plain, format!("{evaluation:>6}"));
    row.spread(Row::of(Tone::Dim, remark), width)
}
