//! A game against someone elsewhere. A transport holds the game that both sides agree on, and a tab mirrors it.

mod acts;
mod events;
pub(crate) mod lichess;
mod mirror;
mod panel;
mod peer;
mod premoves;
#[cfg(test)]
pub(crate) mod tests;
mod transport;
mod words;

use std::any::Any;
use std::time::Duration;

pub(crate) use peer::{Hosting, Joining, OpenLink, SendToPeer};

use self::transport::{Player, RemoteAct, Standing, Transport, Venue};
use crate::app::core::command::{COPY, DRAW, LEAVE, QUIT, RESIGN, UNDO};
use crate::app::core::document::{Revision, SheetId};
use crate::app::core::{
    BoardOwner, Command, CommandId, Core, Decorations, Feature, Hint, HintBar, Permission, RemoteTurn, Reply, TabId,
    commands, play,
};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Action, Panel, action};
use crate::chess::Move;
use crate::net::OfferKind;

const HOST: CommandId = CommandId::new("host");
const JOIN: CommandId = CommandId::new("join");
const REHOST: CommandId = CommandId::new("rehost");
const CHAT: CommandId = CommandId::new("chat");
const ACCEPT: CommandId = CommandId::new("accept");
const DECLINE: CommandId = CommandId::new("decline");
const REMATCH: CommandId = CommandId::new("rematch");

#[derive(Default)]
pub(crate) struct Remote {
    meeting: Option<Meeting>,
    forms: peer::Forms,
    lobby: lichess::Lobby,
    /// Why the last meeting broke off.
    failure: Option<String>,
}

/// It lasts from hosting, joining or taking up a game until someone leaves: one game, or several.
struct Meeting {
    transport: Box<dyn Transport>,
    /// What the transport said after the last act or event.
    standing: Option<Standing>,
    link: Link,
    tab: TabId,
    /// The sheet that shows the game.
    sheet: Option<SheetId>,
    /// What was on the board when the user agreed to give it up.
    given_up: Revision,
    chat: Vec<(Player, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    NotYet,
    Up,
    Down { since: Duration },
}

impl Meeting {
    fn venue(&self) -> Venue {
        self.transport.venue()
    }

    fn transport_as<T: Transport>(&self) -> Option<&T> {
        (&*self.transport as &dyn Any).downcast_ref()
    }

    /// Returns whether the game can be left, and taken up days later.
    fn is_correspondence(&self) -> bool {
        self.venue() == Venue::Lichess && self.standing.as_ref().is_some_and(|standing| standing.control.is_none())
    }

    /// Returns whether nothing can be done until the link is back. Lichess takes acts even while its stream is down.
    fn is_cut_off(&self) -> bool {
        self.link != Link::Up && self.venue() == Venue::Peer
    }
    /// Returns the standing while a game is being played.
    fn playing(&self) -> Option<&Standing> {
        self.standing.as_ref().filter(|standing| !standing.is_finished)
    }

    /// Returns whether a game is on, or about to start.
    fn holds_board(&self) -> bool {
        self.standing.is_none() || self.playing().is_some()
    }

    /// Returns a reminder for a user who is to move and has another tab in front, as the clock does not wait.
    fn call_to_move(&self, core: &Core) -> Option<String> {
        if self.tab == core.tab.id || core.remote_turn() != Some(&RemoteTurn::User) {
            return None;
        }
        let (opponent, number) = (self.playing()?.name(Player::Opponent), core.tab_number(self.tab)?);
        Some(format!("It is your move against {opponent}, in tab {number}"))
    }

    /// Returns who said each line, and the line with its speaker's name.
    fn chat(&self) -> impl DoubleEndedIterator<Item = (Player, String)> {
        self.chat.iter().filter_map(|(by, text)| Some((*by, format!("{}: {text}", self.standing.as_ref()?.name(*by)))))
    }
}

impl Feature for Remote {
    fn commands(&self) -> Vec<Command> {
        let own = commands! {
            Network {
                HOST "Host a game over the network" Replaces Game [] Remote::need_no_meeting => Remote::ask_to_host;
                JOIN "Join a game with an invitation" Replaces Game [] Remote::need_no_meeting => Remote::ask_to_join;
                REHOST "Take up an interrupted game as its host" Replaces Game []
                    Remote::need_no_meeting => Remote::rehost_as_before;
                "invitation" "Copy the invitation" Controls Game [] Remote::need_invitation => Remote::copy_invitation;
                CHAT "Chat with your opponent" Controls Game [Char('T')] Remote::need_opponent => Remote::chat;
                ACCEPT "Accept the offer" Controls Game [] Remote::need_offer => Remote::accept;
                DECLINE "Decline the offer" Controls Game [] Remote::need_offer => Remote::decline;
                REMATCH "Offer a rematch" Controls Game [] Remote::need_finished => Remote::rematch;
                LEAVE "Leave the network game" Controls Game [] Remote::need_meeting => Remote::ask_to_leave;
            }
        };
        own.into_iter().chain(lichess::commands()).collect()
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.settle_login(core);
        self.watch_time(core)?;
        self.settle_premove(core)
    }

