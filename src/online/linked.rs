//! The games behind a link: fetching them, and keeping them in a file that can be refreshed.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::address::Service;
use super::client::{Call, Credentials, PGN};
use super::games::{ArrivedGame, GameFitness, PgnStream, ensure_takes_pgn};
use super::{Account, Client, Collection, LichessPage, OnlineError, Site};
use crate::storage::{Access, FileError, Guard, fnv64, if_present, replace_file};
use crate::text::counted;

/// Many times a study of 64 full chapters.
const LARGEST: u64 = 128 << 20;

pub(crate) struct LinkedGames {
    games: Vec<ArrivedGame>,
    variants: usize,
}

impl LinkedGames {
    /// It is all or nothing: half a study would pass for the whole.
    pub fn fetch(client: &Client, page: &LichessPage) -> Result<LinkedGames, OnlineError> {
        let get = |path: String| Call::get(Service::Lichess, path, PGN).signed(Credentials::IfLoggedIn);
        let call = match page {
            LichessPage::Game { id, .. } => {
                get(format!("/game/export/{id}")).with("evals", false).signed(Credentials::Anonymous)
            }
            LichessPage::Study { id, chapter: None } => get(format!("/api/study/{id}.pgn")).with("orientation", true),
            LichessPage::Study { id, chapter: Some(chapter) } => {
                get(format!("/api/study/{id}/{chapter}.pgn")).with("orientation", true)
            }
            LichessPage::Round { id, .. } => get(format!("/api/broadcast/round/{id}.pgn")),
            LichessPage::Broadcast(id) => get(format!("/api/broadcast/{id}.pgn")),
        };
        let fetched = client.request(&call.about(format!("such {}", page.noun())), |response| {
            let mut body = response.take(LARGEST);
            let games: Result<Vec<_>, _> = PgnStream::of_chapters(BufReader::new(&mut body)).collect();
            if body.limit() == 0 { Err(OnlineError::TooLarge(Site::Lichess)) } else { games }
        });
        let mut games = fetched.map_err(|error| match (page, error) {
            (
                LichessPage::Study { .. },
                error @ (OnlineError::Missing(..) | OnlineError::Refused(..) | OnlineError::LoggedOut),
            ) => OnlineError::Other(format!(
                "{error}. A private or unlisted study needs the login of someone who may see it"
            )),
            (_, error) => error,
        })?;
        if matches!(page, LichessPage::Game { .. }) && games.iter().any(|game| is_users_own_and_on(client, game)) {
            return Err(OnlineError::Other("You are still playing that game, so it is not opened for study".into()));
        }
        let variant =
            |game: &ArrivedGame| if let GameFitness::Variant(name) = &game.fitness { Some(name.clone()) } else { None };
        let (count, named) = (games.len(), games.iter().find_map(variant));
        games.retain(|game| variant(game).is_none());
        match named {
            _ if !games.is_empty() => Ok(LinkedGames { variants: count - games.len(), games }),
            Some(name) => Err(OnlineError::Other(format!(
                "That {} is of the variant {name}, which Tabiya does not play",
                page.noun()
            ))),
            None => Err(OnlineError::Other(format!("That {} has no games yet", page.noun()))),
        }
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn text(&self) -> String {
        self.games.iter().flat_map(|game| [&game.text, "\n"]).collect()
    }

    /// The number of the chapter or game that the link named, from 1.
    pub fn number_of(&self, page: &LichessPage) -> Option<usize> {
        let end_of_link = format!("/{}\"]", page.part()?);
        self.games.iter().position(|game| game.text.contains(&end_of_link)).map(|index| index + 1)
    }

    pub fn note(&self) -> Option<String> {
        (self.variants > 0).then(|| format!("Left out {}", counted(self.variants, "variant game")))
    }

    /// Adds those that the collection lacks, and returns how many.
    pub fn add_to(self, collection: &mut Collection<'_>) -> Result<usize, FileError> {
        self.games.into_iter().for_each(|game| collection.add(game));
        collection.write()
    }
}

fn is_users_own_and_on(client: &Client, game: &ArrivedGame) -> bool {
    let is_player = |user: Account| game.players.iter().any(|name| name.eq_ignore_ascii_case(&user.name.id()));
    game.fitness == GameFitness::Unfinished && Account::load(client).is_ok_and(is_player)
}

/// Puts `text` in place of the file's. If the file is not as the last download left it, it holds the user's own work:
/// that is first copied to a file beside it, and a sentence that says so is returned.
pub(crate) fn keep_download(client: &Client, path: &Path, text: &str) -> Result<Option<String>, FileError> {
    let (disk, failed) = (&*client.disk, |error| FileError::io(path, &error));
    ensure_takes_pgn(&Guard::new(disk, path).map_err(failed)?, path)?;
    let guard = Guard::locked(disk, path).map_err(failed)?;
    let folder = client.folders.cache.join("fetched");
    // An empty file, whose name says that this very text was downloaded.
    let receipt = |bytes: &[u8]| folder.join(format!("{:016x}.receipt", fnv64(bytes)));
    let old = if_present(disk.read(guard.file())).map_err(failed)?.unwrap_or_default();
    let is_own_work = !old.trim_ascii().is_empty() && old != text.as_bytes() && disk.metadata(&receipt(&old)).is_err();
    let copy = is_own_work.then(|| unused_name(client, guard.file()));
    let write = || -> io::Result<()> {
        copy.as_ref()
            .map(|copy| {
                std::fs::copy(guard.file(), copy)
                    .and_then(|_| std::fs::File::options().append(true).open(copy)?.sync_all())
            })
            .transpose()?;
        if old != text.as_bytes() {
            guard.replace(|out| out.write_all(text.as_bytes()))?;
        }
        Ok(())
    };
    write().map_err(failed)?;
    // Without its receipt the file is merely copied at the next refresh.
    _ = disk.remove(&receipt(&old));
    _ = disk
        .make_folder(&folder)
        .and_then(|()| replace_file(disk, &receipt(text.as_bytes()), Access::Private, |_| Ok(())));
    Ok(copy
        .map(|copy| format!("What the file held before is kept in {}", copy.file_name().unwrap_or_default().display())))
}

fn unused_name(client: &Client, file: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number: u32| file.with_file_name(format!("{stem}-before-{number}.pgn")));
    names.find(|name| client.disk.metadata(name).is_err()).unwrap_or_default()
}
