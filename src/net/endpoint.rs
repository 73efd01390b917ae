//! One player's end of the link, as the runtime holds it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::error::NetError;
use super::link::{Parting, PeerLink};
use super::{Address, Invitation, LinkEvent, PeerMessage, guest, host};

const LONGEST_GOODBYE: Duration = Duration::from_secs(1);

enum Outgoing {
    Message(PeerMessage),
    End(Parting),
}

/// No method waits on the network or the disk but `finish`. Dropped without `close`, it leaves a game in play to be
/// taken up again. In each constructor, `folder` holds the rejoin tokens and the journals.
pub(crate) struct Endpoint {
    link: Arc<PeerLink>,
    outgoing: Sender<Outgoing>,
    sender_thread: Option<JoinHandle<()>>,
}

impl Endpoint {
    pub fn host(address: Address, folder: PathBuf, report: impl Fn(LinkEvent) + Send + Sync + 'static) -> Endpoint {
        Endpoint::start(PeerLink::new(report), move |link| host::start(link, &address, &folder))
    }

    /// Takes up the newest interrupted game. It listens where it did before, except as far as `address` is given.
    pub fn rehost(address: Address, folder: PathBuf, report: impl Fn(LinkEvent) + Send + Sync + 'static) -> Endpoint {
        Endpoint::start(PeerLink::new(report), move |link| host::resume(link, &address, &folder))
    }

    /// `via` takes the place of the invitation's address, as far as it is given.
    pub fn join(
        invitation: Invitation,
        via: Address,
        folder: PathBuf,
        report: impl Fn(LinkEvent) + Send + Sync + 'static,
    ) -> Endpoint {
        Endpoint::start(PeerLink::new(report), move |link| guest::run(link, &invitation, &via, &folder))
    }

    fn start(
        link: Arc<PeerLink>,
        run: impl FnOnce(&Arc<PeerLink>) -> Result<(), NetError> + Send + 'static,
    ) -> Endpoint {
        let (running, sending, (outgoing, queue)) = (link.clone(), link.clone(), mpsc::channel());
        let work = move || match catch_unwind(AssertUnwindSafe(|| run(&running))) {
            Ok(outcome) => outcome.unwrap_or_else(|error| running.fail(error)),
            Err(_) => running.fail("An internal error stopped the network game"),
        };
        let sender_thread = thread::Builder::new()
            .name("net sender".into())
            .spawn(move || send_all(&sending, &queue))
            .and_then(|sender| thread::Builder::new().name("net".into()).spawn(work).map(|_| sender))
            .inspect_err(|error| link.fail(format!("Cannot start a thread: {error}")));
        Endpoint { link, outgoing, sender_thread: sender_thread.ok() }
    }

    pub fn send(&self, message: PeerMessage) {
        _ = self.outgoing.send(Outgoing::Message(message));
    }

    /// Says goodbye, which ends the game for good, and stops listening.
    pub fn close(&self) {
        _ = self.outgoing.send(Outgoing::End(Parting::Goodbye));
    }

    /// Waits until the journal is whole, and gives a goodbye a moment to arrive before the process ends.
    pub fn finish(mut self) {
        _ = self.outgoing.send(Outgoing::End(Parting::Interruption));
        if let Some(sender) = self.sender_thread.take() {
            _ = sender.join();
        }
        self.link.linger(LONGEST_GOODBYE);
    }
}

/// This has a thread of its own because each message waits for the disk.
fn send_all(link: &PeerLink, queue: &Receiver<Outgoing>) {
    let parting = loop {
        match queue.recv() {
            Ok(Outgoing::Message(message)) => link.send(message),
            Ok(Outgoing::End(parting)) => break parting,
            Err(_) => break Parting::Interruption,
        }
    };
    if let Some(bound) = link.close(parting) {
        host::wake(bound);
    }
}
