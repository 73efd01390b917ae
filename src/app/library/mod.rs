//! The game list, searches and the explorer.

mod list;

use std::path::PathBuf;

pub(crate) use list::GameList;

use super::commands::{commands, need};
use super::overlays::Overlay;
use super::panel::Panel;
use super::{JobId, Key, Model, Reply};
use crate::storage::GameSummary;

#[derive(Default)]
pub(crate) struct Library {}

#[derive(Debug)]
pub(crate) enum LibraryMsg {
    Games { job: JobId, games: Result<Vec<GameSummary>, String> },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LibraryEffect {
    List { job: JobId, path: PathBuf },
}

commands! { COMMANDS;
    Library {
        GAMES "games" "The games of this file" Game [Key::Char('L')] need::nothing => games_of_this_file;
    }
}

fn games_of_this_file(model: &mut Model) -> Reply {
    let origin = model.document.sheet().origin.as_ref().ok_or("This game is not from a file. Open one first")?;
    show_list(model, origin.path.clone())
}

/// Opens the list of a file's games.
pub(super) fn show_list(model: &mut Model, path: PathBuf) -> Reply {
    let job = model.new_job();
    model.emit(LibraryEffect::List { job, path: path.clone() });
    model.open(GameList::new(job, path))
}

pub(super) fn update(model: &mut Model, LibraryMsg::Games { job, games }: LibraryMsg) -> Reply {
    match model
        .overlays
        .iter_mut()
        .find_map(|overlay| if let Overlay::GameList(list) = overlay { Some(list) } else { None })
    {
        Some(list) if list.job == job => list.games.extend(games?),
        _ => {}
    }
    Ok(())
}

pub(super) fn settle(_: &mut Model) {}

pub(super) fn panels(_: &Model) -> Vec<Panel> {
    Vec::new()
}

/// For the second row of Status.
pub(crate) fn opening_name(_: &Model) -> Option<String> {
    None
}
