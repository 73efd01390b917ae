//! Telling the user about an engine that is slow to load, and timing the wait for any engine.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// News of an outside engine that keeps its caller waiting while it loads. Each `Began` is followed by one `Ended`,
/// whether the engine became ready, failed or was cancelled. An engine that is ready within a second sends neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Loading {
    Began(StillLoading),
    Ended,
}

/// It displays as a sentence for the user, such as "Waiting for Lc0 to load".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StillLoading {
    /// The engine's name, safe to display.
    pub engine: String,
}

impl fmt::Display for StillLoading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Waiting for {} to load", self.engine)
    }
}

pub(crate) type LoadingListener = Arc<dyn Fn(Loading) + Send + Sync>;

/// One wait for an engine. If the wait was announced, dropping this announces its end.
pub(super) struct Wait {
    listener: LoadingListener,
    is_announced: bool,
    elapsed: Duration,
    last_reading: Instant,
}

impl Wait {
    /// A shorter delay is not worth a message.
    pub const NOTICEABLE: Duration = Duration::from_secs(1);

    pub fn begin(listener: &LoadingListener) -> Wait {
        Wait { listener: listener.clone(), is_announced: false, elapsed: Duration::ZERO, last_reading: Instant::now() }
    }

    /// How long the engine has had so far. This is read every few milliseconds, so a long gap between two readings
    /// means that the program was suspended, and the engine is not blamed for it.
    pub fn elapsed(&mut self) -> Duration {
        const LONGEST_GAP: Duration = Duration::from_millis(250);
        let now = Instant::now();
        self.elapsed += (now - self.last_reading).min(LONGEST_GAP);
        self.last_reading = now;
        self.elapsed
    }

    pub fn announce(&mut self, engine: &str) {
        if !self.is_announced {
            self.is_announced = true;
            (self.listener)(Loading::Began(StillLoading { engine: engine.into() }));
        }
    }

    /// Announces the end of the loading. Returns whether its start had been announced.
    pub fn end(&mut self) -> bool {
        let was_announced = std::mem::take(&mut self.is_announced);
        if was_announced {
            (self.listener)(Loading::Ended);
        }
        was_announced
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_suspension_does_not_count_against_the_engine() {
        let listener: LoadingListener = Arc::new(drop);
        let mut wait = Wait::begin(&listener);
        // A machine that has just started has no instant an hour ago, but it has one some seconds ago.
        let ago = |seconds| Instant::now().checked_sub(Duration::from_secs(seconds));
        wait.last_reading = ago(3600).or(ago(3)).unwrap();
        assert!(wait.elapsed() < Wait::NOTICEABLE);
    }
}
