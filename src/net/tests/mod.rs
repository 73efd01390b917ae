//! The ledger without sockets, and the sockets without a game.

mod ledger;
mod link;
