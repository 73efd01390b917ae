//! The panel of a reviewed game: the graph, each side's figures, and what went wrong with the current move.

use super::summary::{Point, Summary};
use super::{NEXT_MISTAKE, PREVIOUS_MISTAKE, Reviews, WHAT_ELSE, graph, tone};
use crate::app::core::{Core, Reply, command};
use crate::app::widgets::{Panel, Room, Row, Tone, ids, paragraph};
use crate::chess::Color;
use crate::coach::review::{Finding, Judgement, finding_at};
use crate::game::Game;

ids!(PanelId: REPORT_PANEL);

const TALLEST: usize = 14;
const TALLEST_GRAPH: usize = 7;
/// From this width the counts are spelled out.
const WIDE: usize = 52;

impl Reviews {
    pub(super) fn toggle_report(&mut self, core: &mut Core) -> Reply {
        self.is_report_hidden ^= true;
        core.say(if self.is_report_hidden { "The review is hidden" } else { "The review is shown" })
    }

    pub(super) fn report_panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        if self.is_report_hidden {
            return None;
        }
        let (game, summary) = (core.tab.document.game()?, self.summary(core)?);
        let finding = finding_at(game, core.here());
        let title = match &finding {
            Some(finding) => format!("Review: {} {}", game.numbered_san(finding.node), finding.judgement.name()),
            None => "Review".into(),
        };
        Some(Panel::new(REPORT_PANEL, title, move |room| rows(core, game, summary, finding.as_ref(), room)))
    }
}

/// The height stays the same from move to move. Where room is short, the explanation comes first, then the graph.
fn rows(core: &Core, game: &Game, summary: &Summary, finding: Option<&Finding>, room: Room) -> Vec<Row> {
    let (width, height) = (room.width, room.height.min(TALLEST));
    let words = match finding {
        Some(finding) => explanation(game, finding, width, height),
        None => vec![outlook(core, summary, width)],
    };
    let kept_for_words = words.len().max(if height >= 10 { 4 } else { 0 });
    let spare = height.saturating_sub(kept_for_words);
    let figures = if spare >= 4 { Vec::from(Color::ALL.map(|side| figures(summary, side, width))) } else { Vec::new() };
    let mut rows = graph::rows(core, &summary.points, width, (spare - figures.len()).min(TALLEST_GRAPH));
    rows.extend(figures);
    rows.extend(words);
    rows.resize(height.max(rows.len()), Row::default());
    rows
}

fn explanation(game: &Game, finding: &Finding, width: usize, height: usize) -> Vec<Row> {
    let whole = paragraph(Tone::Plain, &finding.explanation, width);
    match finding.explanation.split_once(". ") {
        Some((why, _)) if whole.len() > height => {
            let best = game.position_before(finding.node).san(finding.best);
            paragraph(Tone::Plain, &format!("{why}. Better: {best}."), width)
        }
        _ => whole,
    }
}

/// Returns the current move's evaluation, and the keys.
fn outlook(core: &Core, summary: &Summary, width: usize) -> Row {
    let evaluation = summary.points.iter().find(|point| point.node == core.here()).and_then(|point| point.evaluation);
    let mut row = evaluation.map_or(Row::default(), |evaluation| Row::of(Tone::Strong, format!("{evaluation}  ")));
    for (command, word) in [
        (PREVIOUS_MISTAKE, " "),
        (NEXT_MISTAKE, " mistakes  "),
        (command::RETRY, " retry  "),
        (WHAT_ELSE, " what else"),
    ] {
        let key = core.label(command);
        if row.width() + key.chars().count() + word.trim_end().len() <= width {
            row = row.link(Tone::Accent, key, command).link(Tone::Dim, word, command);
        }
    }
    row
}

/// A click on a count goes to the next such move.
fn figures(summary: &Summary, side: Color, width: usize) -> Row {
    let percent = summary.accuracy[side].map_or("   -".into(), |accuracy| format!("{accuracy:>3.0}%"));
    let mut row = Row::of(Tone::Plain, side.to_string()).add(Tone::Strong, format!(" {percent}"));
    if (40..WIDE).contains(&width) || width >= WIDE + 10 {
        row = row.add(Tone::Dim, " accuracy");
    }
    for judgement in Judgement::ALL {
        let is_such = move |point: &Point| point.mover == side && point.judgement == Some(judgement);
        let count = summary.points.iter().filter(|point| is_such(point)).count();
        let text = match (width >= WIDE, judgement, count) {
            (false, ..) => format!("  {count:>2} {}", judgement.nag()),
            (true, Judgement::Inaccuracy, 0 | 2..) => format!("  {count:>2} inaccuracies"),
            (true, Judgement::Inaccuracy, 1) => "   1 inaccuracy  ".into(),
            (true, _, _) => format!(" {count:>2} {}{}", judgement.name(), if count == 1 { " " } else { "s" }),
        };
        let go = move |reviews: &mut Reviews, core: &mut Core| reviews.next_mistake_where(core, is_such);
        row = row.link(if count == 0 { Tone::Dim } else { tone(judgement) }, text, go);
    }
    row
}
