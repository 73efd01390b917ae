//! As much of HTTP/1.1 as the stand-in needs, and the ways in which it can go wrong.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::{Value, json};

use super::World;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    /// As it was sent. A proxy is sent the whole address.
    pub target: String,
    pub path: String,
    /// Of the query and of the form.
    fields: Vec<(String, String)>,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn new(method: &str, target: &str, headers: Vec<(String, String)>, body: &str) -> Request {
        let local = target.strip_prefix("http://").map_or(target, |rest| rest.find('/').map_or("/", |at| &rest[at..]));
        let (path, query) = local.split_once('?').unwrap_or((local, ""));
        let decode =
            |text: &str| percent_encoding::percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
        let pairs = query.split('&').chain(body.split('&')).filter_map(|pair| pair.split_once('='));
        let mut fields: Vec<(String, String)> = pairs.map(|(name, value)| (decode(name), decode(value))).collect();
        // Lichess takes a form as JSON too.
        if let Ok(Value::Object(form)) = serde_json::from_str(body) {
            let given = form.into_iter().filter(|(_, value)| !value.is_null());
            fields.extend(given.map(|(name, value)| (name, value.as_str().map_or(value.to_string(), String::from))));
        }
        Request { method: method.into(), target: target.into(), path: path.into(), fields, headers }
    }

    fn read(source: &mut impl BufRead) -> Option<Request> {
        let head: Vec<String> = source.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let [method, target, _] = head.first()?.split(' ').collect::<Vec<_>>()[..] else { return None };
        let header =
            |line: &String| line.split_once(':').map(|(name, value)| (name.to_lowercase(), value.trim().to_owned()));
        let (headers, mut body): (Vec<_>, _) = (head[1..].iter().filter_map(header).collect(), String::new());
        let length =
            headers.iter().find(|header| header.0 == "content-length").map_or(Some(0), |it| it.1.parse().ok())?;
        source.take(length).read_to_string(&mut body).ok()?;
        Some(Request::new(method, target, headers, &body))
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == name).map(|field| &*field.1)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.field(name)?.parse().ok()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0 == name).map(|header| &*header.1)
    }
}

pub enum Reply {
    Whole {
        status: u16,
        headers: String,
        body: Vec<u8>,
    },
    /// It ends when the sender is dropped.
    Stream(Receiver<String>),
}

impl Reply {
    pub fn of(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> Reply {
        Reply::Whole { status, headers: format!("Content-Type: {kind}\r\n"), body: body.into() }
    }

    pub fn json(status: u16, body: Value) -> Reply {
        Reply::of(status, "application/json", body.to_string())
    }

    pub fn ok() -> Reply {
        Reply::json(200, json!({"ok": true}))
    }

    pub fn error(status: u16, words: &str) -> Reply {
        Reply::json(status, json!({"error": words}))
    }

    pub fn redirect(to: &str) -> Reply {
        Reply::of(303, "text/plain", "").with(format!("Location: {to}"))
    }

    pub fn not_found() -> Reply {
        Reply::error(404, "Not found")
    }

    pub fn with(mut self, header: impl AsRef<str>) -> Reply {
        if let Reply::Whole { headers, .. } = &mut self {
            *headers += &format!("{}\r\n", header.as_ref());
        }
        self
    }
}

#[derive(Clone, Debug)]
pub enum Fault {
    /// This status and body come in place of the answer.
    Instead(u16, String),
    Redirect(String),
    /// Nothing at all comes.
    Stall,
    /// So many bytes of the body come, and then nothing.
    StallAfter(usize),
    CutAfter(usize),
    /// The same, in a reply that gives no length and so seems whole.
    EndAfter(usize),
    /// The body is this text, again and again.
    Endless(&'static str),
    /// The connection closes before the request is carried out.
    LoseRequest,
    /// It closes after that.
    LoseAnswer,
}

pub fn serve(connection: TcpStream, world: &Mutex<World>) -> io::Result<()> {
    connection.set_nodelay(true)?;
    let (mut source, mut out) = (BufReader::new(&connection), &connection);
    while let Some(request) = Request::read(&mut source) {
        let Ok(mut world) = world.lock() else { break };
        world.log.push(request.clone());
        let fault = world.faults.extract_if(.., |fault| request.path.contains(&fault.0)).next().map(|fault| fault.1);
        let reply = match &fault {
            Some(Fault::LoseRequest) => break,
            Some(Fault::Stall | Fault::Endless(_)) => Reply::ok(),
            Some(Fault::Instead(status, body)) => Reply::of(*status, "application/json", body.clone()),
            Some(Fault::Redirect(to)) => Reply::redirect(to),
            _ => world.answer(&request),
        };
        drop(world);
        match (reply, fault) {
            (_, Some(Fault::LoseAnswer)) => break,
            (_, Some(Fault::Stall)) => return io::copy(&mut source, &mut io::sink()).map(drop),
            (_, Some(Fault::Endless(text))) => {
                out.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
                loop {
                    out.write_all(text.repeat(1000).as_bytes())?;
                }
            }
            (Reply::Stream(lines), _) => return stream(out, &lines),
            (Reply::Whole { status, headers, body }, fault) => {
                let is_unframed = matches!(fault, Some(Fault::EndAfter(_)));
                let framing =
                    if is_unframed { "Connection: close".into() } else { format!("Content-Length: {}", body.len()) };
                let sent = match fault {
                    Some(Fault::StallAfter(count) | Fault::CutAfter(count) | Fault::EndAfter(count)) => {
                        count.min(body.len())
                    }
                    _ => body.len(),
                };
                out.write_all(
                    &[format!("HTTP/1.1 {status} Status\r\n{headers}{framing}\r\n\r\n").as_bytes(), &body[..sent]]
                        .concat(),
                )?;
                if let Some(Fault::StallAfter(_)) = fault {
                    io::copy(&mut source, &mut io::sink())?;
                } else if sent < body.len() || is_unframed {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Blank lines come often, so that a client that has gone is soon noticed.
fn stream(mut out: &TcpStream, lines: &Receiver<String>) -> io::Result<()> {
    out.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n")?;
    loop {
        let line = match lines.recv_timeout(Duration::from_millis(100)) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => "\n".into(),
            Err(RecvTimeoutError::Disconnected) => return out.write_all(b"0\r\n\r\n"),
        };
        out.write_all(format!("{:x}\r\n{line}\r\n", line.len()).as_bytes())?;
    }
}
