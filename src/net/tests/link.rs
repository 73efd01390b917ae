//! A real host on loopback, and callers who do not behave.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::net::channel::Channel;
use crate::net::error::NetError;
use crate::net::guest::connect;
use crate::net::host::MOST_HANDSHAKES;
use crate::net::{Endpoint, Invitation, LinkEvent, PeerMessage};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Host {
    endpoint: Endpoint,
    events: Receiver<LinkEvent>,
    invitation: Invitation,
    _folder: tempfile::TempDir,
}

impl Host {
    fn new() -> Host {
        let (sender, events) = mpsc::channel();
        let folder = tempfile::TempDir::new().unwrap();
        let endpoint =
            Endpoint::host("127.0.0.1:0".parse().unwrap(), folder.path().into(), move |event| _ = sender.send(event));
        let Ok(LinkEvent::Listening(invitation)) = events.recv_timeout(PATIENCE) else { panic!("not listening") };
        Host { endpoint, events, invitation, _folder: folder }
    }

    fn next(&self) -> LinkEvent {
        self.events.recv_timeout(PATIENCE).unwrap()
    }

    fn call(&self, token: u8) -> Result<Channel, NetError> {
        connect(self.invitation.address, &self.invitation.secret, &[token; 16])
    }

    fn admit(&self, token: u8) -> Channel {
        let channel = self.call(token).unwrap();
        assert_eq!(self.next(), LinkEvent::Connected);
        channel
    }

    /// The next thing that the host hears of is this guest's hello.
    #[track_caller]
    fn hears(&self, guest: &mut Channel) {
        let hello = PeerMessage::hello("Bob", 0);
        guest.writer.write(&serde_json::to_vec(&hello).unwrap()).unwrap();
        assert_eq!(self.next(), LinkEvent::Received(hello));
    }
}

/// All that comes before the host hangs up.
fn last_words(mut socket: &TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let outcome = socket.read_to_end(&mut bytes);
    assert!(!outcome.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock), "the host never hung up");
    bytes
}

#[test]
fn strangers_and_a_second_guest_are_turned_away_unheard() {
    let host = Host::new();
    let mut guest = host.admit(1);
    host.hears(&mut guest);
    assert!(matches!(host.call(2), Err(NetError::Taken)));
    assert!(matches!(connect(host.invitation.address, &[7; 16], &[1; 16]), Err(NetError::WrongSecret)));
    let calls: [(&[u8], &[u8]); 3] =
        [(b"GET / HT", b""), (b"TABIYA\x00\x09", b"TABIYA\x00\x01"), (b"TABIYA\x00\x01\xff\xff", b"TABIYA\x00\x01")];
    for (sent, answer) in calls {
        let mut socket = TcpStream::connect(host.invitation.address).unwrap();
        socket.write_all(sent).unwrap();
        assert_eq!(last_words(&socket), answer);
    }
    host.hears(&mut guest);
}

#[test]
fn silent_callers_are_dropped_and_never_keep_the_guest_out() {
    let host = Host::new();
    let silent: Vec<TcpStream> =
        (0..2 * MOST_HANDSHAKES).map(|_| TcpStream::connect(host.invitation.address).unwrap()).collect();
    host.hears(&mut host.admit(1));
    silent.iter().for_each(|socket| assert_eq!(last_words(socket), b""));
}

#[test]
fn the_guest_takes_over_from_its_own_dead_connection() {
    let host = Host::new();
    let mut old = host.admit(1);
    host.hears(&mut old);
    let mut new = host.call(1).unwrap();
    assert!(matches!([host.next(), host.next()], [LinkEvent::Lost { .. }, LinkEvent::Connected]));
    host.hears(&mut new);
    last_words(&old.socket);
}

#[test]
fn the_place_is_kept_for_a_guest_who_has_spoken() {
    let host = Host::new();
    let mut guest = host.admit(1);
    host.hears(&mut guest);
    guest.socket.shutdown(Shutdown::Both).unwrap();
    assert!(matches!(host.next(), LinkEvent::Lost { .. }));
    assert!(matches!(host.call(2), Err(NetError::Taken)));
    host.admit(1);
}

#[test]
fn a_forged_or_oversized_frame_drops_the_link_and_nonsense_ends_it() {
    let host = Host::new();
    for bytes in [&b"\x00\x11seventeen bytes.."[..], b"\x08\x01"] {
        let guest = host.admit(1);
        (&*guest.socket).write_all(bytes).unwrap();
        assert!(matches!(host.next(), LinkEvent::Lost { .. }));
    }
    host.admit(1).writer.write(b"{\"dance\": 1}").unwrap();
    assert!(matches!(host.next(), LinkEvent::Failed(reason) if reason.contains("cannot be read")));
}

#[test]
fn an_idle_link_has_heartbeats_and_closing_says_goodbye() {
    let host = Host::new();
    let mut guest = host.admit(1);
    let mut read = || guest.reader.read(Instant::now() + PATIENCE).unwrap();
    assert_eq!(read(), b"");
    host.endpoint.close();
    assert_eq!(std::iter::repeat_with(read).find(|frame| !frame.is_empty()).unwrap(), b"\"bye\"");
}
