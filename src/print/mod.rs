//! Games and exercises for paper and for phones.
//!
//! `book` decides what is said and shown, and `pdf` and `html` each put that in their medium. [`print`] takes games one
//! at a time and writes as it goes. Nothing here opens a file.

mod book;
mod html;
mod options;
mod pdf;
mod printed;

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use options::{Options, Paper, PrintFormat};
pub(crate) use printed::{PrintError, Printed};

use crate::coach::preparation::Dossier;
use crate::coach::report::Report;
use crate::coach::review::is_reviewed;
use crate::coach::training::Filter;
use crate::game::{Content, Game};
use crate::library::{PlayerMatch, WantedPlayer};
use book::{Chapter, Heading, Task, clean};

/// The answers wait in memory until the last exercise is printed, so there is a limit to them.
pub(crate) const MOST_EXERCISES: usize = 10_000;

/// What a book or a sheet is written to. It is given either chapters or tasks.
trait Medium {
    /// Shows the title above the first chapter. A sheet always shows it.
    fn add_title(&mut self) -> io::Result<()>;
    /// The chapter's moves are nodes of `content`. The only game of a book has no number.
    fn add_chapter(&mut self, chapter: &Chapter, content: &Content, number: Option<usize>) -> io::Result<()>;
    /// A chapter that has no game to step through.
    fn add_report(&mut self, chapter: &Chapter) -> io::Result<()>;

    /// The moves of the task's answer are nodes of `game`.
    fn add_task(&mut self, task: Task, game: &Game, number: usize) -> io::Result<()>;
    fn finish(self: Box<Self>, printed: &mut Printed) -> io::Result<()>;
}

/// Writes `games` to `out` as a book or, if `options` say so, as exercises.
///
/// `progress` is told how many games are done after each one, and cancels the work by breaking. After any error, what
/// was written is not a whole file.
pub(crate) fn print(
    games: impl IntoIterator<Item = Content>,
    format: PrintFormat,
    options: &Options,
    out: &mut dyn Write,
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<Printed, PrintError> {
    let mut games = games.into_iter().peekable();
    let first = games.next().ok_or(PrintError::NoGames)?;
    let is_alone = games.peek().is_none();
    let chosen_title = options.title.as_deref().map(clean).filter(|title| !title.is_empty());
    let title = chosen_title.clone().unwrap_or_else(|| default_title(&first, is_alone, options.exercises));
    let mut medium = start(format, &title, options, out)?;
    if chosen_title.is_some() && !options.exercises {
        medium.add_title()?;
    }
    let mut printed = Printed::default();
    let (mut games, mut read_ahead) = (std::iter::once(first).chain(games), Vec::new());
    if options.exercises
        && let Some(wanted) = options.filter.player.as_deref().and_then(WantedPlayer::new)
    {
        printed.player = Some(find_player(&wanted, &mut games, &options.filter, &mut read_ahead, &mut progress)?);
    }
    for content in read_ahead.into_iter().chain(games) {
        printed.games += 1;
        if options.exercises {
            add_tasks(&content, options, medium.as_mut(), &mut printed)?;
        } else {
            let number = (!is_alone).then_some(printed.games);
            medium.add_chapter(&Chapter::of(&content, options.flip), &content, number)?;
        }
        if progress(printed.games).is_break() {
            return Err(PrintError::Cancelled);
        }
        if options.count.is_some_and(|count| printed.exercises >= count.get()) {
            break;
        }
    }
    if options.exercises && printed.exercises == 0 {
        return Err(PrintError::no_exercises(&options.filter));
    }
    medium.finish(&mut printed)?;
    Ok(printed)
}

/// Findings about a player, which print as prose and diagrams.
#[derive(Clone)]
pub(crate) enum PrintedFindings {
    Report(Arc<Report>),
    Dossier(Arc<Dossier>),
}

impl PrintedFindings {
    pub fn noun(&self) -> &'static str {
        match self {
            PrintedFindings::Report(_) => "report",
            PrintedFindings::Dossier(_) => "preparation",
        }
    }
}

