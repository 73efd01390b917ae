//! `login`. A token is read from standard input, and never from an argument, which other users could see.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use super::{Online, say};
use crate::cli::failure::{Failure, tell};
use crate::notation::pgn::{Utf8Stream, decode};
use crate::online::{self, BrowserLogin, OnlineError, UserName};

/// A token that is piped in is there at once, and then no browser is opened.
const TIME_FOR_A_PIPE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub(in crate::cli) struct Login {
    /// Open no browser, and only read a token from standard input
    #[arg(long)]
    paste: bool,
    /// Is refused without being repeated, as it may be a token.
    #[arg(hide = true, allow_hyphen_values = true)]
    stray: Vec<String>,
}

enum Arrived {
    Line(String),
    EndOfInput,
    Interrupt,
    Browser(Result<UserName, OnlineError>),
}

impl Login {
    pub fn run(self) -> Result<(), Failure> {
        if !self.stray.is_empty() {
            let words =
                "login takes no token as an argument, where others could see it: paste it when asked, or pipe it in\n";
            clap::Error::raw(clap::error::ErrorKind::UnknownArgument, words).exit();
        }
        let (Online { client, .. }, (sender, arrivals)) = (Online::of_user(), mpsc::channel());
        let (token_page, is_terminal) = (client.token_page()?, io::stdin().is_terminal());
        let mut first = None;
        if !is_terminal {
            let sender = sender.clone();
            thread::spawn(move || sender.send(piped_line()));
            first = arrivals.recv_timeout(TIME_FOR_A_PIPE).ok();
        }
        if !matches!(first, Some(Arrived::Line(_))) {
            if !self.paste {
                let (login, client, sender) = (BrowserLogin::begin(&client)?, client.clone(), sender.clone());
                let lead = if online::open_browser(&login.page) {
                    "Allow the login in your browser, at"
                } else {
                    "With a browser on this computer, allow the login at"
                };
                [lead, &login.page, ""].into_iter().for_each(tell);
                thread::spawn(move || sender.send(Arrived::Browser(login.finish(&client))));
            }
            let lead = if self.paste { "Make" } else { "Or make" };
            tell(format_args!(
                "{lead} a token on this page, with a browser on any device, and paste it here. It will not show."
            ));
            tell(token_page);
        }
        let user = loop {
            match first.take().map_or_else(|| next(&arrivals, is_terminal), Ok)? {
                Arrived::Line(line) => break online::log_in_with(&client, line.parse().map_err(Failure::refused)?)?,
                Arrived::Browser(outcome) => break outcome?,
                Arrived::EndOfInput if !self.paste => {}
                Arrived::EndOfInput | Arrived::Interrupt => {
                    return Err(Failure::refused("No token was given, so you are not logged in"));
                }
            }
        };
        say(&format!("Logged in to Lichess as {user}"))
    }
}

fn piped_line() -> Arrived {
    let Ok(text) = Utf8Stream::new(io::stdin().lock().take(1 << 16)) else { return Arrived::EndOfInput };
    let mut lines = BufReader::new(text).split(b'\n').map_while(Result::ok).map(|line| decode(&line).into_owned());
    lines.find(|line| !line.trim().is_empty()).map_or(Arrived::EndOfInput, Arrived::Line)
}

fn next(arrivals: &Receiver<Arrived>, is_terminal: bool) -> io::Result<Arrived> {
    if !is_terminal {
        return Ok(arrivals.recv().unwrap_or(Arrived::Interrupt));
    }
    terminal::enable_raw_mode()?;
    let arrived = unseen_line(arrivals);
    terminal::disable_raw_mode().and(arrived)
}

/// Reads keys without showing them, until Enter or until something else arrives.
fn unseen_line(arrivals: &Receiver<Arrived>) -> io::Result<Arrived> {
    let mut line = String::new();
    loop {
        if let Ok(arrived) = arrivals.try_recv() {
            return Ok(arrived);
        }
        let event = if event::poll(Duration::from_millis(100))? { Some(event::read()?) } else { None };
        let Some(Event::Key(key)) =
            event.filter(|event| event.as_key_event().is_some_and(|key| key.kind != KeyEventKind::Release))
        else {
            continue;
        };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c' | 'd'), true) | (KeyCode::Esc, _) => return Ok(Arrived::Interrupt),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) if !line.is_empty() => return Ok(Arrived::Line(line)),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => _ = line.pop(),
            (KeyCode::Char('u'), true) => line.clear(),
            (KeyCode::Char(symbol), false) => line.push(symbol),
            _ => {}
        }
    }
}
