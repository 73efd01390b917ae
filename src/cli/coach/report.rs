//! `report`: what a player should work on.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{EngineFlag, effort_of, milliseconds, start_engine, tell_warnings};
use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::Input;
use crate::cli::files::output::OutputFile;
use crate::cli::paper::exit_for_unknown_format;
use crate::coach::report::{KeptReviews, PlayersGames, Report, ReportPart, Wanted, review_selection};
use crate::coach::review::all_cores;
use crate::engine::EngineSpec;
use crate::print::{Paper, PrintFormat, print_report};
use crate::storage::{Folders, RealDisk};
use crate::text::{printable, wrap};

const WIDTH: usize = 78;
const SHOWN_EXAMPLES: usize = 2;

#[derive(clap::Args)]
pub(in crate::cli) struct ReportOnPlayer {
    /// The games, in any format, reviewed or not; - is standard input. It is never changed
    file: PathBuf,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    engine: EngineFlag,
    /// Milliseconds for the first look at each position, as in `review`
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Write a page for the player here, ending in .pdf or .html
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The size of that page
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl ReportOnPlayer {
    pub fn run(self) -> Result<(), Failure> {
        let page = self.output.as_deref().map(|path| {
            let format = PrintFormat::from_path(path).unwrap_or_else(|| exit_for_unknown_format(path, ".pdf or .html"));
            OutputFile::new(path, &[&self.file]).map(|output| (path, output, format))
        });
        let (page, chosen, mut input) = (page.transpose()?, self.engine.choose()?, Input::new(&self.file));
        let selection = PlayersGames::of(input.entries(&self.file), &self.wanted, &AtomicBool::new(false));
        input.finish();
        let selection = selection.map_err(|problem| Failure::Refused(input.describe(&problem)))?;
        let report = self.review(&selection, EngineSpec { threads: all_cores(), ..chosen })?;
        report.notes.iter().for_each(|note| tell(format_args!("{}: {note}", input.name())));
        if self.json {
            writeln!(io::stdout(), "{}", report.to_json())?;
        } else if page.is_none() {
            write_text(&report, &mut io::stdout().lock())?;
        }
        if let Some((path, output, format)) = page {
            let printed = output.write(|out| Ok(print_report(&report, format, self.paper, out)?))?;
            printed.warnings().iter().for_each(|warning| tell(format_args!("{}: {warning}", path.display())));
            if io::stderr().is_terminal() {
                tell(format_args!("Wrote the report to {}", path.display()));
            }
        }
        if selection.broken.is_empty() { Ok(()) } else { Err(Failure::Quiet) }
    }

    fn review(&self, selection: &PlayersGames, spec: EngineSpec) -> Result<Report, Failure> {
        let (mut engine, effort) = (start_engine(&spec)?, effort_of(self.movetime));
        let kept = KeptReviews::new(&RealDisk, &Folders::of_user(), engine.name(), effort);
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} left. Ctrl-C loses none");
        let bar = ProgressBar::new(selection.count() as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        let report =
            review_selection(selection, &mut engine, (effort, all_cores()), &kept, &AtomicBool::new(false), |news| {
                // The games that were reviewed before took no time now.
                let is_first = bar.position() == 0 && news.done != 1;
                bar.set_position(news.done as u64);
                if is_first {
                    bar.reset_eta();
                }
            });
        bar.finish_and_clear();
        tell_warnings(&mut engine);
        report.map_err(Failure::refused)
    }
}

fn write_text(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let paragraph = |out: &mut dyn Write, indent: usize, text: &str| {
        wrap(&printable(text), WIDTH - indent).iter().try_for_each(|line| writeln!(out, "{:indent$}{line}", ""))
    };
    writeln!(out, "{}\n{}", report.title(), report.scope())?;
    for part in report.parts() {
        writeln!(out)?;
        match part {
            ReportPart::Heading(words) => writeln!(out, "{}", words.to_uppercase())?,
            ReportPart::Text(words) => paragraph(out, 0, &words)?,
            ReportPart::Habit(rank, habit, weight) => {
                writeln!(out, "{rank}. {}", habit.failing.title)?;
                paragraph(out, 3, &weight)?;
                paragraph(out, 3, habit.failing.advice)?;
                for example in habit.examples.iter().take(SHOWN_EXAMPLES) {
                    paragraph(out, 5, &format!("{}: {}", example.title(), example.finding.explanation))?;
                }
            }
            ReportPart::Table(rows) => {
                for row in rows {
                    let figures: String = row[1..].iter().map(|cell| format!("{cell:>9}")).collect();
                    writeln!(out, "{:<42.42}{figures}", row[0])?;
                }
            }
        }
    }
    Ok(())
}
