//! `review`: annotating every game of a file.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{EngineFlag, effort_of, evaluation_json, milliseconds, start_engine, tell_warnings, to_one_decimal};
use crate::chess::ByColor;
use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::Input;
use crate::cli::files::output::OutputFile;
use crate::cli::parallel::map_in_order;
use crate::coach::review::{
    Departure, Judgement, Review, ReviewNews, Story, Verdict, all_cores, annotate, review_game,
};
use crate::engine::{Engine, EngineError, EngineSpec};
use crate::game::files::{Entry, Format};
use crate::game::{Content, Game, NodeId};
use crate::library::Openings;
use crate::storage::{RealDisk, TextStyle};
use crate::text::{counted, describe};

#[derive(clap::Args)]
pub(in crate::cli) struct ReviewFile {
    /// The games, in any format; - is standard input
    file: PathBuf,
    #[command(flatten)]
    engine: EngineFlag,
    /// Milliseconds for the first look at each position; suspect moves get a longer one [default: the built-in engine
    /// is limited by nodes, and gives the same review every time; another gets 40]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Write the annotated games here, as PGN or, to a .json file, as JSON; it may be FILE [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print one JSON object for each game; the PGN is then written only to OUT
    #[arg(long)]
    json: bool,
}

/// A sound game. It is read again when its turn comes, as the tree is far larger than the text.
struct Job {
    number: usize,
    entry: Entry,
    plies: u64,
    is_free: bool,
}

/// Where the annotated games go.
struct GameWriter<'a> {
    out: &'a mut dyn Write,
    style: TextStyle,
    /// Each game then keeps its own line ends and encoding, as in a save.
    is_in_place: bool,
}

impl GameWriter<'_> {
    /// Writes `game`, which `job` has become, as the file's `place`th of `total`. Returns a note for the user.
    fn write(&mut self, job: &Job, game: Game, place: usize, total: usize) -> io::Result<Option<String>> {
        let unfit = |why| io::Error::other(format!("game {}: {why}", job.number));
        // A free board has nothing to review, and is written as it was.
        let content = if job.is_free { job.entry.read().into_content() } else { Content::Game(game) };
        let text = self.style.format.write_checked(&content).map_err(unfit)?;
        let (opening, between, closing) = self.style.format.frame();
        if place == 1 {
            self.out.write_all(&self.style.mark)?;
            self.out.write_all(&self.style.encode(opening).0)?;
        }
        // What parts two games follows the first at once, so that a terminal is left on a fresh line.
        let text = text + if place == total { closing } else { between };
        let style = if self.is_in_place { &self.style.of_game(&job.entry) } else { &self.style };
        let (bytes, note) = style.encode(&text);
        self.out.write_all(&bytes)?;
        self.out.flush()?;
        Ok(note)
    }
}

impl ReviewFile {
    pub fn run(self) -> Result<(), Failure> {
        let chosen = self.engine.choose()?;
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let output = OutputFile::maybe_in_place(path, &[&self.file])?;
        let mut input = Input::new(&self.file);
        let style = match Format::from_path(path) {
            _ if output.is_in_place() => {
                TextStyle::of_file(&RealDisk, path).map_err(|error| output.refusal(describe(&error)))?
            }
            Some(Format::Json) => TextStyle::of_new_file(Format::Json),
            _ => TextStyle::of_new_file(Format::Pgn),
        };
        if !matches!(style.format, Format::Pgn | Format::Json) {
            let advice = format!("Left as it was, because the {} format cannot hold a review", style.format);
            return Err(output.refusal(advice + "; write to a .pgn file"));
        }
        let (jobs, broken) = sound_games(&mut input, &self.file, style.format);
        if jobs.iter().all(|job| job.is_free) {
            let message = format!("{}: There is no game to review", input.name());
            return Err(if broken > 0 { Failure::Quiet } else { Failure::Refused(message) });
        }
        let is_in_place = output.is_in_place();
        if is_in_place && (broken > 0 || jobs.iter().any(|job| job.entry.has_unreadable_text())) {
            let lost = if broken > 0 { "games" } else { "the text that could not be read" };
            let advice = format!("Left as it was, because reviewing it in place would lose {lost}");
            return Err(output.refusal(advice + "; write to another file"));
        }
        let cores = all_cores();
        let count = cores.min(jobs.len());
        let spec = EngineSpec { threads: cores / count, ..chosen };
        let engines = (0..count).into_par_iter().map(|_| start_engine(&spec)).collect::<Result<_, _>>()?;
        let failed = if self.json && output.is_standard_output() {
            self.review(engines, jobs, &input, None)?
        } else {
            output
                .write(|out| Ok(self.review(engines, jobs, &input, Some(GameWriter { out, style, is_in_place }))?))?
        };
        if broken + failed == 0 { Ok(()) } else { Err(Failure::Quiet) }
    }

