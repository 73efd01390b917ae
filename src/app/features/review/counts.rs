//! Each side's accuracy and mistakes, as a small table with its headings in words.

use super::summary::{Point, Summary};
use super::{Reviews, tone};
use crate::app::core::Core;
use crate::app::widgets::{Row, Tone};
use crate::chess::Color;
use crate::coach::review::Judgement;

/// From this width, each side has a row. Below it, each side has a column.
const WIDE: usize = 45;

pub(super) fn rows(summary: &Summary, width: usize) -> Vec<Row> {
    if width >= WIDE { by_side(summary) } else { by_figure(summary) }
}

pub(super) fn plural(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Inaccuracy => "inaccuracies",
        Judgement::Mistake => "mistakes",
        Judgement::Blunder => "blunders",
    }
}

fn by_side(summary: &Summary) -> Vec<Row> {
    let headings = Judgement::ALL.map(plural).join(" ");
    let side = |side: Color| {
        let row = Row::of(Tone::Plain, side.to_string()).join(accuracy(summary, side, " accuracy".len()));
        Judgement::ALL.into_iter().fold(row, |row, kind| row.join(count(summary, side, kind, plural(kind).len() + 1)))
    };
    vec![Row::of(Tone::Dim, format!("      accuracy {headings}")), side(Color::White), side(Color::Black)]
}

fn by_figure(summary: &Summary) -> Vec<Row> {
    const COLUMN: usize = 7;
    let row = |heading: &str, cell: &dyn Fn(Color) -> Row| {
        Row::of(Tone::Dim, format!("{heading:<12}")).join(cell(Color::White)).join(cell(Color::Black))
    };
    let mut rows = vec![
        row("", &|side| Row::of(Tone::Plain, format!("{:>COLUMN$}", side.to_string()))),
        row("accuracy", &|side| accuracy(summary, side, COLUMN)),
    ];
    rows.extend(Judgement::ALL.map(|kind| row(plural(kind), &|side| count(summary, side, kind, COLUMN))));
    rows
}

fn accuracy(summary: &Summary, side: Color, width: usize) -> Row {
    let percent = summary.accuracy[side].map_or("-".into(), |accuracy| format!("{accuracy:.0}%"));
    Row::of(Tone::Strong, format!("{percent:>width$}"))
}

/// A click on a count goes to the next such move.
fn count(summary: &Summary, side: Color, judgement: Judgement, width: usize) -> Row {
    let count = summary.count(side, judgement);
    let is_such = move |point: &Point| point.mover == side && point.judgement == Some(judgement);
    let go = move |reviews: &mut Reviews, core: &mut Core| reviews.next_mistake_where(core, is_such);
    Row::default().link(if count == 0 { Tone::Dim } else { tone(judgement) }, format!("{count:>width$}"), go)
}
