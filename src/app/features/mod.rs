//! One folder for each feature. None imports another; `docs/design.md` says how they work together.

pub(crate) mod analysis;
pub(crate) mod clipboard;
pub(crate) mod editor;
pub(crate) mod endgames;
pub(crate) mod fetching;
pub(crate) mod files;
pub(crate) mod game;
pub(crate) mod homework;
pub(crate) mod library;
pub(crate) mod opponent;
pub(crate) mod printing;
pub(crate) mod program;
pub(crate) mod pupils;
pub(crate) mod recovery;
pub(crate) mod remote;
pub(crate) mod repair;
pub(crate) mod repertoire;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod tabs;
pub(crate) mod thinking;
pub(crate) mod training;
