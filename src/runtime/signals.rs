//! Signals arrive in the loop as events, so that leaving by one is as orderly as quitting.

use std::io;

use super::Outbox;

#[cfg(unix)]
pub(super) fn watch(outbox: Outbox) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    use super::Event;

    super::job_control::watch()?;
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    let forward = move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => outbox.post(Event::Suspend),
                SIGCONT => outbox.post(Event::Continued),
                SIGWINCH => {
                    if let Ok(size) = crossterm::terminal::size() {
                        outbox.send(crate::app::Msg::Resize(size.into()));
                    }
                }
                _ => outbox.post(Event::Leave),
            }
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}

#[cfg(not(unix))]
pub(super) fn watch(_: Outbox) -> io::Result<()> {
    Ok(())
}
