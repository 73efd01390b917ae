//! The subcommands of network play.

use std::io::{self, IsTerminal};

use super::failure::{Failure, tell};
use super::workbench::Options;
use crate::app::Model;
use crate::app::core::{Core, Reply};
use crate::app::features::recovery::FindWork;
use crate::app::features::remote::{Hosting, Joining, Remote};
use crate::chess::Color;
use crate::game::TimeControl;
use crate::net::Address;
use crate::runtime;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Side {
    White,
    Black,
    Random,
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Host a game over the network, and show the invitation to pass on
    Host {
        /// HOST:PORT, HOST or PORT [default: this computer's network address, and a free port]
        #[arg(long, value_name = "ADDRESS")]
        listen: Option<Address>,
        /// The side that you play
        #[arg(long, value_name = "SIDE", default_value = "random", ignore_case = true, alias = "colour")]
        color: Side,
        /// Minutes for each side and seconds added for each move, as in 10+5, or periods, as in 40/90+30:30+30
        /// [default: no clock]
        #[arg(long, value_name = "M+S")]
        clock: Option<TimeControl>,
        /// Your name, for your opponent and the saved game
        #[arg(long, default_value = "Host")]
        name: String,
        /// Take up the newest game that was interrupted while you hosted it, under the same invitation
        #[arg(long, conflicts_with_all = ["color", "clock", "name"])]
        resume: bool,
        /// Play in a line-by-line dialogue, for screen readers and braille displays
        #[arg(long)]
        plain: bool,
    },
    /// Join a game over the network
    Join {
        /// The word that the host passed on
        invitation: String,
        /// Connect here in place of the invitation's address, as for a tunnel: HOST:PORT, HOST, or a local PORT
        #[arg(long, value_name = "ADDRESS")]
        via: Option<Address>,
        /// Your name, for your opponent and the saved game
        #[arg(long, default_value = "Guest")]
        name: String,
        /// Play in a line-by-line dialogue, for screen readers and braille displays
        #[arg(long)]
        plain: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Host { listen, resume: true, plain, .. } => {
                play(plain, |remote, core| remote.rehost(core, listen.unwrap_or_default()))
            }
            Command::Host { listen, color, clock, name, plain, resume: false } => {
                let color = match color {
                    Side::White => Some(Color::White),
                    Side::Black => Some(Color::Black),
                    Side::Random => None,
                };
                play(plain, |remote, core| {
                    remote.host(core, Hosting { name, address: listen.unwrap_or_default(), color, clock })
                })
            }
            Command::Join { invitation, via, name, plain } => {
                let invitation = invitation.parse().map_err(Failure::refused)?;
                play(plain, |remote, core| {
                    tell("Connecting to the host");
                    remote.join(core, Joining { name, invitation, via: via.unwrap_or_default() })
                })
            }
        }
    }
}

fn play(is_plain: bool, begin: impl FnOnce(&mut Remote, &mut Core) -> Reply) -> Result<(), Failure> {
    // Before the link is made: a guest who got in and then found no terminal would end the host's wait.
    if !(is_plain || io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(Failure::refused("A network game needs a terminal. Without one, add --plain"));
    }
    let begin = |model: &mut Model| begin(&mut model.features.remote, &mut model.core);
    let mut session = Options::plain_if(is_plain).session(FindWork::OnlyCount, begin)?;
    session.open_link().map_err(Failure::Refused)?;
    if is_plain { runtime::plain::run(session) } else { runtime::run(session) }.map_err(Failure::from)
}
