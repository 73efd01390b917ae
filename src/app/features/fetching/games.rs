//! Fetching a player's games. The newest opens, and is reviewed, while the others are still coming.

use std::num::NonZeroUsize;

use super::{FetchGames, FetchNews, Fetching};
use crate::app::core::command::{FETCH, REVIEW};
use crate::app::core::{Activity, Arrival, Core, Intent, Pending, Reply, Request, Reuse, TabId};
use crate::app::widgets::{Field, Form, Tone, action};
use crate::online::{FetchTally, GamesWanted, OnlineError, Site, read_player};
use crate::settings::UsualSite;
use crate::text::counted;

/// Lichess sends them in ten seconds.
const USUAL_COUNT: usize = 200;

pub(super) struct GamesFetch {
    job: Pending,
    count: usize,
}

impl GamesFetch {
    pub fn progress(&self) -> String {
        format!("{} so far", counted(self.count, "new game"))
    }
}

pub(super) struct FirstGame {
    arrival: Arrival,
    /// The tab from which it was asked for.
    tab: TabId,
}

/// What comes of a fetch takes the screen only if the user is still where they asked for it.
fn is_still_there(core: &Core, tab: TabId) -> bool {
    core.tab.id == tab && matches!(core.tab.activity, Activity::Studying) && core.may_assist()
}

impl Fetching {
    pub(super) fn ask_for_player(&mut self, core: &mut Core) -> Reply {
        let online = &core.settings.online;
        let site = if online.site == UsualSite::Lichess { Site::Lichess } else { Site::ChessCom };
        self.ask_for_games(core, site, &online.player.clone().unwrap_or_default())
    }

    pub(super) fn ask_for_games(&mut self, core: &mut Core, site: Site, name: &str) -> Reply {
        if self.games.is_some() {
            return Err("The last fetch has not finished yet".into());
        }
        let mut form = Form::new("Fetch your games");
        let sites = core.settings.sites();
        let player = Field::text("User name", name).help("Or a link to your page. No login is needed.");
        let player = form.add(player.read_by(move |text| read_player(text, &sites)));
        let site =
            form.add(Field::choice("Site", [Site::Lichess, Site::ChessCom].map(|it| (it, it.to_string())), &site));
        let count = |text: &str| match text.to_lowercase().as_str() {
            "" | "all" => Ok(None),
            text => text.parse().map(|count: NonZeroUsize| Some(count.get())).or(Err("Give a number of games, or all")),
        };
        let most = Field::text("The latest", &USUAL_COUNT.to_string()).read_by(count);
        let most = form.add(most.help("How many games, or all. Those that you have already are not added again."));
        let form = form.on_submit(move |answers| {
            let (linked_site, player) = answers.get(&player)?;
            let wanted = GamesWanted {
                player,
                site: linked_site.unwrap_or(answers.get(&site)?),
                most: answers.get(&most)?,
                since: None,
            };
            Ok(action(move |fetching: &mut Fetching, core: &mut Core| fetching.fetch_games(core, wanted.clone())))
        });
        core.open_for_typing(FETCH, form)
    }

    fn fetch_games(&mut self, core: &mut Core, wanted: GamesWanted) -> Reply {
        let words = format!("Fetching {}'s games from {}", wanted.player, wanted.site);
        let job = FetchGames {
            sites: core.settings.sites(),
            file: core.online_file(&wanted.player.file_name(wanted.site)),
            wanted,
        };
        let (tab, asked, ended) = (core.tab.id, job.clone(), job.clone());
        let on_news = move |fetching: &mut Fetching, core: &mut Core, news| {
            match news {
                FetchNews::Count(count) => fetching.games.iter_mut().for_each(|fetch| fetch.count = count),
                FetchNews::First(number, opened) => {
                    remember_player(core, &asked.wanted);
                    let (path, intent) = (asked.file.clone(), Intent::Game(number));
                    fetching.first = Some(FirstGame {
                        arrival: Arrival { path, opened: *opened, intent, reuse: Reuse::IfBlank },
                        tab,
                    });
                }
            }
            Ok(())
        };
        let job = core.start_watched(job, on_news, move |fetching, core, tally| {
            fetching.games = None;
            fetching.conclude(core, &ended, tab, tally?)
        });
        self.games = Some(GamesFetch { job, count: 0 });
        core.say(words)
    }

    fn conclude(&mut self, core: &mut Core, job: &FetchGames, tab: TabId, tally: FetchTally) -> Reply {
        let words = tally.words(&core.short_path(&job.file));
        let is_free = core.dialogs.is_empty() && is_still_there(core, tab);
        match tally.trouble {
            // The name is offered again, to be corrected.
            Some(OnlineError::Missing(..)) if is_free && tally.added == 0 => {
                self.ask_for_games(core, job.wanted.site, &job.wanted.player.to_string())?;
                Err(words.into())
            }
            Some(OnlineError::Stopped) => core.say(words),
            Some(_) => Err(words.into()),
            None if tally.total == 0 => core.say(words),
            None if tally.first.is_some() => core.say_in(Tone::Good, words),
            None => {
                remember_player(core, &job.wanted);
                if is_free {
                    core.post(Request::ListGames(job.file.clone()))?;
                }
                core.run(move |core: &mut Core| core.say(words.clone()))
            }
        }
    }

    pub(super) fn stop_games(&mut self, core: &mut Core) -> Reply {
        self.games.iter().for_each(|fetch| core.hurry(&fetch.job));
        core.say("Stopping")
    }

    pub(super) fn show_first_game(&mut self, core: &mut Core) -> Reply {
        let first = self.first.take_if(|_| core.dialogs.is_empty() && core.tab.view.entry.text().is_empty());
        let Some(FirstGame { arrival, .. }) = first.filter(|first| is_still_there(core, first.tab)) else {
            return Ok(());
        };
        core.post(Request::Show(Box::new(arrival)))?;
        core.run(|core: &mut Core| {
            core.users_side().into_iter().for_each(|side| core.tab.view.face(side));
            core.run(REVIEW)
        })
    }
}

/// It is kept only once the site has known the name.
fn remember_player(core: &mut Core, wanted: &GamesWanted) {
    core.change_settings(|settings| {
        settings.online.player = Some(wanted.player.to_string());
        settings.online.site = if wanted.site == Site::Lichess { UsualSite::Lichess } else { UsualSite::ChessCom };
    });
}