    /// Returns the number of games that the engine failed on, which are written as they were.
    fn review(
        &self,
        engines: Vec<Engine>,
        jobs: Vec<Job>,
        input: &Input,
        mut games: Option<GameWriter>,
    ) -> io::Result<usize> {
        let (total, progress) = (jobs.len(), progress_bar(&jobs));
        let (mut done, mut failed, mut marked) = (0, 0, 0);
        let resources = (effort_of(self.movetime), all_cores().div_ceil(engines.len()));
        let work = |engine: &mut Engine, job: Job, stop: &AtomicBool| {
            let (game, mut shown) = (job.entry.read().game, 0);
            let review = review_game(engine, &game, resources, stop, |news| {
                if let ReviewNews::Percent(percent) = news {
                    progress.inc(u64::from(percent - std::mem::replace(&mut shown, percent)) * job.plies);
                }
            });
            progress.suspend(|| tell_warnings(engine));
            (job, game, review)
        };
        // The games are all in memory already, so a slow one need hold up no engine.
        let jobs = jobs.into_iter().map(|job| (job, 0));
        map_in_order(
            engines,
            jobs,
            total,
            work,
            |(job, mut game, review): (Job, Game, Result<Review, EngineError>)| {
                progress.suspend(|| -> io::Result<()> {
                    match &review {
                        Ok(review) => {
                            annotate(&mut game, review);
                            marked += review.verdicts.iter().filter(|verdict| verdict.judgement.is_some()).count();
                        }
                        Err(error) => {
                            input.tell(job.entry.line(), &format!("{error}; the game was not reviewed"));
                            failed += 1;
                        }
                    }
                    if let Some(review) = review.as_ref().ok()
                        && self.json
                        && !job.is_free
                    {
                        writeln!(io::stdout(), "{}", to_json(&job, &game, review))?;
                    }
                    if let Some(games) = &mut games
                        && let Some(note) = games.write(&job, game, done + 1, total)?
                    {
                        input.tell(job.entry.line(), &note);
                    }
                    Ok(())
                })?;
                done += 1;
                progress.set_message(format!("{done} of {}", counted(total, "game")));
                Ok::<(), io::Error>(())
            },
        )?;
        progress.finish_and_clear();
        if io::stderr().is_terminal() {
            tell(format_args!("Reviewed {} and marked {}", counted(done - failed, "game"), counted(marked, "move")));
        }
        Ok(failed)
    }
}

/// Reports the broken games before any time is spent, and counts them. A free board is sound if `format` can hold it.
fn sound_games(input: &mut Input, path: &Path, format: Format) -> (Vec<Job>, usize) {
    let (mut jobs, mut broken) = (Vec::new(), 0);
    for (index, entry) in input.entries(path).enumerate() {
        let problem = match entry.map(|entry| (entry.summarize(false), entry)) {
            Ok((summary, entry)) => {
                input.note(entry.line(), summary.notes);
                let is_free = summary.plies == 0 && entry.read().setup.is_some();
                match summary.problem {
                    Some(problem) => Some((problem.line, format!("{}; the game was left out", problem.message))),
                    None if is_free && format.write_checked(&entry.read().into_content()).is_err() => {
                        Some((entry.line(), "A free board cannot be reviewed; it was left out".into()))
                    }
                    None => {
                        jobs.push(Job { number: index + 1, entry, plies: summary.plies as u64, is_free });
                        None
                    }
                }
            }
            Err(problem) => Some((problem.line, problem.message)),
        };
        if let Some((line, message)) = problem {
            input.tell(line, &message);
            broken += 1;
        }
    }
    input.finish();
    (jobs, broken)
}

fn progress_bar(jobs: &[Job]) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}, {eta} left");
    ProgressBar::new(jobs.iter().map(|job| 100 * job.plies).sum())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(format!("0 of {}", counted(jobs.len(), "game")))
        .with_finish(ProgressFinish::AndClear)
}

/// `game` has the review in it.
fn to_json(job: &Job, game: &Game, review: &Review) -> Value {
    let story = Story::of(game, Openings::built_in());
    let entry = |(verdict, node): (&Verdict, NodeId)| {
        let Verdict { position, judgement, explanation, .. } = verdict;
        json!({
            "san": position.san(verdict.played),
            "eval": evaluation_json(verdict.evaluation()),
            "best": verdict.best.first().map(|&best| position.san(best)),
            "loss": to_one_decimal(verdict.loss()),
            "judgement": judgement.map(Judgement::name),
            "kind": judgement.map(|_| explanation.kind.key()),
            "explanation": judgement.map(|_| explanation.to_string()),
            "key": story.moments.iter().any(|moment| moment.node == node),
            "praise": verdict.praise,
        })
    };
    let of_sides = |accuracy: ByColor<Option<f64>>| json!({"white": accuracy.white.map(to_one_decimal), "black": accuracy.black.map(to_one_decimal)});
    let phases = story.phases.iter().map(|&(phase, accuracy)| (phase.name().into(), of_sides(accuracy)));
    let opening = story.departure.as_ref().map(|Departure { opening, node }| {
        json!({"eco": opening.eco, "name": opening.name, "left_at": node.map(|node| game.moves_to(node).len())})
    });
    json!({
        "game": job.number,
        "line": job.entry.line(),
        "accuracy": of_sides(review.accuracy()),
        "phases": Value::Object(phases.collect()),
        "opening": opening,
        "moves": review.verdicts.iter().zip(game.line_after(NodeId::ROOT)).map(entry).collect::<Vec<_>>(),
    })
}
