//! The report as a page, and what can be done from it.

use super::{Reports, Study};
use crate::app::core::command::{NEW_REPORT, REPORT};
use crate::app::core::document::{Document, Sheet};
use crate::app::core::{Core, Focus, Followed, Permission, Reply, Request, Reuse, Tab};
use crate::app::widgets::{
    Action, IntoAction, Item, Page, PageOffer, Picker, Row, Tone, action, paragraph, progress_bar,
};
use crate::coach::report::{Example, Habit, Report, ReportPart};
use crate::coach::training::lesson_on;
use crate::game::{Content, Game};
use crate::text::{counted, excerpt};

const FIGURE_WIDTH: usize = 9;

pub(super) fn of(core: &Core, study: &Study) -> Page {
    let width = usize::from(core.size.width).saturating_sub(6).clamp(44, 96);
    let offer = |key, label: &str, hint, action| PageOffer { key, label: label.into(), hint: Some(hint), action };
    let (mut rows, mut offers) = (Vec::new(), Vec::new());
    match (study.progress, study.is_running()) {
        (Some((done, total)), is_running) => {
            let state = if is_running { "Reviewing" } else { "Stopped" };
            let words = format!("{state}: {done} of {total} games  ");
            rows.extend([
                Row::of(Tone::Plain, &words).join(progress_bar(done, total, width.saturating_sub(words.len()))),
                Row::default(),
            ]);
        }
        (None, true) => rows.push(Row::of(Tone::Plain, "Reading the games…")),
        (None, false) => {}
    }
    if study.is_running() {
        offers.push(offer('s', "stop reviewing", "stop", action(Reports::stop)));
    } else {
        let is_whole = study.progress.is_none() && study.report.is_some();
        let (label, hint) =
            if is_whole { ("read the file again, for new games", "update") } else { ("go on reviewing", "go on") };
        offers.push(offer('g', label, hint, action(Reports::resume)));
    }
    if let Some(report) = study.report.clone() {
        rows.extend(body(&report, width));
        let of_habit = |(habit, key): (&Habit, char)| PageOffer {
            key,
            label: format!("drills and examples of {}", habit.failing.title),
            hint: None,
            action: choices(habit),
        };
        offers.extend(report.habits.iter().zip('1'..).map(of_habit));
        let (for_homework, is_partial) = (report.clone(), study.progress.is_some());
        let hand_out = move |core: &mut Core| {
            core.post(Request::HandOut(format!("Homework: {}", for_homework.player), for_homework.homework()))?;
            let warning = format!("It is made of the {} reviewed so far", counted(for_homework.games, "game"));
            core.run(move |core: &mut Core| if is_partial { core.say_in(Tone::Warning, &warning) } else { Ok(()) })
        };
        offers.push(offer('h', "make homework of these mistakes", "homework", action(hand_out)));
        offers.push(offer(
            'p',
            "print it",
            "print",
            action(move |core: &mut Core| core.post(Request::PrintReport(report.clone()))),
        ));
    }
    offers.push(offer('n', "another file or player", "new", NEW_REPORT.into_action()));
    rows.push(Row::default().pad_to(width));
    Page::new(format!("Report on {}", excerpt(&study.player)), rows).offering(offers)
}

fn body(report: &Report, width: usize) -> Vec<Row> {
    let mut rows = vec![Row::of(Tone::Strong, report.scope())];
    for part in report.parts() {
        match part {
            ReportPart::Heading(words) => rows.extend([Row::default(), Row::of(Tone::Accent, words)]),
            ReportPart::Text(words) => rows.extend(paragraph(Tone::Plain, &words, width)),
            ReportPart::Habit(rank, habit, weight) => {
                let title = Row::of(Tone::Accent, format!("{rank}  ")).add(Tone::Strong, habit.failing.title);
                rows.push(title.spread(Row::of(Tone::Dim, format!("press {rank}")), width).on_click(choices(habit)));
                let lines =
                    [paragraph(Tone::Dim, &weight, width - 3), paragraph(Tone::Plain, habit.failing.advice, width - 3)];
                rows.extend(lines.concat().into_iter().map(|line| Row::of(Tone::Plain, "   ").join(line)));
            }
            ReportPart::Table(table) => {
                for (index, cells) in table.iter().enumerate() {
                    let tone = if index == 0 { Tone::Dim } else { Tone::Plain };
                    let figures: String = cells.iter().skip(1).map(|cell| format!("{cell:>FIGURE_WIDTH$}")).collect();
                    rows.push(Row::of(tone, &cells[0]).fit(width.min(78) - figures.len()).add(tone, figures));
                }
                rows.push(Row::default());
            }
        }
    }
    rows.extend(report.notes.iter().flat_map(|note| paragraph(Tone::Dim, note, width)));
    rows
}

/// Lists a habit's drill and its examples.
fn choices(habit: &Habit) -> Action {
    let habit = habit.clone();
    action(move |core: &mut Core| {
        let drills = habit.drills();
        let label = format!("Drill {}", counted(drills.len(), "position"));
        let drill = Item::new(label, move |core: &mut Core| {
            core.close_dialogs(None);
            core.post(Request::Drill(drills.clone()))
        });
        let item = |example: &Example| {
            let shown = example.clone();
            Item::new(example.title(), move |core: &mut Core| open(core, &shown))
                .detail(example.finding.kind.to_string())
        };
        let lesson = habit.examples.iter().find_map(|example| lesson_on(example.finding.kind)).map(|lesson| {
            Item::new(format!("Lesson: {}", lesson.title), move |core: &mut Core| {
                core.close_dialogs(None);
                core.post(Request::Teach(lesson))
            })
        });
        core.open(Picker::new(
            habit.failing.title,
            [drill].into_iter().chain(lesson).chain(habit.examples.iter().map(item)),
        ))
    })
}

/// It is a copy, with the review in it, so the file stays as it is.
fn open(core: &mut Core, example: &Example) -> Reply {
    core.ensure_fair_play(Permission::Assists)?;
    let mut sheet = Sheet::clean(Content::Game(Game::clone(&example.game)));
    sheet.is_imported = true;
    let mut tab = Tab::new(Document::new(sheet));
    tab.document.go_to(example.finding.node);
    tab.view.face(example.finding.mover);
    (tab.view.focus, tab.view.followed) = (Focus::Moves, Followed::Side(example.finding.mover));
    core.open_tab(tab, Reuse::IfBlank);
    core.say(format!("{}. {} goes back to the report", example.title(), core.label(REPORT)))
}
