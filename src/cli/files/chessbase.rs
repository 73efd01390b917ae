//! `convert`, from a ChessBase base or archive.

use std::ops::ControlFlow;
use std::path::Path;

use super::input::percent_bar;
use super::output::OutputFile;
use crate::cli::failure::{Failure, tell};
use crate::game::files::Format;
use crate::storage::{ChessBase, ConversionNews, FileError};
use crate::text::{counted, join_words};

/// Each game that fails is named, and makes the exit status 1.
pub(super) fn convert(
    (base, path): (&ChessBase, &Path),
    output: OutputFile,
    (format, only): (Format, Option<usize>),
) -> Result<(), Failure> {
    let (bar, mut has_faults) = (percent_bar(), false);
    let mut watch = |news| {
        match news {
            ConversionNews::Percent(percent) => bar.set_position(percent as u64),
            ConversionNews::Fault(words) => {
                has_faults = true;
                bar.suspend(|| tell(FileError::new(path, words)));
            }
        }
        ControlFlow::Continue(())
    };
    let failed = |error: std::io::Error| error.downcast::<FileError>().map_or_else(Failure::from, Failure::refused);
    let converted = output.write(|out| base.convert((format, only), out, &mut watch).map_err(failed));
    bar.finish_and_clear();
    let converted = converted?;
    if !converted.losses.is_empty() {
        tell(format_args!("The {format} format dropped {}", join_words(converted.losses.iter().copied(), "and")));
    }
    let parts = [format!("{} converted", counted(converted.written, "game"))].into_iter().chain(converted.shortfall());
    tell(FileError::new(path, parts.collect::<Vec<_>>().join("; ")));
    if has_faults { Err(Failure::Quiet) } else { Ok(()) }
}
