//! Keeping two referees in step over a link that may drop.
//!
//! The host puts every act in one numbered order. The guest's acts are numbered requests, each of which gets exactly
//! one entry. Both ends send again whatever may be missing and skip any number but the next, so nothing is lost or
//! doubled.

use std::collections::VecDeque;
use std::time::Duration;

use super::message::{Act, GuestRequest, LedgerEntry, MatchTerms, PeerMessage, Role, Times};
use super::referee::{News, Referee, Violation};
use crate::chess::ByColor;
use crate::game::Clock;

/// Several times the longest game that the rules allow.
const MOST_ENTRIES: usize = 100_000;

pub(crate) struct Ledger {
    pub role: Role,
    terms: MatchTerms,
    /// As the entries leave it.
    referee: Referee,
    entries: Vec<LedgerEntry>,
    /// How many of the guest's requests have their entry.
    answered: usize,
    /// The guest's other requests, with its own reading of the clocks.
    pending: VecDeque<(GuestRequest, Option<Times>)>,
    outgoing: Vec<PeerMessage>,
    /// How many entries were there before this run of the guest, which must take them as it is told them.
    recap: usize,
}

impl Ledger {
    pub fn new(role: Role, terms: MatchTerms) -> Result<Ledger, Violation> {
        let (entries, answered, pending, outgoing, recap) = Default::default();
        Ok(Ledger { role, referee: Referee::new(&terms)?, terms, entries, answered, pending, outgoing, recap })
    }

    /// What both sides have agreed.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The game with the guest's move in it, while that is on its way: nobody waits to see their own move.
    pub fn shown(&self) -> Referee {
        let mut referee = self.referee.clone();
        for (GuestRequest { step, act, .. }, times) in &self.pending {
            if matches!(act, Act::Move(_)) && *step == referee.step {
                _ = referee.apply(self.role, act, *times);
            }
        }
        referee
    }

    /// Whether the newest entry is old news, told to a guest who has come back.
    pub fn is_recapping(&self) -> bool {
        (1..=self.recap).contains(&self.entries.len())
    }

    pub fn take_outgoing(&mut self) -> Vec<PeerMessage> {
        std::mem::take(&mut self.outgoing)
    }

    /// An act of this side's; `clock` is stopped at the present. None if the news must come from the host.
    pub fn act(&mut self, act: Act, clock: Option<Clock>) -> Result<Option<News>, Violation> {
        if self.role == Role::Host {
            return self.enter(Role::Host, act, clock).map(Some);
        }
        if matches!(act, Act::Offer(_)) && self.pending.iter().any(|(request, _)| request.act == act) {
            return Err(Violation::Asked);
        }
        let (mut trial, times) = (self.shown(), self.times_after(&act, clock));
        let request = GuestRequest { number: self.answered + self.pending.len(), step: trial.step, act };
        let news = trial.apply(Role::Guest, &request.act, times)?;
        self.outgoing.push(PeerMessage::Request(request.clone()));
        self.pending.push_back((request, times));
        Ok(Some(news).filter(|news| *news == News::Moved))
    }

    /// The guest's first words on a new connection.
    pub fn greet(&mut self) {
        self.outgoing.push(PeerMessage::Hello { name: self.terms.guest.clone(), entries: self.entries.len() });
        self.outgoing.extend(self.pending.iter().map(|(request, _)| PeerMessage::Request(request.clone())));
    }

