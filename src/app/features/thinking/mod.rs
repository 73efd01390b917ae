//! Think first: at each key moment of a reviewed game the user says what they would play and why, and only then sees
//! the verdict. The activity hides the moves and the review, and each answer is written into the game at once.

mod panel;
#[cfg(test)]
mod tests;

use crate::app::core::command::{self, CANCEL, SELECT, SUMMARY, THINK};
use crate::app::core::document::SheetId;
use crate::app::core::{
    Activity, BoardOwner, Command, CommandId, Core, Decorations, Feature, Focus, HintBar, JudgeMove, Pending, Rank,
    Refused, Reply, TabId, commands, need,
};
use crate::app::widgets::{Action, Field, Form, Panel, action};
use crate::chess::Move;
use crate::coach::review::{Effort, Finding, Verdict, is_reviewed, key_moments};
use crate::game::{EditKind, NodeId};

const SKIP: CommandId = CommandId::new("next");

#[derive(Default)]
pub(crate) struct Thinking {
    /// One for each tab that has the activity.
    sittings: Vec<Sitting>,
}

struct Sitting {
    tab: TabId,
    sheet: SheetId,
    moments: Vec<Finding>,
    /// The place of the one on the board.
    at: usize,
    /// None while the question stands.
    answer: Option<OwnAnswer>,
}

struct OwnAnswer {
    mv: Move,
    job: Pending,
    /// None if the engine has not answered, or has failed.
    verdict: Option<Verdict>,
}

impl Feature for Thinking {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Analysis {
                "think-first" "Think first: hide a review's verdicts until I have answered" Assists Game []
                    need::nothing => toggle;
                THINK "Ask me at the key moments" Assists Game [] need_review => Thinking::begin;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        for sitting in self.sittings.extract_if(.., |it| core.tab_showing(it.sheet) != Some(it.tab)).collect::<Vec<_>>()
        {
            core.in_tab(sitting.tab, |core| core.tab.activity = Activity::Studying);
        }
        Ok(())
    }

    fn shows_without_help(&self) -> bool {
        true
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(self.shown(core).map(|sitting| panel::of(core, sitting)))
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.marks.extend(self.shown(core).map(|sitting| panel::marks(core, sitting)).unwrap_or_default());
    }

    fn is_busy(&self, core: &Core) -> bool {
        self.shown(core).and_then(|sitting| sitting.answer.as_ref()).is_some_and(|answer| answer.job.is_running())
    }
}

impl BoardOwner for Thinking {
    fn on_move(&self, mv: Move) -> Action {
        action(move |thinking: &mut Thinking, core: &mut Core| thinking.ask_why(core, mv))
    }

    fn instead_of(&self, core: &Core, id: CommandId) -> Option<Action> {
        let is_answered = self.shown(core).is_some_and(|sitting| sitting.answer.is_some());
        match id {
            CANCEL if core.tab.view.is_idle() => Some(action(Thinking::finish)),
            SELECT if is_answered => Some(action(Thinking::next)),
            SKIP => Some(action(Thinking::next)),
            _ => None,
        }
    }

    fn admits(&self, command: &Command) -> bool {
        command.id == command::SAVE
    }

    fn hint_bar(&self, core: &Core) -> Option<HintBar> {
        Some(match self.shown(core)?.answer {
            Some(_) => HintBar { lead: None, hints: Rank::Basic.of(&[(SELECT, "go on"), (CANCEL, "show the review")]) },
            None => {
                let hints = Rank::Basic.of(&[(SELECT, "select"), (SKIP, "skip"), (CANCEL, "show the review")]);
                HintBar { lead: HintBar::TYPE_A_MOVE, hints }
            }
        })
    }
}

fn need_review(core: &Core) -> Reply {
    let refusal = || format!("This game has not been reviewed. {} reviews it", core.label(command::REVIEW)).into();
    is_reviewed(core.game()?).then_some(()).ok_or_else(refusal)
}

fn toggle(core: &mut Core) -> Reply {
    core.change_settings(|settings| settings.review.think_first ^= true);
    core.say(match core.settings.review.think_first {
        true => format!(
            "Think first is on: {} asks what you would play before it shows a verdict",
            core.label(command::REVIEW)
        ),
        false => "Think first is off".into(),
    })
}

