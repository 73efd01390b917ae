//! `fetch`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use jiff::tz::TimeZone;
use serde_json::json;

use super::{Online, say};
use crate::cli::failure::{Failure, tell};
use crate::cli::files::output::Output;
use crate::library::Date;
use crate::online::{
    self, Collection, FetchTally, GamesWanted, LichessPage, LinkedGames, PuzzleDownload, Site, Token, UserName, WebLink,
};
use crate::storage::{Disk, FileError, RealDisk, descriptor_of};
use crate::text::{counted, excerpt};

#[derive(clap::Args)]
#[command(override_usage = "tabiya fetch lichess|chess.com USER -o OUT [--max N] [--since DATE]
       tabiya fetch URL [-o OUT]
       tabiya fetch puzzles")]
pub(in crate::cli) struct Fetch {
    /// lichess, chess.com, puzzles, or a link to a Lichess game, study or broadcast round
    source: String,
    /// The player's name on that site
    user: Option<String>,
    /// The PGN file. Games are added to it, and a study or a round replaces it; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Only the player's latest N games
    #[arg(long, value_name = "N")]
    max: Option<NonZeroUsize>,
    /// Only the player's games from this day on, such as 2025-03-01
    #[arg(long, value_name = "DATE", value_parser = start_of)]
    since: Option<i64>,
    /// Print the counts of a player's games as a JSON object
    #[arg(long)]
    json: bool,
}

/// In seconds since 1970, by UTC as the sites date their games.
fn start_of(text: &str) -> Result<i64, String> {
    let date: Date = text.parse()?;
    let day = jiff::civil::Date::strptime("%Y.%m.%d", date.tag().replace("??", "01"));
    let start =
        day.and_then(|day| day.to_zoned(TimeZone::UTC)).map_err(|_| format!("There is no {}", date.in_words()))?;
    Ok(start.timestamp().as_second())
}

fn misuse(words: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{words}\n\nFor more information, try '--help'.\n")).exit()
}

fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

impl Fetch {
    pub fn run(self) -> Result<(), Failure> {
        // A name that clap refused would be repeated by it.
        if [&self.source].into_iter().chain(&self.user).any(|word| Token::is_likely_in(word)) {
            misuse("That looks like a Lichess token. `tabiya login` takes one, and a fetch needs none");
        }
        let online = Online::of_user();
        let read = |text: &String| online::read_player(text, &online.settings.sites()).unwrap_or_else(|it| misuse(&it));
        let site = match self.source.to_lowercase().as_str() {
            "lichess" | "lichess.org" => Some(Site::Lichess),
            "chess.com" | "chesscom" => Some(Site::ChessCom),
            _ => None,
        };
        let is_bare = self.max.is_none() && self.since.is_none() && !self.json;
        match (site, self.user.as_ref().map(read), WebLink::read(&self.source, &online.settings.sites())) {
            (Some(site), Some((linked_site, player)), _) => self.games(&online, linked_site.unwrap_or(site), player),
            (None, None, Some(WebLink::Player(site, player))) => self.games(&online, site, player),
            (Some(site), None, _) => misuse(&format!("Name the player: tabiya fetch {} USER -o OUT", site.word())),
            (None, None, Some(WebLink::Advice(advice))) => Err(Failure::refused(advice)),
            (None, None, Some(WebLink::Lichess(page))) if is_bare => self.link(&online, &page),
            (None, None, None) if self.source == "puzzles" && is_bare && self.output.is_none() => puzzles(&online),
            (None, None, link) if link.is_some() || self.source == "puzzles" => {
                misuse("Those options are for a player's games")
            }
            _ => misuse(&format!("\"{}\" is not lichess, chess.com, puzzles or a link", excerpt(&self.source))),
        }
    }

