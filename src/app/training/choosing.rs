//! Choosing what to learn or drill.

use std::path::PathBuf;

use super::session::{self, Course};
use super::{DRILL_FILE, DRILL_GAME, DUE, LESSONS, Purpose, Question, RECURRING, ask};
use crate::app::commands::Command;
use crate::app::files::{FileDialog, file_name};
use crate::app::overlays::{Dialog, Field, Form, Input, Item, Page, Picker};
use crate::app::rich::{Tone, paragraph};
use crate::app::{Model, Refused, Reply, net};
use crate::coach::training::{self, Batch, Day, Filter, PlayerMistakes, Progress};
use crate::text::{capitalized, counted, excerpt};

pub(super) fn ensure_board_is_free(model: &Model) -> Reply {
    if model.editor.is_some() {
        return Err("Leave the position editor first".into());
    }
    if net::forbids_help(model) { Err("Finish the network game first".into()) } else { Ok(()) }
}

pub(super) fn need_board(model: &Model) -> Reply {
    if model.files.is_busy() { Err("Wait: a file is being read or saved".into()) } else { ensure_board_is_free(model) }
}

fn with_progress(model: &mut Model, purpose: Purpose) -> Reply {
    ask(model, purpose, Question::Progress);
    model.say("Reading your progress")
}

/// A warning about the progress file stays in sight.
fn show_list(model: &mut Model, mut picker: Picker, chosen: usize) -> Reply {
    picker.update(Input::Scroll(chosen as isize), model.size);
    let warning = Some(model.message.clone()).filter(|message| message.tone == Tone::Warning);
    model.open(picker)?;
    model.message = warning.unwrap_or_default();
    Ok(())
}

pub(super) fn lessons(model: &mut Model) -> Reply {
    with_progress(model, Purpose::LessonList)
}

pub(super) fn list_lessons(model: &mut Model, progress: &Progress) -> Reply {
    let all = training::lessons();
    let items = all.iter().map(|lesson| {
        Item::new(lesson.title.as_str(), |model| session::begin_lesson(model, lesson))
            .detail(if progress.has_finished(&lesson.title) { "done" } else { "" })
    });
    let first_new = all.iter().position(|lesson| !progress.has_finished(&lesson.title));
    show_list(model, Picker::new("Lessons", items), first_new.unwrap_or(0))
}

pub(super) fn practise(model: &mut Model) -> Reply {
    with_progress(model, Purpose::PracticeMenu)
}

pub(super) fn list_practice(model: &mut Model, progress: &Progress) -> Reply {
    let due = progress.due(Day::of(&model.today)).len();
    let item = |command: &'static Command, key| {
        Item::new(command.title, |model| command.run(model)).shortcut(key).dim_if(command.availability(model).is_err())
    };
    let items = [
        item(&DUE, 'd').detail(format!("{due} due")).dim_if(due == 0),
        item(&DRILL_FILE, 'f'),
        item(&DRILL_GAME, 'g'),
        item(&RECURRING, 'r'),
        item(&LESSONS, 'l'),
    ];
    show_list(model, Picker::new("Practise", items), usize::from(due == 0))
}

pub(super) fn due(model: &mut Model) -> Reply {
    with_progress(model, Purpose::DueDrills)
}

pub(super) fn begin_due(model: &mut Model, progress: &Progress) -> Reply {
    let today = Day::of(&model.today);
    match (progress.due(today), progress.next_due(today)) {
        (due, _) if !due.is_empty() => session::begin(model, Course::Drills(None), due),
        (_, Some(day)) => model.say(format!("Nothing is due today. The next drill comes back on {day}")),
        (_, None) => model.say("Nothing is due: drills that you miss come back here"),
    }
}

fn choose_file(model: &mut Model, title: &str, then: fn(&mut Model, PathBuf) -> Reply) -> Reply {
    model.open(FileDialog::to_read(model, title, move |model, path| {
        model.overlays.clear();
        then(model, path)
    }))
}

