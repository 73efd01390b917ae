//! The fields of the new-game form that say how well the computer plays.

use crate::app::widgets::{Answers, Field, FieldError, FieldKey, Form};
use crate::engine::Level;
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strength {
    Fixed(Level),
    /// It follows the user's results.
    Adaptive,
}

impl Strength {
    /// Returns what to offer, where `current` is the computer's level in the game on the board.
    pub fn offered(settings: &Settings, current: Option<Level>) -> Strength {
        match current {
            Some(level) if level.is_numbered() || !settings.play.adaptive => Strength::Fixed(level),
            _ if settings.play.adaptive => Strength::Adaptive,
            _ => Strength::Fixed(settings.engine.level),
        }
    }

    pub fn level(self, settings: &Settings) -> Level {
        if let Strength::Fixed(level) = self { level } else { settings.adaptive_level() }
    }

    pub fn remember(self, settings: &mut Settings) {
        settings.play.adaptive = self == Strength::Adaptive;
        if let Strength::Fixed(level) = self {
            settings.engine.level = level;
        }
    }
}

pub(super) struct StrengthFields {
    /// None stands for the rating in the other field.
    choice: FieldKey<Option<Strength>>,
    rating: FieldKey<Level>,
}

impl StrengthFields {
    pub fn add(
        form: &mut Form,
        settings: &Settings,
        offered: Strength,
        applies: impl Fn(Answers<'_>) -> bool + Clone + 'static,
    ) -> StrengthFields {
        let named = |level: Level| match level.rating() {
            Some(_) => format!("{} ({level})", level.name()),
            None => format!("{} (level {})", level.name(), level.number()),
        };
        let numbered = Level::all().map(|level| (Some(Strength::Fixed(level)), named(level)));
        let adaptive = (Some(Strength::Adaptive), format!("Adaptive (now {})", settings.adaptive_level()));
        let is_listed = !matches!(offered, Strength::Fixed(level) if !level.is_numbered());
        let choice = form.add(
            Field::choice(
                "Level",
                numbered.chain([(None, "Any rating".into()), adaptive]),
                &is_listed.then_some(offered),
            )
            .help("Ratings are on Lichess's scale. The adaptive level rises when you win, and falls when you lose.")
            .only_if(applies.clone()),
        );
        let (ratings, chosen) = (Level::RATINGS, choice.clone());
        let wanted = format!("from {} to {}", ratings.start(), ratings.end());
        let help = format!("Any rating {wanted}.");
        let read = move |text: &str| {
            let rating = text.parse().ok().filter(|rating| ratings.contains(rating)).and_then(Level::new);
            rating.ok_or_else(|| format!("The rating must be a number {wanted}"))
        };
        let suggested = offered.level(settings).rating().unwrap_or(*Level::RATINGS.end());
        let is_typed = move |answers: Answers<'_>| applies(answers) && answers.get(&chosen) == Ok(None);
        let rating =
            form.add(Field::text("Rating", &suggested.to_string()).read_by(read).help(&help).only_if(is_typed));
        StrengthFields { choice, rating }
    }

    pub fn get(&self, answers: Answers<'_>) -> Result<Strength, FieldError> {
        answers.get(&self.choice)?.map_or_else(|| answers.get(&self.rating).map(Strength::Fixed), Ok)
    }
}
