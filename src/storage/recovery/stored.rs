//! The recovery file's JSON, version 2. Undo refers to moves by their ids, so each game is stored node by node in the
//! order that they were added, with the moves that undo can bring back.

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{DocumentSnapshot, EditSnapshot, SheetSnapshot, Snapshot, TabSnapshot, Typing, version_1};
use crate::chess::{ByColor, Move};
use crate::game::files::StoredContent;
use crate::game::{Clock, Content, EditKind, Game, Nag, NodeId, Notes, Spot, Step, Tags};
use crate::storage::Origin;
use crate::storage::stored::{Unreadable, read_versioned};

const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    version: u64,
    tabs: Vec<StoredTab>,
    front: usize,
    typing: Option<Typing>,
}

#[derive(Serialize, Deserialize)]
struct StoredTab {
    sheets: Vec<StoredSheet>,
    at: Spot,
    done: Vec<StoredEdit>,
    undone: Vec<StoredEdit>,
    is_flipped: bool,
    draft: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredSheet {
    game: StoredGame,
    is_saved: bool,
    origin: Option<Origin>,
    is_imported: bool,
    levels: ByColor<Option<u16>>,
    clock: Option<Clock>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    /// The tags, the start and the notes before the first move; or the whole of a free board.
    start: StoredContent,
    nodes: Vec<StoredNode>,
}

#[derive(Serialize, Deserialize)]
struct StoredNode {
    after: NodeId,
    san: String,
    /// Its place among its siblings. A move that has been undone or deleted has none.
    place: Option<usize>,
    #[serde(flatten)]
    notes: StoredNotes,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredNotes {
    #[serde(skip_serializing_if = "String::is_empty")]
    lead_in: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct StoredEdit {
    kind: EditKind,
    label: String,
    steps: Vec<StoredStep>,
    leads_to_saved: bool,
    before: Spot,
    after: Spot,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredStep {
    /// With no place, the node goes last.
    Attach(NodeId, Option<usize>),
    Detach(NodeId),
    Notes(NodeId, StoredNotes),
    Tags(Vec<(String, String)>),
    Whole(Box<StoredGame>),
}

impl Snapshot {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let tabs = self.tabs.iter().map(StoredTab::of).collect();
        let stored = RecoveryFile { version: VERSION, tabs, front: self.front, typing: self.typing.clone() };
        out.write_all(&serde_json::to_vec(&stored)?)
    }

    pub fn read(bytes: &[u8]) -> Result<Snapshot, Unreadable> {
        match read_versioned::<version_1::RecoveryFileV1>(bytes, 1) {
            Err(Unreadable::Newer(_)) => {}
            first => return first?.into_snapshot().map_err(Unreadable::Damaged),
        }
        let RecoveryFile { tabs, front, typing, .. } = read_versioned(bytes, VERSION)?;
        let tabs = tabs.into_iter().map(StoredTab::read).collect::<Result<_, _>>().map_err(Unreadable::Damaged)?;
        Ok(Snapshot { tabs, front, typing })
    }
}

impl StoredTab {
    fn of(TabSnapshot { document, is_flipped, draft }: &TabSnapshot) -> StoredTab {
        let sheet = |sheet: &SheetSnapshot| StoredSheet {
            game: StoredGame::of(&sheet.content),
            is_saved: sheet.is_saved,
            origin: sheet.origin.clone(),
            is_imported: sheet.is_imported,
            levels: sheet.levels,
            clock: sheet.clock,
        };
        StoredTab {
            sheets: document.sheets.iter().map(sheet).collect(),
            at: document.at,
            done: document.done.iter().map(StoredEdit::of).collect(),
            undone: document.undone.iter().map(StoredEdit::of).collect(),
            is_flipped: *is_flipped,
            draft: draft.clone(),
        }
    }

    /// If the history does not fit the games, the games come back without it.
    fn read(self) -> Result<TabSnapshot, String> {
        let sheet = |StoredSheet { game, is_saved, origin, is_imported, levels, clock }| {
            Ok(SheetSnapshot { content: Arc::new(game.read()?), is_saved, origin, is_imported, levels, clock })
        };
        let edits = |stored: Vec<StoredEdit>| stored.into_iter().map(StoredEdit::read).collect::<Result<_, _>>();
        let sheets = self.sheets.into_iter().map(sheet).collect::<Result<_, String>>()?;
        let mut document =
            DocumentSnapshot { sheets, at: self.at, done: edits(self.done)?, undone: edits(self.undone)? };
        if !document.has_sound_history() {
            let mut sheets = document.sheets;
            let last = sheets.len().checked_sub(1).ok_or("a tab has no game")?;
            let top = sheets.remove(self.at.sheet.min(last));
            document = DocumentSnapshot::piled(sheets, top);
        }
        Ok(TabSnapshot { document, is_flipped: self.is_flipped, draft: self.draft })
    }
}

impl StoredGame {
    fn of(content: &Content) -> StoredGame {
        let Content::Game(game) = content else { return StoredGame { start: content.into(), nodes: Vec::new() } };
        let mut start = Game::new(game.start_position());
        start.tags = game.tags.clone();
        *start.notes_mut(NodeId::ROOT) = game.notes(NodeId::ROOT).clone();
        let stored = |node| {
            let (san, place, notes) = (game.san(node), game.place_of(node), StoredNotes::of(game.notes(node)));
            Some(StoredNode { after: game.parent(node)?, san, place, notes })
        };
        StoredGame { start: (&Content::Game(start)).into(), nodes: game.all_nodes().filter_map(stored).collect() }
    }

    fn read(self) -> Result<Content, String> {
        let mut content = self.start.into_content().map_err(|problem| problem.message)?;
        let Content::Game(game) = &mut content else { return Ok(content) };
        let mut places = Vec::new();
        for StoredNode { after, san, place, notes } in self.nodes {
            if !game.has_node(after) {
                return Err("a move answers a later one".into());
            }
            let mv = if san == "--" { Ok(Move::NULL) } else { game.position(after).parse_move(&san) };
            let node = mv.and_then(|mv| Ok(game.add_move(after, mv)?)).map_err(|refusal| refusal.to_string())?;
            game.detach(node);
            places.extend(place.map(|place| (place, node)));
            let notes = notes.read();
            if notes != Notes::default() {
                *game.notes_mut(node) = notes;
            }
        }
        places.sort_unstable();
        for (place, node) in places {
            game.attach(node, place);
        }
        Ok(content)
    }
}

impl StoredNotes {
    fn of(Notes { lead_in, comment, nags }: &Notes) -> StoredNotes {
        StoredNotes { lead_in: lead_in.clone(), comment: comment.clone(), nags: nags.iter().map(|nag| nag.0).collect() }
    }

    fn read(self) -> Notes {
        Notes { lead_in: self.lead_in, comment: self.comment, nags: self.nags.into_iter().map(Nag).collect() }
    }
}

impl StoredEdit {
    fn of(&EditSnapshot { kind, ref label, ref steps, leads_to_saved, before, after }: &EditSnapshot) -> StoredEdit {
        let step = |step: &Step| match step {
            Step::Attach { node, place } => StoredStep::Attach(*node, Some(*place).filter(|&place| place < usize::MAX)),
            Step::Detach(node) => StoredStep::Detach(*node),
            Step::Notes(node, notes) => StoredStep::Notes(*node, StoredNotes::of(notes)),
            Step::Tags(tags) => {
                StoredStep::Tags(tags.iter().map(|(name, value)| (name.into(), value.into())).collect())
            }
            Step::Whole(content) => StoredStep::Whole(Box::new(StoredGame::of(content))),
        };
        StoredEdit {
            kind,
            label: label.clone(),
            steps: steps.iter().map(step).collect(),
            leads_to_saved,
            before,
            after,
        }
    }

    fn read(self) -> Result<EditSnapshot, String> {
        let step = |step| {
            Ok(match step {
                StoredStep::Attach(node, place) => Step::Attach { node, place: place.unwrap_or(usize::MAX) },
                StoredStep::Detach(node) => Step::Detach(node),
                StoredStep::Notes(node, notes) => Step::Notes(node, notes.read()),
                StoredStep::Tags(pairs) => {
                    let mut tags = Tags::default();
                    pairs.into_iter().for_each(|(name, value)| tags.push(name, value));
                    Step::Tags(tags)
                }
                StoredStep::Whole(game) => Step::Whole(Box::new(game.read()?)),
            })
        };
        let StoredEdit { kind, label, steps, leads_to_saved, before, after } = self;
        let steps = Arc::new(steps.into_iter().map(step).collect::<Result<_, String>>()?);
        Ok(EditSnapshot { kind, label, steps, leads_to_saved, before, after })
    }
}
