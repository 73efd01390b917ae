//! Choosing what to learn or drill.

use std::path::PathBuf;

use super::course::{Course, Sequel};
use super::{DRILL_FILE, DRILL_GAME, DUE, GUESS, PROGRESS, ReadBatch, STREAK, THEME, TIMED_RUN, TODAY, Training};
use crate::app::core::{
    CommandId, Core, Features, FileUse, ReadProgress, Refused, Reply, Request, command, file_name, rating_field,
};
use crate::app::widgets::{Field, Form, Item, Page, Picker, Tone, action, ids, paragraph};
use crate::coach::review::finding_at;
use crate::coach::training::{self, Agenda, Batch, Exercise, Filter, Lesson, Progress, PuzzleRace, lesson_on};

ids!(DialogId: FILE_DIALOG);

impl Training {
    pub(super) fn with_progress(
        &mut self,
        core: &mut Core,
        then: impl FnOnce(&mut Training, &mut Core, Progress) -> Reply + 'static,
    ) -> Reply {
        self.errand.start(core, ReadProgress(core.profile.clone()), |training, core, progress| {
            then(training, core, progress?)
        });
        core.say("Reading your progress")
    }

    /// The list opens at the lesson on the mistake that is on the board, or else at the first that is not done.
    pub(super) fn lessons(&mut self, core: &mut Core) -> Reply {
        self.with_progress(core, |_, core, progress| {
            let on_mistake = core.game().ok().and_then(|game| lesson_on(finding_at(game, core.here())?.kind));
            let is_on_mistake = |lesson: &Lesson| on_mistake.is_some_and(|it| it.title == lesson.title);
            let item = |lesson: &'static Lesson| {
                let begin = move |training: &mut Training, core: &mut Core| training.begin_lesson(core, lesson);
                let done = if progress.has_finished(&lesson.title) { "done" } else { "" };
                Item::new(&lesson.title, begin).detail(if is_on_mistake(lesson) { "on this mistake" } else { done })
            };
            let all = training::lessons();
            let first_new = all.iter().position(|lesson| !progress.has_finished(&lesson.title));
            let start = all.iter().position(is_on_mistake).or(first_new).unwrap_or(0);
            show_list(
                core,
                Picker::new(core.for_profile("Lessons"), all.iter().map(item)).with_filter().starting_at(start),
            )
        })
    }

    pub(super) fn practise(&mut self, core: &mut Core) -> Reply {
        self.with_agenda(core, |_, core, agenda| {
            core.run(move |core: &mut Core, features: &dyn Features| list_practice(core, features, &agenda))
        })
    }

    /// Reads the file in the background, and then begins its lesson or its drills.
    pub(super) fn start_with_file(&mut self, core: &mut Core, path: PathBuf, filter: Filter) -> Reply {
        let words = format!("Reading {}", file_name(&path));
        let job =
            ReadBatch { path: path.clone(), filter: filter.clone(), profile: core.profile.clone(), today: core.day() };
        self.errand.start(core, job, move |training, core, batch| match batch {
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
                let sequel = if has_more { Sequel::File(path, filter) } else { Sequel::Nothing };
                self.begin(core, Course::Drills(sequel), exercises)?;
                if notes.is_empty() { Ok(()) } else { core.say_in(Tone::Warning, notes.join(". ")) }
            }
        }
    }

    pub fn drill(&mut self, core: &mut Core, exercises: Vec<Exercise>) -> Reply {
        self.begin(core, Course::Drills(Sequel::Nothing), exercises)
    }
}

/// A warning about the progress file stays in sight.
pub(super) fn show_list(core: &mut Core, picker: Picker) -> Reply {
    let said = core.message.clone();
    core.open(picker)?;
    if said.tone == Tone::Warning {
        core.message = said;
    }
    Ok(())
}

fn list_practice(core: &mut Core, features: &dyn Features, agenda: &Agenda) -> Reply {
    let (workload, progress) = (agenda.workload(), &agenda.progress);
    let best = |race| {
        Some(progress.best(race)).filter(|&best| best > 0).map(|best| format!("best {best}")).unwrap_or_default()
    };
    let item = |id: CommandId, key| -> Result<Item, Refused> {
        let command = core.commands.get(id)?;
        Ok(Item::new(command.title, id).shortcut(key).dim_if(command.resolve(core, features).is_err()))
    };
    let items = [
        item(DUE, 'd')?.detail(format!("{} due", workload.count())).dim_if(workload.count() == 0),
        item(command::PUZZLES, 'p')?.detail(format!("rating {}", progress.rating())),
        item(THEME, 'm')?,
        item(STREAK, 's')?.detail(best(PuzzleRace::Streak)),
        item(TIMED_RUN, 'x')?.detail(best(PuzzleRace::TimedRun)),
        item(command::REPERTOIRE, 'o')?,
        item(command::LESSONS, 'l')?,
        item(DRILL_GAME, 'g')?,
        item(GUESS, 'v')?,
        item(DRILL_FILE, 'f')?,
        item(command::FIND_PUZZLES, 'n')?,
        item(TODAY, 't')?,
        item(PROGRESS, 'y')?,
        item(command::REPORT, 'r')?,
        item(command::PUPILS, 'u')?,
        item(command::HOMEWORK, 'h')?,
    ];
    let title = format!("{}. Today: {workload}", core.for_profile("Practise"));
    show_list(core, Picker::new(title, items).starting_at(usize::from(workload.count() == 0)))
}

pub(super) fn file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "Drill a file", FileUse::Reading, |path| {
        action(move |core: &mut Core| {
            core.dialogs.close(FILE_DIALOG);
            ask_for_filter(core, path.clone())
        })
    })
}

fn ask_for_filter(core: &mut Core, path: PathBuf) -> Reply {
    let mut form = Form::new(format!("Drill {}", file_name(&path)));
    let theme =
        form.add(Field::text("Theme", "").help("Such as fork, pin or mateIn2. Leave a field empty for any").optional());
    let (lowest, highest) = (form.add(rating_field("Lowest rating")), form.add(rating_field("Highest rating")));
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
