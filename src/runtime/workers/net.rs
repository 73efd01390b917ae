//! Carries out the effects of `app::net`.

use super::Context;
use crate::app::net::{NetEffect, NetMsg};
use crate::net::Endpoint;
use crate::runtime::{Event, Session};

#[derive(Default)]
pub(super) struct Worker {
    /// Kept after it is closed, so that the program does not end before its goodbye has gone.
    endpoint: Option<Endpoint>,
}

impl Worker {
    pub fn run(&mut self, effect: NetEffect, context: &Context) {
        let reporter = |job| {
            let outbox = context.outbox.clone();
            move |event| outbox.send(NetMsg { job, event })
        };
        let folder = || context.folders.state.join("seats");
        match (effect, &self.endpoint) {
            (NetEffect::Host { job, address }, _) => {
                self.endpoint = Some(Endpoint::host(address, folder(), reporter(job)))
            }
            (NetEffect::Rehost { job, address }, _) => {
                self.endpoint = Some(Endpoint::rehost(address, folder(), reporter(job)));
            }
            (NetEffect::Join { job, invitation, via }, _) => {
                self.endpoint = Some(Endpoint::join(invitation, via, folder(), reporter(job)));
            }
            (NetEffect::Send(message), Some(endpoint)) => endpoint.send(message),
            (NetEffect::Close, Some(endpoint)) => endpoint.close(),
            (NetEffect::Send(_) | NetEffect::Close, None) => {}
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(endpoint) = self.endpoint.take() {
            endpoint.finish();
        }
    }
}

impl Session {
    /// Runs with no screen until the host is listening or the guest is in, so that a refusal can reach the shell.
    pub(crate) fn open_link(&mut self) -> Result<(), String> {
        let mut msg = None;
        loop {
            self.handle(msg);
            if let Some(outcome) = self.model.net.opening_outcome() {
                return outcome;
            }
            msg = match self.wait(None) {
                Some(Event::Msg(msg)) => Some(msg),
                Some(_) => return Err("Stopped before the link was made".into()),
                None => None,
            };
        }
    }
}
