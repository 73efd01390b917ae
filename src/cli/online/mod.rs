//! The subcommands for Lichess and Chess.com.

mod fetch;
mod login;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(super) use fetch::fetch_if_linked;

use super::failure::{Failure, tell};
use super::workbench::Options;
use crate::app::Model;
use crate::app::core::command::LICHESS;
use crate::app::features::recovery::FindWork;
use crate::online::{self, Client, OnlineError};
use crate::settings::{self, Settings};
use crate::storage::{Folders, RealDisk};
use crate::{runtime, text};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Fetch a player's games from Lichess or Chess.com, a Lichess link, or Lichess's puzzles
    Fetch(fetch::Fetch),
    /// Log in to Lichess, through the browser or with a token
    Login(login::Login),
    /// Revoke the Lichess token, and forget it
    Logout,
    /// Play on Lichess: seek a game, challenge someone, or take up a game in progress
    Lichess {
        /// Play in a line-by-line dialogue, for screen readers and braille displays
        #[arg(long)]
        plain: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Fetch(fetch) => fetch.run(),
            Command::Login(login) => login.run(),
            Command::Logout => say(&online::log_out(&Online::of_user().client)?),
            Command::Lichess { plain } => open_lobby(plain),
        }
    }
}

impl From<OnlineError> for Failure {
    fn from(error: OnlineError) -> Failure {
        Failure::refused(if error.calls_for_login() {
            format!("{error}: run `tabiya login`")
        } else {
            error.to_string()
        })
    }
}

fn say(words: &str) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{}", text::printable(words))?)
}

struct Online {
    client: Client,
    settings: Settings,
    folders: Folders,
    stop: Arc<AtomicBool>,
}

impl Online {
    fn of_user() -> Online {
        let (folders, stop) = (Folders::of_user(), Arc::<AtomicBool>::default());
        let (settings, problems) = settings::load(&folders);
        problems.iter().for_each(tell);
        Online {
            client: Client::new(settings.sites(), folders.clone(), Arc::new(RealDisk), stop.clone()),
            settings,
            folders,
            stop,
        }
    }

    /// From now on Ctrl-C ends the work in good order, so that what has come is kept. A second one ends the program.
    fn stop_on_signals(&self) {
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            _ = signal_hook::flag::register_conditional_default(signal, self.stop.clone());
            _ = signal_hook::flag::register(signal, self.stop.clone());
        }
    }
}

fn open_lobby(is_plain: bool) -> Result<(), Failure> {
    if !(is_plain || io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(Failure::refused("Playing on Lichess needs a terminal. Without one, add --plain"));
    }
    let session = Options::plain_if(is_plain).session(FindWork::OnlyCount, |model: &mut Model| model.run(LICHESS))?;
    Ok(if is_plain { runtime::plain::run(session) } else { runtime::run(session) }?)
}
