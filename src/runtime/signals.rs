//! Signals arrive in the loop as events, so that leaving by one is as orderly as quitting.

use std::io;

use super::Outbox;

#[cfg(unix)]
pub(super) fn watch(outbox: Outbox) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    use super::Event;

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP])?;
    let forward = move || {
        signals.forever().for_each(|signal| outbox.post(if signal == SIGTSTP { Event::Suspend } else { Event::Leave }))
    };
    std::thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}

#[cfg(not(unix))]
pub(super) fn watch(_: Outbox) -> io::Result<()> {
    Ok(())
}

pub(super) fn stop_until_continued() {
    #[cfg(unix)]
    crate::engine::uci::pause_engines(|| _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP));
}
