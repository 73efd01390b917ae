//! Playing the user's premove when the opponent has replied.

use super::Remote;
use super::transport::{Player, RemoteAct};
use crate::app::core::premove::Premove;
use crate::app::core::{Core, Reply};
use crate::app::widgets::Tone;

pub(super) fn withdraw(core: &mut Core) -> Reply {
    core.tab.view.premove = None;
    core.say("The premove is withdrawn")
}

impl Remote {
    pub(super) fn settle_premove(&mut self, core: &mut Core) -> Reply {
        let Some(meeting) = &self.meeting else { return Ok(()) };
        let standing = meeting.playing();
        let is_waiting = |premove: &Premove| standing.is_some_and(|it| premove.is_waiting(&it.game));
        if core.find_tab(meeting.tab).and_then(|tab| tab.view.premove.as_ref()).is_none_or(is_waiting) {
            return Ok(());
        }
        let premove = core.in_tab(meeting.tab, |core| core.tab.view.premove.take()).flatten();
        let (Some(premove), Some(standing)) = (premove, standing) else { return Ok(()) };
        let reply = core.message.text.clone();
        if !(standing.is_turn_of(Player::User) && premove.fits(&standing.game)) {
            return core.say_in(Tone::Warning, format!("{reply}. Your premove {} was not played", premove.san));
        }
        self.perform(core, RemoteAct::Move(premove.mv))?;
        core.say_in(core.message.tone, format!("{reply}. Your premove: {}", core.message.text))
    }
}
