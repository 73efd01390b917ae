//! Unsaved work, and its stored form.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::chess::ByColor;
use crate::game::files::StoredContent;
use crate::game::{Clock, Content};
use crate::storage::Origin;
use crate::storage::stored::{Unreadable, read_versioned};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub content: Content,
    /// Unsaved games that a paste or a set-up laid `content` over, oldest first.
    pub covered: Vec<Content>,
    /// From the root to the current node: which child at each step, the first being 0.
    pub path: Vec<usize>,
    pub origin: Option<Origin>,
    pub session: Session,
}

/// The state of the workbench around the game. A missing field takes its default, so adding one needs no new version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Session {
    pub is_flipped: bool,
    /// Of the sides that the computer plays.
    pub levels: ByColor<Option<u8>>,
    pub clock: Option<Clock>,
    pub is_imported: bool,
    /// The position editor's arrangement, as FEN.
    pub draft: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    content: StoredContent,
    #[serde(default)]
    covered: Vec<StoredContent>,
    path: Vec<usize>,
    origin: Option<Origin>,
    #[serde(default)]
    session: Session,
}

impl Snapshot {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (path, origin, session) = (self.path.clone(), self.origin.clone(), self.session.clone());
        let covered = self.covered.iter().map(Into::into).collect();
        let stored = Stored { version: VERSION, content: (&self.content).into(), covered, path, origin, session };
        out.write_all(&serde_json::to_vec(&stored)?)
    }

    pub fn read(bytes: &[u8]) -> Result<Snapshot, Unreadable> {
        let Stored { content, covered, path, origin, session, .. } = read_versioned(bytes, VERSION)?;
        let read =
            |stored: StoredContent| stored.into_content().map_err(|problem| Unreadable::Damaged(problem.message));
        let covered = covered.into_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Snapshot { content: read(content)?, covered, path, origin, session })
    }
}
