//! `probe`: what the endgame tables say of a position.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::chess::Position;
use crate::cli::failure::{Failure, tell};
use crate::cli::rules::position_from_flag;
use crate::engine::tablebases::{Probe, TableMove, Tablebases};
use crate::settings;
use crate::storage::Folders;

#[derive(clap::Args)]
pub(in crate::cli) struct ProbeArguments {
    /// The position
    #[arg(long)]
    fen: String,
    /// A folder of Syzygy tables [default: the one in the settings]
    #[arg(long, value_name = "DIR")]
    tablebases: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl ProbeArguments {
    pub fn run(self) -> Result<(), Failure> {
        let position = position_from_flag(&self.fen)?;
        let folder = self.tablebases.or_else(folder_in_settings).ok_or_else(|| {
            Failure::refused("Name a folder of Syzygy tables: give --tablebases DIR, or set tablebases under [engine]")
        })?;
        let found = Tablebases::open(&folder).and_then(|tables| tables.probe(&position)).map_err(Failure::refused)?;
        let (probe, mut out) = (found.map_err(Failure::refused)?, io::stdout().lock());
        if probe.dtz.is_none() || probe.moves.iter().any(|known| known.dtz.is_none()) {
            tell("Some distances are unknown, because a .rtbz file is missing");
        }
        Ok(if self.json {
            writeln!(out, "{}", to_json(&position, &probe))
        } else {
            print(&position, &probe, &mut out)
        }?)
    }
}

fn folder_in_settings() -> Option<PathBuf> {
    let (settings, problems) = settings::load(&Folders::of_user());
    problems.iter().for_each(tell);
    settings.engine.tablebases
}

fn to_json(position: &Position, probe: &Probe) -> Value {
    let of_move =
        |known: &TableMove| json!({"san": position.san(known.mv), "wdl": known.outcome as i8, "dtz": known.dtz});
    json!({"wdl": probe.outcome as i8, "dtz": probe.dtz, "moves": Vec::from_iter(probe.moves.iter().map(of_move))})
}

fn print(position: &Position, probe: &Probe, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n", probe.verdict(position.turn()))?;
    for known in &probe.moves {
        let distance = known.distance().map(|distance| distance.to_string()).unwrap_or_default();
        let row = format!("{:<7} {:<5} {distance:>3}", position.san(known.mv), known.verdict(probe.clock));
        writeln!(out, "{}", row.trim_end())?;
    }
    if probe.moves.iter().any(|known| known.distance().is_some()) {
        writeln!(out, "\n{}", Probe::DISTANCES)?;
    }
    Ok(())
}
