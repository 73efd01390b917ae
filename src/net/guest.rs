//! The guest's end: connecting, and connecting again.

use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Role;
use super::address::Address;
use super::channel::{Channel, PATIENCE};
use super::error::NetError;
use super::host::WELCOME;
use super::invitation::{Invitation, Secret};
use super::journal::Journal;
use super::link::PeerLink;
use super::rejoin_token::RejoinToken;

const FIRST_RETRY: Duration = Duration::from_millis(200);
const SLOWEST_RETRY: Duration = Duration::from_secs(3);

pub(super) fn connect(address: SocketAddr, secret: &Secret, token: &Secret) -> Result<Channel, NetError> {
    let socket =
        TcpStream::connect_timeout(&address, PATIENCE).map_err(|error| NetError::Unreachable(address, error))?;
    let deadline = Instant::now() + PATIENCE;
    let mut channel = Channel::initiate(Arc::new(socket), secret, deadline)?;
    channel.writer.write(token)?;
    if channel.reader.read(deadline)? == WELCOME { Ok(channel) } else { Err(NetError::Taken) }
}

/// Only the first attempt can fail. Later refusals are not authenticated, so they cannot end a game.
pub(super) fn run(link: &PeerLink, invitation: &Invitation, via: &Address, folder: &Path) -> Result<(), NetError> {
    let (address, token) = (via.to_reach(invitation.address)?, RejoinToken::take(folder, invitation)?);
    let channel = connect(address, &invitation.secret, &token.secret)?;
    link.keep_in(Journal::open(folder, &invitation.secret, Role::Guest));
    link.serve(channel);
    let mut pause = FIRST_RETRY;
    loop {
        link.rest(pause);
        if link.is_closed() {
            return Ok(());
        }
        let has_worked = connect(address, &invitation.secret, &token.secret).is_ok_and(|channel| link.serve(channel));
        pause = if has_worked { FIRST_RETRY } else { SLOWEST_RETRY.min(pause * 2) };
    }
}
