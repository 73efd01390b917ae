//! File work, off the loop's thread. Recovery has a thread of its own, so that a long save never delays it.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::{Context, Queue, guarded};
use crate::app::Msg;
use crate::app::files::{FileEffect, FileMsg};
use crate::settings::{self, Settings};
use crate::storage::{self, Abandoned, Disk, FileError, RealDisk, Recovery};

enum Write {
    Effect(FileEffect),
    Settings(Box<[Settings; 2]>),
}

#[derive(Default)]
pub(super) struct Worker {
    recovery: Queue<FileEffect>,
    writes: Queue<Write>,
}

impl Worker {
    pub fn run(&mut self, effect: FileEffect, context: &Context) {
        match effect {
            FileEffect::Keep(_) | FileEffect::Recover { .. } => self.recovery.push(effect, context, serve_recovery),
            FileEffect::Save { .. } => self.writes.push(Write::Effect(effect), context, serve_writes),
            _ => context.spawn(move |context| answer(effect, &RealDisk, context), Msg::Trouble),
        }
    }

    pub fn save_settings(&mut self, old: Settings, new: Settings, context: &Context) {
        self.writes.push(Write::Settings(Box::new([old, new])), context, serve_writes);
    }
}

fn serve_writes(writes: Receiver<Write>, context: Context) {
    for write in writes {
        match write {
            Write::Effect(effect) => answer(effect, &RealDisk, &context),
            Write::Settings(change) => {
                if let Err(problem) = settings::save(&RealDisk, &context.folders, &change[0], &change[1]) {
                    context
                        .outbox
                        .send(Msg::Trouble(format!("The settings hold for now, but were not saved: {problem}")));
                }
            }
        }
    }
}

fn serve_recovery(effects: Receiver<FileEffect>, context: Context) {
    let mut recovery = Recovery::new(Arc::new(RealDisk), &context.folders);
    while let Ok(first) = effects.recv() {
        let mut batch = std::iter::once(first).chain(effects.try_iter()).peekable();
        while let Some(effect) = batch.next() {
            if matches!((&effect, batch.peek()), (FileEffect::Keep(_), Some(FileEffect::Keep(_)))) {
                continue;
            }
            recover(effect, &mut recovery).into_iter().for_each(|reply| context.outbox.send(reply));
        }
    }
}

fn answer(effect: FileEffect, disk: &dyn Disk, context: &Context) {
    carry_out(effect, disk, &context.folders).into_iter().for_each(|reply| context.outbox.send(reply));
}

/// Carries out an effect that is about the recovery file.
pub(crate) fn recover(effect: FileEffect, recovery: &mut Recovery) -> Option<Msg> {
    match effect {
        FileEffect::Keep(work) => {
            let outcome = guarded(|| match work {
                Some(work) => recovery.write(&work.into_snapshot()),
                None => recovery.clear(),
            });
            let outcome = outcome.map(|written| written.map_err(|error| error.to_string()));
            Some(FileMsg::Kept(outcome.flatten()).into())
        }
        FileEffect::Recover { take } => {
            let found = guarded(|| if take { recovery.take_newest() } else { recovery.count_waiting() });
            let failed = |error| Abandoned {
                problems: vec![FileError::new("recovery".as_ref(), error)],
                ..Abandoned::default()
            };
            Some(FileMsg::Recovered(Box::new(found.unwrap_or_else(failed))).into())
        }
        _ => None,
    }
}

/// Carries out any other effect.
pub(crate) fn carry_out(effect: FileEffect, disk: &dyn Disk, folders: &storage::Folders) -> Option<FileMsg> {
    fn caught<T, E: From<FileError>>(path: &std::path::Path, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        guarded(work).unwrap_or_else(|error| Err(FileError::new(path, error).into()))
    }
    // The list of recent files is a convenience, and no reason to report a sound open or save as failed.
    let remember = |path: &std::path::Path| _ = storage::remember_file(disk, folders, path);
    Some(match effect {
        FileEffect::List(folder) => {
            FileMsg::Listed { entries: caught(&folder, || storage::list_folder(&folder)), folder }
        }
        FileEffect::ListRecent => FileMsg::Recent(storage::recent_files(disk, folders)),
        FileEffect::Preview(path) => {
            FileMsg::Previewed { preview: caught(&path, || storage::preview(&path).map(Box::new)), path }
        }
        FileEffect::Open { job, path, number } => FileMsg::Opened {
            job,
            outcome: caught(&path, || storage::open_game(&path, number).map(Box::new)).inspect(|_| remember(&path)),
        },
        FileEffect::Save { job, content, target } => FileMsg::Saved {
            job,
            outcome: caught(target.path(), || storage::save(disk, &content, &target))
                .inspect(|saved| remember(&saved.origin.path)),
        },
        FileEffect::Keep(_) | FileEffect::Recover { .. } => return None,
    })
}
