//! What Tabiya itself writes: JSON saves, recovery files, the recent files, training progress and the settings.

use std::time::Duration;

use super::scratch::{self, Scratch};
use super::{assert_printable, games};
use crate::chess::Color;
use crate::coach::training::{self, Day};
use crate::game::clock_face;
use crate::settings;
use crate::storage::{Folders, RealDisk, Snapshot, recent_files};

thread_local!(static HOME: Scratch = Scratch::new());

/// A word that only one kind of file has chooses the reader, as writing every file for every input would be slow.
pub fn check(input: &[u8]) {
    let has = |word: &str| memchr::memmem::find(input, word.as_bytes()).is_some();
    let folders = HOME.with(|home| Folders::under(&home.0));
    if has("\"content\"") || has("\"tabs\"") {
        recovery(input);
    } else if has("\"cards\"") {
        scratch::write(&folders.state, "training.json", input);
        let due = training::store::load(&RealDisk, &folders, &Default::default())
            .map(|progress| progress.due(Day::LAST, usize::MAX));
        due.map_or_else(assert_printable, drop);
    } else if has("\"files\"") {
        scratch::write(&folders.state, "recent.json", input);
        assert!(recent_files(&RealDisk, &folders).iter().all(|file| file.exists()));
    } else if has("version =") {
        scratch::write(&folders.config, settings::FILE_NAME, input);
        settings::load(&folders).1.iter().for_each(assert_printable);
    } else if has("\"games\"") {
        games::file(input);
    }
}

fn recovery(input: &[u8]) {
    let Ok(snapshot) = Snapshot::read(input).map_err(assert_printable) else { return };
    let mut bytes = Vec::new();
    snapshot.write(&mut bytes).expect("memory can be written");
    assert_eq!(Snapshot::read(&bytes).as_ref(), Ok(&snapshot));
    for sheet in snapshot.tabs.iter().flat_map(|tab| &tab.document.sheets) {
        games::assert_saves(&sheet.content);
        let Some(mut clock) = sheet.clock else { continue };
        let now = Duration::from_secs(7);
        for color in Color::ALL {
            clock.run(Some(color), now);
            assert!(clock.next_change(now).is_none_or(|wait| std::time::Instant::now().checked_add(wait).is_some()));
            assert_printable(clock_face(clock.press(color, now)) + &clock.control.to_string());
        }
    }
}
