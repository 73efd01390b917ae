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
use crate::online::Sites;

ids!(PanelId: ENDGAME_PANEL);

const CHOOSE_TABLES: CommandId = CommandId::new("tablebases");
const LICHESS_TABLES: CommandId = CommandId::new("lichess-tables");

/// Lichess is asked only about a position that the folder's tables do not hold.
#[derive(Clone, PartialEq)]
pub(crate) struct ProbeTables {
    pub folder: Option<PathBuf>,
    pub lichess: Option<Sites>,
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
            Online {
                LICHESS_TABLES "Use Lichess's endgame tables, or stop" Assists Game []
                    need::nothing => Endgames::switch_lichess;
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
        let panel = Panel::new(ENDGAME_PANEL, "Endgame", move |room| {
            rows::of(core, self.answer.as_ref(), &position, room.width)
        });
        vec![if matches!(self.answer, Some((_, Ok(Ok(_))))) { panel.tall() } else { panel }]
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.checking.iter().chain(self.asked.as_ref().map(|(_, job)| job)).any(Pending::is_running)
    }
}

impl Endgames {
    fn wanted(&self, core: &Core) -> Option<ProbeTables> {
        let position = *core.tab.document.position().filter(|_| self.is_shown && core.may_assist())?;
        let (folder, lichess) = (core.settings.engine.tablebases.clone(), core.settings.online.tablebase);
        (folder.is_some() || lichess).then(|| ProbeTables {
            folder,
            lichess: lichess.then(|| core.settings.sites()),
            position,
        })
    }

    fn switch_lichess(&mut self, core: &mut Core) -> Reply {
        core.change_settings(|settings| settings.online.tablebase ^= true);
        if !core.settings.online.tablebase {
            self.is_shown &= core.settings.engine.tablebases.is_some();
            return core.say("Lichess's endgame tables are off");
        }
        (self.is_shown, self.answer) = (true, None);
        core.say("The endgame panel now asks Lichess about positions with up to seven pieces")
    }

    fn toggle(&mut self, core: &mut Core) -> Reply {
        if core.settings.engine.tablebases.is_none() && !core.settings.online.tablebase {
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
