//! The link to the other player, which outlasts any one connection: heartbeats, the rate limit and the farewell.

use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, FrameWriter, PATIENCE};
use super::journal::{Journal, JournalLine};
use super::{Invitation, PeerMessage};

const HEARTBEAT: Duration = Duration::from_secs(2);
/// Fifty frames a second, after a burst of a hundred.
const FRAME_GAP: Duration = Duration::from_millis(20);
const BURST: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LinkEvent {
    Listening(Invitation),
    /// A new game is being hosted, but an interrupted one could still be taken up.
    InterruptedGameWaits,
    /// The messages that an earlier run kept of this game, for `Ledger::restore`. It comes before any connection.
    Restored(Vec<PeerMessage>),
    /// For the first time, or again.
    Connected,
    Received(PeerMessage),
    /// Nothing had been heard for `silence`. The guest's end is trying again.
    Lost {
        silence: Duration,
    },
    /// The link is over.
    Failed(String),
}

/// Why this end stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parting {
    /// The user has left.
    Goodbye,
    /// The program is ending for another reason, such as a signal. To the other end, the link has dropped.
    Interruption,
}

struct Connection {
    socket: Arc<TcpStream>,
    outgoing: Sender<PeerMessage>,
    last_heard: Instant,
}

#[derive(Default)]
struct LinkState {
    connection: Option<Connection>,
    listening: Option<SocketAddr>,
    is_closed: bool,
    /// Whether a caller who comes after the close is told that the game is over for good.
    has_said_goodbye: bool,
}

impl LinkState {
    /// The connection, unless a newer one than `socket` has taken over.
    fn connection_on(&mut self, socket: &Arc<TcpStream>) -> Option<&mut Connection> {
        self.connection.as_mut().filter(|connection| Arc::ptr_eq(&connection.socket, socket))
    }
}

/// Events are reported under the lock, so they arrive in the order that they happened.
pub(super) struct PeerLink {
    state: Mutex<LinkState>,
    changed: Condvar,
    /// It has a lock of its own, which is taken before the other.
    journal: Mutex<Option<Journal>>,
    listener: Box<dyn Fn(LinkEvent) + Send + Sync>,
}

impl PeerLink {
    pub fn new(listener: impl Fn(LinkEvent) + Send + Sync + 'static) -> Arc<PeerLink> {
        Arc::new(PeerLink {
            state: Mutex::default(),
            journal: Mutex::default(),
            changed: Condvar::new(),
            listener: Box::new(listener),
        })
    }

