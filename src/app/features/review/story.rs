//! The summary that a review opens on: the opening, each phase's accuracy, and the moments that decided the game.

use super::summary::Summary;
use super::{Reviews, SIDE, graph, tone};
use crate::app::core::{Core, Focus, Followed, Reply};
use crate::app::widgets::{Item, Panel, Picker, Room, Row, Tone, ids, paragraph};
use crate::chess::Color;
use crate::coach::review::{Finding, Judgement, Kind, Phase, Story};
use crate::game::{Game, NodeId};
use crate::text::excerpt;

ids!(PanelId: pub(super) SUMMARY_PANEL);

const TALLEST_GRAPH: usize = 9;

impl Reviews {
    /// It stands at the start of the game, and wherever it was opened until the board moves on.
    pub(super) fn is_summary_shown(&self, core: &Core) -> bool {
        core.here() == NodeId::ROOT || self.summary_opened_at == Some((core.tab.document.sheet_id(), core.here()))
    }

    pub(super) fn open_summary(&mut self, core: &mut Core) -> Reply {
        (self.summary_opened_at, self.is_report_hidden) = (Some((core.tab.document.sheet_id(), core.here())), false);
        core.tab.view.focus = Focus::Panel { id: SUMMARY_PANEL, choice: 0 };
        core.say(if core.keymap.is_spoken() { "" } else { "Up and down choose a key moment, and Enter goes to it" })
    }
}

/// The name is remembered, so that the next game of the same player needs no question.
pub(super) fn choose_side(core: &mut Core) -> Reply {
    let game = core.game()?;
    let item = |side: Color| {
        let name = game.tags.player(side).map(|name| name.trim().to_owned());
        let label = name.as_ref().map_or(side.to_string(), |name| format!("{side}: {}", excerpt(name)));
        let choose = move |core: &mut Core| {
            core.tab.view.followed = Followed::Side(side);
            core.tab.view.face(side);
            core.change_settings(|settings| settings.review.player = name.clone().or(settings.review.player.take()));
            core.say(format!("The review keeps to {side}'s moves"))
        };
        Item::new(label, choose).shortcut(side.pick('w', 'b'))
    };
    let both = Item::new("Both sides", |core: &mut Core| {
        core.tab.view.followed = Followed::Both;
        core.say("The review goes through the moves of both sides")
    });
    let items = [item(Color::White), item(Color::Black), both.shortcut('a')];
    core.open(Picker::new("Whose side are you on?", items).starting_at(core.users_side().map_or(2, Color::index)))
}

/// "14...Nf6?? ignored a threat".
pub(super) fn marked_row(game: &Game, node: NodeId, judgement: Judgement, kind: Kind, width: usize) -> Row {
    Row::of(tone(judgement), format!("{}{} ", game.numbered_san(node), judgement.nag()))
        .add(Tone::Plain, kind.to_string())
        .fit(width)
}

pub(super) fn panel<'a>(core: &'a Core, summary: &'a Summary) -> Option<Panel<'a>> {
    let game = core.tab.document.game()?;
    let title = core.users_side().map_or("Review".into(), |side| format!("Review: you are {side}"));
    Some(Panel::new(SUMMARY_PANEL, title, move |room| rows(core, game, summary, room)).tall())
}

/// Where room is short, the moments are the last to go.
fn rows(core: &Core, game: &Game, summary: &Summary, room: Room) -> Vec<Row> {
    let (story, width) = (summary.story(game), room.width);
    let height = if core.keymap.is_spoken() { usize::MAX } else { super::report::height_in(room) };
    let opening = story.departure.as_ref().map(|it| paragraph(Tone::Plain, &it.words(game), width)).unwrap_or_default();
    let brief_opening = story
        .departure
        .as_ref()
        .and_then(|it| it.node)
        .map(|node| Row::of(Tone::Plain, format!("Left named lines: {}", game.numbered_san(node))).fit(width));
    let (phases, gap) = (phases(core, story, summary, width), vec![Row::default()]);
    let [brief, told] = [false, true].map(|is_told| moments(game, story, is_told, width));
    let extras = [praised(core, game, summary, width), side_row(core, width)].concat();
    let layouts = [
        [&opening[..], &gap, &phases, &gap, &told, &gap, &extras].concat(),
        [&opening[..], &gap, &phases, &gap, &brief, &gap, &extras].concat(),
        [&opening[..], &phases, &brief, &extras].concat(),
        [&opening[..], &phases, &brief].concat(),
        [&Vec::from_iter(brief_opening)[..], &phases, &brief].concat(),
        [&phases[..], &brief[1..]].concat(),
    ];
    let words = layouts.into_iter().find(|rows| rows.len() <= height).unwrap_or(brief);
    if core.keymap.is_spoken() {
        return words;
    }
    let mut rows = graph::rows(core, &summary.points, width, height.saturating_sub(words.len()).min(TALLEST_GRAPH));
    rows.extend(words);
    rows.resize(height.max(rows.len()), Row::default());
    rows
}

