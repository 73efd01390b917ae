//! Key-level tests: keys go in, and the screen is read.

mod commands;
mod correcting;
mod engine;
mod files;
mod finding;
mod history;
pub(crate) mod keys;
mod moving;
pub(crate) mod online;
mod positions;
pub(crate) mod random;
mod screen;
mod snapshots;

use std::any::TypeId;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Size};
use tempfile::TempDir;

use super::core::screen::layout;
use super::core::{Job, JobEvent, JobId, JobOrder, JobReply};
use super::features::files::{LookUp, OpenGame, SaveGame};
use super::features::recovery::{FindWork, KeepWork};
use super::widgets::inside;
use super::{Effect, Environment, Gesture, Key, Model, Mouse, Msg, update};
use crate::game::files::Format;
use crate::runtime::jobs::Workers;
use crate::runtime::{Event, Outbox};
use crate::storage::{Disk, Folders, RealDisk};

/// The workbench in a home folder of its own, with the real workers. Jobs on files are waited for at once; the replies
/// of the others arrive only during `until`.
pub(crate) struct App {
    pub model: Model,
    /// Every effect so far.
    pub effects: Vec<Effect>,
    pub workers: Workers,
    pub home: Arc<TempDir>,
    /// The kinds of job that are only recorded, for a test that plays the worker's part.
    held: Vec<TypeId>,
    inbox: Receiver<Event>,
    /// Replies that came while a job on files was being waited for.
    backlog: VecDeque<Msg>,
}

fn is_on_files(JobOrder { job, .. }: &JobOrder) -> bool {
    job.is::<LookUp>() || job.is::<OpenGame>() || job.is::<SaveGame>() || job.is::<KeepWork>() || job.is::<FindWork>()
}

pub(crate) fn answer<J: Job>(id: JobId, answer: Result<J::Answer, String>) -> Msg {
    Msg::Job(JobReply { id, event: JobEvent::Done(answer.map(|answer| Box::new(answer) as _)) })
}

pub(crate) fn progress<J: Job>(id: JobId, progress: J::Progress) -> Msg {
    Msg::Job(JobReply { id, event: JobEvent::Progress(Box::new(progress)) })
}

impl App {
    /// The screen is 80x24.
    pub fn new() -> App {
        App::in_home(Arc::new(TempDir::new().unwrap()), Arc::new(RealDisk))
    }

    pub fn in_home(home: Arc<TempDir>, disk: Arc<dyn Disk>) -> App {
        let (folders, (outbox, inbox)) = (Folders::under(home.path()), Outbox::channel());
        let model = Model::new(Environment {
            size: Size::new(80, 24),
            today: "2026.03.09".into(),
            home: home.path().into(),
            working_folder: home.path().into(),
            ..Environment::default()
        });
        let (effects, held, backlog) = Default::default();
        App { model, effects, workers: Workers::new(outbox, folders, disk), home, held, inbox, backlog }
    }

    /// From now on, jobs of this kind reach no worker.
    pub fn hold<J: Job>(&mut self) -> &mut App {
        self.held.push(TypeId::of::<J>());
        self
    }

    pub fn started(&self) -> impl DoubleEndedIterator<Item = &JobOrder> {
        self.effects.iter().filter_map(|effect| if let Effect::Start(order) = effect { Some(order) } else { None })
    }

    #[track_caller]
    pub fn last_job<J: Job>(&self) -> (JobId, &J) {
        self.started().rev().find_map(|order| Some((order.id, order.job.downcast_ref()?))).expect("such a job")
    }

    pub fn has_stopped<J: Job>(&self) -> bool {
        let (id, _) = self.last_job::<J>();
        self.effects.iter().any(|effect| matches!(effect, Effect::Stop(stopped) if *stopped == id))
    }

    pub fn from_fen(fen: &str) -> App {
        let mut app = App::new();
        app.paste(fen);
        app
    }

