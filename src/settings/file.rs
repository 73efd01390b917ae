//! Reads `config.toml`, and changes single keys in it.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::values::set_value;
use super::{Binding, KEYS, Settings, engine_options};
use crate::chess::PieceKind;
use crate::notation::pgn::read_text;
use crate::storage::{Disk, FileError, Folders, Guard, RealDisk, if_present};
use crate::text::{excerpt, join_words};

pub(crate) const FILE_NAME: &str = "config.toml";
const VERSION: i64 = 1;
pub(super) const LARGEST_FILE: u64 = 1 << 20;

/// A line, and what is wrong on it.
type Mistake = (usize, String);

/// A key with a mistake keeps its default; in a file that is not TOML, or is too new, every key does.
pub(crate) fn load(folders: &Folders) -> (Settings, Vec<FileError>) {
    let path = folders.config.join(FILE_NAME);
    let mut settings = Settings::default();
    let document = match read_bytes(&RealDisk, &path).and_then(|bytes| parse(&path, &bytes)) {
        Ok(document) => document,
        Err(problem) => return (settings, vec![problem]),
    };
    let mut problems = Vec::new();
    let line_of = |table: &dyn TableLike, name: &str| {
        line_at(document.raw().as_bytes(), table.key(name).and_then(toml_edit::Key::span))
    };
    let mut report = |table: &dyn TableLike, name: &str, message: String| {
        problems.push(FileError::new(&path, message).on_line(line_of(table, name)));
    };
    for (section, item) in document.iter().filter(|&(name, _)| name != "version") {
        let is_known = matches!(section, "values" | "keys") || KEYS.iter().any(|key| key.section == section);
        let Some(table) = item.as_table_like().filter(|_| is_known) else {
            report(document.as_table(), section, not_a_section(section));
            continue;
        };
        for (name, item) in table.iter() {
            if let Some(options) = item.as_table_like().filter(|_| [section, name] == engine_options::TABLE) {
                for (name, item) in options.iter() {
                    match engine_options::read(name, item) {
                        Ok(value) => drop(settings.engine_options.insert(name.into(), value)),
                        Err(message) => report(options, name, message),
                    }
                }
                continue;
            }
            let read = match section {
                "keys" => Binding::read(name, item, line_of(table, name)).map(|binding| settings.keys.push(binding)),
                _ => read_key(&mut settings, section, name, item, folders),
            };
            if let Err(message) = read {
                report(table, name, message);
            }
        }
    }
    problems.sort_by_key(|problem| problem.line);
    (settings, problems)
}

