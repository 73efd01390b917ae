//! A run of exercises: taking a tab, going from one to the next, and closing the tab again.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use super::{NEXT, StoreResult, Training, warn};
use crate::app::core::document::{Document, Sheet};
use crate::app::core::{
    Activity, CommandId, Core, Focus, Hand, Permission, Reply, Reuse, Tab, TabId, blank_document, command,
};
use crate::app::widgets::Tone;
use crate::chess::Move;
use crate::coach::training::{Attempt, Day, Exercise, Filter, Lesson, Record, Stage, lessons};
use crate::game::{Content, Ink};
use crate::text::counted;

#[derive(Clone)]
pub(super) enum Course {
    /// A lesson, by its title.
    Lesson(String),
    /// Drills, with the file that has more of them if there is one.
    Drills(Option<(PathBuf, Filter)>),
    Retry,
}

/// What is said about the learner's last move or request.
pub(super) struct Feedback {
    pub tone: Tone,
    pub words: String,
    /// A wrong move and its punishment.
    pub line: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Help {
    None,
    Nudge,
    Piece,
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Clean,
    Missed,
}

/// The exercise on the board.
pub(super) struct Task {
    pub attempt: Attempt,
    pub feedback: Option<Feedback>,
    pub help: Help,
    pub reply_at: Option<Duration>,
    /// How many moves of `line` the board shows.
    pub shown: usize,
    /// It is settled by the first slip or hint, or else by the solution.
    pub outcome: Option<Outcome>,
}

impl Task {
    fn new(exercise: Exercise) -> Task {
        let attempt = Attempt::new(exercise);
        Task { attempt, feedback: None, help: Help::None, reply_at: None, shown: 0, outcome: None }
    }

    /// Returns the moves that the learner can step through: why a try fails, or how the solution goes on.
    pub fn line(&self) -> Vec<Move> {
        match &self.feedback {
            _ if self.attempt.stage() == Stage::Solved => self.attempt.sequel(),
            feedback => feedback.iter().flat_map(|feedback| feedback.line.clone()).collect(),
        }
    }

    /// Brings the board into line with the task.
    pub fn show(&self, core: &mut Core) {
        let game = self.attempt.played(&self.line().into_iter().take(self.shown).collect::<Vec<_>>());
        core.tab.document = Document::new(Sheet::clean(Content::Game(game)));
        core.tab.document.go_to_end();
        core.tab.view.hand = Hand::default();
    }
}

pub(super) struct Run {
    pub tab: TabId,
    /// The tab to go back to.
    came_from: TabId,
    pub course: Course,
    pub task: Task,
    pub waiting: VecDeque<Exercise>,
    /// The number of `task`, from 1. Past `count` come the missed drills, once more.
    pub number: usize,
    pub count: usize,
    clean: usize,
}

impl Run {
    /// The first outcome of a drill is the one that counts, and is stored at once.
    pub fn settle_outcome(&mut self, core: &mut Core, outcome: Outcome) {
        if self.task.outcome.is_some() || matches!(self.course, Course::Lesson(_)) {
            return;
        }
        self.task.outcome = Some(outcome);
        if self.number <= self.count {
            let (exercise, is_clean) = (Box::new(self.task.attempt.exercise.clone()), outcome == Outcome::Clean);
            self.clean += usize::from(is_clean);
            store(core, Record::Drill { exercise, is_clean, today: Day::of(&core.today) });
        }
    }

    pub fn on_solved(&mut self, core: &mut Core) {
        self.settle_outcome(core, Outcome::Clean);
        if let Course::Lesson(title) = &self.course
            && self.waiting.is_empty()
        {
            store(core, Record::Lesson(title.clone()));
        }
    }

    /// Sets up a task that has just begun, with the cursor on the piece that it points to, or else on the king.
    fn present(&mut self, core: &mut Core) {
        let attempt = &self.task.attempt;
        let (learner, position) = (attempt.exercise.learner, attempt.position());
        let own_pieces = position.board().side(learner);
        let pointed = attempt.notes().marks().find(|mark| mark.ink == Ink::Green && own_pieces.has(mark.from));
        let view = &mut core.tab.view;
        view.cursor = pointed.map_or(position.king(learner), |mark| mark.from);
        (view.bottom_side, view.focus) = (learner, Focus::Board);
        view.entry.clear();
        let how = if core.keymap.is_spoken() {
            "Type your move, or \"board\" to hear the position"
        } else {
            "Move with the arrows and Enter, by typing, or with the mouse"
        };
        core.tell(Tone::Plain, format!("You are {learner}. {how}"));
        self.go_on(core);
    }

