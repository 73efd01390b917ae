//! What else was possible: the best few moves beside the one played, each of which can be walked through.

use std::sync::Arc;

use super::{CoachEffect, WHAT_ELSE, answers, is_attached, may_help};
use crate::app::document::{SaveTicket, Seat};
use crate::app::panel::Panel;
use crate::app::{Focus, JobId, Model, Reply, commands, engine};
use crate::chess::{Move, Position};
use crate::coach::review::Alternative;
use crate::game::{Ink, Mark, NodeId};

const COUNT: usize = 3;
/// Further on, an engine's line is guesswork.
pub(super) const LONGEST_WALK: usize = 8;

pub(super) struct Question {
    pub job: JobId,
    sheet: SaveTicket,
    /// Where the user asked.
    asked_at: NodeId,
    /// The node before the moves in question, and its position.
    pub fork: NodeId,
    pub position: Position,
    /// None at the start position.
    pub played: Option<Move>,
    title: String,
    /// Empty until the engine has answered.
    pub answers: Vec<Alternative>,
}

pub(super) fn ask_or_close(model: &mut Model) -> Reply {
    if model.coach.question.is_some() {
        close(model, true);
        return model.say("Back to the game");
    }
    let (game, asked_at) = (Arc::new(model.game()?.clone()), model.document.current());
    let fork = game.parent(asked_at).unwrap_or(asked_at);
    game.ensure_in_play(fork)?;
    let played = Some(game.mv(asked_at)).filter(|mv| !mv.is_null());
    let position = *game.position(fork);
    let title = played.map_or("The best moves".into(), |mv| format!("Instead of {}", position.numbered_san(mv)));
    let (job, sheet) = (model.new_job(), model.document.save_ticket());
    model.emit(CoachEffect::Compare { job, engine: engine::spec(model), game, node: fork, played, count: COUNT });
    model.coach.question = Some(Question { job, sheet, asked_at, fork, position, played, title, answers: Vec::new() });
    model.say("Looking at what else was possible")
}

/// `returns` puts the board back on the move that was asked about.
fn close(model: &mut Model, returns: bool) {
    if highlighted(model).is_some() {
        model.focus = Focus::Board;
    }
    let Some(question) = model.coach.question.take() else { return };
    if question.answers.is_empty() {
        model.emit(CoachEffect::Stop(question.job));
    }
    if returns && model.document.game().is_some_and(|game| is_attached(game, question.asked_at)) {
        model.document.go_to(question.asked_at);
    }
}

pub(super) fn arrived(model: &mut Model, job: JobId, outcome: Result<Vec<Alternative>, String>) -> Reply {
    let Some(question) = model.coach.question.take_if(|question| question.job == job) else { return Ok(()) };
    let answers = outcome?;
    // The board stays as it is under a dialog or a half-typed move, which were begun for that position.
    if answers.is_empty() || !model.overlays.is_empty() || !model.entry.text().is_empty() {
        return Ok(());
    }
    model.document.go_to(question.fork);
    model.coach.question = Some(Question { answers, ..question });
    model.focus = panel_index(model).map_or(Focus::Board, |index| Focus::Panel { index, choice: 0 });
    model.say("Up and down choose a move, Enter walks through it, Esc goes back")
}

/// The question lasts while its panel has the focus and the board is at the fork or in one of the answers.
pub(super) fn settle(model: &mut Model) {
    let Some(question) = &model.coach.question else { return };
    let is_same_game = model.document.shows_sheet_of(question.sheet) && may_help(model);
    let here = model.document.current();
    if question.answers.is_empty() {
        if !is_same_game || here != question.asked_at {
            close(model, false);
        }
    } else if !is_same_game || walked(model, question).is_none() {
        close(model, false);
    } else if let Some(index) = panel_index(model)
        && let Focus::Panel { choice, .. } = model.focus
    {
        // Other panels may have come or gone above it.
        model.focus = Focus::Panel { index, choice };
    } else {
        close(model, here == question.fork);
    }
}

