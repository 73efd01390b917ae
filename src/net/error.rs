//! Why a game could not be hosted or joined.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use super::channel::VERSION;

#[derive(Debug, thiserror::Error)]
pub(super) enum NetError {
    #[error("Cannot find the address of {0}")]
    UnknownName(String),
    #[error("Cannot listen on {0}: {reason}", reason = why_not_listening(.1))]
    Listen(SocketAddr, io::Error),
    #[error("Cannot reach the host at {0}: {reason}", reason = why_unreachable(.1))]
    Unreachable(SocketAddr, io::Error),
    #[error("The program at that address is not a Tabiya host")]
    Stranger,
    #[error(
        "The host speaks version {0} of the protocol, and this Tabiya version {VERSION}. Update {older}",
        older = if *.0 < VERSION { "the host's Tabiya" } else { "this one" }
    )]
    WrongVersion(u16),
    #[error("The host refused the invitation: its secret is wrong. Ask for the current one")]
    WrongSecret,
    #[error("That game has its two players already")]
    Taken,
    #[error("No interrupted game is waiting to be hosted again")]
    NothingToResume,
    #[error("The connection failed: {reason}", reason = why_broken(.0))]
    Broken(#[from] io::Error),
    #[error("The encrypted link failed: {0}")]
    Noise(snow::Error),
    #[error("The system has no random numbers to give: {0}")]
    NoRandomness(getrandom::Error),
}

impl From<snow::Error> for NetError {
    fn from(error: snow::Error) -> NetError {
        NetError::Noise(error)
    }
}

fn why_not_listening(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => "the port is in use. Choose another, or 0 for any free port".into(),
        ErrorKind::AddrNotAvailable => "that is not an address of this computer".into(),
        ErrorKind::PermissionDenied => "that port is not allowed. Choose one above 1023".into(),
        _ => error.to_string(),
    }
}

fn why_unreachable(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => "nothing is listening there. Is the host still waiting?".into(),
        ErrorKind::TimedOut | ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable => {
            "no answer. From another network, or through a firewall, use an SSH tunnel".into()
        }
        _ => error.to_string(),
    }
}

fn why_broken(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => "the other end did not answer in time".into(),
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => {
            "the other end closed it. Is the host still waiting?".into()
        }
        _ => error.to_string(),
    }
}
