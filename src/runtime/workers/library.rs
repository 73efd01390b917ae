//! Carries out the effects of `app::library`.

use std::ops::ControlFlow;

use super::Context;
use crate::app::library::{LibraryEffect, LibraryMsg};
use crate::storage::list_games;

#[derive(Default)]
pub(super) struct Worker {}

impl Worker {
    pub fn run(&mut self, LibraryEffect::List { job, path }: LibraryEffect, context: &Context) {
        let list = move |context: &Context| {
            let outcome = list_games(&path, |games| {
                context.outbox.send(LibraryMsg::Games { job, games: Ok(games) });
                ControlFlow::Continue(())
            });
            outcome
                .err()
                .into_iter()
                .for_each(|error| context.outbox.send(LibraryMsg::Games { job, games: Err(error.to_string()) }));
        };
        context.spawn(list, move |error| LibraryMsg::Games { job, games: Err(error) });
    }
}
