//! `repertoire`: drilling one, and holding it against games.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::json;

use crate::app::features::repertoire::{Repertoires, Studied};
use crate::chess::Color;
use crate::cli::failure::{Failure, tell};
use crate::cli::files::input::Input;
use crate::cli::library::{ask, finish, side};
use crate::cli::workbench::LearnerFlags;
use crate::coach::players::Career;
use crate::coach::training::repertoire::{Gap, Repertoire, RepertoireFile};
use crate::coach::training::{Day, store};
use crate::library::{NameRules, Query};
use crate::runtime::today;
use crate::storage::{Folders, RealDisk};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("check").args(["gaps", "games"]))]
pub(in crate::cli) struct UseRepertoire {
    /// Any PGN with variations, or a link to a Lichess study, which is fetched afresh
    file: PathBuf,
    /// The side that you play in it
    #[arg(long, alias = "colour", value_name = "SIDE", value_parser = side)]
    color: Color,
    /// List the replies that it does not cover, by how often these games have them
    #[arg(long, value_name = "REFERENCE")]
    gaps: Option<PathBuf>,
    /// Only the likeliest N gaps [default: 100]
    #[arg(long, value_name = "N", requires = "gaps")]
    count: Option<NonZeroUsize>,
    /// List where each of these games left it for good, and make your own slips due
    #[arg(long, value_name = "FILE", requires = "player")]
    games: Option<PathBuf>,
    /// Your name in those games
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    #[command(flatten)]
    name_rules: NameRules,
    /// Print one JSON object for each gap or game
    #[arg(long, requires = "check")]
    json: bool,
    #[command(flatten)]
    learner: LearnerFlags,
}

impl UseRepertoire {
    pub fn run(mut self) -> Result<(), Failure> {
        if let Some(study) = crate::cli::online::fetch_if_linked(&self.file)? {
            self.file = study;
        }
        let repertoire = Repertoire::open(&RepertoireFile { path: self.file.clone(), color: self.color });
        let repertoire = Arc::new(repertoire.map_err(Failure::refused)?);
        match (&self.gaps, &self.games) {
            (Some(reference), _) => self.list_gaps(&repertoire, reference)?,
            (_, Some(games)) => self.list_departures(&repertoire, games)?,
            (None, None) => {
                return super::open_with_progress(self.learner, |model, progress| {
                    Repertoires::begin(&mut model.core, Studied { repertoire, progress })
                });
            }
        }
        repertoire.notes.iter().for_each(|note| tell(format_args!("{}: {note}", self.file.display())));
        if repertoire.notes.is_empty() { Ok(()) } else { Err(Failure::Quiet) }
    }

    fn list_gaps(&self, repertoire: &Repertoire, reference: &Path) -> Result<(), Failure> {
        let most = self.count.map_or(Gap::USUAL_COUNT, usize::from);
        let (index, gaps) =
            ask(reference, &Query::default(), |index| repertoire.gaps(index, most, &AtomicBool::new(false)))?;
        let mut out = io::stdout().lock();
        if gaps.is_empty() {
            tell(format_args!("The repertoire covers every reply in {}", reference.display()));
        } else if !self.json {
            writeln!(out, "  Share    Games  Line, with the reply last")?;
        }
        for Gap { chapter, start, moves, games, share, share_here } in gaps {
            if self.json {
                let moves = Vec::from_iter(start.along(&moves).map(|(before, mv)| before.san(mv)));
                let [share, share_here] = [share, share_here].map(|share| (share * 1e6).round() / 1e6);
                let fen = start.to_string();
                let gap = json!({"moves": moves, "games": games, "share": share, "share_here": share_here, "chapter": chapter, "fen": fen});
                writeln!(out, "{gap}")?;
            } else {
                writeln!(out, "{:6.2}% {games:8}  {}", 100.0 * share, start.numbered_line(&moves))?;
            }
        }
        finish(&index, true)
    }

    fn list_departures(&self, repertoire: &Repertoire, games: &Path) -> Result<(), Failure> {
        let (mut input, player) = (Input::new(games), self.player.as_deref().unwrap_or_default());
        let career = Career::of(input.entries(games), player, &self.name_rules, &AtomicBool::new(false));
        input.finish();
        let career = career.map_err(|problem| Failure::Refused(input.describe(&problem)))?;
        let departures = repertoire.departures(&career);
        for record in departures.record().into_iter().flat_map(|slips| [repertoire.opened(), slips]) {
            let kept =
                store::record(&RealDisk, &Folders::of_user(), &self.learner.profile(), &record, Day::of(&today()));
            kept.map_err(Failure::refused)?
                .inspect(|copy| tell(format_args!("The progress file was damaged. It is kept as {copy}")));
        }
        let mut out = io::stdout().lock();
        for found in &departures.found {
            if self.json {
                let expected = Vec::from_iter(found.expected.iter().map(|&mv| found.position.san(mv)));
                let (by, played) = (if found.is_own { "player" } else { "opponent" }, found.position.san(found.played));
                writeln!(
                    out,
                    "{}",
                    json!({"game": found.number, "ply": found.ply, "by": by, "played": played, "expected": expected})
                )?;
            } else {
                let against = found.opponent.as_ref().map(|name| format!(" against {name}")).unwrap_or_default();
                writeln!(out, "Game {}{against}: {}", found.number, found.words())?;
            }
        }
        departures.notes.iter().chain([&departures.summary()]).for_each(|note| input.tell(0, note));
        if career.broken.is_empty() { Ok(()) } else { Err(Failure::Quiet) }
    }
}
