//! Puzzles, built in or downloaded: at the solver's level, as a streak, or against the clock.

use std::time::Duration;

use super::course::Course;
use super::task::Outcome;
use super::{ReadPuzzlePool, Training};
use crate::app::core::{Core, Reply};
use crate::app::widgets::{Item, Picker, Tone};
use crate::coach::puzzles::{THEMES, theme_in_words};
use crate::coach::training::{Exercise, Filter, Progress, PuzzlePool, PuzzleRace, Record, Trial, next_puzzle};
use crate::text::capitalized;

const RUN_TIME: Duration = Duration::from_secs(180);
/// A race starts at this rating, which grows by so much with each solution.
const RACE_RATINGS: [u32; 2] = [450, 45];

pub(super) struct PuzzleCourse {
    /// None for puzzles that follow the solver's rating.
    pub race: Option<PuzzleRace>,
    filter: Filter,
    /// It is kept in step with the file.
    progress: Progress,
    /// The built-in puzzles come when there are no more of these.
    downloaded: PuzzlePool,
    /// The best score before this race.
    to_beat: usize,
    solved: usize,
    misses: usize,
    /// What the puzzle on the board has done to the rating.
    change: i64,
    began: Duration,
}

impl PuzzleCourse {
    pub fn next(&mut self, core: &mut Core) -> Option<Exercise> {
        let rating =
            self.race.map_or(self.progress.rating(), |_| RACE_RATINGS[0] + RACE_RATINGS[1] * self.solved as u32);
        self.change = 0;
        if self.is_over(core) {
            return None;
        }
        self.downloaded
            .take(rating, &mut core.dice)
            .or_else(|| next_puzzle(&self.filter, rating, &self.progress, &mut core.dice))
    }

    pub fn record(&mut self, core: &mut Core, exercise: Box<Exercise>, trial: Trial) {
        let (before, result) =
            (self.progress.rating(), if self.race.is_some() { Record::RacePuzzle } else { Record::Drill });
        let result = result(exercise, trial);
        *(if trial.is_clean { &mut self.solved } else { &mut self.misses }) += 1;
        let best = self.race.filter(|_| trial.is_clean && self.solved > self.to_beat);
        for record in [result].into_iter().chain(best.map(|race| Record::Race(race, self.solved))) {
            self.progress.apply(&record, core.day());
            core.record(record);
        }
        self.change = i64::from(self.progress.rating()) - i64::from(before);
    }

    fn time_left(&self, core: &Core) -> Option<Duration> {
        (self.race == Some(PuzzleRace::TimedRun)).then(|| (self.began + RUN_TIME).saturating_sub(core.now))
    }

    /// Returns when the clock shows another second.
    pub fn next_tick(&self, core: &Core) -> Option<Duration> {
        let fraction = self.time_left(core).filter(|left| !left.is_zero())?.subsec_nanos();
        Some(core.now + if fraction == 0 { Duration::from_secs(1) } else { Duration::from_nanos(fraction.into()) })
    }

    pub fn is_over(&self, core: &Core) -> bool {
        match self.race {
            Some(PuzzleRace::Streak) => self.misses > 0,
            Some(PuzzleRace::TimedRun) => self.misses >= 3 || self.time_left(core) == Some(Duration::ZERO),
            None => false,
        }
    }

    pub fn title(&self, core: &Core) -> String {
        match (self.race, self.time_left(core).map(|left| left.as_nanos().div_ceil(1_000_000_000))) {
            (_, Some(seconds)) => format!("{}:{:02} left", seconds / 60, seconds % 60),
            (Some(_), _) => "Streak".into(),
            (None, _) => {
                self.filter.theme.as_deref().map_or("Puzzles".into(), |theme| capitalized(&theme_in_words(theme)))
            }
        }
    }

    /// Returns how the solver stands.
    pub fn standing(&self) -> (Tone, String) {
        let PuzzleCourse { solved, misses, to_beat, change, .. } = self;
        match (self.race, self.progress.rating()) {
            (Some(PuzzleRace::Streak), _) if *misses > 0 => (Tone::Bad, format!("The streak ends at {solved}")),
            (Some(PuzzleRace::Streak), _) => (Tone::Strong, format!("{solved} in a row; best {to_beat}")),
            (Some(PuzzleRace::TimedRun), _) => (Tone::Strong, format!("{solved} solved, {misses} of 3 missed")),
            (None, rating) if *change == 0 => (Tone::Strong, format!("Your rating: {rating}")),
            (None, rating) => {
                (if *change > 0 { Tone::Good } else { Tone::Bad }, format!("Your rating: {rating} ({change:+})"))
            }
        }
    }

