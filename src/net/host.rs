//! The host's end: listening, and deciding who gets in.

use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::address::{Address, advertised, loopback};
use super::channel::{Channel, PATIENCE};
use super::error::NetError;
use super::invitation::{Invitation, Secret, random_secret};
use super::journal::{Journal, JournalLine};
use super::link::PeerLink;
use super::rejoin_token::remove_old_files;
use super::{LinkEvent, Role};

pub(super) const MOST_HANDSHAKES: usize = 32;
pub(super) const WELCOME: &[u8] = b"welcome";
const TAKEN: &[u8] = b"taken";
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

struct Caller {
    ip: IpAddr,
    socket: Arc<TcpStream>,
}

#[derive(Default)]
struct Admissions {
    /// Those whose handshake is under way, oldest first.
    callers: Vec<Caller>,
    guest: Option<AdmittedGuest>,
}

struct AdmittedGuest {
    /// What tells the guest's program from another with the same invitation.
    token: Vec<u8>,
    /// Admissions, less those that ended without a word. At none, the game never began and another guest may join.
    visits: usize,
}

impl Admissions {
    /// When full it drops the oldest call from the busiest address, so silent callers cannot keep the guest out.
    fn receive(&mut self, caller: Caller) {
        let calls_from = |ip| self.callers.iter().filter(|caller| caller.ip == ip).count();
        if self.callers.len() >= MOST_HANDSHAKES
            && let Some(oldest) = (0..self.callers.len()).rev().max_by_key(|&at| calls_from(self.callers[at].ip))
        {
            _ = self.callers.remove(oldest).socket.shutdown(Shutdown::Both);
        }
        self.callers.push(caller);
    }

    fn admit(&mut self, token: Vec<u8>) -> bool {
        let guest = self.guest.get_or_insert_with(|| AdmittedGuest { token: token.clone(), visits: 0 });
        guest.visits += usize::from(guest.token == token);
        guest.token == token
    }

    fn forget_visit(&mut self) {
        self.guest.take_if(|guest| {
            guest.visits -= 1;
            guest.visits == 0
        });
    }
}

fn lock(admissions: &Mutex<Admissions>) -> MutexGuard<'_, Admissions> {
    admissions.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hosts a new game until the link is closed.
pub(super) fn start(link: &Arc<PeerLink>, address: &Address, folder: &Path) -> Result<(), NetError> {
    let (listener, secret) = (bind(address.to_listen_on()?)?, random_secret()?);
    remove_old_files(folder);
    if Journal::of_interrupted_host(folder).is_some() {
        link.tell(LinkEvent::InterruptedGameWaits);
    }
    listen(link, &listener, secret, Journal::open(folder, &secret, Role::Host))
}

/// Hosts the newest interrupted game, under the same invitation and for the same guest.
pub(super) fn resume(link: &Arc<PeerLink>, address: &Address, folder: &Path) -> Result<(), NetError> {
    let journal = Journal::of_interrupted_host(folder).ok_or(NetError::NothingToResume)?;
    let (earlier, secret) = journal.listening.ok_or(NetError::NothingToResume)?;
    listen(link, &bind(address.in_place_of(earlier)?)?, secret, journal)
}

fn bind(address: SocketAddr) -> Result<TcpListener, NetError> {
    TcpListener::bind(address).map_err(|error| NetError::Listen(address, error))
}

fn listen(link: &Arc<PeerLink>, listener: &TcpListener, secret: Secret, mut journal: Journal) -> Result<(), NetError> {
    let bound = listener.local_addr()?;
    let guest = journal.guest.clone().map(|token| AdmittedGuest { token, visits: 1 });
    let admissions = Arc::new(Mutex::new(Admissions { callers: Vec::new(), guest }));
    journal.record(JournalLine::Listening { address: bound, secret });
    link.keep_in(journal);
    link.announce(bound, Invitation { address: advertised(bound), secret });
    while !link.is_closed() {
        let Ok((socket, from)) = listener.accept() else {
            link.rest(PAUSE_AFTER_ERROR);
            continue;
        };
        let (socket, link, admissions) = (Arc::new(socket), link.clone(), admissions.clone());
        lock(&admissions).receive(Caller { ip: from.ip(), socket: socket.clone() });
        _ = thread::Builder::new().spawn(move || answer(&link, &admissions, &socket, &secret));
    }
    Ok(())
}

/// Whatever goes wrong here is the caller's affair: the game hears nothing of it.
fn answer(link: &PeerLink, admissions: &Mutex<Admissions>, socket: &Arc<TcpStream>, secret: &Secret) {
    let deadline = Instant::now() + PATIENCE;
    let shaken = Channel::respond(socket.clone(), secret, deadline)
        .and_then(|mut channel| Ok((channel.reader.read(deadline)?, channel)));
    lock(admissions).callers.retain(|caller| !Arc::ptr_eq(&caller.socket, socket));
    let Ok((token, mut channel)) = shaken else { return };
    if !lock(admissions).admit(token.clone()) {
        _ = channel.writer.write(TAKEN);
        return;
    }
    link.record(JournalLine::Guest(token));
    if channel.writer.write(WELCOME).is_err() || !link.serve(channel) {
        lock(admissions).forget_visit();
    }
}

/// Nothing but a call ends `accept`.
pub(super) fn wake(bound: SocketAddr) {
    let ip = if bound.ip().is_unspecified() { loopback(bound) } else { bound.ip() };
    _ = thread::Builder::new().spawn(move || TcpStream::connect_timeout(&SocketAddr::new(ip, bound.port()), PATIENCE));
}
