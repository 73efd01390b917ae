//! Text and moves as HTML. Whatever a user wrote passes through `escaped`, and is never put in an attribute.

use std::collections::HashMap;

use super::boards::marks;
use crate::chess::{Board, Color, Setup};
use crate::game::{Game, NodeId};
use crate::picture::Scene;
use crate::print::book::{Span, Style, figurine_piece};

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Text with drawn figurines. A browser would end a line after one, so a word that has one is held together.
pub(super) fn prose(text: &str) -> String {
    const LONGEST_HELD: usize = 40;
    let word = |word: &str| {
        if word.len() <= LONGEST_HELD && word.contains(|symbol| figurine_piece(symbol).is_some()) {
            format!("<span class=word>{}</span>", with_figurines(word))
        } else {
            with_figurines(word)
        }
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

/// Each figurine keeps its letter, for copying, searching and reading aloud.
fn with_figurines(text: &str) -> String {
    let mut html = String::new();
    for symbol in escaped(text).chars() {
        match figurine_piece(symbol) {
            Some(piece) if piece.color == Color::White => {
                let letter = piece.letter();
                html += &format!("<svg class=f><use href=#f{letter} /></svg><u>{letter}</u>");
            }
            _ => html.push(symbol),
        }
    }
    html
}

/// The first field of a FEN.
fn placement(board: &Board) -> String {
    let fen = Setup { board: *board, ..Setup::default() }.to_string();
    fen.split(' ').next().unwrap_or_default().into()
}

/// An element of the class `m` stands for a position that the script can show. This is the one that a game starts from.
pub(super) fn start(scene: &Scene) -> String {
    format!("<span class=m hidden data-b={}>{}</span>", placement(&scene.pieces), marks(scene))
}

/// Writes the spans of one game. It numbers the moves as they come, so that each can name the one before it.
pub(super) struct MoveWriter<'a> {
    game: &'a Game,
    bottom_side: Color,
    numbers: HashMap<NodeId, usize>,
}

impl<'a> MoveWriter<'a> {
    pub fn new(game: &'a Game, start: NodeId, bottom_side: Color) -> MoveWriter<'a> {
        MoveWriter { game, bottom_side, numbers: HashMap::from([(start, 0)]) }
    }

    pub fn spans(&mut self, spans: &[Span]) -> String {
        let mut html = String::new();
        for run in spans.chunk_by(|a, b| a.style == b.style) {
            let (open, close) = match run[0].style {
                Style::Regular => ("", ""),
                Style::Bold => ("<b>", "</b>"),
                Style::Italic => ("<i>", "</i>"),
            };
            html += open;
            for span in run {
                html += &match span.node {
                    Some(node) => self.move_element(node, &with_figurines(&span.text)),
                    None => prose(&span.text),
                };
            }
            html += close;
        }
        html
    }

    /// `data-b` is the board, `data-p` the number of the move before, `data-m` the move's squares, and `data-k` the
    /// square of a king in check.
    fn move_element(&mut self, node: NodeId, text: &str) -> String {
        let (scene, mv) = (Scene::of_node(self.game, node, self.bottom_side), self.game.mv(node));
        let parent = self.game.parent(node).and_then(|parent| self.numbers.get(&parent)).copied().unwrap_or(0);
        self.numbers.insert(node, self.numbers.len());
        let mut data = format!("data-b={} data-p={parent}", placement(&scene.pieces));
        if !mv.is_null() {
            data += &format!(" data-m={}{}", mv.from(), mv.destination());
        }
        if let Some(king) = scene.check {
            data += &format!(" data-k={king}");
        }
        format!("<span class=m {data}>{text}{}</span>", marks(&scene))
    }
}
