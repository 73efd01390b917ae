//! Making a request: in turn with the others, never during a wait that the site has asked for, and with the token
//! only where that may go.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::http::{Method, Request};

use super::address::{BaseAddress, Service};
use super::response::{Interrupter, Response, transport_fault};
use super::{Account, OnlineError, Sites, Token, route};
use crate::storage::{Disk, Folders};

const WAIT_AFTER_429: Duration = Duration::from_secs(60);
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

pub(super) type Fields = Vec<(&'static str, String)>;

/// As a query or a form has them.
pub(super) fn encoded(fields: &Fields) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let pair = |(name, value): &(&str, String)| format!("{name}={}", utf8_percent_encode(value, RESERVED));
    fields.iter().map(pair).collect::<Vec<_>>().join("&")
}

#[derive(Clone)]
pub(super) enum Credentials {
    Anonymous,
    /// What is public is had without the token, if there is none or Lichess does not take it.
    IfLoggedIn,
    Stored,
    Given(Token),
    /// No token, but the form holds what is as good as one.
    InForm,
}

pub(super) struct Call {
    pub service: Service,
    pub method: Method,
    pub path: String,
    /// The query of a GET, and otherwise the form.
    pub fields: Fields,
    pub headers: Fields,
    pub credentials: Credentials,
    /// Completes "Lichess has no ...".
    pub subject: String,
    /// The reply may rightly be silent for as long as it likes.
    pub is_patient: bool,
}

impl Call {
    pub fn get(service: Service, path: impl Into<String>, accept: &str) -> Call {
        Call {
            service,
            method: Method::GET,
            path: path.into(),
            fields: Vec::new(),
            headers: vec![("Accept", accept.into())],
            credentials: Credentials::Anonymous,
            subject: "such page".into(),
            is_patient: false,
        }
    }