    /// Returns the last word, unless no puzzle of a run that has no clock was tried.
    pub fn result(&self, core: &Core) -> Option<String> {
        let PuzzleCourse { solved, misses, to_beat, .. } = *self;
        let best = if solved > to_beat { "a new best".into() } else { format!("best {to_beat}") };
        Some(match self.race {
            _ if self.time_left(core) == Some(Duration::ZERO) => format!("Time is up: {solved} solved, {best}"),
            _ if solved + misses == 0 => return None,
            Some(PuzzleRace::TimedRun) => format!("The run is over: {solved} solved, {best}"),
            Some(PuzzleRace::Streak) => format!("A streak of {solved}, {best}"),
            None => format!("{solved} of {} solved, rating {}", solved + misses, self.progress.rating()),
        })
    }
}

impl Training {
    pub(super) fn puzzles(&mut self, core: &mut Core) -> Reply {
        self.start_puzzles(core, None, Filter::default())
    }

    pub(super) fn streak(&mut self, core: &mut Core) -> Reply {
        self.start_puzzles(core, Some(PuzzleRace::Streak), Filter::default())
    }

    pub(super) fn timed_run(&mut self, core: &mut Core) -> Reply {
        self.start_puzzles(core, Some(PuzzleRace::TimedRun), Filter::default())
    }

    fn start_puzzles(&mut self, core: &mut Core, race: Option<PuzzleRace>, filter: Filter) -> Reply {
        self.errand.start(core, ReadPuzzlePool(core.profile.clone(), filter.clone()), move |training, core, read| {
            training.begin_puzzles(core, race, filter, read?)
        });
        core.say("Reading your progress")
    }

    pub fn begin_puzzles(
        &mut self,
        core: &mut Core,
        race: Option<PuzzleRace>,
        filter: Filter,
        (progress, downloaded): (Progress, PuzzlePool),
    ) -> Reply {
        if downloaded.is_empty() {
            filter.admitted()?;
        }
        let (to_beat, began) = (race.map_or(0, |race| progress.best(race)), core.now);
        let course =
            PuzzleCourse { race, filter, progress, downloaded, to_beat, solved: 0, misses: 0, change: 0, began };
        self.begin(core, Course::Puzzles(Box::new(course)), Vec::new())
    }

    pub(super) fn choose_theme(&mut self, core: &mut Core) -> Reply {
        self.with_progress(core, |_, core, progress| {
            let item = |theme: &'static str| {
                let begin = move |training: &mut Training, core: &mut Core| {
                    let filter = Filter { theme: Some(theme.into()), ..Filter::default() };
                    training.start_puzzles(core, None, filter)
                };
                let record = progress.themes.get(theme).map(|[solved, tried]| format!("{solved} of {tried} solved"));
                Item::new(capitalized(&theme_in_words(theme)), begin).detail(record.unwrap_or_default())
            };
            super::choosing::show_list(core, Picker::new("Puzzles on a theme", THEMES.map(item)).with_filter())
        })
    }

    /// Against the clock, each puzzle gives way to the next as soon as it is settled.
    pub(super) fn settle_race(&mut self, core: &mut Core) -> Reply {
        let Ok(run) = self.current(core) else { return Ok(()) };
        let Some(puzzles) = run.course.puzzles().filter(|it| it.race == Some(PuzzleRace::TimedRun)) else {
            return Ok(());
        };
        let answer = run.task.attempt.answer().map(|mv| run.task.attempt.position().san(mv));
        let (tone, words) = match run.task.outcome {
            _ if puzzles.is_over(core) => return self.finish(core),
            None => return Ok(()),
            Some(Outcome::Clean) => (Tone::Good, "Solved".into()),
            Some(Outcome::Missed) => (Tone::Bad, format!("The answer was {}", answer.unwrap_or_default())),
        };
        self.advance(core)?;
        core.say_in(tone, format!("{words}. Now you are {}", core.tab.view.bottom_side))
    }
}
