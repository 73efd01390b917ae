//! Keeps the layers in order, and keeps `app` and `ui` free of I/O, by reading the source.

use std::fs;
use std::path::{Path, PathBuf};

/// A module imports only from itself and from rows above it.
const LAYERS: &[&[&str]] = &[
    &["text"],
    &["chess"],
    &["notation"],
    &["game"],
    &["picture"],
    &["storage"],
    &["engine", "library", "net"],
    &["coach"],
    &["settings", "print"],
    &["app"],
    &["ui"],
    &["runtime"],
    &["cli"],
];

const PURE_LAYERS: &[&str] = &["app", "ui"];

/// Runs of path segments that reach a file, a process, a socket, a thread or a clock.
const IMPURE_PATHS: &str = "std::fs std::process std::thread std::env::var std::env::var_os std::env::current_dir \
    std::sync::mpsc TcpStream TcpListener UdpSocket ToSocketAddrs UnixStream io::stdin io::stdout io::stderr rayon \
    Instant::now SystemTime::now Zoned::now Timestamp::now TimeZone::system Rng::new event::read event::poll \
    RealDisk Folders::of_user Recovery::new storage::save storage::open_game storage::list_games storage::preview \
    storage::list_folder Destination::new Guard::new Guard::locked storage::recent_files storage::remember_file \
    settings::load settings::save settings::read_values_file";

/// What `Path` can ask of the file system, and the macros that print.
const IMPURE_CALLS: &str = ".exists( .try_exists( .is_dir( .is_file( .is_symlink( .metadata( .canonicalize( \
    .read_dir( .read_link( println! eprintln! print! eprint! dbg!";

/// Words and single symbols, without comments or literals.
fn tokens(source: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let hashes = rest[word..].len() - rest[word..].trim_start_matches('#').len();
        let (length, is_code) = if rest.starts_with("//") {
            (through(0, "\n"), false)
        } else if rest.starts_with("/*") {
            (through(0, "*/"), false)
        } else if matches!(&rest[..word], "r" | "br") && rest[word + hashes..].starts_with('"') {
            (through(word + hashes + 1, &format!("\"{}", "#".repeat(hashes))), false)
        } else if first == '"' || rest.starts_with("'\\") || first == '\'' && rest.chars().nth(2) == Some('\'') {
            (quoted_length(rest, first), false)
        } else {
            (if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) }, true)
        };
        tokens.extend(is_code.then_some(&rest[..length]));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut symbols = text.char_indices().skip(1);
    while let Some((at, symbol)) = symbols.next() {
        if symbol == quote {
            return at + 1;
        } else if symbol == '\\' {
            symbols.next();
        }
    }
    text.len()
}

/// Drops each item under `#[cfg(test)]`, and adds the names of such modules to `test_modules`.
fn without_tests<'a>(tokens: &[&'a str], test_modules: &mut Vec<&'a str>) -> Vec<&'a str> {
    let (mut kept, mut rest) = (Vec::new(), tokens);
    while let [first, others @ ..] = rest {
        let (["#", "[", "cfg", "(", "test", ")", "]", item @ ..]
        | ["#", "[", "cfg", "(", "all", "(", "test", ",", _, ")", ")", "]", item @ ..]) = rest
        else {
            kept.push(*first);
            rest = others;
            continue;
        };
        let mut depth = 0;
        let is_last = |token: &&str| {
            depth += i32::from(matches!(*token, "{" | "[" | "(")) - i32::from(matches!(*token, "}" | "]" | ")"));
            depth <= 0 && matches!(*token, "}" | ";")
        };
        let (item, after) = item.split_at(item.iter().position(is_last).map_or(item.len(), |last| last + 1));
        if let [.., "mod", name, ";"] = item {
            test_modules.push(name);
        }
        rest = after;
    }
    kept
}

/// Every path in the code, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn paths<'a>(tokens: &[&'a str]) -> Vec<Vec<&'a str>> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::<Vec<&str>>::new(), Vec::new());
    let mut previous = "";
    for &token in tokens {
        match token {
            "::" => {}
            "{" if previous == "::" => prefixes.push(path.clone()),
            _ if previous == "::" => path.push(token),
            _ => {
                paths.push(std::mem::take(&mut path));
                if token == "}" {
                    prefixes.pop();
                } else if token.starts_with(char::is_alphabetic) {
                    path = prefixes.last().cloned().unwrap_or_default();
                    path.push(token);
                }
            }
        }
        if token == "{" {
            path.clear();
        }
        previous = token;
    }
    paths
}

