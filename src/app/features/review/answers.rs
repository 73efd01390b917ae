//! The rows of the panel that shows what else was possible.

use super::what_else::{LONGEST_WALK, Question};
use super::{Reviews, tone};
use crate::app::core::Core;
use crate::app::widgets::{Room, Row, Tone, paragraph};
use crate::coach::review::Alternative;

/// Each answer in as much detail as there is room for; at the least, the highlighted one is explained.
pub(super) fn rows(question: &Question, chosen: usize, Room { width, height, .. }: Room) -> Vec<Row> {
    if question.answers.is_empty() {
        return vec![Row::of(Tone::Dim, "Thinking…")];
    }
    let indented = |tone, text: &str| {
        let lines = paragraph(tone, text, width.saturating_sub(1));
        lines.into_iter().map(|line| Row::of(Tone::Plain, " ").join(line)).collect::<Vec<_>>()
    };
    let block = |index: usize, has_summary: bool, has_line: bool| {
        let answer = &question.answers[index];
        let choose = move |reviews: &mut Reviews, core: &mut Core| reviews.choose_answer(core, index);
        let mut rows = vec![heading(question, index, width).on_click(choose)];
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
