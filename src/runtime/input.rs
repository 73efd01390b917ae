//! Reads the terminal on a thread that nobody waits for, as a read cannot be interrupted.

use std::io;

use crossterm::event::{Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position as Cell, Size};

use super::{Event, Outbox};
use crate::app::{Gesture, Key, Mouse, Msg};
use crate::settings::Settings;

const WHEEL_ROWS: isize = 3;

/// Makes a line feed count as Enter. It arrives as Ctrl-J, from some terminals, from programs that type at this one,
/// and for an Enter that was typed before the terminal was taken over.
pub(super) struct LineFeed {
    /// The user has given Ctrl-J a command of its own.
    is_bound: bool,
    follows_return: bool,
}

impl LineFeed {
    const KEY: Key = Key::Ctrl('j');

    pub fn under(settings: &Settings) -> LineFeed {
        let mut keys = settings.keys.iter().flat_map(|binding| &binding.keys);
        LineFeed { is_bound: keys.any(|key| key.parse() == Ok(LineFeed::KEY)), follows_return: false }
    }

    /// None for the second half of a CRLF, which is one Enter.
    fn translate(&mut self, msg: Msg) -> Option<Msg> {
        let follows_return = std::mem::replace(&mut self.follows_return, matches!(msg, Msg::Key(Key::Enter)));
        match msg {
            Msg::Key(LineFeed::KEY) if self.is_bound => Some(msg),
            Msg::Key(LineFeed::KEY) if follows_return => None,
            Msg::Key(LineFeed::KEY) => Some(Msg::Key(Key::Enter)),
            _ => Some(msg),
        }
    }
}

pub(super) fn watch(outbox: Outbox, mut line_feed: LineFeed) -> io::Result<()> {
    let read = move || {
        read_all(&outbox, |event| {
            messages(event).into_iter().filter_map(|msg| line_feed.translate(msg)).for_each(|msg| outbox.send(msg));
        });
        outbox.post(Event::Leave);
    };
    std::thread::Builder::new().name("input".into()).spawn(read).map(drop)
}

#[cfg(unix)]
fn read_all(outbox: &Outbox, mut on_event: impl FnMut(Raw)) {
    use super::reader::{self, Input};

    reader::read_all(|input| match input {
        Input::Event(Raw::FocusGained | Raw::FocusLost) => outbox.post(Event::FocusChange),
        Input::Event(event) => on_event(event),
        Input::Answer(answer) => outbox.post(Event::Answer(answer)),
    });
}

#[cfg(not(unix))]
fn read_all(_: &Outbox, mut on_event: impl FnMut(Raw)) {
    while let Ok(event) = crossterm::event::read() {
        on_event(event);
    }
}

fn messages(event: Raw) -> Vec<Msg> {
    match event {
        Raw::Key(key) if key.kind != KeyEventKind::Release => keys(key).map(Msg::Key).collect(),
        Raw::Mouse(mouse) => Vec::from_iter(
            gesture(mouse.kind).map(|gesture| Msg::Mouse(Mouse { gesture, cell: Cell::new(mouse.column, mouse.row) })),
        ),
        Raw::Paste(text) => vec![Msg::Paste(text)],
        Raw::Resize(width, height) => vec![Msg::Resize(Size::new(width, height))],
        _ => Vec::new(),
    }
}

fn keys(event: KeyEvent) -> impl Iterator<Item = Key> {
    let (ctrl, alt) = (event.modifiers.contains(KeyModifiers::CONTROL), event.modifiers.contains(KeyModifiers::ALT));
    // Windows reports AltGr as Ctrl and Alt. Elsewhere, Esc followed at once by a key arrives as Alt and that key.
    let is_alt_gr = cfg!(windows) && ctrl && alt;
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let key = match event.code {
        KeyCode::Up if shift => Some(Key::ShiftUp),
        KeyCode::Down if shift => Some(Key::ShiftDown),
        KeyCode::Left if shift => Some(Key::ShiftLeft),
        KeyCode::Right if shift => Some(Key::ShiftRight),
        KeyCode::Char('h') if ctrl => Some(Key::Backspace),
        KeyCode::Char(letter) if ctrl && !is_alt_gr => Some(Key::Ctrl(letter.to_ascii_lowercase())),
        KeyCode::Char(symbol) => Some(Key::Char(symbol)),
        KeyCode::F(number) => Some(Key::F(number)),
        KeyCode::Enter => Some(Key::Enter),
        KeyCode::Esc => Some(Key::Esc),
        KeyCode::Tab => Some(Key::Tab),
        KeyCode::BackTab => Some(Key::BackTab),
        KeyCode::Backspace => Some(Key::Backspace),
        KeyCode::Delete => Some(Key::Delete),
        KeyCode::Up => Some(Key::Up),
        KeyCode::Down => Some(Key::Down),
        KeyCode::Left => Some(Key::Left),
        KeyCode::Right => Some(Key::Right),
        KeyCode::Home => Some(Key::Home),
        KeyCode::End => Some(Key::End),
        KeyCode::PageUp => Some(Key::PageUp),
        KeyCode::PageDown => Some(Key::PageDown),
        _ => None,
    };
    (alt && !is_alt_gr).then_some(Key::Esc).into_iter().chain(key)
}

fn gesture(kind: MouseEventKind) -> Option<Gesture> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left | MouseButton::Right) => Gesture::Drag,
        MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightPress,
        MouseEventKind::Up(MouseButton::Right) => Gesture::RightRelease,
        MouseEventKind::ScrollUp => Gesture::Scroll(-WHEEL_ROWS),
        MouseEventKind::ScrollDown => Gesture::Scroll(WHEEL_ROWS),
        _ => return None,
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_hasty_escape_and_an_old_backspace_are_understood() {
        let read = |symbol, modifiers| keys(KeyEvent::new(KeyCode::Char(symbol), modifiers)).collect::<Vec<_>>();
        assert_eq!(read('u', KeyModifiers::ALT), [Key::Esc, Key::Char('u')]);
        assert_eq!(read('h', KeyModifiers::CONTROL), [Key::Backspace]);
    }
}
