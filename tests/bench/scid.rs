//! Scid, driven through its Tcl shell, which needs no display.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::timing::Run;

pub const MISSING: &str = "Scid's tkscid is not installed";

/// Scid with one database.
pub struct Scid<'a> {
    program: PathBuf,
    folder: &'a Path,
}

impl Scid<'_> {
    /// None if it is not installed.
    pub fn in_folder(folder: &Path) -> Option<Scid<'_>> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut places = std::env::split_paths(&path).chain(["/usr/games".into()]).map(|place| place.join("tkscid"));
        Some(Scid { program: places.find(|place| place.is_file())?, folder })
    }

    fn command(&self, script: &str) -> Outcome<Command> {
        let (file, mut command) = (self.folder.join("script.tcl"), Command::new(&self.program));
        std::fs::write(&file, format!("proc progressCallBack args {{}}\n{script}\nsc_base close $base\nexit"))?;
        command.arg(file).env("HOME", self.folder).env("BASE", self.folder.join("base"));
        Ok(command)
    }

    pub fn import(&self, games: &Path) -> Outcome<Run> {
        let script = "set base [sc_base create $env(BASE)]\nputs [lindex [sc_base import $base $env(GAMES)] 0]";
        Run::of(self.command(script)?.env("GAMES", games))
    }

    /// Returns how many games its material search finds, and the seconds that it takes once the database is open.
    pub fn search(&self, options: &str) -> Outcome<(usize, f64)> {
        let any_men: String =
            ["q", "r", "b", "n", "m", "p"].map(|kind| format!("-w{kind} {{0 9}} -b{kind} {{0 9}} ")).concat();
        let script = format!(
            "set base [sc_base open $env(BASE)]
            set began [clock microseconds]
            sc_search material {any_men} -filter 2 -range {{0 999}} -diff {{-99 99}} {options}
            puts \"[sc_filter count $base dbfilter] [expr {{[clock microseconds] - $began}}]\""
        );
        let output = Run::of(&mut self.command(&script)?)?.output;
        let (games, microseconds) = output.split_once(' ').ok_or_else(|| format!("Scid answered {output}"))?;
        Ok((games.parse()?, microseconds.parse::<f64>()? / 1e6))
    }
}
