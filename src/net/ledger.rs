//! Keeping two referees in step over a link that may drop.
//!
//! The host puts every act in one numbered order. The guest's acts are numbered requests, each of which gets exactly
//! one entry. Both ends send again whatever may be missing and skip any number but the next, so nothing is lost or
//! doubled.

use std::collections::VecDeque;
use std::time::Duration;

use super::message::{Act, GuestRequest, LONGEST_CHAT, LedgerEntry, MatchTerms, PeerMessage, Role, Rules, Times, tidy};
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
    /// How many entries the guest must take on trust, because it joined again with no journal of them.
    recap: usize,
    /// How many entries the host has sent to this run of the guest. Any others come from the guest's journal, and the
    /// host must still repeat them.
    heard: usize,
}

impl Ledger {
    pub fn new(role: Role, terms: MatchTerms) -> Result<Ledger, Violation> {
        let (entries, answered, pending, outgoing, recap, heard) = Default::default();
        Ok(Ledger { role, referee: Referee::new(&terms)?, terms, entries, answered, pending, outgoing, recap, heard })
    }

    /// The ledger of an earlier run, from the messages that its journal kept.
    pub fn restore(role: Role, messages: &[PeerMessage]) -> Result<Ledger, Violation> {
        let Some(PeerMessage::Terms(terms)) = messages.first() else {
            return Err(Violation::Breach("It has no terms"));
        };
        let mut ledger = Ledger::new(role, terms.clone())?;
        for message in messages {
            match message {
                PeerMessage::Recap { entries } => ledger.recap = *entries,
                PeerMessage::Request(request) => ledger.pending.push_back((request.clone(), None)),
                PeerMessage::Entry(entry) if role == Role::Guest => _ = ledger.follow(entry.clone())?,
                PeerMessage::Entry(entry) => _ = ledger.append(entry.clone())?,
                _ => {}
            }
        }
        Ok(ledger)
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

    /// Every line of chat so far, with its speaker.
    pub fn chat(&self) -> impl Iterator<Item = (Role, String)> {
        self.entries.iter().filter_map(|entry| match &entry.act {
            Act::Chat(text) => Some((entry.by, tidy(text, LONGEST_CHAT))),
            _ => None,
        })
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
        self.outgoing.push(PeerMessage::hello(&self.terms.guest, self.heard));
        self.outgoing.extend(self.pending.iter().map(|(request, _)| PeerMessage::Request(request.clone())));
    }

    /// Who did what, if `message` brings anything new. An error is a breach by the other program.
    pub fn receive(&mut self, message: PeerMessage, clock: Option<Clock>) -> Result<Option<(Role, News)>, Violation> {
        match (self.role, message) {
            _ if self.entries.len() >= MOST_ENTRIES => Err(Violation::Breach("It has sent too many messages")),
            (Role::Host, PeerMessage::Hello { rules, .. }) if rules.max(Rules::FIRST) < self.terms.rules => {
                Err(Violation::Breach("It is an older Tabiya than the one that began this game"))
            }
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
            (Role::Guest, PeerMessage::Terms(terms)) if terms != self.terms => {
                Err(Violation::Breach("It has changed the terms of the game"))
            }
            (Role::Guest, PeerMessage::Recap { entries }) if self.heard == 0 => {
                if entries < self.entries.len() {
                    return Err(Violation::Breach("Its record of the game lacks moves that were played"));
                }
                if self.entries.is_empty() {
                    self.recap = entries;
                }
                Ok(None)
            }
            (Role::Guest, PeerMessage::Entry(entry)) if entry.number == self.heard => {
                let outcome = match self.entries.get(entry.number) {
                    Some(known) if *known == entry => None,
                    Some(_) => return Err(Violation::Breach("Its record of the game differs from yours")),
                    None => Some((entry.by, self.follow(entry)?)),
                };
                self.heard += 1;
                Ok(outcome)
            }
            (Role::Host, PeerMessage::Request(_)) | (Role::Guest, PeerMessage::Entry(_) | PeerMessage::Terms(_)) => {
                Ok(None)
            }
            _ => Err(Violation::Breach("It sent a message that is not its to send")),
        }
    }

    fn times_after(&self, act: &Act, clock: Option<Clock>) -> Option<Times> {
        let mut clock = clock?;
        if act.is_move() {
            clock.press(self.referee.game.end_position().turn(), Duration::ZERO);
        }
        Some(ByColor::from_fn(|color| clock.left(color, Duration::ZERO).as_millis().try_into().unwrap_or(u32::MAX)))
    }

    fn enter(&mut self, by: Role, act: Act, clock: Option<Clock>) -> Result<News, Violation> {
        let entry = LedgerEntry { number: self.entries.len(), by, times: self.times_after(&act, clock), act };
        let news = self.append(entry.clone())?;
        self.outgoing.push(PeerMessage::Entry(entry));
        Ok(news)
    }

    fn append(&mut self, entry: LedgerEntry) -> Result<News, Violation> {
        let news = self.referee.apply(entry.by, &entry.act, entry.times)?;
        self.answered += usize::from(entry.by == Role::Guest);
        self.entries.push(entry);
        Ok(news)
    }

    fn answer(
        &mut self,
        GuestRequest { step, act, .. }: GuestRequest,
        clock: Option<Clock>,
    ) -> Result<News, Violation> {
        let (is_move, is_overtaken) = (act.is_move(), step != self.referee.step);
        if is_overtaken && (is_move || matches!(act, Act::Accept(_))) {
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
                    Act::Move(_) | Act::ClaimBy(_) | Act::Accept(_) if !is_timely => entry.act == Act::Void,
                    Act::Move(_) | Act::ClaimBy(_) => entry.act == *act,
                    _ => entry.act == *act || entry.act == Act::Void,
                }
            };
            self.pending.pop_front().filter(is_faithful).ok_or(Violation::Breach("It misreported what you did"))?;
        }
        let news = self.append(entry)?;
        let is_shown_already = is_requested && news == News::Moved;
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
