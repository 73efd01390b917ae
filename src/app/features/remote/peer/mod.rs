//! The transport to another copy of Tabiya. It turns acts and events into entries of the ledger that both keep.

mod forms;

pub(super) use forms::{COLORS, Forms};
pub(crate) use forms::{Hosting, Joining};

use super::panel::choices;
use super::transport::{Player, RemoteAct, RemoteEvent, Standing, Transport, Venue};
use super::{REHOST, Remote};
use crate::app::core::{Core, Job, Pending, Refused, command};
use crate::app::widgets::{Row, Tone, paragraph};
use crate::chess::Color;
use crate::game::Clock;
use crate::net::{Act, Address, Invitation, Ledger, LinkEvent, MatchTerms, News, PeerMessage, Role, Violation};

/// Holds the link open, and reports what happens on it. Cancelling it says goodbye.
#[derive(Clone)]
pub(crate) enum OpenLink {
    Host(Address),
    /// Takes up the newest game that was interrupted while this user hosted it.
    Rehost(Address),
    Join {
        invitation: Invitation,
        via: Address,
    },
}

impl Job for OpenLink {
    type Progress = LinkEvent;
    type Answer = ();
}

#[derive(Clone)]
pub(crate) struct SendToPeer(pub PeerMessage);

impl Job for SendToPeer {
    type Progress = ();
    type Answer = ();
}

pub(super) struct PeerTransport {
    _link: Pending,
    pub role: Role,
    /// The user's name and, for a host, the terms to lay down.
    wishes: Hosting,
    /// The host's, once it is listening.
    invitation: Option<Invitation>,
    /// There is none until the two sides have met.
    pub ledger: Option<Ledger>,
    /// The game has been started or resumed over the present connection.
    pub is_linked: bool,
}

impl Remote {
    fn open_link(&mut self, core: &mut Core, job: OpenLink, wishes: Hosting) {
        let role = if let OpenLink::Join { .. } = job { Role::Guest } else { Role::Host };
        let link = core.start_watched(
            job,
            |remote: &mut Remote, core, event| {
                remote.feed(core, |peer: &mut PeerTransport, core, clock| peer.on_link_event(core, event, clock))
            },
            |remote, core, outcome| remote.hear(core, outcome.err().map(RemoteEvent::Broken).into_iter().collect()),
        );
        self.meet(core, PeerTransport { _link: link, role, wishes, invitation: None, ledger: None, is_linked: false });
    }
}

impl PeerTransport {
    fn player(&self, role: Role) -> Player {
        if role == self.role { Player::User } else { Player::Opponent }
    }

    fn on_link_event(&mut self, core: &mut Core, event: LinkEvent, clock: Option<Clock>) -> Vec<RemoteEvent> {
        let mut events = Vec::new();
        match event {
            LinkEvent::Listening(invitation) => self.invitation = Some(invitation),
            LinkEvent::InterruptedGameWaits => {
                let [leave, rehost] = [command::LEAVE, REHOST].map(|command| core.label(command));
                let words = format!("An interrupted game is waiting: {leave} and then {rehost} take it up");
                events.push(RemoteEvent::Notice(words));
            }
            LinkEvent::Restored(messages) => events = self.restore(&messages),
            LinkEvent::Connected if self.role == Role::Host => {}
            LinkEvent::Connected => match &mut self.ledger {
                Some(ledger) => ledger.greet(),
                None => {
                    core.send_off(SendToPeer(PeerMessage::hello(&self.wishes.name, 0)));
                    events.push(RemoteEvent::Notice("Connected. Waiting for the host to start the game".into()));
                }
            },
            // A host goes on waiting if somebody comes and goes without a word.
            LinkEvent::Lost { .. } if self.ledger.is_none() && self.role == Role::Host => {}
            LinkEvent::Lost { silence } => {
                self.is_linked = false;
                // The host's clock ran for the guest until the host noticed that the link was dead.
                let refund = self.ledger.as_ref().map(|ledger| (ledger.referee().color(Role::Guest), silence));
                events.push(RemoteEvent::LinkLost { refund });
            }
            LinkEvent::Failed(reason) => events.push(RemoteEvent::Broken(reason)),
            LinkEvent::Received(PeerMessage::Bye) => events.push(RemoteEvent::OpponentLeft),
            LinkEvent::Received(message) => {
                if let Err(violation) = self.receive(core, message, clock, &mut events) {
                    events.push(RemoteEvent::Broken(format!("The other program broke the rules. {violation}")));
                }
            }
        }
        self.send_outgoing(core);
        events
    }

    /// Puts the game back as an earlier run left it.
    fn restore(&mut self, messages: &[PeerMessage]) -> Vec<RemoteEvent> {
        let ledger = match Ledger::restore(self.role, messages) {
            Ok(ledger) => ledger,
            Err(fault) => return vec![RemoteEvent::Broken(format!("The record of this game is damaged. {fault}"))],
        };
        let mut events = vec![RemoteEvent::NewGame];
        events.extend(ledger.chat().map(|(by, text)| RemoteEvent::Recalled(self.player(by), News::Chat(text))));
        if self.role == Role::Host {
            events.push(RemoteEvent::LinkLost { refund: None });
        }
        events.push(RemoteEvent::Notice("The game is as you left it. It goes on when the link is back".into()));
        self.ledger = Some(ledger);
        events
    }