    fn score(&self) -> String {
        let is_untried = self.task.outcome.is_none() && self.number <= self.count;
        let tried = self.number.min(self.count) - usize::from(is_untried);
        let missed = match tried - self.clean {
            0 => String::new(),
            1 => "; the missed one comes back tomorrow".into(),
            missed => format!("; {} come back tomorrow", counted(missed, "missed drill")),
        };
        if tried == 0 {
            "Back at your game".into()
        } else {
            format!("{} of {tried} right first time{missed}", self.clean)
        }
    }
}

fn store(core: &mut Core, record: Record) {
    core.start_watched(StoreResult(record), warn, |training, core, outcome| match outcome {
        Ok(()) => Ok(()),
        Err(error) => warn(training, core, format!("Progress was not saved: {error}")),
    })
    .detach();
}

/// Returns what leads from a solved exercise to the next.
pub(super) fn key_to_go_on(core: &Core) -> CommandId {
    if core.keymap.is_spoken() { NEXT } else { command::SELECT }
}

pub(super) fn lesson_after(title: &str) -> Option<&'static Lesson> {
    lessons().iter().skip_while(|lesson| lesson.title != title).nth(1)
}

impl Training {
    pub(super) fn begin_lesson(&mut self, core: &mut Core, lesson: &Lesson) -> Reply {
        let steps = lesson.steps.iter().map(|step| step.clone().with_values(&core.settings.values)).collect();
        self.begin(core, Course::Lesson(lesson.title.clone()), steps)
    }

    /// A new run takes over the tab of the old one, if there is one.
    pub(super) fn begin(&mut self, core: &mut Core, course: Course, exercises: Vec<Exercise>) -> Reply {
        core.ensure_fair_play(Permission::Assists)?;
        let (count, mut waiting) = (exercises.len(), VecDeque::from(exercises));
        let task = Task::new(waiting.pop_front().ok_or("There is nothing to drill here")?);
        self.stop_waiting();
        let came_from = self.shown_run(core).map_or(core.tab.id, |run| run.came_from);
        if !self.run.as_ref().is_some_and(|run| core.switch_to(run.tab)) {
            core.open_tab(Tab::new(blank_document(&core.today)), Reuse::Never);
            core.tab.activity = Activity::Exercising;
        }
        core.tab.caption = Some(match &course {
            Course::Lesson(_) => "Lesson".into(),
            Course::Drills(_) => "Drills".into(),
            Course::Retry => "Retry".into(),
        });
        let run = Run { tab: core.tab.id, came_from, course, task, waiting, number: 1, count, clean: 0 };
        self.run.insert(run).present(core);
        Ok(())
    }

    pub(super) fn restart(&mut self, core: &mut Core) -> Reply {
        self.stop_waiting();
        let run = self.current(core)?;
        run.task = Task { outcome: run.task.outcome, ..Task::new(run.task.attempt.exercise.clone()) };
        run.present(core);
        core.say("Back at the start of this exercise")
    }

    /// Goes to the next exercise. One that is not solved yet counts as missed.
    pub(super) fn next(&mut self, core: &mut Core) -> Reply {
        self.stop_waiting();
        let run = self.current(core)?;
        run.settle_outcome(core, Outcome::Missed);
        let needed_help = run.task.outcome == Some(Outcome::Missed) && run.task.attempt.stage() == Stage::Solved;
        if needed_help && matches!(run.course, Course::Drills(_)) && run.number <= run.count {
            run.waiting.push_back(run.task.attempt.exercise.clone());
        }
        if let Some(exercise) = run.waiting.pop_front() {
            (run.task, run.number) = (Task::new(exercise), run.number + 1);
            run.present(core);
            return Ok(());
        }
        let score = run.score();
        match run.course.clone() {
            Course::Lesson(title) => match lesson_after(&title) {
                Some(lesson) => self.begin_lesson(core, lesson),
                None => self.finish(core),
            },
            Course::Drills(Some((path, filter))) => {
                self.start_with_file(core, path, filter)?;
                core.say(format!("{score}. Fetching more"))
            }
            Course::Drills(None) | Course::Retry => self.finish(core),
        }
    }

    /// Closes the run's tab, with a last word.
    pub(super) fn finish(&mut self, core: &mut Core) -> Reply {
        self.stop_waiting();
        let Some(run) = self.run.take() else { return Ok(()) };
        core.close_tab(run.tab);
        core.switch_to(run.came_from);
        let [list, play] = [command::LESSONS, command::COMPUTER].map(|command| core.label(command));
        core.say(match run.course {
            Course::Lesson(_) => {
                format!("Back at your game. {list} lists the lessons. {play} plays the computer: try level 1")
            }
            Course::Drills(_) | Course::Retry => run.score(),
        })
    }
}
