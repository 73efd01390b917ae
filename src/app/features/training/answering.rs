//! The learner's moves, the replies to them, and hints.

use std::time::Duration;

use super::Training;
use super::run::{Run, key_to_go_on};
use super::task::{Feedback, Help, Outcome};
use crate::app::core::{Core, JudgeMove, Permission, Reply, Search, command};
use crate::app::widgets::Tone;
use crate::chess::Move;
use crate::coach::review::{Effort, Verdict};
use crate::coach::training::{ExerciseKind, PuzzleRace, Rebuke, Ruling, Stage};
use crate::engine::{Limit, SearchRequest};

/// It is long enough to see one's own move before the board changes again.
const REPLY_DELAY: Duration = Duration::from_millis(600);

/// For a move of a position that is played out.
const SEARCH_TIME: Duration = Duration::from_millis(400);

impl Training {
    pub(super) fn try_move(&mut self, core: &mut Core, mv: Move) -> Reply {
        let run = self.current(core)?;
        let attempt = &mut run.task.attempt;
        match attempt.stage() {
            stage @ (Stage::Solved | Stage::Failed) => {
                let state = if stage == Stage::Solved { "solved" } else { "over" };
                return Err(format!("This one is {state}. {} goes on", core.label(key_to_go_on(core))).into());
            }
            Stage::Replying => {
                return Err(format!("You are {}: make one move at a time", attempt.exercise.learner).into());
            }
            Stage::Asking if run.task.shown > 0 => return run.step_to(core, 0),
            Stage::Asking => {}
        }
        if let Some(ruling) = attempt.try_move(mv) {
            run.rule(core, mv, ruling);
            self.errand.stop();
            return Ok(());
        }
        // A built-in puzzle has one answer, and the clock leaves no time for the reason.
        if run.course.puzzles().is_some_and(|puzzles| puzzles.race == Some(PuzzleRace::TimedRun)) {
            run.settle_outcome(core, Outcome::Missed);
            return Ok(());
        }
        core.ensure_fair_play(Permission::Assists)?;
        let (game, san) = (attempt.played(&[]), attempt.position().san(mv));
        let job = JudgeMove { engine: core.engine(), node: game.end(), game, mv, effort: Effort::Usual };
        self.errand.start(core, job, move |training, core, verdict| match &mut training.run {
            Some(run) => core.in_tab(run.tab, |core| run.judged(core, mv, verdict)).unwrap_or(Ok(())),
            None => Ok(()),
        });
        core.say(format!("Looking at {san}"))
    }

    /// Someone who starts a move has finished waiting, and finished looking at a line.
    pub(super) fn settle_task(&mut self, core: &mut Core) -> Reply {
        self.settle_race(core)?;
        let Ok(run) = self.current(core) else { return Ok(()) };
        let is_moving = !core.tab.view.entry.text().is_empty() || core.tab.view.hand.selected.is_some();
        if run.task.reply_at.is_some_and(|due| due <= core.now || is_moving) {
            run.reply(core)
        } else if run.task.shown > 0 && is_moving {
            run.step_to(core, 0)
        } else {
            Ok(())
        }
    }
}

impl Run {
    /// A move that nobody could judge is not held against the learner.
    fn judged(&mut self, core: &mut Core, mv: Move, verdict: Result<Verdict, String>) -> Reply {
        let verdict = verdict.inspect_err(|_| {
            let words = "That is not the listed answer, and the engine could not say if it is good.".into();
            self.task.feedback = Some(Feedback { tone: Tone::Warning, words, line: vec![mv] });
        })?;
        let ruling = self.task.attempt.weigh(&verdict);
        self.rule(core, verdict.played, ruling);
        Ok(())
    }

    fn rule(&mut self, core: &mut Core, mv: Move, ruling: Ruling) {
        let task = &mut self.task;
        task.shown = 0;
        let (tone, Rebuke { why, line }) = match ruling {
            Ruling::Wrong(rebuke) => (Tone::Bad, rebuke),
            Ruling::Playable(rebuke) => (Tone::Warning, rebuke),
            Ruling::Right => return self.on_move_made(core, None),
            Ruling::Scored(words) => return self.on_move_made(core, Some(words)),
        };
        let san = task.attempt.position().san(mv);
        task.feedback = Some(Feedback { tone, words: why, line });
        if tone == Tone::Bad {
            self.settle_outcome(core, Outcome::Missed);
        }
        core.tab.view.cursor = mv.from();
        self.task.show(core);
        core.tell(tone, format!("Not quite. {san} is taken back, so you can try again"));
    }

    /// `verdict` is on a guess, in whose place the game's move has been played.
    fn on_move_made(&mut self, core: &mut Core, verdict: Option<String>) {
        let (kind, game) = (self.task.attempt.exercise.kind, self.task.attempt.played(&[]));
        if kind == ExerciseKind::Guess && self.task.help > Help::None && verdict.is_none() {
            self.task.attempt.charge_for_hint();
        } else if kind == ExerciseKind::Line {
            self.settle_outcome(core, Outcome::Clean);
            self.task.outcome = None;
        }
        let mv = game.mv(game.end());
        let words = game.position_before(game.end()).describe_move(mv);
        match verdict.is_some() || self.task.attempt.exercise.goal.is_some() {
            true => core.tell(Tone::Plain, words),
            false => core.tell(Tone::Good, format!("Right: {words}")),
        }
        core.tab.view.cursor = mv.destination();
        let feedback = verdict.map(|words| Feedback { tone: Tone::Warning, words, line: Vec::new() });
        (self.task.feedback, self.task.help, self.task.search) = (feedback, Help::None, None);
        self.go_on(core);
    }

