//! Choosing what to learn or drill.

use std::path::PathBuf;

use super::run::Course;
use super::{DRILL_FILE, DRILL_GAME, DUE, FindRecurring, RECURRING, ReadBatch, ReadProgress, Training};
use crate::app::core::{CommandId, Core, Features, FileUse, Refused, Reply, command, file_name};
use crate::app::widgets::{Field, Form, Item, Page, Picker, Tone, action, ids, paragraph};
use crate::coach::training::{self, Batch, Day, Filter, Lesson, PlayerMistakes, Progress};
use crate::text::{capitalized, counted, excerpt};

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
            Batch::Drills { exercises, has_more, notes } => {
                self.begin(core, Course::Drills(has_more.then_some((path, filter))), exercises)?;
                if notes.is_empty() { Ok(()) } else { core.say_in(Tone::Warning, notes.join(". ")) }
            }
        }
    }

    fn find_recurring(&mut self, core: &mut Core, path: PathBuf) -> Reply {
        let words = format!("Reading {}", file_name(&path));
        self.ask(core, FindRecurring(path), |_, core, players| match players {
            Ok(players) => list_players(core, players),
            Err(why) => explain_refusal(core, &why),
        });
        core.say(words)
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
        item(RECURRING, 'r')?,
        item(command::LESSONS, 'l')?,
    ];
    show_list(core, Picker::new("Practise", items).starting_at(usize::from(due == 0)))
}

fn choose_file(core: &mut Core, title: &str, then: fn(&mut Training, &mut Core, PathBuf) -> Reply) -> Reply {
    core.choose_file(FILE_DIALOG, title, FileUse::Reading, move |path| {
        action(move |training: &mut Training, core: &mut Core| {
            core.dialogs.close(FILE_DIALOG);
            then(training, core, path.clone())
        })
    })
}

pub(super) fn file(core: &mut Core) -> Reply {
    choose_file(core, "Drill a file", |_, core, path| ask_for_filter(core, path))
}

pub(super) fn recurring(core: &mut Core) -> Reply {
    choose_file(core, "Reviewed games", Training::find_recurring)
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

fn list_players(core: &mut Core, players: Vec<PlayerMistakes>) -> Reply {
    let item = |player: PlayerMistakes| {
        let (name, games) = (player.name.clone(), counted(player.games, "reviewed game"));
        Item::new(name, move |core: &mut Core| list_kinds(core, &player)).detail(games)
    };
    core.open(Picker::new("Whose mistakes?", players.into_iter().map(item)).with_filter())
}

fn list_kinds(core: &mut Core, player: &PlayerMistakes) -> Reply {
    let games = counted(player.games, "game");
    if player.kinds.is_empty() {
        return core.say(format!("{} made no mistake or blunder in {games}", player.name));
    }
    let total: f64 = player.kinds.iter().map(|recurring| recurring.cost).sum();
    let items = player.kinds.iter().map(|recurring| {
        let (label, drills) = (format!("{} in {} of {games}", recurring.kind, recurring.games), recurring.drills());
        let begin =
            move |training: &mut Training, core: &mut Core| training.begin(core, Course::Drills(None), drills.clone());
        let share = 100.0 * recurring.cost / total.max(1.0);
        Item::new(capitalized(&label), begin).detail(format!("{share:.0}% of the damage"))
    });
    core.open(Picker::new(format!("{}: choose one to drill", excerpt(&player.name)), items))
}
