//! Keeping one of Lichess's streams open, however often it drops.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::client::Call;
use super::{Client, OnlineError, Site};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
/// A connection that has lasted so long was sound, and the next is tried at once.
const SOUND: Duration = Duration::from_secs(15);
/// A game that has only just been agreed may not be there at the first try.
const TRIES_IF_MISSING: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StreamNews<Event> {
    Opened,
    Event(Event),
    /// It is being opened again.
    Lost(OnlineError),
}

impl Client {
    /// Reads the stream until `hear` breaks off, or it fails in a way that will not pass. `read` gives none for an
    /// event that is of no use here.
    pub(super) fn watch<Event>(
        &self,
        call: &Call,
        read: fn(Value) -> Result<Option<Event>, OnlineError>,
        mut hear: impl FnMut(StreamNews<Event>) -> ControlFlow<()>,
    ) -> Result<(), OnlineError> {
        let (mut pause, mut misses) = (FIRST_PAUSE, 0);
        loop {
            let (started, mut was_open) = (Instant::now(), false);
            let listened = self.stream(call).and_then(|response| {
                was_open = true;
                _ = hear(StreamNews::Opened);
                for value in response.lines() {
                    if read(value?)?.is_some_and(|event| hear(StreamNews::Event(event)).is_break()) {
                        return Ok(());
                    }
                }
                Err(OnlineError::Cut(Site::Lichess))
            });
            let Err(error) = listened else { return Ok(()) };
            if was_open && started.elapsed() >= SOUND {
                pause = FIRST_PAUSE;
            }
            match &error {
                // Silence may be only an opponent who is thinking. If it is worse, the next try will tell.
                OnlineError::Stalled(..) if was_open => continue,
                OnlineError::Missing(..) if misses < TRIES_IF_MISSING => misses += 1,
                _ if error.is_passing() => _ = hear(StreamNews::Lost(error.clone())),
                _ => return Err(error),
            }
            self.pause(if let OnlineError::Throttled(_, seconds) = error {
                Duration::from_secs(seconds)
            } else {
                pause
            })?;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}
