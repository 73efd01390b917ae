//! Walks a tree of moves in reading order, and writes it as paragraphs and diagrams.

use std::collections::HashSet;

use super::moments::is_asked_for;
use super::prose::{Passage, PieceLetters, has_diagram_marker, passages};
use super::{Block, Diagram, Paragraph, Span, Style, symbols};
use crate::chess::Color;
use crate::game::{Game, NodeId};

/// A variation inside another stays in its sentence, in parentheses, if it has no more half-moves than this.
const LONGEST_ASIDE: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Manner {
    /// Comments and variations have paragraphs of their own. There is a diagram wherever one is asked for, and after
    /// each of the `diagrams`.
    Chapter { diagrams: HashSet<NodeId>, bottom_side: Color },
    /// Everything runs on, with no diagrams, as in the answers at the back of a book.
    Answer,
}

/// What is left to write. A stack of these takes the place of recursion, as variations can be nested very deeply.
enum Step {
    /// The alternatives to the first move of a variation are told with the move that it replaces.
    Move {
        node: NodeId,
        depth: usize,
        starts_variation: bool,
    },
    Variation {
        first: NodeId,
        depth: usize,
    },
    EndOfVariation {
        is_aside: bool,
    },
}

pub(super) struct Narrator<'a> {
    game: &'a Game,
    manner: Manner,
    letters: PieceLetters,
    blocks: Vec<Block>,
    /// The paragraph that is being written.
    spans: Vec<Span>,
    /// The depth at which that paragraph stands.
    indent: usize,
    /// Whether the last thing written was the previous move, so that Black's move needs no number.
    follows_move: bool,
    is_parenthesis_opening: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(game: &'a Game, manner: Manner) -> Narrator<'a> {
        Narrator {
            game,
            manner,
            letters: PieceLetters::of(game),
            blocks: Vec::new(),
            spans: Vec::new(),
            indent: 0,
            follows_move: false,
            is_parenthesis_opening: false,
        }
    }

    /// Writes `first`, its alternatives, and everything after them.
    pub fn tell_from(&mut self, first: NodeId) {
        let game = self.game;
        let mut steps = vec![Step::Move { node: first, depth: 0, starts_variation: false }];
        while let Some(step) = steps.pop() {
            match step {
                Step::Move { node, depth, starts_variation } => {
                    self.tell_move(node, depth);
                    steps.extend(game.next(node).map(|node| Step::Move { node, depth, starts_variation: false }));
                    if let Some(parent) = game.parent(node)
                        && !starts_variation
                    {
                        let others = Vec::from_iter(game.children(parent).filter(|&other| other != node));
                        steps.extend(others.into_iter().rev().map(|first| Step::Variation { first, depth: depth + 1 }));
                    }
                }
                Step::Variation { first, depth } => {
                    let is_aside = self.is_aside(first, depth);
                    if is_aside {
                        self.add(Span::new("(", Style::Regular));
                        self.is_parenthesis_opening = true;
                    } else {
                        self.end_paragraph();
                        self.indent += 1;
                    }
                    self.follows_move = false;
                    steps.push(Step::EndOfVariation { is_aside });
                    steps.push(Step::Move { node: first, depth, starts_variation: true });
                }
                Step::EndOfVariation { is_aside: true } => {
                    self.spans.push(Span::new(")", Style::Regular));
                    self.follows_move = false;
                }
                Step::EndOfVariation { is_aside: false } => {
                    self.end_paragraph();
                    self.indent -= 1;
                }
            }
        }
    }

    fn is_aside(&self, first: NodeId, depth: usize) -> bool {
        let game = self.game;
        let is_simple = |node: NodeId| {
            let notes = game.notes(node);
            let is_branch = node != first && game.next_sibling(node).is_some();
            let has_paragraphs = notes.comment.contains('\n') || notes.lead_in.contains('\n');
            !(is_branch || has_paragraphs || is_asked_for(game, node) || has_diagram_marker(&notes.lead_in))
        };
        let is_short = game.line_after(first).nth(LONGEST_ASIDE - 1).is_none();
        self.manner == Manner::Answer
            || (depth > 1 && is_short && is_simple(first) && game.line_after(first).all(is_simple))
    }

    fn tell_move(&mut self, node: NodeId, depth: usize) {
        let (game, notes) = (self.game, self.game.notes(node));
        let lead_in = passages(&notes.lead_in, self.letters);
        self.tell_passages(lead_in, game.parent(node).unwrap_or(node), depth);
        if depth > 0 {
            for words in notes.nags.iter().filter_map(|&nag| symbols::words_before(nag)) {
                self.add(Span::new(words, Style::Regular));
            }
        }
        let mut text = symbols::judged_move(game, node, !self.follows_move);
        for symbol in notes.nags.iter().filter_map(|&nag| symbols::symbol_after(nag)) {
            text.extend(["\u{202f}", symbol]);
        }
        let style = if depth == 0 { Style::Bold } else { Style::Regular };
        self.add(Span { text, style, node: Some(node) });
        self.follows_move = true;
        self.tell_comment(node, depth);
    }

    /// Writes what follows the move at `node`: its comment, and its diagram if it has one.
    pub fn tell_comment(&mut self, node: NodeId, depth: usize) {
        let mut passages = passages(&self.game.notes(node).comment, self.letters);
        let is_chosen = matches!(&self.manner, Manner::Chapter { diagrams, .. } if diagrams.contains(&node));
        if (is_chosen || is_asked_for(self.game, node)) && !passages.contains(&Passage::Diagram) {
            passages.insert(0, Passage::Diagram);
        }
        self.tell_passages(passages, node, depth);
    }

    fn tell_passages(&mut self, passages: Vec<Passage>, shown: NodeId, depth: usize) {
        for (index, passage) in passages.into_iter().enumerate() {
            match (passage, &self.manner) {
                (Passage::Diagram, Manner::Answer) => continue,
                (Passage::Diagram, &Manner::Chapter { bottom_side, .. }) => {
                    self.end_paragraph();
                    self.blocks.push(Block::Diagram(Diagram::of_node(self.game, shown, bottom_side)));
                }
                (Passage::Text(text), Manner::Answer) => self.add(Span::new(text, Style::Italic)),
                (Passage::Text(text), Manner::Chapter { .. }) => {
                    if depth == 0 || index > 0 {
                        self.end_paragraph();
                    }
                    self.add(Span::new(text, Style::Regular));
                    if depth == 0 {
                        self.end_paragraph();
                    }
                }
            }
            self.follows_move = false;
        }
    }

    /// Adds a span to the paragraph, after a space where one belongs.
    fn add(&mut self, span: Span) {
        let is_attached = self.is_parenthesis_opening || span.text.starts_with([',', ';']) || span.text == ".";
        if !self.spans.is_empty() && !is_attached {
            self.spans.push(Span::new(" ", span.style));
        }
        self.is_parenthesis_opening = false;
        self.spans.push(span);
    }

    /// Adds the result after the last words, or after the last move if only a diagram follows that.
    pub fn add_result(&mut self, result: Span) {
        if self.spans.is_empty()
            && let [.., Block::Paragraph(moves), Block::Diagram(_)] = &mut self.blocks[..]
            && moves.depth == 0
        {
            moves.spans.extend([Span::new(" ", result.style), result]);
        } else {
            self.add(result);
        }
    }

    fn end_paragraph(&mut self) {
        if !self.spans.is_empty() {
            self.blocks
                .push(Block::Paragraph(Paragraph { depth: self.indent, spans: std::mem::take(&mut self.spans) }));
        }
        self.follows_move = false;
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.end_paragraph();
        self.blocks
    }
}