    /// None for standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-") && descriptor_of(path) != Some(1))
    }

    fn games(&self, online: &Online, site: Site, player: UserName) -> Result<(), Failure> {
        if self.output.is_none() {
            misuse("Name the file for the games with -o OUT");
        } else if self.json && self.file().is_none() {
            misuse("--json needs a file for the games");
        }
        let mut out = self.file().is_none().then(Output::new);
        let mut collection = match &mut out {
            Some(out) => Collection::of_stream(out),
            None => Collection::open(&RealDisk, self.file().unwrap_or(Path::new(""))).map_err(Failure::refused)?,
        };
        online.stop_on_signals();
        let wanted = GamesWanted { site, player, most: self.max.map(usize::from), since: self.since };
        let bar = bar("{pos} new games. Ctrl-C loses none");
        let tally = online::fetch_games(&online.client, &wanted, &mut collection, &mut |tally| {
            bar.set_position((tally.added + tally.waiting) as u64)
        });
        drop((bar, collection));
        let words = tally.words(&self.file().map_or("the output".into(), Path::to_string_lossy));
        if self.json {
            let FetchTally { added, total, variants, unfinished, unreadable, .. } = tally;
            let is_whole = tally.trouble.is_none();
            say(&json!({"added": added, "games": total, "variants": variants, "unfinished": unfinished, "unreadable": unreadable, "complete": is_whole}).to_string())?;
        }
        match tally.trouble {
            Some(_) => Err(Failure::refused(words)),
            None if self.json => Ok(()),
            None => self.report(&words),
        }
    }

    /// Standard output is left to the games, if they go there.
    fn report(&self, words: &str) -> Result<(), Failure> {
        if self.file().is_some() {
            return say(words);
        }
        tell(words);
        Ok(())
    }

    fn link(&self, online: &Online, page: &LichessPage) -> Result<(), Failure> {
        let games = LinkedGames::fetch(&online.client, page)?;
        games.note().into_iter().for_each(tell);
        let Some(file) = self.file() else {
            let mut out = Output::new();
            return Ok(out.write_all(games.text().as_bytes()).and_then(|()| out.flush())?);
        };
        if let LichessPage::Game { .. } = page {
            let added =
                Collection::open(&RealDisk, file).and_then(|mut it| games.add_to(&mut it)).map_err(Failure::refused)?;
            return say(&format!(
                "{} {}",
                if added > 0 { "Added the game to" } else { "The game is already in" },
                file.display()
            ));
        }
        online::keep_download(&online.client, file, &games.text())
            .map_err(Failure::refused)?
            .into_iter()
            .for_each(tell);
        let noun = if let LichessPage::Study { .. } = page { "chapter" } else { "game" };
        say(&format!("Wrote {} to {}", counted(games.count(), noun), file.display()))
    }
}

fn puzzles(online: &Online) -> Result<(), Failure> {
    online.stop_on_signals();
    let bar = bar("{wide_bar} {decimal_bytes} of {decimal_total_bytes}{msg}");
    let words = online::download_puzzles(&online.client, &mut |news| match news {
        PuzzleDownload::Arriving { bytes, total } => bar.update(|state| {
            state.set_len(total.unwrap_or(bytes));
            state.set_pos(bytes);
        }),
        PuzzleDownload::Checking => bar.set_message(", being checked"),
    });
    drop(bar);
    say(&format!("{}. The file is {}", words?, online::puzzle_database(&online.folders).display()))
}

/// If `named` is no file but a link to a study, fetches that to where the workbench keeps it, and returns the file.
pub(in crate::cli) fn fetch_if_linked(named: &Path) -> Result<Option<PathBuf>, Failure> {
    let Some(text) = named.to_str().filter(|text| text.contains("/study/") && !named.exists()) else { return Ok(None) };
    let online = Online::of_user();
    let Some(WebLink::Lichess(page)) = WebLink::read(text, &online.settings.sites()) else { return Ok(None) };
    let folder = online.settings.online_folder(&online.folders.home);
    let (games, file) =
        (LinkedGames::fetch(&online.client, &page.whole())?, folder.join(page.file_name().unwrap_or_default()));
    RealDisk.make_folder(&folder).map_err(|error| Failure::refused(FileError::io(&folder, &error)))?;
    let kept = online::keep_download(&online.client, &file, &games.text()).map_err(Failure::refused)?;
    games.note().into_iter().chain(kept).for_each(tell);
    Ok(Some(file))
}
