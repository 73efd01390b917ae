//! One question, or a short series of them, as an annotated game.

use super::goal::Goal;
use crate::chess::{Color, Move, PieceKind, PieceValues, Position};
use crate::coach::review::users_prose;
use crate::game::files::{Format, Reader, epd};
use crate::game::{Content, Game, GameResult, Nag, NodeId};
use crate::storage::fnv64;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exercise {
    pub(super) game: Game,
    pub learner: Color,
    pub kind: ExerciseKind,
    /// A position with no moves is played out against the engine.
    pub goal: Option<Goal>,
    /// The moves up to here are on the board from the start.
    pub(super) start: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExerciseKind {
    /// It is judged by its notes alone.
    LessonStep,
    /// The engine is asked about moves that it does not list.
    Drill,
    /// A line of a repertoire that has new moves, which are shown.
    NewLine,
    /// A line of a repertoire. Each of the learner's moves is a question of its own.
    Line,
    /// A whole game. Each guess is scored, and then the game goes on as it did.
    Guess,
}

/// Names a position and its move in the progress file, so it must never change: FNV-1a of their text.
pub(super) fn card_key(position: &Position, mv: Move) -> String {
    let text = position.to_string().split(' ').take(2).collect::<String>() + &position.san(mv);
    format!("{:016x}", fnv64(text.as_bytes()))
}

/// A line of EPD is read as a position whose comment is its operations, such as `bm Qg6; id "1";`. As a prompt they would
/// give the answer away, so the best moves become the answer, `dm` a goal, and the rest is dropped.
pub(crate) fn with_epd_answer(mut game: Game) -> Game {
    if game.next(NodeId::ROOT).is_some() || !epd::is_operations(&game.notes(NodeId::ROOT).comment) {
        return game;
    }
    let (operations, start) = (std::mem::take(&mut game.notes_mut(NodeId::ROOT).comment), game.start_position());
    let operand = |opcode: &str| epd::operand(&operations, opcode);
    let best = operand("bm").or_else(|| operand("pv")?.split_whitespace().next()).unwrap_or_default();
    for mv in best.split([' ', '\t', ',']).filter_map(|san| start.parse_move(san).ok()) {
        if game.child_with(NodeId::ROOT, mv).is_none() {
            _ = game.add_move(NodeId::ROOT, mv);
        }
    }
    if let Some(moves) = operand("dm") {
        game.set_tag("Termination", &format!("mate in {moves}"));
    }
    game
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
        let is_open = game.next(NodeId::ROOT).is_none() && !game.state_at(NodeId::ROOT).is_over();
        let goal = is_open.then(|| Goal::of(&game, learner)).flatten();
        let exercise = Exercise { game, learner, kind, goal, start: NodeId::ROOT };
        (goal.is_some() || exercise.first_answer().is_some()).then_some(exercise)
    }

    /// A drill, or why the game is none.
    pub fn drill(game: Game) -> Result<Exercise, String> {
        let (comment, start) = (&game.notes(NodeId::ROOT).comment, game.start_position());
        let best = epd::operand(comment, "bm").and_then(|moves| moves.split_whitespace().next());
        let why_not = match best.map(|san| (excerpt(san), start.parse_move(san))) {
            _ if game.next(NodeId::ROOT).is_some() => "It has no right move for the learner".into(),
            Some((san, Err(refusal))) => format!("bm {san}: {refusal}"),
            _ if game.state_at(NodeId::ROOT).is_over() => "The game is over in its position".into(),
            _ => "It has no moves and no goal, such as [Termination \"mate in 3\"], or bm in EPD".into(),
        };
        Exercise::new(with_epd_answer(game), ExerciseKind::Drill).ok_or(why_not)
    }

    /// The game's line through `from`, in which `learner`'s later moves are to be guessed.
    pub fn guessing(source: &Game, from: NodeId, learner: Color) -> Option<Exercise> {
        let mut game = Game::of_variant(source.start_position(), source.variant());
        let start =
            source.moves_to(from).into_iter().try_fold(NodeId::ROOT, |node, mv| game.add_move(node, mv)).ok()?;
        let (mut end, mut has_question) = (start, false);
        for node in source.line_after(from).take_while(|&node| !source.mv(node).is_null()) {
            end = game.add_move(end, source.mv(node)).ok()?;
            // What is said of the other side's move may name the answer.
            if source.position_before(node).turn() == learner {
                game.notes_mut(end).set_prose(&users_prose(source.notes(node)));
                has_question = true;
            }
        }
        has_question.then_some(Exercise { game, learner, kind: ExerciseKind::Guess, goal: None, start })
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

    /// Of the first question and its answer.
    pub(super) fn key(&self) -> String {
        let answer = self.first_answer().unwrap_or(NodeId::ROOT);
        card_key(self.game.position_before(answer), self.game.mv(answer))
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