    fn shows_without_help(&self) -> bool {
        true
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        let of_game = self.shown_meeting(core).map(|meeting| panel::panels(core, meeting)).unwrap_or_default();
        self.lobby_panel(core).into_iter().chain(of_game).collect()
    }

    /// The message line is the one place that is wide enough for the invitation at 80 columns.
    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.standing_notice = self.invitation().or_else(|| self.meeting.as_ref()?.call_to_move(core));
        decorations.marks.extend(core.tab.view.premove.as_ref().map(|premove| premove.mark()));
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        self.shown_meeting(core).map(|meeting| panel::hints_after_the_game(core, meeting)).unwrap_or_default()
    }

    fn deadline(&self, _: &Core) -> Option<Duration> {
        let meeting = self.meeting.as_ref()?;
        meeting.gives_up_at().into_iter().chain(meeting.transport.deadline()).min()
    }

    fn cancel(&self, core: &Core) -> Option<Action> {
        let withdraw = core.tab.view.premove.as_ref().map(|_| action(premoves::withdraw));
        withdraw.or_else(|| self.lobby_cancel()).filter(|_| core.tab.view.hand.held().is_none())
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.lobby.is_busy() || self.meeting.as_ref().is_some_and(|meeting| meeting.transport.is_busy())
    }
}

impl BoardOwner for Remote {
    fn on_move(&self, mv: Move) -> Action {
        acts::doing(RemoteAct::Move(mv))
    }

    fn instead_of(&self, _: &Core, command: CommandId) -> Option<Action> {
        match command {
            COPY => self.invitation().map(|_| action(Remote::copy_invitation)),
            _ if self.meeting.as_ref()?.playing().is_none() => None,
            QUIT if self.meeting.as_ref().is_some_and(|it| it.venue() == Venue::Lichess && !it.is_correspondence()) => {
                Some(action(Remote::ask_to_quit_lichess))
            }
            UNDO => Some(acts::doing(RemoteAct::Offer(OfferKind::Takeback))),
            DRAW => Some(acts::doing(RemoteAct::Draw)),
            RESIGN => Some(action(Remote::ask_to_resign)),
            _ => None,
        }
    }

    fn hint_bar(&self, _: &Core) -> Option<HintBar> {
        self.meeting.as_ref().map(panel::hint_bar)
    }

    fn leave(&self) -> Option<Action> {
        Some(action(LEAVE))
    }
}

impl Remote {
    /// Returns the meeting, if its tab is in front and shows the game.
    fn shown_meeting(&self, core: &Core) -> Option<&Meeting> {
        self.meeting.as_ref().filter(|meeting| meeting.tab == core.tab.id && core.tab.activity.shows_moves())
    }

    fn invitation(&self) -> Option<String> {
        self.meeting.as_ref()?.transport.invitation()
    }

    /// Returns none while the host is not yet listening or the guest not yet in; then whether that worked.
    pub fn opening_outcome(&self) -> Option<Result<(), String>> {
        match &self.meeting {
            Some(meeting) => (self.invitation().is_some() || meeting.link != Link::NotYet).then_some(Ok(())),
            None => Some(self.failure.clone().map_or(Ok(()), Err)),
        }
    }

    fn need_meeting(&self, _: &Core) -> Reply {
        self.meeting.as_ref().map(drop).ok_or("There is no network game. Host one, or join one, from the menu".into())
    }

    fn need_no_meeting(&self, core: &Core) -> Reply {
        match self.meeting {
            Some(ref meeting) if meeting.venue() == Venue::Lichess && !meeting.holds_board() => Ok(()),
            Some(_) => Err(format!("You are in a network game already. {} leaves it", core.label(LEAVE)).into()),
            None => Ok(()),
        }
    }

    fn need_invitation(&self, _: &Core) -> Reply {
        self.invitation().map(drop).ok_or("There is an invitation only while you wait for a guest".into())
    }

    /// There is an opponent who can be reached.
    fn need_opponent(&self, core: &Core) -> Reply {
        match &self.meeting {
            None => self.need_meeting(core),
            Some(Meeting { standing: None, .. }) => core.ensure_fair_play(Permission::Replaces),
            Some(meeting) if meeting.is_cut_off() => Err(play::LINK_IS_DOWN.into()),
            Some(_) => Ok(()),
        }
    }

    fn need_offer(&self, core: &Core) -> Reply {
        if self.open_challenge().is_some() {
            return Ok(());
        }
        self.need_opponent(core)?;
        self.open_offer().map(drop)
    }

    fn need_finished(&self, core: &Core) -> Reply {
        self.need_opponent(core)?;
        if self.meeting.as_ref().is_some_and(Meeting::holds_board) {
            Err("Finish this game first".into())
        } else {
            Ok(())
        }
    }
}
