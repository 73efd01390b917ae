//! A coach's pupils: the table of them all, and whose progress is used.

#[cfg(test)]
mod tests;

use crate::app::core::command::PUPILS;
use crate::app::core::{Command, CommandId, Core, Errand, Feature, Job, Reply, commands, need};
use crate::app::widgets::{Field, Form, Item, Picker, Row, Tone, action};
use crate::coach::puzzles::theme_in_words;
use crate::coach::training::{Day, Profile, PupilRow, Record};
use crate::text::counted;

const PROFILE: CommandId = CommandId::new("profile");
const NAME_WIDTH: usize = 14;

#[derive(Clone)]
pub(crate) struct ListPupils(pub Day);

impl Job for ListPupils {
    type Progress = String;
    type Answer = Vec<PupilRow>;
}

#[derive(Default)]
pub(crate) struct Pupils {
    errand: Errand<Pupils>,
}

impl AsMut<Errand<Pupils>> for Pupils {
    fn as_mut(&mut self) -> &mut Errand<Pupils> {
        &mut self.errand
    }
}

impl Feature for Pupils {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Learning {
                PUPILS "Pupils: each with their own progress" Assists Game [] need::nothing => Pupils::list;
                PROFILE "Add a pupil, or change to one by name" Assists Game [] need::nothing => ask_for_name;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        Errand::settle(self, core)
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.errand.is_running()
    }
}

impl Pupils {
    fn list(&mut self, core: &mut Core) -> Reply {
        self.errand.start(core, ListPupils(core.day()), |_, core, rows| {
            let (rows, said) = (rows?, core.message.clone());
            let current = rows.iter().position(|row| row.profile == core.profile).unwrap_or(0);
            let item = |row: &PupilRow| {
                let profile = row.profile.clone();
                Item::new(label(core, row), move |core: &mut Core| change_to(core, profile.clone()))
                    .named(&row.profile.to_string())
            };
            let items = Vec::from_iter(rows.iter().map(item).chain([Item::new("Add a pupil", PROFILE)]));
            let columns = format!("{:NAME_WIDTH$} rating  tried  lessons  due  last seen   weakest", "");
            core.open(
                Picker::new(format!("Pupils. In use: {}", core.profile), items)
                    .with_filter()
                    .with_columns(columns)
                    .starting_at(current),
            )?;
            if said.tone == Tone::Warning {
                core.message = said;
            }
            Ok(())
        });
        core.say("Reading everyone's progress")
    }
}

fn label(core: &Core, row: &PupilRow) -> String {
    let PupilRow { profile, puzzles, lessons, due, .. } = row;
    let (rating, weakness) = (row.rating.map(|it| it.to_string()), row.weakness.as_deref().map(theme_in_words));
    let seen = match row.last_day.map(|day| core.day().since(day).unwrap_or(0)) {
        None => "never".into(),
        Some(0) => "today".into(),
        Some(days) => format!("{} ago", counted(days as usize, "day")),
    };
    if core.keymap.is_spoken() {
        let weakness = weakness.map(|theme| format!(", weakest at {theme}")).unwrap_or_default();
        let (rating, puzzles, lessons) =
            (rating.unwrap_or("none".into()), counted(*puzzles, "puzzle"), counted(*lessons, "lesson"));
        return format!("{profile}: rating {rating}, {puzzles}, {lessons}, {due} due, last seen {seen}{weakness}");
    }
    let (name, rating) =
        (Row::of(Tone::Plain, profile.to_string()).fit(NAME_WIDTH).text(), rating.unwrap_or("-".into()));
    format!("{name} {rating:>6} {puzzles:>6} {lessons:>8} {due:>4}  {seen:<11} {}", weakness.unwrap_or_default())
}

fn ask_for_name(core: &mut Core) -> Reply {
    let field = Field::text("Name", "").help("A new name makes a new profile. With none, the progress is your own.");
    core.open(Form::prompt("Whose progress?", field.optional::<Profile>(), |profile| {
        action(move |core: &mut Core| change_to(core, profile.clone().unwrap_or_default()))
    }))
}

fn change_to(core: &mut Core, profile: Profile) -> Reply {
    core.profile = profile;
    let Some(name) = core.profile.name().map(String::from) else { return core.say("The progress is your own again") };
    core.record(Record::Enrolled);
    core.say(format!("Puzzles, lessons and drills now count for {name}. {} changes that", core.label(PUPILS)))
}
