//! The names of openings, by position, so that transpositions are recognised.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{BuildHasherDefault, Hasher};
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::index::checksum;
use super::opening_rows::{OpeningRow, rows};
use crate::chess::Position;
use crate::notation::pgn::read_text;
use crate::storage::{Disk, FileError, RealDisk};
use crate::text::{excerpt, printable};

const LARGEST_FILE: u64 = 16 << 20;
/// A game may lose this many half-moves on its way to the longest line.
const DETOUR: usize = 6;

/// It displays as "B90 Sicilian Defence: Najdorf Variation".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Opening {
    pub eco: String,
    pub name: String,
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.eco, self.name).trim())
    }
}

/// A table of openings. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Openings(Arc<OpeningTable>);

#[derive(Debug, Default)]
struct OpeningTable {
    by_position: HashMap<u64, Opening, BuildHasherDefault<Unhashed>>,
    /// Every position on the way to a named one.
    on_the_way: HashSet<u64, BuildHasherDefault<Unhashed>>,
    longest: usize,
    checksum: u32,
}

/// The keys are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().copied().map_or(0, u64::from_ne_bytes);
    }
}

impl PartialEq for Openings {
    fn eq(&self, other: &Openings) -> bool {
        self.checksum() == other.checksum()
    }
}

impl Eq for Openings {}

impl Openings {
    /// It is read on first use.
    pub fn built_in() -> &'static Openings {
        static TABLE: LazyLock<Openings> = LazyLock::new(|| {
            Openings::parse(include_str!("../../assets/openings.tsv")).expect("a test reads the built-in table")
        });
        &TABLE
    }

    pub fn load(path: &Path) -> Result<Openings, FileError> {
        let mut bytes = Vec::new();
        let length = RealDisk.open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        if length.map_err(|error| FileError::io(path, &error))? as u64 > LARGEST_FILE {
            return Err(FileError::new(path, format!("The table is past the limit of {LARGEST_FILE} bytes")));
        }
        let text = read_text(bytes.as_slice()).map_err(|error| FileError::io(path, &error))?;
        Openings::parse(&text).map_err(|(line, message)| FileError::new(path, message).on_line(line))
    }

    /// A code, a name and moves on each line, in the order of any header. An error has its line.
    pub(super) fn parse(text: &str) -> Result<Openings, (usize, String)> {
        let mut table = OpeningTable { checksum: checksum(text.as_bytes()), ..OpeningTable::default() };
        let rows = rows(text)?;
        // Neighbouring lines mostly start alike, so the last line's positions are kept.
        let mut path: Vec<(&str, Position)> = Vec::new();
        for &OpeningRow { line: number, ref eco, ref name, ref moves } in &rows {
            let words = moves.split(|c: char| c == '.' || c.is_whitespace());
            let (mut position, mut plies) = (Position::default(), 0);
            for word in words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()) && *word != "*") {
                if path.get(plies).is_none_or(|step| step.0 != word) {
                    let mv = position.parse_move(word).map_err(|why| (number, format!("{}: {why}", excerpt(word))))?;
                    path.truncate(plies);
                    path.push((word, position.after(mv)));
                    table.on_the_way.insert(path[plies].1.placement_hash());
                }
                (position, plies) = (path[plies].1, plies + 1);
            }
            table.longest = table.longest.max(plies);
            let opening = Opening { eco: printable(eco).into(), name: printable(name).into() };
            table.by_position.entry(position.placement_hash()).or_insert(opening);
        }
        if table.by_position.is_empty() {
            return Err((1, "The table has no openings".into()));
        }
        Ok(Openings(Arc::new(table)))
    }

    #[inline(always)]
    pub fn at(&self, position: &Position) -> Option<&Opening> {
        self.0.by_position.get(&position.placement_hash())
    }

    /// Whether any line of the table passes through the position.
    pub fn knows(&self, position: &Position) -> bool {
        self.0.on_the_way.contains(&position.placement_hash())
    }

    /// No position later in a game than this many half-moves is looked up.
    pub fn depth(&self) -> usize {
        self.0.longest + DETOUR
    }

    pub(super) fn checksum(&self) -> u32 {
        self.0.checksum
    }
}