    /// To Lichess, as the user.
    pub fn post(path: impl Into<String>, fields: Fields) -> Call {
        let call = Call::get(Service::Lichess, path, JSON);
        Call { method: Method::POST, fields, credentials: Credentials::Stored, ..call }
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Call {
        self.fields.push((name, value.to_string()));
        self
    }

    pub fn signed(self, credentials: Credentials) -> Call {
        Call { credentials, ..self }
    }

    pub fn about(self, subject: impl Into<String>) -> Call {
        Call { subject: subject.into(), ..self }
    }
}

pub(super) const JSON: &str = "application/json";
pub(super) const NDJSON: &str = "application/x-ndjson";
pub(super) const PGN: &str = "application/x-chess-pgn";

/// What all of one user's requests to one service share.
#[derive(Default)]
struct Turnstile {
    /// It is locked for the whole of a request. The connection is kept for the next, with whether it has a proxy.
    turn: Mutex<Option<(bool, Agent)>>,
    closed_until: Mutex<Option<Instant>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One job's way to the sites. Setting `stop` ends whatever it is doing within a moment.
#[derive(Clone)]
pub(crate) struct Client {
    pub(super) sites: Sites,
    pub(super) folders: Folders,
    pub(super) disk: Arc<dyn Disk>,
    stop: Arc<AtomicBool>,
}

impl Client {
    pub fn new(sites: Sites, folders: Folders, disk: Arc<dyn Disk>, stop: Arc<AtomicBool>) -> Client {
        Client { sites, folders, disk, stop }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Waits, unless it is stopped.
    pub fn pause(&self, span: Duration) -> Result<(), OnlineError> {
        let started = Instant::now();
        while !self.is_stopped() {
            match span.checked_sub(started.elapsed()) {
                Some(left) => std::thread::sleep(left.min(Duration::from_millis(50))),
                None => return Ok(()),
            }
        }
        Err(OnlineError::Stopped)
    }

    pub(super) fn base(&self, service: Service) -> Result<BaseAddress, OnlineError> {
        let base = self.sites.base(service)?;
        // A test that runs every command must not reach a real site.
        if cfg!(test) && !base.is_loopback() {
            return Err(OnlineError::Other("Tests stay on this computer".into()));
        }
        Ok(base)
    }

    /// Lichess's address, for something that is secret.
    pub(super) fn trusted_base(&self) -> Result<BaseAddress, OnlineError> {
        let base = self.base(Service::Lichess)?;
        if base.may_get_token() { Ok(base) } else { Err(OnlineError::Untrusted(base.to_string())) }
    }

    fn turnstile(&self, service: Service, base: &BaseAddress) -> Arc<Turnstile> {
        type Key = (PathBuf, Service, BaseAddress);
        static ALL: LazyLock<Mutex<HashMap<Key, Arc<Turnstile>>>> = LazyLock::new(Mutex::default);
        locked(&ALL).entry((self.folders.state.clone(), service, base.clone())).or_default().clone()
    }

    pub(super) fn json<T: DeserializeOwned>(&self, call: &Call) -> Result<T, OnlineError> {
        self.request(call, Response::json)
    }

    /// Makes the request and reads its reply, while every other waits.
    pub(super) fn request<T>(
        &self,
        call: &Call,
        read: impl FnOnce(Response) -> Result<T, OnlineError>,
    ) -> Result<T, OnlineError> {
        let turnstile = self.turnstile(call.service, &self.base(call.service)?);
        let mut kept = locked(&turnstile.turn);
        let outcome = self.send(call, &turnstile, &mut kept).and_then(read);
        if self.is_stopped() {
            *kept = None;
        }
        outcome
    }

    /// Opens a reply that may go on for long, on a connection of its own.
    pub(super) fn stream(&self, call: &Call) -> Result<Response, OnlineError> {
        self.send(call, &self.turnstile(call.service, &self.base(call.service)?), &mut None)
    }

    fn send(
        &self,
        call: &Call,
        turnstile: &Turnstile,
        kept: &mut Option<(bool, Agent)>,
    ) -> Result<Response, OnlineError> {
        let base = self.base(call.service)?;
        let stored = || Account::load(self).map(|account| account.token);
        let mut with = |token: Option<Token>| self.exchange(call, &base, token, turnstile, kept);
        match &call.credentials {
            Credentials::Anonymous | Credentials::InForm => with(None),
            Credentials::Given(token) => with(Some(token.clone())),
            Credentials::Stored => with(Some(stored()?)),
            Credentials::IfLoggedIn => match stored().ok().filter(|_| base.may_get_token()) {
                None => with(None),
                token => match with(token) {
                    Err(of_token) if of_token.calls_for_login() => with(None).map_err(|error| match error {
                        OnlineError::LoggedOut | OnlineError::Refused(..) => of_token,
                        other => other,
                    }),
                    outcome => outcome,
                },
            },
        }
    }

    fn exchange(
        &self,
        call: &Call,
        base: &BaseAddress,
        token: Option<Token>,
        turnstile: &Turnstile,
        kept: &mut Option<(bool, Agent)>,
    ) -> Result<Response, OnlineError> {
        let (site, patience) = (call.service.site(), self.sites.patience);
        let carries_secret = token.is_some() || matches!(call.credentials, Credentials::InForm);
        if carries_secret && !base.may_get_token() {
            return Err(OnlineError::Untrusted(base.to_string()));
        }
        self.pause(Duration::ZERO)?;
        if let Some(left) = locked(&turnstile.closed_until).and_then(|due| due.checked_duration_since(Instant::now())) {
            return Err(OnlineError::Throttled(site, left.as_secs() + 1));
        }
        let proxy = route::proxy(base, carries_secret)?;
        let has_proxy = proxy.is_some();
        kept.take_if(|(had_proxy, _)| *had_proxy != has_proxy);
        let agent = kept.get_or_insert_with(|| (has_proxy, route::agent(base, proxy, patience))).1.clone();

        let request = build(call, base, token.as_ref()).map_err(|error| OnlineError::Other(error.to_string()))?;
        // A redirect is followed without the token, and never by what would be done twice.
        let follows =
            call.method == Method::GET && matches!(call.credentials, Credentials::Anonymous | Credentials::IfLoggedIn);
        let request = agent
            .configure_request(request)
            .max_redirects(if follows { 3 } else { 0 })
            .timeout_recv_response(Some(patience))
            .timeout_per_read((!call.is_patient).then_some(patience))
            .build();
        let interrupter = Interrupter::watch(agent.clone(), self.stop.clone());
        let sent = if call.method == Method::POST { agent.run(request) } else { agent.run(request.map(drop)) };
        let sent = sent.map_err(|error| transport_fault(error, site, patience, has_proxy));
        self.pause(Duration::ZERO)?;
        let response = Response::new(sent?, site, patience, interrupter);
        if response.status() == 429 {
            let asked =
                response.header("Retry-After").and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
            let wait = asked.unwrap_or_default().clamp(WAIT_AFTER_429, LONGEST_WAIT);
            *locked(&turnstile.closed_until) = Some(Instant::now() + wait);
            return Err(OnlineError::Throttled(site, wait.as_secs()));
        }
        response.unless_refused(call, token.as_ref())
    }
}

fn build(call: &Call, base: &BaseAddress, token: Option<&Token>) -> Result<Request<String>, ureq::http::Error> {
    let (mut address, mut body) = (format!("{base}{}", call.path), String::new());
    let mut request = Request::builder().method(call.method.clone());
    if call.method == Method::POST {
        (body, request) = (encoded(&call.fields), request.header("Content-Type", "application/x-www-form-urlencoded"));
    } else if !call.fields.is_empty() {
        address = format!("{address}?{}", encoded(&call.fields));
    }
    for (name, value) in call.headers.iter().cloned().chain(token.map(|token| ("Authorization", token.as_bearer()))) {
        request = request.header(name, value);
    }
    request.uri(address).body(body)
}
