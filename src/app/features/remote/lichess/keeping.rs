//! Leaving a Lichess game, and saving one that has ended.

use super::jobs::KeepPlayedGame;
use super::{ABORT, LichessTransport, ONGOING};
use crate::app::core::{Core, Reply, command};
use crate::app::features::remote::acts::doing;
use crate::app::features::remote::transport::RemoteAct;
use crate::app::features::remote::{Link, Remote};
use crate::app::widgets::{Confirm, Tone};
use crate::game::GameResult;
use crate::online::Site;

impl Remote {
    /// A game with a result joins the user's fetched games, where a later fetch will know it.
    pub(in crate::app::features::remote) fn keep_played_game(&mut self, core: &mut Core) -> Reply {
        let Some(meeting) = &self.meeting else { return Ok(()) };
        let tab = meeting.sheet.and_then(|sheet| core.find_tab(core.tab_showing(sheet)?));
        let (Some(transport), Some(tab)) = (meeting.transport_as::<LichessTransport>(), tab) else { return Ok(()) };
        let (file, document) = (core.online_file(&transport.user.file_name(Site::Lichess)), &tab.document);
        if document.game().is_none_or(|game| game.tags.result() == GameResult::Unfinished) {
            core.in_tab(tab.id, |core| core.tab.document.sheet_mut().disown());
            return Ok(());
        }
        let (ticket, said) = (document.save_ticket(), core.message.clone());
        let job = KeepPlayedGame { content: document.sheet().content().clone(), file };
        self.lobby.await_errand(core.start(job, move |_: &mut Remote, core, origin| {
            let origin = origin.map_err(|why| {
                format!("The game was not saved: {why}. {} saves it elsewhere", core.label(command::SAVE))
            })?;
            core.mark_saved(ticket, &origin);
            // The result stays in sight, unless it has been read out.
            let result = if core.message == said { format!("{}. ", said.text) } else { String::new() };
            let (place, review) = (core.short_path(&origin.path), core.label(command::REVIEW));
            core.say_in(Tone::Strong, format!("{result}Saved in {place}. {review} reviews it"))
        }));
        Ok(())
    }

    /// A game whose clock runs is not left while it can be ended, as leaving would turn the engine on beside it.
    pub(in crate::app::features::remote) fn ask_to_leave_lichess(&mut self, core: &mut Core) -> Reply {
        let leave = |remote: &mut Remote, core: &mut Core| {
            remote.part(core);
            core.say(format!("The game goes on at Lichess. {} takes it up again", core.label(ONGOING)))
        };
        let Some(meeting) = self.meeting.as_ref().filter(|meeting| !meeting.is_correspondence()) else {
            return leave(self, core);
        };
        let confirm = Confirm::new("Leave", "The game goes on at Lichess, and your clock with it.");
        core.open(
            match (meeting.link, meeting.playing()) {
                (Link::Up, Some(standing)) if standing.is_clock_held => confirm.answer('y', "Abort the game", ABORT),
                (Link::Up, _) => confirm.answer('y', "Resign", doing(RemoteAct::Resign)),
                _ => confirm.answer('y', "Leave all the same", leave),
            }
            .cautious(),
        )
    }

    pub(in crate::app::features::remote) fn ask_to_quit_lichess(&mut self, core: &mut Core) -> Reply {
        let quit = |remote: &mut Remote, core: &mut Core| {
            remote.part(core);
            core.run(command::QUIT)
        };
        if core.dialogs.top_as::<Confirm>().is_some() {
            return Ok(());
        }
        let confirm = Confirm::new("Exit", "Your game goes on at Lichess, and your clock with it.");
        core.open(confirm.answer('y', "Exit all the same", quit).cautious())
    }
}
