//! Lichess's opening explorer: what was played from the position on the board, by its players or by masters.

mod rows;

use std::collections::HashMap;

use crate::app::core::command::{LICHESS_EXPLORER, NEXT_PANE};
use crate::app::core::{Command, Core, Feature, Job, Pending, Reply, commands, need};
use crate::app::widgets::{Confirm, Panel, ids};
use crate::chess::Position;
use crate::online::{ExplorerAnswer, ExplorerGames, OnlineError, Sites};
use crate::settings::OnlineExplorer;

ids!(PanelId: LICHESS_EXPLORER_PANEL);

const MOST_REMEMBERED: usize = 5_000;

#[derive(Clone, PartialEq)]
pub(crate) struct AskExplorer {
    pub sites: Sites,
    pub games: ExplorerGames,
    pub position: Position,
}

impl Job for AskExplorer {
    type Progress = ();
    type Answer = Result<ExplorerAnswer, OnlineError>;
}

impl AskExplorer {
    fn key(&self) -> (ExplorerGames, u64) {
        (self.games, self.position.hash())
    }
}

#[derive(Default)]
pub(crate) struct LichessExplorer {
    is_shown: bool,
    asked: Option<(AskExplorer, Pending)>,
    /// Why the last question has no answer.
    failure: Option<OnlineError>,
    /// Stepping back and forth asks Lichess nothing twice.
    answers: HashMap<(ExplorerGames, u64), ExplorerAnswer>,
}

impl Feature for LichessExplorer {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Online {
                LICHESS_EXPLORER "Lichess's opening explorer" Assists Game [] need::game => LichessExplorer::toggle;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        let wanted = self.wanted(core).filter(|wanted| !self.answers.contains_key(&wanted.key()));
        self.asked.take_if(|(asked, _)| Some(&*asked) != wanted.as_ref());
        if let (None, Some(job)) = (&self.asked, wanted) {
            let key = job.key();
            let keep = move |explorer: &mut LichessExplorer, _: &mut Core, answer: Result<Result<_, _>, String>| {
                if explorer.answers.len() >= MOST_REMEMBERED {
                    explorer.answers.clear();
                }
                explorer.failure =
                    answer.map_err(OnlineError::Other).flatten().map(|it| explorer.answers.insert(key, it)).err();
                Ok(())
            };
            (self.asked, self.failure) = (Some((job.clone(), core.start(job, keep))), None);
        }
        Ok(())
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        let Some(wanted) = self.wanted(core) else { return Vec::new() };
        let answer = self.answers.get(&wanted.key());
        let title = rows::title(wanted.games, answer);
        let rows = move |width| match (answer, &self.failure) {
            (Some(answer), _) => rows::of_answer(&wanted, answer, width),
            (None, failure) => rows::without_answer(failure.as_ref(), width),
        };
        vec![Panel::new(LICHESS_EXPLORER_PANEL, title, move |room| rows(room.width)).tall()]
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.asked.as_ref().is_some_and(|(_, job)| job.is_running())
    }
}

impl LichessExplorer {
    fn wanted(&self, core: &Core) -> Option<AskExplorer> {
        let games = match core.settings.online.explorer {
            OnlineExplorer::Off => return None,
            OnlineExplorer::Lichess => ExplorerGames::Lichess,
            OnlineExplorer::Masters => ExplorerGames::Masters,
        };
        let position = *core.tab.document.position().filter(|_| self.is_shown && core.may_assist())?;
        Some(AskExplorer { sites: core.settings.sites(), games, position })
    }

    fn toggle(&mut self, core: &mut Core) -> Reply {
        match core.settings.online.explorer {
            OnlineExplorer::Off => {
                let question =
                    "It sends Lichess each position that you look at, and needs a login. Whose games should it count?";
                let confirm = Confirm::new("Lichess's explorer", question)
                    .answer('l', "Those played on Lichess", using(OnlineExplorer::Lichess))
                    .answer('m', "Those of masters", using(OnlineExplorer::Masters));
                core.open(confirm)
            }
            _ if std::mem::take(&mut self.is_shown) => core.say("Lichess's explorer is off"),
            chosen => using(chosen)(self, core),
        }
    }

    fn ask_again(&mut self, core: &mut Core) -> Reply {
        self.asked = None;
        core.say("")
    }
}

fn using(chosen: OnlineExplorer) -> impl Fn(&mut LichessExplorer, &mut Core) -> Reply {
    move |explorer, core| {
        explorer.is_shown = true;
        core.change_settings(|settings| settings.online.explorer = chosen);
        core.say(format!("Lichess's explorer. {} reaches the moves", core.label(NEXT_PANE)))
    }
}
