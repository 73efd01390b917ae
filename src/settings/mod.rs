//! The user's choices as plain data, and `config.toml`, which holds them.

mod bindings;
mod engine_options;
mod file;
mod keys;
mod rendering;
#[cfg(test)]
mod tests;
mod value;
mod values;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::engine::{EngineChoice, EngineSpec, Level};
use crate::online::Sites;

pub(crate) use bindings::Binding;
pub(crate) use file::{FILE_NAME, load, save};
pub(crate) use rendering::{Abilities, CellPixels, Protocol, Rendering};
pub(crate) use values::read_values_file;

pub(crate) const ENGINE_LINES: RangeInclusive<usize> = 1..=5;
pub(crate) const ENGINE_THREADS: RangeInclusive<usize> = 1..=1024;
pub(crate) const ENGINE_HASH: RangeInclusive<usize> = 1..=65_536;

// One line here is all that a key needs: its type, its default and, for a number, its range.
keys::settings! {
    board: BoardSettings {
        pieces: PieceStyle = PieceStyle::Art,
        theme: ThemeName = ThemeName::Wood,
        graphics: Graphics = Graphics::Auto,
        auto_flip: bool = false,
        blindfold: bool = false,
    }
    engine: EngineSettings {
        command: Option<String> = None,
        lines: usize = 3 => ENGINE_LINES,
        threads: usize = 1 => ENGINE_THREADS,
        hash: usize = 32 => ENGINE_HASH,
        level: Level = Level::WEAKEST,
        tablebases: Option<PathBuf> = None,
        book: Option<PathBuf> = None,
        patience: u64 = 10 => 1..=3_600,
        ponder: bool = false,
    }
    play: PlaySettings {
        coach: bool = false,
        adaptive: bool = false,
        adaptive_rating: u16 = 400 => Level::RATINGS,
        adaptive_games: u64 = 0 => 0..=1_000_000_000,
    }
    review: ReviewSettings {
        player: Option<String> = None,
        think_first: bool = false,
    }
    library: LibrarySettings {
        reference: Option<PathBuf> = None,
        openings: Option<PathBuf> = None,
        cache_mb: u64 = 2048 => 0..=1_000_000_000,
    }
    online: OnlineSettings {
        lichess: String = Sites::LICHESS.into(),
        chess_com: String = Sites::CHESS_COM.into(),
        patience: u64 = 20 => 1..=3_600,
        folder: Option<PathBuf> = None,
        site: UsualSite = UsualSite::Lichess,
        player: Option<String> = None,
        explorer: OnlineExplorer = OnlineExplorer::Off,
        tablebase: bool = false,
    }
}

impl Settings {
    pub fn sites(&self) -> Sites {
        let OnlineSettings { lichess, chess_com, patience, .. } = self.online.clone();
        Sites { lichess, chess_com, patience: Duration::from_secs(patience) }
    }

    /// Where fetched and played games are kept.
    pub fn online_folder(&self, home: &Path) -> PathBuf {
        self.online.folder.clone().unwrap_or_else(|| home.join("Tabiya"))
    }
    pub fn engine_spec(&self, choice: EngineChoice) -> EngineSpec {
        let EngineSettings { threads, hash, tablebases, book, patience, .. } = self.engine.clone();
        let spec = EngineSpec::new(choice, threads, hash).with_patience(Duration::from_secs(patience));
        EngineSpec { tablebases, book, options: self.engine_options.clone(), ..spec }
    }

    /// The level that follows the user's results. Until there are any, it is as strong as the level last chosen.
    pub fn adaptive_level(&self) -> Level {
        let chosen = self.engine.level.rating().unwrap_or(u16::MAX);
        let is_untouched = self.play.adaptive_games == 0 && self.play.adaptive_rating == *Level::RATINGS.start();
        let rating = if is_untouched { chosen } else { self.play.adaptive_rating };
        Level::rated(rating.into())
    }
}

keys::choice! {
    /// How the board draws its pieces.
    PieceStyle {
        Art = "art", Glyphs = "glyphs", Letters = "letters", Ascii = "ascii",
        Sextants = "sextants", Quadrants = "quadrants"
    }
}

keys::choice! {
    /// Whether the board is sent to the terminal as a picture, and how.
    Graphics { Auto = "auto", Off = "off", Sixel = "sixel", Kitty = "kitty", Iterm2 = "iterm2" }
}

keys::choice! {
    /// Where games were last fetched from.
    UsualSite { Lichess = "lichess", ChessCom = "chess.com" }
}

keys::choice! {
    /// Which of Lichess's collections the explorer may ask.
    OnlineExplorer { Off = "off", Lichess = "lichess", Masters = "masters" }
}

keys::choice! {
    /// The colours of the board.
    ThemeName { Wood = "wood", Forest = "forest", Slate = "slate", ColorBlind = "color-blind", HighContrast = "high-contrast" }
}
