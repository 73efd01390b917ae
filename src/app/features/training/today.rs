//! What is due today, and going through it.

use std::sync::Arc;

use super::choosing::show_list;
use super::course::{Course, Sequel};
use super::{DUE, Training};
use crate::app::core::{Core, ReadAgenda, Reply, command, file_name};
use crate::app::widgets::{Item, Picker, Tone};
use crate::coach::training::Agenda;
use crate::coach::training::repertoire::{Rehearsal, Repertoire, RepertoireStanding, Syllabus};
use crate::text::capitalized;

/// So many drills are read at a time.
const BATCH: usize = 20;

fn outlook(agenda: &Agenda) -> String {
    agenda.next_due().map_or("What you miss comes back here".into(), |day| format!("The next one comes back on {day}"))
}

impl Training {
    pub(super) fn with_agenda(
        &mut self,
        core: &mut Core,
        then: impl FnOnce(&mut Training, &mut Core, Agenda) -> Reply + 'static,
    ) -> Reply {
        self.errand.start(core, ReadAgenda(core.profile.clone(), core.day()), |training, core, agenda| {
            then(training, core, agenda?)
        });
        core.say("Reading your progress")
    }

    pub(super) fn today(&mut self, core: &mut Core) -> Reply {
        self.with_agenda(core, |_, core, agenda| {
            let (workload, progress) = (agenda.workload(), Arc::new(agenda.progress.clone()));
            let of_repertoire = |(repertoire, standing): &(Arc<Repertoire>, RepertoireStanding)| {
                let (label, repertoire, progress) = (repertoire.title(), repertoire.clone(), progress.clone());
                let begin = move |training: &mut Training, core: &mut Core| {
                    let rehearsal = Rehearsal::new(repertoire.clone(), &Syllabus::DueAndNew, &progress, core.day());
                    training.rehearse(core, rehearsal, (*progress).clone())
                };
                Item::new(label, begin).detail(standing.words()).dim_if(standing.due + standing.new == 0)
            };
            let all = match workload.count() {
                0 => Item::new(format!("Nothing is due. {}", outlook(&agenda)), DUE).dim_if(true),
                _ => Item::new(format!("Start: {workload}"), DUE),
            };
            let lost = agenda
                .lost
                .iter()
                .map(|(file, _)| Item::new(file_name(&file.path), command::REPERTOIRE).detail("cannot be read"));
            let puzzles = Item::new("New puzzles", command::PUZZLES).detail(format!("rating {}", progress.rating()));
            let items =
                [all].into_iter().chain(agenda.repertoires.iter().map(of_repertoire)).chain(lost).chain([puzzles]);
            let title = core.for_profile(&capitalized(&format!("today, {}", agenda.today)));
            show_list(core, Picker::new(title, items).starting_at(usize::from(workload.count() == 0)))
        })
    }

    pub(super) fn drill_due(&mut self, core: &mut Core) -> Reply {
        self.with_agenda(core, |training, core, agenda| {
            let words = format!("Nothing is due today. {}", outlook(&agenda));
            training.begin_due(core, agenda).unwrap_or_else(|| core.say(words))
        })
    }

    /// `score` is of the part that has just ended.
    pub(super) fn go_on_with_today(&mut self, core: &mut Core, score: String) -> Reply {
        self.with_agenda(core, move |training, core, agenda| {
            training.begin_due(core, agenda).unwrap_or_else(|| {
                training.close(core);
                core.say_in(Tone::Good, format!("Done for today. {score}"))
            })
        })?;
        core.say("")
    }

    /// The drills come first, and then each repertoire. Returns none if nothing is due.
    fn begin_due(&mut self, core: &mut Core, Agenda { progress, today, repertoires, lost }: Agenda) -> Option<Reply> {
        let drills = progress.due(today, BATCH);
        let begun = if drills.is_empty() {
            let (repertoire, _) = repertoires.into_iter().find(|(_, standing)| standing.due > 0)?;
            let sitting = Box::new((Rehearsal::new(repertoire, &Syllabus::Due, &progress, today), progress));
            self.begin(core, Course::Repertoire(sitting, Sequel::Agenda), Vec::new())
        } else {
            self.begin(core, Course::Drills(Sequel::Agenda), drills)
        };
        Some(begun.and_then(|()| lost.first().map_or(Ok(()), |(_, why)| core.say_in(Tone::Warning, why))))
    }
}
