//! Files on disk: opening and saving games, recovery of unsaved work, and the user's folders.

mod atomic;
mod disk;
#[cfg(test)]
pub(crate) mod failing;
mod folders;

pub(crate) use atomic::{lock_folder, replace_file, write_atomically};
pub(crate) use disk::{Access, Disk, RealDisk, describe, if_present};
pub(crate) use folders::Folders;