fn phases(core: &Core, story: &Story, summary: &Summary, width: usize) -> Vec<Row> {
    let percent = |accuracy: Option<f64>| accuracy.map_or("-".into(), |accuracy| format!("{accuracy:.0}%"));
    if core.keymap.is_spoken() {
        let of_side = |side: Color| {
            let parts =
                story.phases.iter().map(|(phase, accuracy)| format!("{} {}", phase.name(), percent(accuracy[side])));
            Row::of(Tone::Plain, format!("{side}'s accuracy: {}.", Vec::from_iter(parts).join(", ")))
        };
        return Color::ALL.map(of_side).into();
    }
    let column = (width.saturating_sub(8) / (story.phases.len() + 1)).min(11);
    let name = |phase: Phase| if column > 10 { phase.name() } else { ["open", "mid", "end"][phase as usize] };
    let names = story.phases.iter().map(|(phase, _)| name(*phase)).chain(["all"]);
    let heading =
        names.fold(Row::of(Tone::Dim, "accuracy"), |row, name| row.add(Tone::Dim, format!("{name:>column$}")));
    let of_side = |side: Color| {
        let cell = |row: Row, accuracy| row.add(Tone::Plain, format!("{:>column$}", percent(accuracy)));
        let row = story
            .phases
            .iter()
            .map(|phase| phase.1[side])
            .fold(Row::of(Tone::Plain, format!("{:<8}", side.to_string())), cell);
        row.add(Tone::Strong, format!("{:>column$}", percent(summary.accuracy[side])))
    };
    vec![heading, of_side(Color::White), of_side(Color::Black)]
}

/// A heading, and then the moments. With `is_told`, each has the first sentence of its explanation.
fn moments(game: &Game, story: &Story, is_told: bool, width: usize) -> Vec<Row> {
    let heading = match story.moments.len() {
        0 => return vec![Row::default(), Row::of(Tone::Dim, "The review found no mistakes.")],
        1 => "The moment that decided it",
        _ => "The moments that decided it",
    };
    let rows_of = |&Finding { node, judgement, kind, ref explanation, .. }: &Finding| {
        let go = move |reviews: &mut Reviews, core: &mut Core| reviews.show_marked(core, node, "Key moment".into());
        let sentence = explanation.split_inclusive(". ").next().filter(|_| is_told).unwrap_or_default();
        let told = paragraph(Tone::Dim, sentence, width.saturating_sub(2))
            .into_iter()
            .map(|line| Row::of(Tone::Plain, "  ").join(line));
        Vec::from_iter([marked_row(game, node, judgement, kind, width).on_click(go)].into_iter().chain(told))
    };
    [Row::of(Tone::Dim, heading)].into_iter().chain(story.moments.iter().flat_map(rows_of)).collect()
}

fn praised(core: &Core, game: &Game, summary: &Summary, width: usize) -> Vec<Row> {
    let mut good = summary.points.iter().filter(|point| point.is_praised && core.follows(point.mover)).peekable();
    let start = good.peek().map(|_| Row::of(Tone::Dim, "Well played:"));
    let add = |row: Row, node: NodeId| {
        let name = format!(" {}", game.numbered_san(node));
        let go = move |core: &mut Core| crate::app::core::navigation::show(core, node);
        if row.width() + name.len() <= width { row.link(Tone::Good, name, go) } else { row }
    };
    Vec::from_iter(start.map(|start| good.map(|point| point.node).fold(start, add)))
}

fn side_row(core: &Core, width: usize) -> Vec<Row> {
    let is_unknown = core.users_side().is_none() && core.tab.view.followed == Followed::Unsaid;
    let words = if core.keymap.is_spoken() {
        format!("Type {} to keep to one side.", core.label(SIDE))
    } else {
        "▸ Say which side you are".into()
    };
    Vec::from_iter(is_unknown.then(|| Row::of(Tone::Accent, words).fit_within(width).on_click(SIDE)))
}
