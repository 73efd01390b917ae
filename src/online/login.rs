//! Logging in: through the browser, by OAuth with PKCE, or with a token that the user pastes.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use data_encoding::BASE64URL_NOPAD;
use percent_encoding::percent_decode_str;
use ring::digest::{SHA256, digest};
use serde::Deserialize;

use super::address::Service;
use super::client::{Call, Credentials, JSON, encoded};
use super::response::quoted;
use super::{Account, Client, OnlineError, Site, Token, UserName};
use crate::text::describe;

const CLIENT_ID: &str = "tabiya";
const SCOPES: [&str; 2] = ["board:play", "study:read"];
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// Asks Lichess whose token it is, and keeps it only if that works.
pub(crate) fn log_in_with(client: &Client, token: Token) -> Result<UserName, OnlineError> {
    #[derive(Deserialize)]
    struct Profile {
        username: String,
    }
    let call = Call::get(Service::Lichess, "/api/account", JSON).signed(Credentials::Given(token.clone()));
    let profile: Profile = client.json(&call).map_err(|error| match error {
        OnlineError::Expired => {
            OnlineError::Other("Lichess does not accept that token: it is wrong, expired or revoked".into())
        }
        other => other,
    })?;
    let malformed = |_| OnlineError::Malformed(Site::Lichess, "the user name is impossible".into());
    let account = Account { name: profile.username.parse().map_err(malformed)?, token };
    account.store(client)?;
    Ok(account.name)
}

/// Listens on this computer for the browser to come back from Lichess.
pub(crate) struct BrowserLogin {
    listener: TcpListener,
    return_address: String,
    verifier: String,
    state: String,
    /// Where the user allows the login.
    pub page: String,
    /// Where the user can make a token by hand instead.
    pub token_page: String,
}

pub(super) fn challenge_of(verifier: &str) -> String {
    BASE64URL_NOPAD.encode(digest(&SHA256, verifier.as_bytes()).as_ref())
}

fn secret<const BYTES: usize>() -> io::Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(BASE64URL_NOPAD.encode(&bytes))
}

fn cannot_listen(error: io::Error) -> OnlineError {
    OnlineError::Other(format!("The browser's answer cannot be received: {}", describe(&error)))
}

impl Client {
    /// Where the user can make a token that allows what Tabiya needs.
    pub fn token_page(&self) -> Result<String, OnlineError> {
        let scopes = SCOPES.map(|scope| format!("scopes[]={scope}")).join("&");
        Ok(format!("{}/account/oauth/token/create?{scopes}&description=Tabiya", self.trusted_base()?))
    }
}

impl BrowserLogin {
    /// It sends nothing yet.
    pub fn begin(client: &Client) -> Result<BrowserLogin, OnlineError> {
        let (base, token_page) = (client.trusted_base()?, client.token_page()?);
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            listener.set_nonblocking(true)?;
            Ok((format!("http://{}/", listener.local_addr()?), listener, secret::<48>()?, secret::<12>()?))
        };
        let (return_address, listener, verifier, state) = listen().map_err(cannot_listen)?;
        let query = encoded(&vec![
            ("response_type", "code".into()),
            ("client_id", CLIENT_ID.into()),
            ("redirect_uri", return_address.clone()),
            ("code_challenge_method", "S256".into()),
            ("code_challenge", challenge_of(&verifier)),
            ("scope", SCOPES.join(" ")),
            ("state", state.clone()),
        ]);
        Ok(BrowserLogin {
            listener,
            return_address,
            verifier,
            state,
            page: format!("{base}/oauth?{query}"),
            token_page,
        })
    }

    /// Waits for the browser, and turns its code into a token that is kept.
    pub fn finish(self, client: &Client) -> Result<UserName, OnlineError> {
        #[derive(Deserialize)]
        struct Grant {
            access_token: String,
        }
        let fields = vec![
            ("grant_type", "authorization_code".into()),
            ("code", self.await_code(client)?),
            ("code_verifier", self.verifier),
            ("redirect_uri", self.return_address),
            ("client_id", CLIENT_ID.into()),
        ];
        let grant: Grant = client.json(&Call::post("/api/token", fields).signed(Credentials::InForm))?;
        let malformed = |_| OnlineError::Malformed(Site::Lichess, "it holds no token".into());
        log_in_with(client, grant.access_token.parse().map_err(malformed)?)
    }

    /// Browsers open connections that they never use, so each has a thread.
    fn await_code(&self, client: &Client) -> Result<String, OnlineError> {
        let (started, (sender, verdicts)) = (Instant::now(), mpsc::channel());
        while started.elapsed() < LONGEST_WAIT {
            match self.listener.accept() {
                Ok((visitor, _)) => {
                    let (state, sender) = (self.state.clone(), sender.clone());
                    _ = std::thread::Builder::new().spawn(move || receive(visitor, &state, &sender));
                }
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::ConnectionAborted) => {
                    client.pause(Duration::from_millis(50))?;
                }
                Err(error) => return Err(cannot_listen(error)),
            }
            if let Ok(verdict) = verdicts.try_recv() {
                return verdict;
            }
        }
        Err(OnlineError::Other("The login was not allowed within ten minutes".into()))
    }
}