    fn receive(
        &mut self,
        core: &mut Core,
        message: PeerMessage,
        clock: Option<Clock>,
        events: &mut Vec<RemoteEvent>,
    ) -> Result<(), Violation> {
        // Each greeting has the whole ledger sent again.
        if self.is_linked && matches!(message, PeerMessage::Hello { .. }) {
            return Err(Violation::Breach("It said hello twice"));
        }
        if self.ledger.is_none()
            && let Some(terms) = self.terms_from(core, &message)
        {
            self.ledger = Some(Ledger::new(self.role, terms)?);
            events.push(RemoteEvent::NewGame);
        }
        let Some(ledger) = &mut self.ledger else { return Ok(()) };
        let Some((by, news)) = ledger.receive(message, clock)? else { return Ok(()) };
        if ledger.is_recapping() {
            events.push(RemoteEvent::Recalled(self.player(by), news));
            return Ok(());
        }
        let has_other_clock = self.role == Role::Host && ledger.referee().control != self.wishes.clock;
        let has_begun = news == News::Began;
        self.is_linked |= has_begun || news == News::Resumed;
        events.push(RemoteEvent::Happened(self.player(by), news));
        if has_begun && has_other_clock {
            events.push(RemoteEvent::Aside("Their older Tabiya cannot keep the clock that you chose".into()));
        }
        Ok(())
    }

    /// Returns the terms of the game, if `message` is the one that opens the ledger.
    fn terms_from(&self, core: &mut Core, message: &PeerMessage) -> Option<MatchTerms> {
        match (self.role, message) {
            (Role::Host, PeerMessage::Hello { name, rules, .. }) => {
                let color = self.wishes.color.unwrap_or_else(|| Color::ALL[core.dice.usize(..2)]);
                Some(MatchTerms::new(&self.wishes.name, name, color, self.wishes.clock, *rules))
            }
            (Role::Guest, PeerMessage::Terms(terms)) => Some(terms.clone()),
            _ => None,
        }
    }

    fn send_outgoing(&mut self, core: &mut Core) {
        for message in self.ledger.as_mut().map(Ledger::take_outgoing).unwrap_or_default() {
            core.send_off(SendToPeer(message));
        }
    }
}

impl Transport for PeerTransport {
    fn venue(&self) -> Venue {
        Venue::Peer
    }
    fn standing(&self) -> Option<Standing> {
        let ledger = self.ledger.as_ref()?;
        let shown = ledger.shown();
        Some(Standing {
            is_finished: ledger.referee().is_over(),
            own_color: shown.color(self.role),
            clock: shown.clock(),
            offer: shown.offer.map(|(by, offer)| (self.player(by), offer)),
            claiming_move: shown.claiming_move(self.role),
            game: shown.game.clone(),
            ending: shown.ending.clone(),
            names: shown.names.clone(),
            control: shown.control,
            is_clock_held: false,
            round: Some(shown.round),
        })
    }

    fn act(&mut self, core: &mut Core, act: RemoteAct, clock: Option<Clock>) -> Result<Vec<RemoteEvent>, Refused> {
        let Some(ledger) = &mut self.ledger else { return Ok(Vec::new()) };
        let act = match act {
            RemoteAct::Move(mv) => Act::Move(ledger.referee().game.end_position().san(mv)),
            RemoteAct::Draw => ledger.shown().draw_act(self.role),
            RemoteAct::Offer(offer) => Act::Offer(offer),
            RemoteAct::Accept(offer) => Act::Accept(offer),
            RemoteAct::Decline(offer) => Act::Decline(offer),
            RemoteAct::Resign => Act::Resign,
            RemoteAct::Abort | RemoteAct::ClaimWin | RemoteAct::ClaimDraw => {
                return Err("That is for games on Lichess".into());
            }
            RemoteAct::Chat(text) => Act::Chat(text),
            // Only the host keeps the time.
            RemoteAct::Flag if self.role == Role::Guest => return Ok(Vec::new()),
            RemoteAct::Flag => Act::Flag,
        };
        let news = ledger.act(act, clock)?;
        self.send_outgoing(core);
        Ok(vec![news.map_or(RemoteEvent::Notice("Sending".into()), |news| RemoteEvent::Happened(Player::User, news))])
    }

    fn waiting_rows(&self, core: &Core, width: usize) -> Vec<Row> {
        let Some(invitation) = self.invitation else {
            let doing = if self.role == Role::Host { "Opening a port" } else { "Connecting to the host" };
            return vec![Row::of(Tone::Plain, doing), choices(core, &[(command::LEAVE, "gives up")])];
        };
        let reach = if invitation.address.ip().is_loopback() { "Local only:" } else { "Listening on" };
        let mut rows = paragraph(Tone::Strong, "Waiting for your opponent.", width);
        rows.extend(paragraph(Tone::Plain, "Send them the invitation line, to run in their own terminal.", width));
        rows.extend(Some(Row::of(Tone::Strong, invitation.command_line())).filter(|line| line.width() <= width));
        rows.push(choices(core, &[(command::COPY, "copies the line")]));
        rows.extend(paragraph(Tone::Dim, &format!("{reach} {}", invitation.address), width));
        rows
    }

    fn reconnecting(&self) -> String {
        match (&self.ledger, self.role) {
            (Some(ledger), Role::Host) => {
                format!("Waiting for {}, whose invitation still works.", ledger.referee().name(Role::Guest))
            }
            _ => "Trying to reach the host.".into(),
        }
    }

    fn invitation(&self) -> Option<String> {
        if self.ledger.is_some() { None } else { self.invitation.map(|invitation| invitation.command_line()) }
    }
}
