//! A game over the network. The ledger holds the game that both sides agree on, and the document mirrors it.

mod acts;
mod events;
mod guard;
mod mirror;
mod panel;
mod start;
#[cfg(test)]
mod tests;
mod words;

use std::time::Duration;

pub(super) use events::{deadline, settle, update};
pub(super) use guard::{ensure_users_move, forbids_help, intercept, intercept_move, judges_time, permits, stops_clock};
pub(super) use panel::{hints, panels};
pub(crate) use start::{Hosting, Joining, host, join, rehost};
#[cfg(test)]
pub(crate) use tests::any_reply;

use super::commands::commands;
use super::document::{Revision, SaveTicket};
use super::{JobId, Key, Model};
use crate::net::{Address, Invitation, Ledger, LinkEvent, PeerMessage, Role};

#[derive(Default)]
pub(crate) struct Net {
    meeting: Option<Meeting>,
    /// What the forms held last, so that a failure costs no typing.
    hosting: Hosting,
    joining: Option<Joining>,
    /// Why the last meeting broke off.
    failure: Option<String>,
}

/// From hosting or joining until someone leaves: one game, or several.
struct Meeting {
    job: JobId,
    role: Role,
    link: Link,
    /// The host's, once it is listening.
    invitation: Option<Invitation>,
    /// None until the two sides have met.
    ledger: Option<Ledger>,
    /// The sheet that shows the game.
    sheet: Option<SaveTicket>,
    /// What was on the board when the user agreed to give it up.
    given_up: Revision,
    chat: Vec<(Role, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    NotYet,
    Up,
    Down { since: Duration },
}

#[derive(Debug)]
pub(crate) struct NetMsg {
    pub job: JobId,
    pub event: LinkEvent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NetEffect {
    Host {
        job: JobId,
        address: Address,
    },
    Rehost {
        job: JobId,
        address: Address,
    },
    Join {
        job: JobId,
        invitation: Invitation,
        via: Address,
    },
    Send(PeerMessage),
    /// Says goodbye.
    Close,
}

commands! { COMMANDS;
    Network {
        HOST "host" "Host a game over the network" Game [] guard::need_no_meeting => start::ask_to_host;
        JOIN "join" "Join a game with an invitation" Game [] guard::need_no_meeting => start::ask_to_join;
        REHOST "rehost" "Take up an interrupted game as its host" Game [] guard::need_no_meeting => start::ask_to_rehost;
        INVITATION "invitation" "Copy the invitation" Game [] guard::need_invitation => start::copy_invitation;
        CHAT "chat" "Chat with your opponent" Game [Key::Char('T')] guard::need_opponent => acts::chat;
        ACCEPT "accept" "Accept the offer" Game [] guard::need_offer => acts::accept;
        DECLINE "decline" "Decline the offer" Game [] guard::need_offer => acts::decline;
        REMATCH "rematch" "Offer a rematch" Game [] guard::need_finished => acts::rematch;
        LEAVE "leave" "Leave the network game" Game [] guard::need_meeting => acts::leave;
    }
}

impl Net {
    fn ledger(&self) -> Option<&Ledger> {
        self.meeting.as_ref()?.ledger.as_ref()
    }

    fn ledger_mut(&mut self) -> Option<&mut Ledger> {
        self.meeting.as_mut()?.ledger.as_mut()
    }

    /// The ledger, while a game is being played.
    fn playing(&self) -> Option<&Ledger> {
        self.ledger().filter(|ledger| !ledger.referee().is_over())
    }

    /// The invitation, while nobody has taken it up.
    fn open_invitation(&self) -> Option<Invitation> {
        self.meeting.as_ref().filter(|meeting| meeting.ledger.is_none())?.invitation
    }

    /// Whether the board is spoken for: a game is on, or about to start.
    fn holds_board(&self) -> bool {
        self.meeting.is_some() && self.ledger().is_none_or(|ledger| !ledger.referee().is_over())
    }

    /// Whether each line is the user's own, and the line with its speaker.
    fn chat(&self) -> impl DoubleEndedIterator<Item = (bool, String)> {
        let lines = self.meeting.iter().flat_map(|meeting| &meeting.chat);
        lines.filter_map(|(by, text)| {
            self.ledger().map(|ledger| (*by == ledger.role, format!("{}: {text}", ledger.referee().name(*by))))
        })
    }

    fn is_linked(&self) -> bool {
        self.meeting.as_ref().is_some_and(|meeting| meeting.link == Link::Up)
    }

    /// None while the host is not yet listening or the guest not yet in; then whether that worked.
    pub fn opening_outcome(&self) -> Option<Result<(), String>> {
        match &self.meeting {
            Some(meeting) => (meeting.invitation.is_some() || meeting.link != Link::NotYet).then_some(Ok(())),
            None => Some(self.failure.clone().map_or(Ok(()), Err)),
        }
    }
}

/// Ends the meeting. Whatever is on the board stays, as an ordinary game.
fn part(model: &mut Model) {
    if model.net.playing().is_some() {
        mirror::release(model);
        // The moves keep their times. A clock that ran on would flag someone who is no longer playing.
        model.document.sheet_mut().clock = None;
    }
    model.net.meeting = None;
    model.emit(NetEffect::Close);
}
