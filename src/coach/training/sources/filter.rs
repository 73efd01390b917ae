//! Choosing exercises by theme, rating and player.

use crate::coach::puzzles::{BuiltInPuzzle, THEMES, built_in_puzzles};
use crate::coach::training::{Exercise, ExerciseKind};
use crate::library::NameRules;
use crate::text::{excerpt, join_words};

/// The default lets everything through.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct Filter {
    /// Only this theme, such as fork or mateIn2; or any of several, parted by commas
    #[arg(long, value_name = "THEME")]
    pub theme: Option<String>,
    /// Only puzzles rated this or more
    #[arg(long, value_name = "N")]
    pub min_rating: Option<u32>,
    /// Only puzzles rated this or less
    #[arg(long, value_name = "N")]
    pub max_rating: Option<u32>,
    /// In reviewed games, only this player's mistakes
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    #[command(flatten)]
    pub name_rules: NameRules,
}

/// "Back rank mate" is `backRankMate`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase)
}

impl Filter {
    /// Refuses limits that nothing could pass.
    pub fn check(&self) -> Result<(), &'static str> {
        let is_reversed = self.min_rating.zip(self.max_rating).is_some_and(|(least, most)| least > most);
        if is_reversed { Err("The lowest rating is above the highest") } else { Ok(()) }
    }

    /// `themes` are parted by spaces or commas. An exercise with no rating passes no limit on it.
    pub fn admits(&self, themes: &str, rating: Option<u32>) -> bool {
        let is_present = |wanted: &str| themes.split([' ', ',']).any(|theme| letters(theme).eq(letters(wanted)));
        let is_named = |wanted: &&str| letters(wanted).next().is_some();
        self.min_rating.is_none_or(|least| rating.is_some_and(|rating| rating >= least))
            && self.max_rating.is_none_or(|most| rating.is_some_and(|rating| rating <= most))
            && self.theme.as_deref().is_none_or(|wanted| wanted.split(',').filter(is_named).any(is_present))
    }

    /// The built-in puzzles that it admits, of which there is at least one.
    pub fn admitted(&self) -> Result<Vec<&'static BuiltInPuzzle>, String> {
        let admitted = Vec::from_iter(built_in_puzzles().iter().filter(|it| self.admits(it.themes, Some(it.rating))));
        let refusal = || format!("No built-in puzzle has {}. The themes are {}", self.words(), THEMES.join(", "));
        if admitted.is_empty() { Err(refusal()) } else { Ok(admitted) }
    }

    /// Up to `count` of those, drawn by lot and then put with the easiest first.
    pub fn draw(&self, count: usize, dice: &mut fastrand::Rng) -> Result<Vec<Exercise>, String> {
        let mut chosen = self.admitted()?;
        dice.shuffle(&mut chosen);
        chosen.truncate(count);
        chosen.sort_by_key(|puzzle| puzzle.number);
        Ok(chosen.into_iter().filter_map(|puzzle| Exercise::new(puzzle.game()?, ExerciseKind::Drill)).collect())
    }

    /// "the theme fork and a rating from 1200".
    pub fn words(&self) -> String {
        let parts = [
            self.theme.as_ref().map(|theme| format!("the theme {}", excerpt(theme))),
            self.min_rating.map(|least| format!("a rating from {least}")),
            self.max_rating.map(|most| format!("a rating up to {most}")),
            self.player.as_ref().map(|name| format!("the player {}", excerpt(name))),
        ];
        join_words(parts.into_iter().flatten(), "and")
    }
}
