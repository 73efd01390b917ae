//! The learner's progress, which several features read and add to.

use super::{Core, Job};
use crate::app::widgets::Field;
use crate::coach::training::{Agenda, Day, Profile, Progress, Record};
use crate::text::excerpt;

/// What it reports on the way is a warning for the user, as with `ReadAgenda`.
#[derive(Clone)]
pub(crate) struct ReadProgress(pub Profile);

impl Job for ReadProgress {
    type Progress = String;
    type Answer = Progress;
}

#[derive(Clone)]
pub(crate) struct ReadAgenda(pub Profile, pub Day);

impl Job for ReadAgenda {
    type Progress = String;
    type Answer = Agenda;
}

#[derive(Clone)]
pub(crate) struct StoreResult {
    pub profile: Profile,
    pub record: Record,
    pub today: Day,
}

impl Job for StoreResult {
    type Progress = ();
    type Answer = ();
}

/// A limit on the ratings of puzzles, which may be left empty.
pub(crate) fn rating_field(label: &str) -> Field<Option<u32>> {
    Field::text(label, "").help("Of puzzles: 600 is easy, and 2000 is hard").read_by(|text| match text {
        "" => Ok(None),
        _ => text.parse().map(Some).map_err(|_| format!("\"{}\" is not a rating", excerpt(text))),
    })
}

impl Core {
    pub fn day(&self) -> Day {
        Day::of(&self.today)
    }

    /// Adds to the progress of the profile in use. Whatever is read afterwards has it.
    pub fn record(&mut self, record: Record) {
        self.send_off(StoreResult { profile: self.profile.clone(), record, today: self.day() });
    }

    /// Returns `title` with the pupil's name after it, unless the progress is the user's own.
    pub fn for_profile(&self, title: &str) -> String {
        self.profile.name().map_or(title.into(), |name| format!("{title}: {name}"))
    }
}
