//! Finding one player's latest games in a file.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use crate::coach::players::{Career, CareerGame, SHORTEST_GAME};
use crate::game::Tags;
use crate::game::files::{Entry, Problem};
use crate::library::NameRules;
use crate::text::counted;

/// Whose report it is to be, and on how much.
#[derive(Clone, Debug, PartialEq, Eq, clap::Args)]
pub(crate) struct Wanted {
    /// Whose games to take
    #[arg(long, value_name = "NAME")]
    pub player: String,
    /// Only the latest N of them
    #[arg(long, value_name = "N", default_value_t = Wanted::USUAL_COUNT)]
    pub count: NonZeroUsize,
    /// The player's Lichess rating, for the games that give none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(100..=3500))]
    pub rating: Option<u16>,
    #[command(flatten)]
    pub name_rules: NameRules,
}

impl Wanted {
    const USUAL_COUNT: NonZeroUsize = NonZeroUsize::new(200).expect("it is not zero");

    pub fn player(player: String) -> Wanted {
        Wanted { player, count: Wanted::USUAL_COUNT, rating: None, name_rules: NameRules::default() }
    }
}

pub(crate) struct PlayersGames {
    /// The commonest spelling that was taken.
    pub(super) player: String,
    /// The oldest first.
    pub(super) games: Vec<CareerGame>,
    pub(super) games_in_file: usize,
    pub(super) rating: Option<u16>,
    pub(super) notes: Vec<String>,
    /// Those of the player's games that could not be read.
    pub broken: Vec<Problem>,
}

/// Orders games by their date and time, however those are punctuated. Unknown parts come first.
fn moment_of(tags: &Tags) -> Vec<u32> {
    let first_of =
        |names: [&str; 2]| names.into_iter().filter_map(|name| tags.get(name)).find(|it| !it.starts_with('?'));
    let numbers = |text: Option<&str>| {
        let mut parts: Vec<u32> =
            text.unwrap_or_default().split(['.', '-', '/', ':']).map(|it| it.trim().parse().unwrap_or(0)).collect();
        parts.resize(3, 0);
        // Only a date that is written with the day first ends in a year.
        if parts[2] > 1000 {
            parts.reverse();
        }
        parts
    };
    [numbers(first_of(["UTCDate", "Date"])), numbers(first_of(["UTCTime", "Time"]))].concat()
}

impl PlayersGames {
    pub fn of(
        entries: impl Iterator<Item = Result<Entry, Problem>>,
        wanted: &Wanted,
        stop: &AtomicBool,
    ) -> Result<PlayersGames, Problem> {
        let Career { name, mut games, broken, mut notes } =
            Career::of(entries, &wanted.player, &wanted.name_rules, stop)?;
        let short = games.extract_if(.., |game| game.plies < SHORTEST_GAME).count();
        games.sort_by_cached_key(|game| moment_of(&game.tags));
        notes.extend((short > 0).then(|| format!("Left out {} of under three moves", counted(short, "game"))));
        if games.is_empty() {
            return Err(Problem::malformed(0, format!("{name} has no game to report on. {}", notes.join(". "))));
        }
        let games_in_file = games.len();
        games.drain(..games_in_file.saturating_sub(wanted.count.get()));
        Ok(PlayersGames { player: name, games, games_in_file, rating: wanted.rating, notes, broken })
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }
}
