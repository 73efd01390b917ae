//! The one file dialog, for opening and for saving.

mod rows;

use std::path::{Component, Path, PathBuf, is_separator};
use std::rc::Rc;

use ratatui::layout::Size;

use super::famous::{FAMOUS, FamousGame};
use super::{Found, LookUp, opening};
use crate::app::core::{Core, FileChoice, FileUse, Request, file_name};
use crate::app::widgets::{Action, Dialog, Input, Key, Outcome, Row, Selection, TextField, action, key_hints};
use crate::online::WebLink;
use crate::storage::{FileError, FolderEntry, Preview, is_named_as_book, is_named_as_chessbase};

const RECENT_SHOWN: usize = 4;
/// The name that stands for all the files of a folder.
const WHOLE_FOLDER: &str = "*";

#[derive(Clone)]
enum Listed {
    Folder { path: PathBuf, name: String },
    File { path: PathBuf, name: String, note: String },
    Famous(&'static FamousGame),
    WholeFolder(PathBuf),
}

impl Listed {
    fn name(&self) -> &str {
        match self {
            Listed::Folder { name, .. } | Listed::File { name, .. } => name,
            Listed::Famous(game) => game.title,
            Listed::WholeFolder(_) => WHOLE_FOLDER,
        }
    }
}

/// Something that was asked of the disk, and the answer once it has come.
struct Asked<T>(PathBuf, Option<Result<T, FileError>>);

pub(super) struct FileDialog {
    title: String,
    purpose: FileUse,
    home: PathBuf,
    folder: PathBuf,
    name: TextField,
    /// Of the folder that the typed name points into.
    listing: Option<Asked<Vec<FolderEntry>>>,
    preview: Option<Asked<Box<Preview>>>,
    recent: Option<Vec<PathBuf>>,
    /// What passes the filter.
    entries: Vec<Listed>,
    /// None while the name field has the focus in save mode.
    selection: Option<Selection>,
    error: String,
    on_choice: Rc<dyn Fn(PathBuf) -> Action>,
}

impl FileDialog {
    pub fn new(FileChoice { title, purpose, on_choice, .. }: FileChoice, home: PathBuf, folder: PathBuf) -> FileDialog {
        let (name, selection) = match &purpose {
            FileUse::Writing { suggestion } | FileUse::Exporting { suggestion, .. } => {
                (TextField::suggesting(suggestion), None)
            }
            FileUse::Reading | FileUse::Consulting | FileUse::Opening => {
                (TextField::default(), Some(Selection::default()))
            }
        };
        let (listing, preview, recent, entries, error) = Default::default();
        FileDialog {
            title,
            purpose,
            home,
            folder,
            name,
            listing,
            preview,
            recent,
            entries,
            selection,
            error,
            on_choice,
        }
    }

    fn is_for_saving(&self) -> bool {
        matches!(self.purpose, FileUse::Writing { .. } | FileUse::Exporting { .. })
    }

    /// `typed` from the dialog's folder, with `~` for home, and `..` taken by name as a shell's `cd` takes it.
    fn resolve(&self, typed: &str) -> PathBuf {
        let typed = Path::new(typed);
        let whole = typed.strip_prefix("~").map_or_else(|_| self.folder.join(typed), |rest| self.home.join(rest));
        whole.components().fold(PathBuf::new(), |mut path, part| {
            if part == Component::ParentDir {
                _ = path.pop()
            } else {
                path.push(part)
            }
            path
        })
    }

