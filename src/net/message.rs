//! What the two programs say to each other, one JSON value to a frame.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::chess::{ByColor, Color};
use crate::game::TimeControl;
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
    /// The same, by the move that the player intends, in SAN. It needs the second rules.
    #[serde(rename = "claim_by")]
    ClaimBy(String),
    Chat(String),
    /// The host's: the side to move is out of time.
    Flag,
    /// The host's: the link is up, and the guest has every entry before this one.
    Resume,
    /// Stands for a request that the game had overtaken.
    Void,
}

impl Act {
    /// Whether it plays a move.
    pub(super) fn is_move(&self) -> bool {
        matches!(self, Act::Move(_) | Act::ClaimBy(_))
    }
}

/// An edition of the rules. Each program announces the newest that it knows, and the game is played under the older
/// of the two. The first release announces none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rules(u32);

impl Rules {
    pub const FIRST: Rules = Rules(1);
    /// Adds clocks with periods or no minutes, a claim by the intended move, and a draw on resigning to a side that
    /// cannot mate.
    pub const SECOND: Rules = Rules(2);
    pub const NEWEST: Rules = Rules::SECOND;
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::FIRST
    }
}

/// What the host lays down for the first game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchTerms {
    pub host: String,
    pub guest: String,
    pub host_color: Color,
    /// As it is typed: `10+5`.
    pub clock: Option<String>,
    #[serde(default)]
    pub rules: Rules,
}

impl MatchTerms {
    /// The terms for a guest who announced `guests_rules`. One who knows only the first gets a clock that it can read.
    pub fn new(
        host: &str,
        guest: &str,
        host_color: Color,
        clock: Option<TimeControl>,
        guests_rules: Rules,
    ) -> MatchTerms {
        let rules = guests_rules.clamp(Rules::FIRST, Rules::NEWEST);
        let clock = clock.map(|clock| if rules < Rules::SECOND { clock.simplified() } else { clock }.to_string());
        MatchTerms { host: host.into(), guest: tidy(guest, LONGEST_NAME), host_color, clock, rules }
    }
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
        #[serde(default)]
        rules: Rules,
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

impl PeerMessage {
    pub fn hello(name: &str, entries: usize) -> PeerMessage {
        PeerMessage::Hello { name: name.into(), entries, rules: Rules::NEWEST }
    }
}
