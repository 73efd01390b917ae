//! Unsaved work, and its stored form.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::game::Content;
use crate::game::files::StoredContent;
use crate::storage::Origin;
use crate::storage::stored::{self, Unreadable};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub content: Content,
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
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    content: StoredContent,
    path: Vec<usize>,
    origin: Option<Origin>,
    #[serde(default)]
    session: Session,
}

impl Snapshot {
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (path, origin, session) = (self.path.clone(), self.origin.clone(), self.session.clone());
        let stored = Stored { version: VERSION, content: (&self.content).into(), path, origin, session };
        out.write_all(&serde_json::to_vec(&stored)?)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Snapshot, Unreadable> {
        let Stored { content, path, origin, session, .. } = stored::read(bytes, VERSION)?;
        let content = content.into_content().map_err(|problem| Unreadable::Damaged(problem.message))?;
        Ok(Snapshot { content, path, origin, session })
    }
}
