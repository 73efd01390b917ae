//! What a user chooses about a printout.

use std::num::NonZeroUsize;
use std::path::Path;

use crate::coach::training::Filter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrintFormat {
    Pdf,
    Html,
}

impl PrintFormat {
    /// The format that a file's extension names, in capitals or not.
    pub fn from_path(path: &Path) -> Option<PrintFormat> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "pdf" => Some(PrintFormat::Pdf),
            "html" | "htm" => Some(PrintFormat::Html),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

// The default is a book of all the games on A4. A doc comment here would become the help of `print`.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[group(id = "printout")]
pub(crate) struct Options {
    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    pub paper: Paper,
    /// A title for the first page, and for every page of exercises
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Show the games from the other side
    #[arg(long, conflicts_with = "exercises")]
    pub flip: bool,
    /// Make a homework sheet: six diagrams a page, then the answers on a page of their own
    #[arg(long)]
    pub exercises: bool,
    /// Only the first N exercises [default: all, but 12 from a puzzle table]
    #[arg(long, value_name = "N", requires = "exercises")]
    pub count: Option<NonZeroUsize>,
    #[command(flatten)]
    pub filter: Filter,
}
