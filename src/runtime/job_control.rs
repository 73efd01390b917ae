//! Stopping for the shell, and knowing when the shell has let the program go on.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// Why the program was not suspended.
pub(super) const NO_SHELL: &str = "There is no shell to suspend to";

static HAS_CONTINUED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes `take_continued` work.
#[cfg(unix)]
pub(super) fn watch() -> io::Result<()> {
    signal_hook::flag::register(libc::SIGCONT, HAS_CONTINUED.clone()).map(drop)
}

/// Whether the program has been stopped and continued since this was last asked.
pub(super) fn take_continued() -> bool {
    HAS_CONTINUED.swap(false, SeqCst)
}

/// False if nothing would continue the program. That is so if the terminal ran it, or its wrapper script, directly:
/// only a shell with job control gives it a process group other than the session's own.
pub(super) fn can_suspend() -> bool {
    #[cfg(unix)]
    // SAFETY: neither call touches memory.
    return unsafe { libc::getpgrp() != libc::getsid(0) };
    #[cfg(not(unix))]
    false
}

/// Runs `leave`, stops the program and its engines until the shell continues it, and then runs `come_back`.
pub(super) fn suspend(leave: impl FnOnce(), come_back: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    // The engines wait for `come_back` too, which stops the program again if it was continued in the background.
    let outcome = crate::engine::uci::pause_engines(|| {
        take_continued();
        leave();
        // If a wrapper stopped first, the shell already had the terminal, and touching it was this program's stop.
        if !take_continued() {
            stop();
        }
        come_back()
    });
    take_continued();
    outcome
}

/// Does what Ctrl-Z does in an ordinary terminal. The whole foreground group is stopped, because the shell waits for a
/// wrapper script and not for this program. The system ignores this signal, unlike SIGSTOP, where no shell is left.
#[cfg(unix)]
fn stop() {
    // SAFETY: all zeros is a valid `sigaction`, each pointer is to a live local, and the handler that is put back is the
    // one that was taken out.
    unsafe {
        let (mut default, mut ours): (libc::sigaction, libc::sigaction) = (std::mem::zeroed(), std::mem::zeroed());
        default.sa_sigaction = libc::SIG_DFL;
        if libc::sigaction(libc::SIGTSTP, &default, &mut ours) != 0 {
            return;
        }
        let is_in_foreground = libc::tcgetpgrp(libc::STDIN_FILENO) == libc::getpgrp();
        libc::kill(if is_in_foreground { 0 } else { libc::getpid() }, libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
    }
}

#[cfg(not(unix))]
fn stop() {}