    /// Who did what, if `message` brings anything new. An error is a breach by the other program.
    pub fn receive(&mut self, message: PeerMessage, clock: Option<Clock>) -> Result<Option<(Role, News)>, Violation> {
        match (self.role, message) {
            _ if self.entries.len() >= MOST_ENTRIES => Err(Violation::Breach("It has sent too many messages")),
            (Role::Host, PeerMessage::Hello { entries, .. }) => {
                let missed =
                    self.entries.get(entries..).ok_or(Violation::Breach("It has entries that were never made"))?;
                self.outgoing.push(PeerMessage::Terms(self.terms.clone()));
                self.outgoing.extend(
                    (entries == 0 && !missed.is_empty()).then_some(PeerMessage::Recap { entries: missed.len() }),
                );
                self.outgoing.extend(missed.iter().cloned().map(PeerMessage::Entry));
                Ok(Some((Role::Host, self.enter(Role::Host, Act::Resume, clock)?)))
            }
            (Role::Host, PeerMessage::Request(request)) if request.number == self.answered => {
                Ok(Some((Role::Guest, self.answer(request, clock)?)))
            }
            (Role::Guest, PeerMessage::Recap { entries }) if self.entries.is_empty() => {
                self.recap = entries;
                Ok(None)
            }
            (Role::Guest, PeerMessage::Entry(entry)) if entry.number == self.entries.len() => {
                Ok(Some((entry.by, self.follow(entry)?)))
            }
            (Role::Host, PeerMessage::Request(_)) | (Role::Guest, PeerMessage::Entry(_) | PeerMessage::Terms(_)) => {
                Ok(None)
            }
            _ => Err(Violation::Breach("It sent a message that is not its to send")),
        }
    }

    fn times_after(&self, act: &Act, clock: Option<Clock>) -> Option<Times> {
        let mut clock = clock?;
        if let Act::Move(_) = act {
            clock.press(self.referee.game.end_position().turn(), Duration::ZERO);
        }
        Some(ByColor::from_fn(|color| clock.left(color, Duration::ZERO).as_millis().try_into().unwrap_or(u32::MAX)))
    }

    fn enter(&mut self, by: Role, act: Act, clock: Option<Clock>) -> Result<News, Violation> {
        let entry = LedgerEntry { number: self.entries.len(), by, times: self.times_after(&act, clock), act };
        let news = self.referee.apply(by, &entry.act, entry.times)?;
        self.outgoing.push(PeerMessage::Entry(entry.clone()));
        self.entries.push(entry);
        Ok(news)
    }

    fn answer(
        &mut self,
        GuestRequest { step, act, .. }: GuestRequest,
        clock: Option<Clock>,
    ) -> Result<News, Violation> {
        self.answered += 1;
        let (is_move, is_overtaken) = (matches!(act, Act::Move(_)), step != self.referee.step);
        if is_overtaken && matches!(act, Act::Move(_) | Act::Accept(_)) {
            return self.enter(Role::Guest, Act::Void, clock);
        }
        match self.enter(Role::Guest, act, clock) {
            Err(violation) if !is_move && !matches!(violation, Violation::Breach(_)) => {
                self.enter(Role::Guest, Act::Void, clock)
            }
            outcome => outcome,
        }
    }

    /// The host can enter nothing in the guest's name that the guest did not ask for, nor refuse a timely move.
    fn follow(&mut self, entry: LedgerEntry) -> Result<News, Violation> {
        let is_requested = entry.by == Role::Guest && entry.number >= self.recap;
        if is_requested {
            let is_faithful = |(GuestRequest { step, act, .. }, _): &(GuestRequest, _)| {
                let is_timely = *step == self.referee.step;
                match act {
                    Act::Move(_) | Act::Accept(_) if !is_timely => entry.act == Act::Void,
                    Act::Move(_) => entry.act == *act,
                    _ => entry.act == *act || entry.act == Act::Void,
                }
            };
            self.pending.pop_front().filter(is_faithful).ok_or(Violation::Breach("It misreported what you did"))?;
        }
        self.answered += usize::from(entry.by == Role::Guest);
        let news = self.referee.apply(entry.by, &entry.act, entry.times)?;
        let is_shown_already = is_requested && news == News::Moved;
        self.entries.push(entry);
        Ok(if is_shown_already { News::Confirmed } else { news })
    }
}

#[cfg(test)]
impl Ledger {
    /// The numbers of the next entry and the next request, and the guest's oldest request that has no entry.
    pub(super) fn expects(&self) -> (usize, usize, Option<&GuestRequest>) {
        (self.entries.len(), self.answered, self.pending.front().map(|(request, _)| request))
    }
}
