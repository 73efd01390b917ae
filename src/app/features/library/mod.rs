//! The game list, searches, statistics and the explorer.

mod bars;
mod browse;
mod explorer;
mod folder;
mod jobs;
mod keeping;
mod list;
mod preparing;
mod search;
mod statistics;
#[cfg(test)]
pub(crate) mod tests;
mod transfer;
mod waiting;

pub(crate) use explorer::{AskExplorer, FindNovelty, ReadBook};
pub(crate) use jobs::{
    Among, AppendGame, ConfigureIndex, CountResults, ExportGames, Exported, FetchGame, Fetched, FindGames, Indexing,
    ListPage, Listing, LocateGames, Pick, SwitchIndexing, WatchList, WatchPosition,
};
pub(crate) use keeping::{FindLastChange, MakeChange, PlanChore, RescueGames, ReviewListed, ReviewedGames, UndoChange};
pub(crate) use preparing::MakeDossier;
pub(crate) use search::Searching;

use self::list::GameList;
use crate::app::core::command::LICHESS_EXPLORER;
use crate::app::core::{Command, CommandId, Core, Decorations, Feature, Hint, Pending, Rank, Reply, commands, need};
use crate::app::widgets::Key::{Char, Ctrl};
use crate::app::widgets::{Action, Panel, Tone, action};
use crate::game::NodeId;
use crate::library::Openings;

const GAMES: CommandId = CommandId::new("games");
const NEXT_GAME: CommandId = CommandId::new("next-game");
const SEARCH: CommandId = CommandId::new("search");
const REFERENCE: CommandId = CommandId::new("reference");
const NOVELTY: CommandId = CommandId::new("novelty");
const PREPARE: CommandId = CommandId::new("prepare");
const DOSSIER: CommandId = CommandId::new("findings");
const UNDO_CHANGE: CommandId = CommandId::new("undo-change");

#[derive(Default)]
pub(crate) struct Library {
    /// The list as it was last seen, so that it opens where it was left and `]` follows its order.
    view: Option<list::View>,
    watched_list: Option<(WatchList, Pending)>,
    explorer: Option<explorer::Explorer>,
    /// The table that the settings name, once it has been read.
    own_openings: Option<Openings>,
    /// What the index service was last told.
    configured: Option<(ConfigureIndex, Pending)>,
    fetching: Option<browse::Fetching>,
    from_folders: folder::FolderGames,
    counting: Option<Pending>,
    writes: transfer::Writes,
    /// The job that a dialog says is being waited for.
    awaited: Option<Pending>,
    review: Option<keeping::ListReview>,
    preparation: Option<preparing::Preparation>,
}

impl Feature for Library {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Library {
                GAMES "List the games of the file" Assists Game [Char('L')] need::nothing => Library::list_games;
                NEXT_GAME "Next game of the list" Assists Game [Char(']')] browse::need_file => browse::step_by(1);
                "previous-game" "Previous game of the list" Assists Game [Char('[')]
                    browse::need_file => browse::step_by(-1);
                SEARCH "Search the games: player, date, opening, material" Assists Game [Ctrl('f')]
                    need::nothing => Library::search_file;
                "find-position" "Find the games that reach this position" Assists Game []
                    need::game => Library::list_explored;
                "explorer" "Explorer: what was played here" Assists Game [Char('X')]
                    need::nothing => Library::toggle_explorer;
                PREPARE "Prepare for an opponent" Assists Game [Ctrl('p')] need::nothing => Library::ask_for_opponent;
                DOSSIER "The findings about the opponent" Assists Game [Ctrl('d')] need::nothing => Library::show_dossier;
                NOVELTY "Mark where the game leaves the reference" Assists Game [] need::game => Library::mark_novelty;
                REFERENCE "Choose the explorer's games or book" Assists Game [] need::nothing => explorer::ask_for_file;
                "statistics" "Statistics of the file or a player" Assists Game []
                    need::nothing => Library::ask_for_statistics;
                "append" "Append this game to a file" Reads Game [] need::nothing => Library::ask_to_append;
                "duplicates" "Find and merge the file's duplicates" Assists Game [] need::nothing => Library::find_duplicates;
                UNDO_CHANGE "Undo the last change to a file of games" Assists Game [] need::nothing
                    => |library: &mut Library, core: &mut Core| library.ask_to_undo(core, None);
                "stop-indexing" "Stop indexing" Assists Game [] need::nothing => Library::stop_indexing;
            }
            Online {
                LICHESS_EXPLORER "Use Lichess's opening explorer, or stop" Assists Game []
                    need::nothing => Library::switch_lichess;
            }
        }
    }

    /// Has the index service watch whatever the list and the explorer show.
    fn settle(&mut self, core: &mut Core) -> Reply {
        if core.remote_turn().is_some() {
            (self.fetching, self.counting) = (None, None);
        }
        self.fetching.take_if(|fetching| fetching.is_given_up(core));
        if core.settings.library.openings.is_some() || self.configured.is_some() {
            self.configure(core);
        }
        self.settle_waiting(core);
        self.watch_list(core);
        self.watch_position(core);
        Ok(())
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(self.explorer.as_ref().and_then(|explorer| explorer.panel(core)))
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.opening = self.opening_name(core);
        decorations.marks.extend(self.explorer.as_ref().and_then(|explorer| explorer.expected_move(core)));
        if let Some(review) = self.review.as_ref().filter(|review| review.is_running()) {
            decorations.standing_notice.get_or_insert(review.notice(core));
        }
    }

    fn cancel(&self, _: &Core) -> Option<Action> {
        self.is_reviewing().then(|| action(Library::stop_review))
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        match &core.tab.document.sheet().origin {
            _ if self.explorer.as_ref().is_some_and(|it| it.is_preparing()) => Rank::Basic.of(&[(DOSSIER, "findings")]),
            Some(origin) if origin.count != Some(1) || self.place_in_folder(origin).is_some() => {
                Rank::Suggested.of(&[(GAMES, "list"), (NEXT_GAME, "next game")])
            }
            _ => Vec::new(),
        }
    }

    fn is_busy(&self, core: &Core) -> bool {
        core.dialogs.top_as::<GameList>().is_some_and(GameList::awaits_rows)
            || self.fetching.is_some()
            || self.explorer.as_ref().is_some_and(|explorer| explorer.is_awaited())
            || self.awaited.is_some()
            || self.is_reviewing()
            || self.counting.as_ref().is_some_and(Pending::is_running)
            || self.writes.are_running()
    }
}

