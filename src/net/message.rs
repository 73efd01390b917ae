//! What the two programs say to each other, one JSON value to a frame.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::chess::{ByColor, Color};
use crate::text::printable;

/// In characters. With JSON's escapes, the longest message still fits a frame.
pub(crate) const LONGEST_CHAT: usize = 200;
pub(crate) const LONGEST_NAME: usize = 30;

/// A name or a line of chat as it is shown and stored, whoever typed it.
pub(crate) fn tidy(text: &str, longest: usize) -> String {
    printable(text).trim().chars().take(longest).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Host,
    Guest,
}

impl Not for Role {
    type Output = Role;

    fn not(self) -> Role {
        if self == Role::Host { Role::Guest } else { Role::Host }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OfferKind {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Act {
    /// In SAN.
    Move(String),
    Offer(OfferKind),
    Accept(OfferKind),
    Decline(OfferKind),
    Resign,
    /// A draw by repetition or by the fifty-move rule.
    Claim,
    Chat(String),
    /// The host's: the side to move is out of time.
    Flag,
    /// The host's: the link is up, and the guest has every entry before this one.
    Resume,
    /// Stands for a request that the game had overtaken.
    Void,
}

/// What the host lays down for the first game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchTerms {
    pub host: String,
    pub guest: String,
    pub host_color: Color,
    /// As it is typed: `10+5`.
    pub clock: Option<String>,
}

/// What each side has left, in milliseconds.
pub(super) type Times = ByColor<u32>;

/// One act in the numbered list that the host keeps for both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LedgerEntry {
    pub number: usize,
    pub by: Role,
    pub act: Act,
    /// By the host's clocks, after the act.
    pub times: Option<Times>,
}

/// Something that the guest asks the host to enter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GuestRequest {
    pub number: usize,
    /// The referee's step as the guest saw it.
    pub step: usize,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PeerMessage {
    /// The guest's first on each connection, with how many entries it has.
    Hello {
        name: String,
        entries: usize,
    },
    Terms(MatchTerms),
    /// To a guest who has no entries: so many were made before its hello, perhaps with an earlier run of it.
    Recap {
        entries: usize,
    },
    Request(GuestRequest),
    Entry(LedgerEntry),
    Bye,
}