    fn lock(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn journal(&self) -> MutexGuard<'_, Option<Journal>> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps the game in `journal` from now on, and reports what it holds already.
    pub fn keep_in(&self, journal: Journal) {
        if !journal.messages.is_empty() {
            self.tell(LinkEvent::Restored(journal.messages.clone()));
        }
        let mut kept = self.journal();
        if !self.is_closed() {
            *kept = Some(journal);
        }
    }

    pub fn record(&self, line: JournalLine) {
        if let Some(journal) = &mut *self.journal() {
            journal.record(line);
        }
    }

    pub fn tell(&self, event: LinkEvent) {
        self.report(&mut self.lock(), event);
    }

    fn report(&self, state: &mut LinkState, event: LinkEvent) {
        let is_last = matches!(event, LinkEvent::Failed(_) | LinkEvent::Received(PeerMessage::Bye));
        if !state.is_closed {
            (self.listener)(event);
        }
        state.is_closed |= is_last;
    }

    pub fn fail(&self, reason: impl ToString) {
        self.tell(LinkEvent::Failed(reason.to_string()));
    }

    pub fn announce(&self, bound: SocketAddr, invitation: Invitation) {
        let mut state = self.lock();
        state.listening = Some(bound);
        self.report(&mut state, LinkEvent::Listening(invitation));
    }

    pub fn is_closed(&self) -> bool {
        self.lock().is_closed
    }

    /// With no connection it goes no further than the journal: the ledger sends it again after the next one.
    pub fn send(&self, message: PeerMessage) {
        self.record(JournalLine::Message(message.clone()));
        if let Some(connection) = &self.lock().connection {
            _ = connection.outgoing.send(message);
        }
    }

    /// Ends the link. With no game in play, an interruption is a goodbye too. Returns where a host is still listening.
    pub fn close(&self, parting: Parting) -> Option<SocketAddr> {
        let mut journal = self.journal();
        let is_goodbye = parting == Parting::Goodbye || !journal.as_ref().is_some_and(Journal::has_game_in_play);
        let mut state = self.lock();
        if let Some(journal) = journal.take()
            && is_goodbye
        {
            journal.end(state.connection.is_some() || state.is_closed);
        }
        (state.is_closed, state.has_said_goodbye) = (true, is_goodbye);
        match &state.connection {
            Some(connection) if is_goodbye => _ = connection.outgoing.send(PeerMessage::Bye),
            _ => self.hang_up(&mut state),
        }
        self.changed.notify_all();
        state.listening.take()
    }

    /// Sleeps for `span`, or until the link is closed.
    pub fn rest(&self, span: Duration) {
        drop(self.changed.wait_timeout_while(self.lock(), span, |state| !state.is_closed));
    }

    /// Waits up to `span` for the other end to take the goodbye and hang up.
    pub fn linger(&self, span: Duration) {
        drop(self.changed.wait_timeout_while(self.lock(), span, |state| state.connection.is_some()));
    }

    fn hang_up(&self, state: &mut LinkState) {
        if let Some(connection) = state.connection.take() {
            _ = connection.socket.shutdown(Shutdown::Both);
            self.report(state, LinkEvent::Lost { silence: connection.last_heard.elapsed() });
            self.changed.notify_all();
        }
    }

    /// Makes `channel` the connection, in place of any other, and reads it until it ends. True if a message came.
    pub fn serve(&self, Channel { socket, mut reader, writer }: Channel) -> bool {
        let (outgoing, queue) = mpsc::channel();
        if thread::Builder::new().spawn(move || write_all(writer, &queue)).is_err() {
            return false;
        }
        {
            let mut state = self.lock();
            if state.is_closed {
                if state.has_said_goodbye {
                    _ = outgoing.send(PeerMessage::Bye);
                }
                return false;
            }
            self.hang_up(&mut state);
            state.connection = Some(Connection { socket: socket.clone(), outgoing, last_heard: Instant::now() });
            self.report(&mut state, LinkEvent::Connected);
        }
        let (mut has_spoken, mut throttle) = (false, Throttle { due: Instant::now() });
        while let Ok(frame) = reader.read(Instant::now() + PATIENCE) {
            thread::sleep(throttle.delay(Instant::now()));
            let message = serde_json::from_slice(&frame).ok();
            if let Some(message) = &message
                && let Some(journal) = &mut *self.journal()
            {
                journal.record_received(message);
            }
            let mut state = self.lock();
            let Some(connection) = state.connection_on(&socket) else { break };
            connection.last_heard = Instant::now();
            if frame.is_empty() {
                continue;
            }
            has_spoken = true;
            let is_last = matches!(message, None | Some(PeerMessage::Bye));
            let unreadable = || LinkEvent::Failed("The other program sent a message that cannot be read".into());
            self.report(&mut state, message.map_or_else(unreadable, LinkEvent::Received));
            if is_last {
                break;
            }
        }
        let mut state = self.lock();
        if state.connection_on(&socket).is_some() {
            self.hang_up(&mut state);
        }
        has_spoken
    }
}

/// An empty frame is a heartbeat.
fn write_all(mut writer: FrameWriter, queue: &Receiver<PeerMessage>) {
    loop {
        let message = match queue.recv_timeout(HEARTBEAT) {
            Err(RecvTimeoutError::Disconnected) => break,
            message => message.ok(),
        };
        let frame = message.as_ref().map_or(Ok(Vec::new()), serde_json::to_vec);
        if !frame.is_ok_and(|frame| writer.write(&frame).is_ok()) {
            break;
        }
        // Closing both ways with a heartbeat still unread would reset the connection, and could lose the goodbye.
        if message == Some(PeerMessage::Bye) {
            return writer.shut(Shutdown::Write);
        }
    }
    writer.shut(Shutdown::Both);
}

/// A peer that sends too fast is read slowly, which loses nothing.
struct Throttle {
    due: Instant,
}

impl Throttle {
    fn delay(&mut self, now: Instant) -> Duration {
        self.due = self.due.max(now) + FRAME_GAP;
        self.due.saturating_duration_since(now + BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_a_flood_is_slowed() {
        let start = Instant::now();
        let (mut throttle, mut now) = (Throttle { due: start }, start);
        assert!((0..100).all(|_| throttle.delay(now).is_zero()));
        (0..500).for_each(|_| now += throttle.delay(now));
        assert_eq!(now - start, Duration::from_secs(10));
        assert!(throttle.delay(now + BURST).is_zero());
    }
}
