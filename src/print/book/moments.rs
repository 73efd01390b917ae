//! Chooses the positions of a game that get a diagram.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::prose::has_diagram_marker;
use crate::chess::Position;
use crate::coach::review::{Judgement, finding_at};
use crate::game::{Game, Nag, NodeId};

/// The glyphs with which Scid and ChessPad ask for a diagram.
const DIAGRAM_GLYPHS: [Nag; 3] = [Nag(201), Nag(220), Nag(221)];
/// The fewest half-moves between a key moment's diagram and any other.
const SPACING: usize = 5;
const MOST_KEY_MOMENTS: usize = 4;

/// Whether the annotator asked for a diagram of the position after `node`.
pub(super) fn is_asked_for(game: &Game, node: NodeId) -> bool {
    let notes = game.notes(node);
    has_diagram_marker(&notes.comment) || notes.nags.iter().any(|nag| DIAGRAM_GLYPHS.contains(nag))
}

/// The main-line positions that deserve a diagram although nobody asked: an unusual start, the key moments, and the end
/// of a game that would otherwise have no diagram.
pub(super) fn unasked_diagrams(game: &Game) -> HashSet<NodeId> {
    let line: Vec<NodeId> = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).collect();
    let mut is_shown: Vec<bool> = line.iter().map(|&node| is_asked_for(game, node)).collect();
    is_shown[0] |= game.start_position() != Position::default();
    let mut candidates: Vec<(usize, u32)> = line.iter().map(|&node| interest(game, node)).enumerate().collect();
    candidates.retain(|&(ply, interest)| ply > 0 && interest > 0);
    candidates.sort_by_key(|&(_, interest)| Reverse(interest));
    let mut room = MOST_KEY_MOMENTS.min(1 + line.len() / 14);
    for (ply, _) in candidates {
        let neighbours = &is_shown[ply.saturating_sub(SPACING - 1)..line.len().min(ply + SPACING)];
        if room > 0 && !neighbours.contains(&true) {
            is_shown[ply] = true;
            room -= 1;
        }
    }
    if !is_shown.contains(&true) {
        is_shown[line.len() - 1] = true;
    }
    line.into_iter().zip(is_shown).filter_map(|(node, is_shown)| is_shown.then_some(node)).collect()
}

/// How much a reader gains by seeing the position after `node`, on the scale of a review's lost points. A diagram
/// comes before a remarkable move, so that the reader can look for it, and after a move that has arrows.
fn interest(game: &Game, node: NodeId) -> u32 {
    let for_marks = if game.notes(node).marks().next().is_some() { 8 } else { 0 };
    let Some(next) = game.next(node) else { return for_marks };
    let for_next_move = match finding_at(game, next) {
        Some(finding) if finding.judgement == Judgement::Inaccuracy => 0,
        Some(finding) => finding.loss as u32,
        None => match game.notes(next).judgement() {
            Some(Nag(3)) => 40,
            Some(Nag::BLUNDER) => 25,
            Some(Nag(1) | Nag::MISTAKE) => 12,
            _ => 0,
        },
    };
    for_marks + for_next_move
}
