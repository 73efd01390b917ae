//! Reading a reply within limits, and naming what goes wrong with it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::response::Parts;
use ureq::{Agent, Body, BodyReader, Error, Timeout};

use super::client::Call;
use super::{OnlineError, Site, Token};
use crate::text::{cut, describe, json_cause, printable};

/// For one JSON value, one line or one game. The longest game that the rules allow takes half of it.
pub(super) const LARGEST_ITEM: u64 = 1 << 20;

/// A site's own words, fit for a message.
pub(super) fn quoted(text: &str) -> String {
    cut(printable(text).trim(), 200).chars().take(400).collect()
}

/// Closes the agent's connections when the flag is set, which ends a read that is waiting. Dropping it ends the watch.
pub(super) struct Interrupter {
    stop: Arc<AtomicBool>,
    _alive: Sender<()>,
}

impl Interrupter {
    pub fn watch(agent: Agent, stop: Arc<AtomicBool>) -> Interrupter {
        let ((alive, dropped), flag) = (mpsc::channel(), stop.clone());
        // With no thread to be had, a request ends by its timeout instead.
        _ = std::thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                if flag.load(Relaxed) {
                    return agent.shutdown();
                }
            }
        });
        Interrupter { stop, _alive: alive }
    }
}

fn is_about_certificate(error: &io::Error) -> bool {
    matches!(error.get_ref().and_then(|cause| cause.downcast_ref()), Some(rustls::Error::InvalidCertificate(_)))
}

pub(super) fn transport_fault(error: Error, site: Site, patience: Duration, has_proxy: bool) -> OnlineError {
    let through = if has_proxy { ", through the proxy" } else { "" };
    let unreachable = |cause: &str| OnlineError::Unreachable(site, format!("{}{through}", quoted(cause)));
    match error {
        Error::Timeout(Timeout::Resolve | Timeout::Connect) => unreachable("no connection was made in time"),
        Error::Timeout(_) => OnlineError::Stalled(site, patience.as_secs()),
        Error::HostNotFound => unreachable("the name was not found"),
        Error::Io(error) if is_about_certificate(&error) => unreachable("its certificate is not one to trust"),
        Error::Io(error) => match error.kind() {
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => OnlineError::Cut(site),
            _ => unreachable(&describe(&error)),
        },
        Error::Protocol(_) => OnlineError::Malformed(site, "it is not HTTP".into()),
        Error::LargeResponseHeader(..) => OnlineError::TooLarge(site),
        other => unreachable(&other.to_string()),
    }
}

/// Reading fails with an `OnlineError` inside the `io::Error`, which `fault_of` takes out.
pub(super) struct Response {
    head: Parts,
    body: BodyReader<'static>,
    site: Site,
    patience: Duration,
    interrupter: Interrupter,
}

pub(super) fn fault_of(error: io::Error) -> OnlineError {
    error.downcast().unwrap_or_else(|other| OnlineError::Other(describe(&other)))
}

impl Read for Response {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.body.read(buffer);
        // A connection that has been closed from here looks like the reply's end.
        if self.interrupter.stop.load(Relaxed) {
            return Err(io::Error::other(OnlineError::Stopped));
        }
        read.map_err(|error| match transport_fault(error.into(), self.site, self.patience, false) {
            stalled @ OnlineError::Stalled(..) => io::Error::other(stalled),
            _ => io::Error::other(OnlineError::Cut(self.site)),
        })
    }
}

impl Response {
    pub fn new(
        response: ureq::http::Response<Body>,
        site: Site,
        patience: Duration,
        interrupter: Interrupter,
    ) -> Response {
        let (head, body) = response.into_parts();
        Response { head, body: body.into_reader(), site, patience, interrupter }
    }

    pub fn status(&self) -> u16 {
        self.head.status.as_u16()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    pub fn unless_refused(self, call: &Call, token: Option<&Token>) -> Result<Response, OnlineError> {
        let (site, status) = (self.site, self.status());
        Err(match status {
            // The last two answer a conditional request.
            200..=299 | 304 | 416 => return Ok(self),
            401 if token.is_some() => OnlineError::Expired,
            401 if site == Site::Lichess => OnlineError::LoggedOut,
            404 | 410 => OnlineError::Missing(site, call.subject.clone()),
            500.. => OnlineError::ServerFault(site, status),
            _ => {
                let words = self.json::<Value>().ok().and_then(|body| reason_in(&body));
                match words.map(|words| token.map_or(words.clone(), |token| token.hidden_in(&words))) {
                    Some(words) if status == 403 && token.is_some() && words.to_lowercase().contains("scope") => {
                        OnlineError::Unpermitted
                    }
                    words => OnlineError::Refused(site, words.map_or(format!("error {status}"), |it| quoted(&it))),
                }
            }
        })
    }

    /// A reply that trickles in would otherwise hold up every other request for as long as it liked.
    pub fn json<T: DeserializeOwned>(mut self) -> Result<T, OnlineError> {
        let (started, mut bytes, mut buffer) = (Instant::now(), Vec::new(), [0; 8192]);
        while let count @ 1.. = self.read(&mut buffer).map_err(fault_of)? {
            bytes.extend(&buffer[..count]);
            if bytes.len() as u64 > LARGEST_ITEM {
                return Err(OnlineError::TooLarge(self.site));
            } else if started.elapsed() > self.patience {
                return Err(OnlineError::Stalled(self.site, self.patience.as_secs()));
            }
        }
        serde_json::from_slice(&bytes).map_err(|error| malformed(self.site, &error))
    }

    pub fn lines(self) -> JsonLines<BufReader<Response>> {
        JsonLines(BufReader::new(self))
    }
}

/// The cause of a wrong value would quote it, and it might be a token.
pub(super) fn malformed(site: Site, error: &serde_json::Error) -> OnlineError {
    let cause = json_cause(error);
    let cause = match error.is_data() {
        true if cause.starts_with("missing field") => cause,
        true => "a field has an impossible value".into(),
        false => "it is not JSON".into(),
    };
    OnlineError::Malformed(site, cause)
}

/// Lichess gives a sentence, or a list of them for each field of a form. Chess.com gives a message.
fn reason_in(body: &Value) -> Option<String> {
    fn first_text(value: &Value) -> Option<String> {
        match value {
            Value::String(text) => Some(text.clone()),
            Value::Array(items) => items.iter().find_map(first_text),
            Value::Object(fields) => fields.iter().find_map(|(name, it)| Some(format!("{name}: {}", first_text(it)?))),
            _ => None,
        }
    }
    ["error_description", "error", "message"].into_iter().find_map(|name| first_text(body.get(name)?))
}

/// Lichess's streams: one JSON value to a line, and blank lines to show that the connection lives.
pub(crate) struct JsonLines<R>(pub R);

impl<R: BufRead> Iterator for JsonLines<R> {
    type Item = Result<Value, OnlineError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut line = Vec::new();
            return Some(match self.0.by_ref().take(LARGEST_ITEM).read_until(b'\n', &mut line) {
                Err(error) => Err(fault_of(error)),
                Ok(0) => return None,
                Ok(length) if length as u64 == LARGEST_ITEM => Err(OnlineError::TooLarge(Site::Lichess)),
                Ok(_) if line.trim_ascii().is_empty() => continue,
                Ok(_) => serde_json::from_slice(&line).map_err(|error| match line.last() {
                    Some(b'\n') => malformed(Site::Lichess, &error),
                    _ => OnlineError::Cut(Site::Lichess),
                }),
            });
        }
    }
}
