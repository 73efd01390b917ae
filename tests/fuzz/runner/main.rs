//! Joins libFuzzer to the target that `tests/fuzz/run` names.
#![no_main]

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use tabiya::fuzz::{TARGETS, Target};

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| env::var_os("TABIYA_FUZZ_FOLDER").expect("a folder").into());
static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("TABIYA_FUZZ_TARGET").unwrap_or_default();
    let target = TARGETS.iter().find(|target| target.name == name);
    target.unwrap_or_else(|| panic!("the targets are {:?}", TARGETS.map(|target| target.name)))
});
/// The place and the message of the input's first panic, on any thread.
static FAILURE: Mutex<Option<(String, String)>> = Mutex::new(None);

fn start() {
    for (number, seed) in TARGET.seeds().into_iter().enumerate() {
        fs::write(FOLDER.join(format!("corpus/seed-{number}")), seed).expect("a seed");
    }
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!("{}-{}", at.file().rsplit('/').next().unwrap_or(""), at.line()));
        FAILURE.lock().expect("a lock").get_or_insert((place.unwrap_or_default(), panic.to_string()));
    }));
}

/// One shallow fault must not hide the others, so the run goes on, and keeps the shortest input for each place.
fn try_input(input: &[u8]) {
    let _ = panic::catch_unwind(|| (TARGET.check)(input));
    let Some((place, message)) = FAILURE.lock().expect("a lock").take() else { return };
    let path = FOLDER.join("findings").join(&place);
    if !fs::metadata(&path).is_ok_and(|kept| kept.len() <= input.len() as u64) {
        fs::write(&path, input).and_then(|()| fs::write(path.with_added_extension("why"), message)).expect("a finding");
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| try_input(input));
