//! The page that graphs a learner's rating and themes.

use super::Training;
use crate::app::core::{Core, Reply, command};
use crate::app::widgets::{Page, Row, Tone, paragraph, progress_bar};
use crate::coach::puzzles::theme_in_words;
use crate::coach::training::{Agenda, Day, Progress, PuzzleRace, lessons};
use crate::text::{capitalized, counted};

const GRAPH_ROWS: u32 = 6;
const LABEL_WIDTH: usize = 6;

impl Training {
    pub(super) fn show_progress(&mut self, core: &mut Core) -> Reply {
        self.with_agenda(core, |_, core, agenda| {
            let width = Page::WIDTH.min(usize::from(core.size.width).saturating_sub(4));
            let rows =
                [overview(&agenda, width), rating(core, &agenda.progress.ratings, width), themes(core, &agenda, width)];
            core.open(Page::new(core.for_profile("Progress"), rows.concat()))
        })
    }
}

fn overview(agenda: &Agenda, width: usize) -> Vec<Row> {
    let progress = &agenda.progress;
    let finished = lessons().iter().filter(|lesson| progress.has_finished(&lesson.title)).count();
    let [streak, run] = [PuzzleRace::Streak, PuzzleRace::TimedRun].map(|race| progress.best(race));
    let lines = [
        format!("Today: {}.", agenda.workload()),
        format!("Lessons: {finished} of {}. Best streak: {streak}. Best timed run: {run}.", lessons().len()),
    ];
    let repertoires = agenda.repertoires.iter().map(|(it, standing)| format!("{}: {}.", it.title(), standing.words()));
    lines.into_iter().chain(repertoires).flat_map(|line| paragraph(Tone::Plain, &line, width)).collect()
}

fn rating(core: &Core, ratings: &[(Day, u32)], width: usize) -> Vec<Row> {
    let (Some(first), Some(last)) = (ratings.first(), ratings.last()) else {
        let words = format!("There is no rating yet. {} starts the puzzles.", core.label(command::PUZZLES));
        return vec![Row::default(), Row::of(Tone::Dim, words)];
    };
    let count = ratings.len();
    let ratings = [&[(first.0, Progress::default().rating())], ratings].concat();
    let (least, most) = ratings.iter().fold((u32::MAX, 0), |(least, most), it| (it.1.min(least), it.1.max(most)));
    let heading = Row::of(Tone::Accent, format!("Puzzle rating {}", last.1))
        .add(Tone::Dim, format!(" after {}; between {least} and {most}", counted(count, "puzzle")));
    let mut rows = vec![Row::default(), heading];
    if core.keymap.is_spoken() {
        return rows;
    }
    let (floor, columns) = (least.saturating_sub(25) / 50 * 50, width.saturating_sub(LABEL_WIDTH).max(1));
    let span = u64::from(most - floor).div_ceil(50).max(2) * 50;
    let eighths = |column: usize| {
        let rating = ratings[((column + 1) * ratings.len()).div_ceil(columns) - 1].1;
        (u64::from(rating - floor) * u64::from(8 * GRAPH_ROWS) / span) as u32
    };
    for row in (0..GRAPH_ROWS).rev() {
        let label = match row {
            0 => floor.to_string(),
            _ if row + 1 == GRAPH_ROWS => (u64::from(floor) + span).to_string(),
            _ => String::new(),
        };
        let block = |column| {
            [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths(column).saturating_sub(8 * row).min(8) as usize]
        };
        rows.push(
            Row::of(Tone::Dim, format!("{label:>5} ")).add(Tone::Accent, String::from_iter((0..columns).map(block))),
        );
    }
    rows.push(
        Row::of(Tone::Dim, format!("{:LABEL_WIDTH$}{}", "", first.0))
            .spread(Row::of(Tone::Dim, last.0.to_string()), width),
    );
    rows
}

/// The weakest first.
fn themes(core: &Core, agenda: &Agenda, width: usize) -> Vec<Row> {
    let themes = agenda.progress.themes_by_weakness();
    let row = |&(theme, [solved, tried]): &(&str, [u32; 2])| {
        let (name, figure) = (capitalized(&theme_in_words(theme)), format!("{solved} of {tried}"));
        if core.keymap.is_spoken() {
            return Row::of(Tone::Plain, format!("{name}: {figure}"));
        }
        let bar = progress_bar(solved as usize, tried as usize, width.saturating_sub(34));
        Row::of(Tone::Plain, name).fit(20).join(bar).spread(Row::of(Tone::Plain, figure), width)
    };
    let heading = Row::of(Tone::Accent, "Solved at the first try").add(Tone::Dim, ", the weakest theme first");
    if themes.is_empty() {
        Vec::new()
    } else {
        [Row::default(), heading].into_iter().chain(themes.iter().map(row)).collect()
    }
}