fn row(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

/// `file` is relative to `src`.
fn violations(file: &Path, source: &str) -> Vec<String> {
    let module = file.with_extension("");
    let module: Vec<_> = module.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
    let layer = module[0];
    if matches!(layer, "lib" | "main") {
        return Vec::new();
    }
    let mut found = Vec::from_iter(row(layer).is_none().then(|| format!("{layer} is in no layer")));
    let tokens = without_tests(&tokens(source), &mut Vec::new());
    for path in paths(&tokens) {
        let climbed = path.iter().take_while(|&&segment| segment == "super").count();
        let from_root = match path[..] {
            ["crate", name, ..] => Some(name),
            _ => path.get(climbed).copied().filter(|_| climbed == module.len()),
        };
        let is_allowed = |name| name == layer || row(name).is_some_and(|theirs| Some(theirs) < row(layer));
        found.extend(from_root.filter(|&name| !is_allowed(name)).map(|name| format!("{layer} imports crate::{name}")));
        if PURE_LAYERS.contains(&layer) {
            let path = format!("::{}::", path.join("::"));
            let impure = IMPURE_PATHS.split_whitespace().filter(|impure| path.contains(&format!("::{impure}::")));
            found.extend(impure.map(|impure| format!("{layer} uses {impure}")));
        }
    }
    if PURE_LAYERS.contains(&layer) {
        let is_called = |call: &&str| {
            let call = self::tokens(call);
            tokens.windows(call.len()).any(|window| window == call)
        };
        found.extend(IMPURE_CALLS.split_whitespace().filter(is_called).map(|call| format!("{layer} calls {call}")));
    }
    found.dedup();
    found
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("a source folder").map(|entry| entry.expect("an entry").path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn the_source_keeps_to_its_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| (fs::read_to_string(&path).expect("a source file"), path.with_extension(""));
    let files: Vec<_> = rust_files(&root).into_iter().map(read).collect();
    assert!(files.len() > 50, "the source was not found");
    let mut test_only = Vec::new();
    for (source, path) in &files {
        let mut names = Vec::new();
        without_tests(&tokens(source), &mut names);
        let is_folder_root = path.ends_with("mod") || path.ends_with("lib");
        let folder = path.parent().filter(|_| is_folder_root).unwrap_or(path);
        test_only.extend(names.iter().map(|name| folder.join(name)));
    }
    let mut found = Vec::new();
    for (source, path) in files.iter().filter(|(_, path)| !test_only.iter().any(|test| path.starts_with(test))) {
        let file = path.strip_prefix(&root).expect("a file under src");
        found
            .extend(violations(file, source).iter().map(|violation| format!("src/{}.rs: {violation}", file.display())));
    }
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

#[test]
fn the_check_finds_each_kind_of_violation() {
    for (file, source, expected) in [
        ("chess/a.rs", "use crate::game::Game;", "chess imports crate::game"),
        ("chess/a.rs", "use crate::{text::excerpt, game::{Game, Tags}};", "chess imports crate::game"),
        ("chess/a.rs", "use crate::Game;", "chess imports crate::Game"),
        ("chess/a.rs", "fn f() { super::super::ui::view() }", "chess imports crate::ui"),
        ("engine/mod.rs", "use super::net::Peer;", "engine imports crate::net"),
        ("extras/mod.rs", "", "extras is in no layer"),
        ("app/a.rs", "use std::{fmt, fs::{self, File}};", "app uses std::fs"),
        ("app/a.rs", "fn f() { g('\"', \"\\\\\"); Instant::now(); }", "app uses Instant::now"),
        ("app/a.rs", "use crate::storage::{Origin, save};", "app uses storage::save"),
        ("ui/a.rs", "#[cfg(test)] mod tests { fn f() {} } use std::thread;", "ui uses std::thread"),
        ("ui/a.rs", "fn f<'a>(path: &'a Path) -> bool { path.exists() }", "ui calls .exists("),
    ] {
        assert_eq!(violations(Path::new(file), source), [expected], "{source}");
    }
}

#[test]
fn plain_data_comments_and_tests_are_allowed() {
    let source = r##"
        use std::{path::PathBuf, time::Duration};
        use crate::storage::{Origin, SaveTarget};
        // std::fs
        const TEXT: [&str; 2] = ["std::fs \" std::fs", r#"" std::fs"#];
        #[cfg(test)]
        mod tests { use {std::fs, crate::ui::view}; }
    "##;
    assert_eq!(violations(Path::new("app/a.rs"), source), [""; 0]);
}
