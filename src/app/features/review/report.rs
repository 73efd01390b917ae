//! The panel of a reviewed game: the graph, what went wrong with the current move, and each side's figures.

use super::summary::{Point, Summary};
use super::{Reviews, counts, graph, tone};
use crate::app::core::{Core, Reply, Request, command, navigation};
use crate::app::widgets::{Panel, Room, Row, Tone, ids, paragraph, toned_paragraph};

use crate::coach::review::{
    Finding, evaluation_at, finding_at, own_explanation, praise_at, starts_own_line, users_prose,
};
use crate::coach::training::lesson_on;
use crate::game::{Game, NodeId};
use crate::text::capitalized;

ids!(PanelId: REPORT_PANEL);

/// The panel's height where it shares a column with Moves.
const TALLEST_SHARED: usize = 12;
const TALLEST_GRAPH: usize = 13;
/// Where there is room, so many rows stay free for the explanation, and the rest holds still from move to move.
const EXPLANATION_ROWS: usize = 4;

impl Reviews {
    pub(super) fn toggle_report(&mut self, core: &mut Core) -> Reply {
        self.is_report_hidden ^= true;
        core.say(if self.is_report_hidden { "The review is hidden" } else { "The review is shown" })
    }
}

/// The review's own sentence is told in the panel, and the user's words stay in Moves.
pub(super) fn untold_prose(game: &Game, node: NodeId) -> String {
    if finding_at(game, node).is_some() || praise_at(game, node).is_some() {
        users_prose(game.notes(node))
    } else {
        game.notes(node).prose()
    }
}

pub(super) fn panel<'a>(core: &'a Core, summary: &'a Summary) -> Option<Panel<'a>> {
    let game = core.tab.document.game()?;
    let finding = finding_at(game, core.here());
    let evaluation = evaluation_at(game, core.here()).map(|evaluation| evaluation.to_string());
    let judged =
        finding.as_ref().map(|finding| format!("{}{}", game.numbered_san(finding.node), finding.judgement.nag()));
    let title = match Vec::from_iter(judged.into_iter().chain(evaluation)).join("  ") {
        details if details.is_empty() => "Review".into(),
        details => format!("Review: {details}"),
    };
    Some(Panel::new(REPORT_PANEL, title, move |room| rows(core, game, summary, finding.as_ref(), room)).tall())
}

pub(super) fn height_in(room: Room) -> usize {
    if room.is_own_column { room.height } else { room.height.min(TALLEST_SHARED) }
}

/// The height stays the same from move to move. Where room is short, an explanation takes the place of the figures,
/// and then of the graph.
fn rows(core: &Core, game: &Game, summary: &Summary, finding: Option<&Finding>, room: Room) -> Vec<Row> {
    let Room { width, is_own_column, .. } = room;
    let height = height_in(room);
    let praise = || praise_at(game, core.here()).map(|praise| paragraph(Tone::Good, &praise, width));
    let mut words =
        finding.map(|finding| explanation(game, finding, width, height)).or_else(praise).unwrap_or_default();
    let mut figures = counts::rows(summary, width);
    if height >= figures.len() + EXPLANATION_ROWS + 3 {
        if words.is_empty() {
            words = advice(core, summary, width);
        } else if is_own_column || words.len() < EXPLANATION_ROWS {
            words.extend(better_line(game, core.here(), width));
        }
        if is_own_column || words.len() < EXPLANATION_ROWS {
            words.extend(finding.and_then(|finding| lesson_row(core, finding, width)));
        }
        words.resize(words.len().max(EXPLANATION_ROWS), Row::default());
    } else if !words.is_empty() || height < figures.len() {
        figures.clear();
    }
    let mut list = Vec::new();
    if is_own_column {
        figures.insert(0, Row::default());
        words.insert(0, Row::default());
        list = mistake_list(core, game, summary, height.saturating_sub(figures.len() + words.len()) * 2 / 3, width);
    }
    let spare = height.saturating_sub(words.len() + figures.len() + list.len());
    let mut rows = graph::rows(core, &summary.points, width, spare.min(TALLEST_GRAPH));
    rows.extend([words, figures, list].concat());
    rows.resize(height.max(rows.len()), Row::default());
    rows
}

