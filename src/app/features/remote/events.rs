//! How a meeting begins and ends, what its transport reports, and what the passing of time does.

use std::any::Any;
use std::time::Duration;

use super::transport::{Player, RemoteAct, RemoteEvent, Transport, Venue};
use super::{Link, Meeting, Remote, mirror, words};
use crate::app::core::{Core, Reply};
use crate::app::widgets::Tone;
use crate::game::Clock;
use crate::net::News;

/// How long a dropped link is tried once the game is over.
const LINGER: Duration = Duration::from_secs(60);
const CHAT_KEPT: usize = 50;

impl Remote {
    /// Takes a tab for the game that `transport` is about to bring.
    pub(super) fn meet(&mut self, core: &mut Core, transport: impl Transport) {
        self.part(core);
        let (tab, given_up) = (mirror::take_tab(core), core.tab.document.revision());
        let (transport, link, chat) = (Box::new(transport), Link::NotYet, Vec::new());
        let meeting = Meeting { transport, standing: None, link, tab, sheet: None, given_up, chat };
        meeting.show_turn(core);
        (self.meeting, self.failure) = (Some(meeting), None);
    }

    /// Lets a transport work on something that has reached it, and hears what comes of that.
    pub(super) fn feed<T: Transport>(
        &mut self,
        core: &mut Core,
        work: impl FnOnce(&mut T, &mut Core, Option<Clock>) -> Vec<RemoteEvent>,
    ) -> Reply {
        let Some(meeting) = &mut self.meeting else { return Ok(()) };
        let clock = meeting.stopped_clock(core);
        let Some(transport) = (&mut *meeting.transport as &mut dyn Any).downcast_mut() else { return Ok(()) };
        let events = work(transport, core, clock);
        self.hear(core, events)
    }

    pub(super) fn hear(&mut self, core: &mut Core, events: Vec<RemoteEvent>) -> Reply {
        if let Some(meeting) = &mut self.meeting {
            meeting.standing = meeting.transport.standing();
        }
        let reply = events.into_iter().try_for_each(|event| self.take_event(core, event));
        if let Some(meeting) = &self.meeting {
            meeting.show_turn(core);
        }
        reply
    }

    fn take_event(&mut self, core: &mut Core, event: RemoteEvent) -> Reply {
        let Some(meeting) = &mut self.meeting else { return Ok(()) };
        match event {
            RemoteEvent::NewGame => meeting.lay(core),
            RemoteEvent::Recalled(by, news) => meeting.take_news(core, by, &news),
            RemoteEvent::Happened(by, news) => {
                if matches!(news, News::Began | News::Resumed) {
                    meeting.link = Link::Up;
                }
                meeting.take_news(core, by, &news)?;
                let told = meeting.standing.as_ref().and_then(|standing| words::tell(core, standing, by, &news));
                told.map_or(Ok(()), |(tone, words)| core.say_in(tone, words))
            }
            RemoteEvent::LinkLost { refund } => {
                let was_in_play = meeting.link == Link::Up && meeting.playing().is_some();
                if !matches!(meeting.link, Link::Down { .. }) {
                    meeting.link = Link::Down { since: core.now };
                }
                if !was_in_play {
                    return Ok(());
                }
                if let Some((side, time)) = refund {
                    meeting.refund(core, side, time);
                }
                let sequel = match meeting.venue() {
                    Venue::Peer => "The game is paused until it is back",
                    Venue::Lichess => "Reconnecting, while the game goes on",
                };
                core.say_in(Tone::Warning, format!("The link dropped. {sequel}"))
            }
            RemoteEvent::Undone(reason) => {
                meeting.follow(core)?;
                core.say_in(Tone::Bad, reason)
            }
            RemoteEvent::Failed(reason) => core.say_in(Tone::Bad, reason),
            RemoteEvent::ChatSoFar(lines) => {
                meeting.chat = lines[lines.len().saturating_sub(CHAT_KEPT)..].to_vec();
                Ok(())
            }
            RemoteEvent::Decided => self.keep_played_game(core),
            RemoteEvent::OpponentLeft => {
                let words = words::farewell(meeting.standing.as_ref());
                self.part(core);
                core.say_in(Tone::Warning, words)
            }
            RemoteEvent::Broken(reason) => {
                let sequel = match (meeting.playing(), meeting.venue()) {
                    (None, _) => "",
                    (Some(_), Venue::Peer) => ". The game stays here, unfinished",
                    (Some(_), Venue::Lichess) => ". The game goes on at Lichess",
                };
                self.part(core);
                self.failure = Some(reason.clone());
                Err(format!("{reason}{sequel}").into())
            }
            RemoteEvent::Notice(words) => core.say(words),
            RemoteEvent::Aside(words) => core.say_in(core.message.tone, format!("{}. {words}", core.message.text)),
        }
    }

    /// Ends the meeting. Whatever is on its board stays, as an ordinary game.
    pub(super) fn part(&mut self, core: &mut Core) {
        if let Some(meeting) = self.meeting.take() {
            meeting.release_tab(core);
        }
    }

    pub(super) fn watch_time(&mut self, core: &mut Core) -> Reply {
        let Some(meeting) = &mut self.meeting else { return Ok(()) };
        if meeting.transport.deadline().is_some_and(|due| due <= core.now) {
            let events = meeting.transport.on_deadline(core);
            return self.hear(core, events);
        }
        if meeting.gives_up_at().is_some_and(|due| due <= core.now) {
            self.part(core);
            return core.say_in(Tone::Warning, "The link to the other player did not come back");
        }
        if meeting.link == Link::Up && meeting.is_out_of_time(core) {
            self.perform(core, RemoteAct::Flag)
        } else {
            Ok(())
        }
    }
}

impl Meeting {
    fn take_news(&mut self, core: &mut Core, by: Player, news: &News) -> Reply {
        match news {
            News::Chat(text) => {
                self.chat.push((by, text.clone()));
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
                Ok(())
            }
            News::Rematch => self.lay(core),
            News::Resumed if self.playing().is_some() => self.follow(core),
            News::Moved | News::Confirmed | News::TookBack(_) | News::Ended => self.follow(core),
            News::Began | News::Resumed | News::Offered(_) | News::Declined(_) | News::Void => Ok(()),
        }
    }

    /// Returns when to give up on a link that no game is waiting for.
    pub(super) fn gives_up_at(&self) -> Option<Duration> {
        match self.link {
            Link::Down { since } if self.playing().is_none() => Some(since + LINGER),
            _ => None,
        }
    }
}
