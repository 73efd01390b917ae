//! The first format, which held one game, the unsaved games under it, and no history.

use serde::Deserialize;

use super::{DocumentSnapshot, SheetSnapshot, Snapshot, TabSnapshot};
use crate::chess::ByColor;
use crate::game::files::StoredContent;
use crate::game::{Clock, Content, NodeId};
use crate::storage::Origin;

#[derive(Deserialize)]
pub(super) struct RecoveryFileV1 {
    content: StoredContent,
    #[serde(default)]
    covered: Vec<StoredContent>,
    /// From the root to the current node: which child at each step, the first being 0.
    path: Vec<usize>,
    origin: Option<Origin>,
    #[serde(default)]
    session: Surroundings,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Surroundings {
    is_flipped: bool,
    levels: ByColor<Option<u16>>,
    clock: Option<Clock>,
    is_imported: bool,
    draft: Option<String>,
}

impl RecoveryFileV1 {
    /// An error says what is damaged.
    pub fn into_snapshot(self) -> Result<Snapshot, String> {
        let RecoveryFileV1 { content, covered, path, origin, session } = self;
        let Surroundings { is_flipped, levels, clock, is_imported, draft } = session;
        let read = |stored: StoredContent| stored.into_content().map_err(|problem| problem.message);
        let content = read(content)?;
        let node = match &content {
            Content::Game(game) => {
                path.iter().fold(NodeId::ROOT, |node, &place| game.children(node).nth(place).unwrap_or(node))
            }
            Content::Free(_) => NodeId::ROOT,
        };
        let covered = covered.into_iter().map(|stored| read(stored).map(SheetSnapshot::unsaved));
        let top = SheetSnapshot { origin, is_imported, levels, clock, ..SheetSnapshot::unsaved(content) };
        let mut document = DocumentSnapshot::piled(covered.collect::<Result<_, _>>()?, top);
        document.at.node = node;
        Ok(Snapshot { tabs: vec![TabSnapshot { document, is_flipped, draft }], front: 0, typing: None })
    }
}