/// The moves from the fork to the board, if they follow one of the answers.
fn walked(model: &Model, question: &Question) -> Option<Vec<Move>> {
    let game = model.document.game()?;
    let mut moves = Vec::new();
    for node in game.ancestry(model.document.current()).take(LONGEST_WALK + 1) {
        if node == question.fork && *game.position(node) == question.position {
            moves.reverse();
            return question.answers.iter().any(|answer| answer.line.starts_with(&moves)).then_some(moves);
        }
        moves.push(game.mv(node));
    }
    None
}

fn panel_index(model: &Model) -> Option<usize> {
    let title = &model.coach.question.as_ref()?.title;
    model.panels().iter().position(|panel| panel.title == *title)
}

pub(super) fn highlighted(model: &Model) -> Option<usize> {
    let last = model.coach.question.as_ref()?.answers.len().checked_sub(1)?;
    if let Focus::Panel { choice, .. } = model.focus { Some(choice.min(last)) } else { None }
}

fn walk(model: &mut Model, choice: usize) -> Reply {
    let Some(question) = &model.coach.question else { return Ok(()) };
    let (fork, position, answer) = (question.fork, question.position, question.answers[choice].clone());
    let mut line = &answer.line[..answer.line.len().min(LONGEST_WALK)];
    // A computer opponent would take a line that ends on its turn as an invitation to play on.
    let last_turn = if line.len() % 2 == 0 { position.turn() } else { !position.turn() };
    if model.document.sheet().seats[last_turn] != Seat::Person && line.len() > 1 {
        line = &line[..line.len() - 1];
    }
    model.document.add_variation(fork, line);
    // After the last move of the game, the line hangs from a twin of that move.
    let game = model.game()?;
    let twins = game.children(fork).filter(|&child| game.mv(child) == line[0]);
    let first = twins.max_by_key(|&twin| line.get(1).is_some_and(|&reply| game.child_with(twin, reply).is_some()));
    model.document.go_to(first.unwrap_or(fork));
    if let Some(index) = panel_index(model) {
        model.focus = Focus::Panel { index, choice };
    }
    let [forward, close] = [&commands::FORWARD, &WHAT_ELSE].map(|command| model.keymap.label(command));
    model.say(format!(
        "{} is on the board. Enter or {forward} steps on, {close} returns to the game",
        position.numbered_san(line[0])
    ))
}

/// Enter on an answer starts its line or, if the board is in that line already, plays its next move.
pub(super) fn choose(model: &mut Model, choice: usize) -> Reply {
    let Some(question) = &model.coach.question else { return Ok(()) };
    let line = &question.answers[choice].line;
    let Some(moves) = walked(model, question).filter(|moves| moves.first() == line.first()) else {
        return walk(model, choice);
    };
    let (game, here) = (model.game()?, model.document.current());
    match line.get(moves.len()).and_then(|&mv| game.child_with(here, mv)).filter(|_| moves.len() < LONGEST_WALK) {
        Some(next) => {
            let so_far = question.position.numbered_line(&line[..=moves.len()]);
            model.document.go_to(next);
            model.say(so_far)
        }
        None => {
            model.say(format!("That is the end of the line. {} returns to the game", model.keymap.label(&WHAT_ELSE)))
        }
    }
}

pub(super) fn panel(model: &Model) -> Option<Panel> {
    model.coach.question.as_ref().map(|question| Panel { title: question.title.clone(), rows: answers::rows })
}

/// None unless the panel is open. At the fork, the highlighted move is green and the one played blue.
pub(super) fn marks(model: &Model) -> Option<Vec<Mark>> {
    let question = model.coach.question.as_ref()?;
    let (line, moves) = (&question.answers[highlighted(model)?].line, walked(model, question)?);
    let next = line.get(moves.len()).filter(|_| line.starts_with(&moves) && moves.len() < LONGEST_WALK).copied();
    let played = question.played.filter(|&played| moves.is_empty() && Some(played) != next);
    Some(
        played
            .map(|mv| Mark::along(Ink::Blue, mv))
            .into_iter()
            .chain(next.map(|mv| Mark::along(Ink::Green, mv)))
            .collect(),
    )
}