impl Thinking {
    /// Nothing of a review is shown while a remote game runs.
    fn shown(&self, core: &Core) -> Option<&Sitting> {
        self.sittings.iter().find(|sitting| sitting.tab == core.tab.id && core.remote_turn().is_none())
    }

    fn current(&mut self, core: &Core) -> Result<&mut Sitting, Refused> {
        core.ensure_fair_play(crate::app::core::Permission::Assists)?;
        self.sittings.iter_mut().find(|sitting| sitting.tab == core.tab.id).ok_or_else(|| "No question stands".into())
    }

    fn begin(&mut self, core: &mut Core) -> Reply {
        let moments = key_moments(core.game()?, core.users_side());
        if moments.is_empty() {
            core.run(SUMMARY)?;
            return core.run(|core: &mut Core| core.say("The review found no mistake to ask you about"));
        }
        core.tab.activity = Activity::Thinking;
        self.sittings.push(Sitting {
            tab: core.tab.id,
            sheet: core.tab.document.sheet_id(),
            moments,
            at: 0,
            answer: None,
        });
        self.current(core)?.present(core)
    }

    fn ask_why(&mut self, core: &mut Core, mv: Move) -> Reply {
        if self.current(core)?.answer.is_some() {
            return Err(format!("You have answered. {} goes on", core.label(panel::key_to_go_on(core))).into());
        }
        let field = Field::text("Why", "").help("What does it do, and what were you afraid of? It may stay empty.");
        core.open(Form::prompt(format!("You would play {}", core.position()?.san(mv)), field, move |why| {
            action(move |thinking: &mut Thinking, core: &mut Core| thinking.answer(core, mv, &why))
        }))
    }

    fn answer(&mut self, core: &mut Core, mv: Move, why: &str) -> Reply {
        let (sitting, here, tab) = (self.current(core)?, core.here(), core.tab.id);
        let (game, played) = (core.game()?.clone(), sitting.moments[sitting.at].node);
        // A comment cannot hold a closing brace, and a bracket could begin a command.
        let why = why.trim().replace(['{', '['], "(").replace(['}', ']'], ")");
        let stop = if why.ends_with(['.', '!', '?']) { "" } else { "." };
        let words = format!(
            "I would play {}{}{why}{stop}",
            game.position(here).san(mv),
            if why.is_empty() { "" } else { ": " }
        );
        core.tab.document.edit(EditKind::Note, "your answer", |edit| {
            edit.change_notes(played, |notes| notes.set_prose(&format!("{} {words}", notes.prose())));
            here
        });
        let judge = JudgeMove { engine: core.engine(), game, node: here, mv, effort: Effort::Usual };
        let job = core.start(judge, move |thinking: &mut Thinking, core, verdict| {
            let sitting = thinking.sittings.iter_mut().find(|sitting| sitting.tab == tab);
            if let Some(answer) = sitting.and_then(|sitting| sitting.answer.as_mut()) {
                answer.verdict = Some(verdict?);
            }
            core.say(format!("Your answer is saved in the game. {} goes on", core.label(panel::key_to_go_on(core))))
        });
        sitting.answer = Some(OwnAnswer { mv, job, verdict: None });
        core.say("Your answer is saved in the game")
    }

    fn next(&mut self, core: &mut Core) -> Reply {
        let sitting = self.current(core)?;
        if sitting.at + 1 == sitting.moments.len() {
            return self.finish(core);
        }
        (sitting.at, sitting.answer) = (sitting.at + 1, None);
        sitting.present(core)
    }

    fn finish(&mut self, core: &mut Core) -> Reply {
        self.sittings.retain(|sitting| sitting.tab != core.tab.id);
        core.tab.activity = Activity::Studying;
        core.tab.document.go_to_end();
        core.run(SUMMARY)
    }
}

impl Sitting {
    fn present(&self, core: &mut Core) -> Reply {
        let Finding { node, mover, .. } = self.moments[self.at];
        let before = core.game()?.parent(node).unwrap_or(NodeId::ROOT);
        core.tab.document.go_to(before);
        core.tab.view.face(mover);
        core.tab.view.focus = Focus::Board;
        core.tab.view.entry.clear();
        core.say(format!("You are {mover}. What would you play here?"))
    }
}
