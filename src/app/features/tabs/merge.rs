//! Merging another tab's game into the one on the board, as variations.

use super::particulars;
use crate::app::core::{Core, Permission, Reply, Tab, TabId, command, need as needs};
use crate::app::widgets::{Item, Picker};
use crate::chess::Color;
use crate::game::{Game, GameResult, NodeId};
use crate::text::counted;

/// An exercise would give its answer away, and a remote game is not over.
fn sources(core: &Core) -> impl Iterator<Item = &Tab> {
    let has_game = |tab: &Tab| tab.activity.allows(Permission::Edits) && tab.shown_game().is_some() && !tab.is_blank();
    core.tabs().filter(move |tab| tab.id != core.tab.id && has_game(tab))
}

pub(super) fn need(core: &Core) -> Reply {
    needs::game(core)?;
    if sources(core).next().is_some() { Ok(()) } else { Err("No other tab has a game to merge".into()) }
}

pub(super) fn ask(core: &mut Core) -> Reply {
    let item = |tab: &Tab| {
        let id = tab.id;
        Item::new(tab.name(), move |core: &mut Core| merge(core, id)).detail(particulars(core, tab))
    };
    let picker = Picker::new("The game to merge into this one", sources(core).map(item));
    core.open(picker)
}

fn merge(core: &mut Core, source: TabId) -> Reply {
    let tab = core.find_tab(source).ok_or("That tab has been closed")?;
    let (name, other) = (tab.name(), tab.document.game().cloned().ok_or("That tab has no game")?);
    let (node, top) = junction(core.game()?, core.here(), &other).ok_or_else(|| {
        format!("{name} has no position in common with the start of this game, or this with its start")
    })?;
    let before = core.tab.document.revision();
    let added = core.tab.document.merge(node, &other, top, &credit(&other));
    let undo = core.label(command::UNDO);
    core.say(match added {
        0 if core.tab.document.revision() == before => format!("This game has all of {name} already"),
        0 => format!("Merged the notes of {name}. {undo} takes them out"),
        _ => format!("Merged {name}, adding {}. {undo} takes it out", counted(added, "move")),
    })
}

/// Finds a node of `game` and a node of `other` with the same position, of which one is a start. Where `other` starts
/// from a position that `game` reaches more than once, the way to `here` is preferred.
fn junction(game: &Game, here: NodeId, other: &Game) -> Option<(NodeId, NodeId)> {
    let is_same = |ours, theirs| game.position(ours).repeats(other.position(theirs));
    let mut ours = std::iter::once(NodeId::ROOT).chain(game.ancestry(here)).chain(game.subtree(NodeId::ROOT));
    let into_ours = ours.find(|&node| is_same(node, NodeId::ROOT)).map(|node| (node, NodeId::ROOT));
    let theirs = || other.subtree(NodeId::ROOT).find(|&node| is_same(NodeId::ROOT, node));
    into_ours.or_else(|| Some((NodeId::ROOT, theirs()?)))
}

/// Returns a citation such as `1-0 Morphy - Duke, 1858`, or nothing if the game names no player.
fn credit(game: &Game) -> String {
    let players = Color::ALL.map(|color| game.tags.player(color));
    if players == [None, None] {
        return String::new();
    }
    let mut words = players.map(|name| name.unwrap_or("?")).join(" - ");
    if game.tags.result() != GameResult::Unfinished {
        words = format!("{} {words}", game.tags.result());
    }
    match game.tags.known("Date").and_then(|date| date.split('.').next()?.parse::<u16>().ok()) {
        Some(year) => format!("{words}, {year}"),
        None => words,
    }
}
