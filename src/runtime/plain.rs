//! The loop of `tabiya plain`: lines in, lines out, and never an escape code.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, Sender};

use ratatui::layout::Size;

use super::{Event, Outbox, RunError, Session, job_control, signals};
use crate::app::plain::Narrator;
use crate::app::{Effect, Msg};
use crate::notation::pgn::decode;

/// The rest of a longer line is passed over.
const LONGEST_LINE: usize = 1 << 16;

pub(crate) fn run(mut session: Session) -> Result<(), RunError> {
    let outcome = converse(&mut session);
    session.end()?;
    Ok(outcome?)
}

fn converse(session: &mut Session) -> io::Result<()> {
    signals::watch(session.outbox.clone())?;
    let ask_for_line = read_on_request(session.outbox.clone())?;
    let (mut narrator, mut is_reading) = (Narrator::default(), false);
    tell(Narrator::greeting())?;
    let mut event = Some(Event::Msg(Msg::Resize(Size::new(120, 30))));
    loop {
        let msg = match event {
            Some(Event::Leave) => return Ok(()),
            Some(Event::EndOfInput) => {
                session.say_goodbye();
                return Ok(());
            }
            Some(Event::Suspend) => {
                suspend()?;
                None
            }
            Some(Event::Msg(msg)) => Some(msg),
            Some(Event::Continued | Event::Answer(_) | Event::FocusChange) | None => None,
        };
        is_reading &= !matches!(msg, Some(Msg::Line(_)));
        let effects = session.handle(msg);
        let news = narrator.news(&mut session.model.core);
        let has_news = !news.is_empty();
        tell(news)?;
        for effect in effects {
            match effect {
                Effect::Quit => return Ok(()),
                Effect::Suspend => suspend()?,
                Effect::Copy(text) => tell(text.lines().map(|line| crate::text::printable(line).into_owned()))?,
                _ => {}
            }
        }
        // The next line waits for the answer to the last, so that a pipe holds the same dialogue as a person.
        if !session.model.is_busy() && (has_news || !is_reading) {
            tell(narrator.prompt(&mut session.model.core, &session.model.features))?;
            if !std::mem::replace(&mut is_reading, true) {
                _ = ask_for_line.send(());
            }
        }
        event = session.wait(None);
    }
}

fn suspend() -> io::Result<()> {
    if !job_control::can_suspend() {
        return tell([format!("{}.", job_control::NO_SHELL)]);
    }
    job_control::suspend(|| {}, || Ok(()))
}

fn tell(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}

/// Reads one line for each request. The end of the input ends the program.
fn read_on_request(outbox: Outbox) -> io::Result<Sender<()>> {
    let (sender, requests) = mpsc::channel();
    let read = move || {
        let (was_terminal, mut lines) = (io::stdin().is_terminal(), lines(io::stdin().lock()));
        for () in requests {
            let Some(line) = lines.next() else {
                // A terminal that is closed ends the input too, perhaps before its signal arrives.
                let is_hung_up = was_terminal && !io::stdin().is_terminal();
                return outbox.post(if is_hung_up { Event::Leave } else { Event::EndOfInput });
            };
            outbox.send(Msg::Line(line));
        }
    };
    std::thread::Builder::new().name("input".into()).spawn(read).map(|_| sender)
}

/// Lines end in LF, CRLF or a lone CR. A failure to read ends the input.
fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let (mut bytes, mut follows_return) = (input.bytes().map_while(Result::ok), false);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in bytes.by_ref() {
            match (byte, std::mem::replace(&mut follows_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => return Some(line),
                _ => line.extend((line.len() < LONGEST_LINE).then_some(byte)),
            }
        }
        (!line.is_empty()).then_some(line)
    })
    .map(|line| decode(&line).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_ends_one_line_and_a_long_line_is_cut() {
        assert_eq!(Vec::from_iter(lines(&b"e4\re5\r\n\r\nNf3\n\nNc6"[..])), ["e4", "e5", "", "Nf3", "", "Nc6"]);
        let long = "x".repeat(LONGEST_LINE + 5) + "\ne4";
        assert_eq!(Vec::from_iter(lines(long.as_bytes()).map(|line| line.len())), [LONGEST_LINE, 2]);
    }
}
