//! Looking through a file of games for puzzles, in the background.

use std::path::PathBuf;

use super::{Homework, count_field};
use crate::app::core::{Core, FileUse, Job, Pending, Permission, Reply, Request, file_name};
use crate::app::widgets::{Field, Form, Item, Picker, Tone, action, ids};
use crate::coach::training::Exercise;
use crate::text::counted;

ids!(DialogId: FILE_DIALOG);

#[derive(Clone)]
pub(crate) struct SeekPuzzles {
    pub path: PathBuf,
    pub player: Option<String>,
    pub most: usize,
}

impl Job for SeekPuzzles {
    /// Those of one more game.
    type Progress = Vec<Exercise>;
    /// What was left out, to be told to the user.
    type Answer = Vec<String>;
}

pub(super) struct Seeking {
    pub job: Pending,
    games: usize,
    found: Vec<Exercise>,
    /// It has them once it has ended.
    notes: Option<Vec<String>>,
}

impl Seeking {
    pub fn words(&self) -> String {
        format!("{} in {}", counted(self.found.len(), "puzzle"), counted(self.games, "game"))
    }
}

pub(super) fn choose_file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "The games to find puzzles in", FileUse::Reading, |path| {
        action(move |core: &mut Core| {
            core.dialogs.close(FILE_DIALOG);
            let (mut form, path) = (Form::new(format!("Puzzles in {}", file_name(&path))), path.clone());
            let player =
                form.add(Field::text("Player", "").help("Only the chances that they had; or empty").optional());
            let count = form.add(count_field(24));
            core.open(form.on_submit(move |answers| {
                let job =
                    SeekPuzzles { path: path.clone(), player: answers.get(&player)?, most: answers.get(&count)?.get() };
                Ok(action(move |homework: &mut Homework, core: &mut Core| homework.seek(core, job.clone())))
            }))
        })
    })
}

impl Homework {
    fn seek(&mut self, core: &mut Core, job: SeekPuzzles) -> Reply {
        core.ensure_fair_play(Permission::Assists)?;
        let on_game = |homework: &mut Homework, _: &mut Core, puzzles: Vec<Exercise>| {
            if let Some(seeking) = &mut homework.seeking {
                seeking.games += 1;
                seeking.found.extend(puzzles);
            }
            Ok(())
        };
        let job = core.start_watched(job, on_game, |homework, _, notes| {
            homework.seeking.iter_mut().for_each(|it| it.notes = Some(notes.clone().unwrap_or_else(|why| vec![why])));
            Ok(())
        });
        self.seeking = Some(Seeking { job, games: 0, found: Vec::new(), notes: None });
        core.say("Looking for puzzles")
    }

    pub(super) fn stop_seeking(&mut self, _: &mut Core) -> Reply {
        self.seeking.iter_mut().for_each(|seeking| seeking.notes = Some(Vec::new()));
        Ok(())
    }

    pub(super) fn offer_found(&mut self, core: &mut Core) -> Reply {
        let Some(seeking) = self.seeking.take_if(|it| it.notes.is_some() && core.dialogs.is_empty()) else {
            return Ok(());
        };
        let (words, Seeking { found, notes, games, .. }) = (seeking.words(), seeking);
        let (notes, to_hand_out) = (notes.unwrap_or_default().join(". "), found.clone());
        if found.is_empty() {
            return Err(if games == 0 && !notes.is_empty() { notes } else { format!("Found {words}. {notes}") }.into());
        }
        let items = [
            Item::new("Solve them", move |core: &mut Core| core.post(Request::Drill(found.clone()))).shortcut('s'),
            Item::new("Print or save them", move |core: &mut Core| {
                core.post(Request::HandOut("Puzzles".into(), to_hand_out.clone()))
            })
            .shortcut('p'),
        ];
        core.open(Picker::new(format!("Found {words}"), items))?;
        core.say_in(Tone::Warning, notes)
    }
}
