//! The options of the built-in engine, as another program sees and sets them.

use std::path::PathBuf;
use std::time::Duration;

use crate::chess::Variant;
use crate::engine::Level;
use crate::engine::search::BuiltIn;
use crate::text::excerpt;

#[derive(Clone)]
pub struct ServedOptions {
    pub hash_megabytes: usize,
    pub threads: usize,
    pub lines: usize,
    pub variant: Variant,
    pub overhead: Duration,
    pub tablebases: Option<PathBuf>,
    pub ponders: bool,
    level: Level,
    /// It outranks the level while the strength is limited.
    rating: Level,
    limits_strength: bool,
    varies: bool,
    plays_likeliest: bool,
}

impl Default for ServedOptions {
    fn default() -> ServedOptions {
        ServedOptions {
            hash_megabytes: 16,
            threads: 1,
            lines: 1,
            variant: Variant::Standard,
            overhead: BuiltIn::OVERHEAD,
            tablebases: None,
            ponders: false,
            level: Level::FULL,
            rating: Level::rated(1500),
            limits_strength: false,
            varies: false,
            plays_likeliest: false,
        }
    }
}

impl ServedOptions {
    /// The `option` lines.
    pub fn advertised() -> String {
        let ServedOptions { hash_megabytes, overhead, rating, .. } = ServedOptions::default();
        let (full, ratings) = (Level::FULL.number(), Level::RATINGS);
        let options = [
            format!("Hash type spin default {hash_megabytes} min 1 max {}", BuiltIn::MAX_HASH_MEGABYTES),
            format!("Threads type spin default 1 min 1 max {}", BuiltIn::MAX_THREADS),
            "MultiPV type spin default 1 min 1 max 256".into(),
            "UCI_Chess960 type check default false".into(),
            format!("Level type spin default {full} min 1 max {full}"),
            "Variety type check default false".into(),
            format!("Move Overhead type spin default {} min 0 max 5000", overhead.as_millis()),
            "UCI_LimitStrength type check default false".into(),
            format!("UCI_Elo type spin default {} min {} max {}", rating.number(), ratings.start(), ratings.end()),
            "Likeliest type check default false".into(),
            "SyzygyPath type string default <empty>".into(),
            "Ponder type check default false".into(),
        ];
        options.map(|option| format!("option name {option}")).join("\n")
    }

    /// From the words after `setoption`.
    pub fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let start = words.iter().position(|&word| word == "name").map_or(0, |at| at + 1);
        let mut parts = words[start..].splitn(2, |&word| word == "value");
        let [name, value] = [(); 2].map(|()| parts.next().unwrap_or_default().join(" "));
        let refuse = |kind| format!("{name} must be {kind}, not \"{}\"", excerpt(&value));
        let numbers = || value.split(' ').filter_map(|word| word.parse::<i64>().ok());
        let number = || numbers().next().map(|number| number.max(0) as usize).ok_or_else(|| refuse("a whole number"));
        let switches = || value.split(' ').filter_map(|word| word.to_ascii_lowercase().parse::<bool>().ok());
        let switch = || switches().next().ok_or_else(|| refuse("true or false"));
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.hash_megabytes = number()?,
            "threads" => self.threads = number()?,
            "multipv" => self.lines = number()?,
            "uci_chess960" => self.variant = if switch()? { Variant::Chess960 } else { Variant::Standard },
            "level" => self.level = Level::all().nth(number()?.saturating_sub(1)).unwrap_or(Level::FULL),
            "variety" => self.varies = switch()?,
            "move overhead" => self.overhead = Duration::from_millis(number()?.min(5_000) as u64),
            "uci_limitstrength" => self.limits_strength = switch()?,
            "uci_elo" => self.rating = Level::rated(number()? as i64),
            "likeliest" => self.plays_likeliest = switch()?,
            "syzygypath" => {
                self.tablebases = (!["", "<empty>"].contains(&value.as_str())).then(|| value.as_str().into())
            }
            "ponder" => self.ponders = switch()?,
            _ => return Err(format!("There is no option \"{}\"", excerpt(&name))),
        }
        Ok(())
    }

    pub fn level(&self) -> Level {
        if self.limits_strength { self.rating } else { self.level }
    }

    pub fn leaves_moves_to_chance(&self) -> bool {
        if self.level() == Level::FULL { self.varies } else { !self.plays_likeliest }
    }
}
