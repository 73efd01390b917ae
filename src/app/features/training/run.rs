//! A run of exercises: taking a tab, going from one to the next, and closing the tab again.

use std::collections::VecDeque;

use super::course::{Course, Sequel};
use super::task::{Outcome, Task};
use super::{NEXT, Training};
use crate::app::core::{
    Activity, CommandId, Core, Focus, Permission, Reply, Reuse, Tab, TabId, blank_document, command,
};
use crate::app::widgets::Tone;
use crate::coach::training::repertoire::Rehearsal;
use crate::coach::training::{Exercise, ExerciseKind, Lesson, Profile, Progress, Record, Stage, Trial, lessons};
use crate::game::Ink;
use crate::text::counted;

pub(super) struct Run {
    pub tab: TabId,
    /// The tab to go back to.
    came_from: TabId,
    /// The run ends if another is chosen.
    pub profile: Profile,
    pub course: Course,
    pub task: Task,
    pub waiting: VecDeque<Task>,
    /// The number of `task`, from 1, and how many the run began with.
    pub number: usize,
    pub count: usize,
    /// The questions that were right at the first try, and all that were settled.
    clean: usize,
    tried: usize,
}

impl Run {
    /// The first outcome of a question is the one that counts, and is stored at once.
    pub fn settle_outcome(&mut self, core: &mut Core, outcome: Outcome) {
        let task = &mut self.task;
        if task.outcome.is_some()
            || matches!(task.attempt.exercise.kind, ExerciseKind::LessonStep | ExerciseKind::NewLine)
        {
            return;
        }
        let trial = Trial { is_clean: outcome == Outcome::Clean, took: core.now.saturating_sub(task.asked_at) };
        (task.outcome, task.has_slipped) = (Some(outcome), task.has_slipped || !trial.is_clean);
        if !task.is_repeat {
            (self.clean, self.tried) = (self.clean + usize::from(trial.is_clean), self.tried + 1);
            self.course.record(core, task, trial);
        }
    }

    pub fn on_end(&mut self, core: &mut Core, stage: Stage) {
        if self.task.attempt.exercise.kind == ExerciseKind::Drill {
            self.settle_outcome(core, if stage == Stage::Solved { Outcome::Clean } else { Outcome::Missed });
        }
        if let Course::Lesson(title) = &self.course
            && self.waiting.is_empty()
            && stage == Stage::Solved
        {
            core.record(Record::Lesson(title.clone()));
        }
    }

    /// Returns whether the task will be asked once more, as it was finished only with a slip.
    pub fn comes_again(&self) -> bool {
        let Task { has_slipped, is_repeat, attempt, .. } = &self.task;
        let is_repeated = matches!(self.course, Course::Drills(_) | Course::Repertoire(..));
        is_repeated && *has_slipped && !is_repeat && attempt.stage() == Stage::Solved
    }

    /// Sets up a task that has just begun, with the cursor on the piece that it points to, or else on the king.
    fn present(&mut self, core: &mut Core) {
        self.task.asked_at = core.now;
        let attempt = &self.task.attempt;
        let (learner, position) = (attempt.exercise.learner, attempt.position());
        let own_pieces = position.board().side(learner);
        let pointed = attempt.notes().marks().find(|mark| mark.ink == Ink::Green && own_pieces.has(mark.from));
        let view = &mut core.tab.view;
        view.cursor = pointed.map_or(position.king(learner), |mark| mark.from);
        (view.bottom_side, view.focus) = (learner, Focus::Board);
        view.entry.clear();
        let how = if core.keymap.is_spoken() {
            "Type your move, \"board\" to hear the position, \"hint\" or \"skip\""
        } else {
            "Move with the arrows and Enter, by typing, or with the mouse"
        };
        core.tell(Tone::Plain, format!("You are {learner}. {how}"));
        self.go_on(core);
    }

    fn last_word(&self, core: &Core) -> String {
        let Run { clean, tried, .. } = *self;
        let noun = if matches!(self.course, Course::Repertoire(..)) { "missed move" } else { "missed drill" };
        let missed = match tried - clean {
            0 => String::new(),
            1 => "; the missed one comes back tomorrow".into(),
            missed => format!("; {} come back tomorrow", counted(missed, noun)),
        };
        match &self.course {
            Course::Lesson(_) => {
                let [list, play] = [command::LESSONS, command::COMPUTER].map(|command| core.label(command));
                format!("Back at your game. {list} lists the lessons. {play} plays the computer: try level 1")
            }
            Course::Guess => format!("You scored {}", super::guess::score(&self.task.attempt)),
            Course::Puzzles(puzzles) if let Some(result) = puzzles.result(core) => format!("{result}{missed}"),
            _ if tried == 0 => "Back at your game".into(),
            _ => format!("{clean} of {tried} right first time{missed}"),
        }
    }
}

/// Returns what leads from a solved exercise to the next.
pub(super) fn key_to_go_on(core: &Core) -> CommandId {
    if core.keymap.is_spoken() { NEXT } else { command::SELECT }
}

pub(super) fn lesson_after(title: &str) -> Option<&'static Lesson> {
    lessons().iter().skip_while(|lesson| lesson.title != title).nth(1)
}