    /// Ends this copy without a word, and starts another in the same home folder.
    pub fn crash_and_restart(self) -> App {
        let mut app = App::in_home(self.home.clone(), Arc::new(RealDisk));
        drop(self);
        app.model.features.recovery.look_for_work(&mut app.model.core, FindWork::TakeNewest);
        app.pass(Duration::ZERO);
        app
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&mut self, name: &str, text: impl AsRef<[u8]>) -> &mut App {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn send(&mut self, msg: Msg) -> &mut App {
        let mut awaited = self.update(msg);
        while !awaited.is_empty() {
            let Event::Msg(Msg::Job(reply)) = self.inbox.recv().unwrap() else { continue };
            match awaited.iter().position(|&id| id == reply.id) {
                Some(index) => {
                    awaited.remove(index);
                    awaited.extend(self.update(Msg::Job(reply)));
                }
                None => self.backlog.push_back(Msg::Job(reply)),
            }
        }
        self
    }

    /// Returns the jobs on files that it has started.
    fn update(&mut self, msg: Msg) -> Vec<JobId> {
        let mut effects = update(&mut self.model, msg);
        self.effects.extend(effects.iter().cloned());
        effects.retain(|effect| !matches!(effect, Effect::Start(order) if self.held.contains(&(*order.job).type_id())));
        let on_files = |effect: &Effect| match effect {
            Effect::Start(order) if is_on_files(order) => Some(order.id),
            _ => None,
        };
        let awaited = effects.iter().filter_map(on_files).collect();
        self.workers.run(effects);
        awaited
    }

    /// Spaces only part the keys. `⏎` Enter, `␣` Space, `⎋` Esc, `⇥` Tab, `⌫` Backspace, `⌦` Delete, `⇱` Home, `⇲` End,
    /// the four arrows, and `^S` for Ctrl-S.
    pub fn keys(&mut self, keys: &str) -> &mut App {
        let mut symbols = keys.chars().filter(|&symbol| symbol != ' ');
        while let Some(symbol) = symbols.next() {
            self.send(Msg::Key(match symbol {
                '⏎' => Key::Enter,
                '␣' => Key::Char(' '),
                '⎋' => Key::Esc,
                '⇥' => Key::Tab,
                '⌫' => Key::Backspace,
                '⌦' => Key::Delete,
                '⇱' => Key::Home,
                '⇲' => Key::End,
                '↑' => Key::Up,
                '↓' => Key::Down,
                '←' => Key::Left,
                '→' => Key::Right,
                '^' => Key::Ctrl(symbols.next().unwrap().to_ascii_lowercase()),
                other => Key::Char(other),
            }));
        }
        self
    }

    /// Types each move and Enter.
    pub fn play(&mut self, moves: &str) -> &mut App {
        moves.split(' ').fold(self, |app, mv| app.keys(mv).keys("⏎"))
    }

    pub fn paste(&mut self, text: &str) -> &mut App {
        self.send(Msg::Paste(text.into()))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut App {
        self.send(Msg::Resize(Size::new(width, height)))
    }

    pub fn pass(&mut self, span: Duration) -> &mut App {
        self.send(Msg::Time(self.model.core.now + span))
    }

    pub fn mouse(&mut self, gesture: Gesture, cell: Cell) -> &mut App {
        self.send(Msg::Mouse(Mouse { gesture, cell }))
    }

    pub fn cell_of(&self, square: &str) -> Cell {
        let cells = layout::board(&self.model.core).unwrap().cells_of(square.parse().unwrap());
        Cell::new(cells.x + cells.width / 2, cells.y + (cells.height - 1) / 2)
    }

    /// Drags between two squares; from a square to itself is a click.
    pub fn drag(&mut self, from: &str, to: &str) -> &mut App {
        let (from, to) = (self.cell_of(from), self.cell_of(to));
        self.mouse(Gesture::Press, from).mouse(Gesture::Drag, to).mouse(Gesture::Release, to)
    }

    /// Clicks where `words` first stand on the screen.
    pub fn click_on(&mut self, words: &str) -> &mut App {
        let screen = self.shows(words).screen();
        let place =
            screen.lines().enumerate().find_map(|(y, line)| Some((line[..line.find(words)?].chars().count(), y)));
        let cell = place.map(|(x, y)| Cell::new(x as u16, y as u16)).unwrap();
        self.mouse(Gesture::Press, cell).mouse(Gesture::Release, cell)
    }

    /// Takes the workers' replies, and lets the model's deadlines pass, until `words` are on the screen.
    #[track_caller]
    pub fn until(&mut self, words: &str) -> &mut App {
        self.wait_for(|app| app.screen().contains(words)).shows(words)
    }

    pub fn until_idle(&mut self) -> &mut App {
        self.wait_for(|app| !app.model.is_busy())
    }

    pub fn wait_for(&mut self, holds: impl Fn(&App) -> bool) -> &mut App {
        for _ in 0..3000 {
            if holds(self) {
                break;
            }
            let waiting = self.backlog.pop_front().map(Event::Msg);
            match waiting.map_or_else(|| self.inbox.recv_timeout(Duration::from_millis(20)), Ok) {
                Ok(Event::Msg(msg)) => self.send(msg),
                _ => self.pass(Duration::from_millis(20)),
            };
        }
        self
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.model.core.size.into());
        crate::ui::view(&self.model, &mut buffer);
        buffer
    }

    pub fn screen(&self) -> String {
        // It follows Black's pawn, and would throw out the count of columns.
        const TEXT_SELECTOR: char = '\u{fe0e}';
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol().trim_end_matches(TEXT_SELECTOR)).collect::<String>() + "\n")
            .collect()
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut App {
        let screen = self.screen();
        assert!(screen.contains(words), "not on the screen: {words}\n{screen}");
        self
    }

    #[track_caller]
    pub fn hides(&mut self, words: &str) -> &mut App {
        let screen = self.screen();
        assert!(!screen.contains(words), "on the screen: {words}\n{screen}");
        self
    }

    /// Returns what the first panel shows, on one line.
    pub fn panel_text(&self) -> String {
        let (area, buffer) = (inside(self.model.screen().panels[0].area), self.buffer());
        let rows = area.rows().map(|row| row.positions().map(|cell| buffer[cell].symbol()).collect::<String>());
        rows.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn tells(&mut self, words: &str) -> &mut App {
        assert!(self.panel_text().contains(words), "not in the panel: {words}\n{}", self.screen());
        self
    }

    pub fn fen(&self) -> String {
        self.model.core.tab.shown_setup().to_string()
    }

    /// The game's PGN without its tags, on one line.
    pub fn movetext(&self) -> String {
        let pgn = Format::Pgn.write(self.model.core.tab.document.content());
        pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn has_quit(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }
}
