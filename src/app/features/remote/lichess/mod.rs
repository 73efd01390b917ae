//! Playing on Lichess: the login, the lobby, and the transport that carries a game from there.

mod commands;
mod forms;
pub(crate) mod jobs;
mod keeping;
mod lobby;
mod login;
mod menus;
mod pairing;
mod record;
#[cfg(test)]
mod tests;
mod token_prompt;
mod transport;

pub(super) use commands::{ABORT, ONGOING, commands};
pub(super) use lobby::Lobby;
pub(super) use transport::LichessTransport;
