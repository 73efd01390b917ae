//! Games over the network: invitations, the encrypted link and the protocol, which `docs/network.md` specifies.
//!
//! `Endpoint` and what it stands on own the sockets, threads and files. `Ledger` and `Referee` are pure.

mod address;
mod channel;
mod endpoint;
mod error;
mod guest;
mod host;
mod invitation;
mod journal;
mod ledger;
mod link;
mod message;
mod referee;
mod rejoin_token;
#[cfg(test)]
mod tests;

pub(crate) use address::Address;
pub(crate) use endpoint::Endpoint;
pub(crate) use invitation::Invitation;
pub(crate) use ledger::Ledger;
pub(crate) use link::LinkEvent;
#[cfg(any(test, fuzzing))]
pub(crate) use message::Rules;
pub(crate) use message::{Act, LONGEST_CHAT, LONGEST_NAME, MatchTerms, OfferKind, PeerMessage, Role, tidy};
#[cfg(test)]
use referee::Referee;
pub(crate) use referee::{News, Violation};
#[cfg(test)]
pub(crate) use tests::any_message;
