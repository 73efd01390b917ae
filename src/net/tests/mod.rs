//! The ledger without sockets, and the sockets without a game.

mod ledger;
mod link;
mod peer;

pub(crate) use peer::any_message;