impl Library {
    fn is_reviewing(&self) -> bool {
        self.review.as_ref().is_some_and(keeping::ListReview::is_running)
    }

    /// The index service starts with its first job, and must know the settings by then.
    fn configure(&mut self, core: &mut Core) {
        let settings = &core.settings.library;
        let job = ConfigureIndex { megabytes: settings.cache_mb, openings: settings.openings.clone() };
        if self.configured.as_ref().is_some_and(|(told, _)| *told == job) {
            return;
        }
        let pending = core.start(job.clone(), |library: &mut Library, core, table| {
            library.own_openings = table.clone().unwrap_or_default();
            table.map(drop).or_else(|why| core.say_in(Tone::Warning, format!("{why}. The built-in openings are used")))
        });
        (self.configured, self.own_openings) = (Some((job, pending)), None);
    }

    fn watch_list(&mut self, core: &mut Core) {
        let Some(list) = core.dialogs.find::<GameList>() else {
            self.watched_list = None;
            return;
        };
        let job = WatchList { listing: list.view.listing(), window: list.window() };
        self.view = Some(list.view.clone());
        self.watched_list.take_if(|(watched, _)| *watched != job);
        if self.watched_list.is_none() {
            self.configure(core);
            let listing = job.listing.clone();
            let show = move |_: &mut Library, core: &mut Core, page| {
                if let Some(list) = core.dialogs.find::<GameList>() {
                    list.receive(&listing, page);
                }
                Ok(())
            };
            self.watched_list = Some((job.clone(), core.start_watched(job, show, |_, _, ended| Ok(ended?))));
        }
    }

    /// Has the list and the explorer answered again, even if they ask the same.
    fn watch_afresh(&mut self) {
        self.watched_list = None;
        if let Some(explorer) = &mut self.explorer {
            explorer.stop_watching();
        }
    }

    /// The rows in sight may be out of date, so keys and the line-by-line dialogue wait for new ones.
    fn watch_changed_file(&mut self, core: &mut Core, keeps_numbers: bool) {
        self.watch_afresh();
        core.dialogs.find::<GameList>().into_iter().for_each(|list| list.expect_change(keeps_numbers));
    }

    fn switch_indexing(&mut self, core: &mut Core, job: SwitchIndexing) {
        self.configure(core);
        core.send_off(job);
    }

    fn stop_indexing(&mut self, core: &mut Core) -> Reply {
        self.switch_indexing(core, SwitchIndexing::Stop);
        core.say("Indexing is stopped")
    }

    /// Returns the name of the last position on the way to this one that has a name.
    fn opening_name(&self, core: &Core) -> Option<String> {
        let game = core.tab.document.game()?;
        // The first frame does not wait for the table to be read.
        if core.here() == NodeId::ROOT && game.start_position() == Default::default() {
            return None;
        }
        let table = self.own_openings.as_ref().unwrap_or_else(|| Openings::built_in());
        game.ancestry(core.tab.document.lineage().end_of_opening?)
            .find_map(|node| table.at(game.position(node)))
            .map(ToString::to_string)
    }
}
