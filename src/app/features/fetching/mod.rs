//! Bringing things from Lichess and Chess.com: a player's games, what a link leads to, and the puzzle database.

mod games;
mod jobs;
mod links;
#[cfg(test)]
mod tests;

pub(crate) use jobs::{FetchGames, FetchNews, FetchPuzzles};

use self::games::{FirstGame, GamesFetch};
use crate::app::core::command::{CANCEL, FETCH};
use crate::app::core::{Command, CommandId, Core, Errand, Feature, Pending, Reply, commands, need};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Action, Panel, Row, Tone, action, ids, progress_bar};
use crate::online::PuzzleDownload;

ids!(PanelId: FETCH_PANEL);

const FETCH_PUZZLES: CommandId = CommandId::new("fetch-puzzles");

#[derive(Default)]
pub(crate) struct Fetching {
    games: Option<GamesFetch>,
    /// It waits here while a dialog is open.
    first: Option<FirstGame>,
    puzzles: Option<(Pending, Option<PuzzleDownload>)>,
    link: Errand<Fetching>,
}

impl AsMut<Errand<Fetching>> for Fetching {
    fn as_mut(&mut self) -> &mut Errand<Fetching> {
        &mut self.link
    }
}

impl Feature for Fetching {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Online {
                FETCH "Fetch your games" Replaces Game [Char('@')] need::nothing => Fetching::ask_for_player;
                "open-link" "Open a link to a game, study or broadcast" Replaces Game [] need::nothing => links::ask;
                FETCH_PUZZLES "Download Lichess's puzzles, or stop that" Assists Game []
                    need::nothing => Fetching::download_or_stop;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.show_first_game(core)?;
        Errand::settle(self, core)
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        let rows = move |width| {
            let games = self.games.as_ref().map(|fetch| {
                let stop = Row::of(Tone::Accent, core.label(CANCEL));
                Row::of(Tone::Plain, fetch.progress()).spread(stop, width).on_click(Fetching::stop_games)
            });
            games.into_iter().chain(self.puzzles.as_ref().map(|(_, news)| download_row(*news, width))).collect()
        };
        let is_fetching = self.games.is_some() || self.puzzles.is_some();
        Vec::from_iter(is_fetching.then(|| Panel::new(FETCH_PANEL, "Fetching", move |room| rows(room.width))))
    }

    fn cancel(&self, core: &Core) -> Option<Action> {
        match self {
            _ if self.link.is_running() => Some(action(Errand::<Fetching>::cancel)),
            _ if core.tab.view.hand.held().is_some() || !core.may_assist() => None,
            Fetching { games: Some(_), .. } => Some(action(Fetching::stop_games)),
            Fetching { puzzles: Some(_), .. } if core.tab.view.is_idle() => Some(action(Fetching::download_or_stop)),
            _ => None,
        }
    }

    fn is_busy(&self, core: &Core) -> bool {
        core.remote_turn().is_none() && (self.link.is_running() || self.games.is_some() || self.puzzles.is_some())
    }
}

fn download_row(news: Option<PuzzleDownload>, width: usize) -> Row {
    let row = Row::of(Tone::Plain, "Puzzles ");
    match news {
        None => row.add(Tone::Dim, "connecting"),
        Some(PuzzleDownload::Checking) => row.add(Tone::Dim, "being checked"),
        Some(PuzzleDownload::Arriving { bytes, total }) => {
            let size = Row::of(Tone::Dim, format!(" {} MB", bytes / 1_000_000));
            let room = width.saturating_sub(row.width() + size.width());
            let bar = total.map(|total| progress_bar((bytes >> 10) as usize, (total >> 10).max(1) as usize, room));
            row.join(bar.unwrap_or_default()).join(size)
        }
    }
}

impl Fetching {
    fn download_or_stop(&mut self, core: &mut Core) -> Reply {
        if self.puzzles.take().is_some() {
            return core.say(format!("The download is stopped. {} goes on from there", core.label(FETCH_PUZZLES)));
        }
        let job = core.start_watched(
            FetchPuzzles(core.settings.sites()),
            |fetching: &mut Fetching, _, news| {
                fetching.puzzles.iter_mut().for_each(|(_, last)| *last = Some(news));
                Ok(())
            },
            |fetching, core, outcome| {
                fetching.puzzles = None;
                core.say_in(Tone::Good, outcome?)
            },
        );
        self.puzzles = Some((job, None));
        let sequel = if core.keymap.is_spoken() { "" } else { "; you can carry on" };
        core.say(format!("Downloading Lichess's puzzles, which take about 300 MB{sequel}"))
    }
}
