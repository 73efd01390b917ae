//! Key-level tests: keys go in, and the screen is read.

mod commands;
mod engine;
mod files;
mod history;
mod moving;
mod positions;
mod random_input;
mod screen;
mod snapshots;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Size};
use tempfile::TempDir;

use super::files::FileEffect;
use super::layout::layout;
use super::{Effect, Environment, Gesture, Key, Model, Mouse, Msg, update};
use crate::game::files::Format;
use crate::runtime::workers::Workers;
use crate::runtime::workers::files::{carry_out, recover};
use crate::runtime::{Event, Outbox};
use crate::storage::{Disk, Folders, RealDisk, Recovery};

/// The workbench in a home folder of its own. File effects are carried out at once; the others go to the real
/// workers, whose replies arrive only during `until`.
pub(crate) struct App {
    pub model: Model,
    /// Every effect so far.
    pub effects: Vec<Effect>,
    pub disk: Arc<dyn Disk>,
    /// Engine effects are only recorded, for a test that plays the engine's part.
    pub holds_engine: bool,
    workers: Workers,
    inbox: Receiver<Event>,
    recovery: Recovery,
    home: Arc<TempDir>,
}

impl App {
    /// At 80x24.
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
        let (recovery, workers) = (Recovery::new(disk.clone(), &folders), Workers::new(outbox, folders));
        App { model, effects: Vec::new(), disk, holds_engine: false, workers, inbox, recovery, home }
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
        super::files::look_for_work(&mut app.model, true);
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

    pub fn send(&mut self, msg: impl Into<Msg>) -> &mut App {
        let mut queue = std::collections::VecDeque::from([msg.into()]);
        while let Some(msg) = queue.pop_front() {
            for effect in update(&mut self.model, msg) {
                self.effects.push(effect.clone());
                match effect {
                    Effect::File(effect @ (FileEffect::Keep(_) | FileEffect::Recover { .. })) => {
                        queue.extend(recover(effect, &mut self.recovery))
                    }
                    Effect::File(effect) => {
                        queue.extend(carry_out(effect, &*self.disk, &Folders::under(self.home.path())).map(Msg::File))
                    }
                    Effect::Engine(_) if self.holds_engine => {}
                    other => self.workers.run(other),
                }
            }
        }
        self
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
        self.send(Msg::Time(self.model.now + span))
    }

    pub fn mouse(&mut self, gesture: Gesture, cell: Cell) -> &mut App {
        self.send(Msg::Mouse(Mouse { gesture, cell }))
    }

    pub fn cell_of(&self, square: &str) -> Cell {
        let cells = layout(&self.model).board.unwrap().cells_of(square.parse().unwrap());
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
        for _ in 0..3000 {
            if self.screen().contains(words) {
                break;
            }
            match self.inbox.recv_timeout(Duration::from_millis(20)) {
                Ok(Event::Msg(msg)) => self.send(msg),
                _ => self.pass(Duration::from_millis(20)),
            };
        }
        self.shows(words)
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.model.size.into());
        crate::ui::view(&self.model, &mut buffer);
        buffer
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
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

    pub fn fen(&self) -> String {
        self.model.shown_setup().to_string()
    }

    /// The game's PGN without its tags, on one line.
    pub fn movetext(&self) -> String {
        let pgn = Format::Pgn.write(self.model.document.content());
        pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn has_quit(&self) -> bool {
        self.effects.contains(&Effect::Quit)
    }
}
