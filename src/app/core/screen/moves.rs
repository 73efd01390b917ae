//! The rows of the Moves pane. Only those near the current move are laid out, so the size of the tree costs nothing.

use std::collections::{HashMap, VecDeque};

use ratatui::layout::Size;
use unicode_width::UnicodeWidthStr;

use super::welcome;
use crate::app::core::{Core, Decorations, command, navigation};
use crate::app::widgets::{Action, Row, Tone, action, paragraph};
use crate::chess::Color;
use crate::game::{Content, Game, GameResult, Nag, NodeId, Notes};
use crate::text::wrap;

const NUMBER_WIDTH: usize = 4;
const MOVE_WIDTH: usize = 10;
/// A longer comment is cut in the pane, and whole in the comment editor.
const LONGEST_COMMENT: usize = 4000;
/// A long variation starts a new paragraph this often, which bounds the work for one frame.
const PARAGRAPH_MOVES: u16 = 40;

/// The depths of this many of the current move's ancestors are noted, which is more than a pane can show.
const DEPTHS_NOTED: usize = 400;

#[derive(Default)]
pub(crate) struct Window {
    pub rows: Vec<Row>,
    /// Outside the rows if the pane was scrolled away from it.
    pub current_row: isize,
}

pub(crate) fn window(core: &Core, decorations: &Decorations, size: Size) -> Window {
    if size.height == 0 {
        return Window::default();
    }
    let Some(game) = core.tab.document.game() else {
        let key = core.label(command::FREE);
        let words = format!("The rules are off. Move any piece to any square; {key} turns them on again.");
        let mut rows = paragraph(Tone::Dim, &words, size.width.into());
        if let Content::Free(board) = core.tab.document.content()
            && !board.notes.comment.is_empty()
        {
            rows.splice(..0, paragraph(Tone::Comment, &(unwrapped(board.notes.prose()) + "\n"), size.width.into()));
        }
        return Window { rows, current_row: 0 };
    };
    let (current, height) = (core.here(), size.height as isize);
    if game.next(NodeId::ROOT).is_none() && game.notes(NodeId::ROOT).comment.is_empty() {
        return Window { rows: welcome::rows(core, size.width.into()), current_row: 0 };
    }
    let writer = Writer::new(game, decorations, (current, core.tab.document.lineage().depth), size.width.into());
    let mut first = writer.paragraph_start(current);
    let paragraph = writer.paragraph(first);
    let (mut rows, mut next) = (VecDeque::from(paragraph.rows), paragraph.next);
    let mut current_row = paragraph.current_row as isize;
    let wanted = core.tab.view.scroll.filter(|scroll| scroll.node == current).map_or(height / 2, |scroll| scroll.row);

    // Rows are added until the pane is full, from the other end if the game runs out at one.
    loop {
        let (below, is_short) = (rows.len() as isize - current_row, (rows.len() as isize) < height);
        let earlier = writer.shown_before(first);
        let needs_above = current_row < wanted || next.is_none() && is_short;
        let needs_below = below < height - wanted || is_short;
        if needs_above && let Some(earlier) = earlier {
            first = writer.paragraph_start(earlier);
            for row in writer.paragraph(first).rows.into_iter().rev() {
                rows.push_front(row);
                current_row += 1;
            }
        } else if needs_below && let Some(start) = next {
            let paragraph = writer.paragraph(start);
            rows.extend(paragraph.rows);
            next = paragraph.next;
        } else {
            break;
        }
    }
    if next.is_none() && game.tags.result() != GameResult::Unfinished {
        rows.push_back(Row::default().pad_to(NUMBER_WIDTH + 1).add(Tone::Strong, game.tags.result().marker()));
    }
    let top = (current_row - wanted).min(rows.len() as isize - height).max(0);
    Window {
        rows: rows.into_iter().skip(top as usize).take(size.height.into()).collect(),
        current_row: current_row - top,
    }
}

/// A row of the main line with its comments, or a stretch of one variation.
#[derive(Default)]
struct Paragraph {
    rows: Vec<Row>,
    current_row: usize,
    next: Option<NodeId>,
}

struct Writer<'a> {
    game: &'a Game,
    decorations: &'a Decorations,
    current: NodeId,
    width: usize,
    /// How many variations deep the nearest ancestors of the current move are. Every row in sight branches from one of
    /// them, so no row has to walk back to the start of the game.
    depths: HashMap<NodeId, usize>,
}

