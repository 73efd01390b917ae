//! Making the repaired game, with every note that the sheet had.

use super::{Repair, Scoresheet};
use crate::game::files::{Format, Reader};
use crate::game::{Content, Game, Nag, NodeId, Notes};

impl Scoresheet {
    /// `partial` is the part that could be read. Its nodes before the first correction keep their ids.
    pub fn apply(&self, repair: &Repair, partial: &Game) -> Game {
        let old_line: Vec<NodeId> = partial.line_after(NodeId::ROOT).collect();
        let (mut game, kept) = (partial.clone(), repair.untouched.min(old_line.len()));
        let fork = old_line[..kept].last().copied().unwrap_or(NodeId::ROOT);
        partial.children(fork).for_each(|child| _ = game.detach(child));

        let (mut end, mut places) = (fork, vec![None; self.written.len()]);
        for (&mv, &source) in repair.moves.iter().zip(&repair.sources).skip(kept) {
            let Ok(node) = game.add_move(end, mv) else { break };
            source.into_iter().for_each(|index| places[index] = Some(node));
            end = node;
        }
        // The notes of a word that was never played go to the move before it.
        let mut node = fork;
        for (index, written) in self.written.iter().enumerate().skip(kept) {
            node = places[index].unwrap_or(node);
            let (notes, variations) = match old_line.get(index) {
                Some(&old) => (partial.notes(old).clone(), alternatives_to(partial, old)),
                None => {
                    let nags = written.nags.iter().copied().map(Nag).collect();
                    (
                        Notes { comment: written.comments.join(" "), nags, ..Notes::default() },
                        written.variations.clone(),
                    )
                }
            };
            game.notes_mut(node).absorb(&notes);
            variations.iter().for_each(|text| add_alternative(&mut game, node, text));
        }
        game
    }
}

/// The movetext of each variation.
fn alternatives_to(game: &Game, node: NodeId) -> Vec<String> {
    let movetext = |top: NodeId| {
        let mut alone = Game::of_variant(*game.position_before(top), game.variant());
        copy_tree(game, top, &mut alone, NodeId::ROOT);
        let pgn = Format::Pgn.write(&Content::Game(alone));
        pgn.split_once("\n\n").map_or("", |parts| parts.1).trim_end().trim_end_matches('*').to_owned()
    };
    std::iter::successors(game.next_sibling(node), |&elder| game.next_sibling(elder)).map(movetext).collect()
}

/// A variation that is not legal in the repaired game stays as a comment.
fn add_alternative(game: &mut Game, node: NodeId, movetext: &str) {
    let start = Game::of_variant(*game.position_before(node), game.variant());
    let empty = Format::Pgn.write(&Content::Game(start));
    let pgn = format!("{}\n\n{movetext}\n*", empty.split_once("\n\n").map_or("", |parts| parts.0));
    let read = Reader::new(pgn.as_bytes()).ok().and_then(|mut entries| Some(entries.next()?.ok()?.read()));
    let line = read.filter(|read| read.problem.is_none()).map(|read| read.game);
    match (line.filter(|line| line.end() != NodeId::ROOT), game.parent(node)) {
        (Some(mut line), Some(parent)) => {
            let lead_in = std::mem::take(&mut line.notes_mut(NodeId::ROOT).comment);
            if let Some(first) = line.next(NodeId::ROOT) {
                line.notes_mut(first).absorb(&Notes { lead_in, ..Notes::default() });
            }
            line.children(NodeId::ROOT).for_each(|top| copy_tree(&line, top, game, parent));
        }
        _ => {
            // Its commands, such as clock times, must not pass for the move's own.
            let words = movetext.replace(['{', '}'], "").replace("[%", "[");
            let comment = format!("({})", words.split_whitespace().collect::<Vec<_>>().join(" "));
            game.notes_mut(node).absorb(&Notes { comment, ..Notes::default() });
        }
    }
}

/// `parent` must have the position that stands before `top`.
fn copy_tree(from: &Game, top: NodeId, into: &mut Game, parent: NodeId) {
    let mut pending = vec![(top, parent)];
    while let Some((old, parent)) = pending.pop() {
        if let Ok(node) = into.add_move(parent, from.mv(old)) {
            *into.notes_mut(node) = from.notes(old).clone();
            let children: Vec<NodeId> = from.children(old).collect();
            pending.extend(children.into_iter().rev().map(|child| (child, node)));
        }
    }
}