    /// The typed text, split into the folders and the start of a name.
    fn typed(&self) -> (&str, &str) {
        let typed = self.name.typed();
        typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1))
    }

    fn listed_folder(&self) -> PathBuf {
        self.resolve(self.typed().0)
    }

    fn selected(&self) -> Option<&Listed> {
        self.entries.get(self.selection?.index)
    }

    fn awaits_listing(&self) -> bool {
        self.listing.as_ref().is_none_or(|asked| asked.1.is_none())
    }

    /// Returns what the dialog needs from the disk and has not asked for yet.
    pub fn lookups(&mut self) -> Vec<LookUp> {
        let (mut lookups, folder) = (Vec::new(), self.listed_folder());
        if self.recent.is_none() {
            self.recent = Some(Vec::new());
            lookups.push(LookUp::Recent);
        }
        if self.listing.as_ref().is_none_or(|asked| asked.0 != folder) {
            self.listing = Some(Asked(folder.clone(), None));
            self.refilter();
            lookups.push(LookUp::Folder(folder));
        }
        if let Some(Listed::File { path, .. }) = self.selected().cloned()
            && self.preview.as_ref().is_none_or(|asked| asked.0 != path)
            && !is_named_as_book(&path)
            && !is_named_as_chessbase(&path)
        {
            self.preview = Some(Asked(path.clone(), None));
            lookups.push(LookUp::Preview(path));
        }
        lookups
    }

    pub fn receive(&mut self, found: Found) {
        match (found, &mut self.listing, &mut self.preview) {
            (Found::Preview(path, preview), _, Some(asked)) if asked.0 == path => asked.1 = Some(preview),
            (Found::Folder(folder, entries), Some(asked), _) if asked.0 == folder => {
                asked.1 = Some(entries);
                self.refilter();
            }
            (Found::Recent(paths), ..) => {
                self.recent = Some(paths);
                self.refilter();
            }
            _ => {}
        }
    }

    fn refilter(&mut self) {
        let ((folders, start), folder) = (self.typed(), self.listed_folder());
        let (filter, is_plain_name) = (start.to_lowercase(), folders.is_empty());
        let listed = self
            .listing
            .iter()
            .filter(|asked| asked.0 == folder)
            .filter_map(|asked| asked.1.as_ref()?.as_ref().ok())
            .flatten()
            .filter(|entry| self.purpose == FileUse::Consulting || entry.is_folder || !is_named_as_book(&entry.path))
            .filter(|entry| self.purpose == FileUse::Opening || entry.is_folder || !is_named_as_chessbase(&entry.path));
        // Not every job that reads a file can read a folder, so elsewhere it is there only for those who ask.
        let is_folder_offered = match self.purpose {
            FileUse::Opening | FileUse::Consulting => listed.clone().nth(1).is_some() || start == WHOLE_FOLDER,
            _ => !self.is_for_saving() && start == WHOLE_FOLDER,
        };
        let whole = is_folder_offered.then(|| Listed::WholeFolder(folder.clone()));
        let listed = listed.map(|FolderEntry { path, name, is_folder, size }| match is_folder {
            true => Listed::Folder { path: path.clone(), name: format!("{name}/") },
            false => Listed::File { path: path.clone(), name: name.clone(), note: rows::size_in_words(*size) },
        });
        let up = folder.parent().map(|parent| Listed::Folder { path: parent.into(), name: "../".into() });
        let most_recent = if is_plain_name && !self.is_for_saving() { RECENT_SHOWN } else { 0 };
        let recent = self.recent.iter().flatten().take(most_recent);
        // A name that is typed means the file in this folder, before a recent one of that name elsewhere.
        let recent = recent.filter(|path| filter.is_empty() || path.parent() != Some(&folder));
        let recent: Vec<Listed> = recent
            .map(|path| Listed::File { path: path.clone(), name: file_name(path), note: "recent".into() })
            .collect();
        let famous = if is_plain_name && self.purpose == FileUse::Opening { &FAMOUS[..] } else { &[] };
        let famous = famous.iter().map(Listed::Famous);
        let (first, later) = if filter.is_empty() { (recent, Vec::new()) } else { (Vec::new(), recent) };
        let mut entries: Vec<Listed> =
            first.into_iter().chain(up).chain(listed).chain(whole).chain(later).chain(famous).collect();
        entries.retain(|entry| entry.name().to_lowercase().contains(&filter));
        entries.sort_by_key(|entry| {
            (entry.name().trim_end_matches('/') != start, !entry.name().to_lowercase().starts_with(&filter))
        });
        self.entries = entries;
    }

    fn enter(&mut self, folder: PathBuf) -> Outcome {
        self.folder = folder;
        if !self.name.typed().is_empty() {
            self.name = TextField::default();
        }
        self.restart_selection();
        Outcome::Stay
    }

    fn restart_selection(&mut self) {
        self.selection = (!self.is_for_saving()).then(Selection::default);
        self.refilter();
    }

    fn choose(&mut self) -> Outcome {
        let (typed, start) = (self.name.text().trim(), self.typed().1);
        if self.purpose == FileUse::Opening && self.selected().is_none() && WebLink::is_one(typed) {
            let link = typed.to_owned();
            return Outcome::Done(action(move |core: &mut Core| core.post(Request::Pasted(link.clone()))));
        }
        let typed_path = self.resolve(typed);
        let is_listed_folder =
            self.entries.iter().any(|entry| matches!(entry, Listed::Folder { path, .. } if *path == typed_path));
        let names_folder =
            typed == "~" || typed == "." || is_listed_folder || !self.name.typed().is_empty() && start.is_empty();
        let is_listed = self.listing.as_ref().is_some_and(|asked| asked.0 == self.listed_folder() && asked.1.is_some());
        let path = match self.selected().filter(|_| is_listed || typed.is_empty()).cloned() {
            _ if names_folder && self.selection.is_none_or(|selection| selection.index == 0) => {
                return self.enter(typed_path);
            }
            Some(Listed::Folder { path, .. }) => return self.enter(path),
            Some(Listed::Famous(game)) => {
                return Outcome::Act(action(move |core: &mut Core| opening::show_famous(core, game)));
            }
            Some(Listed::File { path, .. } | Listed::WholeFolder(path)) => path,
            None if start == WHOLE_FOLDER && !self.is_for_saving() => self.listed_folder(),
            None if typed.is_empty() => {
                self.error = "Type a name for the file".into();
                return Outcome::Stay;
            }
            None => typed_path,
        };
        Outcome::Act((self.on_choice)(path))
    }

    /// Extends the name as far as the entries that start with it agree.
    fn complete(&mut self) {
        let (folders, start) = self.typed();
        let names =
            self.entries.iter().map(Listed::name).filter(|name| name.to_lowercase().starts_with(&start.to_lowercase()));
        let shared =
            |a: String, b: String| a.chars().zip(b.chars()).take_while(|(x, y)| x == y).map(|pair| pair.0).collect();
        let common = names.map(String::from).reduce(shared).filter(|common| common.len() > start.len());
        if let Some(name) = common.or_else(|| self.selected().map(|entry| entry.name().into())) {
            self.name = TextField::new(format!("{folders}{name}"));
            self.restart_selection();
        }
    }
}

