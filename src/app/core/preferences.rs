//! Changing the settings, and what follows from them.

use super::{Core, Job};
use crate::engine::{EngineChoice, EngineSpec};
use crate::settings::Settings;

/// Writes the keys that differ to the settings file.
#[derive(Clone)]
pub(crate) struct SaveSettings {
    pub old: Settings,
    pub new: Settings,
}

impl Job for SaveSettings {
    type Progress = ();
    type Answer = ();
}

impl Core {
    /// Changes the settings now, and has the changed keys written to the file.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        if self.settings != old {
            self.send_off(SaveSettings { old, new: self.settings.clone() });
        }
    }

    /// Returns the engine that every search is to use.
    pub fn engine(&self) -> EngineSpec {
        let in_settings = || self.settings.engine.command.as_deref()?.parse().ok();
        let choice: EngineChoice = self.engine_by_flag.clone().or_else(in_settings).unwrap_or_default();
        self.settings.engine_spec(choice)
    }
}
