//! The loop of `tabiya plain`: lines in, lines out, and never an escape code.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Sender};

use ratatui::layout::Size;

use super::{Event, Outbox, Session, signals};
use crate::app::dialogue::Narrator;
use crate::app::{Effect, Msg};

/// The rest of a longer line is passed over.
const LONGEST_LINE: u64 = 1 << 16;

pub(crate) fn run(mut session: Session) -> io::Result<()> {
    signals::watch(session.outbox.clone())?;
    let ask_for_line = read_on_request(session.outbox.clone())?;
    let (mut narrator, mut is_reading) = (Narrator::default(), false);
    tell(Narrator::greeting())?;
    let mut event = Some(Event::Msg(Msg::Resize(Size::new(120, 30))));
    loop {
        let msg = match event {
            Some(Event::Leave) => return Ok(()),
            Some(Event::Suspend) => {
                signals::stop_until_continued();
                None
            }
            Some(Event::Msg(msg)) => Some(msg),
            None => None,
        };
        is_reading &= !matches!(msg, Some(Msg::Line(_)));
        let effects = session.handle(msg);
        let news = Narrator::news(&mut session.model);
        let has_news = !news.is_empty();
        tell(news)?;
        for effect in effects {
            match effect {
                Effect::Quit => return Ok(()),
                Effect::Suspend => signals::stop_until_continued(),
                Effect::Copy(text) => tell(text.lines().map(|line| crate::text::printable(line).into_owned()))?,
                _ => {}
            }
        }
        // The next line waits for the answer to the last, so that a pipe holds the same dialogue as a person.
        if !session.model.is_busy() && (has_news || !is_reading) {
            tell(narrator.prompt(&mut session.model))?;
            if !std::mem::replace(&mut is_reading, true) {
                _ = ask_for_line.send(());
            }
        }
        event = session.wait();
    }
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
        let mut input = io::stdin().lock();
        for () in requests {
            let mut line = Vec::new();
            match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
                Ok(1..) => outbox.send(Msg::Line(String::from_utf8_lossy(&line).into_owned())),
                Ok(0) | Err(_) => return outbox.post(Event::Leave),
            }
            if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                _ = input.skip_until(b'\n');
            }
        }
    };
    std::thread::Builder::new().name("input".into()).spawn(read).map(|_| sender)
}