pub(crate) fn print_findings(
    findings: &PrintedFindings,
    format: PrintFormat,
    paper: Paper,
    out: &mut dyn Write,
) -> io::Result<Printed> {
    match findings {
        PrintedFindings::Report(report) => print_report(report, format, paper, out),
        PrintedFindings::Dossier(dossier) => {
            print_page(&Chapter::of_dossier(dossier), dossier.games.games.len(), format, paper, out)
        }
    }
}

/// Writes a player's report to `out`.
pub(crate) fn print_report(
    report: &Report,
    format: PrintFormat,
    paper: Paper,
    out: &mut dyn Write,
) -> io::Result<Printed> {
    print_page(&Chapter::of_report(report), report.games, format, paper, out)
}

fn print_page(
    chapter: &Chapter,
    games: usize,
    format: PrintFormat,
    paper: Paper,
    out: &mut dyn Write,
) -> io::Result<Printed> {
    let mut printed = Printed { games, ..Printed::default() };
    let mut medium = start(format, &chapter.heading.title, &Options { paper, ..Options::default() }, out)?;
    medium.add_report(chapter)?;
    medium.finish(&mut printed)?;
    Ok(printed)
}

fn start<'a>(
    format: PrintFormat,
    title: &str,
    options: &Options,
    out: &'a mut dyn Write,
) -> io::Result<Box<dyn Medium + 'a>> {
    Ok(match format {
        PrintFormat::Pdf => Box::new(pdf::Pdf::start(title, options.paper, out)?),
        PrintFormat::Html => Box::new(html::Html::start(title, options, out)?),
    })
}

/// Which spellings are a player's depends on all the names, so all the games are read. Those that may hold one of the
/// player's exercises are put in `kept`.
fn find_player(
    wanted: &WantedPlayer,
    games: impl Iterator<Item = Content>,
    filter: &Filter,
    kept: &mut Vec<Content>,
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<PlayerMatch, PrintError> {
    let mut names = HashMap::new();
    for content in games {
        let is_someone_elses = match &content {
            Content::Game(game) => is_reviewed(game) && !wanted.count_candidates(&game.tags, &mut names),
            Content::Free(_) => false,
        };
        if !is_someone_elses && Task::all_in(&content, filter, None).next().is_some() {
            kept.push(content);
        }
        if progress(0).is_break() {
            return Err(PrintError::Cancelled);
        }
    }
    Ok(wanted.choose(names, &filter.name_rules))
}

fn add_tasks(
    content: &Content,
    options: &Options,
    medium: &mut dyn Medium,
    printed: &mut Printed,
) -> Result<(), PrintError> {
    let mut tasks = Task::all_in(content, &options.filter, printed.player.as_ref()).peekable();
    printed.games_without_exercise += usize::from(tasks.peek().is_none() && options.filter == Default::default());
    let room = options.count.map_or(usize::MAX, |count| count.get() - printed.exercises);
    for (task, game) in tasks.take(room) {
        if printed.exercises == MOST_EXERCISES {
            return Err(PrintError::TooManyExercises);
        }
        printed.exercises += 1;
        printed.unanswered += usize::from(task.answer.is_empty());
        medium.add_task(task, &game, printed.exercises)?;
    }
    Ok(())
}

fn default_title(first: &Content, is_alone: bool, is_sheet: bool) -> String {
    let named = match first {
        Content::Game(game) if is_alone && !is_sheet => Some(Heading::of(game).title),
        Content::Game(game) => game.tags.known("Lesson").or(game.tags.known("StudyName")).map(clean),
        Content::Free(_) => None,
    };
    named.filter(|title| !title.is_empty()).unwrap_or(if is_sheet { "Chess exercises" } else { "Chess games" }.into())
}
