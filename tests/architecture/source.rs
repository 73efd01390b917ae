//! The files under `src`, as the rules see them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::paths::{is_within, paths};
use crate::tokens::{tokens, without_tests};

/// Every file that is compiled into the program.
pub static PROGRAM: LazyLock<Vec<SourceFile>> = LazyLock::new(read_program);

pub struct SourceFile {
    /// It is relative to `src`, as in `app/core/mod.rs`.
    pub name: String,
    /// It starts from the root, as in `crate::app::core`.
    pub module: String,
    pub tokens: Vec<&'static str>,
    /// All that the file refers to, in full.
    pub paths: Vec<String>,
    /// The modules in files of their own that it declares for tests only.
    test_modules: Vec<String>,
}

impl SourceFile {
    pub fn new(name: &str, source: &'static str) -> SourceFile {
        let stem = name.trim_end_matches(".rs").trim_end_matches("/mod");
        let module = match stem {
            "lib" | "main" => "crate".into(),
            _ => format!("crate::{}", stem.replace('/', "::")),
        };
        let mut test_modules = Vec::new();
        let tokens = without_tests(&tokens(source), &mut test_modules);
        let test_modules = test_modules.iter().map(|name| format!("{module}::{name}")).collect();
        SourceFile { name: name.into(), paths: paths(&module, &tokens), module, tokens, test_modules }
    }
}

/// A rule returns what breaks it in one file.
pub type Rule = fn(&SourceFile) -> Vec<String>;

#[track_caller]
pub fn assert_program_keeps(rule: Rule) {
    let in_file = |file: &'static SourceFile| rule(file).into_iter().map(|fault| format!("src/{}: {fault}", file.name));
    let mut faults: Vec<String> = PROGRAM.iter().flat_map(in_file).collect();
    faults.sort();
    faults.dedup();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// Checks that `rule` finds one fault in a file of this name and source, and that the fault holds these words.
#[track_caller]
pub fn assert_finds(rule: Rule, name: &str, source: &'static str, words: &str) {
    let faults = rule(&SourceFile::new(name, source));
    assert!(matches!(&faults[..], [fault] if fault.contains(words)), "{source}\n{faults:?}");
}

#[track_caller]
pub fn assert_allows(rule: Rule, name: &str, source: &'static str) {
    assert_eq!(rule(&SourceFile::new(name, source)), [""; 0], "{source}");
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("a source folder").map(|entry| entry.expect("an entry").path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn read_program() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: &PathBuf| {
        let name = path.strip_prefix(&root).expect("a file under src").to_string_lossy().replace('\\', "/");
        SourceFile::new(&name, fs::read_to_string(path).expect("a source file").leak())
    };
    let mut files: Vec<SourceFile> = rust_files(&root).iter().map(read).collect();
    let test_modules: Vec<String> = files.iter().flat_map(|file| file.test_modules.clone()).collect();
    files.retain(|file| !test_modules.iter().any(|tests| is_within(&file.module, tests)));
    files
}

#[test]
fn the_program_is_read_without_its_tests() {
    let has = |name| PROGRAM.iter().any(|file| file.name == name);
    assert!(has("app/update.rs") && has("app/features/tabs/mod.rs"));
    assert!(!has("app/tests/mod.rs") && !has("app/features/tabs/tests.rs"));
}
