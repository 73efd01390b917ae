//! The evaluation graph: White's winning chances as columns of blocks. A click on a column goes to its move.

use super::mistakes::main_line_twin;
use super::summary::Point;
use super::tone;
use crate::app::core::{Core, navigation};
use crate::app::widgets::{Action, GraphTint, Row, Tone, action};
use crate::chess::Color;
use crate::coach::review::Judgement;
use crate::game::NodeId;

const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

struct Column {
    /// It goes to the column's move.
    click: Action,
    /// White's, from 0 to 100; none for a move played since the review.
    chances: Option<f64>,
    judgement: Option<Judgement>,
    is_current: bool,
    /// A move may be several columns wide, and is marked in one of them.
    is_marked: bool,
}

/// With three rows or more, the last is a ruler that marks the mistakes. With fewer, their columns are tinted.
pub(super) fn rows(core: &Core, points: &[Point], width: usize, height: usize) -> Vec<Row> {
    let columns = columns(points, main_line_twin(core), width);
    let has_ruler = height >= 3;
    let levels = height - usize::from(has_ruler);
    let row = |cell: &dyn Fn(&Column) -> (Tone, &'static str)| {
        let mut row = Row { spans: Vec::with_capacity(width), action: None };
        for column in &columns {
            let (tone, symbol) = cell(column);
            row.push(tone, symbol, Some(column.click.clone()));
        }
        row
    };
    let bar = |level: usize, column: &Column| {
        let Some(chances) = column.chances else { return (Tone::Plain, " ") };
        // Neither side's share ever quite vanishes.
        let eighths = ((chances * 0.08 * levels as f64).round() as usize).clamp(1, 8 * levels - 1);
        let tint = match column.judgement {
            _ if !column.is_marked => GraphTint::None,
            _ if column.is_current => GraphTint::Current,
            Some(Judgement::Blunder) if !has_ruler => GraphTint::Bad,
            Some(Judgement::Mistake) if !has_ruler => GraphTint::Warning,
            _ => GraphTint::None,
        };
        (Tone::Graph(tint), BLOCKS[eighths.saturating_sub(8 * level).min(8)])
    };
    let ruler = |column: &Column| match column.judgement {
        _ if column.is_current && column.is_marked => (Tone::Accent, "↑"),
        Some(judgement @ Judgement::Inaccuracy) if column.is_marked => (tone(judgement), "•"),
        Some(judgement) if column.is_marked => (tone(judgement), "?"),
        _ => (Tone::Dim, "─"),
    };
    let bars = (0..levels).rev().map(|level| row(&|column| bar(level, column)));
    bars.chain(has_ruler.then(|| row(&ruler))).collect()
}

/// Where several moves share a column, it stands for the current one, else for their worst mistake, else for the last.
fn columns(points: &[Point], current: NodeId, width: usize) -> Vec<Column> {
    let start = |column: usize| column * points.len() / width;
    let column = |index: usize| {
        let shared = &points[start(index)..start(index + 1).max(start(index) + 1)];
        let &Point { node, evaluation, judgement, .. } =
            shared.iter().max_by_key(|point| (point.node == current, point.judgement))?;
        Some(Column {
            click: action(move |core: &mut Core| navigation::show(core, node)),
            chances: evaluation.map(|evaluation| evaluation.win_percent(Color::White)),
            judgement,
            is_current: node == current,
            is_marked: index == 0 || start(index) != start(index - 1),
        })
    };
    (0..width).filter_map(column).collect()
}
