//! Files on disk: opening and saving games, recovery of unsaved work, and the user's folders.

mod atomic;
mod change;
mod chessbase;
mod destination;
mod disk;
mod draft;
mod error;
#[cfg(test)]
pub(crate) mod failing;
mod fnv;
mod folder_list;
mod folders;
mod game_folder;
mod guard;
mod open;
mod origin;
mod packed;
mod preview;
mod recent;
mod recovery;
#[cfg(test)]
mod samples;
mod save;
mod stamp;
mod stored;

pub(crate) use atomic::{descriptor_of, lock_folder, replace_file};
pub(crate) use change::{Change, Fate, FilePlan, LastChange, Relocation, Undo};
pub(crate) use chessbase::{BaseOffer, ChessBase, Conversion, ConversionNews, is_named_as_chessbase};
pub(crate) use destination::Destination;
pub(crate) use disk::{Access, Disk, RealDisk, if_present};
pub(crate) use error::FileError;
pub(crate) use fnv::{fnv32, fnv64};
pub(crate) use folder_list::{FolderEntry, is_named_as_book, list_folder};
pub(crate) use folders::Folders;
pub(crate) use game_folder::{NO_GAMES_IN_FOLDER, files_in_folder, holds_games};
pub(crate) use guard::Guard;
pub(crate) use open::{Listed, Opened, OpenedPath, no_such_game, open_game, open_game_in, open_path};
pub(crate) use origin::{Locator, Origin};
pub(crate) use packed::{Packing, unpack, unpack_stream};
pub(crate) use preview::{GameSummary, Preview, preview};
pub(crate) use recent::{recent_files, remember_file};
pub(crate) use recovery::{
    Abandoned, DocumentSnapshot, EditSnapshot, Recovery, SheetSnapshot, Snapshot, TabSnapshot, Typing,
};
pub(crate) use save::{SaveError, SaveTarget, Saved, TextStyle, save};
pub(crate) use stamp::FileStamp;
pub(crate) use stored::{Unreadable, path as stored_path, read_versioned};
