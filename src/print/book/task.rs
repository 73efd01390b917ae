//! An exercise for a homework sheet: a position, what is asked, and the answer.

use super::moments::is_asked_for;
use super::narration::{Manner, Narrator};
use super::prose::{PieceLetters, text_only};
use super::{Block, Diagram, Heading, Span};
use crate::chess::Color;
use crate::coach::review::{Judgement, findings, is_reviewed};
use crate::coach::training::ExerciseKind;
use crate::coach::training::{Exercise, Filter};
use crate::game::{Content, FreeBoard, Game, NodeId};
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

/// A task that is taken from the middle of a game is answered by this many half-moves of it.
const ANSWER_PLIES: usize = 7;

impl Task {
    /// Finds the tasks that pass `filter` in a game, each with the game that its moves belong to. They are the main-line
    /// positions that are marked for a diagram, or else the mistakes of a review, or else the game itself if it is an
    /// exercise. A game that was only played has none.
    pub fn all_in(content: &Content, filter: &Filter, player: Option<&PlayerMatch>) -> Vec<(Task, Game)> {
        let game = match content {
            Content::Game(game) => game,
            Content::Free(board) if filter.admits("", None) => {
                return vec![(Task::of_free_board(board), Game::default())];
            }
            Content::Free(_) => return Vec::new(),
        };
        let line = game.line_after(NodeId::ROOT);
        let marked = Vec::from_iter(line.filter(|&node| is_asked_for(game, node) && game.next(node).is_some()));
        let exercises: Vec<Exercise> = if !marked.is_empty() {
            marked.into_iter().filter_map(|node| Exercise::new(excerpt(game, node)?, ExerciseKind::Drill)).collect()
        } else if is_reviewed(game) {
            let mut found = findings(game);
            found.retain(|finding| finding.judgement >= Judgement::Mistake);
            found.retain(|finding| player.is_none_or(|player| player.takes(game.tags.player(finding.mover))));
            found.iter().filter_map(|finding| Exercise::of_finding(game, finding)).collect()
        } else if !Exercise::is_meant_as_one(game) {
            Vec::new()
        } else if let Some(exercise) = Exercise::new(game.clone(), ExerciseKind::Drill) {
            vec![exercise]
        } else if filter.admits("", None) && game.next(NodeId::ROOT).is_none() {
            return vec![(Task::new(game, NodeId::ROOT, None), game.clone())];
        } else {
            Vec::new()
        };
        let admitted = exercises.into_iter().filter(|exercise| filter.admits(exercise.themes(), exercise.rating()));
        let task = |exercise: Exercise| {
            let answer = exercise.first_answer()?;
            let game = exercise.into_game();
            Some((Task::new(&game, game.parent(answer)?, Some(answer)), game))
        };
        admitted.filter_map(task).collect()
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

/// Makes a game of the few moves after `start`, with their notes. The comment at `start` is left out, as it was written
/// for a reader who sees what comes next.
fn excerpt(game: &Game, start: NodeId) -> Option<Game> {
    let mut excerpt = Game::of_variant(*game.position(start), game.variant());
    excerpt.set_tag("Event", &Heading::of_tags(&game.tags).title);
    let mut end = NodeId::ROOT;
    for node in game.line_after(start).take(ANSWER_PLIES) {
        end = excerpt.add_move(end, game.mv(node)).ok()?;
        *excerpt.notes_mut(end) = game.notes(node).clone();
    }
    Some(excerpt)
}