/// Writes the keys in which `new` differs from `old`. The rest of the file stays as it is: comments, mistakes, and
/// whatever the user or another Tabiya has changed since it was loaded.
pub(crate) fn save(disk: &dyn Disk, folders: &Folders, old: &Settings, new: &Settings) -> Result<(), FileError> {
    let changes = changes(old, new);
    if changes.is_empty() && old.engine_options == new.engine_options {
        return Ok(());
    }
    let path = folders.config.join(FILE_NAME);
    let unsaved = |message| FileError::new(&path, message);
    let failed = |error: io::Error| FileError::io(&path, &error);
    disk.make_folder(&folders.config).map_err(failed)?;
    let guard = Guard::locked(disk, &path).map_err(failed)?;
    let bytes = read_bytes(disk, &path)?;
    let mut document = parse(&path, &bytes)?.into_mut();
    if bytes.is_empty() {
        document.insert("version", toml_edit::value(VERSION));
    }
    // Comments with no key below them would otherwise sink beneath what is added.
    let heading = if document.is_empty() { document.to_string() + "\n" } else { String::new() };
    if document.is_empty() {
        document = DocumentMut::new();
    }
    for (section, name, value) in changes {
        let table = document.entry(section).or_insert_with(toml_edit::table).as_table_like_mut();
        set(table.ok_or_else(|| unsaved(not_a_section(section)))?, name, value);
    }
    if old.engine_options != new.engine_options {
        let table = options_table(&mut document).ok_or_else(|| unsaved("engine.options should be a table".into()))?;
        for name in old.engine_options.keys().filter(|&name| !new.engine_options.contains_key(name)) {
            table.remove(name);
        }
        for (name, value) in
            new.engine_options.iter().filter(|&(name, value)| old.engine_options.get(name) != Some(value))
        {
            set(table, name, Some(engine_options::write(value)));
        }
    }
    let mut text = format!("{heading}{document}");
    if bytes.windows(2).any(|pair| pair == b"\r\n") {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    guard.replace(|out| out.write_all(text.as_bytes())).map_err(failed)
}

fn options_table(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    let [section, name] = engine_options::TABLE;
    let section = document.entry(section).or_insert_with(toml_edit::table);
    // Only a table of the same kind can stand inside one that is written on one line.
    let blank = if section.is_table() { toml_edit::table() } else { toml_edit::value(toml_edit::InlineTable::new()) };
    section.as_table_like_mut()?.entry(name).or_insert(blank).as_table_like_mut()
}

/// Each changed key's section, name and new value.
fn changes(old: &Settings, new: &Settings) -> Vec<(&'static str, &'static str, Option<Value>)> {
    let text = |value: Option<Value>| value.map(|value| value.to_string());
    let keys = KEYS.iter().filter(|key| text((key.write)(old)) != text((key.write)(new)));
    let kinds = PieceKind::ALL.into_iter().filter(|&kind| old.values.of(kind) != new.values.of(kind));
    keys.map(|key| (key.section, key.name, (key.write)(new)))
        .chain(kinds.map(|kind| ("values", kind.name(), Some(new.values.of(kind).pawns().into()))))
        .collect()
}

fn set(table: &mut dyn TableLike, name: &str, value: Option<Value>) {
    match (table.get_mut(name).and_then(Item::as_value_mut), value) {
        // An unset key is emptied rather than removed, for its comments would go with it.
        (Some(old), value) => {
            let decor = old.decor().clone();
            *old = value.unwrap_or_else(|| "".into());
            *old.decor_mut() = decor;
        }
        (None, Some(value)) => drop(table.insert(name, Item::Value(value))),
        (None, None) => {}
    }
}

fn read_key(settings: &mut Settings, section: &str, name: &str, item: &Item, folders: &Folders) -> Result<(), String> {
    if section == "values" {
        let pawns = item.as_float().or(item.as_integer().map(|whole| whole as f64));
        return set_value(&mut settings.values, name, pawns);
    }
    if [section, name] == engine_options::TABLE {
        return Err("engine.options should be a table, written [engine.options]".into());
    }
    let keys = || KEYS.iter().filter(|key| key.section == section);
    let key = keys().find(|key| key.name == name).ok_or_else(|| {
        let known = join_words(keys().map(|key| key.name), "and");
        format!("[{section}] has no setting \"{}\": it has {known}", excerpt(name))
    })?;
    let not_a_value = Value::InlineTable(toml_edit::InlineTable::new());
    (key.read)(settings, item.as_value().unwrap_or(&not_a_value), folders)
        .map_err(|wanted| format!("{section}.{name} should be {wanted}"))
}

fn not_a_section(name: &str) -> String {
    if let Some(key) = KEYS.iter().find(|key| key.name == name) {
        return format!("{name} belongs under [{}]", key.section);
    }
    let mut sections: Vec<_> =
        KEYS.iter().map(|key| key.section).chain(["values", "keys"]).map(|s| format!("[{s}]")).collect();
    sections.dedup();
    format!("\"{}\" is not a section: they are written {}", excerpt(name), join_words(sections, "and"))
}

/// Empty if there is no file.
fn read_bytes(disk: &dyn Disk, path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    if_present(disk.open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)))
        .map_err(|error| FileError::io(path, &error))?;
    Ok(bytes)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Document<String>, FileError> {
    let problem = |(line, message): Mistake| FileError::new(path, message).on_line(line);
    let text = decode(bytes).map_err(problem)?;
    let at = |span, message| problem((line_at(text.as_bytes(), span), message));
    let document = Document::parse(text.clone())
        .map_err(|error| at(error.span(), format!("This is not valid TOML: {}", error.message())))?;
    let Some(version) = document.get("version") else { return Ok(document) };
    match version.as_integer() {
        Some(1..=VERSION) => Ok(document),
        Some(newer) if newer > VERSION => Err(at(
            version.span(),
            format!("These settings are version {newer}, from a newer Tabiya; this one reads version {VERSION}"),
        )),
        _ => Err(at(version.span(), format!("version should be {VERSION}"))),
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err((1, "The file is over 1 MB, which is too large for settings".into()));
    }
    let text = read_text(bytes).map_err(|error| (1, error.to_string()))?;
    // TOML knows LF and CRLF, but not the lone CR of old Macs.
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

fn line_at(text: &[u8], span: Option<Range<usize>>) -> usize {
    1 + text.iter().take(span.map_or(0, |span| span.start)).filter(|&&byte| byte == b'\n').count()
}
