//! One game, as a book would print it.

use super::moments::unasked_diagrams;
use super::narration::{Manner, Narrator};
use super::prose::{PieceLetters, text_only};
use super::{Block, Diagram, Heading, Paragraph, Span, Style, symbols};
use crate::game::{Content, FreeBoard, Game, NodeId};
use crate::picture::{Scene, bottom_side};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::print) struct Chapter {
    pub heading: Heading,
    /// The position before the first move, from the side that all the diagrams are seen from.
    pub start: Scene,
    pub blocks: Vec<Block>,
}

impl Chapter {
    /// With `is_flipped`, the boards are seen from the other side than the game's tags would have it.
    pub fn of(content: &Content, is_flipped: bool) -> Chapter {
        match content {
            Content::Game(game) => Chapter::of_game(game, is_flipped),
            Content::Free(board) => Chapter::of_free_board(board, is_flipped),
        }
    }

    fn of_game(game: &Game, is_flipped: bool) -> Chapter {
        let bottom_side = bottom_side(&game.tags, is_flipped);
        let mut narrator = Narrator::new(game, Manner::Chapter { diagrams: unasked_diagrams(game), bottom_side });
        narrator.tell_comment(NodeId::ROOT, 0);
        if let Some(first) = game.next(NodeId::ROOT) {
            narrator.tell_from(first);
        }
        if let Some(result) = symbols::result(game.tags.result()) {
            narrator.add_result(Span::new(result, Style::Bold));
        }
        let start = Scene::of_node(game, NodeId::ROOT, bottom_side);
        Chapter { heading: Heading::of(game), start, blocks: narrator.finish() }
    }

    fn of_free_board(board: &FreeBoard, is_flipped: bool) -> Chapter {
        let start = Scene::of_free_board(board, bottom_side(&board.tags, is_flipped));
        let mut blocks = vec![Block::Diagram(Diagram { scene: start.clone(), turn: None, caption: String::new() })];
        for text in text_only(&board.notes.comment, PieceLetters::of_comments([board.notes.comment.as_str()])) {
            blocks.push(Block::Paragraph(Paragraph { depth: 0, spans: vec![Span::new(text, Style::Regular)] }));
        }
        Chapter { heading: Heading::of_tags(&board.tags), start, blocks }
    }
}
