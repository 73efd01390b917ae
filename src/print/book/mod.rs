//! What is printed, before it has a medium: a game as a chapter of a book, or a position as a task with its answer.
//!
//! All text here is free of control characters, and a piece's letter has become its figurine.

mod chapter;
mod dossier;
mod heading;
mod moments;
mod narration;
mod prose;
mod questions;
mod report;
mod symbols;
mod task;
#[cfg(test)]
mod tests;

pub(super) use chapter::Chapter;
pub(super) use heading::{BETWEEN_PLAYERS, Heading};
pub(super) use prose::{clean, figurine_piece};
pub(super) use task::Task;

use crate::chess::Color;
use crate::game::{Game, NodeId};
use crate::picture::Scene;

/// Variations that lie deeper than this are indented no further, or they would have no room.
pub(super) const DEEPEST_INDENT: usize = 5;
pub(super) const TASKS_PER_PAGE: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Block {
    Paragraph(Paragraph),
    Diagram(Diagram),
    Subheading(String),
    /// The first row names the columns. The first column is words, and the others are figures.
    Table(Vec<Vec<String>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Paragraph {
    /// How many variations deep it lies. The main line and its comments are at 0.
    pub depth: usize,
    /// The spaces between words are in the spans' text.
    pub spans: Vec<Span>,
}

/// A stretch of text in one style.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    pub text: String,
    pub style: Style,
    /// The move that the text is, if it is one.
    pub node: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Style {
    Regular,
    Bold,
    Italic,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Diagram {
    pub scene: Scene,
    /// The side to move, unless the game is over.
    pub turn: Option<Color>,
    pub caption: String,
}

impl Paragraph {
    /// Whether it is moves that were played, rather than a comment or a variation.
    pub fn is_main_line(&self) -> bool {
        self.spans.first().is_some_and(|span| span.style == Style::Bold)
    }
}

impl Span {
    pub fn new(text: impl Into<String>, style: Style) -> Span {
        Span { text: text.into(), style, node: None }
    }
}

impl Diagram {
    /// Shows the position after `node` with its arrows and marks.
    fn of_node(game: &Game, node: NodeId, bottom_side: Color) -> Diagram {
        let position = game.position(node);
        let caption = if node == NodeId::ROOT {
            format!("{} to move", position.turn())
        } else {
            format!("After {}", symbols::judged_move(game, node, true))
        };
        Diagram {
            scene: Scene::of_node(game, node, bottom_side).without_highlights(),
            turn: position.has_legal_move().then_some(position.turn()),
            caption,
        }
    }
}
