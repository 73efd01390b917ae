//! One game or free board as plain data. The moves are a flat list, so no depth of tree can exhaust the stack.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::bounded;
use crate::chess::{Move, Position, Variant};
use crate::game::files::{Problem, ReadGame};
use crate::game::{Content, Game, Nag, NodeId, Notes, Tags};
use crate::notation::Fen;
use crate::notation::pgn::limits;

/// Unknown fields are refused, as saving again would drop them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StoredContent {
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "bounded::list::<_, _, { limits::TAGS }>")]
    tags: Vec<(String, String)>,
    /// The start, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    free: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    lead_in: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
    /// In the order of `Game::subtree`.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "bounded::list::<_, _, { limits::MOVES }>")]
    moves: Vec<StoredMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMove {
    /// The move that this one answers, counted from 1 with 0 for the start. By default, the one listed before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    after: Option<usize>,
    san: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    lead_in: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
}

impl From<&Content> for StoredContent {
    fn from(content: &Content) -> StoredContent {
        let game = match content {
            Content::Game(game) => game,
            Content::Free(board) => {
                let ((lead_in, comment, nags), fen) = (parts_of(&board.notes), Some(board.setup.to_string()));
                let tags = pairs_of(&board.tags);
                return StoredContent { tags, fen, free: true, lead_in, comment, nags, moves: Vec::new() };
            }
        };
        let (mut moves, mut forks) = (Vec::new(), HashMap::new());
        for node in game.subtree(NodeId::ROOT).skip(1) {
            let after = forks.remove(&node);
            if let Some(alternative) = game.next_sibling(node) {
                forks.insert(alternative, after.unwrap_or(moves.len()));
            }
            let (lead_in, comment, nags) = parts_of(game.notes(node));
            moves.push(StoredMove { after, san: game.san(node), lead_in, comment, nags });
        }
        let tags = pairs_of(&game.tags);
        let fen =
            Some(game.start_position()).filter(|start| *start != Position::default()).map(|start| start.to_string());
        let (lead_in, comment, nags) = parts_of(game.notes(NodeId::ROOT));
        StoredContent { tags, fen, free: false, lead_in, comment, nags, moves }
    }
}

fn parts_of(notes: &Notes) -> (String, String, Vec<u8>) {
    (notes.lead_in.clone(), notes.comment.clone(), notes.nags.iter().map(|nag| nag.0).collect())
}

fn pairs_of(tags: &Tags) -> Vec<(String, String)> {
    tags.iter().map(|(name, value)| (name.into(), value.into())).collect()
}

impl StoredContent {
    /// All of it or a problem, whose line means nothing.
    pub fn into_content(self) -> Result<Content, Problem> {
        let mut read = self.read(1);
        read.problem.take().map_or_else(|| Ok(read.into_content()), Err)
    }

    pub(super) fn read(self, line: usize) -> ReadGame {
        let mut read = ReadGame::default();
        read.problem = self.read_into(&mut read, line).err();
        read
    }

    fn read_into(self, read: &mut ReadGame, line: usize) -> Result<(), Problem> {
        if self.tags.len() > limits::TAGS {
            return Err(Problem::past_limit(line, "The game", limits::TAGS, "tags"));
        }
        self.tags.into_iter().for_each(|(name, value)| read.game.tags.push(name, value));
        let variant = Variant::of_tags(read.game.tags.iter());
        if let Some(text) = &self.fen {
            let mut fen = Fen::parse(text, variant).map_err(|malformed| malformed.on_line(line))?;
            read.notes = std::mem::take(&mut fen.notes);
            if self.free && self.moves.is_empty() {
                read.setup = Some(fen.setup);
                annotate(&mut read.game, NodeId::ROOT, self.lead_in, self.comment, self.nags);
                return Ok(());
            }
            let start = fen.position().map_err(|malformed| malformed.on_line(line))?;
            read.game.tags = std::mem::replace(&mut read.game, Game::new(start)).tags;
        }
        if self.free {
            return Err(Problem::malformed(line, "A free board needs a fen, and has no moves"));
        } else if self.moves.len() > limits::MOVES {
            return Err(Problem::past_limit(line, "The game", limits::MOVES, "moves"));
        }
        let (game, mut nodes) = (&mut read.game, vec![NodeId::ROOT]);
        annotate(game, NodeId::ROOT, self.lead_in, self.comment, self.nags);
        for StoredMove { after, san, lead_in, comment, nags } in self.moves {
            let Some(&parent) = after.map_or(nodes.last(), |after| nodes.get(after)) else {
                return Err(Problem::malformed(line, format!("Move {} of the list answers a later one", nodes.len())));
            };
            if game.children(parent).count() > limits::ALTERNATIVES {
                return Err(Problem::past_limit(line, "A move", limits::ALTERNATIVES, "variations"));
            } else if san.len() > limits::TOKEN_BYTES {
                return Err(Problem::past_limit(line, "A word", limits::TOKEN_BYTES, "bytes"));
            }
            let position = *game.position(parent);
            let mv = if san == "--" { Ok(Move::NULL) } else { position.parse_move(&san) };
            let node = mv.and_then(|mv| Ok(game.add_move(parent, mv)?));
            let node = node.map_err(|refusal| Problem::refused(line, refusal).of_move(&position, &san))?;
            annotate(game, node, lead_in, comment, nags);
            nodes.push(node);
        }
        Ok(())
    }
}

fn annotate(game: &mut Game, node: NodeId, lead_in: String, comment: String, nags: Vec<u8>) {
    let notes = Notes { lead_in, comment, nags: nags.into_iter().map(Nag).collect() };
    if notes != Notes::default() {
        *game.notes_mut(node) = notes;
    }
}
