//! One question, or a short series of them, as an annotated game.

use crate::chess::{Color, PieceKind, PieceValues, Position};
use crate::game::files::{Format, Reader};
use crate::game::{Content, Game, GameResult, Nag, NodeId};
use crate::storage::fnv64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exercise {
    pub(super) game: Game,
    pub learner: Color,
    pub kind: ExerciseKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExerciseKind {
    /// It is judged by its notes alone.
    LessonStep,
    /// The engine is asked about moves that it does not list.
    Drill,
}

/// Whether the notes call the move at `node` a wrong one.
pub(super) fn is_marked_wrong(game: &Game, node: NodeId) -> bool {
    matches!(game.notes(node).judgement(), Some(Nag::MISTAKE | Nag::BLUNDER | Nag::INACCURACY))
}

pub(super) fn answer_at(game: &Game, node: NodeId) -> Option<NodeId> {
    game.children(node).find(|&child| !is_marked_wrong(game, child) && !game.mv(child).is_null())
}

impl Exercise {
    /// None if the game asks nothing of the learner.
    pub fn new(game: Game, kind: ExerciseKind) -> Option<Exercise> {
        let is_named =
            |color: &Color| game.tag("Orientation").is_some_and(|it| it.eq_ignore_ascii_case(color.adjective()));
        let learner = Color::ALL.into_iter().find(is_named).unwrap_or(game.start_position().turn());
        let exercise = Exercise { game, learner, kind };
        exercise.first_answer().is_some().then_some(exercise)
    }

    /// Tells an exercise from a game that was simply played.
    pub fn is_meant_as_one(game: &Game) -> bool {
        let has_prompt = !game.notes(NodeId::ROOT).prose().is_empty() && game.tags.result() == GameResult::Unfinished;
        has_prompt || game.tag("Orientation").is_some() || game.start_position() != Position::default()
    }

    /// Puts each piece's value where the comments have its name in angle brackets, as in `<rook>`.
    pub fn with_values(mut self, values: &PieceValues) -> Exercise {
        let has_blank = |&node: &NodeId| self.game.notes(node).comment.contains('<');
        for node in Vec::from_iter(self.game.subtree(NodeId::ROOT).filter(has_blank)) {
            let comment = &mut self.game.notes_mut(node).comment;
            for kind in PieceKind::ALL {
                *comment = comment.replace(&format!("<{kind}>"), &values.of(kind).to_string());
            }
        }
        self
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    /// The learner's first right move.
    pub fn first_answer(&self) -> Option<NodeId> {
        let starts = self.game.start_position().turn() == self.learner;
        let question = if starts { NodeId::ROOT } else { self.game.next(NodeId::ROOT)? };
        answer_at(&self.game, question)
    }

    /// Where it comes from, or nothing.
    pub fn origin(&self) -> &str {
        self.game.tags.known("Event").unwrap_or_default()
    }

    pub fn rating(&self) -> Option<u32> {
        read_rating(self.game.tag("Rating")?)
    }

    pub fn themes(&self) -> &str {
        self.game.tag("Themes").unwrap_or_default()
    }

    /// Names the first question and its answer in the progress file, so it must never change: FNV-1a of their text.
    pub(super) fn key(&self) -> String {
        let answer = self.first_answer().unwrap_or(NodeId::ROOT);
        let fen = self.game.position_before(answer).to_string();
        let text = fen.split(' ').take(2).collect::<String>() + &self.game.san(answer);
        format!("{:016x}", fnv64(text.as_bytes()))
    }

    pub(super) fn to_pgn(&self) -> String {
        Format::Pgn.write(&Content::Game(self.game.clone()))
    }

    pub(super) fn from_pgn(text: &str) -> Option<Exercise> {
        let read = Reader::new(text.as_bytes()).ok()?.next()?.ok()?.read();
        if read.problem.is_some() {
            return None;
        }
        Exercise::new(read.game, ExerciseKind::Drill)
    }
}

/// Also as a spreadsheet writes it: `1,798`, `1.798`, `1 798` or `1798.0`.
pub(crate) fn read_rating(text: &str) -> Option<u32> {
    let mut groups =
        text.split(|symbol: char| symbol.is_whitespace() || ",.'".contains(symbol)).filter(|it| !it.is_empty());
    let first = groups.next()?;
    let thousands = groups.next().filter(|rest| first.len() == 1 && rest.len() == 3);
    [first, thousands.unwrap_or_default()].concat().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_keeps_the_value_that_users_files_hold() {
        assert_eq!(Exercise::from_pgn("1. e4 *").unwrap().key(), "3938e06681545bc0");
    }
}
