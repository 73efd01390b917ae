//! Adding the position on the board to a set of exercises.

use std::path::PathBuf;
use std::sync::Arc;

use super::Homework;
use crate::app::core::command::ADD_EXERCISE;
use crate::app::core::{Core, Job, Reply, file_name};
use crate::app::widgets::{Field, Form, Tone, action};
use crate::coach::training::{Solving, exercise_at};
use crate::game::Content;
use crate::text::line_end;

const USUAL_SET: &str = "exercises.pgn";
/// Of the learner's, in a line that is longer.
const USUAL_MOVES: usize = 3;
const MOST_MOVES: usize = 12;

#[derive(Clone)]
pub(crate) struct AddExercise {
    pub exercise: Arc<Content>,
    pub set: PathBuf,
}

impl Job for AddExercise {
    type Progress = ();
    /// Its number in the set.
    type Answer = Option<usize>;
}

impl Homework {
    pub(super) fn ask_for_exercise(&mut self, core: &mut Core) -> Reply {
        let (game, here) = (core.game()?, core.here());
        if game.state_at(here).is_over() {
            return Err("The game is over here. Go back to the position that is to be solved".into());
        }
        let line = Vec::from_iter(game.line_after(here).map(|node| game.mv(node)).take_while(|mv| !mv.is_null()));
        let length = line.len().div_ceil(2).min(MOST_MOVES);
        let by_line = (1..=length)
            .map(|moves| (Solving::Line(moves), line_end(&game.position(here).numbered_line(&line[..2 * moves - 1]))));
        let goals = Solving::GOALS.map(|goal| (Solving::PlayOut(goal), format!("played out, for a {goal}")));
        let mut form = Form::new(format!("An exercise for {}", game.position(here).turn()));
        let prompt = form.add(Field::text("Prompt", "").help("What is asked. It may stay empty"));
        let usual = Solving::Line(if length <= 2 * USUAL_MOVES { length } else { USUAL_MOVES });
        let help = "The line after this position, with its variations and comments; or a goal against the engine";
        let solving = form.add(Field::choice("Answer", by_line.chain(goals), &usual).help(help));
        let themes = form.add(Field::text("Themes", "").help("Such as fork or pin"));
        let set = self.set.as_ref().map_or(USUAL_SET.into(), |path| path.display().to_string());
        let name = |text: &str| if text.is_empty() { Err("Give the set a name") } else { Ok(text.to_owned()) };
        let set = form.add(Field::text("Set", &set).help("A PGN file, which is made if it is not there").read_by(name));
        let form = form.on_submit(move |answers| {
            let (prompt, solving) = (answers.get(&prompt)?, answers.get(&solving)?);
            let (themes, set) = (answers.get(&themes)?, answers.get(&set)?);
            Ok(action(move |homework: &mut Homework, core: &mut Core| {
                let exercise = exercise_at(core.game()?, core.here(), solving, &prompt, &themes)?;
                let mut set = core.path_of(&set);
                if set.extension().is_none() {
                    set.set_extension("pgn");
                }
                homework.add(core, AddExercise { exercise: Arc::new(Content::Game(exercise.into_game())), set })
            }))
        });
        core.open_for_typing(ADD_EXERCISE, form)
    }

    fn add(&mut self, core: &mut Core, job: AddExercise) -> Reply {
        let name = file_name(&job.set);
        self.set = Some(job.set.clone());
        let pending = core.start(job, move |_: &mut Homework, core, number| {
            let number = number.map_err(|why| format!("The exercise was not added: {why}"))?;
            core.say_in(
                Tone::Good,
                format!("Added exercise {}to {name}", number.map(|it| format!("{it} ")).unwrap_or_default()),
            )
        });
        self.adding.replace(pending).into_iter().for_each(|earlier| earlier.detach());
        core.say("Adding the exercise")
    }
}
