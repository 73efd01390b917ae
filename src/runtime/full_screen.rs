//! The loop of the full-screen workbench.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::terminal::Screen;
use super::{Event, RunError, Session, input, job_control, signals};
use crate::app::{Effect, Msg};

/// Keeps a flood of messages from holding up the next frame.
const LARGEST_BATCH: usize = 256;
/// The workers' news is drawn no faster than it can be seen, so that a key seldom waits behind its frame. The user's
/// input is always drawn at once.
const FRAME_GAP: Duration = Duration::from_millis(50);

/// Runs until the user leaves. After a panic, dropping the session still finishes saves, writes the recovery file and
/// stops the engines.
pub(crate) fn run(mut session: Session) -> Result<(), RunError> {
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(RunError::NoTerminal);
    }
    let outcome = run_on_screen(&mut session);
    session.end()?;
    Ok(outcome?)
}

fn run_on_screen(session: &mut Session) -> io::Result<()> {
    signals::watch(session.outbox.clone())?;
    session.finish_starting();
    let mut screen = Screen::enter()?;
    input::watch(session.outbox.clone(), input::LineFeed::under(&session.model.core.settings))?;
    let (mut first, mut drawn) = (Some(Event::Msg(Msg::Resize(screen.size()?))), Instant::now());
    loop {
        let mut has_input = false;
        for index in 0..LARGEST_BATCH {
            let msg = match if index == 0 { first.take() } else { session.inbox.try_recv().ok() } {
                None if index > 0 => break,
                None => None,
                Some(Event::Msg(msg)) => Some(msg),
                Some(Event::Leave | Event::EndOfInput) => return Ok(()),
                Some(Event::Answer(answer)) => {
                    screen.learn(answer);
                    None
                }
                Some(Event::FocusChange) => {
                    screen.on_focus_change();
                    None
                }
                Some(Event::Continued) if job_control::take_continued() => Some(Msg::Resize(screen.take_again()?)),
                Some(Event::Continued) => None,
                Some(Event::Suspend) if !job_control::can_suspend() => Some(Msg::Trouble(job_control::NO_SHELL.into())),
                Some(Event::Suspend) => {
                    session.start_work();
                    Some(Msg::Resize(screen.suspend()?))
                }
            };
            if let Some(Msg::Resize(_)) = msg {
                screen.forget()?;
            }
            has_input |= matches!(msg, Some(Msg::Key(_) | Msg::Mouse(_) | Msg::Paste(_) | Msg::Resize(_)));
            let mut effects = Vec::new();
            if screen.abilities() != session.model.core.terminal {
                has_input = true;
                effects = session.tell(Some(Msg::Terminal(screen.abilities())));
            }
            for effect in effects.into_iter().chain(session.tell(msg)) {
                match effect {
                    Effect::Quit => return Ok(()),
                    Effect::Suspend => session.outbox.post(Event::Suspend),
                    Effect::Copy(text) => screen.copy(&text)?,
                    _ => {}
                }
            }
        }
        let until_frame = if has_input { None } else { FRAME_GAP.checked_sub(drawn.elapsed()) };
        if until_frame.is_none() {
            screen.draw(&session.model)?;
            drawn = Instant::now();
        }
        // Only now, or a worker could take the core before the frame is out.
        session.start_work();
        first = session.wait(until_frame);
    }
}