    /// Shows the task as it now stands, and starts whatever comes next.
    pub fn go_on(&mut self, core: &mut Core) {
        let task = &mut self.task;
        if task.attempt.stage() == Stage::Replying && task.attempt.sequel().first().is_some_and(|mv| mv.is_null()) {
            task.attempt.reply();
        }
        let (stage, lacks_script) = (task.attempt.stage(), task.attempt.lacks_script());
        task.reply_at = (stage == Stage::Replying && !lacks_script).then_some(core.now + REPLY_DELAY);
        if task.attempt.exercise.kind == ExerciseKind::Line {
            (task.card, task.asked_at) = (task.attempt.card().filter(|_| stage == Stage::Asking), core.now);
        }
        match stage {
            Stage::Solved | Stage::Failed => self.on_end(core, stage),
            Stage::Replying if lacks_script => self.search(core, Run::reply),
            Stage::Replying | Stage::Asking => {}
        }
        self.task.show(core);
    }

    /// Has the engine add the next move to the script, and then does `then`.
    fn search(&mut self, core: &mut Core, then: fn(&mut Run, &mut Core) -> Reply) {
        let game = self.task.attempt.played(&[]);
        let job =
            Search { engine: core.engine(), request: SearchRequest::at(&game, game.end(), Limit::time(SEARCH_TIME)) };
        self.task.search = Some(core.start(job, move |training: &mut Training, core, result| {
            let Some(run) = &mut training.run else { return Ok(()) };
            let best = result?.lines.first().and_then(|line| line.moves.first().copied());
            run.task.attempt.add_to_script(best.ok_or("The engine gave no move")?);
            core.in_tab(run.tab, |core| then(run, core)).unwrap_or(Ok(()))
        }));
    }

    /// Plays the other side's move at once or, if the engine has failed to give one, asks it again.
    pub fn hurry(&mut self, core: &mut Core) -> Reply {
        if !self.task.is_about_to_reply() {
            self.go_on(core);
        }
        self.reply(core)
    }

    /// Plays the other side's move, if one is waiting.
    pub fn reply(&mut self, core: &mut Core) -> Reply {
        let attempt = &mut self.task.attempt;
        let before = *attempt.position();
        let Some(mv) = attempt.reply() else { return Ok(()) };
        let prompt = if attempt.stage() == Stage::Asking { ". Your move" } else { "" };
        if core.message.tone != Tone::Warning {
            core.say(format!("{}{prompt}", before.describe_move(mv)))?;
        }
        self.go_on(core);
        Ok(())
    }

    pub fn step(&mut self, core: &mut Core, moves: isize) -> Reply {
        match self.task.shown.checked_add_signed(moves).filter(|&shown| shown <= self.task.line().len()) {
            Some(shown) => self.step_to(core, shown),
            None if self.task.shown > 0 => core.say("That is the end of the line"),
            None => core.say("There is no line to step through here"),
        }
    }

    pub fn step_to(&mut self, core: &mut Core, shown: usize) -> Reply {
        let task = &mut self.task;
        task.shown = shown;
        task.show(core);
        core.say(match task.attempt.position().along(&task.line()).take(shown).last() {
            Some((position, mv)) => format!("{}: {}", position.numbered_san(mv), position.describe_move(mv)),
            None if task.attempt.stage().is_over() => "Back at the solution".into(),
            None => "Back at the question. Your move".into(),
        })
    }

    /// Gives a nudge if there is one, then the piece, then the move.
    pub fn hint(&mut self, core: &mut Core) -> Reply {
        self.reply(core)?;
        if self.task.attempt.stage() == Stage::Asking && self.task.attempt.lacks_script() {
            self.search(core, Run::hint);
            return core.say("Looking for a hint");
        }
        let (task, key) = (&mut self.task, core.label(command::HINT));
        let (Stage::Asking, Some(answer)) = (task.attempt.stage(), task.attempt.answer()) else {
            return Err("There is nothing to give a hint on now".into());
        };
        let position = task.attempt.position();
        let (help, words, message) = match (task.help, task.attempt.hint()) {
            (Help::None, Some(nudge)) => {
                (Help::Nudge, format!("Hint: {nudge}"), format!("{key} again names the piece"))
            }
            (Help::None | Help::Nudge, _) => {
                let piece = position.board().describe(answer.from().bit());
                (Help::Piece, format!("Hint: Move {piece}."), format!("{key} again gives the answer"))
            }
            (Help::Piece | Help::Answer, _) => {
                let words = format!("The answer is {}: {}.", position.san(answer), position.describe_move(answer));
                (Help::Answer, words, "Play it to go on".into())
            }
        };
        (task.help, task.shown) = (help, 0);
        task.feedback = Some(Feedback { tone: Tone::Accent, words, line: Vec::new() });
        self.settle_outcome(core, Outcome::Missed);
        self.task.show(core);
        core.say(message)
    }
}