type LoginVerdict = Result<String, OnlineError>;

fn receive(mut visitor: TcpStream, state: &str, verdicts: &Sender<LoginVerdict>) -> io::Result<()> {
    visitor.set_nonblocking(false)?;
    visitor.set_read_timeout(Some(Duration::from_secs(10)))?;
    let lines = BufReader::new((&visitor).take(1 << 16)).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let verdict = head.first().and_then(|line| verdict_in(line, state));
    let (status, words) = match &verdict {
        Some(Ok(_)) => ("200 OK", "You can close this page and go back to Tabiya."),
        Some(Err(_)) => ("200 OK", "The login was not allowed. You can close this page."),
        None => ("400 Bad Request", "This is not the login that Tabiya is waiting for."),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close",
        words.len()
    );
    let written = visitor.write_all(format!("{head}\r\n\r\n{words}").as_bytes());
    _ = verdict.map(|verdict| verdicts.send(verdict));
    written
}

/// The code in a request's first line, or why there is none. None if the request does not belong to this login.
pub(super) fn verdict_in(line: &str, state: &str) -> Option<LoginVerdict> {
    let query = line.split(' ').nth(1)?.split_once('?')?.1;
    let field = |name: &str| {
        let value = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned())
    };
    field("state").filter(|given| given == state)?;
    Some(match field("error") {
        None => Ok(field("code")?),
        Some(error) if error == "access_denied" => {
            Err(OnlineError::Other("The login was cancelled in the browser".into()))
        }
        Some(error) => Err(OnlineError::Refused(Site::Lichess, quoted(&field("error_description").unwrap_or(error)))),
    })
}

/// The program that shows a page to this user, with its arguments. There is none over SSH, or with no desktop.
pub(super) fn browser_command(page: &str, variable: impl Fn(&str) -> Option<String>) -> Option<Vec<String>> {
    let set = |name| variable(name).filter(|value| !value.is_empty());
    let mut words = match set("BROWSER") {
        Some(chosen) => shlex::split(chosen.split(':').next().filter(|_| cfg!(unix)).unwrap_or(&chosen))?,
        None if set("SSH_CONNECTION").is_some() => return None,
        None if cfg!(windows) => vec!["rundll32".into(), "url.dll,FileProtocolHandler".into()],
        None if cfg!(target_os = "macos") => vec!["open".into()],
        None => set("DISPLAY").or(set("WAYLAND_DISPLAY")).map(|_| vec!["xdg-open".into()])?,
    };
    if !words.first().map(|_| words.iter().any(|word| word.contains("%s")))? {
        words.push("%s".into());
    }
    Some(words.into_iter().map(|word| word.replace("%s", page)).collect())
}

/// Returns whether a browser was started. The page's address holds nothing secret.
pub(crate) fn open_browser(page: &str) -> bool {
    let words = browser_command(page, |name| std::env::var(name).ok()).filter(|_| !cfg!(test)).unwrap_or_default();
    let Some((program, arguments)) = words.split_first() else { return false };
    let child =
        Command::new(program).args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    child.map(|mut child| std::thread::Builder::new().spawn(move || child.wait())).is_ok()
}