impl Training {
    pub fn begin_lesson(&mut self, core: &mut Core, lesson: &Lesson) -> Reply {
        let steps = lesson.steps.iter().map(|step| step.clone().with_values(&core.settings.values)).collect();
        self.begin(core, Course::Lesson(lesson.title.clone()), steps)
    }

    pub fn rehearse(&mut self, core: &mut Core, rehearsal: Rehearsal, progress: Progress) -> Reply {
        self.begin(core, Course::Repertoire(Box::new((rehearsal, progress)), Sequel::Nothing), Vec::new())
    }

    /// A new run takes over the tab of the old one, if there is one.
    pub(super) fn begin(&mut self, core: &mut Core, mut course: Course, mut exercises: Vec<Exercise>) -> Reply {
        core.ensure_fair_play(Permission::Assists)?;
        exercises.extend(course.supply(core));
        let (count, mut waiting) = (exercises.len(), VecDeque::from_iter(exercises.into_iter().map(Task::new)));
        let task = waiting.pop_front().ok_or("There is nothing to drill here")?;
        self.errand.stop();
        let came_from = self.shown_run(core).map_or(core.tab.id, |run| run.came_from);
        if !self.run.as_ref().is_some_and(|run| core.switch_to(run.tab)) {
            core.open_tab(Tab::new(blank_document(&core.today)), Reuse::Never);
            core.tab.activity = Activity::Exercising;
        }
        core.tab.caption = Some(core.for_profile(course.name()));
        let (tab, profile) = (core.tab.id, core.profile.clone());
        let run = Run { tab, came_from, profile, course, task, waiting, number: 1, count, clean: 0, tried: 0 };
        self.run.insert(run).present(core);
        Ok(())
    }

    /// What has been settled stays so.
    pub(super) fn restart(&mut self, core: &mut Core) -> Reply {
        self.errand.stop();
        let run = self.current(core)?;
        let Task { outcome, has_slipped, is_repeat, ref attempt, .. } = run.task;
        let is_repeat = is_repeat || attempt.exercise.kind == ExerciseKind::Line && attempt.stage().is_over();
        let outcome = outcome.filter(|_| attempt.exercise.kind == ExerciseKind::Drill);
        run.task = Task { outcome, has_slipped, is_repeat, ..Task::new(attempt.exercise.clone()) };
        run.present(core);
        core.say("Back at the start of this exercise")
    }

    /// Goes to the next exercise. One that is not solved yet counts as missed.
    pub(super) fn next(&mut self, core: &mut Core) -> Reply {
        self.errand.stop();
        let run = self.current(core)?;
        if !run.task.attempt.stage().is_over() {
            run.reply(core)?;
            run.settle_outcome(core, Outcome::Missed);
        }
        if run.comes_again() {
            run.waiting.push_back(Task { is_repeat: true, ..Task::new(run.task.attempt.exercise.clone()) });
        }
        self.advance(core)
    }

    /// Takes the line on the board out of the schedule, from its last fork.
    pub(super) fn pause_line(&mut self, core: &mut Core) -> Reply {
        let run = self.current(core)?;
        let Course::Repertoire(sitting, _) = &mut run.course else { return Err("Only a repertoire has lines".into()) };
        let plies = run.task.attempt.played(&[]).moves().count() + usize::from(run.task.reply_at.is_some());
        let (record, line) = sitting.0.pause(plies).ok_or("There is no line to pause")?;
        core.record(record);
        run.waiting.clear();
        self.advance(core)?;
        let moves: Vec<&str> = line.split(' ').collect();
        let end = moves[moves.len().saturating_sub(3)..].join(" ");
        // A warning outlasts the other side's first move.
        core.say_in(
            Tone::Warning,
            format!("Paused all from {end} on. {} takes it up again", core.label(command::REPERTOIRE)),
        )
    }

    pub(super) fn advance(&mut self, core: &mut Core) -> Reply {
        let run = self.current(core)?;
        if run.waiting.is_empty() {
            run.waiting.extend(run.course.supply(core).into_iter().map(Task::new));
        }
        if let Some(task) = run.waiting.pop_front() {
            (run.task, run.number) = (task, run.number + 1);
            run.present(core);
            return Ok(());
        }
        let score = run.last_word(core);
        match &run.course {
            Course::Lesson(title) if let Some(lesson) = lesson_after(title) => self.begin_lesson(core, lesson),
            Course::Drills(Sequel::File(path, filter)) => {
                let (path, filter) = (path.clone(), filter.clone());
                self.start_with_file(core, path, filter)?;
                core.say(format!("{score}. Fetching more"))
            }
            Course::Drills(Sequel::Agenda) | Course::Repertoire(_, Sequel::Agenda) => {
                self.go_on_with_today(core, score)
            }
            _ => self.finish(core),
        }
    }

    /// Closes the run's tab, with a last word.
    pub(super) fn finish(&mut self, core: &mut Core) -> Reply {
        self.close(core).map_or(Ok(()), |run| core.say(run.last_word(core)))
    }

    pub(super) fn close(&mut self, core: &mut Core) -> Option<Run> {
        self.errand.stop();
        let run = self.run.take()?;
        let is_in_front = core.tab.id == run.tab;
        core.close_tab(run.tab);
        if is_in_front {
            core.switch_to(run.came_from);
        }
        Some(run)
    }
}
