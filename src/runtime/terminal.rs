//! Taking the terminal over, and the one routine that gives it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{self as tty, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{clipboard, cursor, execute, style};
use ratatui::layout::Size;

use super::frames::Frames;
use super::graphics::{Answer, Detection};
use crate::app::{ColorDepth, Model};
use crate::settings::{Abilities, CellPixels, Graphics};
use crate::ui::view;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Mouse capture asks for every motion; this narrows it to clicks and drags, so that a passing pointer wakes nothing.
const DRAGS_ONLY: &str = "\x1b[?1003l\x1b[?1002h";

/// Restores the terminal when it is dropped.
pub(super) struct Screen {
    frames: Frames,
    detection: Detection,
}

impl Screen {
    pub fn enter() -> io::Result<Screen> {
        let (report, main_thread) = (std::panic::take_hook(), std::thread::current().id());
        // A worker's panic is caught, and reaches the user as a message.
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == main_thread {
                restore();
                report(panic);
            }
        }));
        take_over().inspect_err(|_| restore())?;
        Ok(Screen { frames: Frames::default(), detection: Detection::new(|name| std::env::var(name).ok()) })
    }

    pub fn size(&self) -> io::Result<Size> {
        tty::size().map(Size::from)
    }

    pub fn draw(&mut self, model: &Model) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if model.core.settings.board.graphics != Graphics::Off
            && let Some(questions) = self.detection.take_questions()
        {
            // The frame is then a whole one, which wipes out any question that the terminal took for text.
            self.frames.forget(&mut out)?;
            out.write_all(questions.as_bytes())?;
        }
        self.frames.send(model.core.size, |buffer| view(model, buffer), &mut out)
    }

    pub fn abilities(&self) -> Abilities {
        self.detection.abilities()
    }

    pub fn on_focus_change(&mut self) {
        self.frames.picture.on_focus_change();
    }

    pub fn learn(&mut self, answer: Answer) {
        let cell = self.abilities().cell;
        self.detection.learn(answer);
        // A picture that was sent for cells of another size may have spilt over the text around it.
        if self.abilities().cell != cell && self.frames.picture.is_shown() {
            _ = self.frames.forget(&mut io::stdout());
        }
    }

    /// Makes the next frame a whole one, for when the terminal may have lost what it showed or changed its font.
    pub fn forget(&mut self) -> io::Result<()> {
        let cell = tty::window_size().ok().and_then(|window| {
            CellPixels::new(window.width.checked_div(window.columns)?, window.height.checked_div(window.rows)?)
        });
        let mut out = io::stdout().lock();
        out.write_all(self.detection.measure(cell).unwrap_or_default().as_bytes())?;
        self.frames.forget(&mut out)
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), clipboard::CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops until the shell continues the program, and returns the size that the terminal has then.
    pub fn suspend(&mut self) -> io::Result<Size> {
        self.frames.forget(&mut io::stdout())?;
        super::job_control::suspend(restore, take_over)?;
        self.size()
    }

    /// Takes the terminal again after a stop that came without warning, and returns the size that it has now.
    pub fn take_again(&mut self) -> io::Result<Size> {
        // The shell has changed the modes, and crossterm would not set those that it believes are set.
        tty::disable_raw_mode()?;
        take_over()?;
        self.size()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = self.frames.forget(&mut io::stdout());
        restore();
    }
}

fn take_over() -> io::Result<()> {
    tty::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    if cfg!(unix) {
        execute!(io::stdout(), style::Print(DRAGS_ONLY), EnableBracketedPaste)?;
    }
    Ok(())
}

/// For quit, error, panic, signal and suspend alike. The terminal may be gone, so failures are ignored.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), EndSynchronizedUpdate, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = tty::disable_raw_mode();
    }
}

pub(super) fn color_depth(variable: impl Fn(&str) -> Option<String>) -> ColorDepth {
    let [no_color, color_term, term, windows_terminal] =
        ["NO_COLOR", "COLORTERM", "TERM", "WT_SESSION"].map(|name| variable(name).unwrap_or_default());
    match () {
        () if !no_color.is_empty() || term == "dumb" || term.starts_with("vt") => ColorDepth::None,
        () if term.starts_with("linux") => ColorDepth::Console,
        () if matches!(color_term.as_str(), "truecolor" | "24bit")
            || term.ends_with("direct")
            || !windows_terminal.is_empty() =>
        {
            ColorDepth::True
        }
        () if ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"].iter().any(|name| term.contains(name)) => {
            ColorDepth::Indexed
        }
        () => ColorDepth::Sixteen,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It runs itself again in a pseudo-terminal, and there it panics.
    #[cfg(unix)]
    #[test]
    fn a_panic_is_reported_on_a_restored_terminal() {
        if std::env::var_os("TABIYA_PANIC").is_some() {
            let _screen = Screen::enter().unwrap();
            panic!("as planned");
        }
        let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_reported_on_a_restored_terminal", "--nocapture"]);
        command.env("TABIYA_PANIC", "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut bytes = Vec::new();
        // Linux reports the end of a pseudo-terminal's output as an error.
        _ = io::Read::read_to_end(&mut pair.master.try_clone_reader().unwrap(), &mut bytes);
        assert!(!child.wait().unwrap().success());
        let text = String::from_utf8_lossy(&bytes);
        let order = ["\x1b[?1049h", "\x1b[?1000l", "\x1b[?1049l", "\x1b[?2004l", "as planned\r\n"];
        assert!(order.map(|code| text.find(code).unwrap()).is_sorted(), "{text:?}");
    }

    #[test]
    fn no_color_wins_and_true_colour_is_never_assumed() {
        let depth =
            |set: &[(&str, &str)]| color_depth(|name| set.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()));
        assert_eq!(depth(&[("NO_COLOR", "1"), ("COLORTERM", "truecolor")]), ColorDepth::None);
        assert_eq!(depth(&[("NO_COLOR", ""), ("COLORTERM", "truecolor")]), ColorDepth::True);
        assert_eq!(depth(&[("TERM", "xterm-256color")]), ColorDepth::Indexed);
        assert_eq!(depth(&[("TERM", "xterm")]), ColorDepth::Sixteen);
        assert_eq!(depth(&[("TERM", "linux"), ("COLORTERM", "truecolor")]), ColorDepth::Console);
    }
}
