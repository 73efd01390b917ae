//! The reviews that a report has made. They are kept in the cache folder, one file to a game, so that the user's own
//! file is never changed, and no game is reviewed twice however the work is stopped.

use std::io;
use std::path::PathBuf;

use crate::coach::review::{Effort, has_current_review};
use crate::game::files::Format;
use crate::game::{Content, Game, NodeId};
use crate::storage::{Access, Disk, FileError, Folders, fnv64, replace_file};

pub(crate) struct KeptReviews<'a> {
    disk: &'a dyn Disk,
    folder: PathBuf,
    /// Names the engine and its effort, as another would review otherwise.
    reviewer: String,
}

/// All of `game` that a review depends on: its main line, and its clock times.
pub(super) fn bare(game: &Game) -> Game {
    let (mut bare, mut end) = (Game::of_variant(game.start_position(), game.variant()), NodeId::ROOT);
    if let Some(control) = game.tags.get("TimeControl") {
        bare.set_tag("TimeControl", control);
    }
    for node in game.line_after(NodeId::ROOT) {
        let Ok(added) = bare.add_move(end, game.mv(node)) else { break };
        bare.notes_mut(added).set_command("clk", game.notes(node).commands("clk").next());
        end = added;
    }
    bare
}

fn text_of(game: &Game) -> String {
    Format::Pgn.write(&Content::Game(game.clone()))
}

impl<'a> KeptReviews<'a> {
    pub fn new(disk: &'a dyn Disk, folders: &Folders, engine: &str, effort: Effort) -> KeptReviews<'a> {
        KeptReviews { disk, folder: folders.cache.join("reviews"), reviewer: format!("{engine} {effort:?}") }
    }

    fn path(&self, bare: &Game) -> PathBuf {
        self.folder.join(format!("{:016x}.pgn", fnv64((text_of(bare) + &self.reviewer).as_bytes())))
    }

    /// Whatever is missing, damaged or of another layout counts as not reviewed.
    pub(super) fn find(&self, bare: &Game) -> Option<Game> {
        let kept: Game = String::from_utf8(self.disk.read(&self.path(bare)).ok()?).ok()?.parse().ok()?;
        let is_same = kept.start_position() == bare.start_position() && kept.moves().eq(bare.moves());
        (is_same && has_current_review(&kept)).then_some(kept)
    }

    pub(super) fn keep(&self, bare: &Game, reviewed: &Game) -> Result<(), FileError> {
        let path = self.path(bare);
        let write = || -> io::Result<()> {
            self.disk.make_folder(&self.folder)?;
            replace_file(self.disk, &path, Access::Private, |out| out.write_all(text_of(reviewed).as_bytes())).map(drop)
        };
        write().map_err(|error| FileError::io(&self.folder, &error))
    }
}
