//! A review for the line-by-line dialogue. That reads a panel out whenever it changes, so what stays the same from move
//! to move has a panel of its own.

use super::counts::plural;
use super::summary::Summary;
use crate::app::core::{Core, command};
use crate::app::widgets::{Panel, Row, Tone, ids};
use crate::chess::Color;
use crate::coach::review::{Judgement, evaluation_at, finding_at, own_explanation, praise_at};
use crate::coach::training::lesson_on;
use crate::text::capitalized;

ids!(PanelId: TOTALS_PANEL, VERDICT_PANEL);

pub(super) fn panels<'a>(core: &'a Core, summary: &'a Summary) -> Vec<Panel<'a>> {
    let totals = Panel::new(TOTALS_PANEL, "Review", |_| Color::ALL.map(|side| totals(summary, side)).into());
    [totals].into_iter().chain(verdict(core)).collect()
}

fn totals(summary: &Summary, side: Color) -> Row {
    let accuracy = summary.accuracy[side].map(|accuracy| format!("{accuracy:.0}% accuracy"));
    let counts = Judgement::ALL.map(|judgement| match summary.count(side, judgement) {
        1 => format!("1 {}", judgement.name()),
        count => format!("{count} {}", plural(judgement)),
    });
    Row::of(Tone::Plain, format!("{side}: {}.", accuracy.into_iter().chain(counts).collect::<Vec<_>>().join(", ")))
}

fn verdict(core: &Core) -> Option<Panel<'_>> {
    let (game, here) = (core.tab.document.game()?, core.here());

    let (title, words) = match finding_at(game, here) {
        Some(finding) => (capitalized(finding.judgement.name()), own_explanation(game.notes(here))),
        None => (format!("Evaluation {}", evaluation_at(game, here)?), praise_at(game, here)),
    };
    let lesson = finding_at(game, here).and_then(|finding| lesson_on(finding.kind));
    let lesson = lesson.map(|lesson| format!("Among the {}, see \"{}\".", core.label(command::LESSONS), lesson.title));
    Some(Panel::new(VERDICT_PANEL, title, |_| {
        words.into_iter().chain(lesson).map(|words| Row::of(Tone::Plain, words)).collect()
    }))
}
