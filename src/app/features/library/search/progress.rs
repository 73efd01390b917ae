//! How far a search has come, and the way to stop it.

use crate::app::core::Core;
use crate::app::features::library::{Library, SwitchIndexing};
use crate::app::widgets::{Action, Row, Tone, action, progress_bar};

/// The percentage is of the games that have been indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Searching {
    Running { percent: usize },
    Stopped { percent: usize },
    Done,
}

impl Searching {
    /// For the top of the list.
    pub(in crate::app::features::library) fn row(self) -> Option<Row> {
        Some(match self {
            Searching::Running { percent } => {
                progress_bar(percent, 100, 10).add(Tone::Plain, format!(" {percent}% searched, ^X stops"))
            }
            Searching::Stopped { percent } => Row::of(Tone::Warning, format!("Stopped at {percent}%, ^X goes on")),
            Searching::Done => return None,
        })
    }

    /// The command that stops the search or goes on with it, and its title.
    pub(in crate::app::features::library) fn switch(self) -> Option<(&'static str, Action)> {
        let (title, job, words) = match self {
            Searching::Running { .. } => ("Stop the search", SwitchIndexing::Stop, "The search is stopped"),
            Searching::Stopped { .. } => ("Go on searching", SwitchIndexing::Resume, "The search goes on"),
            Searching::Done => return None,
        };
        let switch = move |library: &mut Library, core: &mut Core| {
            library.switch_indexing(core, job);
            core.say(words)
        };
        Some((title, action(switch)))
    }
}
