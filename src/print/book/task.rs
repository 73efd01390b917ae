//! An exercise for a homework sheet: a position, what is asked, and the answer.

use super::moments::is_asked_for;
use super::narration::{Manner, Narrator};
use super::prose::{PieceLetters, text_only};
use super::questions::{correction, excerpt};
use super::{Block, Diagram, Heading, Span};
use crate::chess::Color;
use crate::coach::review::{Finding, Judgement, findings, is_reviewed};
use crate::coach::training::{Exercise, ExerciseKind, Filter, read_rating, with_epd_answer};
use crate::game::{Content, FreeBoard, Game, NodeId, Tags};
use crate::library::PlayerMatch;
use crate::picture::Scene;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::print) struct Task {
    /// It is seen from the side that is to move.
    pub diagram: Diagram,
    pub solver: Color,
    /// What the author asks. It may be empty.
    pub prompt: String,
    /// It is empty for a position that came without moves.
    pub answer: Vec<Span>,
    /// The game or the collection that it comes from. It may be empty.
    pub source: String,
    /// The position that is asked about, as a node of the game that the answer's moves belong to.
    pub question: NodeId,
}

/// Tasks, each with the game that the moves of its answer belong to.
type Tasks<'a> = Box<dyn Iterator<Item = (Task, Game)> + 'a>;

impl Task {
    /// Finds the tasks that pass `filter`. They are the main-line positions that are marked for a diagram, or else the
    /// mistakes of a review, or else the game itself if it is an exercise. A game that was only played has none.
    pub fn all_in<'a>(content: &'a Content, filter: &'a Filter, player: Option<&'a PlayerMatch>) -> Tasks<'a> {
        let admits = |tags: &Tags| filter.admits(tags.get("Themes").unwrap_or_default(), rating(tags));
        let game = match content {
            Content::Game(game) => game,
            Content::Free(board) => {
                return Box::new(
                    admits(&board.tags).then(|| (Task::of_free_board(board), Game::default())).into_iter(),
                );
            }
        };
        let is_marked = |node: &NodeId| is_asked_for(game, *node) && game.next(*node).is_some();
        let mut marked = game.line_after(NodeId::ROOT).filter(is_marked).peekable();
        let questions: Box<dyn Iterator<Item = Game>> = if marked.peek().is_some() {
            Box::new(marked.filter_map(|node| excerpt(game, node)))
        } else if is_reviewed(game) {
            let is_players = move |color: Color| player.is_none_or(|player| player.takes(game.tags.player(color)));
            let is_chosen = move |found: &Finding| found.judgement >= Judgement::Mistake && is_players(found.mover);
            Box::new(findings(game).into_iter().filter(is_chosen).filter_map(|found| correction(game, &found)))
        } else {
            Box::new(Exercise::is_meant_as_one(game).then(|| with_epd_answer(game.clone())).into_iter())
        };
        Box::new(questions.filter(move |game| admits(&game.tags)).filter_map(Task::of_game))
    }

    fn of_game(game: Game) -> Option<(Task, Game)> {
        if game.next(NodeId::ROOT).is_none() {
            let mut task = Task::new(&game, NodeId::ROOT, None);
            let goal = Exercise::new(game.clone(), ExerciseKind::Drill).and_then(|exercise| exercise.goal);
            if let Some(goal) = goal.filter(|_| task.prompt.is_empty()) {
                task.prompt = format!("{goal}.");
            }
            return game.start_position().has_legal_move().then_some((task, game));
        }
        let exercise = Exercise::new(game, ExerciseKind::Drill)?;
        let (answer, game) = (exercise.first_answer()?, exercise.into_game());
        Some((Task::new(&game, game.parent(answer)?, Some(answer)), game))
    }

    fn of_free_board(board: &FreeBoard) -> Task {
        let (solver, comment) = (board.setup.turn, board.notes.comment.as_str());
        Task {
            diagram: Diagram { scene: Scene::of_free_board(board, solver), turn: Some(solver), caption: String::new() },
            solver,
            prompt: Vec::from_iter(text_only(comment, PieceLetters::of_comments([comment]))).join(" "),
            answer: Vec::new(),
            source: String::new(),
            question: NodeId::ROOT,
        }
    }

    fn new(game: &Game, question: NodeId, first_answer: Option<NodeId>) -> Task {
        let (solver, letters) = (game.position(question).turn(), PieceLetters::of(game));
        let comments = Vec::from_iter(game.ancestry(question)).into_iter().rev().map(|node| &game.notes(node).comment);
        let prompt = comments.flat_map(|comment| text_only(comment, letters));
        let mut narrator = Narrator::new(game, Manner::Answer);
        if let Some(first) = first_answer {
            narrator.tell_from(first);
        }
        let answer = match narrator.finish().pop() {
            Some(Block::Paragraph(paragraph)) => paragraph.spans,
            _ => Vec::new(),
        };
        Task {
            diagram: Diagram { caption: String::new(), ..Diagram::of_node(game, question, solver) },
            solver,
            prompt: Vec::from_iter(prompt).join(" "),
            answer,
            source: Heading::of_tags(&game.tags).title,
            question,
        }
    }
}

fn rating(tags: &Tags) -> Option<u32> {
    read_rating(tags.get("Rating")?)
}
