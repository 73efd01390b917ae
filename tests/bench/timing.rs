//! What one run of a program cost.

use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::{TimeVal, TimeValLike};

use crate::Outcome;

/// Times are in seconds, over all of the program's threads.
pub struct Run {
    pub wall: f64,
    pub user: f64,
    pub system: f64,
    pub output: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Outcome<Run> {
        let (before, started) = (getrusage(UsageWho::RUSAGE_CHILDREN)?, Instant::now());
        let output = command.stdin(Stdio::null()).output()?;
        let (wall, after) = (started.elapsed().as_secs_f64(), getrusage(UsageWho::RUSAGE_CHILDREN)?);
        // `check` answers "no" with status 1, so it is silence that shows a failure.
        if output.stdout.is_empty() {
            return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        let seconds = |span: TimeVal| span.num_microseconds() as f64 / 1e6;
        Ok(Run {
            wall,
            user: seconds(after.user_time() - before.user_time()),
            system: seconds(after.system_time() - before.system_time()),
            output: String::from_utf8_lossy(&output.stdout).trim().into(),
        })
    }

    pub fn cpu(&self) -> f64 {
        self.user + self.system
    }
}

/// The value that `percent` of the values do not exceed.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut sorted = Vec::from_iter(values);
    sorted.sort_by(f64::total_cmp);
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}