pub(super) fn file(model: &mut Model) -> Reply {
    choose_file(model, "Drill a file", ask_for_filter)
}

fn ask_for_filter(model: &mut Model, path: PathBuf) -> Reply {
    let fields = vec![
        Field::text("Theme", "").help("Such as fork, pin or mateIn2. Leave a field empty for any"),
        Field::text("Lowest rating", "").help("Of puzzles: 600 is easy, and 2000 is hard"),
        Field::text("Highest rating", "").help("Of puzzles: 600 is easy, and 2000 is hard"),
        Field::text("Player", "").help("In reviewed games, only this player's mistakes"),
    ];
    model.open(Form::new(format!("Drill {}", file_name(&path)), fields, move |model, fields| {
        let text = |index: usize| Some(fields[index].value().trim().to_owned()).filter(|text| !text.is_empty());
        let rating = |index| {
            let number =
                |text: String| text.parse().map_err(|_| Refused(format!("\"{}\" is not a rating", excerpt(&text))));
            text(index).map(number).transpose()
        };
        let filter = Filter {
            theme: text(0),
            min_rating: rating(1)?,
            max_rating: rating(2)?,
            player: text(3),
            ..Filter::default()
        };
        start_with_file(model, path.clone(), filter)
    }))
}

/// Reads the file in the background, and then begins its lesson or its drills.
pub(super) fn start_with_file(model: &mut Model, path: PathBuf, filter: Filter) -> Reply {
    filter.check()?;
    let (words, today) = (format!("Reading {}", file_name(&path)), Day::of(&model.today));
    ask(model, Purpose::File(path.clone(), filter.clone()), Question::Batch { path, filter, today });
    model.say(words)
}

pub(crate) fn begin_batch(model: &mut Model, path: PathBuf, filter: Filter, batch: Batch) -> Reply {
    match batch {
        Batch::Lesson(lesson) => session::begin_lesson(model, &lesson),
        Batch::Drills { exercises, has_more, notes } => {
            session::begin(model, Course::Drills(has_more.then_some((path, filter))), exercises)?;
            if notes.is_empty() { Ok(()) } else { model.say_in(Tone::Warning, notes.join(". ")) }
        }
    }
}

/// The reason may be too long for the message line.
pub(super) fn explain_refusal(model: &mut Model, why: &str) -> Reply {
    let width = Page::WIDTH.min(usize::from(model.size.width).saturating_sub(4));
    model.open(Page::new("Nothing to drill", paragraph(Tone::Plain, why, width)))
}

pub(super) fn recurring(model: &mut Model) -> Reply {
    choose_file(model, "Reviewed games", |model, path| {
        let words = format!("Reading {}", file_name(&path));
        ask(model, Purpose::Recurring, Question::Recurring(path));
        model.say(words)
    })
}

pub(super) fn list_players(model: &mut Model, players: Vec<PlayerMistakes>) -> Reply {
    let item = |player: PlayerMistakes| {
        let (name, games) = (player.name.clone(), counted(player.games, "reviewed game"));
        Item::new(name, move |model| list_kinds(model, &player)).detail(games)
    };
    model.open(Picker::new("Whose mistakes?", players.into_iter().map(item)).with_filter())
}

fn list_kinds(model: &mut Model, player: &PlayerMistakes) -> Reply {
    let games = counted(player.games, "game");
    if player.kinds.is_empty() {
        return model.say(format!("{} made no mistake or blunder in {games}", player.name));
    }
    let total: f64 = player.kinds.iter().map(|recurring| recurring.cost).sum();
    let items = player.kinds.iter().map(|recurring| {
        let (label, drills) = (format!("{} in {} of {games}", recurring.kind, recurring.games), recurring.drills());
        Item::new(capitalized(&label), move |model| session::begin(model, Course::Drills(None), drills.clone()))
            .detail(format!("{:.0}% of the damage", 100.0 * recurring.cost / total.max(1.0)))
    });
    model.open(Picker::new(format!("{}: choose one to drill", excerpt(&player.name)), items))
}
