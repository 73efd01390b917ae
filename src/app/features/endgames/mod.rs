//! Endgame tables: choosing their folder, and a panel that gives the outcome of every move.

mod folder;
mod rows;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub(crate) use folder::{CheckTables, TableFolder};

use crate::app::core::{Command, CommandId, Core, Feature, Job, Pending, Reply, command, commands, need};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Panel, ids};
use crate::chess::Position;
use crate::engine::tablebases::Lookup;

ids!(PanelId: ENDGAME_PANEL);

const CHOOSE_TABLES: CommandId = CommandId::new("tablebases");

#[derive(Clone, PartialEq)]
pub(crate) struct ProbeTables {
    pub folder: PathBuf,
    pub position: Position,
}

impl Job for ProbeTables {
    type Progress = ();
    type Answer = Lookup;
}

#[derive(Default)]
pub(crate) struct Endgames {
    is_shown: bool,
    asked: Option<(ProbeTables, Pending)>,
    /// The last answer stays in sight until the next comes, so that the panel does not flicker.
    answer: Option<(Position, Result<Lookup, String>)>,
    checking: Option<Pending>,
}

impl Feature for Endgames {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Analysis {
                "endgame" "Endgame tables: every move's outcome" Assists Game [Char('Z')] need::game => Endgames::toggle;
                CHOOSE_TABLES "Choose the folder of endgame tables" Assists Game [] need::nothing => folder::ask;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        let wanted = self.wanted(core);
        self.asked.take_if(|(asked, _)| Some(&*asked) != wanted.as_ref());
        if let (None, Some(job)) = (&self.asked, wanted) {
            let position = job.position;
            let keep = move |endgames: &mut Endgames, _: &mut Core, answer| {
                endgames.answer = Some((position, answer));
                Ok(())
            };
            self.asked = Some((job.clone(), core.start(job, keep)));
        }
        Ok(())
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        let Some(ProbeTables { position, .. }) = self.wanted(core) else { return Vec::new() };
        let panel =
            Panel::new(ENDGAME_PANEL, "Endgame", move |room| rows::of(self.answer.as_ref(), &position, room.width));
        vec![if matches!(self.answer, Some((_, Ok(Ok(_))))) { panel.tall() } else { panel }]
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.checking.iter().chain(self.asked.as_ref().map(|(_, job)| job)).any(Pending::is_running)
    }
}

impl Endgames {
    fn wanted(&self, core: &Core) -> Option<ProbeTables> {
        let folder = core.settings.engine.tablebases.clone().filter(|_| self.is_shown && core.may_assist())?;
        Some(ProbeTables { folder, position: *core.tab.document.position()? })
    }

    fn toggle(&mut self, core: &mut Core) -> Reply {
        if core.settings.engine.tablebases.is_none() {
            return folder::ask(core);
        }
        (self.is_shown, self.answer) = (!self.is_shown, None);
        let key = core.label(command::NEXT_PANE);
        core.say(if self.is_shown {
            format!("Endgame tables. {key} reaches the moves")
        } else {
            "The endgame panel is off".into()
        })
    }
}