impl Dialog for FileDialog {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, room: Size) -> Size {
        Size::new(room.width.min(96), room.height.min(24))
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        rows::of(self, size)
    }

    fn question(&self, _: Size) -> Vec<String> {
        const MOST_NAMED: usize = 20;
        let names: Vec<&str> = self
            .entries
            .iter()
            .map(Listed::name)
            .filter(|name| !["../", WHOLE_FOLDER].contains(name))
            .take(MOST_NAMED)
            .collect();
        let has_whole = self.entries.iter().any(|entry| matches!(entry, Listed::WholeFolder(_)));
        let whole = if has_whole { " A star, *, takes the whole folder as one." } else { "" };
        let detail = match self.is_for_saving() {
            true if self.name.text().is_empty() => String::new(),
            true => format!("An empty line gives {}.", self.name.text()),
            false => format!("There are: {}.{whole}", names.join("; ")),
        };
        vec![
            self.error.clone(),
            format!("{}: which file, in {}? Or cancel. {detail}", self.title, self.folder.display()),
        ]
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        self.error.clear();
        if !line.is_empty() {
            self.name = TextField::new(line);
            self.restart_selection();
        }
        // Nobody sees which entry the filter left on top, so only a famous game is taken by a part of its name.
        if !line.is_empty()
            && !self.selected().is_some_and(|entry| {
                matches!(entry, Listed::Famous(_)) || Path::new(entry.name()).file_stem() == Some(line.as_ref())
            })
        {
            self.selection = None;
        }
        let outcome = self.choose();
        if !line.is_empty() {
            self.name = TextField::default();
            self.restart_selection();
        }
        outcome
    }

    fn hints(&self) -> Row {
        let verb = if self.is_for_saving() { "save" } else { "open" };
        key_hints(&[("type", "a name or path"), ("Tab", "complete"), ("↑↓", "choose"), ("⏎", verb), ("Esc", "cancel")])
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let (count, height, mut selection) =
            (self.entries.len(), rows::list_height(self, size), self.selection.unwrap_or_default());
        self.error.clear();
        match input {
            Input::Key(Key::Esc) => return Outcome::Cancel,
            Input::Key(Key::Enter | Key::Ctrl('s')) => return self.choose(),
            Input::Key(Key::Tab) => self.complete(),
            Input::Key(Key::Down) if self.selection.is_none() => self.selection = Some(selection),
            Input::Key(Key::Up) if self.is_for_saving() && selection.index == 0 => self.selection = None,
            Input::Click(cell) => {
                let row = usize::from(cell.y)
                    .checked_sub(rows::HEADER)
                    .filter(|_| usize::from(cell.x) < rows::list_width(size));
                // The first click previews, and the second opens.
                if row.is_some_and(|row| selection.click(row, count, height))
                    && self.selection.replace(selection).is_some_and(|old| old.index == selection.index)
                {
                    return self.choose();
                }
            }
            Input::Key(Key::Home | Key::End) if !self.name.text().is_empty() => _ = self.name.update(input),
            _ if selection.update(input, count, height) => self.selection = Some(selection),
            _ if self.name.update(input) => self.restart_selection(),
            _ => {}
        }
        Outcome::Stay
    }

    fn refuse(&mut self, reason: &str) {
        self.error = reason.into();
    }
}
