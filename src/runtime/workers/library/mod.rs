//! Carries out the effects of `app::library`. One thread, the desk, holds the indexes and answers; each file is
//! indexed on a thread of its own, and games are fetched and written on others, so nothing holds up the list.

mod desk;
mod shelf;
mod tasks;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use self::desk::{Desk, Event};
use super::{Context, Queue, guarded};
use crate::app::library::{LibraryEffect, LibraryMsg};
use crate::app::{JobId, Msg};
use crate::game::Content;
use crate::game::files::Format;
use crate::storage::{self, RealDisk, SaveTarget};

type Append = (JobId, Arc<Content>, PathBuf, Format);

#[derive(Default)]
pub(super) struct Worker {
    appends: Queue<Append>,
    desk: Option<Sender<Event>>,
}

impl Worker {
    pub fn run(&mut self, effect: LibraryEffect, context: &Context) {
        if let LibraryEffect::Append { job, content, path, format } = effect {
            return self.appends.push((job, content, path, format), context, serve_appends);
        }
        let desk = self.desk.get_or_insert_with(|| {
            let (sender, events) = mpsc::channel();
            let own = sender.clone();
            context.spawn(move |context| Desk::new(context.clone(), own).serve(&events), Msg::Trouble);
            sender
        });
        _ = desk.send(Event::Effect(effect));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.desk.iter().for_each(|desk| _ = desk.send(Event::Quit));
    }
}

fn serve_appends(appends: Receiver<Append>, context: Context) {
    for (job, content, path, format) in appends {
        let save = || storage::save(&RealDisk, &content, &SaveTarget::Append { path, format });
        context.outbox.send(match guarded(|| save().map_err(|error| error.to_string())).flatten() {
            Ok(saved) => LibraryMsg::Appended { job, saved },
            Err(why) => LibraryMsg::Failed { job, why: format!("Not appended: {why}") },
        });
    }
}
