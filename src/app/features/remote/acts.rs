//! What the user does towards the opponent: moves, offers, answers, chat and leaving.

use super::Remote;
use super::lichess::LichessTransport;
use super::transport::{RemoteAct, Venue};
use crate::app::core::{Core, Effect, Refused, Reply, Request};
use crate::app::widgets::{Action, Confirm, Field, Form, action, ids};
use crate::net::{LONGEST_CHAT, OfferKind, tidy};
use crate::online::{Challenge, ChallengeAnswer, Token};

ids!(DialogId: pub(super) CHAT_DIALOG);

pub(super) fn doing(act: RemoteAct) -> Action {
    action(move |remote: &mut Remote, core: &mut Core| remote.perform(core, act.clone()))
}

impl Remote {
    pub(super) fn perform(&mut self, core: &mut Core, act: RemoteAct) -> Reply {
        self.need_opponent(core)?;
        let Some(meeting) = &mut self.meeting else { return Ok(()) };
        let clock = meeting.stopped_clock(core);
        let events = meeting.transport.act(core, act, clock)?;
        self.hear(core, events)
    }

    /// Returns what the opponent has offered.
    pub(super) fn open_offer(&self) -> Result<OfferKind, Refused> {
        let offer = self.meeting.as_ref().and_then(|meeting| meeting.standing.as_ref()?.open_offer());
        Ok(offer.ok_or("There is no offer to answer")?)
    }

    /// Returns the challenge on Lichess that waits for an answer. During a game, only the opponent is answered.
    pub(super) fn open_challenge(&self) -> Option<Challenge> {
        let is_playing =
            self.meeting.as_ref().is_some_and(|meeting| meeting.holds_board() && !meeting.is_correspondence());
        self.lobby.newest_challenge().filter(|_| !is_playing && self.open_offer().is_err()).cloned()
    }

    pub(super) fn accept(&mut self, core: &mut Core) -> Reply {
        if let Some(challenge) = self.open_challenge() {
            return self.answer_challenge(core, challenge, ChallengeAnswer::Accept);
        }
        match self.open_offer()? {
            OfferKind::Rematch => self.rematch(core),
            offer => self.perform(core, RemoteAct::Accept(offer)),
        }
    }

    pub(super) fn decline(&mut self, core: &mut Core) -> Reply {
        match self.open_challenge() {
            Some(challenge) => self.answer_challenge(core, challenge, ChallengeAnswer::Decline),
            None => self.perform(core, RemoteAct::Decline(self.open_offer()?)),
        }
    }

    pub(super) fn ask_to_resign(&mut self, core: &mut Core) -> Reply {
        self.need_opponent(core)?;
        let confirm = Confirm::new("Resign", "Give up the game? This cannot be taken back.");
        core.open(confirm.answer('y', "Yes, resign", doing(RemoteAct::Resign)).cautious())
    }

    /// Offers one, which accepts the opponent's own offer. The last game is about to go, so it is asked about.
    pub(super) fn rematch(&mut self, core: &mut Core) -> Reply {
        if let Some(terms) = self.meeting.as_ref().and_then(|it| it.transport_as::<LichessTransport>()?.return_match())
        {
            return self.challenge_again(core, terms);
        }
        let offer = action(|remote: &mut Remote, core: &mut Core| {
            if let Some(meeting) = &mut remote.meeting {
                meeting.given_up = core.tab.document.revision();
            }
            remote.perform(core, RemoteAct::Offer(OfferKind::Rematch))
        });
        let has_tab = self.meeting.as_ref().is_some_and(|meeting| core.switch_to(meeting.tab));
        core.post(if has_tab { Request::WhenSafe(offer) } else { Request::Run(offer) })
    }

    pub(super) fn chat(&mut self, core: &mut Core) -> Reply {
        let earlier: Vec<String> =
            self.meeting.iter().flat_map(|meeting| meeting.chat()).map(|(_, line)| line).collect();
        let field = Field::text("Say", "").read_by(|text| match tidy(text, usize::MAX) {
            text if Token::is_likely_in(&text) => Err("That looks like a Lichess token, so it is not sent".into()),
            text if text.chars().count() <= LONGEST_CHAT => Ok(text),
            text => Err(format!("That is {} characters, and the most is {LONGEST_CHAT}", text.chars().count())),
        });
        let submit = |text: String| match text.as_str() {
            "" => action(|core: &mut Core| core.say("Nothing was sent")),
            _ => doing(RemoteAct::Chat(text)),
        };
        core.open_as(CHAT_DIALOG, Form::prompt("Chat", field, submit).intro(earlier.join("\n")))
    }

    pub(super) fn copy_invitation(&mut self, core: &mut Core) -> Reply {
        if let Some(line) = self.invitation() {
            core.emit(Effect::Copy(line));
        }
        core.say(if core.keymap.is_spoken() {
            "Send your opponent this line:"
        } else {
            "Copied, if this terminal allows it. If not, hold Shift and select the line:"
        })
    }

    pub(super) fn ask_to_leave(&mut self, core: &mut Core) -> Reply {
        if self.meeting.as_ref().is_some_and(|meeting| meeting.venue() == Venue::Lichess && meeting.holds_board()) {
            return self.ask_to_leave_lichess(core);
        } else if self.meeting.as_ref().is_none_or(|meeting| meeting.playing().is_none()) {
            return self.leave_now(core);
        }
        let confirm = Confirm::new("Leave", "Leave the network game? It stays on both boards, unfinished.");
        core.open(confirm.answer('y', "Yes, leave", Remote::leave_now).cautious())
    }

    fn leave_now(&mut self, core: &mut Core) -> Reply {
        let has_met = self.meeting.as_ref().is_some_and(|meeting| meeting.standing.is_some());
        self.part(core);
        core.say(if has_met { "You left the network game" } else { "The network game is off" })
    }
}
