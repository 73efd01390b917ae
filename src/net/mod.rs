//! Games over the network: invitations, the encrypted link and the protocol, which `docs/network.md` specifies.
//!
//! `Endpoint` and what it stands on own the sockets and threads. `Ledger` and `Table` are pure.

mod address;
mod channel;
mod endpoint;
mod error;
mod guest;
mod host;
mod invitation;
mod ledger;
mod line;
mod message;
mod seat;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use address::Address;
pub(crate) use endpoint::Endpoint;
pub(crate) use invitation::Invitation;
pub(crate) use ledger::Ledger;
pub(crate) use line::LinkEvent;
pub(crate) use message::{Act, LONGEST_CHAT, LONGEST_NAME, Message, Offer, Role, Terms, tidy};
pub(crate) use table::{Fault, News, Table};
#[cfg(test)]
pub(crate) use tests::any_message;
