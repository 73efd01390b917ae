//! The ledger without sockets, and the sockets without a game.

mod journal;
mod ledger;
mod link;
mod peer;
mod restoring;
mod rules;

pub(crate) use peer::any_message;
