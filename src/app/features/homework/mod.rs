//! Making sets of exercises: from the board, from games, from the built-in puzzles, and from what a pupil has missed.

mod adding;
mod finding;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::path::PathBuf;

pub(crate) use adding::AddExercise;
pub(crate) use finding::SeekPuzzles;

use crate::app::core::command::{ADD_EXERCISE, CANCEL, FIND_PUZZLES, HOMEWORK, NEW_REPORT};
use crate::app::core::{
    Command, Core, Decorations, Errand, Feature, Pending, ReadProgress, Reply, Request, commands, need, rating_field,
};
use crate::app::widgets::{Action, Field, Form, Item, Picker, action};
use crate::coach::puzzles::{THEMES, theme_in_words};
use crate::coach::training::Filter;
use crate::text::capitalized;

/// Four pages.
const MOST_MISSED: usize = 24;

#[derive(Default)]
pub(crate) struct Homework {
    errand: Errand<Homework>,
    /// The set that the last exercise was added to.
    set: Option<PathBuf>,
    adding: Option<Pending>,
    seeking: Option<finding::Seeking>,
}

impl AsMut<Errand<Homework>> for Homework {
    fn as_mut(&mut self) -> &mut Errand<Homework> {
        &mut self.errand
    }
}

impl Feature for Homework {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Learning {
                HOMEWORK "Homework: print or save exercises" Assists Game [] need::nothing => list;
                ADD_EXERCISE "Add this position to a set of exercises" Assists Game [] need::game => Homework::ask_for_exercise;
                FIND_PUZZLES "Find puzzles in a file of games" Assists Game [] need::nothing => finding::choose_file;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.seeking.take_if(|_| core.remote_turn().is_some());
        Errand::settle(self, core)?;
        self.offer_found(core)
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        if let Some(seeking) = &self.seeking {
            decorations.standing_notice.get_or_insert(format!(
                "{}. {} stops here",
                seeking.words(),
                core.label(CANCEL)
            ));
        }
    }

    fn cancel(&self, _: &Core) -> Option<Action> {
        self.seeking.is_some().then(|| action(Homework::stop_seeking))
    }

    fn is_busy(&self, _: &Core) -> bool {
        let jobs = self.adding.iter().chain(self.seeking.iter().map(|seeking| &seeking.job));
        self.errand.is_running() || jobs.into_iter().any(Pending::is_running)
    }
}

fn list(core: &mut Core) -> Reply {
    let missed = format!("The drills that {} missed", core.profile.name().unwrap_or("you"));
    let items = [
        Item::new("A pupil's mistakes, from their games", NEW_REPORT).shortcut('g'),
        Item::new("Built-in puzzles, by theme and rating", ask_for_puzzles).shortcut('p'),
        Item::new(missed, Homework::hand_out_missed).shortcut('m'),
        Item::new("Puzzles found in a file of games", FIND_PUZZLES).shortcut('f'),
    ];
    core.open(Picker::new("Homework from", items))
}

impl Homework {
    fn hand_out_missed(&mut self, core: &mut Core) -> Reply {
        self.errand.start(core, ReadProgress(core.profile.clone()), |_, core, progress| {
            core.post(Request::HandOut(core.for_profile("Homework"), progress?.missed(MOST_MISSED)))
        });
        core.say("Reading the progress")
    }
}

fn count_field(count: usize) -> Field<NonZeroUsize> {
    let read = |text: &str| {
        text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= 1000).ok_or("Give a number from 1 to 1000")
    };
    Field::text("How many", &count.to_string()).help("Six fit on a page").read_by(read)
}

fn ask_for_puzzles(core: &mut Core) -> Reply {
    let mut form = Form::new("Built-in puzzles");
    let themes = THEMES.map(|theme| (Some(theme), theme_in_words(theme)));
    let theme = form.add(Field::choice("Theme", [(None, "any".into())].into_iter().chain(themes), &None));
    let (lowest, highest) = (form.add(rating_field("Lowest rating")), form.add(rating_field("Highest rating")));
    let count = form.add(count_field(12));
    core.open(form.on_submit(move |answers| {
        let (theme, count) = (answers.get(&theme)?, answers.get(&count)?.get());
        let (min_rating, max_rating) = (answers.get(&lowest)?, answers.get(&highest)?);
        let filter = Filter { theme: theme.map(String::from), min_rating, max_rating, ..Filter::default() };
        filter.check().map_err(|why| highest.fault(why))?;
        filter.admitted().map_err(|_| highest.fault(format!("No built-in puzzle has {}", filter.words())))?;
        let title = theme.map_or("Puzzles".into(), |theme| capitalized(&theme_in_words(theme)));
        Ok(action(move |core: &mut Core| {
            let exercises = filter.draw(count, &mut core.dice)?;
            core.post(Request::HandOut(core.for_profile(&title), exercises))
        }))
    }))
}
