//! Which engine to use, and finding its program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use std::{env, fmt};

use super::{Deadlines, EngineError};

/// Where packages put engines, which is not always on `PATH`.
const GAME_FOLDERS: [&str; 4] = ["/usr/games", "/usr/local/games", "/usr/local/bin", "/opt/homebrew/bin"];

/// It parses from, and displays as, `built-in` or a command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    #[default]
    BuiltIn,
    Outside(EngineCommand),
}

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineCommand {
    pub program: String,
    pub arguments: Vec<String>,
}

/// Everything that a running engine depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineSpec {
    pub choice: EngineChoice,
    pub threads: usize,
    /// In megabytes.
    pub hash: usize,
    /// A folder of Syzygy tables.
    pub tablebases: Option<PathBuf>,
    /// A Polyglot book, which is used only to play.
    pub book: Option<PathBuf>,
    pub deadlines: Deadlines,
    /// The user's values for an outside engine's own options, by name.
    pub options: BTreeMap<String, String>,
}

impl EngineSpec {
    pub fn new(choice: EngineChoice, threads: usize, hash: usize) -> EngineSpec {
        let (deadlines, options) = (Deadlines::default(), BTreeMap::new());
        EngineSpec { choice, threads, hash, tablebases: None, book: None, deadlines, options }
    }

    /// An outside engine then has `patience` to answer a question, and its other deadlines keep in proportion.
    pub(crate) fn with_patience(self, patience: Duration) -> EngineSpec {
        EngineSpec { deadlines: Deadlines { answer: patience, stop: patience / 5, ..self.deadlines }, ..self }
    }
}

impl EngineChoice {
    /// The program at `path`, whatever characters the path holds.
    pub(crate) fn program(path: &Path) -> EngineChoice {
        EngineChoice::Outside(EngineCommand { program: path.to_string_lossy().into(), arguments: Vec::new() })
    }
}

impl FromStr for EngineChoice {
    type Err = EngineError;

    fn from_str(text: &str) -> Result<EngineChoice, EngineError> {
        let text = text.trim();
        if ["built-in", "builtin", "built in"].iter().any(|name| text.eq_ignore_ascii_case(name)) {
            return Ok(EngineChoice::BuiltIn);
        }
        // On Windows a backslash parts folders and escapes nothing.
        let escaped = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
        let words = shlex::split(&escaped).ok_or_else(|| EngineError::UnclosedQuote(crate::text::excerpt(text)))?;
        let mut words = words.into_iter();
        Ok(words.next().map_or(EngineChoice::BuiltIn, |program| {
            EngineChoice::Outside(EngineCommand { program, arguments: words.collect() })
        }))
    }
}

impl fmt::Display for EngineChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let EngineChoice::Outside(command) = self else { return f.pad("built-in") };
        let words = std::iter::once(&command.program).chain(&command.arguments).map(String::as_str);
        f.pad(&shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default())
    }
}

impl EngineCommand {
    /// The program to start and its arguments. An unquoted path with spaces in it is taken whole if that file exists.
    pub fn resolve(&self) -> (PathBuf, &[String]) {
        if let Some(path) = locate(&self.program) {
            return (path, &self.arguments);
        }
        let joined = |count| locate(&format!("{} {}", self.program, self.arguments[..count].join(" ")));
        (1..=self.arguments.len())
            .find_map(|count| Some((joined(count)?, &self.arguments[count..])))
            .unwrap_or_else(|| (self.program.clone().into(), &self.arguments))
    }
}

fn locate(program: &str) -> Option<PathBuf> {
    if program.contains(std::path::is_separator) {
        let in_home = program.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
        return Some(in_home.unwrap_or_else(|| program.into())).filter(|path| path.is_file());
    }
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    // A relative entry would let the current folder supply the program.
    let folders = env::split_paths(&path).chain(GAME_FOLDERS.map(PathBuf::from)).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(&file)).find(|path| path.is_file())
}

pub(crate) fn installed_stockfish() -> Option<PathBuf> {
    locate("stockfish")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_into_words_and_displays_as_it_parses() {
        let choice: EngineChoice = " ssh 'my host' stockfish;ls $HOME\r\n".parse().unwrap();
        let arguments = ["my host", "stockfish;ls", "$HOME"].map(String::from).into();
        assert_eq!(choice, EngineChoice::Outside(EngineCommand { program: "ssh".into(), arguments }));
        assert_eq!(choice.to_string().parse(), Ok(choice));
    }

    #[test]
    fn nothing_or_its_name_chooses_the_built_in_engine() {
        for text in ["", " ", "Built-In", "builtin"] {
            assert_eq!(text.parse(), Ok(EngineChoice::BuiltIn));
        }
    }

    #[test]
    fn an_open_quote_in_a_command_is_refused() {
        assert!("'open".parse::<EngineChoice>().unwrap_err().to_string().contains("quote"));
    }

    #[test]
    fn an_unquoted_path_with_spaces_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my chess engine");
        std::fs::write(&path, "").unwrap();
        let Ok(EngineChoice::Outside(command)) = format!("{} --uci", path.display()).parse() else { panic!() };
        assert_eq!(command.resolve(), (path, &["--uci".to_owned()][..]));
    }
}