impl<'a> Writer<'a> {
    fn new(
        game: &'a Game,
        decorations: &'a Decorations,
        (current, mut depth): (NodeId, usize),
        width: usize,
    ) -> Writer<'a> {
        let mut depths = HashMap::new();
        for node in game.ancestry(current).take(DEPTHS_NOTED) {
            depths.insert(node, depth);
            depth -= usize::from(game.starts_variation(node));
        }
        Writer { game, decorations, current, width, depths }
    }

    fn is_folded(&self, start: NodeId) -> bool {
        let is_foldable = self.decorations.is_folded.is_some_and(|is_folded| is_folded(self.game, start));
        is_foldable && !self.depths.contains_key(&start)
    }

    fn has_shown_alternatives(&self, node: NodeId) -> bool {
        let mut others = std::iter::successors(self.game.next_sibling(node), |&other| self.game.next_sibling(other));
        self.game.has_alternatives(node) && others.any(|other| !self.is_folded(other))
    }

    fn shown_after(&self, node: NodeId) -> Option<NodeId> {
        let mut after = self.game.written_after(node)?;
        while self.is_folded(after) {
            after = self.game.written_after(self.game.line_end(after))?;
        }
        Some(after)
    }

    fn shown_before(&self, node: NodeId) -> Option<NodeId> {
        let mut before = self.game.written_before(node)?;
        // Going back, a variation is met at its last move.
        while self.game.next(before).is_none()
            && self.depth(before) > 0
            && let Some(start) = self.game.variation_start(before).filter(|&start| self.is_folded(start))
        {
            before = self.game.written_before(start)?;
        }
        Some(before)
    }

    fn remarks(&self, node: NodeId) -> String {
        unwrapped(self.decorations.prose(self.game, node))
    }

    fn depth(&self, node: NodeId) -> usize {
        let mut below = 0;
        for up in self.game.ancestry(node) {
            if let Some(depth) = self.depths.get(&up) {
                return depth + below;
            }
            below += usize::from(self.game.starts_variation(up));
        }
        below
    }

    fn is_white(&self, node: NodeId) -> bool {
        self.game.position_before(node).turn() == Color::White
    }

    fn starts_paragraph(&self, node: NodeId, is_main: bool) -> bool {
        let game = self.game;
        let Some(parent) = game.parent(node).filter(|&parent| parent != NodeId::ROOT) else { return true };
        game.starts_variation(node)
            || self.has_shown_alternatives(parent)
            || if is_main {
                self.is_white(node) || !self.remarks(parent).is_empty() || !game.notes(node).lead_in.is_empty()
            } else {
                self.is_white(node) && game.position(node).move_number().is_multiple_of(PARAGRAPH_MOVES)
            }
    }

    fn paragraph_start(&self, node: NodeId) -> NodeId {
        let is_main = self.depth(node) == 0;
        self.game.ancestry(node).find(|&up| self.starts_paragraph(up, is_main)).unwrap_or(NodeId::ROOT)
    }

    fn paragraph(&self, start: NodeId) -> Paragraph {
        let game = self.game;
        let depth = self.depth(start);
        let rest = game.line_after(start).take_while(|&node| !self.starts_paragraph(node, depth == 0));
        let nodes: Vec<NodeId> = std::iter::once(start).chain(rest).collect();
        let mut paragraph =
            Paragraph { next: nodes.last().and_then(|&last| self.shown_after(last)), ..Paragraph::default() };
        match depth {
            _ if start == NodeId::ROOT => self.comment(&self.remarks(start), 0, &mut paragraph),
            0 => self.main_row(&nodes, &mut paragraph),
            _ => self.variation(&nodes, depth, &mut paragraph),
        }
        paragraph
    }

    fn comment(&self, text: &str, indent: usize, paragraph: &mut Paragraph) {
        let lines = wrap(text, self.width.saturating_sub(indent));
        paragraph.rows.extend(lines.iter().map(|line| Row::default().pad_to(indent).add(Tone::Comment, line)));
    }

    fn main_row(&self, nodes: &[NodeId], paragraph: &mut Paragraph) {
        let game = self.game;
        self.comment(&Notes::prose_of(&game.notes(nodes[0]).lead_in), NUMBER_WIDTH + 1, paragraph);
        let number = format!("{}.", game.position_before(nodes[0]).move_number());
        let mut row = Row::of(Tone::Dim, format!("{number:>NUMBER_WIDTH$}"));
        if !self.is_white(nodes[0]) {
            row = row.add(Tone::Dim, " …");
        }
        for &node in nodes {
            row = row.pad_to(NUMBER_WIDTH + if self.is_white(node) { 0 } else { MOVE_WIDTH });
            row.push(self.tone(node, Tone::Plain), format!(" {} ", self.annotated_san(node)), Some(go_to(node)));
        }
        paragraph.current_row = paragraph.rows.len();
        paragraph.rows.push(row);
        self.comment(&self.remarks(nodes[nodes.len() - 1]), NUMBER_WIDTH + 1, paragraph);
    }

    fn variation(&self, nodes: &[NodeId], depth: usize, paragraph: &mut Paragraph) {
        let game = self.game;
        // Past the room for indenting, the depth is given as a number.
        let deepest = (self.width / 8).max(1);
        let margin = Row::default().pad_to(NUMBER_WIDTH - 1 + 2 * depth.min(deepest));
        let branch = match (game.starts_variation(nodes[0]), game.next_sibling(nodes[0])) {
            (false, _) => " ",
            (true, Some(_)) => "├",
            (true, None) => "└",
        };
        let mut row =
            margin.clone().add(Tone::Dim, if depth > deepest { format!("{branch}({depth})") } else { branch.into() });
        let room = self.width.saturating_sub(margin.width() + 2);
        let words = |text: String| {
            text.split_whitespace().flat_map(|word| wrap(word, room)).map(|word| (word, None)).collect::<Vec<_>>()
        };
        let mut needs_number = true;
        for &node in nodes {
            let (before, after) = (words(Notes::prose_of(&game.notes(node).lead_in)), words(self.remarks(node)));
            let number = match game.position_before(node).move_number() {
                number if self.is_white(node) => format!("{number}."),
                number if needs_number || !before.is_empty() => format!("{number}…"),
                _ => String::new(),
            };
            needs_number = !after.is_empty();
            for (word, node) in
                before.into_iter().chain([(number + &self.annotated_san(node), Some(node))]).chain(after)
            {
                if row.width() + 1 + word.width() > self.width && row.spans.len() > 2 {
                    paragraph.rows.push(std::mem::replace(&mut row, margin.clone().add(Tone::Dim, " ")));
                }
                if node == Some(self.current) {
                    paragraph.current_row = paragraph.rows.len();
                }
                row.push(Tone::Plain, " ", None);
                row.push(node.map_or(Tone::Comment, |node| self.tone(node, Tone::Dim)), word, node.map(go_to));
            }
        }
        paragraph.rows.push(row);
    }

    fn annotated_san(&self, node: NodeId) -> String {
        let notes = self.game.notes(node);
        let judgement = notes.judgement().map(|nag| nag.to_string()).unwrap_or_default();
        let others = notes.nags.iter().filter(|&&nag| Some(nag) != notes.judgement()).take(3);
        others.fold(self.game.san(node) + &judgement, |text, nag| format!("{text} {nag}"))
    }

    fn tone(&self, node: NodeId, usual: Tone) -> Tone {
        if node == self.current {
            return Tone::Selected;
        }
        self.game.notes(node).judgement().map_or(usual, judgement_tone)
    }
}

/// Returns the tone of a move that bears this symbol, and of the words for it.
pub(crate) fn judgement_tone(judgement: Nag) -> Tone {
    match judgement {
        Nag::BLUNDER => Tone::Bad,
        Nag::MISTAKE => Tone::Warning,
        Nag::INACCURACY => Tone::Doubtful,
        _ => Tone::Good,
    }
}

fn go_to(node: NodeId) -> Action {
    action(move |core: &mut Core| navigation::show(core, node))
}

/// The comment as it is read: the line ends that a PGN writer put in to wrap it are not the author's.
fn unwrapped(mut prose: String) -> String {
    if prose.len() > LONGEST_COMMENT {
        prose.truncate(prose.floor_char_boundary(LONGEST_COMMENT));
        prose.push('…');
    }
    let mut text = String::new();
    for line in prose.lines() {
        text.push_str(line);
        text.push(if line.len() >= 60 && !line.ends_with(['.', '!', '?', ':']) { ' ' } else { '\n' });
    }
    text.trim_end().into()
}