/// The better move and the reply have the colours of their arrows.
fn explanation(game: &Game, finding: &Finding, width: usize, height: usize) -> Vec<Row> {
    let (heading, best) = (capitalized(finding.judgement.name()), game.position_before(finding.node).san(finding.best));
    let reply = finding.refutation.first().map(|&reply| game.position(finding.node).san(reply));
    let laid_out = |text: &str| {
        let mut is_heading = true;
        toned_paragraph(&format!("{heading}. {text}"), width, |word| {
            let san = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
            match san.trim_end_matches(['.', ',', ':', ';']) {
                _ if std::mem::take(&mut is_heading) => tone(finding.judgement),
                san if san == best => Tone::Good,
                san if Some(san) == reply.as_deref() => Tone::Bad,
                _ => Tone::Plain,
            }
        })
    };
    let Some(text) = own_explanation(game.notes(finding.node)) else { return laid_out(&format!("Better: {best}.")) };
    match (laid_out(&text), text.split_once(". ")) {
        (whole, Some((why, _))) if whole.len() > height => laid_out(&format!("{why}. Better: {best}.")),
        (whole, _) => whole,
    }
}

/// Returns the review's own line beside the move, which Moves keeps folded. A click goes into it.
fn better_line(game: &Game, played: NodeId, width: usize) -> Option<Row> {
    let first = game.children(game.parent(played)?).find(|&other| starts_own_line(game, other))?;
    let line =
        game.position_before(first).numbered_line(&Vec::from_iter(game.subtree(first).map(|node| game.mv(node))));
    Some(Row::of(Tone::Dim, line).fit(width).on_click(move |core: &mut Core| navigation::show(core, first)))
}

fn lesson_row(core: &Core, finding: &Finding, width: usize) -> Option<Row> {
    let lesson = lesson_on(finding.kind)?;
    let row =
        Row::of(Tone::Accent, core.label(command::LESSONS)).add(Tone::Plain, format!(" lesson: {}", lesson.title));
    Some(row.fit_within(width).on_click(move |core: &mut Core| core.post(Request::Teach(lesson))))
}

/// Stands where the explanation would, at a move that has none.
fn advice(core: &Core, summary: &Summary, width: usize) -> Vec<Row> {
    let words = match summary.mistakes().next() {
        Some(_) => format!("{} goes to the next mistake, and says what was wrong.", core.label(super::NEXT_MISTAKE)),
        None => "The review found no mistakes.".into(),
    };
    toned_paragraph(&words, width, |_| Tone::Dim)
}

/// Lists the marked moves around the current one, in no more than `height` rows. A click goes to one.
fn mistake_list(core: &Core, game: &Game, summary: &Summary, height: usize, width: usize) -> Vec<Row> {
    let marked = Vec::from_iter(summary.marked.iter().copied().filter(|&ply| core.follows(summary.points[ply].mover)));
    let (here, room) = (summary.points.iter().position(|point| point.node == core.here()), height.saturating_sub(1));
    let passed = marked.partition_point(|&ply| Some(ply) < here);
    let first = passed.saturating_sub(room / 2).min(marked.len().saturating_sub(room));
    let row = |&ply: &usize| {
        let (before, &Point { node, evaluation, judgement, .. }) = (&summary.points[ply - 1], &summary.points[ply]);
        let (judgement, kind) = (judgement?, finding_at(game, node)?.kind);
        let name = format!("{}{}", game.numbered_san(node), judgement.nag());
        let swing = before.evaluation.zip(evaluation).map(|(before, after)| format!("{before} to {after}"));
        let row = Row::of(tone(judgement), format!("{name:<13}"))
            .add(Tone::Plain, kind.to_string())
            .spread(Row::of(Tone::Dim, swing.unwrap_or_default()), width)
            .on_click(move |core: &mut Core| navigation::show(core, node));
        Some(if node == core.here() { row.selected(width) } else { row })
    };
    let rows: Vec<Row> = marked.iter().skip(first).take(room).filter_map(row).collect();
    if rows.is_empty() { rows } else { [vec![Row::default()], rows].concat() }
}
