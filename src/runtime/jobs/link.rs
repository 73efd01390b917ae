//! The link to another copy of Tabiya.

use super::Workers;
use super::worker::Worker;
use crate::app::core::JobId;
use crate::app::features::remote::{OpenLink, SendToPeer};
use crate::net::Endpoint;

/// The endpoint is kept after it is closed, so that the program does not end before its goodbye has gone.
#[derive(Default)]
pub(super) struct Link(Option<(JobId, Endpoint)>);

impl Link {
    pub fn say_goodbye(&self) {
        if let Some((_, endpoint)) = &self.0 {
            endpoint.close();
        }
    }

    pub fn on_stop(&self, stopped: JobId) {
        if self.0.as_ref().is_some_and(|(job, _)| *job == stopped) {
            self.say_goodbye();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some((_, endpoint)) = self.0.take() {
            endpoint.finish();
        }
    }
}

pub(super) fn open(workers: &mut Workers, job: OpenLink, worker: Worker<OpenLink>) {
    let (id, folder) = (worker.id, worker.folders.state.join("seats"));
    let report = move |event| worker.report(event);
    let endpoint = match job {
        OpenLink::Host(address) => Endpoint::host(address, folder, report),
        OpenLink::Rehost(address) => Endpoint::rehost(address, folder, report),
        OpenLink::Join { invitation, via } => Endpoint::join(invitation, via, folder, report),
    };
    workers.link.0 = Some((id, endpoint));
}

pub(super) fn send(workers: &mut Workers, SendToPeer(message): SendToPeer, worker: Worker<SendToPeer>) {
    if let Some((_, endpoint)) = &workers.link.0 {
        endpoint.send(message);
    }
    worker.answer(Ok(()));
}
