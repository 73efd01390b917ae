//! Choosing what to learn or drill.

use std::path::PathBuf;

use super::run::Course;
use super::{DRILL_FILE, DRILL_GAME, DUE, ReadBatch, ReadProgress, Training};
use crate::app::core::{CommandId, Core, Features, FileUse, Refused, Reply, Request, command, file_name};
use crate::app::widgets::{Field, Form, Item, Page, Picker, Tone, action, ids, paragraph};
use crate::coach::training::{self, Batch, Day, Exercise, Filter, Lesson, Progress};
use crate::text::excerpt;

ids!(DialogId: FILE_DIALOG);

impl Training {
    fn with_progress(&mut self, core: &mut Core, then: fn(&mut Training, &mut Core, &Progress) -> Reply) -> Reply {
        self.ask(core, ReadProgress, move |training, core, progress| then(training, core, &progress?));
        core.say("Reading your progress")
    }

    pub(super) fn lessons(&mut self, core: &mut Core) -> Reply {
        self.with_progress(core, |_, core, progress| {
            let item = |lesson: &'static Lesson| {
                let begin = move |training: &mut Training, core: &mut Core| training.begin_lesson(core, lesson);
                Item::new(&lesson.title, begin).detail(if progress.has_finished(&lesson.title) { "done" } else { "" })
            };
            let all = training::lessons();
            let first_new = all.iter().position(|lesson| !progress.has_finished(&lesson.title));
            show_list(core, Picker::new("Lessons", all.iter().map(item)).starting_at(first_new.unwrap_or(0)))
        })
    }

    pub(super) fn practise(&mut self, core: &mut Core) -> Reply {
        self.with_progress(core, |_, core, progress| {
            let due = progress.due(Day::of(&core.today)).len();
            core.run(move |core: &mut Core, features: &dyn Features| list_practice(core, features, due))
        })
    }

    pub(super) fn drill_due(&mut self, core: &mut Core) -> Reply {
        self.with_progress(core, |training, core, progress| {
            let today = Day::of(&core.today);
            match (progress.due(today), progress.next_due(today)) {
                (due, _) if !due.is_empty() => training.begin(core, Course::Drills(None), due),
                (_, Some(day)) => core.say(format!("Nothing is due today. The next drill comes back on {day}")),
                (_, None) => core.say("Nothing is due: drills that you miss come back here"),
            }
        })
    }

    /// Reads the file in the background, and then begins its lesson or its drills.
    pub(super) fn start_with_file(&mut self, core: &mut Core, path: PathBuf, filter: Filter) -> Reply {
        let words = format!("Reading {}", file_name(&path));
        let job = ReadBatch { path: path.clone(), filter: filter.clone(), today: Day::of(&core.today) };
        self.ask(core, job, move |training, core, batch| match batch {
            Ok(batch) => training.begin_batch(core, path, filter, batch),
            Err(why) => explain_refusal(core, &why),
        });
        core.say(words)
    }

    pub fn begin_batch(&mut self, core: &mut Core, path: PathBuf, filter: Filter, batch: Batch) -> Reply {
        match batch {
            Batch::Lesson(lesson) => self.begin_lesson(core, &lesson),
            Batch::Unreviewed => core.post(Request::Report(path, filter.player)),
            Batch::Drills { exercises, has_more, notes } => {
                self.begin(core, Course::Drills(has_more.then_some((path, filter))), exercises)?;
                if notes.is_empty() { Ok(()) } else { core.say_in(Tone::Warning, notes.join(". ")) }
            }
        }
    }

    pub fn drill(&mut self, core: &mut Core, exercises: Vec<Exercise>) -> Reply {
        self.begin(core, Course::Drills(None), exercises)
    }
}

/// A warning about the progress file stays in sight.
fn show_list(core: &mut Core, picker: Picker) -> Reply {
    let said = core.message.clone();
    core.open(picker)?;
    if said.tone == Tone::Warning {
        core.message = said;
    }
    Ok(())
}

fn list_practice(core: &mut Core, features: &dyn Features, due: usize) -> Reply {
    let item = |id: CommandId, key| -> Result<Item, Refused> {
        let command = core.commands.get(id)?;
        Ok(Item::new(command.title, id).shortcut(key).dim_if(command.resolve(core, features).is_err()))
    };
    let items = [
        item(DUE, 'd')?.detail(format!("{due} due")).dim_if(due == 0),
        item(DRILL_FILE, 'f')?,
        item(DRILL_GAME, 'g')?,
        item(command::REPORT, 'r')?,
        item(command::LESSONS, 'l')?,
    ];
    show_list(core, Picker::new("Practise", items).starting_at(usize::from(due == 0)))
}

pub(super) fn file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "Drill a file", FileUse::Reading, |path| {
        action(move |core: &mut Core| {
            core.dialogs.close(FILE_DIALOG);
            ask_for_filter(core, path.clone())
        })
    })
}

fn rating(label: &str) -> Field<Option<u32>> {
    Field::text(label, "").help("Of puzzles: 600 is easy, and 2000 is hard").read_by(|text| match text {
        "" => Ok(None),
        _ => text.parse().map(Some).map_err(|_| format!("\"{}\" is not a rating", excerpt(text))),
    })
}

fn ask_for_filter(core: &mut Core, path: PathBuf) -> Reply {
    let mut form = Form::new(format!("Drill {}", file_name(&path)));
    let theme =
        form.add(Field::text("Theme", "").help("Such as fork, pin or mateIn2. Leave a field empty for any").optional());
    let (lowest, highest) = (form.add(rating("Lowest rating")), form.add(rating("Highest rating")));
    let player = form.add(Field::text("Player", "").help("In reviewed games, only this player's mistakes").optional());
    let form = form.on_submit(move |answers| {
        let filter = Filter {
            theme: answers.get(&theme)?,
            min_rating: answers.get(&lowest)?,
            max_rating: answers.get(&highest)?,
            player: answers.get(&player)?,
            ..Filter::default()
        };
        filter.check().map_err(|why| highest.fault(why))?;
        let path = path.clone();
        Ok(action(move |training: &mut Training, core: &mut Core| {
            training.start_with_file(core, path.clone(), filter.clone())
        }))
    });
    core.open_for_typing(DRILL_FILE, form)
}

/// The reason may be too long for the message line.
fn explain_refusal(core: &mut Core, why: &str) -> Reply {
    let width = Page::WIDTH.min(usize::from(core.size.width).saturating_sub(4));
    core.open(Page::new("Nothing to drill", paragraph(Tone::Plain, why, width)))
}
