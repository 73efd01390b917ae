//! Where Tabiya keeps its own files.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// `config`, `state` and `cache` are Tabiya's own, and are made only when something is written to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Folders {
    pub config: PathBuf,
    pub state: PathBuf,
    pub cache: PathBuf,
    pub home: PathBuf,
}

impl Folders {
    /// From the XDG variables, else the system's usual places. With no home folder, the current one stands in.
    pub fn of_user() -> Folders {
        let usual = match etcetera::choose_base_strategy() {
            Ok(base) => Folders {
                config: base.config_dir().join("tabiya"),
                state: base.state_dir().unwrap_or_else(|| base.data_dir()).join("tabiya"),
                cache: base.cache_dir().join("tabiya"),
                home: base.home_dir().to_owned(),
            },
            Err(_) => Folders::under(&env::current_dir().unwrap_or_default()),
        };
        // Read here too, so that the variables hold on every system and with no home folder.
        let chosen = |variable, usual| {
            let folder = env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
            folder.map_or(usual, |folder| folder.join("tabiya"))
        };
        Folders {
            config: chosen("XDG_CONFIG_HOME", usual.config),
            state: chosen("XDG_STATE_HOME", usual.state),
            cache: chosen("XDG_CACHE_HOME", usual.cache),
            home: usual.home,
        }
    }

    /// The usual layout, with `home` as the home folder.
    pub fn under(home: &Path) -> Folders {
        Folders {
            config: home.join(".config/tabiya"),
            state: home.join(".local/state/tabiya"),
            cache: home.join(".cache/tabiya"),
            home: home.to_owned(),
        }
    }

    /// `path` with a leading `~` replaced by the home folder.
    pub fn expand(&self, path: &Path) -> PathBuf {
        path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| self.home.join(rest))
    }
}
