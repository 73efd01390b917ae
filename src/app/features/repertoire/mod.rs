//! Choosing a repertoire, and what to do with it. The drilling itself is a run of exercises like any other.

mod checking;
mod jobs;
mod menus;
mod studies;
#[cfg(test)]
mod tests;

pub(crate) use jobs::{CompareGames, FindGaps, OpenChapter, OpenRepertoire, Studied};

use crate::app::core::command::REPERTOIRE;
use crate::app::core::{Command, CommandId, Core, Errand, Feature, Reply, commands, need};
use crate::app::widgets::{Action, action};

const STUDY: CommandId = CommandId::new("study");

#[derive(Default)]
pub(crate) struct Repertoires {
    errand: Errand<Repertoires>,
    /// What fetching a study has done, to be told when the repertoire is next opened.
    news: Vec<String>,
}

impl AsMut<Errand<Repertoires>> for Repertoires {
    fn as_mut(&mut self) -> &mut Errand<Repertoires> {
        &mut self.errand
    }
}

impl Feature for Repertoires {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Learning {
                REPERTOIRE "Your opening repertoire" Assists Game [] need::nothing => Repertoires::list;
                STUDY "Make a Lichess study your repertoire" Assists Game [] need::nothing => studies::ask;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        Errand::settle(self, core)
    }

    fn cancel(&self, _: &Core) -> Option<Action> {
        self.errand.is_running().then(|| action(Errand::<Repertoires>::cancel))
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.errand.is_running()
    }
}
