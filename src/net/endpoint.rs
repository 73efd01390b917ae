//! One player's end of the link, as the runtime holds it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::error::NetError;
use super::link::PeerLink;
use super::{Address, Invitation, LinkEvent, PeerMessage, guest, host};

const LONGEST_GOODBYE: Duration = Duration::from_secs(1);

/// No method waits on the network but `finish`. Dropping it says goodbye.
pub(crate) struct Endpoint(Arc<PeerLink>);

impl Endpoint {
    pub fn host(address: Address, report: impl Fn(LinkEvent) + Send + Sync + 'static) -> Endpoint {
        Endpoint::start(PeerLink::new(report), move |link| host::run(link, &address))
    }

    /// `via` takes the place of the invitation's address, as far as it is given. `folder` holds the rejoin tokens.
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
        let own = link.clone();
        let work = move || match catch_unwind(AssertUnwindSafe(|| run(&own))) {
            Ok(outcome) => outcome.unwrap_or_else(|error| own.fail(error)),
            Err(_) => own.fail("An internal error stopped the network game"),
        };
        if let Err(error) = thread::Builder::new().name("net".into()).spawn(work) {
            link.fail(format!("Cannot start a thread: {error}"));
        }
        Endpoint(link)
    }

    pub fn send(&self, message: PeerMessage) {
        self.0.send(message);
    }

    /// Says goodbye and stops listening. Nothing is reported after it.
    pub fn close(&self) {
        if let Some(bound) = self.0.close() {
            host::wake(bound);
        }
    }

    /// Closes, and gives the goodbye a moment to arrive before the process ends.
    pub fn finish(self) {
        self.close();
        self.0.linger(LONGEST_GOODBYE);
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.close();
    }
}
