//! Taking the terminal over, and the one routine that gives it back.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{
    self as tty, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{clipboard, cursor, execute, queue, style};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use crate::app::{ColorDepth, Model};
use crate::ui::view;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Mouse capture asks for every motion; this narrows it to clicks and drags, so that a passing pointer wakes nothing.
const DRAGS_ONLY: &str = "\x1b[?1003l\x1b[?1002h";

/// Restores the terminal when it is dropped.
pub(super) struct Screen {
    /// Never dropped: ratatui's own clean-up prints, and so panics, if the terminal has gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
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
        Ok(Screen { terminal: take_over().inspect_err(|_| restore())? })
    }

    pub fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }

    pub fn draw(&mut self, model: &Model) -> io::Result<()> {
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| view(model, frame))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.terminal.backend_mut(), clipboard::CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops until the shell continues the program, and returns the size that the terminal has then.
    pub fn suspend(&mut self) -> io::Result<Size> {
        restore();
        super::signals::stop_until_continued();
        // A new terminal draws everything afresh. Clearing the old one would query the cursor, and stall.
        self.terminal = take_over()?;
        self.size()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>> {
    tty::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, tty::Clear(tty::ClearType::All), EnableMouseCapture)?;
    if cfg!(unix) {
        execute!(io::stdout(), style::Print(DRAGS_ONLY), EnableBracketedPaste)?;
    }
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()))).map(ManuallyDrop::new)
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

    #[test]
    fn no_color_wins_and_true_colour_is_never_assumed() {
        let depth =
            |set: &[(&str, &str)]| color_depth(|name| set.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()));
        assert_eq!(depth(&[("NO_COLOR", "1"), ("COLORTERM", "truecolor")]), ColorDepth::None);
        assert_eq!(depth(&[("NO_COLOR", ""), ("COLORTERM", "truecolor")]), ColorDepth::True);
        assert_eq!(depth(&[("TERM", "xterm-256color")]), ColorDepth::Indexed);
        assert_eq!(depth(&[("TERM", "linux")]), ColorDepth::Sixteen);
    }
}
